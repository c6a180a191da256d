#include "rondo/slot_layout.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "bytes.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/heap_guard.h"

namespace rondo {
namespace {

// The hash is 64-bit FNV-1a, which a game can compute in a few lines of any language.
constexpr std::uint64_t hash_of_no_entries = 0xCBF29CE484222325;

std::uint64_t hash_with_entry(std::uint64_t hash, const SlotLayout::Entry& entry) {
    std::string bytes;
    detail::append_le<std::uint32_t>(bytes, entry.range.first.index);
    detail::append_le<std::uint32_t>(bytes, entry.range.count);
    detail::append_le<std::uint32_t>(bytes, static_cast<std::uint32_t>(entry.name.size()));
    for (const char byte : bytes + entry.name) {
        hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
    }
    return hash;
}

class LayoutEntryReader {
public:
    explicit LayoutEntryReader(detail::FieldReader& in) : in_(in) {}

    std::vector<SlotLayout::Entry> read(const Value& list, std::uint32_t slot_count) {
        Space bank{{0, slot_count}, "the bank"};
        for (const Value item : in_.optional(list, Kind::list)) {
            in_.check_fields(item, {"name", "was", "at", "count", "slots"});
            Space range{add(item, bank), "its range", true};
            for (const Value inner : in_.optional(item["slots"], Kind::list)) {
                in_.check_fields(inner, {"name", "was", "at"});
                add(inner, range);
            }
        }
        return std::move(entries_);
    }

private:
    // The bank or a range, as entries are placed in it.
    struct Space {
        SlotRange range;
        std::string_view name;
        bool is_range = false;
        std::uint32_t next = 0;
        std::map<std::uint32_t, std::size_t> taken{};  // from an entry's last offset to its index
    };

    SlotRange add(const Value& item, Space& space) {
        const auto name = in_.get<std::string_view>(item["name"]);
        const auto was = in_.get_or<std::string_view>(item["was"], {});
        const auto at = in_.get_or(item["at"], space.next);
        const auto count = in_.get_or<std::uint32_t>(item["count"], 1);
        const std::string shown = detail::in_backticks(name);
        if (name.empty()) in_.reject(item, "a name cannot be empty");
        if (!names_.insert(name).second) in_.reject(item["name"], shown + " is named twice");
        if (!was.empty() && !old_names_.insert(was).second) {
            in_.reject(item["was"], "two entries claim to have been " + detail::in_backticks(was));
        }
        if (count == 0) in_.reject(item["count"], shown + " needs at least one slot");
        if (std::uint64_t{at} + count > space.range.count) {
            in_.reject(item, shown + " does not fit the " + std::to_string(space.range.count) +
                                 " slots of " + std::string(space.name));
        }
        if (!in_.ok()) return {};

        const SlotRange range{space.range[at], count};
        if (const auto other = space.taken.lower_bound(at); other != space.taken.end()) {
            const SlotLayout::Entry& neighbour = entries_[other->second];
            if (neighbour.range.first.index < range.first.index + count) {
                in_.reject(item, shown + " overlaps " + detail::in_backticks(neighbour.name));
            }
        }
        space.next = at + count;
        space.taken.emplace(space.next - 1, entries_.size());
        entries_.push_back({std::string(name), std::string(was), range, space.is_range});
        return range;
    }

    detail::FieldReader& in_;
    std::vector<SlotLayout::Entry> entries_;
    std::set<std::string_view> names_;
    std::set<std::string_view> old_names_;
};

}  // namespace

Result<SlotLayout> SlotLayout::from_ron(const Value& root) RONDO_TRY {
    detail::FieldReader in = detail::FieldReader::strict(root, "bad-slot-layout");
    in.check_fields(root, {"slot_count", "slots"});
    SlotLayout layout;
    layout.slot_count_ = in.get_or(root["slot_count"], default_slot_count);
    if (layout.slot_count_ > max_slot_count) {
        in.reject(root["slot_count"],
                  "a bank has at most " + std::to_string(max_slot_count) + " slots");
    }
    layout.entries_ = LayoutEntryReader(in).read(root["slots"], layout.slot_count_);
    if (!in.ok()) return in.error();

    for (const Entry& entry : layout.entries_) {
        if (!entry.is_inside_range) layout.hashes_.push_back(hash_with_entry(layout.hash(), entry));
    }
    layout.by_name_.resize(layout.entries_.size());
    std::iota(layout.by_name_.begin(), layout.by_name_.end(), 0U);
    std::sort(layout.by_name_.begin(), layout.by_name_.end(),
              [&](std::uint32_t a, std::uint32_t b) {
                  return layout.entries_[a].name < layout.entries_[b].name;
              });
    return layout;
}
RONDO_OR_OUT_OF_MEMORY

const SlotLayout::Entry* SlotLayout::find(std::string_view name) const noexcept {
    const auto at =
        std::partition_point(by_name_.begin(), by_name_.end(),
                             [&](std::uint32_t index) { return entries_[index].name < name; });
    return at != by_name_.end() && entries_[*at].name == name ? &entries_[*at] : nullptr;
}

SlotRange SlotLayout::operator[](std::string_view name) const noexcept {
    const Entry* entry = find(name);
    return entry != nullptr ? entry->range : SlotRange{};
}

std::uint64_t SlotLayout::hash() const noexcept {
    return hashes_.empty() ? hash_of_no_entries : hashes_.back();
}

bool SlotLayout::has_had_hash(std::uint64_t hash) const noexcept {
    return hash == hash_of_no_entries ||
           std::find(hashes_.begin(), hashes_.end(), hash) != hashes_.end();
}

}  // namespace rondo
