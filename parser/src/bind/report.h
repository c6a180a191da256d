// The errors and warnings of reading into a type. Each message begins with the value's path.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bind/rules.h"
#include "bind/written_fields.h"
#include "rondo/detail/collector.h"

namespace rondo::detail::binding {

using Words = std::initializer_list<std::string_view>;

std::string joined(Words words);
Diagnostic too_deep_error(std::uint32_t limit);
Diagnostic cannot_flatten_error();

// Each function returns whether reading can go on, which is false after an error, unless the
// caller has asked for all errors.
class Report {
public:
    Report(const Storage* storage, const BindOptions& options) noexcept
        : storage_(storage),
          options_(options),
          wants_warnings_(options.warnings != nullptr),
          wants_errors_(options.errors != nullptr) {}

    bool wrong_kind(const BoundType& type, const Node* node);
    bool out_of_range(const BoundType& type, const Node* node);
    bool out_of_range(const MemberRules& rules, bool is_single, const Node* node);
    bool wrong_tag(const BoundType& type, const Node* node);
    bool wrong_length(std::size_t expected, const Node* node);
    bool wrong_name(const BoundType& type, const Node* node);
    bool wrong_variant_form(const BoundMember& alternative, VariantForm form, const Node* node);
    bool unknown_variant(const BoundType& type, std::string_view name, const Node* node);
    bool unknown_field(const BoundType& type, const WrittenField& field);
    bool duplicate_field(const WrittenField& field);
    // The fields that no type has taken may be misspellings of the missing one.
    bool missing_field(const BoundType& type, std::string_view name, WrittenFields& fields);
    bool missing_variant(const BoundType& type, const Node* node);
    bool hook_failed(const Diagnostic& error, const Node* node);

    // An error that ends the reading in any case, even while an alternative is only being tried.
    bool stop(const Diagnostic& error, const Node* node);
    bool too_deep(const Node* node) { return stop(too_deep_error(options_.max_depth), node); }
    bool ran_out_of_memory() { return stop(out_of_memory(), nullptr); }
    [[nodiscard]] bool has_stopped() const noexcept { return has_stopped_; }
    [[nodiscard]] std::size_t error_count() const noexcept { return error_count_; }

    // While an alternative of an untagged variant is being tried, there are no warnings, and an
    // error only notes its reach. Returns the setting before.
    bool set_trying(bool is_trying) noexcept { return std::exchange(is_trying_, is_trying); }
    [[nodiscard]] bool is_trying() const noexcept { return is_trying_; }
    // How far into the text the last try came: reach_of() the value that it failed at, and 1 more
    // if that value was of the right kind.
    [[nodiscard]] std::uint64_t reach() const noexcept { return reach_; }
    [[nodiscard]] std::uint64_t reach_of(const Node* node) const noexcept {
        return 2 * static_cast<std::uint64_t>(node - storage_->nodes);
    }
    // Ends a try.
    bool miss(std::uint64_t reach) noexcept {
        reach_ = reach;
        return false;
    }

    // Gives the caller the warnings and errors so far. None are collected after it, so that a
    // second reading of what has been read before does not repeat them.
    void deliver();
    [[nodiscard]] Result<>& status() noexcept { return status_; }

private:
    [[nodiscard]] Value value(const Node* node) const noexcept {
        return ValueAccess::make(storage_, node);
    }
    [[nodiscard]] std::string path_prefix(const Node* target) const;
    [[nodiscard]] std::string found(const Node* node) const;
    Collector& collector();
    Diagnostic make(std::string_view code, const Node* node, Span span, Words message);
    [[nodiscard]] Span name_span(const WrittenField& field) const noexcept;
    Diagnostic placed(const Diagnostic& error, const Node* node);
    bool add(Diagnostic error);
    bool fail(std::string_view code, const Node* node, Words message);
    template <class Message>
    bool warn(std::string_view code, const WrittenField& field, const Message& message);

    const Storage* storage_;
    const BindOptions& options_;
    bool wants_warnings_;
    bool wants_errors_;
    bool is_trying_ = false;
    bool has_stopped_ = false;
    std::uint64_t reach_ = 0;
    std::size_t error_count_ = 0;
    std::vector<Diagnostic> errors_;
    std::optional<Collector> collector_;  // made on first use, which most readings never reach
    Result<> status_;                     // the first error
};

}  // namespace rondo::detail::binding
