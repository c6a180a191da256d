// Decides, entry by entry, whose version the merged file gets.
#include "merge/entries.h"

#include "merge/compare.h"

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

template <class Part>
BySide<std::string_view> parts_of(const Tokens& tokens, Part part) {
    BySide<std::string_view> texts;
    for (const Side side : all_sides) {
        if (tokens[side] != nullptr) texts[side] = part(*tokens[side]);
    }
    return texts;
}

const Token& either(const Tokens& tokens) {
    return *tokens[tokens[ours] != nullptr ? ours : theirs];
}

Span whole_span(const Token& token) { return {token.layout.begin, token.layout.end}; }
Span leading_span(const Token& token) { return {token.layout.begin, token.layout.head}; }
Span core_span(const Token& token) { return {token.layout.head, token.layout.comma}; }
Span label_span(const Token& token) { return {token.layout.head, token.value().span().begin}; }
Span after_value_span(const Token& token) { return {token.layout.value_end, token.layout.comma}; }
Span trailing_span(const Token& token) { return {token.layout.after_comma(), token.layout.end}; }

// Chooses a side for each part of an entry. The other side's new comments in it are not lost.
class PartPicker {
public:
    using Part = Span (*)(const Token&);

    explicit PartPicker(const Tokens& tokens) : tokens_(tokens) {}

    const Token& choose(Part part) {
        if (tokens_[ours] == nullptr) return *tokens_[theirs];
        if (tokens_[theirs] == nullptr) return *tokens_[ours];
        const auto text_of = [&](const Token& token) { return token.document->text(part(token)); };
        const std::optional<Side> author = sole_author(parts_of(tokens_, text_of));
        return author ? *tokens_[*author] : take(part, ours);
    }

    std::string_view choose_text(Part part) {
        const Token& token = choose(part);
        return token.document->text(part(token));
    }

    const Token& take(Part part, Side winner) {
        rescue(part, other(winner));
        return *tokens_[winner];
    }

    void rescue(Part part, Side loser) {
        const auto range = [&](Side side) {
            const Token* token = tokens_[side];
            return token == nullptr ? CommentRange{} : CommentRange{token->document, part(*token)};
        };
        rescue_comments(range(loser), range(other(loser)), range(base), rescued);
    }

    std::vector<std::string_view> rescued;

private:
    const Tokens& tokens_;
};

