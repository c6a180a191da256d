#include "merge/contents.h"

#include "hash_tables.h"

#include <algorithm>

namespace rondo::detail::merging {
namespace {

using CommentTexts = HashSet<std::string_view>;

// Takes the comments in `unowned` away from an item, with those that lie further out.
void disown(ItemLayout& layout, const VersionText& version, const CommentTexts& unowned) {
    const auto is_unowned = [&](Span comment) { return unowned.contains(version[comment]); };
    const auto leading = comments_in(version.document(), {layout.begin, layout.head});
    const auto last = std::find_if(leading.rbegin(), leading.rend(), is_unowned);
    if (last != leading.rend()) {
        layout.space_begin = last->end;
        layout.begin = last == leading.rbegin() ? layout.head : last[-1].begin;
        layout.has_comments_above &=
            version[{layout.begin, layout.head}].find('\n') != std::string_view::npos;
    }
    const auto trailing = comments_in(version.document(), {layout.after_comma(), layout.end});
    const auto first = std::find_if(trailing.begin(), trailing.end(), is_unowned);
    if (first != trailing.end()) {
        layout.end = first == trailing.begin() ? layout.after_comma() : first[-1].end;
    }
}

Contents read_version(Role role, const VersionText& version, const Value& container,
                      const CommentTexts& unowned, std::vector<std::string>& keys) {
    Contents contents;
    keys.clear();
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
        if (!unowned.empty()) disown(item.layout, version, unowned);
        add_comments(item.layout.begin);
        keys.push_back(key_of(role, add(item).entry()));
        contents.ends_in_comma = item.layout.has_comma;
    }
    add_comments(container.span().end - 1);
    contents.closing_space = version[{at, container.span().end - 1}];
    return contents;
}

// Who has one comment text in the three versions.
struct Owners {
    BySide<int> count{};
    BySide<std::string_view>
        key{};  // of the element, which is the comment itself if it is nobody's
    bool is_ever_unowned = false;

    // A text that a version has twice may be two comments. So may one that a side deleted from one
    // entry while the other side wrote it at another.
    [[nodiscard]] bool have_changed() const {
        if (count[base] != 1 || count[ours] > 1 || count[theirs] > 1) return false;
        const auto differs = [&](Side side) { return count[side] == 1 && key[side] != key[base]; };
        return (differs(ours) || differs(theirs)) &&
               (is_ever_unowned || count[ours] == count[theirs]);
    }
};

CommentTexts comments_that_changed_owner(const BySide<Contents>& contents,
                                         const BySide<std::vector<std::string>>& keys) {
    HashMap<std::string_view, Owners> by_text;
    for (const Side side : all_sides) {
        for (std::size_t i = 0; i < keys[side].size(); ++i) {
            const Element& element = contents[side].elements[i];
            const Span first = element.is_comment() ? element.whole() : element.leading();
            for (const Span part : {first, element.trailing()}) {
                if (part.begin == part.end) continue;
                for (const Span comment : comments_in(element.version->document(), part)) {
                    Owners& owners = by_text[(*element.version)[comment]];
                    ++owners.count[side];
                    owners.key[side] = keys[side][i];
                    owners.is_ever_unowned |= element.is_comment();
                }
            }
        }
    }
    CommentTexts changed;
    for (const auto& [text, owners] : by_text) {
        if (owners.have_changed()) changed.insert(text);
    }
    return changed;
}

}  // namespace

BySide<Contents> read_contents(Role role, const VersionTexts& versions,
                               const BySide<Value>& containers,
                               BySide<std::vector<std::string>>& keys) {
    BySide<Contents> contents;
    const auto read_all = [&](const CommentTexts& unowned) {
        for (const Side side : all_sides) {
            contents[side] =
                read_version(role, versions[side], containers[side], unowned, keys[side]);
        }
    };
    read_all({});
    const CommentTexts changed = comments_that_changed_owner(contents, keys);
    if (!changed.empty()) read_all(changed);
    return contents;
}

void rescue_comments(CommentRange loser, CommentRange winner, CommentRange ancestor,
                     std::vector<std::string_view>& rescued) {
    const auto comments_of = [](CommentRange range) {
        return range.version == nullptr ? std::span<const Span>()
                                        : comments_in(range.version->document(), range.span);
    };
    if (comments_of(loser).empty()) return;
    HashSet<std::string_view> known;
    for (const std::string_view comment : rescued) known.insert(comment);
    for (const CommentRange& range : {winner, ancestor}) {
        for (const Span comment : comments_of(range)) known.insert((*range.version)[comment]);
    }
    for (const Span comment : comments_of(loser)) {
        const std::string_view text = (*loser.version)[comment];
        if (!known.contains(text)) rescued.push_back(text);
    }
}

}  // namespace rondo::detail::merging
