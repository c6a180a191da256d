// Puts a file's new text together from parts of parsed documents, in the file's style. Not API.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "rondo/detail/file_style.h"
#include "rondo/detail/output.h"
#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo::detail {

// Text that takes the place of a span of a document.
struct Splice {
    Span span;
    std::string_view text;
};

// Once it has run out of memory it takes nothing more, and take() says so.
class RONDO_API TextWriter {
public:
    // Where `style` is empty, it uses LF and four spaces.
    explicit TextWriter(FileStyle style = {}, const Allocator& allocator = {}) noexcept;

    // Writes `text` as it is.
    void put(std::string_view text) noexcept { out_.put(text); }
    // Writes the text of `value` with this writer's line ending and unit of indentation, indented
    // from the current line. The inside of its strings stays. `splices` lie in the value, in text
    // order, and do not overlap.
    void put_moved(const Value& value, std::span<const Splice> splices = {}) noexcept;
    // The same for a span, cut between tokens, of the document that holds `value`. A span from the
    // first byte keeps its depth, so the whole text only changes its style.
    void put_moved(const Value& value, Span span, std::span<const Splice> splices = {}) noexcept;
    // Writes text that syntax/fragment.h made, indented from the current line.
    void put_fragment(std::string_view fragment) noexcept;
    // Writes a copy of the text at `from`, which was written before.
    void repeat(std::size_t from, std::size_t size) noexcept;
    // Takes back `size` bytes at `from`, or all that follow.
    void erase(std::size_t from, std::size_t size = std::string_view::npos) noexcept;

    // Where the current line starts.
    std::size_t line_start() noexcept;
    // How many spaces and tabs the text has at the offset `line`, or `most`.
    [[nodiscard]] std::size_t indent_size(std::size_t line,
                                          std::size_t most = SIZE_MAX) const noexcept;

    [[nodiscard]] const FileStyle& style() const noexcept { return style_; }
    [[nodiscard]] std::size_t size() const noexcept { return out_.size(); }
    [[nodiscard]] std::string_view view() const noexcept { return out_.view(); }
    [[nodiscard]] bool failed() const noexcept { return out_.failed(); }
    [[nodiscard]] bool make_room(std::size_t count) noexcept { return out_.make_room(count); }
    Result<Buffer> take() noexcept { return out_.take(); }

private:
    FileStyle style_;
    Output out_;
    Output moved_;  // the fragment that put_moved() is writing
    std::size_t line_start_ = 0;
    std::size_t searched_ = 0;  // for line breaks, up to here
};

}  // namespace rondo::detail
