// Text that grows on the engine's allocator. Not API.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "rondo/allocator.h"
#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo::detail {

// Once it has run out of memory it takes nothing more, so one test at the end is enough.
class RONDO_API Output {
public:
    Output() noexcept = default;
    explicit Output(const Allocator& allocator) noexcept : allocator_(allocator) {}
    Output(Output&& other) noexcept { swap(other); }
    Output& operator=(Output&& other) noexcept {
        Output(std::move(other)).swap(*this);
        return *this;
    }
    ~Output();

    void put(char c) noexcept;
    void put(std::string_view text) noexcept;

    // For writing in place: make sure of room, write from at(), and pass the end to advance_to().
    [[nodiscard]] bool has_room(std::size_t count) const noexcept {
        return count <= static_cast<std::size_t>(limit_ - at_);
    }
    [[nodiscard]] bool make_room(std::size_t count) noexcept {
        return has_room(count) || grow(count);
    }
    [[nodiscard]] char* at() const noexcept { return at_; }
    void advance_to(char* at) noexcept { at_ = at; }

    [[nodiscard]] bool failed() const noexcept { return failed_; }
    [[nodiscard]] std::size_t size() const noexcept {
        return static_cast<std::size_t>(at_ - begin_);
    }
    [[nodiscard]] std::string_view view() const noexcept { return {begin_, size()}; }
    [[nodiscard]] const Allocator& allocator() const noexcept { return allocator_; }

    // For when other memory that the text depends on has run out.
    void fail() noexcept {
        failed_ = true;
        limit_ = at_;
    }
    // Keeps the memory.
    void clear() noexcept;
    // Hands the text over with its memory.
    Result<Buffer> take() noexcept;

private:
    bool grow(std::size_t count) noexcept;
    void swap(Output& other) noexcept;

    char* at_ = nullptr;
    char* limit_ = nullptr;
    char* begin_ = nullptr;
    std::size_t capacity_ = 0;
    Allocator allocator_;
    bool failed_ = false;
};

}  // namespace rondo::detail
