// Runs the real command, with no shell between.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace rondo::test {

struct RunOptions {
    std::string input{};                     // on stdin, through a pipe
    std::string folder{};                    // the working folder
    std::vector<std::string> environment{};  // "NAME=value", added to ours
    std::string stdout_path{};               // where stdout goes, instead of Outcome::out
    bool terminal = false;                   // stderr is a terminal
    int input_pause_ms = 0;                  // after the input, before stdin is closed
};

struct Outcome {
    int status = 0;  // 128 plus the signal, if one ended it
    std::string out{};
    std::string err{};

    friend bool operator==(const Outcome&, const Outcome&) = default;
    friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
        return stream << "status " << outcome.status << "\nstdout:\n"
                      << outcome.out << "stderr:\n"
                      << outcome.err;
    }
};

//     const Outcome outcome = run_rondo({"check", "-"}, {.input = "[1 2]"});
Outcome run_rondo(const std::vector<std::string>& arguments, const RunOptions& options = {});
// Any program, found on PATH: `command[0]`.
Outcome run_program(const std::vector<std::string>& command, const RunOptions& options = {});
// The absolute path of the command.
std::string rondo_path();

}  // namespace rondo::test
