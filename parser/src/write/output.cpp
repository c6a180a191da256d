#include "rondo/detail/output.h"

#include <cstdint>
#include <cstring>

namespace rondo::detail {
namespace {

// Stands before the text in its block, so that a Buffer can free the block by itself.
struct OutputBlock {
    Allocator allocator;
    std::size_t size;
};

void release_output_block(void* block, void* /*data*/, std::size_t /*size*/) {
    OutputBlock header;
    std::memcpy(&header, block, sizeof header);
    header.allocator.deallocate(block, header.size);
}

}  // namespace

Output::~Output() {
    if (begin_ != nullptr) release_output_block(begin_ - sizeof(OutputBlock), nullptr, 0);
}

void Output::put(char c) noexcept {
    if (make_room(1)) *at_++ = c;
}

void Output::put(std::string_view text) noexcept {
    if (text.empty() || !make_room(text.size())) return;
    std::memcpy(at_, text.data(), text.size());
    at_ += text.size();
}

void Output::clear() noexcept {
    at_ = begin_;
    limit_ = begin_ + capacity_;
    failed_ = false;
}

Result<Buffer> Output::take() noexcept {
    if (failed_) return out_of_memory();
    if (begin_ == nullptr) return Buffer();
    Buffer text = Buffer::adopt(view(), release_output_block, begin_ - sizeof(OutputBlock));
    at_ = limit_ = begin_ = nullptr;
    capacity_ = 0;
    return text;
}

bool Output::grow(std::size_t count) noexcept {
    constexpr std::size_t most = SIZE_MAX / 4;
    constexpr std::size_t extra = sizeof(OutputBlock);
    const std::size_t used = size();
    char* block = nullptr;
    const OutputBlock header{allocator_, extra + 2 * used + count + 128};
    if (!failed_ && used <= most && count <= most) {
        block = static_cast<char*>(begin_ == nullptr
                                       ? allocator_.allocate(header.size)
                                       : allocator_.reallocate(begin_ - extra, extra + capacity_,
                                                               extra + used, header.size));
    }
    if (block == nullptr) {
        fail();
        return false;
    }
    std::memcpy(block, &header, sizeof header);
    begin_ = block + extra;
    capacity_ = header.size - extra;
    at_ = begin_ + used;
    limit_ = begin_ + capacity_;
    return true;
}

void Output::swap(Output& other) noexcept {
    std::swap(at_, other.at_);
    std::swap(limit_, other.limit_);
    std::swap(begin_, other.begin_);
    std::swap(capacity_, other.capacity_);
    std::swap(allocator_, other.allocator_);
    std::swap(failed_, other.failed_);
}

}  // namespace rondo::detail
