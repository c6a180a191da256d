#include "rondo/merge.h"

#include "level_file/fields.h"
#include "merge/steps.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"

namespace rondo {
namespace detail::merging {
namespace {

// The text before or after each version's root: comments, headers and white space.
class Margins {
public:
    Margins(const VersionTexts& versions, bool is_before) {
        for (const Side side : all_sides) {
            const Document& document = versions[side].document();
            if (!document.root()) continue;
            const Span root = document.root().span();
            const std::uint32_t begin = document.text().starts_with(byte_order_mark) ? 3 : 0;
            const auto end = static_cast<std::uint32_t>(document.text().size());
            ranges_[side] = {&versions[side],
                             is_before ? Span{begin, root.begin} : Span{root.end, end}};
            texts_[side] = versions[side][ranges_[side].span];
        }
    }

    [[nodiscard]] Side author() const { return texts_[ours] == texts_[base] ? theirs : ours; }

    // The winner's text, and on lines of their own the new comments of the other side.
    void put(Side winner, MergedText& out) const {
        out.put(texts_[winner]);
        std::vector<std::string_view> rescued;
        rescue_comments(ranges_[other(winner)], ranges_[winner], ranges_[base], rescued);
        for (const std::string_view comment : rescued) {
            if (out.view() != byte_order_mark) end_line(out);
            out.put_line(comment);
        }
    }

    void put_conflict(Reason reason, MergedText& out) const {
        end_line(out);
        out.put_conflict(std::move(reason), [&](Side side) {
            out.put(texts_[side]);
            end_line(out);
        });
    }

private:
    static void end_line(MergedText& out) {
        if (out.line_start() != out.size()) out.put_line("");
    }

    BySide<CommentRange> ranges_;
    BySide<std::string_view> texts_;
};

void merge_prologues(const VersionTexts& versions, MergedText& out) {
    BySide<bool> has_mark{};
    for (const Side side : all_sides) {
        has_mark[side] = versions[side].document().text().starts_with(byte_order_mark);
    }
    if (pick(has_mark)) out.put(byte_order_mark);
    const BySide<std::string> headers = header_texts(versions);
    const Margins margins(versions, true);
    if (headers[ours] == headers[theirs]) return margins.put(margins.author(), out);
    if (headers[ours] == headers[base]) return margins.put(theirs, out);
    if (headers[theirs] == headers[base]) return margins.put(ours, out);
    margins.put_conflict({changed_twice, "the headers were changed on both sides, differently"},
                         out);
}

Merged with_placed_conflicts(MergedText& out, std::string_view file) {
    Merged merged{std::string(out.view()), std::move(out.conflicts)};
    Locator locator(merged.text, file);
    for (Diagnostic& conflict : merged.conflicts) {
        const auto at = static_cast<std::uint32_t>(conflict.place.offset);
        conflict.place = locator.place({at, at + 7});
    }
    return merged;
}

Result<Merged> merge_documents(const BySide<const Document*>& documents) {
    PieceTable table;
    VersionTexts versions;
    const FileStyle style = merged_style(documents);
    for (const Side side : {ours, theirs, base}) {
        if (side != base && !documents[side]->root()) return documents[side]->root().error();
        if (const Result<> added = table.add(side, *documents[side]); !added) return added.error();
        Result<VersionText> version = VersionText::in_style(*documents[side], style);
        if (!version) return version.error();
        versions[side] = *std::move(version);
    }
    const bool is_mold = documents[ours]->root()[field::id] && documents[theirs]->root()[field::id];
    const Clashes clashes = find_clashes(table, is_mold);
    if (const Result<> safe = require_same_meanings(versions, table, clashes); !safe) {
        return safe.error();
    }

    MergedText out(style);
    const std::size_t size = documents[ours]->text().size();
    if (!out.make_room(size + size / 8)) return out_of_memory();
    merge_prologues(versions, out);
    merge_roots(versions, table, clashes, out);
    const Margins epilogues(versions, false);
    epilogues.put(epilogues.author(), out);
    if (out.failed()) return out_of_memory();
    if (const Result<> valid = require_syntax(versions, out); !valid) return valid.error();
    return with_placed_conflicts(out, documents[ours]->file());
}

}  // namespace
}  // namespace detail::merging

Result<Merged> merge(const Document& base, const Document& ours, const Document& theirs) RONDO_TRY {
    const detail::HeapWatch heap;
    return heap.checked(detail::merging::merge_documents({&base, &ours, &theirs}));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
