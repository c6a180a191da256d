#include "diagnose/diagnose.h"

#include <algorithm>
#include <optional>
#include <string>

#include "diagnose/brackets.h"
#include "diagnose/slips.h"
#include "read/headers.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/result.h"

namespace rondo::detail {
namespace {

std::string_view code_of(Problem problem) {
    constexpr std::string_view codes[] = {
        "expected-value",       "expected-field",   "missing-colon",      "missing-comma",
        "trailing-text",        "too-deep",         "invalid-utf8",       "unclosed-string",
        "unclosed-comment",     "invalid-escape",   "invalid-character",  "invalid-number",
        "integer-out-of-range", "invalid-range",    "invalid-identifier", "invalid-some",
        "invalid-header",       "unknown-extension"};
    return codes[static_cast<int>(problem) - static_cast<int>(Problem::expected_value)];
}

constexpr std::size_t longest_token_shown = 40;

bool is_closing_bracket(char c) { return c == ')' || c == ']' || c == '}'; }

class Diagnosis {
public:
    Diagnosis(const Storage& storage, const Fault& fault, const Cursor& cursor)
        : storage_(storage),
          fault_(fault),
          cursor_(cursor),
          failure_(describe_failure()),
          locator_(failure_.text, storage.file_name()) {}

    Diagnostic run(std::uint32_t max_depth) {
        if (fault_.problem == Problem::too_deep) {
            return {code_of(fault_.problem),
                    "the nesting passes the limit of " + std::to_string(max_depth) + " levels",
                    locator_.place(failure_.span)};
        }
        Cause cause = find_slip(failure_);
        if (cause.code.empty()) cause = failure_.is_unexpected() ? unexpected() : wrong_token();
        Diagnostic error{cause.code, std::move(cause.message), locator_.place(failure_.span)};
        if (const std::optional<Span> cr = find_cr_in_line_comment()) {
            error.notes.push_back(
                {"a CR alone does not end a `//` comment; save the file with LF "
                 "or CRLF line endings",
                 locator_.place(*cr)});
        } else if (!is_about_characters(cause.code)) {
            add_notes(error);
        }
        return error;
    }

private:
    // No lost bracket or quote can lead to these.
    static bool is_about_characters(std::string_view code) {
        return code == "wrong-encoding" || code == "invalid-utf8" || code == "conflict-marker" ||
               code == "odd-space" || code == "curly-quote" || code == "empty-document";
    }

    // With the line endings of old Macs, the first `//` takes the rest of the text.
    [[nodiscard]] std::optional<Span> find_cr_in_line_comment() const {
        if (storage_.comments.empty() || !failure_.rest().empty()) return std::nullopt;
        const Span last = storage_.comments.end()[-1];
        const std::string_view comment = failure_.text.substr(last.begin, last.size());
        const std::size_t cr = comment.find('\r');
        if (!comment.starts_with("//") || comment.find_first_not_of("\r \t", cr) == comment.npos) {
            return std::nullopt;
        }
        const auto at = static_cast<std::uint32_t>(last.begin + cr);
        return Span{at, at + 1};
    }

    [[nodiscard]] Failure describe_failure() const {
        const std::string_view text = storage_.input.view();
        const auto offset = [&](const char* at) {
            return static_cast<std::uint32_t>(at - text.data());
        };
        const char* end = text.data() + text.size();
        // A fault without a length covers the word or the character that it stands at.
        const char* last = fault_.end;
        if (last == fault_.begin && last != end) {
            last = std::max(skip_identifier_characters(last, end, false),
                            last + std::max(decode_utf8(last, end).size, 1U));
        }
        const Node* first = cursor_.open + (cursor_.context.is_root() ? 0 : 1);
        const Node* previous = nullptr;
        for (const Node* item = first; item != cursor_.out; item = item->next()) previous = item;
        return {text,
                fault_.problem,
                {offset(fault_.begin), offset(last)},
                offset(fault_.token != nullptr ? fault_.token : fault_.begin),
                cursor_.context,
                previous != nullptr ? ValueAccess::make(&storage_, previous) : Value(),
                previous == first};
    }

    [[nodiscard]] std::string_view found_text() const {
        return failure_.rest().substr(0, failure_.span.size());
    }

    [[nodiscard]] Cause wrong_token() const {
        std::string message = fault_.message;
        if (const std::size_t hole = message.find('%'); hole != std::string::npos) {
            message.replace(hole, 1, printable(found_text(), 48));
        }
        if (fault_.problem == Problem::unknown_extension) {
            Suggestion suggestion(found_text());
            for (const ExtensionName& known : known_extensions) suggestion.consider(known.name);
            message += suggestion.hint();
        }
        return {code_of(fault_.problem), std::move(message)};
    }

    [[nodiscard]] std::string expectation() const {
        const std::string closer = in_backticks(std::string(1, failure_.context.closer()));
        switch (fault_.problem) {
            case Problem::expected_value:
                return "a value";
            case Problem::expected_field:
                return "a field's name or " + closer;
            case Problem::expected_colon:
                return failure_.context.at_key() ? "`:` after the key"
                                                 : "`:` after the field's name";
            case Problem::expected_separator:
                return "`,` or " + closer;
            default:
                return "the end of the text after its one value";
        }
    }

