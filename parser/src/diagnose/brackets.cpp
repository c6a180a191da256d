#include "diagnose/brackets.h"

namespace rondo::detail {

// A string that spans lines and ends where the fault is has most likely lost a quote.
std::vector<Suspect> find_lost_partners(std::string_view text, std::uint32_t fault) {
    if (fault < 2 || text[fault - 1] != '"') return {};
    const std::size_t opening = text.rfind('"', fault - 2);
    if (opening == std::string_view::npos || text.find('\n', opening) >= fault) return {};
    const auto at = static_cast<std::uint32_t>(opening);
    return {{{at, at + 1}, "this string runs past its line; is a `\"` missing?"}};
}

}  // namespace rondo::detail
