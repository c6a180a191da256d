// Notes what changes in a scene, from the first call of take() on. Until then it costs nothing.
#pragma once

#include <cstdint>

#include "rondo/detail/array.h"
#include "rondo/detail/inlining.h"
#include "rondo/scene.h"
#include "storage/key_info.h"

namespace rondo::detail::inline scenes {

class ChangeTracker {
public:
    explicit ChangeTracker(const Allocator& allocator) noexcept
        : marks_(allocator), marked_(allocator), writes_(allocator), removed_(allocator) {}

    [[nodiscard]] bool is_on() const noexcept { return is_on_; }
    Result<RecentChanges> take(const World& world);

    void note_added(std::uint32_t number) noexcept {
        if (is_on_) mark(number, added);
    }
    void note_rearranged(std::uint32_t number) noexcept {
        if (is_on_) mark(number, rearranged);
    }
    void note_write(const World& world, std::uint32_t number, const KeyInfo& property) noexcept {
        if (is_on_) add_write(world, number, property);
    }
    // Before the record is given up.
    void note_removed(std::uint32_t number, PieceId id) noexcept;
    // For changes that there was no memory to find.
    void note_loss() noexcept { has_lost_changes_ = true; }
    // A reload gives the properties other bits.
    void forget_bits() noexcept;

private:
    // A record's mark also has the bit of each property that `writes_` lists for it.
    static constexpr std::uint64_t added = std::uint64_t{1} << Delta::bit_count;
    static constexpr std::uint64_t rearranged = added << 1;
    static constexpr std::uint64_t listed = added << 2;  // in `marked_`

    struct Write {
        std::uint32_t number;
        std::uint32_t generation;
        const KeyInfo* property;
    };

    // The marks that the record had before. Without memory, it is as if it had all.
    std::uint64_t mark(std::uint32_t number, std::uint64_t marks) noexcept;
    RONDO_NOINLINE void add_write(const World& world, std::uint32_t number,
                                  const KeyInfo& property) noexcept;
    void drop_repeated_writes() noexcept;

    bool is_on_ = false;
    bool has_lost_changes_ = false;
    bool may_repeat_ = false;
    Array<std::uint64_t> marks_;  // by record
    Array<std::uint32_t> marked_;
    Array<Write> writes_;
    Array<PieceId> removed_;
};

}  // namespace rondo::detail::inline scenes
