// What holds for the pull reader, whatever the text: it gives what parse() gives. Each function
// returns the first difference, or nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "rondo/pull.h"

namespace rondo::fuzz {

// Gives a text as a Stream: `first` bytes, and then parts of `later` bytes.
struct TextInParts {
    std::string_view rest;
    std::size_t first = SIZE_MAX;
    std::size_t later = SIZE_MAX;

    Stream stream();
};

// The seeds of two walks: one visits every value, and one skips the top-level value. Any other seed
// gives a walk that also takes, skips and leaves, at random.
inline constexpr std::uint64_t visit_all = 0;
inline constexpr std::uint64_t skip_all = 1;

// Walks through one text again and again, beside what parse() made of it. Where that is an error, a
// walk that skips need not meet it. But all walks with one seed must end as the portable kernel's
// does on a buffer, after as many values.
class PullCheck {
public:
    explicit PullCheck(std::string_view text, const ParseOptions& options = {});

    std::string on_buffer(std::uint64_t seed);
    // The parts are as in TextInParts.
    std::string on_stream(std::uint64_t seed, std::size_t first, std::size_t later = SIZE_MAX);

private:
    struct Outcome {
        std::string problem;
        std::size_t visited = 0;
        Result<> end;
    };

    [[nodiscard]] Outcome walk(PullReader reader, std::uint64_t seed) const;
    std::string compare(PullReader reader, std::uint64_t seed);

    std::string_view text_;
    ParseOptions options_;
    Result<Document> parsed_;
    std::map<std::uint64_t, Outcome> portable_;  // by seed
};

// Pulls `text` from a buffer, from a stream of single bytes, and from streams that are cut in two
// at every `stride`th byte.
std::string find_pull_difference(std::string_view text, std::size_t stride,
                                 const ParseOptions& options = {});

}  // namespace rondo::fuzz
