#include "lsp/workspace/abridging.h"

#include <algorithm>

namespace rondo::lsp {
namespace {

// A run stays on each side of one that is left out, which is more than a repair looks at.
constexpr std::uint32_t shortest_run = 8 * 1024;
constexpr std::size_t smallest_text = 8 * std::size_t{shortest_run};
constexpr std::size_t no_item = std::string_view::npos;

std::string_view text_of_line(const Lines& lines, std::uint32_t line) {
    return lines.text({lines.start_of(line), lines.end_of(line)});
}

// The indentation of a line that seems to begin an item after another.
std::size_t indentation_of_item(const Lines& lines, std::uint32_t line) {
    if (line == 0 || !text_of_line(lines, line - 1).ends_with(',')) return no_item;
    const std::string_view text = text_of_line(lines, line);
    const std::size_t indentation = text.find_first_not_of(" \t");
    return indentation == text.find_first_of(")]}") ? no_item : indentation;
}

// That of the outermost items around the middle of the text, among which it is cut.
std::size_t usual_indentation(const Lines& lines) {
    const auto middle = static_cast<std::uint32_t>(lines.text().size() / 2);
    std::vector<std::size_t> found;
    for (std::uint32_t line = lines.line_at(middle - (2 * shortest_run));
         lines.start_of(line) < middle + (2 * shortest_run); ++line)
        found.push_back(indentation_of_item(lines, line));
    std::sort(found.begin(), found.end());
    // The line that someone is typing may have any indentation.
    return found.size() > 2 ? found[2] : no_item;
}

// Kind::missing if the text is no run of items. The kind of the run before is tried first.
Kind container_of(const Lines& lines, Span span, Kind likely) {
    // A lone CR ends a line for the editor, but not for the parser.
    const std::string_view text = lines.text(span);
    for (std::size_t at = text.find('\r'); at != std::string_view::npos;
         at = text.find('\r', at + 1)) {
        if (!text.substr(at).starts_with("\r\n")) return Kind::missing;
    }
    if (likely != Kind::missing && parse_run(lines, {span, likely})) return likely;
    for (const Kind kind : {Kind::list, Kind::structure, Kind::map}) {
        if (kind != likely && parse_run(lines, {span, kind})) return kind;
    }
    return Kind::missing;
}

}  // namespace

// The item at the end proves that the run ends in a comma.
Result<Document> parse_run(const Lines& lines, const ItemRun& run) {
    const bool is_list = run.container == Kind::list;
    const bool is_map = run.container == Kind::map;
    std::string text = is_list ? "[" : is_map ? "{" : "(";
    text.append(lines.text(run.span)).append(is_list ? "0]" : is_map ? "0:0}" : "a:0)");
    return parse(Buffer::adopt(std::move(text)));
}

std::vector<ItemRun> find_sound_runs(const Lines& lines, std::uint32_t kept) {
    const std::size_t indentation =
        lines.text().size() < smallest_text ? no_item : usual_indentation(lines);
    if (indentation == no_item) return {};
    std::vector<ItemRun> all;
    std::uint32_t begin = 0;
    for (std::uint32_t line = 0; line < lines.count(); ++line) {
        if (indentation_of_item(lines, line) != indentation) continue;
        const Span span{begin, lines.start_of(line)};
        const bool is_kept = begin == 0 || (span.begin <= kept && kept <= span.end);
        all.push_back(
            {span, is_kept ? Kind::missing : container_of(lines, span, all.back().container)});
        begin = span.end;
        line = lines.line_at(begin + shortest_run);
    }
    std::vector<ItemRun> runs;
    for (std::size_t i = 1; i + 1 < all.size(); ++i) {
        const Kind kind = all[i].container;
        if (kind == Kind::missing || all[i - 1].container != kind || all[i + 1].container != kind)
            continue;
        if (runs.empty() || runs.back().span.end != all[i].span.begin) runs.push_back(all[i]);
        runs.back().span.end = all[i].span.end;
    }
    return runs;
}

std::string without_runs(const Lines& lines, const std::vector<ItemRun>& runs) {
    std::string text;
    text.reserve(lines.text().size());
    for (const auto& [span, container] : runs) {
        const std::uint32_t count = lines.line_at(span.end) - lines.line_at(span.begin);
        text.append(lines.text().substr(text.size(), span.begin - text.size()));
        text.append(span.size() - count, '/').append(count, '\n');
    }
    return std::move(text.append(lines.text().substr(text.size())));
}

bool has_gaps_for(const SyntaxTree& tree, const std::vector<ItemRun>& runs) {
    return std::all_of(runs.begin(), runs.end(), [&](const ItemRun& run) {
        const auto is_before = [&](const SyntaxToken& token) {
            return token.span.begin < run.span.begin;
        };
        const auto token =
            std::partition_point(tree.tokens().begin(), tree.tokens().end(), is_before);
        return token != tree.tokens().end() && token->span.begin == run.span.begin &&
               token->kind == SyntaxTokenKind::comment &&
               tree.node_at(run.span.begin).kind() == run.container;
    });
}

}  // namespace rondo::lsp
