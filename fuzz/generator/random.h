// The choices behind a generated text: from a seed, or from a fuzzer's bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace rondo::fuzz {

// A seed gives the same choices on every platform, which the standard distributions do not.
class Random {
public:
    explicit Random(std::uint64_t seed) noexcept : state_(seed) {}
    // Each choice takes the next bytes, so a small change to them is a small change to the text.
    // Once they run out every choice is 0, which therefore has to be the one that ends a loop.
    explicit Random(std::string_view script) noexcept : script_(script), scripted_(true) {}

    std::uint64_t bits() noexcept { return scripted_ ? take(8) : split_mix(); }

    // From 0 to `count` - 1.
    std::size_t below(std::size_t count) noexcept {
        const std::uint64_t choice = scripted_ ? take(count <= 256 ? 1 : 4) : split_mix() >> 32;
        return static_cast<std::uint32_t>(choice) % count;
    }

    bool one_in(std::size_t count) noexcept { return below(count) == count - 1; }

    template <class T, std::size_t count>
    const T& pick(const T (&choices)[count]) noexcept {
        return choices[below(count)];
    }

    char letter_of(std::string_view letters) noexcept { return letters[below(letters.size())]; }

private:
    std::uint64_t split_mix() noexcept {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return z ^ z >> 31;
    }

    std::uint64_t take(int size) noexcept {
        std::uint64_t value = 0;
        for (int i = 0; i < size && !script_.empty(); ++i) {
            value |= std::uint64_t{static_cast<std::uint8_t>(script_.front())} << (8 * i);
            script_.remove_prefix(1);
        }
        return value;
    }

    std::uint64_t state_ = 0;
    std::string_view script_;
    bool scripted_ = false;
};

}  // namespace rondo::fuzz
