#include "schema/validator.h"

#include <cmath>
#include <cstring>
#include <utility>

#include "compact.h"
#include "rondo/detail/inlining.h"
#include "rondo/detail/quoting.h"
#include "schema/closest_variant.h"
#include "schema/mismatches.h"

namespace rondo::detail {
namespace {

// Options and newtypes that need no brackets can lead from type to type without using up any text.
constexpr std::uint32_t most_hops = 128;

// False for all that needs a closer look, and so no verdict.
RONDO_INLINE bool plainly_fits(const SchemaNode& type, const Node* node) noexcept {
    if (node->is_plain(Kind::integer)) {
        return node->integer >= type.least && node->integer <= type.most;
    }
    if (node->kind() == Kind::floating) return std::fabs(node->floating) <= type.largest;
    return ((type.plain_kinds >> static_cast<unsigned>(node->kind())) & 1) != 0;
}

// Whether a type can use a variant's parentheses as its own. Any other is the one item in them.
bool shares_parentheses(const SchemaNode& type) noexcept {
    return type.kind == SchemaKind::any || type.kind == SchemaKind::asset ||
           type.kind == SchemaKind::unit || type.kind == SchemaKind::option ||
           type.kind == SchemaKind::tuple || type.kind == SchemaKind::structure || type.is_untagged;
}

bool is_newtype(const SchemaNode& type) noexcept {
    return type.kind == SchemaKind::tuple && type.items.size() == 1 && type.naming != Naming::none;
}

// Whether an enum with this variant lies inside the newtypes and options that `type` begins with.
bool wraps_variant_named(const SchemaNode& type, std::string_view name) noexcept {
    const SchemaNode* inner = &type;
    for (std::uint32_t hops = 0; hops < most_hops; ++hops) {
        if (!is_newtype(*inner) && inner->kind != SchemaKind::option) break;
        inner = &inner->item(0);
    }
    return inner->kind == SchemaKind::enumeration && !inner->is_untagged &&
           inner->find(name) != no_member;
}

// The name that serde gives to the Rust type of a range literal.
std::string_view type_of_range(const Value& range) noexcept {
    if (!range.range_end()) return range.range_start() ? "RangeFrom" : "RangeFull";
    if (range.range_start()) return range.range_is_inclusive() ? "RangeInclusive" : "Range";
    return range.range_is_inclusive() ? "RangeToInclusive" : "RangeTo";
}

bool has_shape_of_asset(const Value& value) noexcept {
    return value.kind() == Kind::structure && value.size() == 2 &&
           value["id"].kind() == Kind::string && value["path"].kind() == Kind::string;
}

bool is_within_bits(const WideInteger& number, const SchemaNode& type) noexcept {
    if (!type.is_signed)
        return !number.negative && (type.bits == 128 || (type.bits == 64 && number.high == 0));
    return type.bits == 128 && (number.negative || number.high >> 63 == 0);
}

// Two integers are compared exactly, since a double cannot tell large ones apart.
bool is_at_most(const Value& a, const Value& b) {
    WideInteger x;
    WideInteger y;
    if (!a.read(x) || !b.read(y)) return a.get_or(0.0) <= b.get_or(0.0);
    if (x.negative != y.negative) return x.negative;
    if (x.negative) std::swap(x, y);
    return std::pair(x.high, x.low) <= std::pair(y.high, y.low);
}

// Names are short, and a call to memcmp would cost more than comparing them.
RONDO_INLINE bool is_same_word(std::string_view a, std::string_view b) noexcept {
    const std::size_t size = a.size();
    if (size != b.size()) return false;
    if (size > 8) return a == b;
    if (size < 4) return a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1];
    return std::memcmp(a.data(), b.data(), 4) == 0 &&
           std::memcmp(a.data() + size - 4, b.data() + size - 4, 4) == 0;
}

// Fields mostly come in the schema's order, with few left out, so the next few are tried first.
RONDO_INLINE std::uint32_t member_named(const SchemaNode& type, std::string_view name,
                                        std::uint32_t likely) noexcept {
    const std::size_t end = std::min<std::size_t>(type.members.size(), likely + 8);
    for (std::uint32_t i = likely; i < end; ++i) {
        if (is_same_word(type.members[i].name, name)) return i;
    }
    return type.find(name);
}

}  // namespace

