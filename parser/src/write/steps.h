// The steps that the Writer's functions are made of.
//
// A value is written as its lead (a line break, a space or nothing), its text and its comma. A
// container on one line takes the last comma back, so no value asks whether it is the first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "rondo/writer.h"
#include "write/words.h"

namespace rondo::detail {

struct WriterSteps {
    using Expect = Writer::Expect;
    using Frame = Writer::Frame;
    using Lead = Writer::Lead;

    static Lead line_lead(const Writer& writer, std::uint32_t level) noexcept {
        const std::uint32_t indent = std::min(level, max_indent_depth) * writer.indent_size_;
        return {static_cast<std::uint16_t>(1 + writer.line_end_size_),
                static_cast<std::uint16_t>(writer.line_end_size_ + indent)};
    }

    static std::string_view text_of(const Writer& writer, Lead lead) noexcept {
        return {writer.white_space_ + lead.offset, lead.size};
    }

    // Writes the lead and makes room for `size` bytes. Returns where they go, or null on an error.
    static char* put_lead(Writer& writer, std::size_t size) noexcept;

    // As put_lead(), for a value. It is an error if no value may come next.
    static char* start_value(Writer& writer, std::size_t size) noexcept;

    RONDO_INLINE static char* start_short_value(Writer& writer, std::size_t size) noexcept {
        const bool ready = writer.expect_ < Expect::field && writer.is_ready(size);
        return ready ? writer.put_short_lead() : start_value(writer, size);
    }

    // `at` is the end of the value's text, and has room for one more byte.
    RONDO_INLINE static Writer& end_value(Writer& writer, char* at) noexcept {
        static constexpr Expect next[] = {Expect::item, Expect::field,       Expect::key,
                                          Expect::end,  Expect::entry_value, Expect::end};
        const Expect was = writer.expect_;
        writer.expect_ = next[static_cast<std::size_t>(was)];
        writer.lead_ = writer.frame_.item_lead;
        if (was < Expect::key) {
            *at++ = ',';
        } else if (was == Expect::key) {
            writer.lead_ = writer.space_;
            *at++ = ':';
        }
        writer.out_.advance_to(at);
        return writer;
    }

    // For a value that is written through Output::put(): these go before and after it.
    static bool start_long_value(Writer& writer) noexcept;
    static Writer& end_long_value(Writer& writer) noexcept;

    // Containers, fields and strings. A usual case makes no call but a last one, so it saves no
    // registers. What is rare, such as growing the text, is left to the `unusual_` functions.
    static Writer& enter(Writer& writer, char* at, char opener, Expect first,
                         Layout layout) noexcept;
    static Writer& leave(Writer& writer, char* at) noexcept;
    static Writer& unusual_open(Writer& writer, char opener, Expect first, Layout layout) noexcept;
    static Writer& unusual_leave(Writer& writer) noexcept;
    static Writer& open(Writer& writer, char* at, char opener, Expect first,
                        Layout layout) noexcept;
    static Writer& open_named(Writer& writer, std::string_view name, Expect first,
                              Layout layout) noexcept;
    static Writer& open_unnamed(Writer& writer, char opener, Expect first, Layout layout) noexcept;
    static Writer& unusual_field(Writer& writer, std::string_view name) noexcept;
    static Writer& unusual_string(Writer& writer, std::string_view text) noexcept;
    static Writer& unexpected_end(Writer& writer) noexcept;
    static char* put_name(Writer& writer, char* at, std::string_view name, bool reserved) noexcept;
    // A lone number is a range without dots or end.
    static Writer& range(Writer& writer, const Number& start, std::string_view dots,
                         const Number& end) noexcept;

    static bool start_header(Writer& writer) noexcept;
    static Writer& string_header(Writer& writer, std::string_view start,
                                 std::string_view text) noexcept;
    static bool is_between_lines(const Writer& writer) noexcept;
    static Writer& comment(Writer& writer, std::string_view text, bool trailing) noexcept;

    static Writer& misuse(Writer& writer, const char* message) noexcept;
    static Writer& not_utf8(Writer& writer, std::string_view text) noexcept;
    static Result<> completion(Writer& writer) noexcept;
};

}  // namespace rondo::detail
