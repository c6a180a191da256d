// Collects the diagnostics about one file: it locates them, limits them and sorts them. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "rondo/result.h"

namespace rondo::detail {

// Of each severity it keeps the first `limit` in file order, in whatever order they are reported,
// and counts the rest. The text and the file's name must outlive it.
class RONDO_API Collector {
public:
    // For a text file.
    Collector(std::string_view text, std::string_view file, std::size_t limit,
              TextStart text_start = {}) noexcept
        : text_(text), file_(file), text_start_(text_start), limit_(limit) {}
    // For a binary file, whose places have no lines. It has no limit.
    explicit Collector(std::string_view file) noexcept : file_(file), limit_(SIZE_MAX) {}

    // Reports a problem at `span`. `message` is a string, or a function that makes one and is not
    // called past the limit. The result is for note(): null past the limit, and valid until the
    // next report.
    template <class Message>
    Diagnostic* report(Severity severity, std::string_view code, Span span,
                       const Message& message) {
        if (!admit(severity, text_start_.offset + span.begin)) return nullptr;
        if constexpr (std::is_invocable_v<Message>) {
            return &keep(severity, code, span, message());
        } else {
            return &keep(severity, code, span, message);
        }
    }
    // report() of a warning.
    template <class Message>
    Diagnostic* warn(std::string_view code, Span span, const Message& message) {
        return report(Severity::warning, code, span, message);
    }
    // report() of an error.
    template <class Message>
    Diagnostic* fail(std::string_view code, Span span, const Message& message) {
        return report(Severity::error, code, span, message);
    }
    // Reports a diagnostic that has its place already.
    void add(Diagnostic diagnostic);
    // Gives a second place to what report() returned, unless that is null.
    void note(Diagnostic* diagnostic, std::string_view message, Span span);

    // Whether no error has been reported.
    [[nodiscard]] bool ok() const noexcept { return status_.ok(); }
    // Success, or the error that was reported first, without its notes.
    [[nodiscard]] const Result<>& status() const noexcept { return status_; }
    // The locator that this collector uses, to share its work. Only for a text file.
    [[nodiscard]] Locator& locator();

    // Hands over the diagnostics, sorted by sort_by_place().
    [[nodiscard]] std::vector<Diagnostic> take();
    // take(), and at the end a `too-many-diagnostics` for each severity that passed the limit.
    [[nodiscard]] std::vector<Diagnostic> finish();

protected:
    // Counts a report at `offset`, and says whether it is within the limit and so must be kept.
    bool admit(Severity severity, std::uint64_t offset);
    // Stores what admit() has accepted.
    Diagnostic& keep(Diagnostic diagnostic);

private:
    struct Tally {
        std::size_t reported = 0;
        std::size_t kept = 0;
        std::optional<std::uint64_t> full_from{};  // `limit` are kept up to this offset
    };

    Diagnostic& keep(Severity severity, std::string_view code, Span span, std::string message);
    Place place(Span span);
    void drop_past_limit();

    std::optional<std::string_view> text_;
    std::string_view file_;
    TextStart text_start_;
    std::size_t limit_;
    Tally tallies_[2];  // by Severity
    std::optional<Locator> locator_;
    std::vector<Diagnostic> diagnostics_;
    Result<> status_;
};

// Sorts one file's diagnostics into file order. Those about the file as a whole come last.
RONDO_API void sort_by_place(std::span<Diagnostic> diagnostics);
// The first error among `diagnostics`. Null if there are only warnings.
[[nodiscard]] RONDO_API const Diagnostic* first_error(
    std::span<const Diagnostic> diagnostics) noexcept;

}  // namespace rondo::detail
