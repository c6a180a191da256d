#include "syntax/tolerant/errors.h"

#include <algorithm>
#include <string>

#include "diagnose/diagnose.h"
#include "diagnose/typos.h"
#include "rondo/detail/quoting.h"
#include "syntax/tokenizer.h"

namespace rondo::detail {
namespace {

using ErrorForm = SyntaxError::Form;

// With the offset of its line ending.
Span line_around(std::string_view text, std::uint64_t offset) noexcept {
    const auto at = static_cast<std::size_t>(offset);
    return {static_cast<std::uint32_t>(at == 0 ? 0 : text.rfind('\n', at - 1) + 1),
            static_cast<std::uint32_t>(std::min(text.find('\n', at), text.size()))};
}

// The strict parser stops at or after a typo, sometimes far after. Its error stands for one of ours
// only if it leads the reader to the same line.
const SyntaxError* find_same_typo(const Array<SyntaxError>& errors, const Diagnostic& first,
                                  std::string_view text) noexcept {
    const Span own_line = line_around(text, first.place.offset);
    Span named[3] = {own_line, own_line, own_line};
    for (std::size_t i = 0; i < std::min<std::size_t>(first.notes.size(), 2); ++i) {
        named[i + 1] = line_around(text, first.notes[i].place.offset);
    }
    const SyntaxError* same = nullptr;
    for (const SyntaxError& error : errors) {
        const std::uint32_t at = error.failure.span.begin;
        if (at == first.place.offset && error.form != ErrorForm::lost_closer) return &error;
        if (at > first.place.offset && (same != nullptr || at > own_line.end)) break;
        const auto holds = [&](Span line) { return line.begin <= at && at <= line.end; };
        const bool is_further_closer = same != nullptr && same->failure.span.begin == at;
        if (!is_further_closer && std::any_of(named, named + 3, holds)) same = &error;
    }
    return same;
}

// Where a text is cut off inside an item, the strict parser's error also names the innermost
// closer.
const SyntaxError* find_named_closer(const Array<SyntaxError>& errors, const Diagnostic& first,
                                     std::string_view text) noexcept {
    if (first.place.offset != text.size() || first.notes.empty()) return nullptr;
    return std::find_if(errors.begin(), errors.end(), [&](const SyntaxError& error) {
        return error.form == ErrorForm::lost_closer &&
               error.failure.bracket == first.notes.back().place.offset;
    });
}

Diagnostic explain_lost_opener(const Failure& failure, Locator& locator) {
    if (failure.bracket == no_offset) {
        return {"mismatched-bracket", "an opening bracket seems to be missing here",
                locator.place(failure.span)};
    }
    const char closer = failure.text[failure.bracket];
    const char opener = closer == ')' ? '(' : closer == ']' ? '[' : '{';
    return {"mismatched-bracket",
            std::string("a `") + opener + "` seems to be missing here",
            locator.place(failure.span),
            {{std::string("this `") + closer + "` has no partner",
              locator.place({failure.bracket, failure.bracket + 1})}}};
}

Diagnostic explain_lost_closer(const SyntaxError& error, Locator& locator) {
    const Failure& failure = error.failure;
    Diagnostic lost{"unclosed-bracket",
                    std::string("a `") + failure.context.closer() + "` seems to be missing here",
                    locator.place(failure.span)};
    if (error.further_closers != 0) {
        lost.message += ", and " + std::to_string(error.further_closers) + " more after it";
    }
    if (failure.bracket != no_offset) lost.notes.push_back(still_open(failure, locator));
    return lost;
}

Diagnostic explain_extra_token(Failure failure, Locator& locator) {
    const Place place = locator.place(failure.span);
    const std::string found = in_backticks(failure.found(), 40);
    if (failure.found().find_first_of("([{") == 0) {
        return {"unclosed-bracket", "this " + found + " seems to have no partner", place};
    }
    if (failure.found().find_first_of(")]}") == 0) {
        return {"mismatched-bracket", "this " + found + " seems to have no partner", place};
    }
    // A decimal comma fits after a number, and in a map the digits after it pass for a key.
    failure.problem = failure.found() == "," ? Problem::expected_end : Problem::expected_field;
    if (Cause cause = find_typo(failure); cause.code == "decimal-comma") {
        return {cause.code, std::move(cause.message), place};
    }
    return {"unexpected-text", found + " does not fit with what follows it", place};
}

}  // namespace

void tidy_errors(SyntaxStorage& tree) noexcept {
    Array<SyntaxError>& errors = tree.later_errors;
    const Diagnostic& first = tree.strict_parse.error();
    // In the wrong encoding, nothing else means anything.
    if (first.code == "wrong-encoding") return errors.clear();
    // A lost bracket is found after the comments and broken tokens that follow its place.
    const auto is_earlier = [](const SyntaxError& a, const SyntaxError& b) {
        return a.failure.span.begin < b.failure.span.begin;
    };
    if (!std::is_sorted(errors.begin(), errors.end(), is_earlier)) {
        std::stable_sort(errors.begin(), errors.end(), is_earlier);
    }
    const bool is_typo = !tree.strict_parse.ok() && first.code != "too-deep";
    const SyntaxError* same = is_typo ? find_same_typo(errors, first, tree.input.view()) : nullptr;
    const bool ends_in_item = same != nullptr && same->form == ErrorForm::fault;
    const SyntaxError* closer =
        ends_in_item ? find_named_closer(errors, first, tree.input.view()) : nullptr;
    std::size_t kept = 0;
    for (const SyntaxError& error : errors) {
        if (&error == same || &error == closer) continue;
        SyntaxError* last = kept == 0 ? nullptr : &errors[kept - 1];
        if (last != nullptr && last->form == ErrorForm::lost_closer && error.form == last->form &&
            last->failure.span == error.failure.span) {
            last->further_closers += 1 + error.further_closers;
        } else {
            errors[kept++] = error;
        }
    }
    errors.set_size(kept);
}

Diagnostic explain_error(const SyntaxError& error, Locator& locator) {
    switch (error.form) {
        case ErrorForm::lost_opener:
            return explain_lost_opener(error.failure, locator);
        case ErrorForm::lost_closer:
            return explain_lost_closer(error, locator);
        case ErrorForm::lost_value:
            return {"expected-value", "a value seems to be missing here",
                    locator.place(error.failure.span)};
        case ErrorForm::extra_token:
            return explain_extra_token(error.failure, locator);
        default:
            return diagnose_locally(error.failure, error.form == ErrorForm::wrong_opener, locator);
    }
}

}  // namespace rondo::detail
