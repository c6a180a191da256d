// The series of generated and broken texts that two readers are compared on, and the command line
// that chooses it.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

#include "generator/generator.h"
#include "generator/mutators.h"

namespace rondo::fuzz {

struct SeriesArguments {
    std::uint64_t count = 0;
    std::uint64_t seed = 1;

    // Reads `[--count N] [--seed N]` from argv[1] on. False if there is anything else.
    bool read(int argc, char** argv) {
        for (int i = 1; i + 1 < argc; i += 2) {
            const std::string_view name = argv[i];
            const std::string_view digits = argv[i + 1];
            if (name != "--count" && name != "--seed") return false;
            const char* end = digits.data() + digits.size();
            const auto read = std::from_chars(digits.data(), end, name == "--count" ? count : seed);
            if (read.ec != std::errc() || read.ptr != end) return false;
        }
        return argc % 2 == 1 && count > 0;
    }
};

class TextSeries {
public:
    explicit TextSeries(std::uint64_t seed) : random_(seed) {}

    // Each generated text is followed by two broken copies, and by a soup of tokens.
    std::string next() {
        std::string text;
        if (count_ % 4 == 0) {
            previous_ = std::move(sample_.text);
            sample_ = next_sample();
            text = sample_.text;
        } else if (count_ % 4 == 3) {
            text = token_soup(random_);
        } else {
            text = sample_.text;
            do {
                mutate(random_, text, previous_);
            } while (random_.one_in(4));
        }
        ++count_;
        bytes_ += text.size();
        over_1_kb_ += text.size() > 1024 ? 1U : 0U;
        over_64_kb_ += text.size() > 65536 ? 1U : 0U;
        return text;
    }

    // The tree of the last text. Null if that was broken, or a soup.
    [[nodiscard]] const Sample* sample() const { return count_ % 4 == 1 ? &sample_ : nullptr; }
    [[nodiscard]] std::uint64_t count() const { return count_; }

    void print_sizes() const {
        std::printf("%s inputs, %s bytes; %s over 1 KB, %s over 64 KB\n",
                    std::to_string(count_).c_str(), std::to_string(bytes_).c_str(),
                    std::to_string(over_1_kb_).c_str(), std::to_string(over_64_kb_).c_str());
    }

private:
    Sample next_sample() {
        const std::size_t size = random_.below(1000);
        const std::size_t least_bytes = size < 2 ? 66'000 : size < 90 ? 1'100 : 0;
        return generate(random_,
                        {.max_values = random_.one_in(8) ? 40U : 6U, .least_bytes = least_bytes});
    }

    Random random_;
    Sample sample_;
    std::string previous_;
    std::uint64_t count_ = 0;
    std::uint64_t bytes_ = 0;
    std::uint64_t over_1_kb_ = 0;
    std::uint64_t over_64_kb_ = 0;
};

}  // namespace rondo::fuzz