std::size_t Validator::TrialHash::operator()(const Trial& trial) const noexcept {
    return (std::hash<const void*>()(trial.node) / sizeof(Node)) +
           (std::hash<const void*>()(trial.type) * 0x9E3779B1U) + (trial.shared ? 1 : 0);
}

Validator::Validator(const Storage* storage, Extensions extensions, Collector* report,
                     Severity errors)
    : tree_(storage), extensions_(extensions), report_(report), errors_(errors) {}

template <class Message>
void Validator::fail(std::string_view code, const Node* node, const Message& message) {
    if (open_trials_ != 0) {
        has_failed_ = true;
        return;
    }
    report_->report(errors_, code, value(node).span(),
                    [&] { return paths_.prefix_for(value(node)) + message(); });
}

template <class Message>
void Validator::warn(std::string_view code, const Node* node, Span span, const Message& message) {
    if (open_trials_ != 0) {
        ++trial_warnings_;
        return;
    }
    report_->warn(code, span, [&] { return paths_.prefix_for(value(node)) + message(); });
}

RONDO_NOINLINE void Validator::wrong_kind(const SchemaNode& type, const Node* node) {
    fail("wrong-kind", node, [&] { return mismatch::wrong_kind(type, value(node)); });
}

RONDO_NOINLINE void Validator::wrong_length(std::size_t expected, const Node* node) {
    fail(binding::has_positional_items(node) ? "wrong-length" : "wrong-kind", node,
         [&] { return mismatch::wrong_length(expected, value(node)); });
}

RONDO_NOINLINE void Validator::fail_too_deep(const Node* node) {
    too_deep_ = open_trials_ != 0 ? node : nullptr;
    fail("too-deep", node, [] {
        return std::string("the schema leads through more than 128 types at this one value");
    });
}

Validator::Fit Validator::fit_of(const Frame& trial) const noexcept {
    if (has_failed_) return too_deep_ != nullptr ? Fit::too_deep : Fit::none;
    return trial_warnings_ == trial.warnings_before ? Fit::exact : Fit::with_warnings;
}

void Validator::validate(const Node* node, const SchemaNode& type, const Node* root,
                         std::string_view name) {
    paths_.start_at(value(root), name);
    frames_.clear();
    end_of_buffered_ = node;
    has_failed_ = false;
    too_deep_ = nullptr;
    open_trials_ = report_ == nullptr ? 1 : 0;
    visit(type, node);
    while (!frames_.empty()) {
        Frame& frame = frames_.back();
        if (frame.work == Work::choice) {
            resume_choice(frame);
        } else if (frame.work == Work::remember) {
            fits_[{frame.location.node, frame.type, frame.location.shared}] = fit_of(frame);
            frames_.pop_back();
        } else if (has_failed_) {
            frames_.pop_back();
        } else if (frame.work == Work::fields) {
            resume_fields(frame);
        } else {
            resume_items(frame);
        }
    }
}

// enter() with the commonest cases in line: scalars, vectors, lists of scalars and plain structs.
RONDO_INLINE bool Validator::visit(const SchemaNode& type, const Node* node) {
    if (plainly_fits(type, node)) return true;
    const Kind kind = node->kind();
    if (kind < Kind::tuple || node->length != 0 || extensions_.explicit_struct_names) {
        return enter(type, {node});
    }
    const bool is_flat = (node->tag & Node::flat) != 0;
    const std::size_t count = node->extent.extra - 1;
    if (kind == Kind::structure && type.kind == SchemaKind::structure && open_trials_ == 0) {
        push(Work::fields, type, node);
        return false;
    }
    const bool is_list = kind == Kind::list && type.kind == SchemaKind::list;
    const bool is_tuple = kind == Kind::tuple && type.kind == SchemaKind::tuple &&
                          count == type.items.size() && count != 1;
    if (is_flat && (is_list || is_tuple)) {
        std::size_t i = 0;
        while (i < count && plainly_fits(type.item(is_list ? 0 : i), node + 1 + i)) ++i;
        if (i == count) return true;
    }
    return enter(type, {node});
}

