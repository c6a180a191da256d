// One-character typos in the punctuation of a sound text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generator/random.h"
#include "rondo/document.h"

namespace rondo::fuzz {

inline constexpr std::string_view typo_kinds[] = {"dropped comma", "dropped colon", "dropped quote",
                                                  "dropped bracket", "wrong bracket"};

struct Typo {
    std::size_t kind = 0;  // in typo_kinds
    std::uint32_t offset = 0;
    std::string replacement{};  // for the byte there
};

// The offsets at which each kind of typo can be made. None is inside a comment or a literal.
std::array<std::vector<std::uint32_t>, std::size(typo_kinds)> find_typo_places(
    const Document& document);

Typo make_typo(std::string_view text, std::size_t kind, std::uint32_t offset, Random& random);

// No typo adds or removes a line.
std::string with_typos(std::string_view text, std::vector<Typo> typos);

// Whether the error, or one of its first two notes, is on the line.
bool names_line(const Diagnostic& error, std::uint32_t line);

}  // namespace rondo::fuzz
