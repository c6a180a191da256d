#include "lsp/protocol/json.h"

#include <algorithm>
#include <charconv>
#include <new>

#define RAPIDJSON_NAMESPACE rondo_lsp_rapidjson
#include <rapidjson/allocators.h>
// Before its first allocation, RapidJSON 1.1 adds to a null pointer just to compare the result.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/internal/stack.h>
#if defined(__clang__)
#pragma clang attribute pop
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/writer.h>

#include "rondo/writer.h"

namespace rondo::lsp {
namespace {

namespace rapid = rondo_lsp_rapidjson;

// RapidJSON would go on with a null pointer.
struct ThrowingAllocator : rapid::CrtAllocator {
    void* Realloc(void* old, std::size_t size, std::size_t new_size) {
        void* block = CrtAllocator::Realloc(old, size, new_size);
        if (block == nullptr && new_size != 0) throw std::bad_alloc();
        return block;
    }
};

// NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses these names.
class JsonBuilder : public rapid::BaseReaderHandler<rapid::UTF8<>, JsonBuilder> {
public:
    bool Null() { return put({}); }
    bool Bool(bool value) { return put(value); }
    bool RawNumber(const char* text, rapid::SizeType size, bool /*copy*/) {
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(text, text + size, value);
        const bool is_integer = error == std::errc() && end == text + size;
        return put(is_integer ? Json(value) : Json(Json::Content(Json::Decimal{{text, size}})));
    }
    bool String(const char* text, rapid::SizeType size, bool /*copy*/) {
        return put(std::string(text, size));
    }
    bool StartArray() { return ++depth_ <= most_levels; }
    bool StartObject() { return StartArray(); }
    bool EndArray(rapid::SizeType count) { return put(take(count)); }
    bool EndObject(rapid::SizeType count) {
        Json::Array parts = take(2 * std::size_t{count});
        Json members = object();
        for (std::size_t i = 0; i < parts.size(); i += 2)
            members.add(std::string(parts[i].text()), std::move(parts[i + 1]));
        return put(std::move(members));
    }

    Json root() { return std::move(values_.back()); }

private:
    // Writing and destroying a Json recurse.
    static constexpr int most_levels = 200;

    bool put(Json value) {
        values_.push_back(std::move(value));
        return true;
    }
    Json::Array take(std::size_t count) {
        --depth_;
        const auto first = values_.end() - static_cast<std::ptrdiff_t>(count);
        Json::Array items(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
        values_.erase(first, values_.end());
        return items;
    }

    Json::Array values_;
    int depth_ = 0;
};

struct JsonOutput {
    using Ch = char;
    void Put(char byte) { text += byte; }
    void Flush() {}

    std::string text;
};
// NOLINTEND(readability-identifier-naming)

class JsonWriter {
public:
    void operator()(std::nullptr_t) { out_.Null(); }
    void operator()(bool value) { out_.Bool(value); }
    void operator()(std::int64_t value) { out_.Int64(value); }
    void operator()(const Json::Decimal& number) {
        out_.RawValue(number.text.data(), number.text.size(), rapid::kNumberType);
    }
    void operator()(const std::string& text) {
        const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
        // A file's name, or a part of a broken text, can be any bytes.
        if (!std::all_of(text.begin(), text.end(), is_ascii) && !Writer().value(text).ok())
            return (*this)(printable(text));
        out_.String(text.data(), static_cast<rapid::SizeType>(text.size()));
    }
    void operator()(const Json::Array& items) {
        out_.StartArray();
        for (const Json& item : items) std::visit(*this, item.content());
        out_.EndArray();
    }
    void operator()(const Json::Numbers& numbers) {
        out_.StartArray();
        for (const std::uint32_t number : numbers) out_.Uint(number);
        out_.EndArray();
    }
    void operator()(const Json::Object& members) {
        out_.StartObject();
        for (const auto& [name, value] : members) {
            (*this)(name);
            std::visit(*this, value.content());
        }
        out_.EndObject();
    }

    JsonOutput output;

private:
    rapid::Writer<JsonOutput, rapid::UTF8<>, rapid::UTF8<>, ThrowingAllocator> out_{output};
};

}  // namespace

Json::Json() = default;
Json::Json(Content content) : content_(std::move(content)) {}
Json::Json(std::string text) : content_(std::move(text)) {}
Json::Json(Array items) : content_(std::move(items)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
    content_ = std::move(other.content_);
    return *this;
}

std::optional<std::int64_t> Json::integer() const {
    return is<std::int64_t>() ? std::optional(std::get<std::int64_t>(content_)) : std::nullopt;
}

std::string_view Json::text() const {
    return is<std::string>() ? std::string_view(std::get<std::string>(content_)) : "";
}

std::span<const Json> Json::items() const {
    return is<Array>() ? std::span(std::get<Array>(content_)) : std::span<const Json>();
}

bool Json::lists(std::string_view text) const {
    return std::any_of(items().begin(), items().end(),
                       [&](const Json& item) { return item.text() == text; });
}

const Json* Json::find(std::string_view name) const {
    if (!is<Object>()) return nullptr;
    for (const Member& member : std::get<Object>(content_)) {
        if (member.name == name) return &member.value;
    }
    return nullptr;
}

const Json& Json::operator[](std::string_view name) const {
    static const Json missing;
    const Json* found = find(name);
    return found != nullptr ? *found : missing;
}

void Json::add(std::string name, Json value) {
    std::get<Object>(content_).push_back({std::move(name), std::move(value)});
}

Json object(std::initializer_list<Json::Member> members) {
    return Json::Content(Json::Object(members));
}

Result<Json> parse_json(const std::string& text) {
    JsonBuilder builder;
    rapid::StringStream stream(text.c_str());
    const rapid::ParseResult result =
        rapid::GenericReader<rapid::UTF8<>, rapid::UTF8<>, ThrowingAllocator>()
            .Parse<rapid::kParseNumbersAsStringsFlag>(stream, builder);
    // RapidJSON takes a NUL for the end of the text.
    if (!result.IsError() && stream.Tell() == text.size()) return builder.root();
    const char* cause = !result.IsError() ? "It has a NUL byte."
                        : result.Code() == rapid::kParseErrorTermination
                            ? "It is nested too deeply."
                            : rapid::GetParseError_En(result.Code());
    return Diagnostic{"invalid-json",
                      "the message is not JSON at byte " +
                          std::to_string(result.IsError() ? result.Offset() : stream.Tell()) +
                          ". " + cause};
}

std::string to_text(const Json& json) {
    JsonWriter writer;
    std::visit(writer, json.content());
    return std::move(writer.output.text);
}

}  // namespace rondo::lsp
