// The outline of a document, and what can be folded in it.
#include <algorithm>

#include "lsp/features/features.h"
#include "lsp/meaning/levels.h"

namespace rondo::lsp {
namespace {

// The protocol's SymbolKind.
int symbol_kind_of(Kind kind) {
    switch (kind) {
        case Kind::string:
        case Kind::character:
        case Kind::bytes:
            return 15;
        case Kind::integer:
        case Kind::floating:
            return 16;
        case Kind::boolean:
            return 17;
        case Kind::list:
        case Kind::tuple:
            return 18;
        case Kind::map:
            return 19;
        case Kind::name:
            return 22;
        case Kind::structure:
            return 23;
        default:
            return 8;
    }
}

class Outline {
public:
    Outline(TextDocument& document, bool is_nested)
        : document_(document),
          is_nested_(is_nested),
          pieces_(reports::is_level_or_mold(document.path)
                      ? field_of(document.tree().root(), "pieces")
                      : SyntaxNode()) {}

    Json::Array run() {
        Json::Array symbols;
        add_items(document_.tree().root(), 0, symbols);
        return symbols;
    }

private:
    static constexpr int most_levels = 16;
    // Past it only the outermost two levels are listed, which is what a large file is read by.
    static constexpr std::size_t most_inner_symbols = 20'000;
    static constexpr std::size_t longest_name = 60;

    void add_items(SyntaxNode container, int level, Json::Array& symbols) {
        if (level == most_levels) return;
        std::size_t index = 0;
        for (SyntaxNode item = container.first_child(); item; item = item.next_sibling(), ++index) {
            if (level >= 2 && ++inner_count_ > most_inner_symbols) return;
            Span name = item.field_span();
            if (container.kind() == Kind::map) {
                name = item.span();
                item = item.next_sibling();
            }
            const SyntaxNode value = item.kind() == Kind::some ? item.first_child() : item;
            const Span whole{name.empty() ? item.span().begin : name.begin,
                             std::max(name.end, item.span().end)};
            if (!name.empty()) {
                add(printable(document_.lines().text(name), longest_name), name, whole, value,
                    level, symbols);
            } else if (value.kind() == Kind::structure || value.kind() == Kind::map) {
                add(title_of(value, index), {whole.begin, whole.begin}, whole, value, level,
                    symbols);
            }
        }
    }

    // For an item of a list or a tuple.
    [[nodiscard]] std::string title_of(SyntaxNode item, std::size_t index) const {
        for (const std::string_view field : {"name", "id", "key"}) {
            const std::string title = string_in(document_.tree(), field_of(item, field));
            if (title.find_first_not_of(' ') != std::string::npos)
                return printable(title, longest_name);
        }
        return "[" + std::to_string(index) + "]";
    }

    void add(std::string name, Span selection, Span whole, SyntaxNode value, int level,
             Json::Array& symbols) {
        Json symbol = object({{"name", std::move(name)}, {"kind", symbol_kind_of(value.kind())}});
        const bool is_piece = pieces_ && value.parent().id() == pieces_.id();
        if (!is_nested_) {
            symbol.add("location", document_.location_of(whole));
            symbols.push_back(std::move(symbol));
            if (!is_piece) add_items(value, level + 1, symbols);
            return;
        }
        const std::string detail =
            is_piece ? string_in(document_.tree(), field_of(value, "type")) +
                           string_in(document_.tree(), field_of(field_of(value, "mold"), "path"))
                     : std::string(value.name());
        if (!detail.empty()) symbol.add("detail", printable(detail, longest_name));
        symbol.add("range", document_.range_of(whole));
        symbol.add("selectionRange", document_.range_of(selection));
        Json::Array children;
        if (!is_piece) add_items(value, level + 1, children);
        if (!children.empty()) symbol.add("children", std::move(children));
        symbols.push_back(std::move(symbol));
    }

    TextDocument& document_;
    bool is_nested_;
    SyntaxNode pieces_;
    std::size_t inner_count_ = 0;
};

}  // namespace

Result<Json> document_symbols(const Request& request) {
    const bool is_nested =
        request.client["textDocument"]["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
            .is_true();
    return Json(Outline(request.document, is_nested).run());
}

Result<Json> folding_ranges(const Request& request) {
    const SyntaxTree& tree = request.document.tree();
    const Lines& lines = request.document.lines();
    Json::Array ranges;
    const auto add = [&](std::uint32_t first, std::uint32_t last, bool is_comment) {
        if (last <= first) return;
        Json& range = ranges.emplace_back(object({{"startLine", first}, {"endLine", last}}));
        if (is_comment) range.add("kind", "comment");
    };
    // The line of the closing bracket stays in sight. Of containers that open on one line, the
    // outermost folds.
    std::uint32_t last_opened = UINT32_MAX;
    for (std::uint32_t id = 0; const SyntaxNode node = tree.node(id); ++id) {
        if (!is_container(node)) continue;
        const std::uint32_t first = lines.line_at(node.span().begin);
        const std::uint32_t last = lines.line_at(node.span().end);
        if (last > first && std::exchange(last_opened, first) != first) add(first, last - 1, false);
    }
    // Comments on lines of their own fold together.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    bool is_in_comments = false;
    std::uint32_t line_of_code = UINT32_MAX;
    for (const SyntaxToken& token : tree.tokens()) {
        if (token.kind == SyntaxTokenKind::white_space) continue;
        const std::uint32_t line = lines.line_at(token.span.begin);
        const bool is_comment = token.kind == SyntaxTokenKind::comment && line != line_of_code;
        if (is_in_comments && !(is_comment && line <= last + 1)) add(first, last, true);
        if (!is_in_comments || line > last + 1) first = line;
        last = lines.line_at(token.span.end);
        is_in_comments = is_comment;
        if (!is_comment) line_of_code = last;
    }
    if (is_in_comments) add(first, last, true);
    return Json(std::move(ranges));
}

}  // namespace rondo::lsp
