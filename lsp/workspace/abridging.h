// The tolerant parse is many times slower than the strict one, and most of a large text that
// someone types in is sound. This blanks the runs of items that the strict parser accepts and that
// lie far from any error, so that only the rest needs a tree.
#pragma once

#include <string>
#include <vector>

#include "lsp/workspace/lines.h"
#include "rondo/syntax_tree.h"

namespace rondo::lsp {

// Whole items of one container, on whole lines.
struct ItemRun {
    Span span;
    Kind container;  // a list, a struct or a map
};

// The runs that can be left out, in order. None in a small text, nor near the offset `kept`.
std::vector<ItemRun> find_sound_runs(const Lines& lines, std::uint32_t kept);
// The text with a comment and empty lines in place of each run. All else keeps its offset and line.
std::string without_runs(const Lines& lines, const std::vector<ItemRun>& runs);
// Whether the tree of that text has each gap between the items of such a container. If not, a run
// was none after all, and lay in a string, for example.
bool has_gaps_for(const SyntaxTree& tree, const std::vector<ItemRun>& runs);
// A run in brackets of its own. Its container has one more item, which is a number.
Result<Document> parse_run(const Lines& lines, const ItemRun& run);

}  // namespace rondo::lsp