RONDO_INLINE void Validator::push(Work work, const SchemaNode& type, const Node* node) {
    frames_.push_back({work, &type, {node}, node + 1});
}

bool Validator::enter(const SchemaNode& outer, Location location, std::uint32_t hops) {
    const std::size_t depth = frames_.size();
    for (const SchemaNode* type = &outer; type != nullptr;) {
        const Node* const before = location.node;
        type = take_step(*type, location, hops);
        hops = location.node == before ? hops + 1 : 0;
    }
    return frames_.size() == depth && !has_failed_;
}

const SchemaNode* Validator::take_step(const SchemaNode& type, Location& location,
                                       std::uint32_t hops) {
    const Node* const node = location.node;
    if (hops > most_hops) {
        fail_too_deep(node);
    } else if (location.shared && !shares_parentheses(type)) {
        location = {binding::sole_item(node)};
        if (location.node != nullptr) return &type;
        wrong_length(1, node);
    } else if (location.shared && (type.is_untagged || type.has_flattened) &&
               binding::sole_item(node) != nullptr) {
        location = binding::outside_parentheses(location);
        return &type;
    } else if (type.kind < SchemaKind::option) {
        check_leaf(type, location);
    } else if (open_trials_ != 0 && type.is_shared && recall(type, location)) {
        return nullptr;
    } else if (type.kind == SchemaKind::option) {
        return enter_option(type, location);
    } else if (type.kind == SchemaKind::structure) {
        enter_struct(type, location);
    } else if (type.kind == SchemaKind::tuple) {
        if (is_bare_newtype(type, location)) return &type.item(0);
        enter_tuple(type, location);
    } else if (type.is_untagged) {
        enter_choice(type, location, hops);
    } else if (type.kind == SchemaKind::enumeration) {
        return enter_variant(type, location);
    } else if (type.kind == SchemaKind::list && node->kind() == Kind::list) {
        push(Work::list, type, node);
    } else if (type.kind == SchemaKind::map && node->kind() == Kind::map) {
        push(Work::map, type, node);
    } else {
        wrong_kind(type, node);
    }
    return nullptr;
}

bool Validator::is_bare_newtype(const SchemaNode& type, Location location) const noexcept {
    const Node* const node = location.node;
    if (!is_newtype(type) || location.shared) return false;
    if (extensions_.unwrap_newtypes) return true;
    if (!is_buffered(node)) return false;
    if (node->kind() != Kind::tuple || binding::sole_item(node) == nullptr) return true;
    const std::string_view name = value(node).name();
    return !name.empty() && (name != type.own_name || wraps_variant_named(type, name));
}

// Whether this trial has been made before. If not, its result will be kept.
bool Validator::recall(const SchemaNode& type, Location location) {
    const auto known = fits_.find({location.node, &type, location.shared});
    if (known == fits_.end()) {
        frames_.push_back({.work = Work::remember,
                           .type = &type,
                           .location = location,
                           .warnings_before = trial_warnings_});
        return false;
    }
    has_failed_ = known->second == Fit::none;
    if (known->second == Fit::too_deep) fail_too_deep(location.node);
    trial_warnings_ += known->second == Fit::with_warnings ? 1 : 0;
    return true;
}

const SchemaNode* Validator::enter_option(const SchemaNode& type, Location& location) {
    Extensions extensions = extensions_;
    extensions.implicit_some = extensions.implicit_some || is_buffered(location.node);
    const binding::WrittenOption option = binding::find_option(tree_, location, extensions);
    if (option.form == binding::OptionForm::none) return nullptr;
    if (option.form == binding::OptionForm::invalid) {
        const Node* item = location.shared ? binding::sole_item(location.node) : nullptr;
        wrong_kind(type, item != nullptr ? item : location.node);
        return nullptr;
    }
    location = option.inner;
    return &type.item(0);
}

