#include "compare/line_merge.h"

#include <algorithm>
#include <map>

#include "compare/sequence_diff.h"

namespace rondo::detail::merging {
namespace {

struct NumberedLines {
    std::string_view text;
    std::vector<std::size_t> starts{0};  // and the end of the text
    Symbols symbols{};

    [[nodiscard]] std::string_view lines(std::size_t begin, std::size_t end) const {
        return text.substr(starts[begin], starts[end] - starts[begin]);
    }
};

// Each line with its ending.
NumberedLines number_lines(std::string_view text, SymbolTable<std::string_view>& table) {
    NumberedLines numbered{text};
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find('\n', at), text.size() - 1) + 1;
        numbered.symbols.push_back(table[text.substr(at, end - at)]);
        numbered.starts.push_back(at = end);
    }
    return numbered;
}

// Goes through one side's hunks.
struct HunkCursor {
    std::vector<Hunk> hunks;
    std::size_t next = 0;

    [[nodiscard]] std::uint32_t next_begin() const {
        return next < hunks.size() ? hunks[next].old_begin : UINT32_MAX;
    }
    // The side's line for a line of the base between the last hunk and the next.
    [[nodiscard]] std::uint32_t own_line(std::uint32_t line) const {
        return next == 0 ? line : hunks[next - 1].new_end + (line - hunks[next - 1].old_end);
    }
};

// By the message, which has the field's name or the key.
std::map<std::string, int> count_duplicates(const Document& document) {
    std::map<std::string, int> counts;
    for (const Diagnostic& warning : document.warnings(SIZE_MAX)) {
        if (warning.code.starts_with("duplicate-")) ++counts[warning.message];
    }
    return counts;
}

}  // namespace

std::optional<std::string> merge_lines(const BySide<std::string_view>& texts) {
    SymbolTable<std::string_view> table;
    BySide<NumberedLines> lines;
    for (const Side side : all_sides) lines[side] = number_lines(texts[side], table);
    BySide<HunkCursor> cursors;
    for (const Side side : both_sides) {
        cursors[side].hunks = find_hunks(lines[base].symbols, lines[side].symbols, table.size());
    }
    const auto next_side = [&] {
        return cursors[ours].next_begin() <= cursors[theirs].next_begin() ? ours : theirs;
    };

    std::string merged;
    merged.reserve(std::max(texts[ours].size(), texts[theirs].size()));
    std::uint32_t end = 0;
    for (std::uint32_t begin = 0; (begin = cursors[next_side()].next_begin()) != UINT32_MAX;) {
        merged += lines[base].lines(end, begin);
        const BySide<std::uint32_t> own_begin{0, cursors[ours].own_line(begin),
                                              cursors[theirs].own_line(begin)};
        BySide<bool> has_changed{};
        for (end = begin; cursors[next_side()].next_begin() <= end;) {
            const Side side = next_side();
            end = std::max(end, cursors[side].hunks[cursors[side].next++].old_end);
            has_changed[side] = true;
        }
        const auto own_text = [&](Side side) {
            return lines[side].lines(own_begin[side], cursors[side].own_line(end));
        };
        if (has_changed[ours] && has_changed[theirs] && own_text(ours) != own_text(theirs)) {
            return {};
        }
        merged += own_text(has_changed[ours] ? ours : theirs);
    }
    merged += lines[base].lines(end, lines[base].symbols.size());
    return merged;
}

bool has_new_duplicate(const BySide<const Document*>& documents, const Document& merged) {
    const std::map<std::string, int> found = count_duplicates(merged);
    if (found.empty()) return false;
    BySide<std::map<std::string, int>> had;
    for (const Side side : all_sides) had[side] = count_duplicates(*documents[side]);
    return std::any_of(found.begin(), found.end(), [&](const auto& duplicate) {
        const int our_count = had[ours][duplicate.first];
        const int their_count = had[theirs][duplicate.first];
        return duplicate.second > std::max({our_count, their_count,
                                            our_count + their_count - had[base][duplicate.first]});
    });
}

}  // namespace rondo::detail::merging
