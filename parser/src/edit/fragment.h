// A fragment is new text that is not yet tied to a place: outside its strings, line breaks and
// indentation are marks, which are bytes that UTF-8 never uses.
#pragma once

#include <string_view>

#include "edit/log.h"

namespace rondo::detail::editing {

inline constexpr char line_mark = '\xFF';        // a line break and the indentation of the place
inline constexpr char level_mark = '\xFE';       // one more level of indentation
inline constexpr char empty_line_mark = '\xFD';  // a line break alone

constexpr bool is_mark(char c) { return static_cast<unsigned char>(c) >= 0xFD; }

// Each adds to EditLog::fragments.
Result<Span> add_value(EditLog& log, const NewValue& value);
Result<Span> add_field_name(EditLog& log, const NewValue& name);
// Fills in the fragments of an insertion. `first` is an entry's key, or `value` again.
Result<> add_item(EditLog& log, const Value& first, const Value& value, Edit& edit);

// The value that a struct or map has for `key`, which is missing if it has none.
Result<Value> look_up(EditLog& log, const Value& container, const NewValue& key);

}  // namespace rondo::detail::editing
