#include "read/reader.h"

#include <algorithm>

#include "read/headers.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail {

bool Reader::read() noexcept {
    if (lexer_.storage.input.view().starts_with(byte_order_mark))
        lexer_.at += byte_order_mark.size();
    cursor_.out = cursor_.open = nodes_.data();
    bool ok = nodes_.capacity() != 0 || make_room();
    while (ok && !has_read_root()) {
        lexer_.kernel.run_fast_loop(&lexer_, &cursor_);
        if (has_read_root()) {
            ok = lexer_.at == lexer_.end || lexer_.skip_trivia();
            break;
        }
        // If it stopped at a comment or a header, it can take the item after that itself.
        const char* stop = lexer_.at;
        ok = (cursor_.context.is_root() ? read_headers(lexer_) : lexer_.skip_trivia()) &&
             (lexer_.at != stop || step());
    }
    nodes_.set_size(static_cast<std::size_t>(cursor_.out - nodes_.data()));
    return ok && (lexer_.at == lexer_.end || lexer_.fail(Problem::expected_end));
}

bool Reader::step() noexcept {
    if (!make_room()) return false;
    return (cursor_.phase == Phase::before_item ? read_item() : read_separator()) &&
           lexer_.skip_trivia();
}

// One step makes at most three nodes, for a range.
bool Reader::make_room() noexcept {
    const auto used = static_cast<std::size_t>(cursor_.out - nodes_.data());
    constexpr std::size_t spare = 8;
    if (nodes_.capacity() - used >= spare) [[likely]] {
        return true;
    }
    // A first block as large as the text holds most documents, and the pages that it does not need
    // are never touched. After that, the density so far predicts the rest.
    const auto done = static_cast<std::uint64_t>(lexer_.at - lexer_.text);
    const auto left = static_cast<std::uint64_t>(lexer_.end - lexer_.at);
    std::uint64_t more = left / sizeof(Node);
    if (used != 0) {
        more = std::clamp<std::uint64_t>(left * used / done + used / 16, used / 4, used * 8ULL);
    }
    nodes_.set_size(used);
    const std::ptrdiff_t open = cursor_.open - nodes_.data();
    const std::uint64_t capacity = used + std::min(more, left) + 2 * spare;
    if (capacity > SIZE_MAX || !nodes_.reserve(static_cast<std::size_t>(capacity))) {
        return lexer_.fail(Problem::out_of_memory);
    }
    cursor_.out = nodes_.data() + used;
    cursor_.open = nodes_.data() + open;
    return true;
}

bool Reader::read_item() noexcept {
    const Context context = cursor_.context;
    if (context.may_end_before_item() && lexer_.peek() == context.closer()) return close();
    Node& node = *cursor_.out;
    node = {};
    if (context.has_fields()) {
        const std::string_view name = lexer_.peek_identifier();
        if (name.empty()) return lexer_.fail(Problem::expected_field);
        lexer_.at += name.size();
        return lexer_.skip_trivia() && read_field(node, name);
    }
    if (context.closer() == ')' && has_no_items()) return read_first_in_parentheses(node);
    return read_value(node);
}

// Settles tuple or struct: it is a struct if an identifier and a colon come first.
bool Reader::read_first_in_parentheses(Node& node) noexcept {
    const bool must_be_one_value = cursor_.context.kind() == Kind::some && !unwraps_variants();
    if (lexer_.peek() == ')') {
        if (must_be_one_value) return lexer_.fail(Problem::invalid_some, some_needs_value);
        cursor_.context.become(Kind::tuple);
        return close();
    }
    const std::string_view word = lexer_.peek_identifier();
    if (word.empty()) return read_value(node);

    const std::size_t comments = lexer_.storage.comments.size();
    lexer_.at += word.size();
    if (!lexer_.skip_trivia()) return false;
    if (lexer_.peek() != ':') {
        lexer_.at = word.data();
        lexer_.storage.comments.set_size(comments);
        return read_value(node);
    }
    if (must_be_one_value) return lexer_.fail(Problem::invalid_some, some_holds_no_fields);
    cursor_.context.become(Kind::structure);
    return read_field(node, word);
}

// From the colon on.
bool Reader::read_field(Node& node, std::string_view name) noexcept {
    if (!lexer_.take(':')) {
        lexer_.fault = {Problem::expected_colon, lexer_.at, lexer_.at, nullptr, name.data()};
        return false;
    }
    if (!lexer_.skip_trivia()) return false;
    if (name.starts_with("r#")) name.remove_prefix(2);
    node.field_length = length_byte(static_cast<std::ptrdiff_t>(name.size()));
    node.field_gap = length_byte(lexer_.at - name.data());
    if (node.field_gap == Node::overflow) {
        const Span span{lexer_.offset(name.data()), lexer_.offset(name.data() + name.size())};
        if (!lexer_.storage.distant_fields.push_back({lexer_.offset(lexer_.at), span})) {
            return lexer_.fail(Problem::out_of_memory);
        }
    }
    return read_value(node);
}

