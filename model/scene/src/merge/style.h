// A side that changed only the line endings or the indentation has changed no entry.
#pragma once

#include <string_view>

#include "merge/schema.h"
#include "rondo/document.h"
#include "rondo/result.h"

namespace rondo::detail::merging {

// Each is empty if the text does not show it.
struct TextStyle {
    std::string_view line_ending;
    std::string_view indent;
};

TextStyle merged_style(const BySide<const Document*>& documents);

// The same document in `style`, or an empty one if it already is.
Result<Document> restyle(const Document& document, TextStyle style);

}  // namespace rondo::detail::merging
