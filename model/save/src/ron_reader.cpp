#include "ron_reader.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace rondo::detail {

void RonReader::require_fields(const Value& value, std::initializer_list<std::string_view> names) {
    const bool has_no_fields =
        value.kind() >= Kind::unit && value.kind() <= Kind::tuple && value.empty();
    if (has_no_fields) return;
    if (!value) fail(value.error());
    std::uint32_t seen = 0;
    for (const auto& [name, content] : optional(value, Kind::structure).fields()) {
        const auto* known = std::find(names.begin(), names.end(), name);
        const std::uint32_t bit = 1U << (known - names.begin());
        if (known == names.end()) {
            Suggestion suggestion(name);
            for (const std::string_view candidate : names) suggestion.consider(candidate);
            return fail(content, "unknown field " + in_backticks(name) + suggestion.hint());
        }
        if ((seen & bit) != 0) return fail(content, in_backticks(name) + " is given twice");
        seen |= bit;
    }
}

Value RonReader::optional(const Value& value, Kind kind) {
    if (value && value.kind() != kind) {
        fail(value, "expected " + std::string(describe(kind)) + ", found " +
                        std::string(describe(value.kind())));
    }
    return ok() ? value : Value();
}

std::string_view RonReader::bytes(const Value& value) {
    if (value.kind() != Kind::bytes) return get<std::string_view>(value);
    const auto content = get<Bytes>(value);
    return {reinterpret_cast<const char*>(content.data()), content.size()};
}

void RonReader::fail(const Value& at, std::string message) {
    fail_at(at, {code_, std::move(message)});
}

void RonReader::fail(const Diagnostic& error) {
    if (ok()) status_ = error;
}

void RonReader::fail_at(const Value& at, Diagnostic error) {
    if (!ok()) return;
    error.place = at.place();
    status_ = std::move(error);
}

}  // namespace rondo::detail
