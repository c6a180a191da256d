#include "common/child_process.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <cstdlib>
#include <filesystem>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

// NOLINTNEXTLINE(readability-redundant-declaration): only some systems' headers declare it.
extern "C" char** environ;
#endif

namespace rondo::cli {

#ifdef _WIN32

namespace {

std::wstring widened(const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).native();
}

// A program splits its command line itself. Backslashes are special only before a quote.
void append_argument(std::wstring& line, const std::wstring& word) {
    line += L'"';
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') line.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        line += letter;
    }
    line.append(backslashes, L'\\').append(L"\" ");
}

}  // namespace

std::optional<int> run_program(std::vector<std::string> words, const std::string& output_file) {
    // CreateProcess would look in the working folder first, which holds other people's files.
    const wchar_t* folders = _wgetenv(L"PATH");
    std::wstring program(32768, L'\0');
    if (folders == nullptr ||
        SearchPathW(folders, widened(words[0]).c_str(), L".exe", static_cast<DWORD>(program.size()),
                    program.data(), nullptr) == 0) {
        return {};
    }
    std::wstring line;
    for (const std::string& word : words) append_argument(line, widened(word));
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput = CreateFileW(output_file.empty() ? L"NUL" : widened(output_file).c_str(),
                                     GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                     OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (startup.hStdOutput == INVALID_HANDLE_VALUE) return {};
    PROCESS_INFORMATION child{};
    const bool has_started =
        CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                       nullptr, nullptr, &startup, &child) != 0;
    CloseHandle(startup.hStdOutput);
    if (!has_started) return {};
    DWORD status = 0;
    const bool has_ended = WaitForSingleObject(child.hProcess, INFINITE) == WAIT_OBJECT_0 &&
                           GetExitCodeProcess(child.hProcess, &status) != 0;
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    if (!has_ended) return {};
    return static_cast<int>(status);
}

#else

std::optional<int> run_program(std::vector<std::string> words, const std::string& output_file) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return {};
    int error = 0;
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        const bool is_kept = stream == STDOUT_FILENO && !output_file.empty();
        error |= posix_spawn_file_actions_addopen(
            &actions, stream, is_kept ? output_file.c_str() : "/dev/null", O_RDWR, 0);
    }
    pid_t child = 0;
    if (error == 0) {
        error =
            posix_spawnp(&child, words[0].c_str(), &actions, nullptr, arguments.data(), environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return {};

    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return {};
    }
    if (!WIFEXITED(status)) return {};
    return WEXITSTATUS(status);
}

#endif

}  // namespace rondo::cli
