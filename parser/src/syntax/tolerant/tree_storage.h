// What a SyntaxTree owns.
#pragma once

#include <cstdint>

#include "diagnose/failure.h"
#include "rondo/detail/array.h"
#include "rondo/syntax_tree.h"

namespace rondo::detail {

// One value. They lie in one block in text order, each container before its items.
struct SyntaxRecord {
    Span span{};
    Span field{};  // empty outside a struct, or if no name is written
    std::uint32_t name_size = 0;
    std::uint32_t parent = UINT32_MAX;
    std::uint32_t subtree_end = 0;  // the id after those of its items
    Kind kind = Kind::missing;

    // Where it starts, with its field's name.
    [[nodiscard]] std::uint32_t begin() const noexcept {
        return field.empty() ? span.begin : field.begin;
    }
};

// An error that has no words yet, since most of a long list are never shown.
struct SyntaxError {
    enum class Form : std::uint8_t {
        fault,         // `failure` is what the strict reader would find there
        wrong_opener,  // the same, and the open bracket is the likely cause
        extra_token,   // it fits where it stands, but nothing after it does
        lost_value,    // the next item follows a colon
        lost_opener,   // `failure.bracket` is the closer that it would pair with, or no_offset
        lost_closer,   // `failure.bracket` is its opener, or no_offset
    };

    Failure failure{};
    Form form = Form::fault;
    std::uint32_t further_closers = 0;  // that are missing in the same place
};

struct SyntaxStorage {
    explicit SyntaxStorage(const Allocator& allocator) noexcept
        : file(allocator), tokens(allocator), nodes(allocator), later_errors(allocator) {}

    Buffer input;
    Array<char> file;
    Array<SyntaxToken> tokens;
    Array<SyntaxRecord> nodes;
    Result<> strict_parse;
    Array<SyntaxError> later_errors;  // all but the strict parse's
};

}  // namespace rondo::detail
