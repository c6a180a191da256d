// A fault together with what stood around it: all that a diagnosis needs to know.
#pragma once

#include <cstdint>
#include <string_view>

#include "read/cursor.h"
#include "read/fault.h"
#include "rondo/diagnostic.h"

namespace rondo::detail {

struct Failure {
    std::string_view text{};
    std::string_view head{};        // starts as the whole text does, of which `text` may be a part
    const char* message = nullptr;  // Fault::message
    Span span{};
    std::uint32_t token = 0;    // Fault::token, or the span's start
    Context context{};          // of the innermost open container
    std::uint32_t bracket = 0;  // where that container opens; no_offset if that is lost
    Span previous{};            // its last whole item, if it has one
    Kind previous_kind = Kind::missing;
    bool is_first = false;  // whether `previous` is its only item
    Problem problem = Problem::none;

    [[nodiscard]] std::string_view before() const { return text.substr(0, span.begin); }
    [[nodiscard]] std::string_view rest() const { return text.substr(span.begin); }
    [[nodiscard]] std::string_view found() const { return text.substr(span.begin, span.size()); }
    [[nodiscard]] std::string_view previous_text() const {
        return text.substr(previous.begin, previous.size());
    }
    // Whether a token is out of place, as opposed to wrong in itself.
    [[nodiscard]] bool is_unexpected() const {
        return problem >= Problem::expected_value && problem <= Problem::expected_end;
    }
};

// The failure for a fault in `text`, outside every container.
Failure failure_of(std::string_view text, const Fault& fault) noexcept;

}  // namespace rondo::detail
