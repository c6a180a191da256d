#include "json_reader.h"

#include <algorithm>
#include <cstddef>
#include <string>

// A namespace of our own, so that an engine's copy of RapidJSON cannot clash with this one.
#define RAPIDJSON_NAMESPACE rondo_rapidjson
#include <rapidjson/allocators.h>
// Before its first allocation, RapidJSON 1.1 adds to a null pointer just to compare the result.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/internal/stack.h>
#if defined(__clang__)
#pragma clang attribute pop
#endif
#include <rapidjson/reader.h>

#include "rondo/detail/array.h"

namespace rondo::detail {
namespace {

namespace rapid = rondo_rapidjson;

// RapidJSON refuses numbers beyond a double, and overflows on long exponents. It only has to check
// their grammar, so this stream shows it the first two digits of each run.
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(std::string_view text) noexcept
        : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    [[nodiscard]] char Peek() const noexcept { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] std::size_t Tell() const noexcept { return at_; }
    char Take() noexcept {
        if (at_ == text_.size()) return '\0';
        const char c = text_[at_++];
        if (in_string_) {
            in_string_ = is_escaped_ || c != '"';
            is_escaped_ = !is_escaped_ && c == '\\';
        } else if (c == '"') {
            in_string_ = true;
            string_start_ = at_ - 1;
        } else if (is_digit(c) && at_ >= 2 && is_digit(text_[at_ - 2])) {
            while (is_digit(Peek())) ++at_;
        }
        return c;
    }

    // Only parsing in place would call these.
    static char* PutBegin() noexcept { return nullptr; }
    static void Put(char /*c*/) noexcept {}
    static std::size_t PutEnd(char* /*begin*/) noexcept { return 0; }

    [[nodiscard]] std::size_t string_start() const noexcept { return string_start_; }
    // The number that has just been read, with all its digits.
    [[nodiscard]] std::string_view number() const noexcept {
        const std::string_view before = text_.substr(0, at_);
        return before.substr(before.find_last_not_of("0123456789+-.eE") + 1);
    }

private:
    static bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

    std::string_view text_;
    std::size_t at_;
    std::size_t string_start_ = 0;
    bool in_string_ = false;
    bool is_escaped_ = false;
};

// RapidJSON cannot survive a failed allocation, so its stack is one block that it cannot outgrow.
struct JsonStackBlock {
    void* block = nullptr;

    void* Realloc(void* /*old*/, std::size_t /*size*/, std::size_t /*new_size*/) const noexcept {
        return block;
    }
    static void Free(void* /*block*/) noexcept {}
};

// RapidJSON 1.1 lets `\uDC00` through on its own, as bytes that are not UTF-8.
bool has_surrogate(std::string_view text) noexcept {
    return std::adjacent_find(text.begin(), text.end(), [](char lead, char next) {
               return lead == '\xED' && static_cast<unsigned char>(next) >= 0xA0;
           }) != text.end();
}

struct JsonHandler : rapid::BaseReaderHandler<rapid::UTF8<>, JsonHandler> {
    enum class Stop : std::uint8_t { out_of_memory, too_deep, lone_surrogate };

    JsonHandler(const JsonStream& input, JsonListener& receiver, std::uint32_t depth_limit) noexcept
        : stream(input), listener(receiver), levels_left(depth_limit) {}

    bool Null() { return listener.take(JsonEvent::null, {}); }
    bool Bool(bool value) { return listener.take(JsonEvent::boolean, value ? "true" : "false"); }
    // Every kind of number.
    bool Default() { return listener.take(JsonEvent::number, stream.number()); }
    bool String(const char* text, rapid::SizeType size, bool /*copy*/) {
        return pass_text(JsonEvent::string, {text, size});
    }
    bool Key(const char* text, rapid::SizeType size, bool /*copy*/) {
        return pass_text(JsonEvent::key, {text, size});
    }
    bool StartObject() { return open(JsonEvent::object); }
    bool StartArray() { return open(JsonEvent::array); }
    bool EndObject(rapid::SizeType /*count*/) { return close(JsonEvent::end_object); }
    bool EndArray(rapid::SizeType /*count*/) { return close(JsonEvent::end_array); }

    bool pass_text(JsonEvent event, std::string_view text) {
        if (!has_surrogate(text)) return listener.take(event, text);
        stop = Stop::lone_surrogate;
        return false;
    }
    bool open(JsonEvent event) {
        if (levels_left-- != 0) return listener.take(event, {});
        stop = Stop::too_deep;
        return false;
    }
    bool close(JsonEvent event) {
        ++levels_left;
        return listener.take(event, {});
    }

