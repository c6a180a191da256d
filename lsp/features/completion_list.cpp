#include "lsp/features/completion_list.h"

#include <algorithm>
#include <cctype>

namespace rondo::lsp {
namespace {

std::size_t find_in_any_case(std::string_view text, std::string_view part) {
    const auto is_same = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    const auto found = std::search(text.begin(), text.end(), part.begin(), part.end(), is_same);
    return found != text.end() || part.empty() ? static_cast<std::size_t>(found - text.begin())
                                               : std::string_view::npos;
}

}  // namespace

CompletionList::CompletionList(const TextDocument& document, const Typing& typing,
                               std::uint32_t offset)
    : document_(document),
      typing_(typing),
      typed_(document.lines().text({typing.word.begin, offset})) {}

bool CompletionList::has_room_at(std::size_t rank) const {
    std::size_t count = 0;
    for (const auto& better : std::span(items_).subspan(1, rank)) count += better.size();
    return count < most_items;
}

// The same text, then one that begins so, then a name that begins so, and then any that has it.
std::size_t CompletionList::rank_of(std::string_view text, std::string_view other_name,
                                    Priority priority) {
    is_incomplete_ = true;
    const std::size_t in_text = find_in_any_case(text, typed_);
    const std::size_t in_name = find_in_any_case(other_name, typed_);
    if (in_text == std::string_view::npos && in_name == std::string_view::npos) return unwanted;
    const std::size_t fit = in_text == 0   ? (text.size() == typed_.size() ? 0 : 1)
                            : in_name == 0 ? 2
                                           : 3;
    const std::size_t rank = 1 + (2 * fit) + (priority == Priority::low ? 1 : 0);
    return has_room_at(rank) ? rank : unwanted;
}

void CompletionList::add(CompletionItem item) {
    if (!typing_.is_in_string) append(std::move(item));
}

void CompletionList::add_string(CompletionItem item) {
    item.text = quoted(item.text.empty() ? item.label : item.text);
    if (typing_.is_in_string) item.text.erase(0, 1);
    if (typing_.is_string_closed) item.text.pop_back();
    append(std::move(item));
}

void CompletionList::append(CompletionItem item) {
    if (labels_.insert(item.label).second) items_.at(item.rank).push_back(std::move(item));
}

Json CompletionList::take() {
    Json::Array all;
    for (const std::vector<CompletionItem>& ranked : items_) {
        for (const CompletionItem& item : ranked) {
            if (item.rank != 0 && all.size() == items_[0].size() + most_items) break;
            Json& json = all.emplace_back(
                object({{"label", printable(item.label)}, {"kind", static_cast<int>(item.kind)}}));
            json.add("textEdit",
                     document_.edit(typing_.word, item.text.empty() ? item.label : item.text));
            json.add("sortText", std::to_string(100'000 + all.size()));
            // Some editors keep only the items that begin with what has been typed.
            if (item.rank != 0) json.add("filterText", std::string(typed_) + " " + item.label);
            if (!item.detail.empty()) json.add("detail", printable(item.detail, 80));
            if (!item.doc.empty()) json.add("documentation", item.doc);
            if (item.other_edit) json.add("additionalTextEdits", Json::Array{item.other_edit});
        }
    }
    Json list = object({{"isIncomplete", is_incomplete_}});
    list.add("items", std::move(all));
    return list;
}

}  // namespace rondo::lsp
