// Messages in a stream of bytes: each follows a `Content-Length` header and an empty line.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "lsp/protocol/json.h"

namespace rondo::lsp {

inline constexpr std::size_t largest_message = std::size_t{128} << 20;

// Fills the span, and returns its size. It returns less only at the end of the stream.
using ReadBytes = std::function<std::size_t(std::span<char>)>;

// The next message, or what is wrong with it. After an error the next call finds the next header.
// No value at the end of the stream.
std::optional<Result<Json>> read_message(const ReadBytes& read);
// The bytes that send this message.
std::string framed(const Json& message);

}  // namespace rondo::lsp
