#include "merge/row_writer.h"

#include <absl/container/flat_hash_set.h>

namespace rondo::detail::merging {
namespace {

bool has_break(std::string_view space) { return space.find('\n') != std::string_view::npos; }

// Like pick(), but a version without an opinion goes along with the others.
template <class T>
T pick_present(const BySide<std::optional<T>>& versions) {
    if (versions[ours] && versions[theirs]) return *pick(versions);
    return versions[ours] ? *versions[ours] : versions[theirs].value_or(T{});
}

}  // namespace

void MergedText::put_conflict(Reason reason, std::string_view our_lines,
                              std::string_view their_lines) {
    conflicts.push_back({std::move(reason), text.size()});
    text.append("<<<<<<< ours").append(style.line_ending).append(our_lines);
    text.append("=======").append(style.line_ending).append(their_lines);
    text.append(">>>>>>> theirs").append(style.line_ending);
}

std::string_view RowWriter::space_before(const Tokens& tokens) const {
    BySide<std::optional<std::string_view>> spaces;
    bool is_comment = false;
    for (const Side side : all_sides) {
        if (tokens[side] == nullptr) continue;
        is_comment = tokens[side]->is_comment();
        const bool fits = tokens[side]->is_first != state_.has_tokens;
        if (fits || is_comment || (state_.has_tokens && has_break(tokens[side]->space()))) {
            spaces[side] = tokens[side]->space();
        }
    }
    if (spaces[ours] || spaces[theirs]) return pick_present(spaces);
    if (state_.has_tokens) return " ";
    // It has become the first, and takes the space of the entry that was.
    for (const Token& token : rows_[tokens[ours] != nullptr ? ours : theirs].tokens) {
        if (!token.is_comment()) return token.space();
    }
    return {};
}

std::string_view RowWriter::own_indent(bool is_closing) {
    if (indent_.empty()) {
        const std::string_view text = out_.text;
        const std::size_t line = text.rfind('\n', opener_ - 1) + 1;
        indent_ = text.substr(line, text.find_first_not_of(" \t", line) - line);
        indent_ += out_.style.indent;
    }
    return std::string_view(indent_).substr(
        0, indent_.size() - (is_closing ? out_.style.indent.size() : 0));
}

std::string_view RowWriter::put_space(std::string_view space, bool needs_line, bool is_closing) {
    std::string_view indent;
    if (has_break(space)) {
        indent = space.substr(space.rfind('\n') + 1);
        out_.text += space.substr(state_.is_after_markers ? space.find('\n') + 1 : 0);
    } else if (needs_line || state_.must_end_line || state_.is_after_markers) {
        indent = own_indent(is_closing);
        if (!state_.is_after_markers) out_.text += out_.style.line_ending;
        out_.text += indent;
    } else {
        out_.text += space;
    }
    state_.has_tokens = true;
    state_.must_end_line = state_.is_after_markers = false;
    return indent;
}

void RowWriter::put_comment(const Tokens& tokens) {
    const std::string_view text = tokens[tokens[ours] != nullptr ? ours : theirs]->core();
    put_space(space_before(tokens), false);
    out_.text += text;
    state_.must_end_line = text.starts_with("//");
}

void RowWriter::put_rescued(const Tokens& entry, std::string_view comment) {
    put_space(space_before(entry), true);
    out_.text += comment;
    state_.must_end_line = true;
}

void RowWriter::begin_entry(const Tokens& tokens, const Token& leading,
                            const std::vector<std::string_view>& rescued) {
    const std::string_view indent =
        put_space(space_before(tokens), leading.layout.has_comments_above || !rescued.empty());
    out_.text += leading.leading();
    for (const std::string_view comment : rescued) {
        out_.text.append(comment).append(out_.style.line_ending).append(indent);
    }
}

void RowWriter::end_entry(const Token& trailing) {
    state_.last_comma = out_.text.size();
    out_.text.append(",").append(trailing.trailing());
    state_.must_end_line = trailing.layout.has_trailing_comment();
    ++state_.entry_count;
}

// Both versions end in a comma, as does the entry before, so any choice among them is RON.
void RowWriter::put_conflict(const Tokens& tokens, Reason reason) {
    const std::string_view indent = put_space(space_before(tokens), true);
    out_.text.resize(out_.text.size() - indent.size());
    BySide<std::string> lines;
    for (const Side side : both_sides) {
        const Token* token = tokens[side];
        if (token == nullptr) continue;
        lines[side].append(indent).append(token->leading()).append(token->core()).append(",");
        lines[side].append(token->trailing()).append(out_.style.line_ending);
    }
    out_.put_conflict(std::move(reason), lines[ours], lines[theirs]);
    state_.last_comma = std::string::npos;
    state_.is_after_markers = true;
    ++state_.entry_count;
}

void RowWriter::finish() {
    BySide<std::optional<bool>> ends_in_comma;
    BySide<std::optional<std::string_view>> closing;
    for (const Side side : all_sides) {
        if (rows_[side].entry_count != 0) ends_in_comma[side] = rows_[side].ends_in_comma;
        if (!rows_[side].tokens.empty()) closing[side] = rows_[side].closing;
    }
    if (state_.last_comma != std::string::npos && !pick_present(ends_in_comma)) {
        out_.text.erase(state_.last_comma, 1);
    }
    if (state_.has_tokens) put_space(pick_present(closing), false, true);
}

RowWriter::State RowWriter::state() const {
    State state = state_;
    state.size = out_.text.size();
    return state;
}

void RowWriter::restore(const State& state) {
    state_ = state;
    out_.text.resize(state.size);
}

void rescue_comments(CommentRange loser, CommentRange winner, CommentRange ancestor,
                     std::vector<std::string_view>& rescued) {
    const auto comments_of = [](CommentRange range) {
        return range.document == nullptr ? std::span<const Span>()
                                         : comments_in(*range.document, range.span);
    };
    if (comments_of(loser).empty()) return;
    absl::flat_hash_set<std::string_view> known(rescued.begin(), rescued.end());
    for (const CommentRange& range : {winner, ancestor}) {
        for (const Span comment : comments_of(range)) known.insert(range.document->text(comment));
    }
    for (const Span comment : comments_of(loser)) {
        const std::string_view text = loser.document->text(comment);
        if (!known.contains(text)) rescued.push_back(text);
    }
}

}  // namespace rondo::detail::merging
