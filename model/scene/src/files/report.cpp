#include "files/report.h"

#include <algorithm>

#include <absl/strings/str_cat.h>

namespace rondo::detail::inline scenes {

std::string chain_of(std::span<const std::string> links) {
    constexpr std::size_t shown_at_each_end = 10;
    std::string chain;
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (i == shown_at_each_end && links.size() > (2 * shown_at_each_end) + 1) {
            i = links.size() - shown_at_each_end;
            absl::StrAppend(&chain, "(", i - shown_at_each_end, " more) -> ");
        }
        chain += printable(links[i], 200) + " -> ";
    }
    return chain + printable(links.front(), 200);
}

const Diagnostic* first_error(std::span<const Diagnostic> diagnostics) noexcept {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::error) return &diagnostic;
    }
    return nullptr;
}

Diagnostic& Report::add(Severity severity, std::string_view code, Span span, std::string message) {
    diagnostics_.push_back({code, std::move(message), locator().place(span), {}, severity});
    return diagnostics_.back();
}

void Report::add(const Diagnostic& diagnostic) {
    if (admit(diagnostic.severity)) diagnostics_.push_back(diagnostic);
}

void Report::note(Diagnostic* diagnostic, std::string_view message, Span span) {
    if (diagnostic == nullptr) return;
    diagnostic->notes.push_back({std::string(message), locator().place(span)});
}

void Report::unknown_field(const Value& value, std::initializer_list<std::string_view> known) {
    warn("unknown-field", value.field_span(), [&] {
        Suggestion suggestion(value.field_name());
        for (const std::string_view name : known) suggestion.consider(name);
        return "unknown field " + in_backticks(value.field_name()) + suggestion.hint();
    });
}

void Report::ignore(const Value& value, Kind kind, std::string_view field) {
    warn("wrong-kind", value.span(), [&] {
        return in_backticks(field) + " is ignored: expected " + std::string(describe(kind)) +
               ", found " + std::string(describe(value.kind()));
    });
}

bool Report::accept_version() {
    const Value root = document_->root();
    const Span start{root.span().begin, root.span().begin};
    if (!is_struct(root)) {
        fail("wrong-kind", start, [&] {
            return "expected a struct such as `(version: 1, ...)`, found " +
                   std::string(describe(root.kind()));
        });
        return false;
    }
    const Value version = root["version"];
    WideInteger number;
    if (!version) {
        warn("missing-field", start, [] { return "there is no `version`; it is read as 1"; });
    } else if (!version.read(number) || number.negative || number == WideInteger{}) {
        fail("bad-version", version.span(),
             [] { return "`version` must be an integer from 1 up"; });
    } else if (number != WideInteger{.low = 1}) {
        fail("newer-version", version.span(), [&] {
            return "this file has version " + printable(version.text(), 60) +
                   ", and this release of Rondo reads only version 1";
        });
    }
    return !has_failed();
}

Locator& Report::locator() {
    if (!locator_) locator_.emplace(document_->locator());
    return *locator_;
}

std::vector<Diagnostic> Report::finish() {
    std::stable_sort(diagnostics_.begin(), diagnostics_.end(),
                     [](const auto& a, const auto& b) { return a.place.offset < b.place.offset; });
    for (const Severity severity : {Severity::error, Severity::warning}) {
        const std::size_t count = counts_[static_cast<std::size_t>(severity)];
        if (count <= limit_) continue;
        const char* what = severity == Severity::error ? "errors" : "warnings";
        diagnostics_.push_back({"too-many-diagnostics",
                                absl::StrCat(count - limit_, " more ", what, " are left out"),
                                {.file = std::string(document_->file())},
                                {},
                                severity});
    }
    return std::move(diagnostics_);
}

}  // namespace rondo::detail::inline scenes
