#include "framework/console.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>

#include "framework/json_diagnostic.h"
#include "framework/platform.h"

namespace rondo::cli {
namespace {

constexpr int input_at_fault = 1;
constexpr int could_not_run = 2;

constexpr std::int64_t progress_delay_ms = 300;
constexpr std::int64_t progress_interval_ms = 100;

std::int64_t now_ms() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

Colour colour_of(Stream stream) { return wants_colour(stream) ? Colour::ansi : Colour::off; }

}  // namespace

Console::Console(const Settings& settings, Mode mode)
    : Reporter(settings.max_diagnostics), settings_(settings), mode_(mode) {
    const bool shows_progress = mode == Mode::direct && is_terminal(Stream::err);
    next_progress_ms_ = shows_progress ? now_ms() + progress_delay_ms : INT64_MAX;
}

void Console::print(std::string_view bytes) { write(bytes, true); }

Colour Console::colour() const {
    static const Colour colour = colour_of(Stream::out);
    return colour;
}

void Console::say(std::string_view line) { write(std::string(line) + '\n', false); }

void Console::receive(const Diagnostic& diagnostic, bool is_shown) {
    if (diagnostic.severity == Severity::error) {
        const bool blames_system =
            diagnostic.code.starts_with("io-") || diagnostic.code == out_of_memory().code;
        raise_status(blames_system ? could_not_run : input_at_fault);
    } else if (settings_.strict) {
        raise_status(input_at_fault);
    }

    if (!is_shown) return;
    if (mode_ == Mode::held) {
        held_.emplace_back(diagnostic);
    } else if (settings_.json) {
        write(to_json_line(diagnostic), true);
    } else {
        write(to_string(diagnostic, colour_of(Stream::err)), false);
    }
}

void Console::fail() { raise_status(input_at_fault); }

void Console::refuse(std::string_view message) {
    raise_status(could_not_run);
    say("rondo: error: " + std::string(message));
}

void Console::progress(std::string_view action, std::size_t done, std::size_t total) {
    if (next_progress_ms_ == INT64_MAX || now_ms() < next_progress_ms_) return;
    std::string line = std::string(action) + ' ' + std::to_string(done);
    if (total != 0) line += '/' + std::to_string(total);
    write(line, false);
    shows_progress_ = true;
    next_progress_ms_ = now_ms() + progress_interval_ms;
}

void Console::take(const Console& held) {
    for (const auto& item : held.held_) {
        if (const Output* output = std::get_if<Output>(&item)) {
            write(output->bytes, output->is_result);
        } else {
            report(std::get<Diagnostic>(item));
        }
    }
    raise_status(held.status_);
    count_left_out_of(held);
}

int Console::finish() {
    const std::string rest = left_out();
    if (!rest.empty()) say("rondo: " + rest + " not shown; --max-diagnostics 0 shows all");

    erase_progress();
    flush_results();
    if (write_error_ == EPIPE) {
        // The reader has had enough, as `head` does, and needs no message.
        raise_status(could_not_run);
    } else if (write_error_ != 0) {
        refuse(std::string("cannot write to stdout: ") + std::strerror(write_error_));
    }
    return status_;
}

void Console::raise_status(int status) { status_ = std::max(status_, status); }

void Console::write(std::string_view bytes, bool is_result) {
    if (bytes.empty()) return;
    if (mode_ == Mode::held) {
        held_.emplace_back(Output{std::string(bytes), is_result});
        return;
    }
    erase_progress();
    if (!is_result) {
        // Keeps the order where both streams reach one terminal or log.
        flush_results();
        std::fwrite(bytes.data(), 1, bytes.size(), stderr);
    } else if (write_error_ == 0 &&
               std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
        write_error_ = errno != 0 ? errno : EIO;
    }
}

void Console::flush_results() {
    if (write_error_ == 0 && std::fflush(stdout) != 0) write_error_ = errno != 0 ? errno : EIO;
}

void Console::erase_progress() {
    if (shows_progress_) std::fputs("\r\x1b[K", stderr);
    shows_progress_ = false;
}

}  // namespace rondo::cli
