#include "lsp/features/completion_list.h"

#include <algorithm>
#include <cctype>

namespace rondo::lsp {
namespace {

bool contains_in_any_case(std::string_view text, std::string_view part) {
    const auto is_same = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    return part.empty() ||
           std::search(text.begin(), text.end(), part.begin(), part.end(), is_same) != text.end();
}

}  // namespace

CompletionList::CompletionList(const TextDocument& document, const Typing& typing,
                               std::uint32_t offset)
    : document_(document),
      typing_(typing),
      typed_(document.lines().text({typing.word.begin, offset})) {}

bool CompletionList::wants(std::string_view label, std::string_view other_name) {
    is_incomplete_ = true;
    return !is_full() &&
           (contains_in_any_case(label, typed_) || contains_in_any_case(other_name, typed_));
}

void CompletionList::add(CompletionItem item) {
    if (!typing_.is_in_string) append(std::move(item));
}

void CompletionList::add_string(CompletionItem item) {
    item.text = quoted(item.label);
    if (typing_.is_in_string) item.text.erase(0, 1);
    if (typing_.is_string_closed) item.text.pop_back();
    append(std::move(item));
}

void CompletionList::append(CompletionItem item) {
    if (!labels_.insert(item.label).second) return;
    Json& json = items_.emplace_back(
        object({{"label", printable(item.label)}, {"kind", static_cast<int>(item.kind)}}));
    json.add("textEdit", document_.edit(typing_.word, item.text.empty() ? item.label : item.text));
    if (!item.other_name.empty()) json.add("filterText", item.label + " " + item.other_name);
    if (!item.detail.empty()) json.add("detail", printable(item.detail, 80));
    if (!item.doc.empty()) json.add("documentation", item.doc);
    if (item.other_edit) json.add("additionalTextEdits", Json::Array{item.other_edit});
}

Json CompletionList::take() {
    Json list = object({{"isIncomplete", is_incomplete_}});
    list.add("items", std::move(items_));
    return list;
}

}  // namespace rondo::lsp
