// A version's text with the line endings and the indentation that the merged file will have. So a
// side that changed only those has changed no entry, and whatever is copied fits in.
#pragma once

#include <string_view>
#include <vector>

#include "compare/shape.h"
#include "rondo/buffer.h"
#include "rondo/detail/file_style.h"
#include "rondo/document.h"
#include "rondo/result.h"

namespace rondo::detail::merging {

// The line ending and the unit of indentation, each from the side that changed it.
FileStyle merged_style(const BySide<const Document*>& documents);

class VersionText {
public:
    // `document` must outlive the result.
    static Result<VersionText> in_style(const Document& document, FileStyle style);

    [[nodiscard]] const Document& document() const { return *document_; }
    // `span` is one of document(), and is cut between tokens.
    [[nodiscard]] std::string_view operator[](Span span) const;

private:
    [[nodiscard]] std::size_t restyled_offset(std::uint32_t offset) const;

    const Document* document_ = nullptr;
    // All three are empty if the document has that style already. A change of style keeps each
    // line's content, so the offsets at which the lines' indentation ends map all others.
    Buffer restyled_;
    std::vector<std::size_t> own_lines_;
    std::vector<std::size_t> restyled_lines_;
};

using VersionTexts = BySide<VersionText>;

}  // namespace rondo::detail::merging