const SchemaNode* Validator::enter_variant(const SchemaNode& type, Location& location) {
    const Node* const node = location.node;
    const std::string_view name = written_variant(value(node));
    const std::uint32_t index = type.find(name);
    if (name.empty()) {
        wrong_kind(type, node);
        return nullptr;
    }
    if (index == no_member) {
        fail("unknown-variant", node, [&] { return mismatch::unknown_variant(type, name); });
        return nullptr;
    }
    const SchemaNode* content = SchemaAccess::node(type.variants[index].content);
    if ((node->kind() < Kind::unit) != (content == nullptr)) {
        fail("wrong-kind", node,
             [&] { return mismatch::wrong_variant_form(type.variants[index]); });
        return nullptr;
    }
    location.shared = true;
    const bool is_unwrapped =
        content != nullptr && content->items.size() == 1 && extensions_.unwrap_variant_newtypes;
    return is_unwrapped ? &content->item(0) : content;
}

void Validator::enter_tuple(const SchemaNode& type, Location location) {
    const Node* const node = location.node;
    if (!location.shared) {
        if (node->kind() != Kind::tuple && node->kind() != Kind::unit)
            return wrong_kind(type, node);
        check_name(type, node);
    }
    if (!binding::has_positional_items(node) || binding::count_nodes(node) != type.items.size()) {
        return wrong_length(type.items.size(), node);
    }
    push(Work::tuple, type, node);
}

void Validator::enter_struct(const SchemaNode& type, Location location) {
    const Node* const node = location.node;
    const Node* const inner = location.shared ? binding::sole_item(node) : node;
    if (inner != nullptr && inner->kind() == Kind::range) {
        const bool is_its_range = type.own_name == type_of_range(value(inner)) &&
                                  type.members.size() == inner->extent.extra - 1;
        return is_its_range ? push(Work::tuple, type, inner) : wrong_kind(type, inner);
    }
    // serde writes a struct that has a flattened field as a map.
    if (inner != nullptr && inner->kind() == Kind::map && type.has_flattened) {
        return push(Work::fields, type, inner);
    }
    const bool is_empty = binding::has_positional_items(node) && node->extent.extra == 1;
    if (node->kind() != Kind::structure && !is_empty) return wrong_kind(type, node);
    if (!location.shared) check_name(type, node);
    push(Work::fields, type, node);
}

void Validator::enter_choice(const SchemaNode& type, Location location, std::uint32_t hops) {
    start_buffering(location.node);
    if (open_trials_++ == 0 && (end_of_fits_ == nullptr || location.node >= end_of_fits_)) {
        // Not clear(), which takes as long as the largest table that there has been.
        if (!fits_.empty()) fits_ = decltype(fits_)();
        end_of_fits_ = location.node->next();
    }
    frames_.push_back({.work = Work::choice,
                       .type = &type,
                       .location = location,
                       .hops = hops + 1,
                       .warnings_before = trial_warnings_});
}

void Validator::resume_items(Frame& frame) {
    const SchemaNode& type = *frame.type;
    const Node* const end = frame.location.node->next();
    while (frame.next != end) {
        const Node* const item = std::exchange(frame.next, frame.next->next());
        std::size_t position = frame.position++;
        if (frame.work != Work::tuple) position = frame.work == Work::map ? position % 2 : 0;
        const bool is_range = type.kind == SchemaKind::structure;
        if (!visit(is_range ? *type.members[position].type : type.item(position), item)) return;
    }
    frames_.pop_back();
}

