#include "rondo/detail/collector.h"

#include <algorithm>
#include <utility>

namespace rondo::detail {
namespace {

std::uint64_t offset_for_sorting(const Place& place) noexcept {
    return place.line == 0 && place.length == 0 ? UINT64_MAX : place.offset;
}

}  // namespace

void Collector::add(Diagnostic diagnostic) {
    if (admit(diagnostic.severity, offset_for_sorting(diagnostic.place))) {
        keep(std::move(diagnostic));
    }
}

void Collector::note(Diagnostic* diagnostic, std::string_view message, Span span) {
    if (diagnostic != nullptr) diagnostic->notes.push_back({std::string(message), place(span)});
}

Locator& Collector::locator() {
    if (!locator_) locator_.emplace(text_.value_or(""), file_, text_start_);
    return *locator_;
}

std::vector<Diagnostic> Collector::take() {
    drop_past_limit();
    return std::move(diagnostics_);
}

std::vector<Diagnostic> Collector::finish() {
    std::vector<Diagnostic> all = take();
    for (const Severity severity : {Severity::error, Severity::warning}) {
        const std::size_t reported = tallies_[static_cast<std::size_t>(severity)].reported;
        if (reported <= limit_) continue;
        const char* rest = severity == Severity::error ? " more errors are left out"
                                                       : " more warnings are left out";
        all.push_back({"too-many-diagnostics",
                       std::to_string(reported - limit_) + rest,
                       {.file = std::string(file_)},
                       {},
                       severity});
    }
    return all;
}

// Sorting only when twice the limit has gathered keeps the cost of a report constant.
bool Collector::admit(Severity severity, std::uint64_t offset) {
    Tally& tally = tallies_[static_cast<std::size_t>(severity)];
    ++tally.reported;
    if (tally.kept > 0 && (tally.full_from ? tally.kept / 2 : tally.kept) >= limit_) {
        drop_past_limit();
    }
    return !tally.full_from || offset < *tally.full_from;
}

Diagnostic& Collector::keep(Severity severity, std::string_view code, Span span,
                            std::string message) {
    return keep({code, std::move(message), place(span), {}, severity});
}

Diagnostic& Collector::keep(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::error && ok()) status_ = diagnostic;
    ++tallies_[static_cast<std::size_t>(diagnostic.severity)].kept;
    return diagnostics_.emplace_back(std::move(diagnostic));
}

Place Collector::place(Span span) {
    return text_ ? locator().place(span) : Place{std::string(file_), span.begin, span.size()};
}

void Collector::drop_past_limit() {
    sort_by_place(diagnostics_);
    for (Tally& tally : tallies_) tally.kept = 0;
    auto end_of_kept = diagnostics_.begin();
    for (Diagnostic& diagnostic : diagnostics_) {
        Tally& tally = tallies_[static_cast<std::size_t>(diagnostic.severity)];
        if (tally.kept == limit_) continue;
        if (++tally.kept == limit_) tally.full_from = offset_for_sorting(diagnostic.place);
        if (&diagnostic != &*end_of_kept) *end_of_kept = std::move(diagnostic);
        ++end_of_kept;
    }
    diagnostics_.erase(end_of_kept, diagnostics_.end());
}

void sort_by_place(std::span<Diagnostic> diagnostics) {
    const auto is_earlier = [](const Diagnostic& a, const Diagnostic& b) {
        return offset_for_sorting(a.place) < offset_for_sorting(b.place);
    };
    if (std::is_sorted(diagnostics.begin(), diagnostics.end(), is_earlier)) return;
    std::stable_sort(diagnostics.begin(), diagnostics.end(), is_earlier);
}

const Diagnostic* first_error(std::span<const Diagnostic> diagnostics) noexcept {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::error) return &diagnostic;
    }
    return nullptr;
}

}  // namespace rondo::detail
