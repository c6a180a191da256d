// Derives a schema from examples. All the values that stand at one place, such as the `hp` of each
// enemy of each file, are looked at together, and give that place its type.
#include <algorithm>
#include <map>

#include "rondo/detail/heap_guard.h"
#include "rondo/format.h"
#include "rondo/parser.h"
#include "rondo/schema.h"
#include "rondo/writer.h"
#include "storage.h"

namespace rondo {
namespace detail::inference {
namespace {

// What lies deeper takes any value. That bounds the recursion, and keeps the schema readable.
constexpr int deepest_place = 32;

// A value at some place. There is one for each value of each file, so it is smaller than a Value.
struct Example {
    explicit Example(const Value& of = {}) noexcept
        : storage(ValueAccess::storage(of)),
          node(ValueAccess::node(of)),
          kind(of.kind()),
          has_name(!of.name().empty()) {}

    const Storage* storage;
    const Node* node;
    // Copies, since going back to nodes all over the documents costs more than the rest.
    Kind kind;
    bool has_name;
    // Under `unwrap_variant_newtypes`, the tuple or struct that is in `Some(1, 2)` or `Some(a: 1)`.
    bool is_inside_some = false;
    // Under that extension the `B(x: 1)` of `A(B(x: 1))` is no struct, or it would be `A(x: 1)`.
    bool must_be_variant = false;

