// Decides, entry by entry, whose version the merged file gets.
#include "level_file/fields.h"
#include "merge/compare.h"
#include "merge/steps.h"
#include "rondo/detail/quoting.h"

namespace rondo::detail::merging {
namespace {

using Values = BySide<Value>;

// Where in the level an entry is.
struct Context {
    Role role = Role::file;
    std::uint32_t piece = absent;
    const Clash* clash = nullptr;
    EntryPath path{};
};

// The side whose text serves for both, if the other left its own as it was or made it the same.
std::optional<Side> sole_author(const BySide<std::string_view>& texts) {
    if (texts[theirs] == texts[base] || texts[theirs] == texts[ours]) return ours;
    if (texts[ours] == texts[base]) return theirs;
    return {};
}

// Chooses a side for each part of an entry. The other side's new comments in it are not lost.
class PartPicker {
public:
    explicit PartPicker(const Elements& entry) : entry_(entry) {}

    // The version of the side that changed `part`, or ours.
    const Element& choose(Element::Part part) {
        if (entry_[ours] == nullptr || entry_[theirs] == nullptr) return either(entry_);
        const std::optional<Side> author =
            sole_author({entry_[base] != nullptr ? entry_[base]->text(part) : "",
                         entry_[ours]->text(part), entry_[theirs]->text(part)});
        if (!author) rescue(part, theirs);
        return *entry_[author.value_or(ours)];
    }

    std::string_view choose_text(Element::Part part) { return choose(part).text(part); }

    void rescue(Element::Part part, Side loser) {
        const auto range = [&](Side side) {
            const Element* element = entry_[side];
            return element == nullptr ? CommentRange{}
                                      : CommentRange{element->version, (element->*part)()};
        };
        rescue_comments(range(loser), range(other(loser)), range(base), rescued);
    }

    std::vector<std::string_view> rescued;

private:
    const Elements& entry_;
};

// For an entry that is taken whole and that both sides wrote anew: the side whose value it gets, or
// whose deletion. Nothing for a conflict.
std::optional<Side> winner_by_meaning(Role role, const Values& values) {
    if (same(role, values[ours], values[theirs])) return ours;
    for (const Hints hints : {Hints::count, Hints::ignored}) {
        const bool we_kept = same(role, values[ours], values[base], hints);
        const bool they_kept = same(role, values[theirs], values[base], hints);
        if (we_kept != they_kept) return we_kept ? theirs : ours;
    }
    return {};
}

// Its functions recurse no deeper than the roles go.
class EntryMerger {
public:
    EntryMerger(const VersionTexts& versions, const PieceTable& table, const Clashes& clashes,
                MergedText& out)
        : versions_(versions), table_(table), clashes_(clashes), out_(out) {}

    void merge_roots() {
        Values roots;
        for (const Side side : all_sides) roots[side] = versions_[side].document().root();
        if (const std::optional<Side> author = author_of(roots)) {
            out_.put(versions_[*author][roots[*author].span()]);
        } else {
            merge_container({}, roots);
        }
    }

private:
    [[nodiscard]] std::optional<Side> author_of(const Values& values) const {
        BySide<std::string_view> texts;
        for (const Side side : all_sides) texts[side] = versions_[side][values[side].span()];
        return sole_author(texts);
    }

    // Returns whether it wrote an entry.
    bool merge_container(const Context& context, const Values& values) {
        BySide<std::vector<std::string>> keys;
        const BySide<Contents> contents = read_contents(context.role, versions_, values, keys);
        BySide<std::string_view> openers;
        for (const Side side : all_sides) {
            if (!values[side]) continue;
            openers[side] =
                versions_[side][{values[side].span().begin, inside_begin(values[side])}];
        }
        const std::string_view opener = !values[ours]     ? openers[theirs]
                                        : !values[theirs] ? openers[ours]
                                                          : pick(openers);
        out_.put(opener);
        ContentsWriter writer(out_, contents);
        const Alignment alignment = align(keys);
        for (const std::uint32_t index : merged_order(alignment)) {
            const Match& match = alignment.matches[index];
            Elements elements{};
            for (const Side side : all_sides) {
                if (match.is_in(side)) elements[side] = &contents[side].elements[match.index[side]];
            }
            // Were it kept, a value that never counted would take the deleted one's place.
            const bool is_uncovered =
                match.repeats != absent && is_deleted(alignment.matches[match.repeats]);
            if (is_uncovered && !either(elements).is_comment()) {
                leave_out(elements, writer);
            } else {
                // Of two lists named `pieces` the last counts, and the other is a plain value.
                const bool is_plain = context.role == Role::file && match.repeats != absent;
                merge_element(is_plain ? Context{Role::value} : context, elements, writer);
            }
        }
        writer.finish();
        out_.put(opener.back() == '(' ? ")" : opener.back() == '[' ? "]" : "}");
        return writer.has_entries();
    }

