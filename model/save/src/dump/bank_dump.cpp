#include <string>
#include <vector>

#include "dump/dump.h"
#include "header.h"
#include "rondo/slot_bank.h"
#include "slots/bank_format.h"

namespace rondo::detail {
namespace {

// Writes and clears each slot that is not 0, by its offset in the range.
void dump_by_offset(Writer& out, SlotBank& bank, SlotRange range) {
    for (std::uint32_t i = 0; i < range.count; ++i) {
        if (const std::int32_t value = bank.get(range[i]); value != 0) out.value(i).value(value);
        bank.set(range[i], 0);
    }
}

// Clears what it writes, so that each value appears once, under its closest name.
void dump_by_name(Writer& out, SlotBank& bank, const SlotLayout& layout) {
    const auto entries = layout.entries();
    std::vector<std::int32_t> inner(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!entries[i].is_inside_range) continue;
        inner[i] = bank.get(entries[i].range.first);
        bank.set(entries[i].range.first, 0);
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const SlotRange range = entries[i].range;
        const bool has_inner = i + 1 < entries.size() && entries[i + 1].is_inside_range;
        out.value(std::string_view(entries[i].name));
        if (entries[i].is_inside_range) {
            out.value(inner[i]);
        } else if (range.count == 1 && !has_inner) {
            out.value(bank.get(range.first));
            bank.set(range.first, 0);
        } else {
            dump_by_offset(out.begin_map(), bank, range);
            out.end();
        }
    }
}

class SlotPacker {
public:
    SlotPacker(FieldReader& in, SlotBank& bank, const SlotLayout* layout)
        : in_(in), bank_(bank), layout_(layout), given_(bank.size()) {}

    void read(const Value& slots) {
        for (const auto& [key, value] : in_.optional(slots, Kind::map).entries()) {
            if (!in_.ok()) return;
            if (key.kind() != Kind::string) {
                set({0, bank_.size()}, key, value);
            } else if (const SlotRange range = named(key); value.kind() == Kind::map) {
                for (const auto& [offset, item] : value.entries()) set(range, offset, item);
            } else if (range.count == 1) {
                assign(range.first, key, value);
            } else {
                in_.reject(value, "a range takes a map from offsets to values, such as {0: 1}");
            }
        }
    }

private:
    SlotRange named(const Value& key) {
        const std::string_view name = key.get_or("");
        if (layout_ == nullptr) {
            in_.reject(key, "slots have names only with a layout, and none was given");
            return {};
        }
        if (const SlotLayout::Entry* entry = layout_->find(name)) return entry->range;
        Suggestion suggestion(name);
        for (const SlotLayout::Entry& entry : layout_->entries()) suggestion.consider(entry.name);
        in_.reject(key, "the layout has no slot " + in_backticks(name) + suggestion.hint());
        return {};
    }

    void set(SlotRange range, const Value& offset, const Value& value) {
        const auto index = in_.get<std::uint32_t>(offset);
        if (index < range.count) return assign(range[index], offset, value);
        in_.reject(offset, "there are only " + std::to_string(range.count) + " slots here, from 0");
    }

    void assign(Slot slot, const Value& key, const Value& value) {
        if (given_[slot.index])
            in_.reject(key, "slot " + std::to_string(slot.index) + " is given twice");
        given_[slot.index] = true;
        bank_.set(slot, in_.get<std::int32_t>(value));
    }

    FieldReader& in_;
    SlotBank& bank_;
    const SlotLayout* layout_;
    std::vector<bool> given_;
};

}  // namespace

Result<> dump_bank(Writer& out, std::string_view bytes, const DumpOptions& options) {
    Result<SlotBank> bank = SlotBank::from_bytes(bytes, save_options_of(options));
    if (!bank) return bank.error();
    const std::uint64_t layout_hash = bank->layout_hash();
    if (options.layout != nullptr && !bank->fits(*options.layout)) {
        Diagnostic mismatch = bank->use_layout(*options.layout).error();
        mismatch.place.file = options.file;
        return mismatch;
    }
    begin_dump(out, bank_dump_name, bytes);
    out.field("layout_hash", Number(layout_hash).hex(16)).field("slot_count", bank->size());
    out.comment("A slot that is not listed holds 0.").field("slots").begin_map();
    if (options.layout != nullptr) dump_by_name(out, *bank, *options.layout);
    dump_by_offset(out, *bank, {0, bank->size()});
    out.end().end();
    return {};
}

bool bank_dump_fits(const Value& dump, const SlotLayout& layout) {
    const std::uint64_t hash = dump["layout_hash"].get_or(std::uint64_t{0});
    return dump["slot_count"].get_or(layout.slot_count()) == layout.slot_count() &&
           (hash == 0 || layout.has_had_hash(hash));
}

Result<Buffer> pack_bank(const Value& dump, const DumpOptions& options) {
    const SlotLayout* layout = options.layout;
    FieldReader in = FieldReader::strict(dump, bad_save_dump);
    in.check_fields(dump, {"version", "game_version", "layout_hash", "slot_count", "slots"});
    const std::uint32_t game_version = read_dump_versions(in, dump);
    const auto hash = in.get_or(dump["layout_hash"], layout ? layout->hash() : std::uint64_t{0});
    const auto count =
        in.get_or(dump["slot_count"], layout ? layout->slot_count() : default_slot_count);
    if (!in.ok()) return in.error();

    if (layout && !bank_dump_fits(dump, *layout)) {
        return Diagnostic{"layout-mismatch",
                          "the dump is of a bank with another layout; to give it this one, remove "
                          "`layout_hash` and `slot_count`",
                          dump.place()};
    }
    if (const std::uint64_t size = std::uint64_t{count} * 4; size > options.max_memory) {
        return over_memory_limit("the bank", size, save_options_of(options));
    }
    Result<SlotBank> bank = SlotBank::create(count, options.allocator);
    if (in.accept(bank, dump)) SlotPacker(in, *bank, layout).read(dump["slots"]);
    if (!in.ok()) return in.error();
    return encode_slot_bank(bank->values(), hash, game_version, options.allocator);
}

}  // namespace rondo::detail
