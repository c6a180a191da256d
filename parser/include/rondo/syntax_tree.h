// The tokens, values and errors of a text that may be broken. It is for tools that work on RON
// while someone types it. To read values, use parse() in rondo/parser.h, which is much faster.
//
//     auto tree = rondo::parse_tolerant("(hp: 5 mp: 8, tags: [\"a\")");
//     const auto errors = tree->errors();
//     for (const rondo::Diagnostic& error : *errors) show(error);  // both typos
//     rondo::SyntaxNode node = tree->node_at(11);  // the 8, whose field_name() is "mp"
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/diagnostic.h"
#include "rondo/export.h"
#include "rondo/kind.h"
#include "rondo/parser.h"
#include "rondo/result.h"

namespace rondo {

enum class SyntaxTokenKind : std::uint8_t {
    white_space,      // also a byte-order mark
    comment,          // without the LF or CRLF after it
    header,           // #![enable(implicit_some)], or its parts around a comment
    opening_bracket,  // ( [ {
    closing_bracket,  // ) ] }
    comma,
    colon,
    range_dots,  // .. ..=
    field_name,  // the x of (x: 1)
    name,        // Sword, and the Point of Point(x: 1)
    keyword,     // true false None Some
    integer,     // -3, b'a'
    floating,    // 1.5, inf
    character,   // 'a'
    string,      // "a", also with a wrong escape or a quote missing
    bytes,       // b"a"
    invalid,     // what is none of these
};

struct SyntaxToken {
    Span span{};
    SyntaxTokenKind kind = SyntaxTokenKind::invalid;
};

namespace detail {
struct SyntaxStorage;
struct SyntaxRecord;
}  // namespace detail

// A handle to one value of a SyntaxTree, valid while the tree lives, wherever that is moved.
// Every function is safe on a null handle, and gives nothing.
class RONDO_API SyntaxNode {
public:
    // A null handle.
    SyntaxNode() noexcept = default;

    // Whether it is a node, and not a null handle.
    explicit operator bool() const noexcept { return tree_ != nullptr; }
    // The node's position in text order, with each container before its items. For a text with no
    // errors it is the Value::id() of the same value. UINT32_MAX for a null handle.
    [[nodiscard]] std::uint32_t id() const noexcept { return id_; }

    // The kind of value. Kind::missing where a value is due and none can be read, as in `(hp: )`.
    [[nodiscard]] Kind kind() const noexcept;
    // Where the value is written, from its name to its closing bracket. A container whose bracket
    // is missing reaches to where that belongs, or to the end of a text that is cut off. A missing
    // value has the gap in which it is due, which may be empty.
    [[nodiscard]] Span span() const noexcept;
    // A bare name, or the name of a tuple or struct, without `r#`. Otherwise empty.
    [[nodiscard]] std::string_view name() const noexcept;
    // The name of the field that holds this value, without `r#`. Empty outside a struct, and where
    // no name is written, as in `(a: 1, : 2)` or `(a: 1, "b": 2)`.
    [[nodiscard]] std::string_view field_name() const noexcept;
    // Where field_name() is written, with its `r#`. Empty if field_name() is.
    [[nodiscard]] Span field_span() const noexcept;

    // The container that holds this value. Null for the root.
    [[nodiscard]] SyntaxNode parent() const noexcept;
    // The first item, or null. A map's keys and values alternate, and a range holds its bounds.
    [[nodiscard]] SyntaxNode first_child() const noexcept;
    // The parent's next item, or null.
    [[nodiscard]] SyntaxNode next_sibling() const noexcept;

private:
    friend class SyntaxTree;

    SyntaxNode(const detail::SyntaxStorage* tree, std::uint32_t id) noexcept
        : tree_(tree), id_(id) {}
    [[nodiscard]] const detail::SyntaxRecord& record() const noexcept;

    const detail::SyntaxStorage* tree_ = nullptr;
    std::uint32_t id_ = UINT32_MAX;
};

// What parse_tolerant() makes of a text. Immutable, so any number of threads may read one.
class RONDO_API SyntaxTree {
public:
    // The tree of no text: it has no tokens, nodes or errors.
    SyntaxTree() noexcept = default;
    SyntaxTree(SyntaxTree&& other) noexcept : storage_(std::exchange(other.storage_, nullptr)) {}
    SyntaxTree& operator=(SyntaxTree&& other) noexcept {
        SyntaxTree old(std::move(other));
        std::swap(storage_, old.storage_);
        return *this;
    }
    ~SyntaxTree();

    // The whole input. Spans count from its first byte.
    [[nodiscard]] std::string_view text() const noexcept;
    // Every token in text order. Each byte of the text is in exactly one, and none is empty.
    [[nodiscard]] std::span<const SyntaxToken> tokens() const noexcept;

    // The text's one value. Null if the text has nothing that could be one.
    [[nodiscard]] SyntaxNode root() const noexcept { return node(0); }
    // The node with this SyntaxNode::id(), or null. Counting up from 0 visits every node.
    [[nodiscard]] SyntaxNode node(std::uint32_t id) const noexcept;
    // The innermost value that a cursor at `offset` is in or touches, or null. The cursor stands
    // before that byte, or at text().size(); between two values that touch, it has the later one. A
    // field's name and colon count as part of its value. With `|` as the cursor, `(hp: Ba|` gives
    // the name, `(hp: |,)` the missing value, and `[1, |` the list.
    [[nodiscard]] SyntaxNode node_at(std::uint32_t offset) const noexcept;

    // How many errors the text has. It is 0 exactly if parse() accepts the text.
    [[nodiscard]] std::size_t error_count() const noexcept;
    // The first `limit` errors: the one that parse() gives, then the others in text order. Each
    // call writes their messages, and fails only with `out-of-memory`.
    [[nodiscard]] Result<std::vector<Diagnostic>> errors(std::size_t limit = 100) const;

private:
    friend RONDO_API Result<SyntaxTree> parse_tolerant(Buffer text, const ParseOptions& options);

    detail::SyntaxStorage* storage_ = nullptr;
};

// Reads a copy of any text, past its errors, in time that is linear in its size. It fails only with
// `too-large`, `out-of-memory` or `unsupported-kernel`; the text's own errors are in the tree.
RONDO_API Result<SyntaxTree> parse_tolerant(std::string_view text,
                                            const ParseOptions& options = {});
// parse_tolerant() with no copy of the text: pass Buffer::adopt(), or Buffer::borrow() of a text
// that outlives the tree.
RONDO_API Result<SyntaxTree> parse_tolerant(Buffer text, const ParseOptions& options = {});

}  // namespace rondo
