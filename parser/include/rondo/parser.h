// RON text to a Document. This header is all that reading RON needs.
//
//     auto document = rondo::parse("(title: \"Cave\", size: (1280, 720))");
//     if (!document) std::fputs(rondo::to_string(document.error()).c_str(), stderr);
//     int width = document->root()["size"][0].get_or(640);
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "rondo/allocator.h"
#include "rondo/buffer.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

// The instructions that scan the text. All give the same results.
enum class Kernel : std::uint8_t {
    automatic,
    portable,  // the plain reader alone, which is the slowest and runs everywhere
    sse2,
    avx2,
    neon,
    swar,     // eight bytes at a time in ordinary registers, where there are no vectors
    simd128,  // WebAssembly's vectors, if Rondo is compiled with -msimd128
};

// Whether this build can run `kernel` on this processor.
[[nodiscard]] RONDO_API bool is_supported(Kernel kernel) noexcept;
// The one that Kernel::automatic stands for.
[[nodiscard]] RONDO_API Kernel best_kernel() noexcept;
[[nodiscard]] RONDO_API std::string_view kernel_name(Kernel kernel) noexcept;

struct ParseOptions {
    // Names the text in diagnostics. The document keeps a copy.
    std::string_view file{};
    Allocator allocator{};
    // In bytes. Offsets have 32 bits, so anything above 4 GiB - 1 means that.
    std::uint64_t max_size = std::uint64_t{2} << 30;
    std::uint32_t max_depth = 1'000'000;
    // Enabled as if the text had the header, like the Rust crate's default extensions.
    Extensions extensions{};
    Kernel kernel = Kernel::automatic;
};

// The text needs no terminator and no padding. The first form copies it. The second takes
// Buffer::borrow() or Buffer::adopt(), and copies nothing.
RONDO_API Result<Document> parse(std::string_view text, const ParseOptions& options = {});
RONDO_API Result<Document> parse(Buffer text, const ParseOptions& options = {});

// Parses one text after another in the same memory, which is faster than getting fresh memory.
class RONDO_API Parser {
public:
    // `options.file` is not kept: each parse names its own.
    explicit Parser(const ParseOptions& options = {}) noexcept : options_(options) {}

    // Returns the root of document(). Handles from the parse before become invalid.
    Result<Value> parse(std::string_view text, std::string_view file = {});
    Result<Value> parse(Buffer text, std::string_view file = {});

    // The last parse's document; empty if that failed.
    [[nodiscard]] const Document& document() const noexcept { return document_; }
    // Hands the document over with its memory. Its handles stay valid.
    [[nodiscard]] Document take() noexcept { return std::move(document_); }

private:
    ParseOptions options_;
    Document document_;
};

}  // namespace rondo
