// What is between the brackets of one version of a container: its entries, each with its own
// comments, and the comments that are nobody's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/align.h"
#include "compare/version_text.h"
#include "rondo/detail/item_layout.h"

namespace rondo::detail::merging {

// An entry, or a comment that belongs to no entry.
struct Element {
    const VersionText* version = nullptr;
    Item item{};                   // a comment has no value
    std::uint32_t index = 0;       // among the entries
    std::uint32_t match = absent;  // of an entry
    bool is_first = false;

    [[nodiscard]] bool is_comment() const { return item.value == UINT32_MAX; }
    [[nodiscard]] Value value() const { return version->document().value(item.value); }
    [[nodiscard]] Entry entry() const {
        return {item.first != item.value ? version->document().value(item.first) : Value(),
                value()};
    }

    // The white space before the element.
    [[nodiscard]] Span space() const { return {item.layout.space_begin, item.layout.begin}; }
    // All of it, from its first comment to its last.
    [[nodiscard]] Span whole() const { return {item.layout.begin, item.layout.end}; }
    // Its comments before its name, key or value.
    [[nodiscard]] Span leading() const { return {item.layout.begin, item.layout.head}; }
    // From there up to its comma.
    [[nodiscard]] Span core() const { return {item.layout.head, item.layout.comma}; }
    // Its comments after its comma.
    [[nodiscard]] Span trailing() const { return {item.layout.after_comma(), item.layout.end}; }

    // One of the functions above.
    using Part = Span (Element::*)() const;
    [[nodiscard]] std::string_view text(Part part) const { return (*version)[(this->*part)()]; }
};

// One element in each version; null where that version lacks it.
using Elements = BySide<const Element*>;

// Ours, or else theirs.
inline const Element& either(const Elements& elements) {
    return *elements[elements[ours] != nullptr ? ours : theirs];
}

struct Contents {
    std::vector<Element> elements;
    std::string_view closing_space;     // before the closing bracket
    std::optional<bool> ends_in_comma;  // no value without entries
};

// Reads the three versions of a container. A missing container has no contents. `alignment` matches
// their items when it is called, and afterwards their elements: the comments' matches are added.
//
// Adding or deleting an entry can give the comment next to it another owner. Such a comment counts
// as nobody's in all three versions, or the merge would write it once for each owner.
BySide<Contents> read_contents(const VersionTexts& versions, const Values& containers,
                               Alignment& alignment);

// A span of one version, to take comments from.
struct CommentRange {
    const VersionText* version = nullptr;  // null if the version lacks this part
    Span span{};

    [[nodiscard]] std::string_view text() const {
        return version == nullptr ? std::string_view() : (*version)[span];
    }
};
using CommentRanges = BySide<CommentRange>;

// Whose text to take of a part that holds no data: the side that changed it. If both did, the one
// that changed its comments, or else ours.
Side comment_author(const CommentRanges& ranges);

// The text of `winner` without the comments that the other side has deleted. Each takes the white
// space after it along, or that before it if the text ends with it.
std::string without_deleted_comments(const CommentRanges& ranges, Side winner);

// Adds to `rescued` the comments of `loser` that are in neither of the other two versions.
void rescue_comments(const CommentRanges& ranges, Side loser,
                     std::vector<std::string_view>& rescued);

}  // namespace rondo::detail::merging
