// Reads a document's nodes into an object, as its table describes.
#pragma once

#include <cstdint>
#include <utility>

#include "bind/choices.h"
#include "bind/forms.h"
#include "bind/report.h"
#include "bind/rules.h"
#include "bind/written_fields.h"

namespace rondo::detail::binding {

class MemberSet {
public:
    [[nodiscard]] bool has(std::uint32_t index) const noexcept {
        return ((words_[index / 64] >> (index % 64)) & 1) != 0;
    }
    void add(std::uint32_t index) noexcept {
        words_[index / 64] |= std::uint64_t{1} << (index % 64);
    }

private:
    std::uint64_t words_[(max_bound_members + 63) / 64] = {};
};

// Each function returns whether reading can go on. That is false after an error, which report()
// then holds, unless the caller has asked for all errors.
class ObjectReader {
public:
    // While it lives, values are read as buffered ones: see may_go_bare().
    class Buffering {
    public:
        explicit Buffering(ObjectReader& reader, bool is_wanted = true) noexcept
            : reader_(reader), was_buffered_(reader.is_buffered_) {
            reader_.set_buffered(was_buffered_ || is_wanted);
        }
        Buffering(const Buffering&) = delete;
        Buffering& operator=(const Buffering&) = delete;
        ~Buffering() { reader_.set_buffered(was_buffered_); }

    private:
        ObjectReader& reader_;
        bool was_buffered_;
    };

    // `value` is any that exists in the document to read.
    ObjectReader(const Value& value, const BindOptions& options) noexcept;

    bool read(const BoundType& type, Location location, void* object);
    // The same, and adds the values that it meets to `forms`.
    bool read_with_forms(const BoundType& type, Location location, void* object, Forms& forms);
    // Reads one field of the struct `object`, and checks its range.
    bool read_field(const BoundType& type, std::uint32_t index, const Node* node, void* object);

    [[nodiscard]] Report& report() noexcept { return report_; }
    // The document's and the caller's together.
    [[nodiscard]] Extensions text_extensions() const noexcept { return text_extensions_; }
    // Those that hold for the value being read, which differ if it is buffered.
    [[nodiscard]] Extensions extensions() const noexcept { return extensions_; }
    [[nodiscard]] bool is_buffered() const noexcept { return is_buffered_; }
    [[nodiscard]] bool is_bare_newtype(const BoundType& type, Location location) const noexcept {
        return !location.shared && (extensions_.unwrap_newtypes ||
                                    (is_buffered_ && is_buffered_bare(tree_, type, location.node)));
    }
    [[nodiscard]] Value value(const Node* node) const noexcept {
        return ValueAccess::make(tree_, node);
    }

private:
    void set_buffered(bool is_buffered) noexcept {
        is_buffered_ = is_buffered;
        extensions_.implicit_some = text_extensions_.implicit_some || is_buffered;
        extensions_.explicit_struct_names = text_extensions_.explicit_struct_names && !is_buffered;
    }

    bool read_value(const BoundType& type, Location location, void* object);
    bool read_example(const BoundType& type, Location location, void* object);
    bool read_item(const BoundType& type, const Node* node, void* object);
    bool read_scalar(const BoundType& type, const Node* node, void* object);
    bool read_integer(const BoundType& type, const Node* node, void* object);
    bool read_float(const BoundType& type, const Node* node, void* object);
    bool read_bytes(const BoundType& type, const Node* node, void* object);
    bool read_unit(const BoundType& type, Location location);
    bool read_nested(const BoundType& type, Location location, void* object);
    bool read_struct(const BoundType& type, Location location, void* object);
    bool read_fields(const BoundType& type, const Node* node, void* object);
    bool read_fields_in_any_order(const BoundType& type, const Node* node, const Node* first,
                                  void* object);
    bool report_missing_fields(const BoundType& type, const Node* node, const MemberSet& seen);
    bool read_range(const BoundType& type, const Node* node, void* object);
    bool read_tuple(const BoundType& type, Location location, void* object);
    bool read_container(const BoundType& type, const Node* node, void* object);
    bool read_optional(const BoundType& type, Location location, void* object);
    bool read_variant(const BoundType& type, const Node* node, void* object);
    bool read_hook(const BoundType& type, Location location, void* object);
    bool read_owned(Location location, void* object);
    bool accept_name(const BoundType& type, const Node* node);
    bool is_overridden(const Node* field, const Node* end) const noexcept;

    // In read_by_name.cpp.
    bool read_tagged_or_flat(const BoundType& type, Location location, void* object);
    bool read_by_name(const BoundType& type, const Node* node, void* object);
    bool read_among(const BoundType& type, WrittenFields& fields, void* object);
    bool read_flattened(const BoundType& type, WrittenFields& fields, void* object);
    bool read_struct_among(const BoundType& type, WrittenFields& fields, void* object);
    bool read_the_rest(const BoundType& type, WrittenFields& fields, void* object);
    bool read_tagged(const BoundType& type, WrittenFields& fields, void* object);
    bool read_keyed_variant(const BoundType& type, WrittenFields& fields, void* object);
    const WrittenField* take(WrittenFields& fields, std::string_view name,
                             const MemberRules& rules = no_rules);

    // In read_untagged.cpp.
    bool read_untagged(const BoundType& type, Location location, void* object);
    bool read_untagged_among(const BoundType& type, WrittenFields& fields, void* object);
    bool read_content(const BoundType& variant, std::uint32_t index, const Payload& payload,
                      Location location);
    template <class ReadAlternative>
    bool read_choice(const Choices::Question& question, bool only_fills,
                     const ReadAlternative& read_one);
    template <class ReadAlternative>
    bool read_first_that_fits(const Choices::Question& question, bool only_fills,
                              const ReadAlternative& read_one);
    template <class ReadAlternative>
    Choice try_alternatives(const BoundType& type, const ReadAlternative& read_one);

    const Storage* tree_;
    Extensions text_extensions_;
    Extensions extensions_;
    std::uint32_t depth_left_;
    Report report_;
    bool takes_shortcuts_;  // past read(), for a list and for a struct without a name
    bool is_buffered_ = false;
    bool is_choosing_ = false;     // inside an untagged variant
    bool fills_for_hook_ = false;  // inside the stored form of a Hook
    Choices choices_;
    Forms* forms_ = nullptr;
    const Node* entry_value_ = nullptr;  // of a flattened map, so its field's name is only a key
    std::string_view field_;  // the nearest one around the value, while there are `forms_`
};

}  // namespace rondo::detail::binding
