#include "harness/level.h"
#include "harness/rows.h"
#include "peers/peers.h"
#include "rondo/merge.h"
#include "rondo/parser.h"

namespace rondo::bench {
namespace {

// The base, ours and theirs. Each side edits a tenth of the pieces, half of them the same ones as
// the other side, and adds, deletes and moves a few hundred.
std::vector<std::string> merge_inputs(std::string (*write)(const std::vector<LevelPiece>&)) {
    const std::vector<LevelPiece> base = level_pieces(50'000);
    std::vector<std::string> texts = {write(base)};
    for (const std::size_t side : {0U, 1U}) {
        std::vector<LevelPiece> pieces;
        for (std::size_t i = 0; i < base.size(); ++i) {
            const bool is_leaf = i > base.size() / 10;
            if (is_leaf && i % 200 == 3 + side) continue;
            LevelPiece& piece = pieces.emplace_back(base[i]);
            if (is_leaf && i % 200 == 5 + side) piece.parent = base[side].id;
            if (i % 20 == 0 || i % 20 == 1 + side) {
                if (side == 0) piece.position[0] += 8;
                if (side == 1) piece.layer = 99;
            }
            if (is_leaf && i % 200 == 7 + side) {
                pieces.push_back(base[i]);
                pieces.back().id = std::to_string(i);
            }
        }
        texts.push_back(write(pieces));
    }
    return texts;
}

// From text to text, in fresh memory each time.
Merged merge_levels(const std::vector<std::string>& texts) {
    const auto read = [&](std::size_t side) { return must(parse(Buffer::borrow(texts[side]))); };
    return must(merge(read(0), read(1), read(2)));
}

}  // namespace

RONDO_BENCH_ROWS(merge, add_merge_rows) {
    const Side ours = timed("Rondo", [] {
        std::vector<std::string> texts = merge_inputs(level_ron);
        const Merged merged = merge_levels(texts);
        require(must(parse(merged.text)).root()["pieces"].size() == 50'000, "pieces were lost");
        return [texts = std::move(texts)] { keep(merge_levels(texts)); };
    });
    rows.add("parse and merge three versions of 50,000 pieces", ours,
             simdjson_parse(MakeTexts([] { return merge_inputs(level_json); })), at_most(10.0));
}

}  // namespace rondo::bench
