#include "compare/entries.h"

#include <algorithm>
#include <deque>

#include "compare/opening.h"
#include "compare/order.h"
#include "compare/part_picker.h"
#include "rondo/detail/quoting.h"

namespace rondo::detail::merging {
namespace {

// How many steps of a path a message shows.
constexpr std::size_t most_steps_in_message = 12;

// A container that is being written.
struct OpenContainer {
    Context context;
    Elements entry;
    Opening opening;
    std::size_t path_size;  // up to the entry
    bool holds_conflict;    // which the texts alone may not show

    Alignment alignment{};
    BySide<Contents> contents{};
    std::vector<std::uint32_t> order{};
    std::size_t next = 0;  // in `order`
    std::optional<ContentsWriter> writer{};

    std::string after_value{};
    EntryComments comments{};
    // To take the entry back.
    std::optional<ContentsWriter> outer_before{};
    std::size_t size_before = 0;
};

class EntryMerger {
public:
    EntryMerger(const Policy& policy, const VersionTexts& versions, const ValueIds& disputed,
                MergedText& out)
        : policy_(policy), versions_(versions), disputed_(disputed), out_(out) {}

    bool run(Context root) {
        BySide<Element> roots;
        Elements entry{};
        for (const Side side : all_sides) {
            const Value value = versions_[side].document().root();
            if (!value) continue;
            const auto [begin, end] = value.span();
            roots[side] = {&versions_[side], {0, 0, {begin, begin, begin, end, end, end}}};
            entry[side] = &roots[side];
        }
        merge_entry(root, entry);
        while (!open_.empty()) {
            OpenContainer& container = open_.back();
            container.next < container.order.size() ? merge_next(container) : close(container);
        }
        return has_guessed_;
    }

private:
    // Of the container around the entry at hand. Null for the root.
    ContentsWriter* writer() { return open_.empty() ? nullptr : writer_of(open_.back()); }
    static ContentsWriter* writer_of(OpenContainer& container) {
        return container.writer ? &*container.writer : nullptr;
    }

    void merge_next(OpenContainer& container) {
        const std::vector<Match>& matches = container.alignment.matches;
        const Match& match = matches[container.order[container.next++]];
        Elements entry{};
        for (const Side side : all_sides) {
            if (match.is_in(side))
                entry[side] = &container.contents[side].elements[match.index[side]];
        }
        const Element& element = either(entry);
        if (element.is_comment()) {
            if (!is_deleted(match)) writer()->put_comment(entry);
            return;
        }
        // Were it kept, a value that never counted would take the deleted one's place.
        const bool is_shadowed = match.repeats != absent;
        if (is_shadowed && is_deleted(matches[match.repeats])) return leave_out(entry);
        if (!container.holds_conflict && put_if_simple(entry)) return;
        const Entry item = element.entry();
        path_.resize(container.path_size + container.opening.variants);
        path_.push_back({item.key, item.value.field_name(), element.index});
        merge_entry(is_shadowed ? Context{.owner = container.context.owner}
                                : policy_.enter(container.context, item),
                    entry);
    }

    void merge_entry(Context context, const Elements& entry) {
        Values values;
        BySide<std::string_view> texts;
        for (const Side side : all_sides) {
            if (entry[side] == nullptr) continue;
            values[side] = entry[side]->value();
            texts[side] = versions_[side][values[side].span()];
        }
        if (const Reason* reason = policy_.conflict_at(context, either(entry).entry())) {
            return put_conflict(entry, values, *reason);
        }
        if (disputed_[ours].contains(values[ours].id()) ||
            disputed_[theirs].contains(values[theirs].id())) {
            return put_conflict(entry, values, dispute(context));
        }
        std::optional<Side> winner = texts_.sole_author(texts);
        if (!winner || policy_.holds_conflict(context)) {
            if (const auto opening = find_opening(policy_, context, values, open_.empty())) {
                if (open(context, entry, *opening)) return;
                return put_conflict(
                    entry, values,
                    {changed_twice, "the items of " + describe_entry(context) +
                                        " were reordered on both sides, differently"});
            }
        }
        if (!winner) winner = winner_by_meaning(context, values);
        if (winner) return put_side(entry, values, *winner);
        put_conflict(entry, values, reason_for(context, values));
    }

    // For an entry that is taken whole and that both sides wrote anew: the side whose value it
    // gets, or whose deletion. Nothing for a conflict.
    [[nodiscard]] std::optional<Side> winner_by_meaning(Context context,
                                                        const Values& values) const {
        if (same(policy_, context, values[ours], values[theirs])) return ours;
        for (const Policy* policy : {&policy_, policy_.lenient()}) {
            if (policy == nullptr) break;
            const bool we_kept = same(*policy, context, values[ours], values[base]);
            const bool they_kept = same(*policy, context, values[theirs], values[base]);
            if (we_kept != they_kept) return we_kept ? theirs : ours;
        }
        return {};
    }

