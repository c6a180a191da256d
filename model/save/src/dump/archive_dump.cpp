
#include "archive/archive_access.h"
#include "dump/dump.h"
#include "header.h"

namespace rondo::detail {
namespace {

DumpOptions without_layout(DumpOptions options) {
    options.layout = nullptr;
    return options;
}

// An archive inside an archive stays raw, so that nothing recurses.
Result<> dump_level_content(Writer& out, std::string_view content, const DumpOptions& options) {
    Result<> nested = dump_state(out, content, options);
    if (nested.error().code == wrong_save_format) nested = dump_bank(out, content, options);
    if (nested.error().code == "layout-mismatch") {
        nested = dump_bank(out, content, without_layout(options));
    }
    if (nested || nested.error().code == out_of_memory().code) return nested;
    write_text_or_bytes(out, content);
    return {};
}

Result<> dump_level(Writer& out, const Chunk& chunk, const DumpOptions& options) {
    const Result<Buffer> content = inflate_level(chunk, save_options_of(options));
    if (!content) return content.error();
    write_text_or_bytes(out.begin_struct().field("key"), chunk.key);
    out.field("compression", chunk.compression).field("content");
    if (Result<> done = dump_level_content(out, content->view(), options); !done) return done;

    const Result<Buffer> ours =
        deflate_level(content->view(), chunk.compression, options.allocator);
    if (!ours) return ours.error();
    if (chunk.compression != 0 && ours->view() != chunk.stored) {
        out.comment("As another zlib compressed it. Ignored once the content is edited.");
        write_text_or_bytes(out.field("stream"), chunk.stored);
    }
    out.end();
    return {};
}

Result<Buffer> pack_level_content(FieldReader& in, const Value& content,
                                  const DumpOptions& options) {
    if (content.name() == state_dump_name) return pack_state(content, options);
    if (content.name() != bank_dump_name) return Buffer::borrow(read_text_or_bytes(in, content));
    // Tested beforehand, since an error for each such bank would count the dump's lines each time.
    if (options.layout != nullptr && !bank_dump_fits(content, *options.layout)) {
        Result<Buffer> unnamed = pack_bank(content, without_layout(options));
        if (unnamed || unnamed.error().code == out_of_memory().code) return unnamed;
    }
    return pack_bank(content, options);
}

// Empty unless `stream` inflates to `content`.
Result<std::string_view> usable_stream(std::string_view stream, std::string_view content,
                                       const DumpOptions& options) {
    if (stream.empty()) return stream;
    const ChunkFields chunk{{}, stream, static_cast<std::uint32_t>(content.size()), 0, 1};
    const Result<Buffer> inflated = inflate_level(chunk, save_options_of(options));
    if (inflated.error().code == out_of_memory().code) return inflated.error();
    return inflated && inflated->view() == content ? stream : std::string_view();
}

// Returns the level's size.
std::size_t pack_level(FieldReader& in, const Value& level, LevelArchive& archive,
                       const DumpOptions& options) {
    in.check_fields(level, {"key", "compression", "content", "stream"});
    const std::string_view key = read_text_or_bytes(in, level["key"]);
    const int compression = in.get_or(level["compression"], default_compression);
    const std::string_view given = level["stream"] ? read_text_or_bytes(in, level["stream"]) : "";
    if (archive.contains(key)) in.reject(level["key"], in_backticks(key) + " is given twice");

    const Result<Buffer> content = pack_level_content(in, level["content"], options);
    if (!content && in.ok()) in.add(content.error());
    const auto stream = usable_stream(compression != 0 ? given : "", content->view(), options);
    if (in.ok() && in.accept(stream, level)) {
        in.accept(ArchiveAccess::store(archive, key, content->view(), compression, *stream), level);
    }
    return content->size();
}

}  // namespace

Result<> dump_archive(Writer& out, std::string_view bytes, const DumpOptions& options) {
    const Result<LevelArchive> archive = LevelArchive::from_bytes(bytes, save_options_of(options));
    if (!archive) return archive.error();
    const LevelTable* table = ArchiveAccess::table(*archive);
    std::uint64_t total = 0;
    for_each_chunk(table, [&](const Chunk& chunk) { total += chunk.size; });
    if (total > options.max_memory) {
        return over_memory_limit("inflating every level", total, save_options_of(options));
    }

    begin_dump(out, archive_dump_name, bytes);
    if (!archive->live_key().empty()) write_text_or_bytes(out.field("live"), archive->live_key());
    out.field("levels").begin_list();
    Result<> done;
    for_each_chunk(table, [&](const Chunk& chunk) {
        if (done) done = dump_level(out, chunk, options);
    });
    out.end().end();
    return done;
}

Result<Buffer> pack_archive(const Value& dump, const DumpOptions& options) {
    FieldReader in = FieldReader::strict(dump, bad_save_dump);
    in.check_fields(dump, {"version", "game_version", "live", "levels"});
    const std::uint32_t game_version = read_dump_versions(in, dump);
    LevelArchive archive(save_options_of(options));
    std::uint64_t total = 0;
    for (const Value level : in.optional(dump["levels"], Kind::list)) {
        total += pack_level(in, level, archive, options);
        if (!in.ok()) return in.error();
        if (total > options.max_memory) {
            return over_memory_limit("packing every level", total, save_options_of(options));
        }
    }
    if (const Value live = dump["live"]) {
        const std::string_view key = read_text_or_bytes(in, live);
        if (!archive.contains(key)) in.reject(live, "there is no level " + in_backticks(key));
        ArchiveAccess::set_live_key(archive, key);
    }
    if (!in.ok()) return in.error();
    return archive.to_bytes(game_version);
}

}  // namespace rondo::detail
