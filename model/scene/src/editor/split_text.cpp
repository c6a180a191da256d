#include "editor/split_text.h"

#include <algorithm>
#include <tuple>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "level_file/fields.h"
#include "level_file/refs.h"

namespace rondo::detail::inline scenes {
namespace {

constexpr std::uint64_t order_spacing = std::uint64_t{1} << 35;
// Many pieces are often inserted one after another, so each takes only a little of a gap.
constexpr std::uint64_t order_step = std::uint64_t{1} << 20;

std::uint64_t hash_of_text(std::string_view text, std::uint64_t seed) noexcept {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

bool may_have_patch(const SplitText::Segment& segment) noexcept {
    return segment.text.find(field::patch) != std::string_view::npos;
}

TextStart end_of(std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    const std::size_t last_line = text.rfind('\n') + 1;
    const auto breaks = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
    const auto rest = static_cast<std::uint32_t>(size - last_line);
    return {size, breaks + 1, Locator(text.substr(last_line)).place({rest, rest}).column};
}

}  // namespace

bool SplitText::InFamilyOrder::operator()(const Segment* a, const Segment* b) const noexcept {
    return std::tie(a->parent, a->order) < std::tie(b->parent, b->order);
}

SplitText::SplitText(SharedSource source) : source_(std::move(source)) {
    const SegmentedText parts = segments_of(source_.get());
    std::copy(parts.margins.begin(), parts.margins.end(), margins_.begin());
    by_id_.reserve(parts.segments.size());
    PieceId previous;
    for (const PieceSegment<std::string_view>& part : parts.segments) {
        segments_.push_back({part, (segments_.size() + 1) * order_spacing});
        by_id_.emplace(part.id.value, std::prev(segments_.end()));
        families_.insert(families_.end(), &segments_.back());
        note_contents(segments_.back());
        shares_ +=
            hash_of_text(part.text, 0) + combine(std::exchange(previous, part.id), part.id).value;
    }
}

const SplitText::Segment* SplitText::find(PieceId id) const noexcept {
    const auto found = by_id_.find(id.value);
    return found != by_id_.end() && found->second != segments_.end() ? &*found->second : nullptr;
}

const SplitText::Segment* SplitText::next_child(PieceId parent,
                                                std::uint64_t order) const noexcept {
    const Segment before{{.parent = parent}, order};
    const auto next = families_.upper_bound(&before);
    return next != families_.end() && (*next)->parent == parent ? *next : nullptr;
}

void SplitText::note_contents(const Segment& segment) {
    const std::string_view text = segment.text;
    if (may_have_patch(segment)) patched_.insert(segment.id);
    // Any string may be an address, and an escape could spell any.
    const std::size_t first = text.find(ref_name);
    if (first == std::string_view::npos) return;
    for (std::size_t at = first; (at = text.find('"', at)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of("\"/\\", ++at), text.size() - 1);
        const std::optional<PieceId> id =
            text[end] == '\\' ? PieceId() : parse_piece_id(text.substr(at, end - at));
        if (id) referrers_.emplace(*id, segment.id);
    }
}

void SplitText::find_referrers(std::span<const PieceId> targets,
                               std::vector<PieceId>& pieces) const {
    const auto append = [&](PieceId target) {
        for (auto each = referrers_.lower_bound({target, {}});
             each != referrers_.end() && each->first == target; ++each)
            pieces.push_back(each->second);
    };
    append({});
    std::for_each(targets.begin(), targets.end(), append);
}

void SplitText::find_patched(std::vector<PieceId>& pieces) const {
    for (const PieceId id : patched_) {
        const Segment* segment = find(id);
        if (segment != nullptr && may_have_patch(*segment)) pieces.push_back(id);
    }
}

std::uint64_t SplitText::fingerprint() const noexcept {
    std::uint64_t sum = shares_;
    for (std::size_t i = 0; i < margin::count; ++i) sum += hash_of_text(margins_[i], i + 1);
    return sum;
}

std::string SplitText::whole() const {
    std::size_t size = 0;
    for (const std::string& part : margins_) size += part.size();
    for (const Segment& segment : segments_) size += segment.text.size();
    std::string text;
    text.reserve(size);
    text += margins_[margin::head];
    for (const Segment& segment : segments_) text += segment.text;
    for (std::size_t i = margin::closing; i < margin::count; ++i) text += margins_[i];
    return text;
}

std::string SplitText::excerpt(std::span<const PieceId> pieces, Context context) const {
    std::vector<const Segment*> chosen;
    for (const PieceId id : pieces) {
        if (find(id) == nullptr) continue;
        const Position at = by_id_.at(id.value);
        chosen.push_back(&*at);
        if (context == Context::none) continue;
        if (at != segments_.begin()) chosen.push_back(&*std::prev(at));
        if (std::next(at) != segments_.end()) chosen.push_back(&*std::next(at));
    }
    std::sort(chosen.begin(), chosen.end(),
              [](const Segment* a, const Segment* b) { return a->order < b->order; });
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    std::string text = margins_[margin::head];
    for (const Segment* segment : chosen) {
        // The first has no comma before it.
        const Segment& lead = segment == chosen.front() ? segments_.front() : *segment;
        text.append(lead.text.substr(0, lead.lead)).append(segment->text.substr(segment->lead));
    }
    // The closing may start with a comma, which needs a piece before it.
    text +=
        chosen.empty() && !segments_.empty() ? std::string_view("]") : margins_[margin::closing];
    const std::string_view old = margins_[margin::old_addresses];
    text.append(margins_[margin::tail])
        .append(old.empty() || context == Context::old_addresses ? old : "{}")
        .append(margins_[margin::last_tail]);
    return text;
}

Place SplitText::place(const Segment& segment, Span span, std::string_view file) const {
    if (!has_lines_) count_lines();
    return Locator(segment.text, file, segment.start)
        .place({span.begin + segment.lead, span.end + segment.lead});
}

void SplitText::count_lines() const {
    TextStart start = end_of(margins_[margin::head]);
    for (const Segment& segment : segments_) {
        if (!segment.extent) segment.extent = end_of(segment.text);
        segment.start = start;
        const TextStart extent = *segment.extent;
        start = {start.offset + extent.offset, start.line + extent.line - 1,
                 extent.line == 1 ? start.column + extent.column - 1 : extent.column};
    }
    has_lines_ = true;
}

std::uint64_t SplitText::share_of(Position segment) const noexcept {
    const PieceId previous = segment != segments_.begin() ? std::prev(segment)->id : PieceId();
    std::uint64_t share = hash_of_text(segment->text, 0) + combine(previous, segment->id).value;
    if (const auto next = std::next(segment); next != segments_.end()) {
        share += combine(segment->id, next->id).value - combine(previous, next->id).value;
    }
    return share;
}

void SplitText::link(std::list<Segment>& from, Position segment, Position next) noexcept {
    segments_.splice(next, from, segment);
    const std::uint64_t low = segment != segments_.begin() ? std::prev(segment)->order : 0;
    const std::uint64_t gap = (next != segments_.end() ? next->order : UINT64_MAX) - low;
    segment->order =
        low + std::min(gap / 2, next != segments_.end() && gap < order_spacing + order_step
                                    ? order_step
                                    : order_spacing);
    if (gap < 2) spread_order();
    families_.insert(std::move(segment->spare));
    by_id_.at(segment->id.value) = segment;
    shares_ += share_of(segment);
    has_lines_ = false;
}

void SplitText::unlink(Position segment, std::list<Segment>& to) noexcept {
    shares_ -= share_of(segment);
    by_id_.at(segment->id.value) = segments_.end();
    segment->spare = families_.extract(&*segment);
    to.splice(to.end(), segments_, segment);
    has_lines_ = false;
}

// It keeps the order, so the families stay sorted.
void SplitText::spread_order() noexcept {
    std::uint64_t order = 0;
    for (Segment& segment : segments_) segment.order = order += order_spacing;
}

void SplitText::Trial::take_back() noexcept {
    for (; !moves_.empty(); moves_.pop_back()) {
        const auto [segment, next, is_taken_out] = moves_.back();
        is_taken_out ? text_.link(outside_, segment, next) : text_.unlink(segment, outside_);
    }
    for (; !margins_.empty(); margins_.pop_back())
        margins_.back().first->swap(margins_.back().second);
    text_.has_lines_ = false;
}

bool SplitText::Trial::make(const DirectedChange& change) {
    const TextSide& going = change.going();
    const TextSide& coming = change.coming();
    for (std::size_t i = 0; i < margin::count; ++i) {
        const std::optional<std::string>& fresh = coming.margins[i];
        if (!fresh) continue;
        std::string& present = text_.margins_[i];
        if (going.margins[i] != present) return false;
        margins_.emplace_back(&present, *fresh).second.swap(present);
        text_.has_lines_ = false;
    }
    HashMap<std::uint64_t, std::string_view> old_texts;
    for (const TextSide::Segment& old : going.segments) {
        const Segment* present = text_.find(old.id);
        if (present == nullptr || std::hash<std::string_view>()(present->text) != old.hash)
            return false;
        old_texts.emplace(old.id.value, present->text);
        const Position segment = text_.by_id_.at(old.id.value);
        moves_.push_back({segment, std::next(segment), true});
        text_.unlink(segment, outside_);
    }
    for (const TextSide::Segment& fresh : coming.segments) {
        if (text_.find(fresh.id) != nullptr ||
            (fresh.previous && text_.find(fresh.previous) == nullptr))
            return false;
        const std::string_view old = old_texts[fresh.id.value];
        Segment& segment = outside_.emplace_back(Segment{{fresh.id, fresh.parent, {}, fresh.lead}});
        segment.own_text.append(old.substr(0, fresh.same_start))
            .append(fresh.text)
            .append(old.substr(old.size() - fresh.same_end));
        segment.text = segment.own_text;
        text_.note_contents(segment);
        Families alone{&segment};
        segment.spare = alone.extract(alone.begin());
        text_.by_id_.emplace(fresh.id.value, text_.segments_.end());
        moves_.push_back({std::prev(outside_.end()), {}, false});
        text_.link(outside_, moves_.back().segment,
                   fresh.previous ? std::next(text_.by_id_.at(fresh.previous.value))
                                  : text_.segments_.begin());
    }
    return true;
}

}  // namespace rondo::detail::inline scenes
