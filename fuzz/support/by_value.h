// For a target whose input is RON with a meaning: FUZZ_BY_VALUE("") has libFuzzer make half of its
// changes with mutate_tree(). The argument is what parts the texts, if the input has several.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "generator/tree_mutator.h"
#include "support/require.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed);

namespace rondo::fuzz {

inline std::size_t mutate_by_value(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                   unsigned seed, std::string_view separator) {
    Random random(seed);
    std::string input(as_text(data, size));
    if (random.one_in(2) && mutate_tree(random, input, separator) && input.size() <= max_size) {
        std::copy(input.begin(), input.end(), data);
        return input.size();
    }
    // With a mutator of ours, libFuzzer no longer holds the inputs' growth back.
    return LLVMFuzzerMutate(data, size, std::min(max_size, size + 64));
}

}  // namespace rondo::fuzz

#if defined(RONDO_FUZZ_REPLAY)
#define FUZZ_BY_VALUE(separator)
#else
#define FUZZ_BY_VALUE(separator)                                                          \
    extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,  \
                                                   std::size_t max_size, unsigned seed) { \
        return ::rondo::fuzz::mutate_by_value(data, size, max_size, seed, separator);     \
    }
#endif
