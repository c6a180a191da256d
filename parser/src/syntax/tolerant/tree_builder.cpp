#include "syntax/tolerant/tree_builder.h"

#include <algorithm>

#include "syntax/tokenizer.h"

namespace rondo::detail {
namespace {

class TreeBuilder {
    using Action = Repair::Action;
    using Form = SyntaxError::Form;
    using Holds = Nesting::Holds;

public:
    TreeBuilder(TokenList& list, SyntaxStorage& tree) noexcept
        : list_(list), nodes_(tree.nodes), errors_(tree.later_errors), outer_(nodes_.allocator()) {}

    bool run(const Array<Repair>& repairs) noexcept {
        const Repair* repair = repairs.begin();
        for (; ok_ && lexeme().terminal != Terminal::end; ++index_) {
            take_token_errors(lexeme().span.begin, true);
            bool is_used = false;
            for (; repair != repairs.end() && repair->lexeme == index_; ++repair) {
                apply(*repair);
                is_used = repair->action == Action::skip || repair->action == Action::replace;
            }
            if (!is_used && try_lexeme().problem != Problem::none) {
                // Only a text that the strict parser accepts comes with no repairs, so this would
                // be a difference between the two grammars. It shows as an error.
                apply({.action = Action::skip, .lexeme = index_});
            } else if (!is_used) {
                add(lexeme(), true);
                last_repair_ = no_offset;
            }
            const std::size_t error_count = errors_.size();
            take_token_errors(lexeme().span.end, !is_used && !lexeme().near_lost_quote);
            // What is missing right after a half-typed token, as in `name: "Ca`, is the same typo.
            if (errors_.size() != error_count && is_half_typed(errors_.back().failure.problem)) {
                last_repair_ = lexeme().span.end;
            }
            is_skipping_ = is_used;
        }
        take_token_errors(no_offset, true);
        end_text();
        return ok_;
    }

private:
    struct Container {
        Nesting nesting{};
        std::uint32_t node = no_offset;
        std::uint32_t bracket = 0;
        std::uint32_t indentation = 0;
        std::uint32_t last_item = no_offset;
        std::uint32_t item_count = 0;
        std::uint32_t lost_opener = no_offset;  // the index of that error
        bool is_some = false;
    };

    [[nodiscard]] const Lexeme& lexeme() const noexcept { return list_.lexemes[index_]; }

    // What reading the current lexeme would do. It changes nothing.
    [[nodiscard]] GrammarStep try_lexeme() const noexcept {
        Nesting nesting = open_.nesting;
        return nesting.read(lexeme().terminal, lexeme().bracket);
    }

    [[nodiscard]] static Kind kind_of(const Container& container) noexcept {
        const Nesting& nesting = container.nesting;
        if (nesting.holds == Holds::fields) return Kind::structure;
        if (nesting.holds == Holds::entries || nesting.closer == '}') return Kind::map;
        if (nesting.closer == ']') return Kind::list;
        return container.is_some && container.item_count == 1 ? Kind::some : Kind::tuple;
    }

    [[nodiscard]] static bool is_half_typed(Problem problem) noexcept {
        return problem == Problem::unclosed_string || problem == Problem::invalid_character ||
               problem == Problem::invalid_number || problem == Problem::invalid_range ||
               problem == Problem::invalid_identifier;
    }

    // Nodes.

    // Adds a token that fits. One that `is_written` is the current lexeme, and not a repair.
    void add(const Lexeme& token, bool is_written) noexcept {
        if (!ok_) return;
        const Nesting before = open_.nesting;
        open_.nesting.read(token.terminal, token.bracket);
        if (token.terminal == Terminal::closer) {
            close(token);
        } else if (token.terminal == Terminal::colon) {
            if (before.holds == Holds::unknown && open_.nesting.holds == Holds::fields) {
                make_field(nodes_[open_.last_item], last_word_);
            }
            if (open_.nesting.holds == Holds::fields) end_field_name(token.span.end);
        } else if (token.terminal != Terminal::comma) {
            add_word_or_value(token, is_written, before);
        }
        last_end_ = token.span.end;
    }

    void add_word_or_value(const Lexeme& token, bool is_written, const Nesting& before) noexcept {
        const bool is_named = token.terminal == Terminal::opener && before.follows_name();
        const bool in_field = before.holds == Holds::fields && before.at == Nesting::At::value;
        if (!is_named && !in_field) {
            ++open_.item_count;
            open_.last_item = append(token.span, open_.node);
            if (!ok_) return;
        }
        last_word_ = is_written ? token.token : no_offset;
        SyntaxRecord& node = nodes_[open_.last_item];
        if (open_.nesting.at == Nesting::At::field_colon) return make_field(node, last_word_);
        if (!is_named) node.span = token.span;
        if (token.terminal == Terminal::opener) {
            const Container inner{.nesting = before.inside(token.bracket, list_.unwraps_variants),
                                  .node = open_.last_item,
                                  .bracket = token.span.begin,
                                  .indentation = token.indentation,
                                  .is_some = before.at == Nesting::At::after_some};
            ok_ = outer_.push_back(open_);
            open_ = inner;
        } else if (is_written) {
            describe_value(token);
        }
    }

