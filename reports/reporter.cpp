#include "reports/reporter.h"

#include <iterator>

#include "rondo/foreign_files.h"
#include "rondo/path.h"

namespace rondo::reports {
namespace {

std::string count_more(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " more " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace

// Each severity has its own count, so that warnings never crowd out an error.
void Reporter::report(const Diagnostic& diagnostic) {
    const auto severity = static_cast<std::size_t>(diagnostic.severity);
    const bool is_shown = limit_ == 0 || shown_[severity] != limit_;
    ++(is_shown ? shown_ : left_out_)[severity];
    receive(diagnostic, is_shown);
}

void Reporter::report(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

// Each is built in order to be counted, so a file that is all warnings needs an end.
std::size_t Reporter::most_to_count() const {
    constexpr std::size_t most_beyond = 10'000;
    return limit_ == 0 || limit_ > SIZE_MAX - most_beyond ? SIZE_MAX : limit_ + most_beyond;
}

void Reporter::report_warnings(const Document& document) {
    const std::vector<Diagnostic> warnings = document.warnings(most_to_count());
    if (warnings.size() == most_to_count()) has_uncounted_warnings_ = true;
    report(warnings);
}

void Reporter::report_syntax_errors(std::string_view text, const Diagnostic& first) {
    if (first.code == out_of_memory().code) return report(first);
    report_errors_of(*parse_tolerant(Buffer::borrow(text), {.file = first.place.file}), first);
}

void Reporter::report_errors_of(const SyntaxTree& tree, const Diagnostic& first) {
    const std::vector<Diagnostic> errors = *tree.errors(limit_ == 0 ? SIZE_MAX : limit_);
    // If memory is too short for the others, the first error is still worth having.
    if (errors.empty()) return report(first);
    report(errors);
    left_out_[static_cast<std::size_t>(Severity::error)] += tree.error_count() - errors.size();
}

const Document* Reporter::parse(Parser& parser, Buffer text, std::string_view file) {
    const std::string_view bytes = text.view();
    if (path::extension(file) == ".meta" && is_foreign_meta(bytes)) return nullptr;
    const Result<Value> root = parser.parse(std::move(text), file);
    if (root) return &parser.document();
    report_syntax_errors(bytes, root.error());
    return nullptr;
}

void Reporter::count_left_out_of(const Reporter& other) {
    for (std::size_t i = 0; i < std::size(left_out_); ++i) left_out_[i] += other.left_out_[i];
    has_uncounted_warnings_ = has_uncounted_warnings_ || other.has_uncounted_warnings_;
}

std::string Reporter::left_out() const {
    const std::size_t errors = left_out_[static_cast<std::size_t>(Severity::error)];
    const std::size_t warnings = left_out_[static_cast<std::size_t>(Severity::warning)];
    std::string rest = errors == 0 ? "" : count_more(errors, "error");
    if (warnings == 0) return rest;
    rest += errors == 0 ? "" : " and ";
    return rest + (has_uncounted_warnings_ ? "at least " : "") + count_more(warnings, "warning");
}

}  // namespace rondo::reports
