#include <cstdio>

#include "framework/command.h"
#include "lsp/serve.h"

namespace rondo::cli {

Command lsp_command() {
    const auto run = [](Console& console) {
        const auto read = [](std::span<char> into) {
            return std::fread(into.data(), 1, into.size(), stdin);
        };
        const auto write = [&](std::string_view bytes) {
            console.print(bytes);
            std::fflush(stdout);
        };
        if (!lsp::serve(native_file_system(), read, write)) console.fail();
    };
    static bool has_stdio = false;
    return {.name = "lsp",
            .summary = "Serve an editor, by the Language Server Protocol",
            .details = "An editor starts it, and talks to it over stdin and stdout.",
            .example = "rondo lsp",
            .arguments = {{"--stdio", "Changes nothing; some editors pass it", &has_stdio}},
            .run = run};
}

}  // namespace rondo::cli
