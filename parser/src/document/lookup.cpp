// Finding a value inside another, and saying why that or a read failed.
#include <algorithm>
#include <cstring>
#include <string>

#include "document/compare.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"
#include "rondo/value.h"

namespace rondo {
namespace {

std::string count_of_items(std::size_t count) {
    return count == 0 ? "no items" : count == 1 ? "1 item" : std::to_string(count) + " items";
}

std::string describe_found(const Value& value) {
    std::string found(describe(value.kind()));
    if (value.kind() < Kind::unit && value.kind() != Kind::none) {
        found += ", " + detail::in_backticks(value.text(), 40);
    }
    return found;
}

std::string missing_name_message(const Value& parent, std::string_view name, bool was_cut) {
    const std::string quoted = "`" + printable(name) + (was_cut ? "…`" : "`");
    const Kind kind = parent.kind();
    if (kind != Kind::structure && kind != Kind::map && kind != Kind::unit) {
        return "expected a struct or a map with " + quoted + ", found " + describe_found(parent);
    }
    Suggestion suggestion(name);
    for (const Field& field : parent.fields()) suggestion.consider(field.name);
    for (const Entry& entry : parent.entries()) {
        if (entry.key.kind() == Kind::name && entry.key.name() == name) {
            return "there is no string key " + quoted + ", only a bare name of that spelling";
        }
        suggestion.consider(entry.key.kind() == Kind::name ? entry.key.name()
                                                           : entry.key.get_or(""));
    }
    return (kind == Kind::map ? "there is no key " : "there is no field ") + quoted +
           suggestion.hint();
}

std::string integer_type_name(unsigned bits, bool is_signed) {
    const std::uint64_t highest = UINT64_MAX >> (64 - bits + (is_signed ? 1 : 0));
    return (is_signed ? "-" + std::to_string(highest + 1) : "0") + " to " + std::to_string(highest);
}

}  // namespace

Value Value::fail(Step::Type type, std::string_view bytes) const noexcept {
    if (!*this) return *this;
    Value failed(tree_, &detail::missing_node);
    failed.step_ = {id(), type, 0, {}};
    constexpr std::size_t room = sizeof failed.step_.bytes;
    failed.step_.size = static_cast<std::uint8_t>(std::min(bytes.size(), room + 1));
    bytes.copy(failed.step_.bytes, room);
    return failed;
}

Value Value::fail(std::size_t index) const noexcept {
    return fail(Step::Type::index, {reinterpret_cast<const char*>(&index), sizeof index});
}

Value Value::operator[](std::string_view name) const noexcept {
    const detail::Node* found = nullptr;
    for (const Field& field : fields()) {
        if (field.name == name) found = field.value.node_;
    }
    for (const Entry& entry : entries()) {
        std::string_view key;
        if (entry.key.read(key) && key == name) found = entry.value.node_;
    }
    return found != nullptr ? Value(tree_, found) : fail(Step::Type::name, name);
}

Value Value::operator[](std::size_t index) const noexcept {
    if (kind() >= Kind::some && (node_->tag & detail::Node::flat) != 0) {
        if (index < size()) return {tree_, node_ + (index + 1) * (kind() == Kind::map ? 2 : 1)};
    } else {
        std::size_t left = index;
        for (const Value& item : *this) {
            if (left-- == 0) return item;
        }
    }
    return fail(index);
}

Value Value::find(const Value& key) const noexcept {
    if (!key) return *this ? key : *this;
    const detail::Node* found = nullptr;
    // On the standard heap, since threads may share a document whose allocator is not made for it.
    detail::KeyComparer keys;
    const std::uint64_t hash = key.empty() ? 0 : detail::hash_key(key);
    for (const Entry& entry : entries()) {
        if (!key.empty() && detail::hash_key(entry.key) != hash) continue;
        if (keys.compare(entry.key, key) == 0) found = entry.value.node_;
    }
    if (keys.failed()) return fail(Step::Type::out_of_memory, {});
    return found != nullptr ? Value(tree_, found) : fail(Step::Type::key, key.text());
}

std::size_t Value::size() const noexcept {
    if (kind() < Kind::some) return 0;
    if ((node_->tag & detail::Node::flat) != 0) {
        return (node_->extent.extra - 1) / (kind() == Kind::map ? 2 : 1);
    }
    std::size_t count = 0;
    for (auto item = begin(); item != end(); ++item) ++count;
    return count;
}

Value Value::range_start() const noexcept {
    const bool has_one =
        kind() == Kind::range && node_->extent.extra > 1 && node_[1].begin == node_->begin;
    return has_one ? Value(tree_, node_ + 1) : fail(Step::Type::range_start, {});
}

Value Value::range_end() const noexcept {
    const bool has_one = kind() == Kind::range && node_->next()[-1].begin != node_->begin;
    return has_one ? Value(tree_, node_->next() - 1) : fail(Step::Type::range_end, {});
}

Diagnostic Value::error() const RONDO_TRY {
    if (*this) return {};
    if (tree_ == nullptr) return {"missing-value", "there is no value"};
    if (step_.type == Step::Type::out_of_memory) return out_of_memory();
    const Value parent(tree_, tree_->nodes + step_.from);
    const bool was_cut = step_.size > sizeof step_.bytes;
    const std::string_view name(step_.bytes, was_cut ? sizeof step_.bytes : step_.size);
    std::string message;
    if (step_.type == Step::Type::name) {
        message = missing_name_message(parent, name, was_cut);
    } else if (step_.type == Step::Type::index) {
        std::size_t index = 0;
        std::memcpy(&index, step_.bytes, sizeof index);
        message = "there is no item [" + std::to_string(index) + "] in " + describe_found(parent);
        if (parent.kind() >= Kind::some) message += " of " + count_of_items(parent.size());
    } else if (step_.type == Step::Type::key) {
        message = "there is no key `" + printable(name) + (was_cut ? "…" : "") + "` in " +
                  describe_found(parent);
        if (parent.kind() == Kind::map && parent[name]) {
            message += "; did you mean the string `\"" + printable(name) + "\"`?";
        }
    } else {
        message = std::string("expected a range with ") +
                  (step_.type == Step::Type::range_start ? "a start" : "an end") + ", found " +
                  describe_found(parent);
    }
    return {"missing-value", std::move(message), place()};
}
RONDO_OR_OUT_OF_MEMORY

Diagnostic Value::read_error(Value value, Wanted wanted) RONDO_TRY {
    if (!value) return value.error();
    const std::string_view field = value.field_name();
    const std::string subject = field.empty() ? "" : " for " + detail::in_backticks(field, 60);
    if (value.kind() == wanted.kind) {
        return {"out-of-range",
                "expected an integer from " + integer_type_name(wanted.bits, wanted.is_signed) +
                    subject + ", found " + detail::in_backticks(value.text(), 48),
                value.place()};
    }
    const std::string expected(wanted.kind == Kind::floating ? "a number" : describe(wanted.kind));
    return {"wrong-kind", "expected " + expected + subject + ", found " + describe_found(value),
            value.place()};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