    // Writes up to the opening bracket. False, with nothing written, if the orders are in conflict.
    bool open(Context context, const Elements& entry, const Opening& opening) {
        ContentsWriter* const outer = writer();
        open_.push_back({context, entry, opening, path_.size(),
                         policy_.holds_conflict(context) || !disputed_[ours].empty() ||
                             !disputed_[theirs].empty()});
        OpenContainer& container = open_.back();
        const Values& values = opening.containers;
        container.alignment =
            align_items(policy_, context, opening.shape, items_of(values), prints_);
        const std::size_t item_count = container.alignment.matches.size();
        container.contents = read_contents(versions_, values, container.alignment);
        container.order = merged_order(container.alignment, item_count);
        if (is_plain_list(policy_, context, opening.shape)) {
            has_guessed_ = true;
            if (!has_all_moves(container.alignment, item_count, container.order)) {
                open_.pop_back();
                return false;
            }
        }

        PartPicker picker(container.entry);
        std::string start = picker.label(values, opening.wrapper_author);
        start += picker.opener(values);
        container.after_value = picker.after(values, opening.wrapper_author);
        container.comments = picker.take_comments();
        if (outer != nullptr) container.outer_before = *outer;
        container.size_before = out_.size();
        begin_entry(outer, entry, container.comments);
        out_.put(start);
        container.writer.emplace(out_, container.contents);
        path_.resize(path_.size() + opening.variants);
        return true;
    }

    void close(OpenContainer& container) {
        const Elements entry = container.entry;
        const bool is_dropped = !writer()->has_entries() && container.opening.is_optional &&
                                (entry[ours] == nullptr || entry[theirs] == nullptr);
        writer()->finish();
        const Shape shape = container.opening.shape;
        out_.put(shape == Shape::list ? "]" : shape == Shape::map ? "}" : ")");
        out_.put(container.after_value);
        const EntryComments comments = std::move(container.comments);
        const std::size_t size_before = container.size_before;
        const std::optional<ContentsWriter> outer_before = container.outer_before;
        open_.pop_back();
        if (!outer_before) return;
        if (!is_dropped) return writer()->end_entry(comments);
        *writer() = *outer_before;
        out_.erase(size_before);
        leave_out(entry);
    }

    void begin_entry(ContentsWriter* outer, const Elements& entry, const EntryComments& comments) {
        if (outer != nullptr) return outer->begin_entry(entry, comments);
        for (const std::string_view comment : comments.rescued) out_.put_line(comment);
    }

    // The entry goes, but the comments that the other side added to it stay.
    void leave_out(const Elements& entry) {
        for (const std::string_view comment : PartPicker(entry).new_comments()) {
            writer()->put_rescued(entry, comment);
        }
    }

    void put_side(const Elements& entry, const Values& values, Side winner) {
        if (!values[winner]) return leave_out(entry);
        PartPicker picker(entry);
        std::string core = picker.label(values);
        core += picker.value(values, winner);
        core += picker.after(values);
        put_entry(entry, core, picker.take_comments());
    }

    void put_entry(const Elements& entry, std::string_view core, const EntryComments& comments) {
        begin_entry(writer(), entry, comments);
        out_.put(core);
        if (writer() != nullptr) writer()->end_entry(comments);
    }

    // Most entries are on all sides, without comments, and taken from one as they stand.
    bool put_if_simple(const Elements& entry) {
        BySide<std::string_view> texts;
        for (const Side side : all_sides) {
            const Element* const element = entry[side];
            if (element == nullptr || !element->leading().empty() || !element->trailing().empty()) {
                return false;
            }
            texts[side] = element->text(&Element::core);
        }
        const std::optional<Side> author = texts_.sole_author(texts);
        if (author) put_entry(entry, texts[*author], {});
        return author.has_value();
    }

    void put_conflict(const Elements& entry, const Values& values, Reason reason) {
        if (const std::optional<Side> side = out_.favourite())
            return put_side(entry, values, *side);
        if (writer() != nullptr) return writer()->put_conflict(entry, std::move(reason));
        out_.end_line();
        out_.put_conflict(std::move(reason), [&](Side side) {
            if (entry[side] != nullptr) out_.put_line(entry[side]->text(&Element::core));
        });
    }

    [[nodiscard]] std::string describe_entry(Context context) const {
        Path path = path_;
        if (path.empty()) return "the file";
        // A path starts at the owner, which lies near the root.
        for (std::size_t i = 0; i < open_.size() && context.owner != absent; ++i) {
            if (open_[i].context.owner != context.owner) continue;
            path = path.subspan(open_[i].path_size);
            break;
        }
        const bool is_cut = path.size() > most_steps_in_message;
        if (is_cut) path = path.last(most_steps_in_message);
        return in_backticks((is_cut ? "…" : "") + to_query(path)) + policy_.describe_owner(context);
    }

    [[nodiscard]] Reason dispute(Context context) const {
        return {"conflict-moved-and-changed",
                describe_entry(context) +
                    " was changed on one side while the other moved lines there, and a merge by "
                    "line would lose or misplace the change"};
    }

    [[nodiscard]] Reason reason_for(Context context, const Values& values) const {
        const std::string what = describe_entry(context);
        if (!values[ours] || !values[theirs]) {
            const Side editor = values[ours] ? ours : theirs;
            return {deleted_and_edited, what + " was deleted" + in_side(other(editor)) +
                                            " and edited" + in_side(editor)};
        }
        if (!values[base] && !open_.empty() && open_.back().opening.shape == Shape::list) {
            return {added_twice, what + " was added on both sides, differently"};
        }
        return {changed_twice, what + " was changed on both sides, differently"};
    }

    const Policy& policy_;
    const VersionTexts& versions_;
    const ValueIds& disputed_;
    MergedText& out_;
    TextComparer texts_;
    BySide<Fingerprints> prints_;
    std::deque<OpenContainer> open_;  // outermost first
    std::vector<PathStep> path_;      // to the entry at hand
    bool has_guessed_ = false;
};

}  // namespace

bool merge_roots(const Policy& policy, Context root, const VersionTexts& versions,
                 const ValueIds& disputed, MergedText& out) {
    return EntryMerger(policy, versions, disputed, out).run(root);
}

}  // namespace rondo::detail::merging
