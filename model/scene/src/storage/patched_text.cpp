// Writes a patched value as text, with a note of who wrote each part.
#include "level_file/value_text.h"
#include "rondo/parser.h"
#include "storage/patched_value.h"

namespace rondo::detail::inline scenes {

Result<std::unique_ptr<Origin>> PatchedValue::write(std::uint32_t top, std::string_view name,
                                                    std::string_view file,
                                                    const Allocator& allocator) {
    // Any name that a field can have may be written with `r#`.
    text_.assign("(r#").append(name).append(": ");
    excerpts_.clear();
    value_count_ = 1;
    std::vector<std::uint32_t> open;
    for (std::uint32_t at = top; at != no_index || !open.empty();) {
        if (at == no_index) {
            text_ += value_of(parts_[open.back()].cell).text().back();
            is_at_first_item_ = false;
            at = open.back();
            open.pop_back();
        } else if (const Part& part = parts_[at]; !part.is_removed) {
            if (!open.empty()) write_label(parts_[open.back()], part);
            if (part.is_changed) {
                write_opening(part);
                open.push_back(std::exchange(at, part.first_item));
                continue;
            }
            write_whole(part.cell);
        }
        at = open.empty() ? no_index : parts_[at].next;
    }
    Result<Document> document =
        parse(text_ += ')', {.file = file, .allocator = allocator, .extensions = extensions_});
    if (document.error().code == out_of_memory().code) return document.error();
    if (document->value_count() != value_count_) {
        return Diagnostic{"bad-patch", "the patched value would not be sound RON" +
                                           (document ? "" : ": " + document.error().message)};
    }
    return std::make_unique<Origin>(Origin{*std::move(document), {}, excerpts_});
}

void PatchedValue::write_label(const Part& container, const Part& item) {
    if (!std::exchange(is_at_first_item_, false)) text_ += ", ";
    if (item.label.empty()) return;
    if (item.key.value != no_index) {
        write_whole(item.key);
    } else if (item.added_by == nullptr) {
        text_ += item.label;
    } else if (const bool is_key = value_of(container.cell).kind() == Kind::map;
               is_key && item.label.data() != item.added_by->name.data()) {
        const Value key = item.added_by->key.root();
        write_unauthored(item.label, key ? count_values(key) : 1, item.changed_by);
    } else {
        const Result<std::string> name = spelt_field(item.label);
        write_unauthored(*name, is_key ? 1 : 0, item.changed_by);
    }
    text_ += ": ";
}

void PatchedValue::write_unauthored(std::string_view text, std::uint32_t count, Author by) {
    text_ += text;
    by.is_verbatim = false;
    for (; count != 0; --count) excerpts_.push_back({value_count_++, by});
}

void PatchedValue::write_whole(const Cell& cell) {
    const Value value = value_of(cell);
    if (!value) {
        Writer out({.style = Style::one_line});
        write_packed(out, cell);
        return write_unauthored(*out.text(), 1U + cell.count, {.scope = cell.scope});
    }
    const std::uint32_t count = count_values(value);
    text_ += value.text();
    excerpts_.push_back({value_count_, author_of(cell, value)});
    if (const Origin& origin = *cell.second.origin; !origin.excerpts.empty()) {
        for (auto inner = origin.excerpt_of(cell.value) + 1;
             inner != origin.excerpts.end() && inner->first < cell.value + count; ++inner) {
            excerpts_.push_back({value_count_ + inner->first - cell.value, inner->author});
        }
    }
    value_count_ += count;
}

void PatchedValue::write_opening(const Part& container) {
    const Value value = value_of(container.cell);
    const Author own = author_of(container.cell, value);
    if (own.origin == container.changed_by.origin && own.scope == container.changed_by.scope) {
        excerpts_.push_back({value_count_++, own});
    } else {
        write_unauthored({}, 1, container.changed_by);
    }
    const std::string_view text = value.text();
    const char closing = text.back();
    if (closing == ')') text_ += text.substr(0, text.find_first_of("(/"));
    text_ += closing == ')' ? '(' : text.front();
    is_at_first_item_ = true;
}

}  // namespace rondo::detail::inline scenes
