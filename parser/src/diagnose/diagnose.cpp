#include "diagnose/diagnose.h"

#include <algorithm>
#include <string>

#include "diagnose/brackets.h"
#include "diagnose/typos.h"
#include "read/headers.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/lone_cr.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/result.h"
#include "syntax/source.h"
#include "syntax/tokenizer.h"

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

std::uint32_t end_of_name(std::string_view text, std::uint32_t begin) {
    const bool raw = text.substr(begin).starts_with("r#");
    const char* end = skip_identifier_characters(text.data() + begin + (raw ? 2 : 0),
                                                 text.data() + text.size(), raw);
    return static_cast<std::uint32_t>(end - text.data());
}

// Builds the error for one failure, and then its notes.
class Diagnosis {
public:
    Diagnosis(const Failure& failure, Locator& locator) : failure_(failure), locator_(locator) {
        Cause cause = find_typo(failure);
        if (cause.code.empty()) cause = failure.is_unexpected() ? unexpected() : wrong_token();
        error_ = {cause.code, std::move(cause.message), locator.place(failure.span)};
    }

    [[nodiscard]] std::string_view code() const { return error_.code; }
    Diagnostic take() { return std::move(error_); }

    // No lost bracket or quote can lead to these errors.
    [[nodiscard]] bool is_about_characters() const {
        return code() == "wrong-encoding" || code() == "invalid-utf8" ||
               code() == "conflict-marker" || code() == "odd-space" || code() == "curly-quote" ||
               code() == "empty-document";
    }

    // Adds a note, unless its place has one.
    void note(Span span, std::string message) {
        const auto is_same = [&](const Note& note) { return note.place.offset == span.begin; };
        if (std::any_of(error_.notes.begin(), error_.notes.end(), is_same)) return;
        error_.notes.push_back({std::move(message), locator_.place(span)});
    }

    // Asks for a separator at `at`, if that is on an earlier line than the error.
    void ask_for(char separator, std::uint32_t at) {
        if (failure_.before().find('\n', at) == std::string_view::npos) return;
        note({at, at}, std::string("is a `") + separator + "` missing here?");
    }

    void note_lost_separator() {
        if (code() == "missing-comma") ask_for(',', failure_.previous.end);
        if (code() == "unquoted-text") note_dot_for_comma();
        if (code() != "missing-colon") return;
        ask_for(':', failure_.context.at_key() ? failure_.previous.end
                                               : end_of_name(failure_.text, failure_.token));
    }

    void note_open_bracket(bool always) {
        // A string or comment that never ends hides the closing brackets after it.
        if (code() == "unclosed-string" || code() == "unclosed-comment") return;
        if (failure_.context.is_root() || failure_.bracket == no_offset) return;
        const Span bracket{failure_.bracket, failure_.bracket + 1};
        if (always || code() == "unclosed-bracket" || code() == "mismatched-bracket") {
            note(bracket, still_open(failure_, locator_).message);
        } else if (code() == "field-outside-struct") {
            note(bracket,
                 "this " + in_backticks(failure_.text.substr(bracket.begin, 1)) + " opens it");
        }
    }

private:
    // The two keys are neighbours, and a `.` that ends an item is no part of a path.
    void note_dot_for_comma() {
        const std::string_view rest = failure_.rest();
        const bool ends_item = rest.size() > 1 && rest[0] == '.' && byte_of(rest[1]) <= ' ';
        if (!ends_item || failure_.context.is_root()) return;
        note({failure_.span.begin, failure_.span.begin + 1}, "is this `.` meant to be a `,`?");
    }

    [[nodiscard]] Cause wrong_token() const {
        std::string message = failure_.message;
        if (const std::size_t hole = message.find('%'); hole != std::string::npos) {
            message.replace(hole, 1, printable(failure_.found(), 48));
        }
        if (failure_.problem == Problem::unknown_extension) {
            Suggestion suggestion(failure_.found());
            for (const ExtensionName& known : known_extensions) suggestion.consider(known.name);
            message += suggestion.hint();
        }
        return {code_of(failure_.problem), std::move(message)};
    }

    [[nodiscard]] std::string expectation() const {
        const std::string closer = in_backticks(std::string(1, failure_.context.closer()));
        switch (failure_.problem) {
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
            const bool is_bare = failure_.text.find_first_of("/#") == std::string_view::npos;
            return {"empty-document", is_bare ? "the text is empty; it needs a value, such as `()`"
                                              : "the text has no value, only comments or headers"};
        }
        if (failure_.rest().empty()) {
            return {"unclosed-bracket", "the text ends inside " +
                                            std::string(describe(failure_.context.kind())) +
                                            "; expected " + expectation()};
        }
        const char first = failure_.rest()[0];
        const std::string found = in_backticks(failure_.found(), longest_token_shown);
        std::string message = "expected " + expectation() + ", found " + found;
        if (is_closing_bracket(first) && first != failure_.context.closer()) {
            return {"mismatched-bracket", at_root ? found + " closes nothing" : message};
        }
        return {code_of(failure_.problem), std::move(message)};
    }

    const Failure& failure_;
    Locator& locator_;
    Diagnostic error_;
};

