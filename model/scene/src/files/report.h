// Collects the diagnostics about one file, up to a limit.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/detail/quoting.h"
#include "rondo/document.h"

namespace rondo::detail::inline scenes {

// "a -> b -> a", with the middle of a long chain left out.
std::string chain_of(std::span<const std::string> links);
// Null if there are only warnings.
const Diagnostic* first_error(std::span<const Diagnostic> diagnostics) noexcept;

// A field that may be left out: `Some(x)` is `x`, and `None` is missing.
inline Value optional_field(const Value& value) noexcept {
    return value.kind() == Kind::none ? Value() : value.unwrapped();
}

// `()` is a struct without fields.
inline bool is_struct(const Value& value) noexcept {
    return value.kind() == Kind::structure || value.kind() == Kind::unit ||
           (value.kind() == Kind::tuple && value.empty());
}

class Report {
public:
    Report(const Document& document, std::size_t limit) noexcept
        : document_(&document), limit_(limit) {}

    // Past the limit, `message` is not called and the result is null.
    template <class Message>
    Diagnostic* warn(std::string_view code, Span span, const Message& message) {
        return admit(Severity::warning) ? &add(Severity::warning, code, span, message()) : nullptr;
    }
    template <class Message>
    Diagnostic* fail(std::string_view code, Span span, const Message& message) {
        return admit(Severity::error) ? &add(Severity::error, code, span, message()) : nullptr;
    }
    void add(const Diagnostic& diagnostic);
    void note(Diagnostic* diagnostic, std::string_view message, Span span);

    void unknown_field(const Value& value, std::initializer_list<std::string_view> known);
    // Whether an optional field is there and usable. One of another kind gets a warning.
    bool expect(const Value& value, Kind kind, std::string_view field) {
        if (kind == Kind::structure ? is_struct(value) : value.kind() == kind) return true;
        if (value) ignore(value, kind, field);
        return false;
    }
    // Whether the file is a struct whose `version` we can read.
    bool accept_version();

    [[nodiscard]] bool has_failed() const noexcept { return counts_[0] != 0; }
    [[nodiscard]] Locator& locator();
    // In file order.
    [[nodiscard]] std::vector<Diagnostic> finish();

private:
    bool admit(Severity severity) noexcept {
        return counts_[static_cast<std::size_t>(severity)]++ < limit_;
    }
    Diagnostic& add(Severity severity, std::string_view code, Span span, std::string message);
    void ignore(const Value& value, Kind kind, std::string_view field);

    const Document* document_;
    std::size_t limit_;
    std::size_t counts_[2] = {};  // by Severity
    std::optional<Locator> locator_;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace rondo::detail::inline scenes
