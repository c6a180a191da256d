#include "framework/arguments.h"

#include <algorithm>
#include <charconv>

#include <CLI/CLI.hpp>

namespace rondo::cli {
namespace {

// CLI11 splits `[1, 2]`, takes `-inf` for options and gives `++` a meaning. Behind a byte that no
// argument can hold, a value reaches us as it was typed.
constexpr char shield = '\0';

bool is_option(std::string_view word) {
    if (word.starts_with("--")) return true;
    if (word.starts_with("-inf") || word.starts_with("-NaN")) return false;
    return word.size() > 1 && word[0] == '-' &&
           ((word[1] >= 'a' && word[1] <= 'z') || (word[1] >= 'A' && word[1] <= 'Z'));
}

std::string unshielded(const std::string& word) {
    return word.substr(word.starts_with(shield) ? 1 : 0);
}

// In reverse, as CLI11 takes them.
std::vector<std::string> shielded(std::span<const std::string> words) {
    std::vector<std::string> result;
    bool options_ended = false;
    for (const std::string& word : words) {
        if (word == "--" && !options_ended) {
            options_ended = true;
        } else {
            result.push_back(options_ended || !is_option(word) ? shield + word : word);
        }
    }
    std::reverse(result.begin(), result.end());
    return result;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    std::string result;
    for (const std::string& word : words) {
        if (!result.empty()) result += separator;
        result += word;
    }
    return result;
}

void store(const Argument& argument, const std::string& value) {
    const auto refuse = [&](const std::string& wanted) {
        throw CLI::ValidationError(std::string(argument.name) + " takes " + wanted + ", not `" +
                                   value + "`");
    };
    const std::vector<std::string>& choices = argument.choices;
    if (!choices.empty() && std::find(choices.begin(), choices.end(), value) == choices.end()) {
        refuse(joined(choices, " or "));
    }
    if (auto* const* text = std::get_if<std::string*>(&argument.target)) {
        **text = value;
    } else if (auto* const* number = std::get_if<std::size_t*>(&argument.target)) {
        const char* const end = value.data() + value.size();
        const auto [stop, error] = std::from_chars(value.data(), end, **number);
        if (error != std::errc() || stop != end) refuse("a whole number from 0 up");
    } else {
        std::get<std::vector<std::string>*>(argument.target)->push_back(value);
    }
}

void declare(CLI::App& app, const Argument& argument) {
    const std::string name(argument.name);
    const std::string help(argument.help);
    if (bool* const* flag = std::get_if<bool*>(&argument.target)) {
        app.add_flag_callback(
               name, [flag] { **flag = true; }, help)
            ->disable_flag_override();
        return;
    }
    const CLI::callback_t store_all = [&argument](const CLI::results_t& values) {
        for (const std::string& value : values) store(argument, unshielded(value));
        return true;
    };
    const bool is_positional = !name.starts_with('-');
    CLI::Option* option = app.add_option(name, store_all, help);
    option->required(is_positional || argument.required);
    option->type_name(argument.choices.empty() ? std::string(argument.value_name)
                                               : joined(argument.choices, "|"));
    if (!std::holds_alternative<std::vector<std::string>*>(argument.target)) {
        if (!is_positional) option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    } else if (is_positional) {
        option->expected(1, -1)->allow_extra_args();
    } else {
        option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
}

std::string describe_extra(const std::string& word) {
    if (word.starts_with(shield)) return "unexpected argument `" + unshielded(word) + "`";
    return "unknown option `" + word + "`";
}

}  // namespace

Reading read_arguments(const Usage& usage, std::span<const std::string> words) {
    CLI::App app(usage.description, usage.name);
    app.set_help_flag("-h,--help", "Print this help");
    app.footer(usage.footer);
    app.allow_windows_style_options(false);
    app.allow_extras();
    app.get_formatter()->label("Positionals", "Arguments");
    app.get_formatter()->label("REQUIRED", "");
    for (const Argument& argument : usage.arguments) declare(app, argument);

    Reading reading;
    try {
        std::vector<std::string> reversed = shielded(words);
        app.parse(reversed);
    } catch (const CLI::CallForHelp&) {
        return {.help = app.help()};
    } catch (const CLI::ParseError& error) {
        reading.mistake = error.what();
    }
    // A misspelt option is the cause of whatever else went wrong.
    if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
        reading.mistake = describe_extra(extras.front());
    }
    return reading;
}

}  // namespace rondo::cli
