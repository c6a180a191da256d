#include <algorithm>

#include "common/scenes.h"
#include "framework/command.h"

namespace rondo::cli {
namespace {

// Deeper pieces are indented no further, which keeps the output linear in size.
constexpr std::size_t deepest_branch = 32;

std::string piece_label(const Piece& piece) {
    std::string label = piece.name().empty() ? "" : printable(piece.name()) + " ";
    if (piece.is_placeholder()) {
        label += "(missing " + printable(piece.mold()) + ")";
    } else {
        label += "(" + printable(piece.type());
        label += piece.mold().empty() ? ")" : ", " + printable(piece.mold()) + ")";
    }
    const char* separator = " ";
    for (const PieceId step : piece.address()) {
        const std::string digits = to_string(step);
        label += std::exchange(separator, "/") + digits.substr(digits.find_first_not_of('0'));
    }
    return piece.is_active() ? label : label + " [inactive]";
}

// `open` holds, for each level from the roots down, the next piece to draw there.
std::string branch_lines(const std::vector<PieceRange::Iterator>& open) {
    const std::size_t depth = open.size() - 1;
    const auto has_more = [&](std::size_t level) { return static_cast<bool>(*open[level]); };
    std::string lines;
    for (std::size_t level = 1; level < std::min(depth, deepest_branch); ++level) {
        lines += has_more(level) ? "│   " : "    ";
    }
    if (depth > 0) lines += has_more(depth) ? "├── " : "└── ";
    if (depth > deepest_branch) lines += "[depth " + std::to_string(depth) + "] ";
    return lines;
}

void draw_tree(Console& console, const Scene& scene) {
    for (std::vector open{scene.roots().begin()}; !open.empty();) {
        const Piece piece = *open.back()++;
        if (!piece) {
            open.pop_back();
            continue;
        }
        console.print(branch_lines(open) + piece_label(piece) + "\n");
        open.push_back(piece.children().begin());
    }
}

}  // namespace

Command tree_command() {
    auto level = std::make_shared<std::string>();
    return {
        .name = "tree",
        .summary = "Draw the pieces of a level or mold",
        .details =
            "Each line has a piece's name, its type, its mold if it is a copy, and its address.",
        .example = "rondo tree levels/cave.level",
        .arguments = {{"LEVEL", "A level or mold, or - for stdin", level.get()}},
        .run = [level](Console& console) {
            if (const auto scene = open_scene(console, *level)) draw_tree(console, *scene);
        }};
}

}  // namespace rondo::cli
