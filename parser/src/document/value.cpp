// What a value holds and where it is written. Lookups are in lookup.cpp.
#include "rondo/value.h"

#include <algorithm>
#include <cstring>

#include "read/number.h"
#include "rondo/detail/unicode.h"
#include "storage.h"
#include "text/between.h"

namespace rondo {
namespace {

using detail::Node;
using detail::Tree;

const detail::Storage& storage_of(const Tree* tree) noexcept {
    return *static_cast<const detail::Storage*>(tree);
}

const char* text_end(const Tree* tree) noexcept {
    return tree->text + storage_of(tree).input.size();
}

// What a node has no room for is read again from the text, which is known to be right.
detail::ScannedNumber scan_again(const Tree* tree, const Node* node) noexcept {
    detail::ScannedNumber number;
    detail::Fault fault;
    detail::scan_number(tree->text + node->begin, text_end(tree), number, fault);
    return number;
}

// An integer has no negative zero, but `-0` read as a float has.
template <class T>
T round_written_integer(WideInteger integer, char first) noexcept {
    integer.negative = first == '-';
    return detail::round_integer<T>(integer);
}

}  // namespace

std::string_view describe(Kind kind) noexcept {
    constexpr std::string_view names[] = {"nothing",     "a boolean", "an integer",    "a float",
                                          "a character", "a string",  "a byte string", "`None`",
                                          "a name",      "a range",   "`()`",          "a `Some`",
                                          "a tuple",     "a struct",  "a list",        "a map"};
    return names[static_cast<std::size_t>(kind) & Node::kind_mask];
}

std::string_view Value::content(const Tree* tree, const Node* node) noexcept {
    if ((node->tag & Node::decoded) != 0) {
        std::uint32_t size = 0;
        std::memcpy(&size, tree->decoded + node->extent.extra, sizeof size);
        return {tree->decoded + node->extent.extra + sizeof size, size};
    }
    const char* first = tree->text + node->begin + node->extent.extra;
    const char* last = tree->text + node->extent.end - 1;
    while (*last == '#') --last;
    return detail::text_between(first, last);
}

std::string_view Value::distant_field_name(const Tree* tree, const Node* node) noexcept {
    const auto& fields = storage_of(tree).distant_fields;
    const auto is_before = [&](const detail::DistantField& f) {
        return f.value_begin < node->begin;
    };
    const Span name = std::partition_point(fields.begin(), fields.end(), is_before)->name;
    return {tree->text + name.begin, name.size()};
}

WideInteger Value::wide_integer(const Tree* tree, const Node* node) noexcept {
    if ((node->tag & Node::rare) != 0) return scan_again(tree, node).integer;
    const auto bits = static_cast<std::uint64_t>(node->integer);
    return {0, node->integer < 0 ? 0 - bits : bits, node->integer < 0};
}

double Value::rounded_to_double(const Tree* tree, const Node* node) noexcept {
    return round_written_integer<double>(wide_integer(tree, node), tree->text[node->begin]);
}

float Value::rounded_to_float(const Tree* tree, const Node* node) noexcept {
    if (node->kind() == Kind::integer) {
        return round_written_integer<float>(wide_integer(tree, node), tree->text[node->begin]);
    }
    return detail::round_decimal<float>(tree->text + node->begin, scan_again(tree, node).suffix);
}

std::string_view Value::written_name(const Tree* tree, const Node* node) noexcept {
    const bool has_brackets = node->kind() != Kind::name;
    const char* first = tree->text + node->begin;
    const char* last = has_brackets ? first + node->length : tree->text + node->extent.end;
    const bool raw = last - first > 2 && first[1] == '#';
    if (raw) first += 2;
    if (has_brackets && node->length == Node::overflow) {
        last = detail::skip_identifier_characters(first, text_end(tree), raw);
    }
    return detail::text_between(first, last);
}

std::string_view Value::suffix() const noexcept {
    if (kind() != Kind::integer && kind() != Kind::floating) return {};
    const std::string_view spelling = text();
    if (kind() == Kind::floating) {
        const bool has_one = spelling.ends_with("f32") || spelling.ends_with("f64");
        return has_one ? spelling.substr(spelling.size() - 3) : std::string_view();
    }
    if (spelling[0] == 'b') return {};
    const auto starts_suffix = [](char c) { return c == 'i' || c == 'u'; };
    const char* const end = spelling.data() + spelling.size();
    return detail::text_between(std::find_if(spelling.data(), end, starts_suffix), end);
}

Span Value::span() const noexcept {
    if (!*this) return {};
    if (kind() != Kind::integer && kind() != Kind::floating)
        return {node_->begin, node_->extent.end};
    if (node_->length != Node::overflow) return {node_->begin, node_->begin + node_->length};
    return {node_->begin, static_cast<std::uint32_t>(scan_again(tree_, node_).end - tree_->text)};
}

std::string_view Value::text() const noexcept {
    return *this ? std::string_view(tree_->text + node_->begin, span().size()) : std::string_view();
}

Span Value::field_span() const noexcept {
    const std::string_view written = field_name();
    if (written.empty()) return {};
    const auto begin = static_cast<std::uint32_t>(written.data() - tree_->text);
    const bool raw = tree_->text[begin - 1] == '#';
    return {raw ? begin - 2 : begin, begin + static_cast<std::uint32_t>(written.size())};
}

Place Value::place() const {
    if (tree_ == nullptr) return {};
    const detail::Storage& storage = storage_of(tree_);
    const Value found = *this ? *this : Value(tree_, tree_->nodes + step_.from);
    return storage.locator().place(found.span());
}

}  // namespace rondo
