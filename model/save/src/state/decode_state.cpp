#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "header.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/state_record.h"

namespace rondo::detail {
namespace {

class StateDecoder {
public:
    StateDecoder(ByteCursor body, std::uint32_t version, const SaveOptions& options)
        : in_(body), version_(version), options_(options) {}

    Result<StateRecord> decode() {
        state_.id_generator = in_.read<std::uint64_t>();
        read_spawned();
        read_changed();
        for (std::size_t left = count(8); left != 0 && charge(0); --left) {
            state_.destroyed.push_back(in_.read<std::uint64_t>());
        }
        if (version_ >= 2) read_parts_of_version_2();
        require_all_used(molds_);
        if (in_.left() != 0) fail("bytes follow the scene state", in_.offset());
        if (in_.overran()) fail({}, 0);
        if (!status_) return status_.error();
        // So that this and the copy in the scene's types together stay within what was charged.
        state_.changed.shrink_to_fit();
        state_.patched.shrink_to_fit();
        return std::move(state_);
    }

private:
    // A sorted table whose every item is used.
    template <class T>
    struct Table {
        std::size_t offset = 0;
        std::vector<T> items{};
        std::vector<bool> used{};
    };

    void fail(std::string message, std::size_t offset) {
        if (!status_) return;
        // Whatever was read past the end is zeros, and complaints about those would mislead.
        status_ = in_.overran() ? damage("the scene state ends too soon", options_, in_.offset())
                                : damage(std::move(message), options_, offset);
    }

    // Counts an item against the memory limit: a bit in the file can stand for a long name, which
    // the scene's types copy. Returns whether to go on.
    bool charge(std::size_t text_size) {
        constexpr std::size_t item_cost = 256;
        memory_ += item_cost + text_size;
        if (status_ && memory_ > options_.max_memory) {
            status_ = over_memory_limit("the scene state", memory_, options_, in_.offset());
        }
        return status_ && !in_.overran();
    }

    std::size_t count(std::size_t least_item_size) {
        const std::size_t offset = in_.offset();
        const auto items = in_.read<std::uint32_t>();
        if (items <= in_.left() / least_item_size) return items;
        fail("a count of " + std::to_string(items) + " does not fit the file", offset);
        return 0;
    }

    std::string_view text() { return in_.take(in_.read<std::uint32_t>()); }

    template <class ReadItem>
    auto read_table(std::size_t least_item_size, ReadItem read_item) {
        Table<decltype(read_item())> table{in_.offset()};
        for (std::size_t left = count(least_item_size); left != 0 && charge(0); --left) {
            const std::size_t offset = in_.offset();
            const auto item = read_item();
            if (!table.items.empty() && item <= table.items.back()) {
                fail("a table is out of order, or has an item twice", offset);
            }
            table.items.push_back(item);
        }
        table.used.resize(table.items.size());
        return table;
    }

    template <class T>
    T look_up(Table<T>& table, std::size_t index, std::size_t offset) {
        if (index >= table.items.size()) {
            fail("this refers to item " + std::to_string(index) + " of a table of " +
                     std::to_string(table.items.size()),
                 offset);
            return {};
        }
        table.used[index] = true;
        return table.items[index];
    }

    template <class T>
    void require_all_used(const Table<T>& table) {
        if (std::find(table.used.begin(), table.used.end(), false) == table.used.end()) return;
        fail("a table has an item that nothing refers to", table.offset);
    }

    void read_spawned() {
        molds_ = read_table(20, [&] {
            const auto high = in_.read<std::uint64_t>();
            const auto low = in_.read<std::uint64_t>();
            return std::tuple(high, low, text());
        });
        for (std::size_t left = count(20); left != 0; --left) {
            const auto id = in_.read<std::uint64_t>();
            const auto parent = in_.read<std::uint64_t>();
            const StateRecord::Mold mold = read_mold();
            if (!charge(mold.path.size())) return;
            state_.spawned.push_back({id, parent, mold});
        }
    }

    StateRecord::Mold read_mold() {
        const std::size_t offset = in_.offset();
        const auto [high, low, path] = look_up(molds_, in_.read<std::uint32_t>(), offset);
        return {high, low, path};
    }

    void read_parts_of_version_2() {
        const std::size_t offset = in_.offset();
        read_patched();
        read_placed();
        for (std::size_t left = count(12); left != 0; --left) {
            const auto piece = in_.read<std::uint64_t>();
            const std::string_view name = text();
            if (!charge(name.size())) return;
            state_.renamed.push_back({piece, name});
        }
        if (state_.version() != version_)
            fail("a state of version 2 has nothing that needs it", offset);
    }

