#include "merge/contents.h"

#include <absl/container/flat_hash_set.h>

namespace rondo::detail::merging {

Contents read_contents(Role role, const VersionText& version, const Value& container,
                       std::vector<std::string>& keys) {
    Contents contents;
    if (!container) return contents;
    std::uint32_t at = inside_begin(container);
    const auto add = [&](const Item& item) -> const Element& {
        at = item.layout.end;
        contents.elements.push_back({&version, item, contents.elements.empty()});
        return contents.elements.back();
    };
    const auto add_comments = [&](std::uint32_t end) {
        for (const Span c : comments_in(version.document(), {at, end})) {
            add({UINT32_MAX, UINT32_MAX, {at, c.begin, c.begin, c.end, c.end, c.end}});
            keys.emplace_back(version[c]);
        }
    };
    ItemReader reader(container);
    for (Item item; reader.next(item);) {
        add_comments(item.layout.begin);
        keys.push_back(key_of(role, add(item).entry()));
        contents.ends_in_comma = item.layout.has_comma;
        contents.has_entries = true;
    }
    add_comments(container.span().end - 1);
    contents.closing_space = version[{at, container.span().end - 1}];
    return contents;
}

void rescue_comments(CommentRange loser, CommentRange winner, CommentRange ancestor,
                     std::vector<std::string_view>& rescued) {
    const auto comments_of = [](CommentRange range) {
        return range.version == nullptr ? std::span<const Span>()
                                        : comments_in(range.version->document(), range.span);
    };
    if (comments_of(loser).empty()) return;
    absl::flat_hash_set<std::string_view> known(rescued.begin(), rescued.end());
    for (const CommentRange& range : {winner, ancestor}) {
        for (const Span comment : comments_of(range)) known.insert((*range.version)[comment]);
    }
    for (const Span comment : comments_of(loser)) {
        const std::string_view text = (*loser.version)[comment];
        if (!known.contains(text)) rescued.push_back(text);
    }
}

}  // namespace rondo::detail::merging
