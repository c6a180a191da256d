// Writing the reference level from values, pretty. Every side keeps its memory between runs.
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "harness/level.h"
#include "harness/rows.h"
#include "peers/peers.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "write/yyjson_level.h"

// The crate's side, in peers/ron_crate/src/write.rs.
extern "C" {
void* ron_peer_level_new(const char* text, std::size_t size);
const char* ron_peer_level_write(void* level, std::size_t* size);
void ron_peer_level_free(void* level);
}

namespace rondo::bench {
namespace {

constexpr std::size_t written_pieces = 5'000;

void write_pair(Writer& out, std::string_view name, const std::array<double, 2>& pair) {
    out.field(name).begin_tuple().value(pair[0]).value(pair[1]).end();
}

void write_piece(Writer& out, const LevelPiece& piece) {
    out.begin_struct().field("id", piece.id);
    if (!piece.parent.empty()) out.field("parent", piece.parent);
    out.field("type", "sprite").field("name", piece.name).field("props").begin_struct();
    write_pair(out, "position", piece.position);
    if (piece.scale) write_pair(out, "scale", *piece.scale);
    if (piece.rotation) out.field("rotation", *piece.rotation);
    if (piece.layer) out.field("layer", *piece.layer);
    if (piece.visible) out.field("visible", *piece.visible);
    if (!piece.tags.empty()) {
        out.field("tags").begin_list(Layout::one_line);
        for (const std::string& tag : piece.tags) out.value(tag);
        out.end();
    }
    out.field("image").begin_struct(Layout::one_line);
    out.field("id", piece.image.id).field("path", piece.image.path).end().end().end();
}

std::string_view write_level(Writer& out, const std::vector<LevelPiece>& pieces) {
    out.clear();
    out.begin_struct().field("version", 1).field("pieces").begin_list();
    for (const LevelPiece& piece : pieces) write_piece(out, piece);
    return must(out.end().end().text());
}

// It is given every length, and keeps arrays of plain values on one line, as our side does.
class PrettyJson {
public:
    explicit PrettyJson(rapidjson::StringBuffer& buffer) : out_(buffer) {}

    void level(const std::vector<LevelPiece>& pieces) {
        out_.StartObject();
        string("version").Int(1);
        string("pieces").StartArray();
        out_.SetFormatOptions(rapidjson::kFormatSingleLineArray);
        for (const LevelPiece& each : pieces) piece(each);
        out_.EndArray();
        out_.EndObject();
    }

private:
    using Out = rapidjson::PrettyWriter<rapidjson::StringBuffer>;

    Out& string(std::string_view text) {
        out_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
        return out_;
    }

    void member(std::string_view key, std::string_view text) {
        string(key);
        string(text);
    }

    void pair(std::string_view key, const std::array<double, 2>& numbers) {
        string(key).StartArray();
        for (const double number : numbers) out_.Double(number);
        out_.EndArray();
    }

    void piece(const LevelPiece& piece) {
        out_.StartObject();
        member("id", piece.id);
        if (!piece.parent.empty()) member("parent", piece.parent);
        member("type", "sprite");
        member("name", piece.name);
        string("props").StartObject();
        pair("position", piece.position);
        if (piece.scale) pair("scale", *piece.scale);
        if (piece.rotation) string("rotation").Double(*piece.rotation);
        if (piece.layer) string("layer").Int(*piece.layer);
        if (piece.visible) string("visible").Bool(*piece.visible);
        if (!piece.tags.empty()) {
            string("tags").StartArray();
            for (const std::string& tag : piece.tags) string(tag);
            out_.EndArray();
        }
        string("image").StartObject();
        member("id", piece.image.id);
        member("path", piece.image.path);
        for (int level = 0; level < 3; ++level) out_.EndObject();
    }

    Out out_;
};

Side rondo_writing() {
    return timed("Rondo", [] {
        std::vector<LevelPiece> pieces = level_pieces(written_pieces);
        Writer out;
        require(write_level(out, pieces) == level_ron(pieces), "the text is not the level");
        return [pieces = std::move(pieces), out = std::move(out)]() mutable {
            keep(write_level(out, pieces));
        };
    });
}

Side rapidjson_writing() {
    return timed("RapidJSON PrettyWriter", [] {
        return [pieces = level_pieces(written_pieces),
                buffer = std::make_unique<rapidjson::StringBuffer>()] {
            buffer->Clear();
            PrettyJson(*buffer).level(pieces);
            keep(*buffer->GetString());
        };
    });
}

Side crate_writing() {
    return timed(crate_name(), [] {
        const std::string text = level_ron(written_pieces);
        const std::shared_ptr<void> level(ron_peer_level_new(text.data(), text.size()),
                                          ron_peer_level_free);
        require(level != nullptr, "the crate does not read the level");
        const auto write = [level] {
            std::size_t size = 0;
            const char* written = ron_peer_level_write(level.get(), &size);
            return std::string_view(written, size);
        };
        require(equal(must(parse(write())).root(), must(parse(text)).root()),
                "the crate writes another level");
        return [write] { keep(write()); };
    });
}

}  // namespace

RONDO_BENCH_ROWS(write, add_writing_rows) {
    rows.add("level of 5,000 from values, pretty, against yyjson", rondo_writing(),
             yyjson_writing(written_pieces), at_most(1));
    rows.add("level of 5,000 from values, pretty, against yyjson's finished document",
             rondo_writing(), yyjson_write_pretty([] { return level_json(written_pieces); }),
             at_most(1));
    rows.add("level of 5,000 from values, pretty, against RapidJSON", rondo_writing(),
             rapidjson_writing(), times_as_fast(1.5));
    rows.add("level of 5,000 from values, pretty, against the crate", rondo_writing(),
             crate_writing(), times_as_fast(12));
}

}  // namespace rondo::bench
