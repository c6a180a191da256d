#include "pull/window.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace {

// How far the window's end moves at a time.
constexpr std::size_t window_step = std::size_t{64} << 10;
// A stream's first steps are shorter, so that a short one takes little memory.
constexpr std::size_t first_stream_step = std::size_t{4} << 10;
// What is kept before the text that is needed: more than an error's excerpt shows.
constexpr std::size_t window_history = 128;
// Scanning this much again after each part of a stream costs less than waiting for more parts.
constexpr std::size_t short_rescan = 256;

// Sums in bytes, a form that compilers turn into vector code.
template <class Test>
std::uint64_t count_bytes(std::string_view text, Test test) noexcept {
    constexpr std::size_t run = 240;
    std::uint64_t total = 0;
    for (; text.size() >= run; text.remove_prefix(run)) {
        std::uint8_t count = 0;
        for (std::size_t i = 0; i < run; ++i) {
            count = static_cast<std::uint8_t>(count + (test(text[i]) ? 1 : 0));
        }
        total += count;
    }
    return total + static_cast<std::uint64_t>(std::count_if(text.begin(), text.end(), test));
}

std::uint32_t at_most_32_bits(std::uint64_t count) noexcept {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX));
}

}  // namespace

void Window::Mark::advance(std::string_view bytes) noexcept {
    offset += bytes.size();
    if (const auto lines = count_bytes(bytes, [](char c) { return c == '\n'; }); lines != 0) {
        line += lines;
        column = 1;
        bytes.remove_prefix(bytes.rfind('\n') + 1);
    }
    column += count_bytes(bytes, [](char c) { return !is_continuation(c); });
}

Window::Window(Buffer buffer, Stream stream, const ParseOptions& options) noexcept
    : buffer_(std::move(buffer)),
      stream_(stream),
      block_(options.allocator),
      text_(buffer_.view().substr(0, 0)),
      max_size_(options.max_size) {}

std::string_view Window::head() const noexcept {
    return start_ == 0 ? text_.substr(0, sizeof head_) : std::string_view(head_, sizeof head_);
}

void Window::slide(std::uint64_t needed) noexcept {
    const auto passed = static_cast<std::size_t>(needed - start_);
    // Moving no more than is dropped keeps the cost linear.
    if (passed < window_history + text_.size() / 2) return;
    const std::size_t dropped = passed - window_history;
    if (start_ == 0) text_.copy(head_, sizeof head_);
    if (is_stream()) advance(first_mark_, start_ + dropped);
    start_ += dropped;
    text_.remove_prefix(dropped);
    if (!is_stream()) return;
    std::memmove(block_.data(), text_.data(), text_.size());
    block_.set_size(text_.size());
    text_ = {block_.data(), block_.size()};
}

Result<> Window::extend(std::uint64_t needed, std::uint64_t unread,
                        std::string_view file) RONDO_TRY {
    const std::uint64_t end = start_ + text_.size();
    const std::uint64_t room = std::min<std::uint64_t>(
        max_size_ - std::min(max_size_, end - needed), UINT32_MAX - text_.size());
    if (room == 0) {
        const auto at = static_cast<std::uint32_t>(needed - start_);
        return Diagnostic{"too-large",
                          "reading on from here means holding more than the limit of " +
                              std::to_string(end - needed) + " bytes at once",
                          place({at, at}, file)};
    }
    // A long token is scanned again only when the text after its start has doubled.
    const auto rescan = static_cast<std::size_t>(end - unread);
    const std::size_t step =
        is_stream() && end < first_stream_step ? first_stream_step : window_step;
    const auto most =
        static_cast<std::size_t>(std::min<std::uint64_t>(std::max(step, rescan), room));
    if (is_stream()) return read_stream(rescan <= short_rescan ? 1 : std::min(rescan, most), most);
    const std::string_view rest = buffer_.view().substr(static_cast<std::size_t>(start_));
    text_ = rest.substr(0, text_.size() + most);
    is_last_ = text_.size() == rest.size();
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Window::read_stream(std::size_t least, std::size_t most) {
    if (!stream_status_) return stream_status_;
    if (!block_.make_room(most)) return out_of_memory();
    text_ = {block_.data(), block_.size()};
    for (std::size_t got = 0; got < least && !is_last_;) {
        const Result<std::size_t> part = stream_.on_read(stream_.context, block_.end(), most - got);
        if (!part) {
            // The bytes that came before the error may complete some values, which go first.
            stream_status_ = part.error();
            return got == 0 ? stream_status_ : Result<>();
        }
        if (*part > most - got) {
            return Diagnostic{"io-failed", "the stream gave more bytes than there was room for"};
        }
        got += *part;
        is_last_ = *part == 0;
        block_.set_size(block_.size() + *part);
        text_ = {block_.data(), block_.size()};
    }
    return {};
}

void Window::advance(Mark& mark, std::uint64_t offset) const noexcept {
    // Editors do not show a byte-order mark, so it takes no column.
    if (mark.offset == 0 && head().starts_with(byte_order_mark)) {
        mark.offset = std::min<std::uint64_t>(offset, byte_order_mark.size());
    }
    const std::string_view known = is_stream() ? text_ : buffer_.view();
    const auto from = static_cast<std::size_t>(mark.offset - (is_stream() ? start_ : 0));
    mark.advance(known.substr(from, static_cast<std::size_t>(offset - mark.offset)));
}

TextStart Window::text_start(std::size_t at) noexcept {
    const std::uint64_t offset = start_ + at;
    advance(first_mark_, start_);
    if (last_mark_.offset < start_ || last_mark_.offset > offset) last_mark_ = first_mark_;
    advance(last_mark_, offset);
    return {offset, at_most_32_bits(last_mark_.line), at_most_32_bits(last_mark_.column)};
}

Place Window::place(Span span, std::string_view file) {
    const auto from =
        static_cast<std::uint32_t>(span.begin - std::min<std::size_t>(span.begin, window_history));
    Place place = Locator(text_.substr(from), file).place({span.begin - from, span.end - from});
    const TextStart whole = text_start(span.begin);
    place.offset = whole.offset;
    place.line = whole.line;
    place.column = whole.column;
    return place;
}

}  // namespace rondo::detail
