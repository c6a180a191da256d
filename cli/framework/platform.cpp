#include "framework/platform.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace rondo::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace

#ifdef _WIN32

namespace {

std::string to_utf8(const wchar_t* wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    std::string text(static_cast<std::size_t>(size), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text.data(), size, nullptr, nullptr);
    if (!text.empty()) text.pop_back();
    return text;
}

}  // namespace

std::string upper_case(const std::string& text) {
    // UTF-16 never has more units than UTF-8 has bytes.
    std::wstring wide(text.size() + 1, L'\0');
    MultiByteToWideChar(CP_UTF8, 0, text.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
    return to_utf8(CharUpperW(wide.data()));
}

void prepare_streams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // The code page belongs to the console, which outlives us.
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });
}

std::vector<std::string> utf8_arguments(int count, char** /*values*/) {
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 1; wide != nullptr && i < count; ++i) words.push_back(to_utf8(wide[i]));
    LocalFree(wide);
    return words;
}

bool is_terminal(Stream stream) {
    const HANDLE handle =
        GetStdHandle(stream == Stream::out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0 &&
           SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

#else

void prepare_streams() {
    // A closed stream's number would go to the next file that is opened. The stand-in is open the
    // wrong way round, so that using the stream still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        const int access = stream == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", access) != stream) std::_Exit(2);
    }
    // Dying of these would leave a job over many files half done, with nothing said.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> utf8_arguments(int count, char** values) {
    if (count < 1) return {};
    return {values + 1, values + count};
}

bool is_terminal(Stream stream) {
    return isatty(stream == Stream::out ? STDOUT_FILENO : STDERR_FILENO) != 0 &&
           environment("TERM") != "dumb";
}

#endif

bool wants_colour(Stream stream) { return environment("NO_COLOR").empty() && is_terminal(stream); }

}  // namespace rondo::cli
