// Counts a scene's memory, so that what a save asks for can be refused before it is allocated.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rondo/allocator.h"

namespace rondo::detail::inline scenes {

class MemoryMeter {
public:
    explicit MemoryMeter(const Allocator& inner) noexcept : inner_(inner) {}
    MemoryMeter(const MemoryMeter&) = delete;
    MemoryMeter& operator=(const MemoryMeter&) = delete;

    // An allocator that fails at the limit. The meter must outlive what it allocates.
    [[nodiscard]] Allocator allocator() noexcept { return {allocate, deallocate, this}; }
    // Counts memory that comes from elsewhere. False if it would pass the limit.
    [[nodiscard]] bool charge(std::uint64_t size) noexcept {
        const bool fits = size <= room_;
        if (!fits) has_refused_ = true;
        if (fits && room_ != unlimited) room_ -= size;
        return fits;
    }
    // From now on, allows this many bytes more.
    void set_limit(std::uint64_t size = unlimited) noexcept {
        room_ = size;
        has_refused_ = false;
    }
    // Whether the present limit has made anything fail.
    [[nodiscard]] bool has_refused() const noexcept { return has_refused_; }

    static constexpr std::uint64_t unlimited = UINT64_MAX;

private:
    static void* allocate(void* context, std::size_t size) noexcept {
        auto& meter = *static_cast<MemoryMeter*>(context);
        return meter.charge(size) ? meter.inner_.allocate(size) : nullptr;
    }
    static void deallocate(void* context, void* block, std::size_t size) noexcept {
        auto& meter = *static_cast<MemoryMeter*>(context);
        meter.room_ = size < unlimited - meter.room_ ? meter.room_ + size : unlimited;
        meter.inner_.deallocate(block, size);
    }

    Allocator inner_;
    std::uint64_t room_ = unlimited;
    bool has_refused_ = false;
};

}  // namespace rondo::detail::inline scenes
