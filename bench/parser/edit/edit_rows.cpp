#include "harness/level.h"
#include "harness/rows.h"
#include "peers/peers.h"
#include "rondo/edit.h"
#include "rondo/parser.h"

namespace rondo::bench {
namespace {

constexpr std::size_t edited_level_size = 50'000;

// One edit to every fifth piece, of six kinds in turn.
void edit_piece(Editor& editor, const Value& pieces, const Value& piece, std::size_t index) {
    switch (index / 5 % 6) {
        case 0:
            return editor.set(piece["props"]["position"][0], static_cast<double>(index) / 8);
        case 1:
            return editor.set(piece["name"], "Renamed \"piece\"");
        case 2:
            return editor.set(piece["props"], "tint", ron("(1.0, 0.5, 0.25)"));
        case 3:
            return editor.rename(piece["props"]["image"], "picture");
        case 4:
            return editor.remove(piece);
        default:
            return editor.insert(pieces, index, ron("(\n    id: \"a1\",\n    type: \"group\",\n)"));
    }
}

// From text to text, in fresh memory each time.
Buffer edit_level(std::string_view text) {
    const Document document = must(parse(Buffer::borrow(text)));
    const Value pieces = document.root()["pieces"];
    Editor editor(document);
    std::size_t index = 0;
    for (const Value piece : pieces) {
        if (index % 5 == 0) edit_piece(editor, pieces, piece, index);
        ++index;
    }
    return must(editor.save());
}

}  // namespace

RONDO_BENCH_ROWS(edit, add_edit_rows) {
    const Side ours = timed("Rondo", [] {
        std::string text = level_ron(edited_level_size);
        const Document edited = must(parse(edit_level(text)));
        require(edited.root()["pieces"].size() == edited_level_size &&
                    edited.root()["pieces"][10]["props"]["tint"],
                "the edits were not made");
        return [text = std::move(text)] { keep(edit_level(text)); };
    });
    rows.add("parse, 10,000 edits and save, 50,000 pieces", ours,
             simdjson_parse([] { return level_json(edited_level_size); }), at_most(6.0));
}

}  // namespace rondo::bench
