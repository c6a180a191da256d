// Makes allocations fail: those through FullHeap::allocator(), and in a program that links
// heap/failing_new.cpp also those of operator new.
#pragma once

#include <cstddef>

#include "rondo/allocator.h"

namespace rondo::fuzz {

// While it lives, the allocation numbered `first`, from 0, is refused, and if `stays_full` all that
// come after it.
class FullHeap {
public:
    FullHeap(std::size_t first, bool stays_full);
    FullHeap(const FullHeap&) = delete;
    FullHeap& operator=(const FullHeap&) = delete;
    ~FullHeap();

    // Whether the last FullHeap refused anything.
    static bool has_refused();
    static Allocator allocator();

    // While it lives, allocations count or, for a test's own work, do not.
    class Counting {
    public:
        explicit Counting(bool is_on);
        Counting(const Counting&) = delete;
        Counting& operator=(const Counting&) = delete;
        ~Counting();

    private:
        bool was_on_;
    };
};

// As malloc and free, unless a FullHeap refuses.
void* take_block(std::size_t size) noexcept;
void give_back(void* block) noexcept;
// Those that have not been given back.
std::size_t live_blocks();

}  // namespace rondo::fuzz
