// Chooses between the merge by line and the merge by value, and merges what lies around the root.
#include "compare/entries.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/parser.h"

namespace rondo {
namespace detail::merging {
namespace {

using Documents = BySide<const Document*>;

// The text before or after each version's root: comments, headers and white space.
CommentRanges margins_of(const VersionTexts& versions, bool is_before) {
    CommentRanges margins;
    for (const Side side : all_sides) {
        const Document& document = versions[side].document();
        if (!document.root()) continue;
        const Span root = document.root().span();
        const std::uint32_t begin = document.text().starts_with(byte_order_mark) ? 3 : 0;
        const auto end = static_cast<std::uint32_t>(document.text().size());
        margins[side] = {&versions[side],
                         is_before ? Span{begin, root.begin} : Span{root.end, end}};
    }
    return margins;
}

// The winner's text, and on lines of their own the new comments of the other side.
void put_margin(const CommentRanges& margins, Side winner, MergedText& out) {
    const std::string kept = without_deleted_comments(margins, winner);
    std::string_view text = kept;
    // Markers around the root have ended its line.
    if (out.size() != 0 && out.view().back() == '\n' && text.starts_with(out.style().line_ending)) {
        text.remove_prefix(out.style().line_ending.size());
    }
    out.put(text);
    std::vector<std::string_view> rescued;
    rescue_comments(margins, other(winner), rescued);
    for (const std::string_view comment : rescued) {
        out.end_line();
        out.put_line(comment);
    }
}

void merge_prologues(const VersionTexts& versions, MergedText& out) {
    BySide<bool> has_mark{};
    for (const Side side : all_sides) {
        has_mark[side] = versions[side].document().text().starts_with(byte_order_mark);
    }
    if (pick(has_mark)) out.put(byte_order_mark);
    const auto have_same_headers = [&](Side a, Side b) {
        return changed_headers(versions[a].document(), versions[b].document()).empty();
    };
    const CommentRanges margins = margins_of(versions, true);
    const std::optional<Side> winner = have_same_headers(ours, theirs)   ? comment_author(margins)
                                       : have_same_headers(ours, base)   ? theirs
                                       : have_same_headers(theirs, base) ? ours
                                                                         : out.favourite();
    if (winner) return put_margin(margins, *winner, out);
    out.put_conflict({changed_twice, "the headers were changed on both sides, differently"},
                     [&](Side side) {
                         out.put(margins[side].text());
                         out.end_line();
                     });
}

// Lack of memory is left to the caller's HeapWatch.
std::optional<Document> parse_merged(std::string_view text) {
    Result<Document> document = parse(Buffer::borrow(text), {.max_size = UINT32_MAX});
    if (!document) return {};
    return *std::move(document);
}

class FileMerger {
public:
    FileMerger(const Policy& policy, Context root, const Documents& documents,
               const MergeOptions& options)
        : policy_(policy), root_(root), documents_(documents), options_(options) {
        if (options_.marker_size == 0 || options_.marker_size > max_marker_size) {
            options_.marker_size = MergeOptions().marker_size;
        }
    }

    Result<Merged> run() {
        BySide<std::string_view> texts;
        for (const Side side : all_sides) {
            if (side != base && !documents_[side]->root()) return documents_[side]->root().error();
            texts[side] = documents_[side]->text();
        }
        if (const std::optional<Side> author = TextComparer().sole_author(texts)) {
            return Merged{std::string(texts[*author])};
        }
        if (!policy_.trusts_keys()) {
            std::optional<std::string> text = by_line(texts);
            if (text) return Merged{*std::move(text)};
            // Each side's wish is clear, so whoever wants no markers gets both.
            if (!wants_markers()) disputed_ = {};
            return by_value();
        }
        // With markers for now, to learn whether there are conflicts.
        const OnConflict wanted = options_.on_conflict;
        if (!wants_markers()) options_.on_conflict = OnConflict::mark;
        Result<Merged> merged = by_value();
        const bool is_clean = merged && merged->conflicts.empty();
        if ((!is_clean || has_guessed_) && !policy_.holds_conflict(root_)) {
            std::optional<std::string> text = by_line(texts);
            if (text) return Merged{*std::move(text)};
            disputed_ = {};
        }
        if (is_clean || wanted == options_.on_conflict) return merged;
        options_.on_conflict = wanted;
        return by_value();
    }

private:
    [[nodiscard]] bool wants_markers() const {
        return options_.on_conflict < OnConflict::take_ours;
    }

