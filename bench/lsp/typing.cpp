// Typing in the reference level, through the pipes of a real `rondo lsp`.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>

#include "harness/level.h"
#include "harness/rows.h"
#include "harness/system.h"

namespace rondo::bench {
namespace {

// The level with its project, its images and their IDs, so that it has no warning.
std::string write_level_project(const TempFolder& folder) {
    const std::vector<LevelPiece> pieces = level_pieces(5'000);
    write_file(folder / "project.ron", reference_types);
    for (const LevelPiece& piece : pieces) {
        write_file(folder / piece.image.path, piece.image.id);
        write_file(folder / (piece.image.path + ".meta"), "(version: 1, id: \"" + piece.image.id +
                                                              R"(", hash: "xxh3-128:)" +
                                                              piece.image.id + "\")");
    }
    write_file(folder / "a.level", level_ron(pieces));
    run_program({RONDO_COMMAND, "check", "--strict", folder / "a.level"});
    return folder / "a.level";
}

class Typist {
public:
    Typist() : uri_("\"uri\":\"file://" + write_level_project(folder_) + "\"") {
        start();
        const std::string text = read_file(folder_ / "a.level");
        const auto line_of = [&](std::string_view field) {
            const auto end = static_cast<std::ptrdiff_t>(text.find(field, text.size() / 2));
            return static_cast<int>(std::count(text.begin(), text.begin() + end, '\n'));
        };
        property_line = line_of("position: ");
        parent_line = line_of("parent: ");
        std::string escaped;
        for (const char byte : text) {
            if (byte == '\n' || byte == '"' || byte == '\\') escaped += '\\';
            escaped += byte == '\n' ? 'n' : byte;
        }
        send(R"({"id":0,"method":"initialize","params":{"capabilities":{}}})");
        send(R"({"method":"textDocument/didOpen","params":{"textDocument":{)" + uri_ +
             R"(,"text":")" + escaped + "\"}}}");
        require(is_sound(), "the level opens cleanly");
    }
    Typist(const Typist&) = delete;
    Typist& operator=(const Typist&) = delete;
    ~Typist() {
        std::fclose(input_);
        std::fclose(output_);
        waitpid(process_, nullptr, 0);
    }

    // Replaces `length` characters.
    void type(int line, int column, std::size_t length, const std::string& text) {
        is_unchecked_ = true;
        send(R"({"method":"textDocument/didChange","params":{"textDocument":{)" + uri_ +
             R"(},"contentChanges":[{"range":{"start":)" + position(line, column) + R"(,"end":)" +
             position(line, column + static_cast<int>(length)) + R"(},"text":")" + text + "\"}]}}");
    }
    // Waits for the diagnostics.
    bool is_sound() {
        return wait_for("publishDiagnostics").find("\"diagnostics\":[]") != std::string::npos;
    }
    // Waits for the completion, and tells whether it has this text.
    bool completes(int line, int column, std::string_view text) {
        send(R"({"id":1,"method":"textDocument/completion","params":{"textDocument":{)" + uri_ +
             R"(},"position":)" + position(line, column) + "}}");
        return wait_for("\"id\":1").find(text) != std::string::npos;
    }
    // The diagnostics may have come before the completion, and else come now.
    void wait_until_idle() {
        if (is_unchecked_) wait_for("publishDiagnostics");
    }

    [[nodiscard]] double resident_bytes() const {
        std::ifstream pages("/proc/" + std::to_string(process_) + "/statm");
        double count = 0;
        pages >> count >> count;
        return count * static_cast<double>(sysconf(_SC_PAGESIZE));
    }

    int property_line = 0;  // in a piece's `props`
    int parent_line = 0;

private:
    static std::string position(int line, int column) {
        return "{\"line\":" + std::to_string(line) + ",\"character\":" + std::to_string(column) +
               "}";
    }