    [[nodiscard]] Cause unexpected() const {
        const bool at_root = failure_.context.is_root();
        if (failure_.rest().empty() && at_root) {
            const bool is_bare = storage_.comments.empty() && storage_.headers.empty();
            return {"empty-document", is_bare ? "the text is empty; it needs a value, such as `()`"
                                              : "the text has no value, only comments or headers"};
        }
        if (failure_.rest().empty()) {
            return {"unclosed-bracket", "the text ends inside " +
                                            std::string(describe(failure_.context.kind())) +
                                            "; expected " + expectation()};
        }
        const char found = failure_.rest()[0];
        std::string message = "expected " + expectation() + ", found " +
                              in_backticks(found_text(), longest_token_shown);
        if (is_closing_bracket(found) && found != failure_.context.closer()) {
            return {"mismatched-bracket",
                    at_root ? in_backticks(found_text(), longest_token_shown) + " closes nothing"
                            : message};
        }
        return {code_of(fault_.problem), std::move(message)};
    }

    // The innermost bracket that is still open, after its name and any comments.
    [[nodiscard]] Span open_bracket() const {
        std::uint32_t at = cursor_.open->begin;
        const Span* comment =
            std::partition_point(storage_.comments.begin(), storage_.comments.end(),
                                 [&](Span span) { return span.begin < at; });
        while (failure_.text[at] != '(' && failure_.text[at] != '[' && failure_.text[at] != '{') {
            const bool in_comment = comment != storage_.comments.end() && comment->begin == at;
            at = in_comment ? comment++->end : at + 1;
        }
        return {at, at + 1};
    }

    [[nodiscard]] std::optional<Suspect> ask_for(char separator, std::uint32_t at) const {
        if (failure_.before().find('\n', at) == std::string_view::npos) return std::nullopt;
        return Suspect{{at, at}, std::string("is a `") + separator + "` missing here?"};
    }

    // One that was due on an earlier line.
    [[nodiscard]] std::optional<Suspect> find_lost_separator(std::string_view code) const {
        const std::uint32_t previous_end = failure_.previous.span().end;
        if (code == "missing-comma") return ask_for(',', previous_end);
        if (code == "missing-colon" && failure_.context.at_key()) return ask_for(':', previous_end);
        if (code == "missing-colon") return ask_for(':', end_of_name(failure_.token));
        if (code != "field-outside-struct" || failure_.context.closer() != ')') return std::nullopt;
        // Without its colon, a first field `size: (1, 2)` reads as a tuple named `size`.
        const Value first = ValueAccess::make(&storage_, cursor_.open + 1);
        if (!failure_.previous || first.kind() < Kind::unit || first.name().empty())
            return std::nullopt;
        const std::uint32_t name_end = end_of_name(first.span().begin);
        return failure_.text[name_end] == '(' ? std::nullopt : ask_for(':', name_end);
    }

    [[nodiscard]] std::uint32_t end_of_name(std::uint32_t begin) const {
        const std::string_view text = failure_.text;
        const bool raw = text.substr(begin).starts_with("r#");
        const char* end = skip_identifier_characters(text.data() + begin + (raw ? 2 : 0),
                                                     text.data() + text.size(), raw);
        return static_cast<std::uint32_t>(end - text.data());
    }

    void add_notes(Diagnostic& error) {
        LostPartner lost = find_lost_partner(failure_.text, failure_.span.begin);
        std::vector<Suspect> suspects;
        if (lost.suspect) suspects.push_back(std::move(*lost.suspect));
        if (auto separator = find_lost_separator(error.code))
            suspects.push_back(std::move(*separator));
        const bool concerns_bracket = lost.is_unbalanced || error.code == "unclosed-bracket" ||
                                      error.code == "mismatched-bracket" ||
                                      error.code == "field-outside-struct" ||
                                      error.code == "expected-field";
        if (concerns_bracket && !failure_.context.is_root()) {
            const Span bracket = open_bracket();
            suspects.push_back({bracket, "this " +
                                             in_backticks(failure_.text.substr(bracket.begin, 1)) +
                                             " is still open"});
        }
        for (Suspect& suspect : suspects) {
            const auto is_same = [&](const Note& note) {
                return note.place.offset == suspect.span.begin;
            };
            if (std::any_of(error.notes.begin(), error.notes.end(), is_same)) continue;
            error.notes.push_back({std::move(suspect.message), locator_.place(suspect.span)});
        }
    }

    const Storage& storage_;
    const Fault& fault_;
    const Cursor& cursor_;
    Failure failure_;
    Locator locator_;
};

}  // namespace

Diagnostic diagnose(const Storage& storage, const Fault& fault, const Cursor& cursor,
                    std::uint32_t max_depth) {
    if (fault.problem == Problem::out_of_memory) return out_of_memory();
    return Diagnosis(storage, fault, cursor).run(max_depth);
}

}  // namespace rondo::detail
