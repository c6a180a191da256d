#include "rondo/syntax_tree.h"

#include <algorithm>
#include <new>

#include "rondo/detail/heap_guard.h"
#include "syntax/tolerant/errors.h"
#include "syntax/tolerant/tree_builder.h"

namespace rondo {
namespace {

using detail::SyntaxRecord;
using detail::SyntaxStorage;

std::string_view identifier_at(const SyntaxStorage* tree, Span span) noexcept {
    if (tree == nullptr) return {};
    const std::string_view written = tree->input.view().substr(span.begin, span.size());
    return written.substr(written.starts_with("r#") ? 2 : 0);
}

// False if memory runs out.
bool read_tolerantly(SyntaxStorage& tree, const ParseOptions& options) noexcept {
    const bool is_sound = tree.strict_parse.ok();
    detail::TokenList list(options.allocator);
    list.text = tree.input.view();
    list.unwraps_variants = options.extensions.unwrap_variant_newtypes;
    detail::Array<detail::Repair> repairs(options.allocator);
    if (!tree.file.append(options.file.data(), options.file.size()) ||
        !detail::list_tokens(list, is_sound) ||
        (!is_sound && !detail::find_repairs(list, repairs)) ||
        !detail::build_tree(list, repairs, tree)) {
        return false;
    }
    tree.tokens = std::move(list.tokens);
    detail::tidy_errors(tree);
    return true;
}

}  // namespace

const SyntaxRecord& SyntaxNode::record() const noexcept {
    static constexpr SyntaxRecord nothing{};
    return tree_ != nullptr ? tree_->nodes[id_] : nothing;
}

Kind SyntaxNode::kind() const noexcept { return record().kind; }

Span SyntaxNode::span() const noexcept { return record().span; }

std::string_view SyntaxNode::name() const noexcept {
    return identifier_at(tree_, {span().begin, span().begin + record().name_size});
}

std::string_view SyntaxNode::field_name() const noexcept {
    return identifier_at(tree_, field_span());
}

Span SyntaxNode::field_span() const noexcept { return record().field; }

SyntaxNode SyntaxNode::parent() const noexcept {
    return record().parent != UINT32_MAX ? SyntaxNode(tree_, record().parent) : SyntaxNode();
}

SyntaxNode SyntaxNode::first_child() const noexcept {
    return *this && id_ + 1 < record().subtree_end ? SyntaxNode(tree_, id_ + 1) : SyntaxNode();
}

SyntaxNode SyntaxNode::next_sibling() const noexcept {
    const std::uint32_t next = record().subtree_end;
    return next < parent().record().subtree_end ? SyntaxNode(tree_, next) : SyntaxNode();
}

SyntaxTree::~SyntaxTree() {
    if (storage_ == nullptr) return;
    const Allocator owner = storage_->nodes.allocator();
    storage_->~SyntaxStorage();
    owner.deallocate(storage_, sizeof(SyntaxStorage));
}

std::string_view SyntaxTree::text() const noexcept {
    return storage_ != nullptr ? storage_->input.view() : std::string_view();
}

std::span<const SyntaxToken> SyntaxTree::tokens() const noexcept {
    if (storage_ == nullptr) return {};
    return {storage_->tokens.data(), storage_->tokens.size()};
}

SyntaxNode SyntaxTree::node(std::uint32_t id) const noexcept {
    return storage_ != nullptr && id < storage_->nodes.size() ? SyntaxNode(storage_, id)
                                                              : SyntaxNode();
}

SyntaxNode SyntaxTree::node_at(std::uint32_t offset) const noexcept {
    if (storage_ == nullptr) return {};
    const detail::Array<SyntaxRecord>& nodes = storage_->nodes;
    const SyntaxRecord* after =
        std::partition_point(nodes.begin(), nodes.end(),
                             [&](const SyntaxRecord& record) { return record.begin() <= offset; });
    // If the last node to start by then has ended before, the answer is one of those around it.
    SyntaxNode found = node(static_cast<std::uint32_t>(after - nodes.begin()) - 1);
    while (found && found.span().end < offset) found = found.parent();
    return found;
}

std::size_t SyntaxTree::error_count() const noexcept {
    if (storage_ == nullptr) return 0;
    return storage_->later_errors.size() + (storage_->strict_parse.ok() ? 0 : 1);
}

Result<std::vector<Diagnostic>> SyntaxTree::errors(std::size_t limit) const RONDO_TRY {
    std::vector<Diagnostic> errors;
    if (storage_ == nullptr || limit == 0) return errors;
    if (!storage_->strict_parse) errors.push_back(storage_->strict_parse.error());
    Locator locator(text(), {storage_->file.data(), storage_->file.size()});
    for (const detail::SyntaxError& error : storage_->later_errors) {
        if (errors.size() == limit) break;
        errors.push_back(detail::explain_error(error, locator));
    }
    return errors;
}
RONDO_OR_OUT_OF_MEMORY

Result<SyntaxTree> parse_tolerant(std::string_view text, const ParseOptions& options) RONDO_TRY {
    // A text that is too large is refused before it is read, so it needs no copy.
    if (text.size() > options.max_size) return parse_tolerant(Buffer::borrow(text), options);
    Result<Buffer> copy = Buffer::copy(text, options.allocator);
    if (!copy) return copy.error();
    return parse_tolerant(*std::move(copy), options);
}
RONDO_OR_OUT_OF_MEMORY

Result<SyntaxTree> parse_tolerant(Buffer text, const ParseOptions& options) RONDO_TRY {
    Result<> verdict;
    if (const Result<Document> strict = parse(Buffer::borrow(text.view()), options); !strict) {
        const std::string_view code = strict.error().code;
        if (code == "too-large" || code == "unsupported-kernel") return strict.error();
        verdict = strict.error();
    }
    if (verdict.error().code == out_of_memory().code) return out_of_memory();
    void* block = options.allocator.allocate(sizeof(SyntaxStorage));
    if (block == nullptr) return out_of_memory();
    SyntaxTree tree;
    tree.storage_ = new (block) SyntaxStorage(options.allocator);
    tree.storage_->input = std::move(text);
    tree.storage_->strict_parse = std::move(verdict);
    if (!read_tolerantly(*tree.storage_, options)) return out_of_memory();
    return tree;
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