    [[nodiscard]] Value value() const { return ValueAccess::make(storage, node); }
    [[nodiscard]] Extensions extensions() const { return storage->extensions; }
    [[nodiscard]] std::string_view name() const {
        if (kind == Kind::none) return "None";
        return is_inside_some || !has_name ? std::string_view() : value().name();
    }
    [[nodiscard]] bool is_some() const {
        return kind == Kind::some || (name() == "Some" && value().text().starts_with("Some"));
    }
};

using Examples = std::vector<Example>;

// Groups that are kept in the order in which their keys first came.
template <class Key>
class Groups {
public:
    Examples& operator[](const Key& key) {
        const auto [found, is_new] = positions_.emplace(key, groups_.size());
        if (is_new) groups_.emplace_back(key, Examples());
        return groups_[found->second].second;
    }
    [[nodiscard]] const std::vector<std::pair<Key, Examples>>& all() const { return groups_; }

private:
    std::map<Key, std::size_t> positions_;
    std::vector<std::pair<Key, Examples>> groups_;
};

// What one type can cover: the values of a kind, the tuples of a length, or the variants of an
// enum. A name that is written in several forms needs an enum for each, and those are numbered.
using Form = std::pair<Kind, std::size_t>;

Form form_of(const Example& example) {
    if (example.kind == Kind::integer) return {Kind::floating, 0};
    return {example.kind, example.kind == Kind::tuple ? example.value().size() : 0};
}

// The one item in the parentheses of `Some` or a variant. No type describes it, which a missing
// value says, if those parentheses should have been its own.
Example sole_item_of(const Example& outer) {
    Example item(*outer.value().begin());
    item.must_be_variant = outer.extensions().unwrap_variant_newtypes;
    const Kind kind = item.kind;
    const bool has_own = kind == Kind::unit || kind == Kind::tuple || kind == Kind::structure;
    return item.must_be_variant && has_own && item.name().empty() ? Example() : item;
}

// A name on every struct is the type's. Several names, or one with other data, are variants.
bool names_are_variants(const Examples& examples) {
    std::string_view first;
    return std::any_of(examples.begin(), examples.end(), [&](const Example& example) {
        if (!example.has_name || example.is_some() || example.is_inside_some) return false;
        if (first.empty()) first = example.name();
        return example.kind != Kind::structure || example.must_be_variant ||
               example.name() != first;
    });
}

Groups<Form> sort_by_form(const Examples& examples) {
    // `None` among values without `Some` is a variant, unless their files allow leaving that out.
    const bool has_some = std::any_of(examples.begin(), examples.end(),
                                      [](const Example& each) { return each.is_some(); });
    const bool has_variants = names_are_variants(examples);
    const bool has_struct = std::any_of(examples.begin(), examples.end(), [&](const Example& each) {
        return each.kind == Kind::structure && !each.is_some() &&
               (!has_variants || each.name().empty());
    });
    Groups<Form> groups;
    std::map<std::string_view, std::map<Form, std::size_t>> forms_of_name;
    for (const Example& example : examples) {
        const Kind kind = example.kind;
        if (example.is_some() || (kind == Kind::none && (has_some || !has_variants))) {
            groups[{Kind::some, 0}].push_back(example);
        } else if (has_variants && !example.name().empty()) {
            auto& forms = forms_of_name[example.name()];
            const auto known = forms.emplace(form_of(example), forms.size()).first;
            groups[{Kind::name, known->second}].push_back(example);
        } else {
            groups[kind == Kind::unit && has_struct ? Form(Kind::structure, 0) : form_of(example)]
                .push_back(example);
        }
    }
    return groups;
}

// The usual case, which needs no sorting.
bool have_one_plain_form(const Examples& examples) {
    const Form first = form_of(examples[0]);
    return std::all_of(examples.begin(), examples.end(), [&](const Example& each) {
        return !each.has_name && form_of(each) == first;
    });
}

// Whether one `Option` covers them all.
bool is_one_option(const Examples& examples) {
    const auto is_written_so = [](const Example& each) {
        return each.is_some() || each.kind == Kind::none;
    };
    return std::any_of(examples.begin(), examples.end(), is_written_so) &&
           std::all_of(examples.begin(), examples.end(), [&](const Example& each) {
               return is_written_so(each) || each.extensions().implicit_some;
           });
}

std::string_view type_of_numbers(const Examples& examples) {
    bool is_wide = false;
    bool has_negative = false;
    bool needs_all_bits = false;
    for (const Example& example : examples) {
        WideInteger number;
        if (!example.value().read(number)) return "F64";
        std::int64_t narrow = 0;
        is_wide = is_wide || !example.value().read(narrow);
        has_negative = has_negative || number.negative;
        needs_all_bits = needs_all_bits || (!number.negative && number.high >> 63 != 0);
    }
    if (needs_all_bits) return has_negative ? "F64" : "U128";
    return is_wide ? "I128" : "I64";
}

class SchemaDeriver {
public:
    Result<Buffer> derive(const Examples& roots) {
        out_.begin_struct("Schema").field("kind");
        // A schema that is a tuple of one would be taken for a newtype's.
        const bool may_be_newtype =
            std::any_of(roots.begin(), roots.end(), [](const Example& root) {
                return root.extensions().unwrap_newtypes && form_of(root) == Form(Kind::tuple, 1);
            });
        may_be_newtype ? write_union(sort_by_form(roots)) : write_type(roots);
        return out_.end().finish();
    }

private:
    void write_type(const Examples& examples) {
        const bool is_open = std::any_of(examples.begin(), examples.end(), [](const Example& each) {
            return each.kind == Kind::missing || each.kind == Kind::range;
        });
        if (is_open || examples.empty() || depth_ == deepest_place)
            return write_built_in("rondo::Any");
        ++depth_;
        if (is_one_option(examples)) {
            write_option(examples);
        } else if (have_one_plain_form(examples)) {
            write_form(form_of(examples[0]).first, examples);
        } else if (const Groups<Form> forms = sort_by_form(examples); forms.all().size() == 1) {
            write_form(forms.all()[0].first.first, examples);
        } else {
            write_union(forms);
        }
        --depth_;
    }

    void write_union(const Groups<Form>& forms) {
        out_.begin_struct("Enum").field("untagged", true).field("variants").begin_list();
        std::size_t number = 0;
        for (const auto& [form, examples] : forms.all()) {
            out_.begin_struct("Variant").field("name", "Form" + std::to_string(++number));
            out_.field("kind").begin_tuple("Tuple").begin_list();
            write_form(form.first, examples);
            out_.end().end().end();
        }
        out_.end().end();
    }

