#include "compare/contents.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "syntax/source.h"

namespace rondo::detail::merging {
namespace {

using CommentTexts = std::unordered_set<std::string_view>;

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

Contents read_version(const VersionText& version, const Value& container,
                      const CommentTexts& unowned, const std::vector<std::uint32_t>& match_at) {
    Contents contents;
    if (!container) return contents;
    contents.elements.reserve(match_at.size());
    std::uint32_t at = inside_begin(container);
    std::uint32_t index = 0;
    const auto add = [&](const Item& item, std::uint32_t match) {
        at = item.layout.end;
        contents.elements.push_back({&version, item, index, match, contents.elements.empty()});
    };
    const auto add_comments = [&](std::uint32_t end) {
        if (!has_comment(version.document().text({at, end}))) return;
        for (const Span c : comments_in(version.document(), {at, end})) {
            add({UINT32_MAX, UINT32_MAX, {at, c.begin, c.begin, c.end, c.end, c.end}}, absent);
        }
    };
    ItemReader reader(container);
    for (Item item; reader.next(item); ++index) {
        if (!unowned.empty()) disown(item.layout, version, unowned);
        add_comments(item.layout.begin);
        add(item, match_at[index]);
        contents.ends_in_comma = item.layout.has_comma;
    }
    add_comments(container.span().end - 1);
    contents.closing_space = version[{at, container.span().end - 1}];
    return contents;
}

// Who has one comment text in the three versions.
struct Owners {
    BySide<int> count{};
    BySide<std::uint32_t> key{};  // the owner's match, or `absent`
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

CommentTexts comments_that_changed_owner(const BySide<Contents>& contents) {
    std::unordered_map<std::string_view, Owners> by_text;
    for (const Side side : all_sides) {
        for (const Element& element : contents[side].elements) {
            const Span first = element.is_comment() ? element.whole() : element.leading();
            for (const Span part : {first, element.trailing()}) {
                if (part.begin == part.end) continue;
                for (const Span comment : comments_in(element.version->document(), part)) {
                    Owners& owners = by_text[(*element.version)[comment]];
                    ++owners.count[side];
                    owners.key[side] = element.match;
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

// Comments match by their text. Those that share one, like rules between groups, also by the entry
// below them.
Alignment align_comments(const BySide<Contents>& contents) {
    std::unordered_map<std::string_view, BySide<std::uint32_t>> counts;
    for (const Side side : all_sides) {
        for (const Element& element : contents[side].elements) {
            if (element.is_comment()) ++counts[element.text(&Element::core)][side];
        }
    }
    BySide<std::vector<std::string>> keys;
    BySide<std::vector<std::uint32_t>> positions;
    for (const Side side : all_sides) {
        std::uint32_t below = absent;
        for (auto i = static_cast<std::uint32_t>(contents[side].elements.size()); i-- != 0;) {
            const Element& element = contents[side].elements[i];
            if (!element.is_comment()) {
                below = element.match;
                continue;
            }
            const std::string_view text = element.text(&Element::core);
            const BySide<std::uint32_t>& count = counts[text];
            const bool is_shared = *std::max_element(count.begin(), count.end()) > 1;
            keys[side].push_back((is_shared ? std::to_string(below) : "").append(text));
            positions[side].push_back(i);
        }
    }
    Alignment comments = align(keys);
    for (Match& match : comments.matches) {
        match.repeats = absent;
        for (const Side side : all_sides) {
            if (match.is_in(side)) match.index[side] = positions[side][match.index[side]];
        }
    }
    return comments;
}

std::vector<std::string_view> comments_of(const CommentRange& range) {
    std::vector<std::string_view> texts;
    if (range.version == nullptr) return texts;
    for (const Span comment : comments_in(range.version->document(), range.span)) {
        texts.push_back((*range.version)[comment]);
    }
    return texts;
}

}  // namespace

BySide<Contents> read_contents(const VersionTexts& versions, const Values& containers,
                               Alignment& alignment) {
    BySide<Contents> contents;
    const auto read_all = [&](const CommentTexts& unowned) {
        for (const Side side : all_sides) {
            contents[side] =
                read_version(versions[side], containers[side], unowned, alignment.match_at[side]);
        }
    };
    read_all({});
    const CommentTexts changed = comments_that_changed_owner(contents);
    if (!changed.empty()) read_all(changed);

    BySide<std::size_t> sizes{};
    bool has_comments = false;
    for (const Side side : all_sides) {
        sizes[side] = contents[side].elements.size();
        has_comments |= sizes[side] != alignment.match_at[side].size();
    }
    if (!has_comments) return contents;
    for (const Side side : all_sides) {
        for (std::uint32_t i = 0; i < sizes[side]; ++i) {
            const Element& element = contents[side].elements[i];
            if (!element.is_comment()) alignment.matches[element.match].index[side] = i;
        }
    }
    for (const Match& match : align_comments(contents).matches) alignment.matches.push_back(match);
    alignment.index_matches(sizes);
    return contents;
}

Side comment_author(const CommentRanges& ranges) {
    if (ranges[ours].version == nullptr) return theirs;
    if (ranges[theirs].version == nullptr || ranges[theirs].text() == ranges[base].text()) {
        return ours;
    }
    if (ranges[ours].text() == ranges[base].text()) return theirs;
    const std::vector<std::string_view> before = comments_of(ranges[base]);
    return comments_of(ranges[ours]) == before && comments_of(ranges[theirs]) != before ? theirs
                                                                                        : ours;
}

std::string without_deleted_comments(const CommentRanges& ranges, Side winner) {
    const CommentRange& own = ranges[winner];
    const CommentRange& rival = ranges[other(winner)];
    if (rival.version == nullptr || rival.text() == ranges[base].text() ||
        !has_comment(ranges[base].text())) {
        return std::string(own.text());
    }
    const std::vector<std::string_view> before = comments_of(ranges[base]);
    CommentTexts deleted(before.begin(), before.end());
    for (const std::string_view comment : comments_of(rival)) deleted.erase(comment);
    constexpr std::string_view blanks = " \t\r\n";
    std::string text;
    std::uint32_t at = own.span.begin;
    for (const Span comment : comments_in(own.version->document(), own.span)) {
        if (!deleted.contains((*own.version)[comment])) continue;
        text += (*own.version)[{at, comment.begin}];
        const std::string_view rest = own.version->document().text({comment.end, own.span.end});
        at = comment.end +
             static_cast<std::uint32_t>(std::min(rest.find_first_not_of(blanks), rest.size()));
        // What follows a block comment may share its line, so the line before has to end.
        const std::size_t last = text.find_last_not_of(blanks) + 1;
        if (rest.empty() &&
            ((*own.version)[comment][1] == '/' || text.find('\n', last) == text.npos))
            text.erase(last);
    }
    return text.append((*own.version)[{at, own.span.end}]);
}

void rescue_comments(const CommentRanges& ranges, Side loser,
                     std::vector<std::string_view>& rescued) {
    if (!has_comment(ranges[loser].text())) return;
    CommentTexts known(rescued.begin(), rescued.end());
    for (const Side side : {base, other(loser)}) {
        for (const std::string_view comment : comments_of(ranges[side])) known.insert(comment);
    }
    for (const std::string_view comment : comments_of(ranges[loser])) {
        if (!known.contains(comment)) rescued.push_back(comment);
    }
}

}  // namespace rondo::detail::merging
