#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "header.h"
#include "rondo/detail/bit_cast.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/state_record.h"
#include "rondo/detail/to_buffer.h"

namespace rondo::detail {
namespace {

using StateSet = StateRecord::Set;

void sort_and_keep_the_last(std::vector<StateSet>& changed) {
    const auto place = [](const StateSet& set) { return std::tie(set.piece, set.property); };
    std::stable_sort(changed.begin(), changed.end(),
                     [&](const StateSet& a, const StateSet& b) { return place(a) < place(b); });
    const auto first_kept =
        std::unique(changed.rbegin(), changed.rend(),
                    [&](const StateSet& a, const StateSet& b) { return place(a) == place(b); });
    changed.erase(changed.begin(), first_kept.base());
}

class StateEncoder {
public:
    explicit StateEncoder(const Allocator& allocator) : out_(allocator) {
        has_memory_ = out_.resize(save_header_size);
    }

    Result<Buffer> encode(const StateRecord& state, std::uint32_t game_version) {
        has_floats_ = state.version() >= 2;
        put<std::uint64_t>(state.id_generator);
        put_spawned(state);
        put_changed(state.changed);
        put_count(state.destroyed.size());
        for (const std::uint64_t id : state.destroyed) put<std::uint64_t>(id);
        if (state.version() >= 2) {
            put_patched(state.patched);
            put_placed(state);
            put_count(state.renamed.size());
            for (const StateRecord::Rename& rename : state.renamed) {
                put<std::uint64_t>(rename.piece);
                put_text(rename.name);
            }
        }

        if (!has_memory_) return out_of_memory();
        if (!counts_fit_) return Diagnostic{"too-large", "a text or a count passes 32 bits"};
        seal(out_, {SaveFormat::scene_state, game_version}, 0, state.version());
        return to_buffer(std::move(out_));
    }

private:
    void put_bytes(std::string_view bytes) {
        has_memory_ = has_memory_ && out_.append(bytes.data(), bytes.size());
    }
    template <class T>
    void put(std::type_identity_t<T> value) {
        char bytes[sizeof(T)];
        store_le<T>(bytes, value);
        put_bytes({bytes, sizeof(T)});
    }
    void put_count(std::uint64_t count) {
        counts_fit_ = counts_fit_ && count <= UINT32_MAX;
        put<std::uint32_t>(static_cast<std::uint32_t>(count));
    }
    void put_text(std::string_view text) {
        put_count(text.size());
        put_bytes(text);
    }

    // Writes a map's keys as a table, and gives each its index there.
    template <class Map, class PutKey>
    void put_table(Map& indexes, PutKey put_key) {
        put_count(indexes.size());
        std::size_t next = 0;
        for (auto& [key, index] : indexes) {
            put_key(key);
            index = next++;
        }
    }

    using MoldKey = std::tuple<std::uint64_t, std::uint64_t, std::string_view>;
    std::size_t& index_of(const StateRecord::Mold& mold) {
        return molds_[{mold.id_high, mold.id_low, mold.path}];
    }

    void put_spawned(const StateRecord& state) {
        for (const StateRecord::Spawn& spawn : state.spawned) index_of(spawn.mold);
        for (const StateRecord::Placement& placement : state.placed) {
            if (placement.how == StateRecord::Placement::cloned) index_of(placement.mold);
        }
        put_table(molds_, [&](const MoldKey& mold) {
            put<std::uint64_t>(std::get<0>(mold));
            put<std::uint64_t>(std::get<1>(mold));
            put_text(std::get<2>(mold));
        });
        put_count(state.spawned.size());
        for (const StateRecord::Spawn& spawn : state.spawned) {
            put<std::uint64_t>(spawn.id);
            put<std::uint64_t>(spawn.parent);
            put_count(index_of(spawn.mold));
        }
    }

    void put_patched(std::span<const StateRecord::Patch> patched) {
        std::map<std::string_view, std::size_t> paths;
        for (const StateRecord::Patch& patch : patched) paths.try_emplace(patch.path);
        put_table(paths, [&](std::string_view path) { put_text(path); });
        put_count(patched.size());
        for (const StateRecord::Patch& patch : patched) {
            put<std::uint64_t>(patch.piece);
            put_count(paths[patch.path]);
            put<std::uint8_t>(patch.action);
            put_value(patch.value);
        }
    }

    void put_placed(const StateRecord& state) {
        put_count(state.placed.size());
        std::uint64_t spawns = 0;
        for (const StateRecord::Placement& placement : state.placed) {
            spawns =
                std::clamp<std::uint64_t>(placement.spawns_before, spawns, state.spawned.size());
            put<std::uint8_t>(placement.how);
            put<std::uint64_t>(placement.piece);
            put<std::uint64_t>(placement.parent);
            put_count(spawns);
            if (placement.how == StateRecord::Placement::by_type) put_text(placement.type);
            if (placement.how != StateRecord::Placement::cloned) continue;
            put<std::uint64_t>(placement.original);
            put_count(index_of(placement.mold));
            put<std::uint64_t>(placement.copy);
        }
    }

    void put_changed(std::span<const StateSet> changed) {
        const auto starts_piece = [&](std::size_t i) {
            return i == 0 || changed[i].piece != changed[i - 1].piece;
        };
        std::map<std::string_view, std::size_t> bits;
        std::size_t pieces = 0;
        for (std::size_t i = 0; i < changed.size(); ++i) {
            bits.try_emplace(changed[i].property);
            if (starts_piece(i)) ++pieces;
        }
        put_table(bits, [&](std::string_view name) { put_text(name); });
        put_count(pieces);

        const std::string empty_bitmap((bits.size() + 7) / 8, '\0');
        std::size_t bitmap = 0;
        for (std::size_t i = 0; i < changed.size(); ++i) {
            if (starts_piece(i)) {
                put<std::uint64_t>(changed[i].piece);
                bitmap = out_.size();
                put_bytes(empty_bitmap);
            }
            if (!has_memory_) return;
            const std::size_t bit = bits[changed[i].property];
            char& byte = out_[bitmap + bit / 8];
            byte = static_cast<char>(byte | 1 << bit % 8);
            put_value(changed[i].value);
        }
    }

    void put_value(const StateValue& value) {
        const bool stores_floats = value.is_float && has_floats_;
        put<std::uint8_t>(static_cast<std::uint8_t>(static_cast<int>(value.tag) +
                                                    (stores_floats ? float_tag_offset : 0)));
        if (value.tag == StateTag::integer) put<std::uint64_t>(value.words[0]);
        for (const std::uint64_t word : std::span(value.words).first(number_count(value.tag))) {
            const auto narrow = static_cast<std::uint32_t>(word);
            if (stores_floats) {
                put<std::uint32_t>(narrow);
            } else {
                put<std::uint64_t>(value.is_float
                                       ? bit_cast<std::uint64_t>(double{bit_cast<float>(narrow)})
                                       : word);
            }
        }
        if (value.tag >= StateTag::string) put_text(value.text);
    }

    Array<char> out_;
    std::map<MoldKey, std::size_t> molds_;
    bool has_floats_ = false;
    bool has_memory_ = true;
    bool counts_fit_ = true;
};

}  // namespace

Result<Buffer> encode_state(StateRecord state, std::uint32_t game_version,
                            const Allocator& allocator) RONDO_TRY {
    sort_and_keep_the_last(state.changed);
    return StateEncoder(allocator).encode(state, game_version);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::detail