    // Git's result, if it is sound and has every change. Otherwise `disputed_` has those it lacks.
    std::optional<std::string> by_line(const BySide<std::string_view>& texts) {
        std::optional<std::string> text = merge_lines(texts);
        const std::optional<Document> merged = text ? parse_merged(*text) : std::nullopt;
        if (!merged || has_new_duplicate(documents_, *merged) || !policy_.accepts(*merged)) {
            return {};
        }
        const Values roots{documents_[base]->root(), documents_[ours]->root(),
                           documents_[theirs]->root()};
        disputed_ = find_lost_changes(policy_, root_, roots, merged->root());
        if (!disputed_[ours].empty() || !disputed_[theirs].empty()) return {};
        return text;
    }

    Result<Merged> by_value() {
        VersionTexts versions;
        const FileStyle style = merged_style(documents_);
        for (const Side side : all_sides) {
            Result<VersionText> version = VersionText::in_style(*documents_[side], style);
            if (!version) return version.error();
            versions[side] = *std::move(version);
        }
        if (const Result<> sound = require_syntax(versions, style); !sound) return sound.error();
        MergedText out(style, options_);
        write(versions, out);
        if (out.failed()) return out_of_memory();

        Merged merged{std::string(out.view()), std::move(out.conflicts)};
        Locator locator(merged.text, documents_[ours]->file());
        for (Diagnostic& conflict : merged.conflicts) {
            const Place& place = conflict.place;
            conflict.place =
                locator.place({static_cast<std::uint32_t>(place.offset),
                               static_cast<std::uint32_t>(place.offset + place.length)});
        }
        return merged;
    }

    void write(const VersionTexts& versions, MergedText& out) {
        const std::size_t size = documents_[ours]->text().size();
        if (!out.make_room(size + size / 8)) return;
        merge_prologues(versions, out);
        has_guessed_ = merge_roots(policy_, root_, versions, disputed_, out);
        const CommentRanges epilogues = margins_of(versions, false);
        put_margin(epilogues, comment_author(epilogues), out);
    }

    // One extension changes the syntax, so a value of one side may be no RON under the other's
    // headers.
    Result<> require_syntax(const VersionTexts& versions, FileStyle style) {
        if (documents_[ours]->extensions().unwrap_variant_newtypes ==
            documents_[theirs]->extensions().unwrap_variant_newtypes) {
            return {};
        }
        for (const OnConflict choice : {OnConflict::take_ours, OnConflict::take_theirs}) {
            if (!wants_markers() && choice != options_.on_conflict) continue;
            const MergeOptions options{choice};
            MergedText out(style, options);
            write(versions, out);
            if (out.failed()) return out_of_memory();
            if (parse_merged(out.view())) continue;
            return Diagnostic{"merge-needs-extension",
                              "one side dropped `unwrap_variant_newtypes`, which the other side's "
                              "values need",
                              {.file = std::string(documents_[ours]->file())}};
        }
        return {};
    }

    const Policy& policy_;
    Context root_;
    const Documents& documents_;
    MergeOptions options_;
    ValueIds disputed_;
    bool has_guessed_ = false;
};

}  // namespace

Result<Merged> merge_with(const Policy& policy, Context root, const Documents& documents,
                          const MergeOptions& options) {
    return FileMerger(policy, root, documents, options).run();
}

}  // namespace detail::merging

Result<Merged> merge_ron(const Document& base, const Document& ours, const Document& theirs,
                         const MergeOptions& options) RONDO_TRY {
    const detail::HeapWatch heap;
    return heap.checked(detail::merging::merge_with({}, {}, {&base, &ours, &theirs}, options));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