    std::uint32_t append(Span span, std::uint32_t parent) noexcept {
        const auto id = static_cast<std::uint32_t>(nodes_.size());
        ok_ = ok_ && nodes_.push_back({.span = span, .parent = parent, .subtree_end = id + 1});
        return id;
    }

    void make_field(SyntaxRecord& node, std::uint32_t word) noexcept {
        if (word != no_offset) {
            node.field = node.span;
            list_.tokens[word].kind = TokenKind::field_name;
        }
        node.span.begin = node.span.end;
        node.name_size = 0;
        node.kind = Kind::missing;
    }

    void end_field_name(std::uint32_t end) noexcept { nodes_[open_.last_item].span = {end, end}; }

    [[nodiscard]] Kind kind_of(const SyntaxToken& token) const noexcept {
        const char first = list_.text[token.span.begin];
        switch (token.kind) {
            case TokenKind::name:
                return Kind::name;
            case TokenKind::keyword:
                return first == 'S' ? Kind::name : first == 'N' ? Kind::none : Kind::boolean;
            case TokenKind::integer:
                return Kind::integer;
            case TokenKind::floating:
                return Kind::floating;
            case TokenKind::character:
                return Kind::character;
            case TokenKind::string:
                return Kind::string;
            case TokenKind::bytes:
                return Kind::bytes;
            default:
                return Kind::missing;
        }
    }

    void describe_value(const Lexeme& value) noexcept {
        const std::uint32_t id = open_.last_item;
        const SyntaxToken* token = &list_.tokens[value.token];
        if (token->kind != TokenKind::range_dots && token->span == value.span) {
            nodes_[id].kind = kind_of(*token);
            if (nodes_[id].kind == Kind::name) nodes_[id].name_size = value.span.size();
            return;
        }
        for (; ok_ && token != list_.tokens.end() && token->span.begin < value.span.end; ++token) {
            if (token->kind != TokenKind::integer && token->kind != TokenKind::floating) continue;
            append(token->span, id);
            if (ok_) nodes_.back().kind = kind_of(*token);
        }
        nodes_[id].kind = Kind::range;
        nodes_[id].subtree_end = static_cast<std::uint32_t>(nodes_.size());
    }

    void close(const Lexeme& closer) noexcept {
        if (open_.nesting.closer == any_closer) open_.nesting.closer = closer.bracket;
        SyntaxRecord& node = nodes_[open_.node];
        node.kind = kind_of(open_);
        if (node.kind == Kind::some) node.name_size = 0;
        if (node.kind == Kind::tuple && open_.item_count == 0 && node.name_size == 0) {
            node.kind = Kind::unit;
        }
        node.span.end = closer.span.end;
        node.subtree_end = static_cast<std::uint32_t>(nodes_.size());
        if (open_.lost_opener != no_offset && !closer.span.empty()) {
            errors_[open_.lost_opener].failure.bracket = closer.span.begin;
        }
        open_ = outer_.back();
        outer_.pop_back();
    }

    // Repairs and their errors.

    void apply(const Repair& repair) noexcept {
        if (!ok_) return;
        const GrammarStep step = try_lexeme();
        const bool inserts = repair.action == Action::insert;
        Lexeme token = lexeme();
        token.terminal = repair.terminal;
        token.bracket = repair.bracket;
        if (inserts) token.span = place_of_insertion(repair, token);

        SyntaxError error{failure_here(step)};
        if (inserts && is_bracket(repair.terminal)) {
            const bool opens = repair.terminal == Terminal::opener;
            error.form = opens ? Form::lost_opener : Form::lost_closer;
            error.failure.span = token.span;
            if (opens) error.failure.bracket = no_offset;
        } else if (repair.action == Action::relax && step.problem != Problem::invalid_some) {
            error.form = Form::wrong_opener;
        } else if (repair.action == Action::skip && step.problem == Problem::none) {
            error.form = Form::extra_token;
        } else if (repair.terminal == Terminal::colon) {
            expect_colon(error.failure);
        } else if (repair.terminal == Terminal::comma) {
            error.failure.problem = Problem::expected_separator;
        } else if (inserts && lexeme().starts_entry && open_.nesting.at == Nesting::At::value) {
            error.form = Form::lost_value;
            error.failure.span = {token.span.begin, token.span.begin};
        } else if (step.problem == Problem::none) {
            error.failure.problem = Problem::expected_value;
        }
        if (repair.action == Action::skip && is_skipping_) forget_previous_item(error.failure);
        const bool is_reported = needs_own_error(repair, token.span.begin);
        if (is_reported) ok_ = errors_.push_back(error);
        last_repair_ = token.span.begin;

        if (repair.action == Action::relax) {
            open_.nesting.relax(repair.bracket);
        } else if (repair.action != Action::skip) {
            if (inserts) token.span = span_in_tree(token);
            add(token, false);
        }
        if (ok_ && is_reported && error.form == Form::lost_opener) {
            open_.lost_opener = static_cast<std::uint32_t>(errors_.size() - 1);
        }
    }

