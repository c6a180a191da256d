// The items of one completion.
#pragma once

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
    std::string other_name{};  // that it may be found by
    Json other_edit{};
};

class CompletionList {
public:
    CompletionList(const TextDocument& document, const Typing& typing, std::uint32_t offset);

    // Does nothing inside a string.
    void add(CompletionItem item);
    // The label is a string's content. It gets the quotes that are missing.
    void add_string(CompletionItem item);
    // Whether an item of a list that may be too long to send is worth adding. The editor then asks
    // again after each letter.
    bool wants(std::string_view label, std::string_view other_name = {});
    [[nodiscard]] bool is_full() const { return items_.size() >= most_items; }

    [[nodiscard]] Json take();

private:
    static constexpr std::size_t most_items = 200;

    void append(CompletionItem item);

    const TextDocument& document_;
    const Typing& typing_;
    std::string_view typed_;
    Json::Array items_;
    std::set<std::string> labels_;
    bool is_incomplete_ = false;
};

}  // namespace rondo::lsp
