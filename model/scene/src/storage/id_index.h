// From a piece's ID to its number, in four bytes a bucket. Abseil's tables cannot report that the
// engine's allocator has run out, which is why this one exists.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "rondo/detail/array.h"
#include "rondo/detail/inlining.h"
#include "rondo/detail/piece_record.h"

namespace rondo::detail::inline scenes {

// The IDs stay where they are: `id_of(number)` fetches one. A bucket holds a number, and in the
// bits above it some of the hash, so that a probe rarely fetches an ID in vain.
class IdIndex {
public:
    explicit IdIndex(const Allocator& allocator) noexcept : buckets_(allocator) {}

    // Makes room for the numbers below `count`.
    template <class IdOf>
    [[nodiscard]] bool reserve(std::size_t count, const IdOf& id_of) noexcept {
        return count < buckets_.size() / 4 * 3 || grow(count, id_of);
    }
    template <class IdOf>
    [[nodiscard]] bool grow(std::size_t count, const IdOf& id_of) noexcept {
        IdIndex larger(buckets_.allocator());
        if (!larger.buckets_.resize(std::bit_ceil(count + (count / 3) + 8), no_index)) return false;
        // In the order of their numbers, the IDs are read from one end of the memory to the other.
        Array<std::uint64_t> present(buckets_.allocator());
        if (!present.resize((buckets_.size() / 64) + 1)) return false;
        for (const std::uint32_t bucket : buckets_) {
            const std::uint32_t number = bucket & mask();
            present[number / 64] |= std::uint64_t{bucket != no_index} << (number % 64);
        }
        for (std::uint32_t word = 0; word < present.size(); ++word)
            larger.insert_distinct(word * 64, present[word], id_of);
        *this = std::move(larger);
        return true;
    }
    [[nodiscard]] bool copy_from(const IdIndex& other) noexcept {
        buckets_.clear();
        return buckets_.reserve(other.buckets_.size()) &&
               buckets_.append(other.buckets_.data(), other.buckets_.size());
    }

    template <class IdOf>
    [[nodiscard]] std::uint32_t find(std::uint64_t id, const IdOf& id_of) const noexcept {
        if (buckets_.empty()) return no_index;
        const std::uint32_t bucket = buckets_[probe(id, id_of)];
        return bucket == no_index ? no_index : bucket & mask();
    }
    // A hint that this ID will soon be looked up. A search often runs on into the next cache line.
    void expect(std::uint64_t id) const noexcept {
        const std::size_t home = (hash(id) & mask()) * sizeof(std::uint32_t);
        prefetch(buckets_.data(), home);
        prefetch(buckets_.data(), home + 48);
    }
    // Returns the number that already has this ID, or else no_index.
    template <class IdOf>
    std::uint32_t insert(std::uint64_t id, std::uint32_t number, const IdOf& id_of) noexcept {
        std::uint32_t& bucket = buckets_[probe(id, id_of)];
        if (bucket != no_index) return bucket & mask();
        bucket = (hash(id) & ~mask()) | number;
        return no_index;
    }
    // The ID must be there. Later buckets move up into the hole, so no tombstones build up.
    template <class IdOf>
    void erase(std::uint64_t id, const IdOf& id_of) noexcept {
        std::uint32_t hole = probe(id, id_of);
        for (std::uint32_t at = after(hole); buckets_[at] != no_index; at = after(at)) {
            const std::uint32_t home = hash(id_of(buckets_[at] & mask()));
            if (((at - home) & mask()) >= ((at - hole) & mask())) {
                buckets_[hole] = buckets_[at];
                hole = at;
            }
        }
        buckets_[hole] = no_index;
    }

private:
    // Seeded with an address, so that a file cannot be made to pile its IDs on one bucket.
    static std::uint32_t hash(std::uint64_t id) noexcept {
        id = (id ^ reinterpret_cast<std::uintptr_t>(&missing_record)) * 0x9E3779B97F4A7C15;
        return static_cast<std::uint32_t>(((id ^ (id >> 32)) * 0xBF58476D1CE4E5B9) >> 32);
    }
    [[nodiscard]] std::uint32_t mask() const noexcept {
        return static_cast<std::uint32_t>(buckets_.size() - 1);
    }
    [[nodiscard]] std::uint32_t after(std::uint32_t at) const noexcept { return (at + 1) & mask(); }

    // Inserts `first` plus the position of each bit. Asked for together, the buckets come sooner.
    template <class IdOf>
    void insert_distinct(std::uint32_t first, std::uint64_t bits, const IdOf& id_of) noexcept {
        std::uint32_t hashes[64];
        for (std::uint64_t left = bits; left != 0; left &= left - 1) {
            const auto bit = static_cast<std::uint32_t>(std::countr_zero(left));
            hashes[bit] = hash(id_of(first + bit));
            prefetch(buckets_.data(), (hashes[bit] & mask()) * sizeof(std::uint32_t));
        }
        for (std::uint64_t left = bits; left != 0; left &= left - 1) {
            const auto bit = static_cast<std::uint32_t>(std::countr_zero(left));
            std::uint32_t at = hashes[bit] & mask();
            while (buckets_[at] != no_index) at = after(at);
            buckets_[at] = (hashes[bit] & ~mask()) | (first + bit);
        }
    }

    // The bucket that has the ID, or the vacant one where it belongs.
    template <class IdOf>
    [[nodiscard]] std::uint32_t probe(std::uint64_t id, const IdOf& id_of) const noexcept {
        const std::uint32_t hashed = hash(id);
        for (std::uint32_t at = hashed & mask();; at = after(at)) {
            const std::uint32_t bucket = buckets_[at];
            if (bucket == no_index) return at;
            if ((bucket ^ hashed) <= mask() && id_of(bucket & mask()) == id) return at;
        }
    }

    Array<std::uint32_t> buckets_;
};

}  // namespace rondo::detail::inline scenes
