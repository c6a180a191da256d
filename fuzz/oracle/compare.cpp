#include "oracle/compare.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "oracle/known_differences.h"
#include "oracle/oracle.h"
#include "oracle/rewriting.h"
#include "rondo/parser.h"
#include "support/invariants.h"

namespace rondo::oracle {
namespace {

Comparison unexplained(std::string problem) { return {Outcome::unexplained, std::move(problem)}; }

// The events hold doubles, and a float that is narrowed from one has been rounded twice.
std::string compare_floats(const Document& document) {
    for (const Value value : document.root().subtree()) {
        if (value.kind() != Kind::floating || !value.suffix().empty()) continue;
        const std::optional<float> expected = read_float(value.text());
        if (!expected || std::bit_cast<std::uint32_t>(*expected) !=
                             std::bit_cast<std::uint32_t>(value.get_or(-*expected))) {
            return "the crate reads another f32 from " + std::string(value.text());
        }
    }
    return {};
}

// Rondo gives no warning for the crate's stumble over a byte literal.
bool lacks_warning(const Document& document, const Rewrite& rewrite) {
    if (rewrite.reason == Outcome::byte_in_unwrapped_some) return false;
    const std::vector<Diagnostic> warnings = document.warnings(SIZE_MAX);
    return std::none_of(warnings.begin(), warnings.end(), [&](const Diagnostic& warning) {
        return warning.code == "crate-incompatible" && warning.place.offset == rewrite.offset;
    });
}

// Rondo has accepted the text. If the crate has not, `rewritten` gets the form that it accepts.
Comparison compare_values(const Document& document, Reading crate, Document& rewritten) {
    Outcome outcome = Outcome::both_accept;
    const auto events = events_of(document);
    while (!crate.accepted || crate.events != events) {
        if (crate.too_deep && nesting_depth(document) > levels_read) return {Outcome::too_deep};
        const Document& current = rewritten.root() ? rewritten : document;
        const std::optional<Rewrite> rewrite = remove_lenient_form(current);
        // After stumbling over a byte literal, the crate may also read another tuple.
        if (crate.accepted && (!rewrite || rewrite->reason != Outcome::byte_in_unwrapped_some))
            return unexplained("the values differ");
        if (!rewrite) return unexplained("only Rondo accepts it; the crate says: " + crate.error);
        // The rewrite is made from the tree, and would drop any text that Rondo had skipped.
        if (std::string violation = fuzz::find_violation(current); !violation.empty())
            return unexplained(std::move(violation));
        if (lacks_warning(current, *rewrite))
            return unexplained("no warning that the crate refuses it");
        if (outcome == Outcome::both_accept) outcome = rewrite->reason;
        rewritten = *parse(rewrite->text);
        if (!rewritten.root()) return unexplained("Rondo rejects " + rewrite->text);
        crate = read(rewrite->text);
    }
    return {outcome};
}

std::string compare_written(const Document& document) {
    const Result<Buffer> written = write_again(document, document.text().size());
    if (!written) return "it cannot be written: " + written.error().message;
    const std::string_view text = written->view();
    const Result<Document> again = parse(Buffer::borrow(text));
    if (!again || !equal(again->root(), document.root())) {
        return "Rondo reads another value from what it wrote: " + std::string(text);
    }
    Document respelt;
    const Comparison comparison = compare_values(*again, read(text), respelt);
    if (comparison.outcome == Outcome::both_accept) return {};
    // A byte literal keeps its spelling, and whether the crate stumbles depends on what follows it.
    if (comparison.outcome == Outcome::byte_in_unwrapped_some) return {};
    return "the crate does not read what Rondo wrote: " + std::string(text);
}

Comparison compare_accepted(const Document& document, Reading crate) {
    Document rewritten;
    Comparison comparison = compare_values(document, std::move(crate), rewritten);
    if (comparison.outcome == Outcome::unexplained || comparison.outcome == Outcome::too_deep)
        return comparison;
    std::string problem = compare_floats(document);
    if (problem.empty()) problem = compare_written(rewritten.root() ? rewritten : document);
    return problem.empty() ? comparison : unexplained(std::move(problem));
}

// The crate has accepted the text, and Rondo has not.
Comparison compare_rejected(std::string_view text, const Diagnostic& error) {
    Result<Document> document = error;
    std::string rewritten(text);
    while (!document) {
        if (!remove_bracketless_some(rewritten, document.error())) {
            return unexplained("only the crate accepts it; Rondo says: " +
                               document.error().message);
        }
        document = parse(rewritten);
    }
    if (!document->extensions().implicit_some)
        return unexplained("a bare `Some` without `implicit_some`");
    Comparison comparison = compare_accepted(*document, read(rewritten));
    return comparison.outcome == Outcome::unexplained ? comparison
                                                      : Comparison{Outcome::some_without_brackets};
}

}  // namespace

Comparison compare(std::string_view text) {
    const Result<Document> document = parse(Buffer::borrow(text));
    Reading crate = read(text);
    if (!document)
        return crate.accepted ? compare_rejected(text, document.error())
                              : Comparison{Outcome::both_reject};
    return compare_accepted(*document, std::move(crate));
}

}  // namespace rondo::oracle