bool Reader::read_value(Node& node) noexcept {
    node.begin = lexer_.offset(lexer_.at);
    const char first = lexer_.peek();
    if (first == '(') return open(Kind::tuple);
    if (first == '[') return open(Kind::list);
    if (first == '{') return open(Kind::map);
    if (first == '"') return lexer_.read_string(node) && keep_value();
    if (first == '\'') return lexer_.read_character(node) && keep_value();
    if (lexer_.sees_number()) return read_number_or_range(node);
    if (first == '.') return read_range(node, false);
    const std::string_view word = lexer_.peek_identifier();
    if (!word.empty()) return read_named(node, word);
    if (first == 'r' || first == 'b') return lexer_.read_string(node) && keep_value();
    return lexer_.fail(Problem::expected_value);
}

bool Reader::read_named(Node& node, std::string_view word) noexcept {
    lexer_.at += word.size();
    node.extent = {lexer_.offset(lexer_.at), word == "true" ? 1U : 0U};
    if (word == "true" || word == "false" || word == "None") {
        node.tag = static_cast<std::uint8_t>(word == "None" ? Kind::none : Kind::boolean);
        return keep_value();
    }
    if (!lexer_.skip_trivia()) return false;
    if (lexer_.peek() == '(') {
        node.length = length_byte(static_cast<std::ptrdiff_t>(word.size()));
        return open(word == "Some" ? Kind::some : Kind::tuple);
    }
    if (word == "Some") return lexer_.fail(Problem::invalid_some, some_needs_bracket);
    node.tag = static_cast<std::uint8_t>(Kind::name);
    return keep_value();
}

bool Reader::read_number_or_range(Node& node) noexcept {
    if (!lexer_.read_number(node) || !lexer_.skip_trivia()) return false;
    return lexer_.sees("..") ? read_range(node, true) : keep_value();
}

// From the dots on. The bounds become the range's subtree.
bool Reader::read_range(Node& node, bool has_start) noexcept {
    Node* bound = &node + 1;
    if (has_start) {
        *bound = node;
        bound->field_length = bound->field_gap = 0;
        ++bound;
    }
    lexer_.at += 2;
    const bool inclusive = lexer_.take('=');
    std::uint32_t end = lexer_.offset(lexer_.at);
    if (!lexer_.skip_trivia()) return false;
    if (lexer_.sees_number()) {
        *bound = {};
        bound->begin = lexer_.offset(lexer_.at);
        if (!lexer_.read_number(*bound++)) return false;
        end = lexer_.offset(lexer_.at);
    } else if (inclusive) {
        return lexer_.fail(Problem::invalid_range, range_needs_end);
    }
    node.tag = static_cast<std::uint8_t>(Kind::range);
    if (inclusive) node.tag |= Node::inclusive;
    node.length = 0;
    node.extent = {end, static_cast<std::uint32_t>(bound - &node)};
    cursor_.out = bound - 1;
    cursor_.context.mark_nested();
    return keep_value();
}

bool Reader::read_separator() noexcept {
    Context& context = cursor_.context;
    if (context.at_key()) {
        if (!lexer_.take(':')) return lexer_.fail(Problem::expected_colon);
    } else if (lexer_.peek() == context.closer()) {
        return close();
    } else if (!lexer_.take(',')) {
        return lexer_.fail(Problem::expected_separator);
    }
    if (context.kind() == Kind::some) return read_end_of_some();
    if (context.kind() == Kind::map) context.swap_key_and_value();
    cursor_.phase = Phase::before_item;
    return true;
}

// After the comma that follows a Some's value.
bool Reader::read_end_of_some() noexcept {
    if (!lexer_.skip_trivia()) return false;
    if (lexer_.peek() == ')') return close();
    if (!unwraps_variants()) return lexer_.fail(Problem::invalid_some, some_holds_one_value);
    cursor_.context.become(Kind::tuple);
    cursor_.phase = Phase::before_item;
    return true;
}

bool Reader::open(Kind kind) noexcept {
    if (cursor_.levels_left == 0) return lexer_.fail(Problem::too_deep);
    ++lexer_.at;
    cursor_.push(kind);
    cursor_.phase = Phase::before_item;
    return true;
}

bool Reader::close() noexcept {
    cursor_.pop(lexer_.offset(++lexer_.at));
    cursor_.phase = Phase::after_value;
    return true;
}

bool Reader::keep_value() noexcept {
    ++cursor_.out;
    cursor_.phase = Phase::after_value;
    return true;
}

}  // namespace rondo::detail
