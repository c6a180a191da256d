#include "rondo/detail/text_writer.h"

#include <algorithm>

#include "syntax/fragment.h"
#include "syntax/source.h"
#include "text/between.h"

namespace rondo::detail {

TextWriter::TextWriter(FileStyle style, const Allocator& allocator) noexcept
    : style_(style), out_(allocator), moved_(allocator) {
    if (style_.line_ending.empty()) style_.line_ending = "\n";
    if (style_.indent.empty()) style_.indent = "    ";
}

void TextWriter::put_moved(const Value& value, std::span<const Splice> splices) noexcept {
    put_moved(value, value.span(), splices);
}

void TextWriter::put_moved(const Value& value, Span span,
                           std::span<const Splice> splices) noexcept {
    const Storage& from = *ValueAccess::storage(value);
    moved_.clear();
    make_fragment(moved_, from, span, margin_of(from, span), splices);
    if (moved_.failed()) out_.fail();
    put_fragment(moved_.view());
}

void TextWriter::put_fragment(std::string_view fragment) noexcept {
    const char* at = fragment.data();
    const char* const end = at + fragment.size();
    const char* mark = std::find_if(at, end, is_fragment_mark);
    const std::size_t line = mark == end ? 0 : line_start();
    const std::size_t indent = mark == end ? 0 : indent_size(line);
    for (; mark != end; mark = std::find_if(at, end, is_fragment_mark)) {
        put(text_between(at, mark));
        put(*mark == level_mark ? style_.indent : style_.line_ending);
        if (*mark == line_mark) repeat(line, indent);
        at = mark + 1;
    }
    put(text_between(at, end));
}

void TextWriter::repeat(std::size_t from, std::size_t size) noexcept {
    // With room made first, the text does not move while it is copied from.
    if (!failed() && make_room(size)) put({view().data() + from, size});
}

void TextWriter::erase(std::size_t from, std::size_t size) noexcept {
    if (failed()) return;
    char* const gap = out_.at() - (out_.size() - from);
    out_.advance_to(std::copy(gap + std::min(size, out_.size() - from), out_.at(), gap));
    searched_ = std::min(searched_, from);
    if (line_start_ > from) line_start_ = searched_ = 0;
}

// Never looks at a byte twice, so a file that is one long line stays linear.
std::size_t TextWriter::line_start() noexcept {
    const std::string_view text = view();
    std::size_t at = text.size();
    while (at > searched_ && text[at - 1] != '\n') --at;
    if (at > searched_) line_start_ = at;
    searched_ = text.size();
    return line_start_;
}

std::size_t TextWriter::indent_size(std::size_t line, std::size_t most) const noexcept {
    return leading_blanks({view().data() + line, std::min(size() - line, most)}).size();
}

}  // namespace rondo::detail
