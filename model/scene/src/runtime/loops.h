// The loops that are running over a scene's pieces.
//
// A destroyed piece's record is used again at once, so an iterator cannot find its way on from it.
// The scene therefore knows its iterators, and moves each into the gap that its piece leaves.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include "rondo/piece.h"

namespace rondo::detail::inline scenes {

struct LoopList {
    std::mutex mutex;
    std::atomic<const PieceRange::Iterator*> newest = nullptr;
};

class Loops {
public:
    using Iterator = PieceRange::Iterator;

    Loops() = default;
    Loops(const Loops&) = delete;
    Loops& operator=(const Loops&) = delete;
    // Ends the loops that are still running.
    ~Loops();

    // Starts to keep track of an iterator. Any number of threads may call it at once.
    void join(const Iterator& iterator) noexcept;
    // Stops keeping track of an iterator. Any number of threads may call it at once.
    static void leave(const Iterator& iterator) noexcept;

    // After a piece was destroyed that stood under `parent`, and behind its sibling `previous`.
    void step_around_destroyed(const World& world, std::uint32_t parent,
                               std::uint32_t previous) noexcept;
    // Before a piece leaves its parent.
    void step_around_moved(const World& world, std::uint32_t number) noexcept;
    // Before `world` takes over the pieces of `fresh`, where some may be gone or have new parents.
    void step_around_reloaded(const World& world, const World& fresh) noexcept;

private:
    template <class Visit>
    void for_each_iterator(const Visit& visit) noexcept;

    // Several, so that threads which read one scene rarely wait for each other.
    std::array<LoopList, 8> lists_;
    // A bit for each list that has ever had an iterator, so that destroying looks at no others.
    std::atomic<unsigned> used_lists_ = 0;
};

}  // namespace rondo::detail::inline scenes