void Validator::resume_fields(Frame& frame) {
    const SchemaNode& type = *frame.type;
    const Node* const node = frame.location.node;
    const Node* const end = node + node->extent.extra;
    const bool is_map = node->kind() == Kind::map;
    while (frame.next != end) {
        const Node* const key = frame.next;
        const Node* const field = is_map ? key->next() : key;
        frame.next = field->next();
        prefetch(field, 1024);
        prefetch(tree_->text + field->begin, 2048);
        const std::string_view name = is_map ? value(key).get_or("") : value(field).field_name();
        const std::uint32_t index = member_named(type, name, frame.position);
        if (index != no_member) {
            const SchemaMember& member = type.members[index];
            frame.is_in_order = frame.is_in_order && index >= frame.position;
            frame.position = index + 1;
            frame.required += member.is_always_required ? 1 : 0;
            if (member.is_flattened) start_buffering(field);
            if (member.has_rules) check_rules(*member.field, field);
            if (has_failed_ || !visit(*member.type, field)) return;
        } else if (is_map && key->kind() != Kind::string) {
            fail("wrong-kind", key,
                 [] { return std::string("expected a field's name in quotes"); });
            if (has_failed_) return;
        } else if (type.rest == nullptr) {
            warn("unknown-field", field, is_map ? value(key).span() : value(field).field_span(),
                 [&] { return mismatch::unknown_field(type, name); });
        } else {
            start_buffering(field);
            if (!enter(*type.rest, {field})) return;
        }
    }
    // Fields that came in order cannot be duplicates, so counting them is enough.
    const bool is_complete = frame.is_in_order && frame.required == type.required;
    frames_.pop_back();
    if (!is_complete || type.groups != 0) check_presence(type, node);
}

void Validator::resume_choice(Frame& frame) {
    const std::vector<const SchemaNode*>& alternatives = frame.type->alternatives;
    bool is_exact = false;
    if (frame.position != 0) {
        const bool fits = !std::exchange(has_failed_, false);
        is_exact =
            std::exchange(trial_warnings_, frame.warnings_before) == frame.warnings_before && fits;
        if (fits && frame.fallback == nullptr) frame.fallback = alternatives[frame.position - 1];
    }
    if (!is_exact && too_deep_ == nullptr && frame.position < alternatives.size()) {
        enter(*alternatives[frame.position++], frame.location, frame.hops);
        return;
    }
    const Frame finished = frame;
    frames_.pop_back();
    --open_trials_;
    if (is_exact) return;
    if (finished.fallback != nullptr) too_deep_ = nullptr;
    if (too_deep_ != nullptr) return fail_too_deep(too_deep_);
    if (open_trials_ == 0) return report_choice(finished);
    has_failed_ = finished.fallback == nullptr;
    ++trial_warnings_;
}

// Goes through one variant again, this time to report what its trial met.
RONDO_COMPACT void Validator::report_choice(const Frame& frame) {
    if (frame.fallback != nullptr) {
        enter(*frame.fallback, frame.location, frame.hops);
        return;
    }
    const Node* const node = frame.location.node;
    const ClosestVariant closest = closest_variant(*frame.type, value(node));
    if (closest.unknown_tag) {
        fail("unknown-variant", ValueAccess::node(closest.unknown_tag),
             [&] { return mismatch::unknown_tag(closest.tags, closest.unknown_tag); });
    } else if (closest.type != nullptr) {
        enter(*closest.type, frame.location, frame.hops);
    } else {
        wrong_kind(*frame.type, node);
    }
}

void Validator::check_leaf(const SchemaNode& type, Location location) {
    const Node* const node = location.node;
    const Value leaf = value(node);
    if (type.kind == SchemaKind::unit) return check_unit(type, location);
    if (type.bits != 0) return check_number(type, node);
    if (type.kind == SchemaKind::any) {
        if (!type.is_missing || (open_trials_ == 0 && !missing_types_.insert(type.name).second))
            return;
        return warn("schema-not-found", node, leaf.span(),
                    [&] { return mismatch::missing_type(type); });
    }
    bool fits = plainly_fits(type, node);
    if (type.kind == SchemaKind::asset) {
        fits = has_shape_of_asset(leaf);
    } else if (type.kind == SchemaKind::reference) {
        fits = leaf.kind() == Kind::tuple && leaf.name() == "Ref" &&
               binding::sole_item(node) != nullptr && node[1].kind() == Kind::string;
    } else if (type.kind == SchemaKind::bytes) {
        const auto is_byte = [](const Value& item) { return item.get_or(256U) < 256; };
        fits = leaf.kind() == Kind::bytes ||
               (leaf.kind() == Kind::list && std::all_of(leaf.begin(), leaf.end(), is_byte));
    }
    if (!fits) wrong_kind(type, node);
}