    [[nodiscard]] Span span_in_tree(const Lexeme& inserted) const noexcept {
        // It must not reach back over a missing value, which fills its gap.
        std::uint32_t begin = std::max(inserted.span.begin, last_end_);
        // The blanks after `[1, ` are inside the list, since someone may be typing there.
        while (inserted.terminal == Terminal::closer && begin < lexeme().span.begin &&
               (list_.text[begin] == ' ' || list_.text[begin] == '\t')) {
            ++begin;
        }
        return {begin, std::max(inserted.span.end, begin)};
    }

    // Whether a repair at `place` is more than the rest of the one before it.
    [[nodiscard]] bool needs_own_error(const Repair& repair, std::uint32_t place) const noexcept {
        if (is_due_to_lost_quote(list_, repair, index_)) return false;
        if (last_repair_ == no_offset) return true;
        if (repair.action == Action::skip && is_skipping_) {
            return lexeme().starts_line && !open_.nesting.is_past_root();
        }
        if (repair.action == Action::insert && repair.terminal == Terminal::closer) return true;
        const std::uint32_t from = std::min(last_repair_, place);
        return list_.text.substr(from, place - from).find('\n') != std::string_view::npos;
    }

    // Also sets the indentation of an opener's line.
    Span place_of_insertion(const Repair& repair, Lexeme& token) const noexcept {
        const Lexeme& next = lexeme();
        const std::uint32_t after_previous =
            index_ == 0 ? next.span.begin : list_.lexemes[index_ - 1].span.end;
        std::uint32_t at = after_previous;
        if (repair.terminal == Terminal::literal || repair.terminal == Terminal::name) {
            return {at, next.span.begin};
        }
        if (repair.terminal == Terminal::closer) {
            at = place_of_lost_closer(after_previous);
        } else if (repair.terminal == Terminal::opener &&
                   (repair.starts_line || !next.starts_line)) {
            at = next.span.begin;
        } else if (repair.terminal == Terminal::opener) {
            const std::uint32_t blank =
                find_line_of_lost_opener(list_, index_, open_.nesting, open_.indentation);
            if (index_ != 0) token.indentation = list_.lexemes[index_ - 1].indentation;
            if (blank != no_offset) {
                at = blank;
                token.indentation =
                    static_cast<std::uint16_t>(width_of_blank_line(list_.text, blank));
            }
        }
        return {at, at};
    }

    // A container whose items have lines of their own had one for its closer too.
    [[nodiscard]] std::uint32_t place_of_lost_closer(std::uint32_t after_previous) const noexcept {
        const Lexeme& next = lexeme();
        if (!next.starts_line || index_ == 0) return after_previous;
        if (next.terminal == Terminal::comma) return next.span.begin;
        const Lexeme& previous = list_.lexemes[index_ - 1];
        const bool ends_item =
            previous.terminal != Terminal::comma && previous.terminal != Terminal::opener;
        if (ends_item && previous.indentation <= open_.indentation) return after_previous;
        if (next.terminal == Terminal::closer && next.indentation == open_.indentation) {
            return next.span.begin;
        }
        Span gap = gap_before(list_, index_);
        gap.begin = std::clamp(last_end_, gap.begin, gap.end);
        const std::uint32_t blank =
            find_blank_lines(list_.text, gap, open_.indentation, open_.indentation).first;
        if (blank != no_offset) return blank;
        // The last line of a text has no line ending.
        const bool is_own_line = next.terminal == Terminal::end && open_.indentation == 0;
        return is_own_line && last_repair_ != after_previous ? next.span.begin : after_previous;
    }

