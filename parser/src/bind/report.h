// The errors and warnings of reading into a type. Each message begins with the value's path.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "bind/rules.h"
#include "rondo/detail/collector.h"

namespace rondo::detail::binding {

using Words = std::initializer_list<std::string_view>;

std::string joined(Words words);
Diagnostic too_deep_error(std::uint32_t limit);

// Each function returns whether reading can go on, which is false after an error.
class Report {
public:
    Report(const Storage* storage, const BindOptions& options) noexcept
        : storage_(storage), options_(options), wants_warnings_(options.warnings != nullptr) {}

    bool wrong_kind(const BoundType& type, const Node* node);
    bool out_of_range(const BoundType& type, const Node* node);
    bool wrong_length(std::size_t expected, const Node* node);
    bool wrong_name(const BoundType& type, const Node* node);
    bool wrong_variant_form(const BoundMember& alternative, VariantForm form, const Node* node);
    bool unknown_variant(const BoundType& type, std::string_view name, const Node* node);
    bool unknown_field(const BoundType& type, const Node* field);
    bool duplicate_field(const Node* field);
    bool missing_field(const BoundType& type, const BoundMember& member, const Node* node);
    bool too_deep(const Node* node);
    bool hook_failed(const Diagnostic& error, const Node* node);

    // Gives the caller the warnings so far. There are none after it, so that a second reading of
    // what has been read before does not repeat them.
    void deliver_warnings();
    [[nodiscard]] Result<>& status() noexcept { return status_; }

private:
    [[nodiscard]] Value value(const Node* node) const noexcept {
        return ValueAccess::make(storage_, node);
    }
    [[nodiscard]] std::string path_prefix(const Node* target) const;
    [[nodiscard]] std::string found(const Node* node) const;
    Collector& collector();
    Diagnostic make(std::string_view code, const Node* node, Span span, Words message);
    bool fail(std::string_view code, const Node* node, Words message);
    template <class Message>
    bool warn(std::string_view code, const Node* field, const Message& message);

    const Storage* storage_;
    const BindOptions& options_;
    bool wants_warnings_;
    std::optional<Collector> collector_;  // made on first use, which most readings never reach
    Result<> status_;
};

}  // namespace rondo::detail::binding
