#include "support/syntax_invariants.h"

#include <algorithm>
#include <vector>

#include "rondo/syntax_tree.h"
#include "support/invariants.h"

namespace rondo::fuzz {
namespace {

std::uint32_t start_with_field(const SyntaxNode& node) {
    return node.field_span().empty() ? node.span().begin : node.field_span().begin;
}

const char* tokens_violation(const SyntaxTree& tree) {
    std::uint32_t covered = 0;
    for (const SyntaxToken& token : tree.tokens()) {
        if (token.span.begin != covered) return "a token does not start where the last one ends";
        if (token.span.end <= token.span.begin) return "a token is empty";
        covered = token.span.end;
    }
    return covered == tree.text().size() ? nullptr : "the tokens do not end with the text";
}

// Following the links visits the nodes in the order of their ids, and of the text.
const char* nodes_violation(const SyntaxTree& tree) {
    std::uint32_t id = 0;
    std::uint32_t reached = 0;
    for (SyntaxNode node = tree.root(); node; ++id) {
        if (node.id() != id) return "the links do not follow the ids";
        if (start_with_field(node) < reached) return "a node starts too early";
        if (node.field_span().end > node.span().begin) return "a field's name overlaps its value";
        const SyntaxNode parent = node.parent();
        const std::size_t limit = parent ? parent.span().end : tree.text().size();
        if (node.span().begin > node.span().end || node.span().end > limit) {
            return "a node reaches outside its parent";
        }
        if (parent.kind() != Kind::structure && !node.field_span().empty()) {
            return "a field is outside a struct";
        }
        if (const SyntaxNode child = node.first_child()) {
            if (child.parent().id() != id || node.kind() < Kind::range) return "a wrong parent";
            reached = node.span().begin;
            node = child;
            continue;
        }
        while (node && !node.next_sibling()) node = node.parent();
        reached = node.span().end;
        if (node.next_sibling().parent().id() != node.parent().id()) return "a wrong sibling";
        node = node.next_sibling();
    }
    return tree.node(id) ? "a node cannot be reached from the root" : nullptr;
}

// Against painting each node over those before it, with both its ends, for texts that are short
// enough.
const char* lookup_violation(const SyntaxTree& tree) {
    if (tree.text().size() > 1'000) return nullptr;
    std::vector<std::uint32_t> innermost(tree.text().size() + 1, UINT32_MAX);
    for (std::uint32_t id = 0; tree.node(id); ++id) {
        const SyntaxNode node = tree.node(id);
        std::fill(innermost.data() + start_with_field(node), innermost.data() + node.span().end + 1,
                  id);
    }
    for (std::uint32_t at = 0; at < innermost.size(); ++at) {
        if (tree.node_at(at).id() != innermost[at]) return "node_at() gives another node";
    }
    return nullptr;
}

const char* document_violation(const SyntaxTree& tree, const Document& document) {
    std::vector<Span> fields;
    for (const Value value : document.root().subtree()) {
        const SyntaxNode node = tree.node(value.id());
        if (node.kind() != value.kind() || node.span() != value.span()) return "a value differs";
        if (node.name() != value.name()) return "a name differs";
        if (node.field_name() != value.field_name() || node.field_span() != value.field_span()) {
            return "a field differs";
        }
        if (!value.field_span().empty()) fields.push_back(value.field_span());
    }
    if (tree.node(document.value_count())) return "there are more nodes than values";
    std::vector<Span> comments;
    std::vector<Span> field_tokens;
    for (const SyntaxToken& token : tree.tokens()) {
        if (token.kind == SyntaxTokenKind::invalid) return "a sound text has an invalid token";
        if (token.kind == SyntaxTokenKind::comment) comments.push_back(token.span);
        if (token.kind == SyntaxTokenKind::field_name) field_tokens.push_back(token.span);
    }
    if (field_tokens != fields) return "the tokens of fields differ";
    const std::span<const Span> listed = document.comments();
    return std::equal(comments.begin(), comments.end(), listed.begin(), listed.end())
               ? nullptr
               : "the comments differ";
}

std::string errors_violation(const SyntaxTree& tree, const Diagnostic& strict) {
    constexpr std::size_t limit = 20;
    const std::vector<Diagnostic> errors = *tree.errors(limit);
    if (errors.size() != std::min(tree.error_count(), limit))
        return "errors() and its count differ";
    if (errors[0].code != strict.code || to_string(errors[0]) != to_string(strict)) {
        return "the first error is not that of parse()";
    }
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (errors[i].severity != Severity::error) return "an error is a warning";
        if (i > 1 && errors[i].place.offset < errors[i - 1].place.offset) {
            return "the errors are out of order";
        }
        if (std::string wrong = find_violation(errors[i], tree.text()); !wrong.empty())
            return wrong;
    }
    return {};
}

// The first error is copied from parse(), so it shows nothing of the tolerant grammar. Behind
// another error, that grammar has to find the fault by itself.
const char* hidden_error_violation(std::string_view text, const ParseOptions& options) {
    const std::string rest = ",\n1,\n" + std::string(text) + "\n]";
    if (parse("[0" + rest, options)) return nullptr;
    const Result<SyntaxTree> tree = parse_tolerant("[?" + rest, options);
    return tree->error_count() >= 2 ? nullptr : "an error behind another is not found";
}

}  // namespace

std::string find_tolerant_violation(std::string_view text, const ParseOptions& options) {
    const Result<Document> document = parse(Buffer::borrow(text), options);
    const Result<SyntaxTree> tree = parse_tolerant(Buffer::borrow(text), options);
    if (!tree) return "there is no tree";
    if (document.ok() != (tree->error_count() == 0)) return "the verdicts differ";
    for (const auto check : {tokens_violation, nodes_violation, lookup_violation}) {
        if (const char* violation = check(*tree)) return violation;
    }
    const char* violation =
        document ? document_violation(*tree, *document) : hidden_error_violation(text, options);
    if (violation != nullptr) return violation;
    return document ? "" : errors_violation(*tree, document.error());
}

}  // namespace rondo::fuzz
