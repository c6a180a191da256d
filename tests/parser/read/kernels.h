// Runs a text through every kernel, where its fast loop can reach it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rondo/parser.h"

namespace rondo::test {

inline std::vector<Kernel> supported_kernels() {
    std::vector<Kernel> kernels;
    for (const Kernel kernel : {Kernel::portable, Kernel::swar, Kernel::sse2, Kernel::avx2,
                                Kernel::neon, Kernel::simd128}) {
        if (is_supported(kernel)) kernels.push_back(kernel);
    }
    return kernels;
}

// The fast loops read a short text from a copy, and this one in place.
inline std::string with_room(std::string_view text) {
    return std::string(text) + "\n" + std::string(1100, ' ');
}

// All that a parse gives, as text to compare.
inline std::string outcome(std::string_view text, Kernel kernel) {
    // On the heap and of the exact size, so that ASan sees any read past the end.
    const std::vector<char> exact(text.begin(), text.end());
    const auto document = parse(Buffer::borrow({exact.data(), exact.size()}), {.kernel = kernel});
    if (!document) return std::string(document.error().code) + to_string(document.error());
    std::string out;
    for (const Value value : document->root().subtree()) {
        const double number = value.get_or(0.0);
        out.append(describe(value.kind())).append(value.field_name()).append(value.name());
        out.append(value.get_or("")).append(reinterpret_cast<const char*>(&number), sizeof number);
        // A double would hide an integer's low bits.
        const WideInteger whole = value.get_or(WideInteger());
        out.append(whole.negative ? "-" : "+")
            .append(std::to_string(whole.high) + " " + std::to_string(whole.low) + " ");
        for (const std::size_t count :
             {std::size_t{value.span().begin}, value.text().size(), value.size()}) {
            out.append(std::to_string(count)).append(" ");
        }
    }
    for (const auto& spans : {document->comments(), document->headers()}) {
        for (const Span span : spans) out.append(document->text(span)).append("\n");
    }
    return out;
}

}  // namespace rondo::test
