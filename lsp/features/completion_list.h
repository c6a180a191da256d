// The items of one completion.
#pragma once

#include <array>
#include <set>
#include <string>

#include "lsp/meaning/syntax.h"
#include "lsp/workspace/text_document.h"

namespace rondo::lsp {

// The protocol's CompletionItemKind.
enum class ItemKind : std::uint8_t {
    field = 5,
    type = 7,
    value = 12,
    keyword = 14,
    file = 17,
    reference = 18,
    variant = 20
};

struct CompletionItem {
    std::string label{};
    ItemKind kind = ItemKind::value;
    std::string text{};  // what is inserted, if that is not the label
    std::string detail{};
    std::string_view doc{};
    Json other_edit{};
    std::size_t rank =
        0;  // from CompletionList::rank_of(); zero for an item that is always offered
};

class CompletionList {
public:
    static constexpr std::size_t unwanted = SIZE_MAX;
    enum class Priority : std::uint8_t { usual, low };

    CompletionList(const TextDocument& document, const Typing& typing, std::uint32_t offset);

    // Does nothing inside a string.
    void add(CompletionItem item);
    // What is inserted is a string's content. It gets the quotes that are missing.
    void add_string(CompletionItem item);
    // For an item of a list that may be too long to send: how well its text, or its other name,
    // fits what has been typed. The editor then asks again after each letter.
    std::size_t rank_of(std::string_view text, std::string_view other_name, Priority priority);
    // Whether an item of low priority could still get in, if it is not just what has been typed.
    [[nodiscard]] bool has_room_for_low_priority() const { return has_room_at(4); }

    [[nodiscard]] Json take();

private:
    static constexpr std::size_t most_items = 200;

    [[nodiscard]] bool has_room_at(std::size_t rank) const;
    void append(CompletionItem item);

    const TextDocument& document_;
    const Typing& typing_;
    std::string_view typed_;
    std::array<std::vector<CompletionItem>, 9> items_;  // by rank
    std::set<std::string> labels_;
    bool is_incomplete_ = false;
};

}  // namespace rondo::lsp
