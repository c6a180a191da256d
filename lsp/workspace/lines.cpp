#include "lsp/workspace/lines.h"

#include <algorithm>

namespace rondo::lsp {
namespace {

constexpr std::uint32_t block_size = 128;

// The UTF-16 units of the character that this byte starts. None for any other byte.
std::uint32_t utf16_units_of(char each) {
    const auto byte = static_cast<unsigned char>(each);
    return (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1;
}

std::uint32_t utf16_length(std::string_view text) {
    std::uint32_t length = 0;
    for (const char byte : text) length += utf16_units_of(byte);
    return length;
}

}  // namespace

Lines::Lines(std::string text, Units units, std::uint32_t first)
    : text_(std::move(text)), units_(units), starts_{first} {
    find_starts(first, static_cast<std::uint32_t>(text_.size()), starts_);
}

// Those of the lines after the endings whose last bytes lie in this part of the text.
void Lines::find_starts(std::uint32_t from, std::uint32_t to,
                        std::vector<std::uint32_t>& starts) const {
    const std::string_view part = text({0, to});
    std::size_t next_cr = part.find('\r', from);
    std::size_t next_lf = part.find('\n', from);
    while (next_cr != next_lf) {
        const std::size_t at = std::min(next_cr, next_lf);
        if (at == next_lf || text_[at + 1] != '\n')
            starts.push_back(static_cast<std::uint32_t>(at + 1));
        (at == next_lf ? next_lf : next_cr) = part.find(part[at], at + 1);
    }
}

std::uint32_t Lines::start_of(std::uint32_t line) const {
    return line < count() ? starts_[line] : static_cast<std::uint32_t>(text_.size());
}

std::uint32_t Lines::end_of(std::uint32_t line) const {
    if (line >= count() - 1) return start_of(count());
    const std::uint32_t next = starts_[line + 1];
    return next - (text({starts_[line], next}).ends_with("\r\n") ? 2 : 1);
}

std::uint32_t Lines::line_at(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::upper_bound(starts_.begin() + 1, starts_.end(), offset) -
                                      starts_.begin() - 1);
}

std::uint32_t Lines::utf16_between(std::uint32_t from, std::uint32_t to) const {
    if (to - from <= 2 * block_size) return utf16_length(text({from, to}));
    if (blocks_.empty()) {
        std::vector<std::uint32_t> blocks{0};
        for (std::size_t at = 0; at < text_.size(); at += block_size)
            blocks.push_back(blocks.back() + utf16_length(text().substr(at, block_size)));
        blocks_ = std::move(blocks);
    }
    const auto before = [&](std::uint32_t offset) {
        return blocks_[offset / block_size] +
               utf16_length(text({offset - (offset % block_size), offset}));
    };
    return before(to) - before(from);
}

Position Lines::position_at(std::uint32_t offset) const {
    const std::uint32_t line = line_at(offset);
    const std::uint32_t start = starts_[line];
    offset = std::clamp(offset, start, end_of(line));
    return {line, units_ == Units::utf8 ? offset - start : utf16_between(start, offset)};
}

std::uint32_t Lines::offset_of(Position position) const {
    const std::uint32_t start = start_of(position.line);
    const std::uint32_t end = end_of(position.line);
    std::uint32_t at = start;
    if (units_ == Units::utf8) {
        // It may lie inside a character: a buffer that is not UTF-8 is edited byte by byte.
        return start + std::min(position.column, end - start);
    }
    for (std::uint32_t left = position.column; at < end && utf16_units_of(text_[at]) <= left; ++at)
        left -= utf16_units_of(text_[at]);
    return at;
}

void Lines::replace(Span span, std::string_view text) {
    text_.replace(span.begin, span.size(), text);
    blocks_.clear();
    const auto size = static_cast<std::uint32_t>(text.size());
    // A CR just before the change may have gained or lost its LF.
    const std::uint32_t from = span.begin > starts_[0] ? span.begin - 1 : span.begin;
    const auto first = std::upper_bound(starts_.begin() + 1, starts_.end(), from);
    const auto after = starts_.erase(first, std::upper_bound(first, starts_.end(), span.end));
    std::for_each(after, starts_.end(), [&](std::uint32_t& start) { start += size - span.size(); });
    std::vector<std::uint32_t> fresh;
    find_starts(from, span.begin + size, fresh);
    starts_.insert(after, fresh.begin(), fresh.end());
}

}  // namespace rondo::lsp
