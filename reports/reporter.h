// Where diagnostics go: to a terminal, or to an editor.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "rondo/parser.h"
#include "rondo/syntax_tree.h"

namespace rondo::reports {

// It counts what it is told, and shows only so many of each severity. For one thread at a time.
class Reporter {
public:
    void report(const Diagnostic& diagnostic);
    void report(std::span<const Diagnostic> diagnostics);
    void report_warnings(const Document& document);
    // Reports every error in a text whose parse has failed with `first`.
    virtual void report_syntax_errors(std::string_view text, const Diagnostic& first);
    // Whether it succeeded. If not, its error is reported.
    template <class T>
    bool accept(const Result<T>& result) {
        if (!result) report(result.error());
        return result.ok();
    }
    // Parses a file's text, whose bytes must outlive the call: a failure reads them again. The
    // document is the parser's. Null after reporting every error, and for another engine's `.meta`,
    // which is not ours to check or format.
    [[nodiscard]] const Document* parse(Parser& parser, Buffer text, std::string_view file);

    // How many diagnostics of one search are worth building, to show or to count them.
    [[nodiscard]] std::size_t most_to_count() const;
    // Such as "2 more errors and 1 more warning". Empty if all were shown.
    [[nodiscard]] std::string left_out() const;

protected:
    // A `limit` of 0 shows all.
    explicit Reporter(std::size_t limit) : limit_(limit) {}
    Reporter(const Reporter&) = default;
    Reporter& operator=(const Reporter&) = default;
    ~Reporter() = default;

    // Gets each diagnostic, also those past the limit.
    virtual void receive(const Diagnostic& diagnostic, bool is_shown) = 0;
    void report_errors_of(const SyntaxTree& tree, const Diagnostic& first);
    void count_left_out_of(const Reporter& other);

private:
    std::size_t limit_;
    std::size_t shown_[2] = {};  // by Severity
    std::size_t left_out_[2] = {};
    bool has_uncounted_warnings_ = false;
};

}  // namespace rondo::reports