// Whose value an entry that is taken whole gets, which may be none. Nothing for a conflict.
std::optional<Side> winner_of(Role role, const Values& values) {
    const BySide<std::string_view> texts{values[base].text(), values[ours].text(),
                                         values[theirs].text()};
    if (const std::optional<Side> author = sole_author(texts)) return author;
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
    EntryMerger(const BySide<const Document*>& documents, const PieceTable& table,
                const Clashes& clashes, MergedText& out)
        : documents_(documents), table_(table), clashes_(clashes), out_(out) {}

    void merge_roots() {
        const Values roots{documents_[base]->root(), documents_[ours]->root(),
                           documents_[theirs]->root()};
        const std::optional<Side> author =
            sole_author({roots[base].text(), roots[ours].text(), roots[theirs].text()});
        if (author) {
            out_.text += roots[*author].text();
        } else {
            merge_container({}, roots);
        }
    }

private:
    // Returns how many entries it wrote.
    std::size_t merge_container(const Context& context, const Values& values) {
        BySide<Row> rows;
        BySide<std::vector<std::string>> keys;
        BySide<std::string_view> openers;
        for (const Side side : all_sides) {
            if (!values[side]) continue;
            rows[side] = read_row(context.role, *documents_[side], values[side], keys[side]);
            openers[side] =
                documents_[side]->text({values[side].span().begin, inside_begin(values[side])});
        }
        const std::string_view opener = !values[ours]     ? openers[theirs]
                                        : !values[theirs] ? openers[ours]
                                                          : pick(openers);
        out_.text += opener;
        RowWriter writer(out_, rows);
        const Alignment alignment = align(keys);
        for (const std::uint32_t index : merged_order(alignment)) {
            const Match& match = alignment.matches[index];
            Tokens tokens{};
            for (const Side side : all_sides) {
                if (match.is_in(side)) tokens[side] = &rows[side].tokens[match.index[side]];
            }
            // Were it kept, a value that never counted would take the deleted one's place.
            const bool is_uncovered =
                match.repeats != absent && is_deleted(alignment.matches[match.repeats]);
            if (is_uncovered && !either(tokens).is_comment()) {
                leave_out(tokens, writer);
            } else {
                // Of two lists named `pieces` the last counts, and the other is a plain value.
                const bool is_plain = context.role == Role::file && match.repeats != absent;
                merge_token(is_plain ? Context{Role::value} : context, tokens, writer);
            }
        }
        writer.finish();
        out_.text += opener.back() == '(' ? ')' : opener.back() == '[' ? ']' : '}';
        return writer.state().entry_count;
    }

    void merge_token(const Context& outer, const Tokens& tokens, RowWriter& writer) {
        const Token& token = either(tokens);
        const bool is_deleted =
            tokens[base] != nullptr && (tokens[ours] == nullptr || tokens[theirs] == nullptr);
        if (token.is_comment()) {
            if (!is_deleted) writer.put_comment(tokens);
            return;
        }
        const Context context = context_of(outer, token.entry());
        if (const Reason* reason = forced_conflict(context, token.entry())) {
            return writer.put_conflict(tokens, *reason);
        }
        // Without a clash, a deleted piece was not edited, and one added twice is the same piece.
        if (context.role == Role::piece && is_deleted) return leave_out(tokens, writer);
        Values values;
        for (const Side side : all_sides) {
            if (tokens[side] != nullptr) values[side] = tokens[side]->value();
        }
        if (needs_opening(context, values)) return merge_inside(context, tokens, values, writer);
        if (const std::optional<Side> winner = winner_of(context.role, values)) {
            values[*winner] ? put_whole(tokens, *winner, writer) : leave_out(tokens, writer);
        } else {
            writer.put_conflict(tokens, reason_for(context, values));
        }
    }

    [[nodiscard]] Context context_of(Context context, const Entry& entry) const {
        context.role = role_of_item(context.role, entry.value);
        if (context.role == Role::piece) {
            context.piece = table_.find(*parse_piece_id(entry.value["id"].get_or("")));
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
        if (context.path.is("parent") && clash->parent) return &*clash->parent;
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
        return holds_clash ||
               !sole_author({values[base].text(), values[ours].text(), values[theirs].text()});
    }

    // The entry goes, but the comments that the other side added to it stay.
    static void leave_out(const Tokens& tokens, RowWriter& writer) {
        PartPicker picker(tokens);
        picker.rescue(whole_span, tokens[ours] != nullptr ? ours : theirs);
        for (const std::string_view comment : picker.rescued) writer.put_rescued(tokens, comment);
    }

    void put_whole(const Tokens& tokens, Side winner, RowWriter& writer) {
        PartPicker picker(tokens);
        const Token& leading = picker.choose(leading_span);
        const Token& trailing = picker.choose(trailing_span);
        const std::string_view core = picker.take(core_span, winner).core();
        writer.begin_entry(tokens, leading, picker.rescued);
        out_.text += core;
        writer.end_entry(trailing);
    }

    void merge_inside(const Context& context, const Tokens& tokens, const Values& values,
                      RowWriter& writer) {
        PartPicker picker(tokens);
        const Token& leading = picker.choose(leading_span);
        const std::string_view label = picker.choose_text(label_span);
        const std::string_view after_value = picker.choose_text(after_value_span);
        const Token& trailing = picker.choose(trailing_span);
        const RowWriter::State before = writer.state();
        writer.begin_entry(tokens, leading, picker.rescued);
        out_.text += label;
        const std::size_t entry_count = merge_container(context, values);
        if (entry_count == 0 && is_optional(context.role) && !(values[ours] && values[theirs])) {
            writer.restore(before);
            return leave_out(tokens, writer);
        }
        out_.text += after_value;
        writer.end_entry(trailing);
    }

    [[nodiscard]] Reason reason_for(const Context& context, const Values& values) const {
        const std::string what =
            '`' + printable(context.path.to_query(), 200) + "` of " +
            (context.piece == absent ? "the file" : table_.describe(context.piece));
        if (values[ours] && values[theirs]) {
            return {changed_twice, what + " was changed on both sides, differently"};
        }
        return {deleted_and_edited,
                what + (values[ours] ? " was deleted in theirs and edited in ours"
                                     : " was deleted in ours and edited in theirs")};
    }

    const BySide<const Document*>& documents_;
    const PieceTable& table_;
    const Clashes& clashes_;
    MergedText& out_;
};

}  // namespace

void merge_roots(const BySide<const Document*>& documents, const PieceTable& table,
                 const Clashes& clashes, MergedText& out) {
    EntryMerger(documents, table, clashes, out).merge_roots();
}

}  // namespace rondo::detail::merging
