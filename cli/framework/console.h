// All that a command says goes through a Console, which derives the exit status from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rondo/diagnostic.h"
#include "rondo/document.h"
#include "rondo/result.h"

namespace rondo::cli {

// What the options that commands share have set.
struct Settings {
    bool strict = false;
    bool json = false;
    std::size_t max_diagnostics = 100;  // of each severity; 0 for all
    std::size_t jobs = 0;               // 0 for one on each core
};

// For one thread at a time.
class Console {
public:
    // A held console writes nothing: it keeps what it is told for another to take().
    enum class Mode : std::uint8_t { direct, held };

    explicit Console(const Settings& settings, Mode mode = Mode::direct);

    // Results, to stdout, byte for byte. Pass a user's text through printable() first.
    void print(std::string_view bytes);
    // Whether results may be coloured.
    [[nodiscard]] Colour colour() const;
    // A line for people, to stderr, such as a summary. The newline is added.
    void say(std::string_view line);

    // An error means exit status 1, or 2 if its code begins with "io-". So does, under --strict,
    // a warning.
    void report(const Diagnostic& diagnostic);
    void report(std::span<const Diagnostic> diagnostics);
    void report_warnings(const Document& document);
    // Reports every error in a text whose parse has failed with `first`.
    void report_syntax_errors(std::string_view text, const Diagnostic& first);
    // Whether it succeeded. If not, its error is reported.
    template <class T>
    bool accept(const Result<T>& result) {
        if (!result) report(result.error());
        return result.ok();
    }
    // Exit status 1 with no diagnostic: the files differ, or need formatting.
    void fail();
    // Wrong usage that the argument parser cannot see: the message, and exit status 2.
    void refuse(std::string_view message);
    // Whether the exit status is no longer 0. Test it before replacing a file.
    [[nodiscard]] bool has_failed() const { return status_ != 0; }

    // Shows "action 12/80" on a terminal, once the job has taken long enough. Call it freely.
    void progress(std::string_view action, std::size_t done, std::size_t total);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    // Says what `held` was told, in the same order.
    void take(const Console& held);
    // Counts the diagnostics that were left out, flushes, and returns the exit status.
    [[nodiscard]] int finish();

private:
    struct Output {
        std::string bytes;
        bool is_result;
    };

    void raise_status(int status);
    void write(std::string_view bytes, bool is_result);
    void flush_results();
    void erase_progress();

    Settings settings_;
    Mode mode_;
    int status_ = 0;
    std::vector<std::variant<Output, Diagnostic>> held_;
    std::size_t shown_[2] = {};  // by Severity
    std::size_t left_out_[2] = {};
    bool has_uncounted_warnings_ = false;
    int write_error_ = 0;
    std::int64_t next_progress_ms_ = 0;
    bool shows_progress_ = false;
};

}  // namespace rondo::cli