// The bracket of a container, which comes after its name and any comments.
std::uint32_t opening_bracket_of(std::string_view text, const Node& container) {
    if (container.begin == no_offset) return no_offset;
    Tokenizer tokenizer(text);
    tokenizer.seek(container.begin);
    SyntaxToken token = tokenizer.next();
    while (token.kind != TokenKind::opening_bracket && !token.span.empty())
        token = tokenizer.next();
    return token.span.begin;
}

Failure failure_of_reader(const Storage& storage, const Fault& fault, const Cursor& cursor) {
    Failure failure = failure_of(storage.input.view(), fault);
    failure.context = cursor.context;
    if (!cursor.context.is_root()) failure.bracket = opening_bracket_of(failure.text, *cursor.open);
    const Node* first = cursor.open + (cursor.context.is_root() ? 0 : 1);
    const Node* previous = nullptr;
    for (const Node* item = first; item != cursor.out; item = item->next()) previous = item;
    if (previous == nullptr) return failure;
    failure.previous = ValueAccess::make(&storage, previous).span();
    failure.previous_kind = previous->kind();
    failure.is_first = previous == first;
    return failure;
}

// Without its colon, a first field `size: (1, 2)` reads as a tuple named `size`.
void note_first_field(Diagnosis& diagnosis, std::string_view text, const Value& first) {
    if (first.kind() < Kind::unit || first.name().empty()) return;
    const std::uint32_t name_end = end_of_name(text, first.span().begin);
    if (text[name_end] != '(') diagnosis.ask_for(':', name_end);
}

Diagnostic too_deep_error(const Failure& failure, std::uint32_t max_depth, Locator& locator) {
    return {code_of(failure.problem),
            "the nesting passes the limit of " + std::to_string(max_depth) + " levels",
            locator.place(failure.span)};
}

}  // namespace

Failure failure_of(std::string_view text, const Fault& fault) noexcept {
    const auto offset = [&](const char* at) {
        return static_cast<std::uint32_t>(at - text.data());
    };
    // A fault without a length covers the word or the character that it stands at.
    const char* last = fault.end;
    if (last == fault.begin) last = end_of_word_or_character(last, text.data() + text.size());
    return {.text = text,
            .head = text,
            .message = fault.message,
            .span = {offset(fault.begin), offset(last)},
            .token = offset(fault.token != nullptr ? fault.token : fault.begin),
            .problem = fault.problem};
}

Diagnostic diagnose(const Storage& storage, const Fault& fault, const Cursor& cursor,
                    std::uint32_t max_depth) {
    if (fault.problem == Problem::out_of_memory) return out_of_memory();
    const Failure failure = failure_of_reader(storage, fault, cursor);
    Locator locator(failure.text, storage.file_name());
    if (fault.problem == Problem::too_deep) return too_deep_error(failure, max_depth, locator);
    Diagnosis diagnosis(failure, locator);
    // With the line endings of old Macs, the first `//` takes the rest of the text.
    const bool may_end_in_comment = failure.rest().empty() && !storage.comments.empty();
    const Span cr =
        may_end_in_comment ? find_lone_cr(failure.text, storage.comments.end()[-1]) : Span{};
    if (!cr.empty()) {
        diagnosis.note(cr, lone_cr_message);
    } else if (!diagnosis.is_about_characters()) {
        LostPartner lost = find_lost_partner(failure.text, failure.span.begin);
        if (lost.suspect) diagnosis.note(lost.suspect->span, std::move(lost.suspect->message));
        diagnosis.note_lost_separator();
        if (diagnosis.code() == "field-outside-struct" && failure.context.closer() == ')') {
            note_first_field(diagnosis, failure.text, ValueAccess::make(&storage, cursor.open + 1));
        }
        diagnosis.note_open_bracket(lost.is_unbalanced);
    }
    return diagnosis.take();
}

Diagnostic diagnose_in_window(const Storage& storage, const Fault& fault, const Cursor& cursor,
                              std::uint32_t max_depth, std::string_view head) {
    if (fault.problem == Problem::out_of_memory) return out_of_memory();
    Failure failure = failure_of_reader(storage, fault, cursor);
    failure.head = head;
    Locator locator(failure.text, storage.file_name());
    if (fault.problem == Problem::too_deep) return too_deep_error(failure, max_depth, locator);
    return diagnose_locally(failure, false, locator);
}

Result<> unsupported_kernel(Kernel kernel) RONDO_TRY {
    return Diagnostic{"unsupported-kernel", "this processor or build cannot run the " +
                                                std::string(kernel_name(kernel)) + " kernel"};
}
RONDO_OR_OUT_OF_MEMORY

Note still_open(const Failure& failure, Locator& locator) {
    return {"this " + in_backticks(failure.text.substr(failure.bracket, 1)) + " is still open",
            locator.place({failure.bracket, failure.bracket + 1})};
}

Diagnostic diagnose_locally(const Failure& failure, bool blames_bracket, Locator& locator) {
    Diagnosis diagnosis(failure, locator);
    if (!diagnosis.is_about_characters()) {
        diagnosis.note_lost_separator();
        diagnosis.note_open_bracket(blames_bracket);
    }
    return diagnosis.take();
}

}  // namespace rondo::detail
