// A message, or a part of one. A lookup that finds nothing gives null, so a chain needs one test.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rondo/result.h"

namespace rondo::lsp {

class Json {
public:
    struct Member;
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;
    // An array that is only written, for the million numbers of a large file's colours.
    using Numbers = std::vector<std::uint32_t>;
    // A number with a fraction or an exponent, as it is written. The protocol needs none.
    struct Decimal {
        std::string text;
    };
    using Content = std::variant<std::nullptr_t, bool, std::int64_t, Decimal, std::string, Array,
                                 Object, Numbers>;

    Json();
    Json(Content content);
    template <std::integral T>
    Json(T value)
        : content_(std::conditional_t<std::same_as<T, bool>, bool, std::int64_t>(value)) {}
    Json(std::string text);
    Json(std::string_view text) : Json(std::string(text)) {}
    Json(const char* text) : Json(std::string(text)) {}
    Json(Array items);
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(Json other) noexcept;
    ~Json();

    [[nodiscard]] const Content& content() const { return content_; }
    template <class T>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<T>(content_);
    }
    // Whether it is not null.
    explicit operator bool() const { return !is<std::nullptr_t>(); }
    [[nodiscard]] bool is_true() const { return is<bool>() && std::get<bool>(content_); }
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    // Empty for anything but a string.
    [[nodiscard]] std::string_view text() const;
    // Empty for anything but an array.
    [[nodiscard]] std::span<const Json> items() const;
    // Whether it is an array with this string.
    [[nodiscard]] bool lists(std::string_view text) const;
    // Null if there is no such member.
    [[nodiscard]] const Json* find(std::string_view name) const;
    [[nodiscard]] const Json& operator[](std::string_view name) const;

    // Appends a member to an object, without the copy that object() makes.
    void add(std::string name, Json value);

private:
    Content content_;
};

struct Json::Member {
    std::string name;
    Json value;
};

Json object(std::initializer_list<Json::Member> members = {});

// Strings may hold bytes that are not UTF-8, as an editor's buffer may.
Result<Json> parse_json(const std::string& text);
// It is always UTF-8.
std::string to_text(const Json& json);

}  // namespace rondo::lsp
