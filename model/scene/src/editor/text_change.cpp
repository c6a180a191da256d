#include "editor/text_change.h"

#include <algorithm>

#include "hash_tables.h"
#include "level_file/fields.h"
#include "rondo/detail/compare_policy.h"

namespace rondo::detail::inline scenes {
namespace {

void list_unshared(const SegmentedText& text, const std::vector<bool>& is_shared, TextSide& side) {
    for (std::size_t i = 0; i < text.segments.size(); ++i) {
        if (is_shared[i]) continue;
        const auto& [id, parent, part, lead] = text.segments[i];
        side.segments.push_back({{id, parent, std::string(part), lead},
                                 i != 0 ? text.segments[i - 1].id : PieceId(),
                                 std::hash<std::string_view>()(part)});
    }
}

// A copy with thousands of overrides is one piece, and an edit changes little of it.
void drop_common_ends(TextSide& before, TextSide& after) {
    HashMap<std::uint64_t, TextSide::Segment*> old_segments;
    for (TextSide::Segment& old : before.segments) old_segments.emplace(old.id.value, &old);
    for (TextSide::Segment& fresh : after.segments) {
        const auto found = old_segments.find(fresh.id.value);
        if (found == old_segments.end()) continue;
        const std::string& a = found->second->text;
        const std::string& b = fresh.text;
        const auto start = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
        const auto end =
            std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start).first -
            a.rbegin();
        for (TextSide::Segment* each : {found->second, &fresh}) {
            each->same_start = static_cast<std::size_t>(start);
            each->same_end = static_cast<std::size_t>(end);
            std::string(each->text.begin() + start, each->text.end() - end).swap(each->text);
        }
    }
}

}  // namespace

SegmentedText segments_of(const Source* source) {
    if (source == nullptr) return {};
    const std::string_view text = source->document.text();
    const Span list = source->document.root()[field::pieces].span();
    std::uint32_t end = list.begin + 1;
    SegmentedText parts{{text.substr(0, end)}};
    parts.segments.reserve(source->pieces.size());
    for (const PieceText& piece : source->pieces) {
        const Span span = source->value(piece.whole).span();
        parts.segments.push_back(
            {piece.id, piece.parent_id, text.substr(end, span.end - end), span.begin - end});
        end = span.end;
    }
    parts.margins[margin::closing] = text.substr(end, list.end - end);
    parts.margins[margin::tail] = text.substr(list.end);
    if (const Value old = source->was(); old && old.span().begin > list.end) {
        parts.margins[margin::tail] = text.substr(list.end, old.span().begin - list.end);
        parts.margins[margin::old_addresses] = old.text();
        parts.margins[margin::last_tail] = text.substr(old.span().end);
    }
    return parts;
}

Result<> require_distinct_ids(const Source* source) {
    HashSet<std::uint64_t> ids;
    for (std::size_t i = 0; source != nullptr && i < source->pieces.size(); ++i) {
        const PieceText& piece = source->pieces[i];
        if (ids.insert(piece.id.value).second) continue;
        return Diagnostic{
            "duplicate-id",
            "this piece has the ID " + to_string(piece.id) + ", which is already taken",
            source->value(piece.whole)[field::id].place()};
    }
    return {};
}

std::size_t TextChange::memory() const noexcept {
    std::size_t size = sizeof(*this) + path.size();
    for (const TextSide* side : {&before, &after}) {
        for (const std::optional<std::string>& text : side->margins)
            size += text ? text->size() : 0;
        for (const TextSide::Segment& segment : side->segments)
            size += sizeof(segment) + segment.text.size();
    }
    return size;
}

TextChange change_between(const SegmentedText& old_text, const SegmentedText& new_text,
                          std::string path, std::uint32_t height) {
    HashMap<std::uint64_t, std::uint32_t> old_positions;
    old_positions.reserve(old_text.segments.size());
    for (std::uint32_t i = 0; i < old_text.segments.size(); ++i)
        old_positions.emplace(old_text.segments[i].id.value, i);
    std::vector<std::uint32_t> from;
    std::vector<std::uint32_t> to;
    for (std::uint32_t i = 0; i < new_text.segments.size(); ++i) {
        const auto old = old_positions.find(new_text.segments[i].id.value);
        if (old == old_positions.end() ||
            old_text.segments[old->second].text != new_text.segments[i].text)
            continue;
        from.push_back(old->second);
        to.push_back(i);
        old_positions.erase(old);
    }
    const std::vector<bool> is_moved = merging::find_moved(from);
    std::vector<bool> is_old_shared(old_text.segments.size());
    std::vector<bool> is_new_shared(new_text.segments.size());
    for (std::size_t i = 0; i < from.size(); ++i)
        is_old_shared[from[i]] = is_new_shared[to[i]] = !is_moved[i];

    TextChange change{std::move(path), height, {}, {}};
    list_unshared(old_text, is_old_shared, change.before);
    list_unshared(new_text, is_new_shared, change.after);
    drop_common_ends(change.before, change.after);
    for (std::size_t i = 0; i < margin::count; ++i) {
        if (old_text.margins[i] == new_text.margins[i]) continue;
        change.before.margins[i] = old_text.margins[i];
        change.after.margins[i] = new_text.margins[i];
    }
    return change;
}

}  // namespace rondo::detail::inline scenes