void Validator::check_number(const SchemaNode& type, const Node* node) {
    if (plainly_fits(type, node)) return;
    const Value number = value(node);
    bool fits = false;
    if (float single = 0; type.kind == SchemaKind::floating && number.read(single)) {
        fits = type.bits == 64 || !std::isinf(single) || std::isinf(number.get_or(0.0));
    } else if (WideInteger wide; number.read(wide)) {
        fits = is_within_bits(wide, type);
    } else {
        return wrong_kind(type, node);
    }
    if (!fits) fail("out-of-range", node, [&] { return mismatch::out_of_range(type, number); });
}

void Validator::check_unit(const SchemaNode& type, Location location) {
    const Node* const node = location.node;
    if (location.shared) {
        if (node->next() != node + 1) wrong_length(0, node);
    } else if (node->kind() == Kind::unit ||
               (node->kind() == Kind::name && type.naming != Naming::none)) {
        check_name(type, node);
    } else if (node->kind() != Kind::range || type.own_name != type_of_range(value(node))) {
        wrong_kind(type, node);
    }
}

void Validator::check_name(const SchemaNode& type, const Node* node) {
    const std::string_view name = value(node).name();
    const bool may_lack_name =
        type.naming != Naming::own || !extensions_.explicit_struct_names || is_buffered(node);
    if (type.naming == Naming::any || (name.empty() ? may_lack_name : name == type.own_name))
        return;
    fail("wrong-name", node, [&] { return mismatch::wrong_name(type, value(node)); });
}

// A range holds for each number of the field's value, such as a colour's, but not for those in a
// struct or a map within it.
RONDO_NOINLINE void Validator::check_rules(const SchemaField& field, const Node* node) {
    if (!field.tag.empty() && node->kind() == Kind::string && value(node).get_or("") != field.tag) {
        fail("unknown-variant", node,
             [&] { return mismatch::unknown_tag({field.tag}, value(node)); });
    }
    for (const Node *at = node, *end = node->next(); at != end;) {
        const Value number = value(at);
        const Kind kind = at->kind();
        if ((kind == Kind::integer || kind == Kind::floating) &&
            ((field.minimum && !is_at_most(field.minimum, number)) ||
             (field.maximum && !is_at_most(number, field.maximum)))) {
            fail("out-of-range", at, [&] { return mismatch::out_of_bounds(field, number); });
        }
        at = kind == Kind::structure || kind == Kind::map ? at->next() : at + 1;
    }
}

// Finds the fields that are missing, and those that are written under two of their names.
// Document::warnings() has those that are written twice under one.
RONDO_NOINLINE void Validator::check_presence(const SchemaNode& type, const Node* node) {
    const std::size_t count = type.members.size();
    // For each member whether its name is written, then whether an old one is, and then each group.
    is_written_.assign((2 * count) + type.groups + 1, false);
    std::size_t required = 0;
    const auto mark = [&](std::string_view name, const Value& field, Span span) {
        const std::size_t index = type.find(name);
        if (index == no_member) return;
        const SchemaMember& member = type.members[index];
        const bool is_old = name != member.name;
        if (is_written_[is_old ? index : count + index]) {
            warn("duplicate-field", ValueAccess::node(field), span,
                 [&] { return in_backticks(member.name) + " is written under two of its names"; });
        }
        if (member.is_always_required && !is_written_[index] && !is_written_[count + index])
            ++required;
        is_written_[is_old ? count + index : index] = true;
        is_written_[(2 * count) + member.group] = true;
    };
    for (const auto [name, field] : value(node).fields()) mark(name, field, field.field_span());
    for (const auto [key, field] : value(node).entries()) mark(key.get_or(""), field, key.span());
    if (required == type.required && type.groups == 0) return;
    for (std::size_t i = 0; i < count && !has_failed_; ++i) {
        const SchemaMember& member = type.members[i];
        if (member.field->is_optional || is_written_[i] || is_written_[count + i]) continue;
        if (member.group != 0 && !is_written_[(2 * count) + member.group]) continue;
        fail("missing-field", node, [&] { return mismatch::missing_field(type, member.name); });
    }
}

}  // namespace rondo::detail
