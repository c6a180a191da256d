// The compiled halves of the functions of rondo/bind.h that read.
#include <utility>
#include <vector>

#include "bind/object_reader.h"
#include "compact.h"
#include "rondo/detail/bound_fields.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/syntax_tree.h"

namespace rondo::detail {
namespace {

// Runs `read` with a reader of the document that `value` is in.
template <class Read>
Result<> with_reader(const Value& value, const BindOptions& options, const Read& read) RONDO_TRY {
    if (!value) {
        if (options.errors != nullptr) options.errors->push_back(value.error());
        return value.error();
    }
    binding::ObjectReader reader(value, options);
    read(reader, ValueAccess::node(value));
    reader.report().deliver();
    return std::move(reader.report().status());
}
RONDO_OR_OUT_OF_MEMORY

// Whether a lookup failed for want of the item, and not because it was tried on the wrong kind.
bool is_absent(const Value& missing) noexcept {
    if (ValueAccess::storage(missing) == nullptr) return true;
    if (ValueAccess::ran_out_of_memory(missing)) return false;
    const Value parent = ValueAccess::looked_in(missing);
    const Kind kind = parent.kind();
    if (kind == Kind::none || kind == Kind::range) return true;
    if (kind < Kind::unit || kind == Kind::some) return false;
    return !ValueAccess::looked_for_name(missing) || kind == Kind::map ||
           binding::is_struct_or_empty(ValueAccess::node(parent));
}

bool has_variant(const BoundType& type, std::string_view name) noexcept {
    const bool has_names = type.shape == Shape::enumeration || type.shape == Shape::variant;
    return has_names && binding::find_named(type, name) != type.count;
}

RONDO_COMPACT Result<> add_syntax_errors(std::string_view text, const ParseOptions& options,
                                         const Diagnostic& first,
                                         std::vector<Diagnostic>& errors) RONDO_TRY {
    const Result<SyntaxTree> tree = parse_tolerant(Buffer::borrow(text), options);
    if (!tree) {
        errors.push_back(tree.error());
        return tree.error();
    }
    Result<std::vector<Diagnostic>> all = tree->errors();
    if (!all) return all.error();
    sort_by_place(*all);
    for (Diagnostic& error : *all) errors.push_back(std::move(error));
    return first;
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace

Result<> read_object(const Value& value, const BoundType& type, void* object,
                     const BindOptions& options) {
    return with_reader(value, options, [&](binding::ObjectReader& reader, const Node* node) {
        reader.read(type, {node}, object);
    });
}

Result<> read_if_present(const Value& value, const BoundType& type, void* object,
                         const BindOptions& options) {
    if (!value && is_absent(value)) return {};
    return with_reader(value, options, [&](binding::ObjectReader& reader, const Node* node) {
        using binding::OptionForm;
        Extensions extensions = reader.extensions();
        extensions.implicit_some = true;
        const auto [form, inner] =
            binding::find_option(ValueAccess::storage(value), {node}, extensions);
        if (type.shape == Shape::optional && form == OptionForm::implicit) {
            reader.read(*type.item, inner, type.emplace(object, 1));
        } else if (type.shape == Shape::optional ||
                   has_variant(type, binding::variant_name(value))) {
            reader.read(type, {node}, object);
        } else if (form != OptionForm::none) {
            reader.read(type, inner, object);
        }
    });
}

Result<> read_text(std::string_view text, const BoundType& type, void* object,
                   const BindOptions& options) {
    const ParseOptions parsing{.file = options.file, .extensions = options.extensions};
    const Result<Document> document = parse(Buffer::borrow(text), parsing);
    if (document) return read_object(document->root(), type, object, options);
    if (options.errors == nullptr) return document.error();
    return add_syntax_errors(text, parsing, document.error(), *options.errors);
}

Result<> BoundFields::read(std::size_t index, const Value& value,
                           const BindOptions& options) const {
    return with_reader(value, options, [&](binding::ObjectReader& reader, const Node* node) {
        reader.read_field(*type_, static_cast<std::uint32_t>(index), node, object_);
    });
}

const MemberRules& BoundFields::rules(std::size_t index) const noexcept {
    return binding::rules_of(*type_, index);
}

Result<BoundFields> BoundFields::flattened(std::size_t index) const {
    const binding::Part part = binding::part_of(*type_, object_, index);
    if (binding::has_fields(part.type.shape)) return BoundFields(part.type, part.object);
    return Diagnostic{"bad-declaration",
                      binding::joined({"`", name(index),
                                       "` is flattened but is no struct, so it "
                                       "cannot be read from a piece's properties"})};
}

}  // namespace rondo::detail
