#include "merge/row.h"

namespace rondo::detail::merging {

Row read_row(Role role, const Document& document, const Value& container,
             std::vector<std::string>& keys) {
    Row row;
    if (!container) return row;
    std::uint32_t at = inside_begin(container);
    const auto add = [&](const Entry& entry, const ItemLayout& layout, std::string key) {
        row.tokens.push_back(
            {&document, entry.key.id(), entry.value.id(), at, layout, row.tokens.empty()});
        keys.push_back(std::move(key));
        at = layout.end;
    };
    const auto add_comments = [&](std::uint32_t end) {
        for (const Span c : comments_in(document, {at, end})) {
            add({}, {at, c.begin, c.begin, c.end, c.end, c.end}, std::string(document.text(c)));
        }
    };
    for_each_item(container, [&](const Entry& entry) {
        const ItemLayout layout = item_layout(entry.key ? entry.key : entry.value, entry.value);
        add_comments(layout.begin);
        add(entry, layout, key_of(role, entry));
        row.ends_in_comma = layout.has_comma;
        ++row.entry_count;
    });
    add_comments(container.span().end - 1);
    row.closing = document.text({at, container.span().end - 1});
    return row;
}

}  // namespace rondo::detail::merging
