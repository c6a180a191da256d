// Turns the new values, keys and items that an Editor is given into fragments (syntax/fragment.h).
#pragma once

#include "edit/log.h"
#include "rondo/detail/text_writer.h"

namespace rondo::detail::editing {

// Each adds to EditLog::fragments.
Result<Span> add_value(EditLog& log, const NewValue& value);
Result<Span> add_field_name(EditLog& log, const NewValue& name);
// Fills in the fragments of an insertion. `first` is an entry's key, or `value` again.
Result<> add_item(EditLog& log, const Value& first, const Value& value,
                  std::span<const Splice> splices, Edit& edit);

// The value that a struct or map has for `key`, which is missing if it has none.
Result<Value> look_up(EditLog& log, const Value& container, const NewValue& key);

}  // namespace rondo::detail::editing
