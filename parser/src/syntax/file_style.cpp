#include "rondo/detail/file_style.h"

#include <algorithm>

#include "compact.h"
#include "syntax/gap.h"
#include "syntax/source.h"

namespace rondo::detail {
namespace {

constexpr int sampled_lines = 100;
constexpr std::size_t sampled_values = 1000;
// Up to this size, searching a whole text for a CR is quicker than sampling its lines.
constexpr std::size_t short_text_size = std::size_t{1} << 18;

std::uint32_t sample_size(const Storage& source) {
    return static_cast<std::uint32_t>(std::min(source.node_block.size(), sampled_values));
}

// The end of the header, comment or value without brackets that holds the line break at `at`, or
// `at` if the break is in a gap.
std::uint32_t end_of_token_around(const Storage& source, std::uint32_t at) {
    std::uint32_t end = at;
    const Span* header = std::partition_point(source.headers.begin(), source.headers.end(),
                                              [at](Span each) { return each.begin < at; });
    if (header != source.headers.begin()) end = std::max(end, header[-1].end);
    if (const Span* comment = comment_from(source, at); comment != source.comments.begin()) {
        const bool is_forced = needs_crlf(slice(source, comment[-1].begin, comment[-1].end));
        end = std::max(end, comment[-1].end + (is_forced ? 2 : 0));
    }
    // A range comes at most two values before its last bound.
    const std::uint32_t after = id_from(source, at);
    for (std::uint32_t id = after - std::min(after, 3U); id < after; ++id) {
        const Value value = value_at(source, id);
        if (value.kind() < Kind::unit) end = std::max(end, value.span().end);
    }
    return end;
}

RONDO_COMPACT bool uses_trailing_commas(const Storage& source) {
    for (std::uint32_t id = 0; id < sample_size(source); ++id) {
        const Value container = value_at(source, id);
        if (container.empty() || container.kind() == Kind::some) continue;
        const std::uint32_t closer = container.span().end - 1;
        const GapLayout gap = read_gap(source.input.view(), gap_begin(source, closer), 0);
        if (gap.ends_line && gap.before_beside.end == closer) return gap.has_comma;
    }
    return true;
}

}  // namespace

std::string_view line_ending_of(const Value& value) noexcept {
    const Storage& source = *ValueAccess::storage(value);
    const std::string_view text = source.input.view();
    std::size_t at = text.find('\n');
    if (at == text.npos) return {};
    if (text.size() <= short_text_size && text.find('\r') == text.npos) return "\n";
    int crlf_count = 0;
    int count = 0;
    while (at != text.npos && count < sampled_lines) {
        const std::size_t end = end_of_token_around(source, static_cast<std::uint32_t>(at));
        if (end == at) {
            ++count;
            if (at != 0 && text[at - 1] == '\r') ++crlf_count;
        }
        at = text.find('\n', std::max(end, at + 1));
    }
    return 2 * crlf_count > count ? "\r\n" : "\n";
}

RONDO_COMPACT std::string_view indent_unit_of(const Value& value) noexcept {
    const Storage& source = *ValueAccess::storage(value);
    const std::string_view text = source.input.view();
    for (std::uint32_t id = 0; id < sample_size(source); ++id) {
        const Value container = value_at(source, id);
        if (container.empty()) continue;
        const GapLayout gap = read_gap(text, inside_begin(container), 0);
        if (!gap.ends_line) continue;
        const std::string_view outer = line_indent(text, container.span().begin);
        const std::string_view inner = line_indent(text, gap.before_beside.end);
        if (inner.size() > outer.size() && inner.starts_with(outer)) {
            return {inner.data() + outer.size(), inner.size() - outer.size()};
        }
    }
    return {};
}

FileStyle file_style(const Value& value) noexcept {
    return {line_ending_of(value), indent_unit_of(value),
            uses_trailing_commas(*ValueAccess::storage(value))};
}

}  // namespace rondo::detail
