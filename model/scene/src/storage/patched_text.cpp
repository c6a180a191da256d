#include "storage/patched_text.h"

#include <utility>

#include "rondo/parser.h"

namespace rondo::detail::inline scenes {

std::uint32_t PatchedText::begin_value(std::string_view name) {
    // Any name that a field can have may be written with `r#`.
    text_.append(text_.empty() ? "(r#" : ",\nr#").append(name).append(": ");
    return value_count_;
}

void PatchedText::put_unauthored(std::string_view text, std::uint32_t count, Author by) {
    text_ += text;
    by.is_verbatim = false;
    for (; count != 0; --count) excerpts_.push_back({value_count_++, by});
}

void PatchedText::put_whole(const Cell& cell) {
    const Value value = value_of(cell);
    if (!value) {
        Writer out({.style = Style::one_line});
        write_packed(out, cell);
        return put_unauthored(*out.text(), 1U + cell.count, {.scope = cell.scope});
    }
    const std::uint32_t count = count_values(value);
    text_ += value.text();
    excerpts_.push_back({value_count_, author_of(cell, value)});
    if (const Origin& origin = *cell.second.origin; !origin.excerpts.empty()) {
        for (const Excerpt& inner : origin.excerpts_of(cell.value, count).subspan(1)) {
            excerpts_.push_back({value_count_ + inner.first - cell.value, inner.author});
        }
    }
    value_count_ += count;
}

void PatchedText::put_opening(const Cell& container, const Author& by) {
    const Value value = value_of(container);
    const Author own = author_of(container, value);
    if (own.origin == by.origin && own.scope == by.scope) {
        excerpts_.push_back({value_count_++, own});
    } else {
        put_unauthored({}, 1, by);
    }
    const std::string_view text = value.text();
    if (text.back() == ')') text_ += text.substr(0, text.find_first_of("(/"));
    text_ += text.back() == ')' ? '(' : text.front();
}

Result<std::unique_ptr<Origin>> PatchedText::finish(Extensions extensions,
                                                    const Allocator& allocator) {
    Result<Document> document = parse(
        text_ += ')', {.file = "<patched>", .allocator = allocator, .extensions = extensions});
    const bool is_whole = document->value_count() == std::exchange(value_count_, 1);
    std::vector<Excerpt> excerpts = excerpts_;
    text_.clear();
    excerpts_.clear();
    if (document.error().code == out_of_memory().code) return document.error();
    if (is_whole)
        return std::make_unique<Origin>(Origin{*std::move(document), {}, std::move(excerpts)});
    return Diagnostic{"bad-patch", "the patched value would not be sound RON" +
                                       (document ? "" : ": " + document.error().message)};
}

}  // namespace rondo::detail::inline scenes
