// A growable array on the engine's allocator, whose growth can fail. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "rondo/allocator.h"

namespace rondo::detail {

// Each function that returns false has run out of memory and changed nothing.
template <class T>
class Array {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Array() noexcept = default;
    explicit Array(const Allocator& allocator) noexcept : allocator_(allocator) {}
    Array(Array&& other) noexcept { swap(other); }
    Array& operator=(Array&& other) noexcept {
        Array(std::move(other)).swap(*this);
        return *this;
    }
    ~Array() { allocator_.deallocate(data_, capacity_ * sizeof(T)); }

    // Exactly this capacity, unless it already has more.
    [[nodiscard]] bool reserve(std::size_t capacity) noexcept {
        if (capacity <= capacity_) return true;
        if (capacity > most) return false;
        void* block = allocator_.reallocate(data_, capacity_ * sizeof(T), size_ * sizeof(T),
                                            capacity * sizeof(T));
        if (block == nullptr) return false;
        data_ = static_cast<T*>(block);
        capacity_ = capacity;
        return true;
    }
    // Room for `count` more, at amortised constant cost.
    [[nodiscard]] bool make_room(std::size_t count) noexcept {
        if (count <= capacity_ - size_) return true;
        return count <= most - size_ && reserve(size_ + count + (size_ / 2) + 8);
    }
    [[nodiscard]] bool push_back(T item) noexcept {
        if (!make_room(1)) return false;
        data_[size_++] = item;
        return true;
    }
    // `items` must not point into this array.
    [[nodiscard]] bool append(const T* items, std::size_t count) noexcept {
        if (!make_room(count)) return false;
        if (count != 0) std::memcpy(data_ + size_, items, count * sizeof(T));
        size_ += count;
        return true;
    }
    [[nodiscard]] bool resize(std::size_t size, T fill = T{}) noexcept {
        if (!reserve(size)) return false;
        for (std::size_t i = size_; i < size; ++i) data_[i] = fill;
        size_ = size;
        return true;
    }
    // Shrinks, or takes in items that were written directly into reserved room.
    void set_size(std::size_t size) noexcept { size_ = size; }
    void pop_back() noexcept { --size_; }
    void clear() noexcept { size_ = 0; }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] const Allocator& allocator() const noexcept { return allocator_; }
    [[nodiscard]] T* data() noexcept { return data_; }
    [[nodiscard]] const T* data() const noexcept { return data_; }
    [[nodiscard]] T* begin() noexcept { return data_; }
    [[nodiscard]] const T* begin() const noexcept { return data_; }
    [[nodiscard]] T* end() noexcept { return data_ + size_; }
    [[nodiscard]] const T* end() const noexcept { return data_ + size_; }
    [[nodiscard]] T& back() noexcept { return data_[size_ - 1]; }
    [[nodiscard]] const T& back() const noexcept { return data_[size_ - 1]; }
    [[nodiscard]] T& operator[](std::size_t index) noexcept { return data_[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const noexcept { return data_[index]; }

private:
    // Half of the address space, so that growing by half cannot overflow.
    static constexpr std::size_t most = SIZE_MAX / 2 / sizeof(T);

    void swap(Array& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(allocator_, other.allocator_);
    }

    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    Allocator allocator_;
};

}  // namespace rondo::detail
