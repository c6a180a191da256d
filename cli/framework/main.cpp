// Finds the command that the first words name, reads its arguments and runs it.
#include <algorithm>
#include <cstdio>
#include <new>
#include <span>

#include "framework/command.h"
#include "framework/platform.h"
#include "framework/wildcards.h"

namespace rondo::cli {
namespace {

using Words = std::span<const std::string>;

// "save " for the group `save`, or nothing for the top level.
bool is_below(const Command& command, std::string_view prefix) {
    return command.name.starts_with(prefix);
}

std::string overview(std::span<const Command> commands, const std::string& prefix) {
    std::size_t width = 0;
    for (const Command& command : commands) width = std::max(width, command.name.size());
    std::string text = "Usage: rondo " + prefix + "COMMAND [OPTIONS] ARGUMENTS\n\nCommands:\n";
    std::string_view example;
    for (const Command& command : commands) {
        if (!is_below(command, prefix)) continue;
        text.append("  ").append(command.name).append(width + 2 - command.name.size(), ' ');
        text.append(command.summary).append("\n");
        if (example.empty() || command.name == "check") example = command.example;
    }
    text.append("\nExample:\n  ").append(example.substr(0, example.find('\n')));
    return text + "\n\n`rondo " + prefix + "COMMAND --help` says more." +
           (prefix.empty() ? " `rondo --version` prints the version.\n" : "\n");
}

std::string help_footer(const Command& command) {
    std::string text(command.details);
    if (!text.empty()) text += text.ends_with('\n') ? "\n" : "\n\n";
    text += "Example:\n  ";
    for (const char c : command.example)
        text += c == '\n' ? std::string("\n  ") : std::string(1, c);
    return text;
}

int print_and_finish(std::string_view text) {
    Console console({});
    console.print(text);
    return console.finish();
}

int refuse_usage(const std::string& message, std::string_view name) {
    Console console({});
    console.refuse(message);
    console.say("Try `rondo " + std::string(name) + "--help`.");
    return console.finish();
}

int run_command(const Command& command, Words words) {
    Settings settings;
    std::string format = "text";
    constexpr std::size_t not_given = SIZE_MAX;
    std::size_t cap = not_given;

    Usage usage{"rondo " + std::string(command.name), std::string(command.summary),
                help_footer(command), command.arguments};
    std::vector<Argument>& all = usage.arguments;
    if (command.takes_format) {
        all.push_back({.name = "--format",
                       .help = "json prints one object on each line of stdout",
                       .target = &format,
                       .choices = {"text", "json"}});
    }
    if (command.takes_jobs) {
        all.push_back({"-j,--jobs", "Threads to use (default: every core)", &settings.jobs, "N"});
    }
    all.push_back({"--strict", "Exit with status 1 on a warning too", &settings.strict});
    all.push_back(
        {"--max-diagnostics", "Errors, and warnings, to print (default: 100; 0: all)", &cap, "N"});

    const Reading reading = read_arguments(usage, words);
    if (!reading.help.empty()) return print_and_finish(reading.help);
    if (!reading.mistake.empty()) {
        return refuse_usage(printable(reading.mistake, 200), std::string(command.name) + " ");
    }
    settings.json = format == "json";
    if (cap != not_given) {
        settings.max_diagnostics = cap;
    } else if (settings.json) {
        settings.max_diagnostics = 0;
    }

    Console console(settings);
    try {
        if (command.paths != nullptr) expand_wildcards(*command.paths);
        command.run(console);
    } catch (const std::bad_alloc&) {
        console.report(out_of_memory());
    }
    return console.finish();
}

int refuse_command(std::span<const Command> commands, const std::string& prefix,
                   const std::string& word) {
    Suggestion suggestion(word);
    for (const Command& command : commands) {
        if (!is_below(command, prefix)) continue;
        const std::string_view rest = command.name.substr(prefix.size());
        suggestion.consider(rest.substr(0, rest.find(' ')));
    }
    if (word.starts_with('-')) {
        return refuse_usage("expected a command before `" + printable(word, 60) + "`", prefix);
    }
    return refuse_usage(
        "unknown command `" + prefix + printable(word, 60) + "`" + suggestion.hint(), prefix);
}

int dispatch(std::vector<std::string> words) {
    if (!words.empty() && words[0] == "--version") {
        return print_and_finish("rondo " RONDO_VERSION_TEXT "\n");
    }
    if (!words.empty() && words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const std::vector<Command> commands = all_commands();
    std::string prefix;
    for (Words rest = words; !rest.empty(); rest = rest.subspan(1)) {
        const std::string& word = rest.front();
        if (word == "--help" || word == "-h") return print_and_finish(overview(commands, prefix));
        const std::string name = prefix + word;
        bool is_group = false;
        for (const Command& command : commands) {
            if (command.name == name) return run_command(command, rest.subspan(1));
            is_group = is_group || is_below(command, name + " ");
        }
        if (!is_group) return refuse_command(commands, prefix, word);
        prefix = name + " ";
    }
    Console console({});
    console.refuse("expected a command");
    std::string text = overview(commands, prefix);
    text.pop_back();
    console.say(text);
    return console.finish();
}

}  // namespace
}  // namespace rondo::cli

int main(int count, char** values) try {
    rondo::cli::prepare_streams();
    return rondo::cli::dispatch(rondo::cli::utf8_arguments(count, values));
} catch (const std::bad_alloc&) {
    std::fputs("rondo: error: out of memory\n", stderr);
    return 2;
}