    const JsonStream& stream;
    JsonListener& listener;
    std::uint32_t levels_left;
    Stop stop = Stop::out_of_memory;
};

const char* expectation(rapid::ParseErrorCode code) noexcept {
    switch (code) {
        case rapid::kParseErrorDocumentRootNotSingular:
            return "text follows the JSON value";
        case rapid::kParseErrorObjectMissName:
            return "expected a key in double quotes";
        case rapid::kParseErrorObjectMissColon:
            return "expected `:` after the key";
        case rapid::kParseErrorObjectMissCommaOrCurlyBracket:
            return "expected `,` or `}`";
        case rapid::kParseErrorArrayMissCommaOrSquareBracket:
            return "expected `,` or `]`";
        case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
            return "`\\u` needs four hex digits";
        case rapid::kParseErrorStringUnicodeSurrogateInvalid:
            return "a `\\u` escape is half of a surrogate pair";
        case rapid::kParseErrorStringEscapeInvalid:
            return "JSON has no such escape; a backslash is written `\\\\`";
        case rapid::kParseErrorStringMissQuotationMark:
            return "this string is never closed";
        case rapid::kParseErrorStringInvalidEncoding:
            return "the text is not UTF-8; save the file as UTF-8";
        case rapid::kParseErrorNumberMissFraction:
        case rapid::kParseErrorNumberMissExponent:
            return "expected a digit";
        default:
            return "expected a JSON value";
    }
}

// The common typos get a message of their own.
std::string explain(rapid::ParseErrorCode code, std::string_view json, std::size_t offset) {
    const std::string_view rest = json.substr(offset);
    const std::size_t previous = json.substr(0, offset).find_last_not_of(" \t\r\n");
    if (rest.empty()) {
        return code == rapid::kParseErrorDocumentEmpty
                   ? "the text holds no JSON value"
                   : std::string("the text ends too early: ") + expectation(code);
    }
    if (code == rapid::kParseErrorStringEscapeInvalid && rest[0] != '\\') {
        return "a line break or control character in a JSON string must be an escape";
    }
    if (rest[0] == '\0') return "a NUL byte is not JSON; save the file as UTF-8";
    if (rest.starts_with("//") || rest.starts_with("/*")) return "JSON has no comments";
    if ((rest[0] == ']' || rest[0] == '}') && previous < offset && json[previous] == ',') {
        return "JSON allows no comma after the last item";
    }
    return expectation(code);
}

Diagnostic json_error(std::string_view code, std::string message, std::string_view json,
                      std::string_view file, std::size_t offset) {
    const auto at = static_cast<std::uint32_t>(offset);
    return {code, std::move(message), Locator(json, file).place({at, at})};
}

}  // namespace

Result<> read_json(std::string_view json, const FromJsonOptions& options, JsonListener& listener) {
    // Two words for each open container, and then one string, which is no longer than the text.
    const std::uint64_t levels = std::min<std::uint64_t>(json.size(), options.max_depth) + 1;
    const std::uint64_t stack_size = levels * 2 * sizeof(rapid::SizeType) + json.size() + 16;
    Array<char> stack(options.allocator);
    if (stack_size > SIZE_MAX / 2 || !stack.reserve(static_cast<std::size_t>(stack_size))) {
        return out_of_memory();
    }
    JsonStackBlock block{stack.data()};
    rapid::GenericReader<rapid::UTF8<>, rapid::UTF8<>, JsonStackBlock> reader(&block,
                                                                              stack.capacity());
    JsonStream stream(json);
    JsonHandler handler(stream, listener, options.max_depth);
    const rapid::ParseResult result =
        reader.Parse<rapid::kParseIterativeFlag | rapid::kParseValidateEncodingFlag>(stream,
                                                                                     handler);

    rapid::ParseErrorCode code = result.Code();
    // RapidJSON takes a NUL for the end of the text.
    std::size_t offset = result.IsError() ? result.Offset() : stream.Tell();
    if (!result.IsError() && offset == json.size()) return {};
    if (code == rapid::kParseErrorTermination) {
        if (handler.stop == JsonHandler::Stop::out_of_memory) return out_of_memory();
        if (handler.stop == JsonHandler::Stop::too_deep) {
            return json_error(
                "too-deep",
                "nesting passes the limit of " + std::to_string(options.max_depth) + " levels",
                json, options.file, offset);
        }
        code = rapid::kParseErrorStringUnicodeSurrogateInvalid;
        offset = stream.string_start();
    } else if (code == rapid::kParseErrorStringMissQuotationMark && offset == json.size()) {
        offset = stream.string_start();
    }
    return json_error("invalid-json", explain(code, json, offset), json, options.file, offset);
}

}  // namespace rondo::detail
