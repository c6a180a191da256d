// Values and names as RON text.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>
#include <string_view>

#include "rondo/writer.h"

namespace rondo::detail::inline scenes {

// What a writer has written, or its error.
Result<std::string> finished_text(Writer& out);
// What a writer has written. Empty if it failed.
inline std::string text_of(Writer& out) { return *finished_text(out); }
std::string on_one_line(const Value& value);
// `text` as a RON string. It fails if the text is not UTF-8.
Result<std::string> ron_string(std::string_view text);
// A field's name with the `r#` that it may need. It fails if no field can have that name.
Result<std::string> spelt_field(std::string_view name, const Allocator& allocator = {});

// Copies `value` on one line. It opens the containers that `opens` chooses, in file order, and
// leaves each other part to `write`, which is told whether that is the string of a Ref.
void copy_in_parts(Writer& out, const Value& value, absl::FunctionRef<bool(const Value&)> opens,
                   absl::FunctionRef<void(const Value&, bool is_address)> write);

}  // namespace rondo::detail::inline scenes