    void read_patched() {
        auto paths = read_table(4, [&] { return text(); });
        for (std::size_t left = count(14); left != 0; --left) {
            const auto piece = in_.read<std::uint64_t>();
            const std::size_t offset = in_.offset();
            const std::string_view path = look_up(paths, in_.read<std::uint32_t>(), offset);
            const auto action = in_.read<std::uint8_t>();
            if (action >= std::size(StateRecord::actions))
                fail("a patch has an unknown action", offset + 4);
            const StateValue value = read_value();
            if (!charge(path.size() + value.text.size())) return;
            state_.patched.push_back({piece, path, action, value});
        }
        require_all_used(paths);
    }

    void read_placed() {
        using Placement = StateRecord::Placement;
        std::uint64_t spawns = 0;
        for (std::size_t left = count(21); left != 0; --left) {
            const std::size_t offset = in_.offset();
            Placement placement{static_cast<Placement::How>(in_.read<std::uint8_t>()),
                                in_.read<std::uint64_t>(), in_.read<std::uint64_t>(),
                                in_.read<std::uint32_t>()};
            if (placement.how > Placement::cloned)
                fail("a piece is placed in an unknown way", offset);
            if (placement.spawns_before < std::exchange(spawns, placement.spawns_before) ||
                spawns > state_.spawned.size()) {
                fail("a placed piece is out of order among the spawned ones", offset + 17);
            }
            if (placement.how == Placement::by_type) placement.type = text();
            if (placement.how == Placement::cloned) {
                placement.original = in_.read<std::uint64_t>();
                placement.mold = read_mold();
                placement.copy = in_.read<std::uint64_t>();
            }
            if (!charge(256 + placement.type.size() + placement.mold.path.size())) return;
            state_.placed.push_back(placement);
        }
    }

    void read_changed() {
        auto names = read_table(4, [&] { return text(); });
        const std::size_t bitmap_size = (names.items.size() + 7) / 8;
        for (std::size_t left = count(9 + bitmap_size); left != 0 && status_; --left) {
            const std::size_t offset = in_.offset();
            const auto piece = in_.read<std::uint64_t>();
            if (!state_.changed.empty() && piece <= state_.changed.back().piece) {
                fail("a piece is out of order, or is there twice", offset);
            }
            const std::string_view bitmap = in_.take(bitmap_size);
            if (bitmap.find_first_not_of('\0') == std::string_view::npos) {
                fail("a changed piece has no changes", offset);
            }
            for (std::size_t bit = 0; bit < bitmap.size() * 8; ++bit) {
                if ((bitmap[bit / 8] >> bit % 8 & 1) == 0) continue;
                const std::string_view name = look_up(names, bit, offset + 8 + bit / 8);
                const StateValue value = read_value();
                if (!charge(name.size() + value.text.size())) return;
                state_.changed.push_back({piece, name, value});
            }
        }
        require_all_used(names);
    }

    StateValue read_value() {
        const std::size_t offset = in_.offset();
        StateValue value{static_cast<StateTag>(in_.read<std::uint8_t>())};
        if (const auto plain =
                static_cast<StateTag>(static_cast<int>(value.tag) - float_tag_offset);
            version_ >= 2 && value.tag > StateTag::ron && number_count(plain) != 0) {
            value = {.tag = plain, .is_float = true};
        }
        if (value.tag > StateTag::ron) fail("a value is of an unknown form", offset);
        if (value.tag == StateTag::integer) value.words[0] = in_.read<std::uint64_t>();
        for (std::size_t i = 0; i < number_count(value.tag); ++i) {
            value.words[i] = value.is_float ? in_.read<std::uint32_t>() : in_.read<std::uint64_t>();
        }
        if (value.tag >= StateTag::string) value.text = text();
        return value;
    }

    ByteCursor in_;
    std::uint32_t version_;
    const SaveOptions& options_;
    Table<std::tuple<std::uint64_t, std::uint64_t, std::string_view>> molds_;
    StateRecord state_;
    std::uint64_t memory_ = 0;
    Result<> status_;
};

}  // namespace

Result<StateRecord> decode_state(std::string_view bytes, const SaveOptions& options) RONDO_TRY {
    const Result<ByteCursor> body = open_body(bytes, SaveFormat::scene_state, options);
    if (!body) return body.error();
    return StateDecoder(*body, format_version_of(bytes), options).decode();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::detail