    void merge_element(const Context& outer, const Elements& elements, ContentsWriter& writer) {
        const Element& element = either(elements);
        const bool is_gone =
            elements[base] != nullptr && (elements[ours] == nullptr || elements[theirs] == nullptr);
        if (element.is_comment()) {
            if (!is_gone) writer.put_comment(elements);
            return;
        }
        const Context context = context_of(outer, element.entry());
        if (const Reason* reason = forced_conflict(context, element.entry())) {
            return writer.put_conflict(elements, *reason);
        }
        // Without a clash, a deleted piece was not edited, and one added twice is the same piece.
        if (context.role == Role::piece && is_gone) return leave_out(elements, writer);
        Values values;
        for (const Side side : all_sides) {
            if (elements[side] != nullptr) values[side] = elements[side]->value();
        }
        if (needs_opening(context, values)) return merge_inside(context, elements, values, writer);
        std::optional<Side> winner = author_of(values);
        if (!winner) winner = winner_by_meaning(context.role, values);
        if (winner) {
            values[*winner] ? put_whole(elements, *winner, writer) : leave_out(elements, writer);
        } else {
            writer.put_conflict(elements, reason_for(context, values));
        }
    }

    [[nodiscard]] Context context_of(Context context, const Entry& entry) const {
        context.role = role_of_item(context.role, entry.value);
        if (context.role == Role::piece) {
            context.piece = table_.find(written_id(entry.value));
            const auto clash = clashes_.find(context.piece);
            context.clash = clash == clashes_.end() ? nullptr : &clash->second;
        } else if (context.role != Role::pieces) {
            context.path = context.path.below(entry);
        }
        return context;
    }

    static const Reason* forced_conflict(const Context& context, const Entry& entry) {
        const Clash* clash = context.clash;
        if (clash == nullptr) return nullptr;
        if (context.role == Role::piece && clash->whole) return &*clash->whole;
        if (context.path.is(field::parent) && clash->parent) return &*clash->parent;
        if (context.role != Role::one_override) return nullptr;
        const auto found = clash->overrides.find(key_of(Role::overrides, entry));
        return found == clash->overrides.end() ? nullptr : &found->second;
    }

    [[nodiscard]] bool needs_opening(const Context& context, const Values& values) const {
        for (const Value& value : values) {
            if (!has_entries(context.role, value)) return false;
        }
        const bool holds_clash =
            context.role == Role::pieces
                ? !clashes_.empty()
                : context.clash != nullptr &&
                      (context.role == Role::piece ||
                       (context.role == Role::overrides && !context.clash->overrides.empty()));
        return holds_clash || !author_of(values);
    }

    // The entry goes, but the comments that the other side added to it stay.
    static void leave_out(const Elements& elements, ContentsWriter& writer) {
        PartPicker picker(elements);
        picker.rescue(&Element::whole, elements[ours] != nullptr ? ours : theirs);
        for (const std::string_view comment : picker.rescued) writer.put_rescued(elements, comment);
    }

    void put_whole(const Elements& elements, Side winner, ContentsWriter& writer) {
        PartPicker picker(elements);
        const Element& leading = picker.choose(&Element::leading);
        const Element& trailing = picker.choose(&Element::trailing);
        picker.rescue(&Element::core, other(winner));
        writer.begin_entry(elements, leading, trailing, picker.rescued);
        out_.put(elements[winner]->text(&Element::core));
        writer.end_entry(trailing);
    }

    void merge_inside(const Context& context, const Elements& elements, const Values& values,
                      ContentsWriter& writer) {
        PartPicker picker(elements);
        const Element& leading = picker.choose(&Element::leading);
        const std::string_view label = picker.choose_text(&Element::label);
        const std::string_view after_value = picker.choose_text(&Element::after_value);
        const Element& trailing = picker.choose(&Element::trailing);
        const ContentsWriter before = writer;
        const std::size_t size_before = out_.size();
        writer.begin_entry(elements, leading, trailing, picker.rescued);
        out_.put(label);
        const bool is_filled = merge_container(context, values);
        if (!is_filled && is_optional(context.role) && !(values[ours] && values[theirs])) {
            writer = before;
            out_.erase(size_before);
            return leave_out(elements, writer);
        }
        out_.put(after_value);
        writer.end_entry(trailing);
    }

    [[nodiscard]] Reason reason_for(const Context& context, const Values& values) const {
        const std::string what =
            in_backticks(context.path.to_query()) + " of " +
            (context.piece == absent ? "the file" : table_.describe(context.piece));
        if (values[ours] && values[theirs]) {
            return {changed_twice, what + " was changed on both sides, differently"};
        }
        return {deleted_and_edited,
                what + (values[ours] ? " was deleted in theirs and edited in ours"
                                     : " was deleted in ours and edited in theirs")};
    }

    const VersionTexts& versions_;
    const PieceTable& table_;
    const Clashes& clashes_;
    MergedText& out_;
};

}  // namespace

void merge_roots(const VersionTexts& versions, const PieceTable& table, const Clashes& clashes,
                 MergedText& out) {
    EntryMerger(versions, table, clashes, out).merge_roots();
}

}  // namespace rondo::detail::merging
