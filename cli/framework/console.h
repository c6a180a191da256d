// All that a command says goes through a Console, which derives the exit status from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "reports/reporter.h"

namespace rondo::cli {

// What the options that commands share have set.
struct Settings {
    bool strict = false;
    bool json = false;
    std::size_t max_diagnostics = 100;  // of each severity; 0 for all
    std::size_t jobs = 0;               // 0 for one on each core
};

// A reported error means exit status 1, or 2 if its code begins with "io-". So does, under
// --strict, a warning. For one thread at a time.
class Console final : public reports::Reporter {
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

    void receive(const Diagnostic& diagnostic, bool is_shown) override;
    void raise_status(int status);
    void write(std::string_view bytes, bool is_result);
    void flush_results();
    void erase_progress();

    Settings settings_;
    Mode mode_;
    int status_ = 0;
    std::vector<std::variant<Output, Diagnostic>> held_;
    int write_error_ = 0;
    std::int64_t next_progress_ms_ = 0;
    bool shows_progress_ = false;
};

}  // namespace rondo::cli
