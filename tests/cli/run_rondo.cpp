#include "run_rondo.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <gtest/gtest.h>

namespace rondo::test {
namespace {

// Both ends close on exec, so a child holds only what it is handed.
struct Channel {
    int reader = -1;
    int writer = -1;
};

Channel open_channel(bool terminal) {
    int ends[2] = {-1, -1};
    if (terminal) {
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
        EXPECT_TRUE(grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
        ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY);
    } else {
        EXPECT_EQ(pipe(ends), 0);
    }
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return {ends[0], ends[1]};
}

std::string read_and_close(int descriptor) {
    std::string bytes;
    char block[65536];
    for (;;) {
        const ssize_t count = read(descriptor, block, sizeof block);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) break;
        bytes.append(block, static_cast<std::size_t>(count));
    }
    close(descriptor);
    return bytes;
}

void write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) break;
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

[[noreturn]] void become(std::vector<std::string> command, RunOptions options) {
    constexpr int could_not_start = 127;
    std::signal(SIGPIPE, SIG_DFL);
    if (!options.folder.empty() && chdir(options.folder.c_str()) != 0) _exit(could_not_start);
    if (!options.stdout_path.empty()) {
        dup2(open(options.stdout_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644), STDOUT_FILENO);
    }
    unsetenv("NO_COLOR");
    setenv("TERM", "xterm", 1);
    // A sanitizer's own status is 1, which would pass for a fault in the input.
    setenv("ASAN_OPTIONS", "exitcode=99", 0);
    setenv("UBSAN_OPTIONS", "exitcode=99", 0);
    for (std::string& setting : options.environment) putenv(setting.data());
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    execvp(words[0], words.data());
    _exit(could_not_start);
}

}  // namespace

Outcome run_program(const std::vector<std::string>& command, const RunOptions& options) {
    // A program may exit without reading its input.
    std::signal(SIGPIPE, SIG_IGN);
    const Channel in = open_channel(false);
    const Channel out = open_channel(false);
    const Channel err = open_channel(options.terminal);
    const pid_t child = fork();
    if (child == 0) {
        dup2(in.reader, STDIN_FILENO);
        dup2(out.writer, STDOUT_FILENO);
        dup2(err.writer, STDERR_FILENO);
        become(command, options);
    }
    for (const int end : {in.reader, out.writer, err.writer}) close(end);

    Outcome outcome;
    std::thread feeder([&] {
        write_all(in.writer, options.input);
        std::this_thread::sleep_for(std::chrono::milliseconds(options.input_pause_ms));
        close(in.writer);
    });
    std::thread listener([&] { outcome.err = read_and_close(err.reader); });
    outcome.out = read_and_close(out.reader);
    feeder.join();
    listener.join();

    int status = 0;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

Outcome run_rondo(const std::vector<std::string>& arguments, const RunOptions& options) {
    std::vector<std::string> command = {rondo_path()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_program(command, options);
}

std::string rondo_path() { return RONDO_COMMAND; }

}  // namespace rondo::test
