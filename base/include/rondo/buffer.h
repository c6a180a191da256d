// A range of bytes together with who frees it: borrowed, copied or adopted.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "rondo/allocator.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

// The bytes are read-only, and stay at their address when the Buffer is moved.
class RONDO_API Buffer {
public:
    using Release = void (*)(void* context, void* data, std::size_t size);

    Buffer() noexcept = default;
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        Buffer(std::move(other)).swap(*this);
        return *this;
    }
    ~Buffer() {
        if (release_ != nullptr) release_(context_, const_cast<char*>(data()), size());
    }

    // No copy: `bytes` must outlive the Buffer and whatever it is given to, unchanged.
    [[nodiscard]] static Buffer borrow(std::string_view bytes) noexcept {
        return adopt(bytes, nullptr, nullptr);
    }
    // A temporary string would not. Adopt it instead.
    template <class Heap>
    static Buffer borrow(std::basic_string<char, std::char_traits<char>, Heap>&&) = delete;
    static Result<Buffer> copy(std::string_view bytes, const Allocator& allocator = {}) noexcept;
    // No copy: the string's storage is taken over.
    [[nodiscard]] static Buffer adopt(std::string&& bytes);
    // No copy: `release` is called once, when the bytes are no longer needed.
    [[nodiscard]] static Buffer adopt(std::string_view bytes, Release release,
                                      void* context) noexcept {
        Buffer buffer;
        buffer.bytes_ = bytes;
        buffer.release_ = release;
        buffer.context_ = context;
        return buffer;
    }

    [[nodiscard]] const char* data() const noexcept { return bytes_.data(); }
    [[nodiscard]] std::size_t size() const noexcept { return bytes_.size(); }
    [[nodiscard]] std::string_view view() const noexcept { return bytes_; }

private:
    void swap(Buffer& other) noexcept {
        std::swap(bytes_, other.bytes_);
        std::swap(release_, other.release_);
        std::swap(context_, other.context_);
    }

    std::string_view bytes_;
    Release release_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace rondo