    void start() {
        int to[2];
        int from[2];
        require(pipe2(to, O_CLOEXEC) == 0 && pipe2(from, O_CLOEXEC) == 0, "there are pipes");
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
        const char* words[] = {RONDO_COMMAND, "lsp", nullptr};
        require(posix_spawn(&process_, words[0], &actions, nullptr, const_cast<char**>(words),
                            environ) == 0,
                "the server starts");
        posix_spawn_file_actions_destroy(&actions);
        close(to[0]);
        close(from[1]);
        input_ = fdopen(to[1], "w");
        output_ = fdopen(from[0], "r");
    }
    void send(const std::string& message) {
        std::fprintf(input_, "Content-Length: %zu\r\n\r\n%s", message.size(), message.c_str());
        std::fflush(input_);
    }
    std::string wait_for(std::string_view text) {
        for (std::size_t size = 0;
             std::fscanf(output_, "Content-Length: %zu\r\n\r\n", &size) == 1;) {
            std::string message(size, '\0');
            require(std::fread(message.data(), 1, size, output_) == size, "the message is whole");
            require(message.find("\"error\":") == std::string::npos, message);
            if (message.find("publishDiagnostics") != std::string::npos) is_unchecked_ = false;
            if (message.find(text) != std::string::npos) return message;
        }
        fail("the server has ended");
    }

    TempFolder folder_;
    std::string uri_;
    pid_t process_ = 0;
    std::FILE* input_ = nullptr;
    std::FILE* output_ = nullptr;
    bool is_unchecked_ = false;
};

// `work` types and waits. What it typed is then deleted again, off the clock.
template <class Work>
Side keystroke(int Typist::*line, int column, const std::string& text, Work work) {
    return self_timed("Rondo", [=] {
        return [=, typist = std::make_unique<Typist>()] {
            const double seconds = seconds_of([&] {
                typist->type(*typist.*line, column, 0, text);
                work(*typist);
            });
            typist->wait_until_idle();
            typist->type(*typist.*line, column, text.size(), "");
            require(typist->is_sound(), "the level is as it was");
            return seconds;
        };
    });
}

Side check_in_new_process() {
    return timed("rondo check", [] {
        TempFolder folder;
        std::string level = write_level_project(folder);
        return [folder = std::move(folder), level = std::move(level)] {
            run_program({RONDO_COMMAND, "check", level});
        };
    });
}

// Each round types a property that no earlier one had, breaks it, and deletes it.
Side memory_after(int changes) {
    return bytes(changes == 10'000 ? "10,000" : "1,000", [changes] {
        Typist typist;
        for (int round = 0; round < changes / 4; ++round) {
            const std::string name = "p" + std::to_string(round);
            const auto change = [&](std::size_t length, const std::string& text) {
                typist.type(typist.property_line, 0, length, text);
                return typist.is_sound();
            };
            change(0, name);
            require(typist.completes(typist.property_line, 1, "active"), "it offers a property");
            change(name.size(), name + ":1,");
            change(name.size() + 3, name + ":");
            require(change(name.size() + 1, ""), "the level is as it was");
        }
        return typist.resident_bytes();
    });
}

}  // namespace

RONDO_BENCH_ROWS(lsp, add_typing_rows) {
    constexpr int in_parent = 21;  // after the opening quote
    rows.add("keystroke to diagnostics, text sound",
             keystroke(&Typist::property_line, 0, " ",
                       [](Typist& typist) { require(typist.is_sound(), "it has no error"); }),
             check_in_new_process(), at_most(2));
    rows.add("keystroke to diagnostics, text broken",
             keystroke(&Typist::property_line, 0, "a",
                       [](Typist& typist) { require(!typist.is_sound(), "it has an error"); }),
             check_in_new_process(), at_most(2));
    rows.add("keystroke to the completion of a property",
             keystroke(&Typist::property_line, 0, "a",
                       [](Typist& typist) {
                           require(typist.completes(typist.property_line, 1, "active"),
                                   "it offers a property");
                       }),
             check_in_new_process(), at_most(2));
    rows.add("keystroke to the completion of an address",
             keystroke(&Typist::parent_line, in_parent, "f",
                       [](Typist& typist) {
                           require(typist.completes(typist.parent_line, in_parent + 1,
                                                    R"("detail":"sprite")"),
                                   "it offers a piece");
                       }),
             check_in_new_process(), at_most(2));
    rows.add("memory after ten times the changes", memory_after(10'000), memory_after(1'000),
             at_most(1.1));
}

}  // namespace rondo::bench
