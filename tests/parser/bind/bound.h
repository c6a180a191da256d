// Types and shorthands that the binding tests share.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rondo/bind.h"
#include "support/results.h"
#include "support/small_stack.h"

namespace rondo::test {

enum class Mode : std::uint8_t { windowed, fullscreen };
RONDO_ENUM(Mode, (windowed, "Windowed"), (fullscreen, "Fullscreen"));

struct Window {
    std::string title = "Untitled";
    std::array<std::uint16_t, 2> size{640, 480};
    Mode mode = Mode::windowed;
    bool operator==(const Window&) const = default;
};
RONDO_STRUCT(Window, title, size, mode);

struct Server {
    std::string name;
    std::uint16_t port = 80;
};
RONDO_STRUCT(Server, (name, required), port);

struct Circle {
    float radius = 1;
};
RONDO_STRUCT(Circle, radius);

using Outline = std::variant<std::monostate, Circle, std::string>;
RONDO_VARIANT(Outline, Empty, Circle, Label);

struct Colour24 {
    unsigned rgb = 0;
};

struct Settings {
    Window window;
    float volume = 1;
    std::optional<int> limit;
    std::vector<Server> servers;
    std::map<std::string, int> keys;
    Outline outline;
    Colour24 colour;
};
RONDO_STRUCT(Settings, window, volume, limit, servers, keys, outline, colour);

struct Chain {
    std::optional<std::unique_ptr<Chain>> next;
    std::vector<Chain> branches;
    int number = 0;
};
RONDO_STRUCT(Chain, next, branches, number);

template <class T>
T bound(std::string_view text, const BindOptions& options = {}) {
    Result<T> object = from_ron<T>(text, options);
    EXPECT_OK(object);
    return *std::move(object);
}

inline std::string summary(const Diagnostic& diagnostic) {
    return std::to_string(diagnostic.place.line) + ":" + std::to_string(diagnostic.place.column) +
           " " + std::string(diagnostic.code) + " " + diagnostic.message;
}

template <class T>
std::string refusal(std::string_view text, const BindOptions& options = {}) {
    const Result<T> object = from_ron<T>(text, options);
    return object ? "accepted" : summary(object.error());
}

inline std::string text_or_error(const Result<Buffer>& text) {
    return text ? std::string(text->view()) : summary(text.error());
}

template <class T>
std::string one_line(const T& object, Extensions extensions = {}) {
    return text_or_error(to_ron(object, {.style = Style::one_line, .extensions = extensions}));
}

// The default limit fits a small stack in a release build. Sanitizers make frames ten times larger.
inline void on_release_stack(const std::function<void()>& work) {
#ifdef NDEBUG
    on_small_stack(work);
#else
    work();
#endif
}

}  // namespace rondo::test

// Reads "#ff8800" in either case, and writes it in lower case.
template <>
struct rondo::Hook<rondo::test::Colour24> {
    using As = std::string;

    static Result<> read(const std::string& stored, test::Colour24& out) {
        if (stored.size() != 7 || stored.find_first_not_of("0123456789abcdefABCDEF", 1) < 7) {
            return Diagnostic{.message = "expected a colour such as \"#ff8800\""};
        }
        out.rgb = static_cast<unsigned>(std::stoul(stored.substr(1), nullptr, 16));
        return {};
    }
    static std::string write(const test::Colour24& colour) {
        std::string text = "#";
        for (int shift = 20; shift >= 0; shift -= 4) {
            text += "0123456789abcdef"[(colour.rgb >> shift) & 15];
        }
        return text;
    }
};