    // What the strict reader would know, if it stopped at the current lexeme.
    [[nodiscard]] Failure failure_here(GrammarStep step) const noexcept {
        const char* at = list_.text.data() + lexeme().span.begin;
        Failure failure = failure_of(list_.text, {step.problem, at, at, step.message});
        if (!open_.nesting.is_root()) failure.context = Context::of(kind_of(open_));
        if (open_.nesting.holds == Holds::entries && !open_.nesting.in_key) {
            failure.context.swap_key_and_value();
        }
        failure.bracket = open_.lost_opener == no_offset && is_opener_at(open_.bracket)
                              ? open_.bracket
                              : no_offset;
        if (open_.last_item == no_offset) return failure;
        const SyntaxRecord& previous = nodes_[open_.last_item];
        failure.previous = previous.span;
        failure.previous_kind = previous.kind;
        failure.is_first = open_.item_count == 1;
        if (open_.nesting.at == Nesting::At::field_colon) failure.token = previous.begin();
        return failure;
    }

    // In a run of skipped lexemes only the first follows the item. If each of their diagnoses read
    // that item again, the time would be quadratic.
    static void forget_previous_item(Failure& failure) noexcept {
        failure.token = failure.span.begin;
        failure.previous = {failure.token, failure.token};
        failure.previous_kind = Kind::missing;
    }

    [[nodiscard]] bool is_opener_at(std::uint32_t offset) const noexcept {
        return list_.text.substr(offset, 1).find_first_of("([{") == 0;
    }

    // The colon that is missing after a first item also settles what the container is.
    void expect_colon(Failure& failure) const noexcept {
        Nesting nesting = open_.nesting;
        nesting.read(Terminal::colon, '\0');
        failure.problem = Problem::expected_colon;
        failure.context = Context::of(nesting.holds == Holds::fields ? Kind::structure : Kind::map);
        failure.token = nodes_[open_.last_item].begin();
    }

    // Moves on the errors inside tokens, up to `offset`. Those in what is not read as written are
    // dropped, but for a lost quote, which is the cause of that.
    void take_token_errors(std::uint32_t offset, bool is_read) noexcept {
        for (; next_token_error_ < list_.errors.size(); ++next_token_error_) {
            const SyntaxError& error = list_.errors[next_token_error_];
            if (error.failure.token >= offset) return;
            if (is_read || error.failure.problem == Problem::unclosed_string) {
                ok_ = ok_ && errors_.push_back(error);
            }
        }
    }

    // Closes what is still open. All of it reaches to the end, where someone may be typing.
    void end_text() noexcept {
        if (!ok_) return;
        Nesting closed = open_.nesting;
        const bool is_whole = try_lexeme().problem == Problem::none ||
                              closed.read(Terminal::closer, any_closer).problem == Problem::none;
        if (!is_whole && !list_.ends_inside_token)
            ok_ = errors_.push_back({failure_here(try_lexeme())});
        const Span end = lexeme().span;
        if (open_.nesting.at == Nesting::At::value && !open_.nesting.is_root()) {
            add({.span = {last_end_, end.end}, .terminal = Terminal::literal}, false);
        }
        while (ok_ && !open_.nesting.is_root()) {
            SyntaxError error{failure_here({}), Form::lost_closer};
            last_end_ = last_repair_ = place_of_lost_closer(list_.lexemes[index_ - 1].span.end);
            error.failure.span = {last_end_, last_end_};
            if (!list_.ends_inside_token) add_closer_at_end(error);
            close({.span = end, .bracket = ')'});
        }
    }

    // Past two in one place they are only counted, which saves most of a deep text's memory. The
    // first stays by itself, since the strict parser may have reported it.
    void add_closer_at_end(const SyntaxError& error) noexcept {
        const auto is_alike = [&](const SyntaxError& other) {
            return other.form == error.form && other.failure.span == error.failure.span;
        };
        if (errors_.size() >= 2 && std::all_of(errors_.end() - 2, errors_.end(), is_alike)) {
            ++errors_.back().further_closers;
        } else {
            ok_ = errors_.push_back(error);
        }
    }

    TokenList& list_;
    Array<SyntaxRecord>& nodes_;
    Array<SyntaxError>& errors_;
    Array<Container> outer_;
    Container open_;
    std::uint32_t index_ = 0;                // of the current lexeme
    std::uint32_t last_end_ = 0;             // of the last token added
    std::uint32_t last_word_ = no_offset;    // the token of the last value, if it was written
    std::uint32_t last_repair_ = no_offset;  // its place, unless a lexeme has fitted since
    std::size_t next_token_error_ = 0;
    bool is_skipping_ = false;  // the last lexeme was skipped or replaced
    bool ok_ = true;            // false once memory has run out
};

}  // namespace

bool build_tree(TokenList& list, const Array<Repair>& repairs, SyntaxStorage& tree) noexcept {
    return TreeBuilder(list, tree).run(repairs);
}

}  // namespace rondo::detail
