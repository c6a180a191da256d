#include "rondo/merge.h"

#include "level_file/fields.h"
#include "merge/entries.h"
#include "merge/headers.h"
#include "rondo/parser.h"

namespace rondo {
namespace detail::merging {
namespace {

using Documents = BySide<const Document*>;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

Result<> fill_table(PieceTable& table, const Documents& documents) {
    for (const Side side : {ours, theirs, base}) {
        if (side != base && !documents[side]->root()) return documents[side]->root().error();
        if (Result<> added = table.add(side, *documents[side]); !added) return added;
    }
    return {};
}

// The text before or after each root.
struct Margins {
    BySide<CommentRange> ranges;
    BySide<std::string_view> texts;

    Margins(const Documents& documents, bool is_before) {
        for (const Side side : all_sides) {
            const Document& document = *documents[side];
            if (!document.root()) continue;
            const Span root = document.root().span();
            const std::uint32_t begin = document.text().starts_with(utf8_mark) ? 3 : 0;
            const auto end = static_cast<std::uint32_t>(document.text().size());
            ranges[side] = {&document, is_before ? Span{begin, root.begin} : Span{root.end, end}};
            texts[side] = document.text(ranges[side].span);
        }
    }

    // The winner's text, and on lines of their own the new comments of the other.
    void put(Side winner, MergedText& out) const {
        out.text += texts[winner];
        std::vector<std::string_view> rescued;
        rescue_comments(ranges[other(winner)], ranges[winner], ranges[base], rescued);
        for (const std::string_view comment : rescued) {
            if (!out.text.empty() && out.text != utf8_mark && !out.text.ends_with('\n')) {
                out.text += out.style.line_ending;
            }
            out.text.append(comment).append(out.style.line_ending);
        }
    }

    [[nodiscard]] Side author() const { return texts[ours] == texts[base] ? theirs : ours; }
};

void merge_prologues(const Documents& documents, MergedText& out) {
    BySide<bool> has_mark{};
    for (const Side side : all_sides) {
        has_mark[side] = documents[side]->text().starts_with(utf8_mark);
    }
    const BySide<std::string> headers = header_texts(documents);
    if (pick(has_mark)) out.text += utf8_mark;
    const Margins margins(documents, true);
    if (headers[ours] == headers[theirs]) return margins.put(margins.author(), out);
    if (headers[ours] == headers[base]) return margins.put(theirs, out);
    if (headers[theirs] == headers[base]) return margins.put(ours, out);

    BySide<std::string> lines;
    for (const Side side : both_sides) {
        lines[side] = margins.texts[side];
        if (!lines[side].ends_with('\n')) lines[side] += out.style.line_ending;
    }
    if (pick(has_mark)) out.text += out.style.line_ending;
    out.put_conflict({changed_twice, "the headers were changed on both sides, differently"},
                     lines[ours], lines[theirs]);
}

// One extension changes the syntax, so one side's value may be no RON under the other's header.
Result<> verify_syntax(const Documents& documents, const MergedText& out) {
    if (!out.conflicts.empty() || documents[ours]->extensions().unwrap_variant_newtypes ==
                                      documents[theirs]->extensions().unwrap_variant_newtypes) {
        return {};
    }
    const Result<Document> document = parse(Buffer::borrow(out.text));
    if (document) return {};
    return Diagnostic{"merge-needs-extension",
                      "one side dropped `unwrap_variant_newtypes`, which the other side's values "
                      "need: " +
                          document.error().message,
                      {.file = std::string(documents[ours]->file())}};
}

Result<Merged> merge_in_style(const Documents& documents, const PieceTable& table,
                              TextStyle style) {
    if (style.line_ending.empty()) style.line_ending = "\n";
    if (style.indent.empty()) style.indent = "    ";
    MergedText out{style};
    const std::size_t size = documents[ours]->text().size();
    out.text.reserve(size + size / 8);

    const bool is_mold = documents[ours]->root()[field::id] && documents[theirs]->root()[field::id];
    const Clashes clashes = find_clashes(table, is_mold);
    if (const Result<> safe = require_same_meanings(documents, table, clashes); !safe) {
        return safe.error();
    }
    merge_prologues(documents, out);
    merge_roots(documents, table, clashes, out);
    const Margins epilogues(documents, false);
    epilogues.put(epilogues.author(), out);
    if (const Result<> valid = verify_syntax(documents, out); !valid) return valid.error();

    Merged merged{std::move(out.text)};
    Locator locator(merged.text, documents[ours]->file());
    for (MergedText::Conflict& conflict : out.conflicts) {
        const auto at = static_cast<std::uint32_t>(conflict.offset);
        merged.conflicts.push_back({conflict.reason.code, std::move(conflict.reason.message),
                                    locator.place({at, at + 7})});
    }
    return merged;
}

Result<Merged> merge_documents(Documents documents) {
    // Before any restyling, so that an error's place is in the file as it is.
    PieceTable table;
    if (const Result<> filled = fill_table(table, documents); !filled) return filled.error();

    const TextStyle style = merged_style(documents);
    BySide<Document> restyled;
    bool is_restyled = false;
    for (const Side side : all_sides) {
        Result<Document> document = restyle(*documents[side], style);
        if (!document) return document.error();
        if (!document->root()) continue;
        restyled[side] = *std::move(document);
        documents[side] = &restyled[side];
        is_restyled = true;
    }
    if (is_restyled) {
        table = {};
        if (const Result<> filled = fill_table(table, documents); !filled) return filled.error();
    }
    return merge_in_style(documents, table, style);
}

}  // namespace
}  // namespace detail::merging

Result<Merged> merge(const Document& base, const Document& ours, const Document& theirs) {
    return detail::merging::merge_documents({&base, &ours, &theirs});
}

}  // namespace rondo