    void write_form(Kind kind, const Examples& examples) {
        switch (kind) {
            case Kind::some:
                return write_option(examples);
            case Kind::name:
                return write_enum(examples);
            case Kind::tuple:
                return write_tuple(examples, false);
            case Kind::structure:
                out_.begin_struct("Struct").field("fields");
                write_fields(examples);
                out_.end();
                return;
            case Kind::list:
            case Kind::map:
                return write_container(kind, examples);
            case Kind::bytes:
                return write_built_in("rondo::Bytes");
            case Kind::floating:
                out_.name(type_of_numbers(examples));
                return;
            default:
                out_.name(kind == Kind::boolean     ? "Bool"
                          : kind == Kind::character ? "Char"
                          : kind == Kind::string    ? "String"
                                                    : "Unit");
        }
    }

    void write_built_in(std::string_view name) { out_.begin_tuple("TypeRef").value(name).end(); }

    void write_option(const Examples& examples) {
        Examples inner;
        for (const Example& example : examples) {
            if (example.kind == Kind::some) {
                inner.push_back(sole_item_of(example));
            } else if (example.is_some()) {
                inner.emplace_back(example.value()).is_inside_some = true;
            } else if (example.kind != Kind::none) {
                inner.push_back(example);
            }
        }
        out_.begin_tuple("Option");
        write_type(inner);
        out_.end();
    }

    void write_container(Kind kind, const Examples& examples) {
        Examples keys;
        Examples items;
        for (const Example& example : examples) {
            for (const Entry entry : example.value().entries()) keys.emplace_back(entry.key);
            for (const Value item : example.value()) items.emplace_back(item);
        }
        if (kind == Kind::map) {
            out_.begin_struct("Map").field("key");
            write_type(keys);
            out_.field("value");
        } else {
            out_.begin_tuple("List");
        }
        write_type(items);
        out_.end();
    }

    void write_tuple(const Examples& examples, bool is_variant) {
        std::vector<Examples> places(examples[0].value().size());
        for (const Example& example : examples) {
            auto place = places.begin();
            for (const Value item : example.value()) {
                (place++)->push_back(is_variant && places.size() == 1 ? sole_item_of(example)
                                                                      : Example{item});
            }
        }
        out_.begin_tuple("Tuple").begin_list();
        for (const Examples& place : places) write_type(place);
        out_.end().end();
    }

    void write_fields(const Examples& examples) {
        Groups<std::string_view> fields;
        // For each name: the last struct that has it, and how many do. One may have it twice.
        std::map<std::string_view, std::pair<const Example*, std::size_t>> uses;
        for (const Example& example : examples) {
            for (const auto [name, value] : example.value().fields()) {
                fields[name].emplace_back(value);
                auto& [last, count] = uses[name];
                if (std::exchange(last, &example) != &example) ++count;
            }
        }
        out_.begin_list();
        for (const auto& [name, values] : fields.all()) {
            out_.begin_struct("Field").field("name", name).field("ty");
            write_type(values);
            if (uses[name].second != examples.size()) out_.field("optional", true);
            out_.end();
        }
        out_.end();
    }

    void write_enum(const Examples& examples) {
        Groups<std::string_view> variants;
        for (const Example& example : examples) variants[example.name()].push_back(example);
        out_.begin_struct("Enum").field("variants").begin_list();
        for (const auto& [name, values] : variants.all()) {
            out_.begin_struct("Variant").field("name", name).field("kind");
            if (values[0].kind == Kind::tuple) {
                write_tuple(values, true);
            } else if (values[0].kind == Kind::structure) {
                out_.begin_tuple("Struct");
                write_fields(values);
                out_.end();
            } else {
                out_.name("Unit");
            }
            out_.end();
        }
        out_.end().end();
    }

    Writer out_{{.style = Style::compact}};
    int depth_ = 0;
};

Result<Buffer> derive_schema(std::span<const Document> documents) {
    Examples roots;
    for (const Document& document : documents) {
        if (document.root()) roots.emplace_back(document.root());
    }
    if (roots.empty())
        return Diagnostic{"empty-document", "there is no value to derive a schema from"};
    Result<Buffer> text = SchemaDeriver().derive(roots);
    if (!text) return text;
    // Only the formatter knows what fits on a line.
    const Result<Document> schema = parse(*std::move(text));
    if (!schema) return schema.error();
    return format(*schema);
}

}  // namespace
}  // namespace detail::inference

Result<Buffer> infer_schema(std::span<const Document> documents) RONDO_TRY {
    return detail::inference::derive_schema(documents);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
