// Reads and writes a bound object field by field, so that its numbers never become text.

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstring>

#include "level_file/refs.h"
#include "project/project_state.h"
#include "rondo/detail/inlining.h"
#include "rondo/detail/new_value.h"
#include "runtime/inner_changes.h"
#include "runtime/piece_bind.h"
#include "runtime/quick_values.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo::detail {
namespace {

// An integer or an enum of any width, without its sign.
std::uint64_t field_bits(const char* field, std::size_t size) noexcept {
    return size == 1   ? load_as<std::uint8_t>(field)
           : size == 2 ? load_as<std::uint16_t>(field)
           : size == 4 ? load_as<std::uint32_t>(field)
                       : load_as<std::uint64_t>(field);
}

// The cell for a field that needs no text. Missing for any other.
Cell pack_field(const World& world, const PlannedField& planned, const char* field) noexcept {
    const BoundType& type = *planned.type;
    const std::size_t spare = 64 - (std::min<std::size_t>(type.size, 8) * 8);
    switch (type.shape) {
        case Shape::float32:
            return pack_value(load_as<float>(field));
        case Shape::float64:
            return pack_value(load_as<double>(field));
        case Shape::boolean:
            return pack_value(load_as<bool>(field));
        case Shape::signed_integer:
            return pack_value(static_cast<std::int64_t>(field_bits(field, type.size) << spare) >>
                              spare);
        case Shape::unsigned_integer: {
            const auto bits = static_cast<std::int64_t>(field_bits(field, type.size));
            return bits >= 0 ? pack_value(bits) : Cell();
        }
        case Shape::enumeration:
            for (const BoundMember& member : std::span(type.members, type.count)) {
                if (member.value << spare != field_bits(field, type.size) << spare) continue;
                return world.shared_variant(member.name());
            }
            return {};
        default:
            if (planned.tuple_size == 0) return {};
            return type.item->shape == Shape::float32
                       ? pack_tuple(reinterpret_cast<const float*>(field), planned.tuple_size, true)
                       : pack_tuple(reinterpret_cast<const double*>(field), planned.tuple_size,
                                    false);
    }
}

template <class T>
bool read_tuple_field(const Property& property, std::uint8_t size, char* field) {
    const auto read = [&](auto tuple) {
        if (!property.read(tuple)) return false;
        std::memcpy(field, tuple.data(), sizeof tuple);
        return true;
    };
    return size == 2   ? read(std::array<T, 2>())
           : size == 3 ? read(std::array<T, 3>())
                       : read(std::array<T, 4>());
}

// Whether the field is a PieceId, or an optional one. Across shared libraries it may not tell.
bool is_ref_field(const BoundType& type) noexcept {
    return &type == &Bound<PieceId>::type || &type == &Bound<std::optional<PieceId>>::type;
}

bool read_ref_field(const Property& property, const BoundType& type, char* field) {
    const Cell cell = PieceAccess::cell(property);
    const bool is_optional = type.shape == Shape::optional;
    const Value written = value_of(cell);
    const Value ref = is_optional && written.kind() == Kind::some ? written.unwrapped() : written;
    const PieceId id = is_ref(ref) ? target_id(held_by(property, cell), *ref.begin()) : PieceId();
    if (!id && !(is_optional && written.kind() == Kind::none)) return false;
    if (is_optional) {
        *reinterpret_cast<std::optional<PieceId>*>(field) = id ? std::optional(id) : std::nullopt;
    } else {
        *reinterpret_cast<PieceId*>(field) = id;
    }
    return true;
}

// False, and the field is as it was, unless the value is a number, a boolean or a Ref that suits
// it.
bool read_small_field(const Property& property, const PlannedField& planned, char* field) {
    const BoundType& type = *planned.type;
    const auto read = [&](auto value) {
        if (!property.read(value)) return false;
        std::memcpy(field, &value, sizeof value);
        return true;
    };
    switch (type.shape) {
        case Shape::float32:
            return read(0.0F);
        case Shape::float64:
            return read(0.0);
        case Shape::boolean:
            return read(false);
        case Shape::signed_integer:
            return type.size == 1   ? read(std::int8_t())
                   : type.size == 2 ? read(std::int16_t())
                   : type.size == 4 ? read(std::int32_t())
                                    : read(std::int64_t());
        case Shape::unsigned_integer:
            return type.size == 1   ? read(std::uint8_t())
                   : type.size == 2 ? read(std::uint16_t())
                   : type.size == 4 ? read(std::uint32_t())
                                    : read(std::uint64_t());
        default:
            if (is_ref_field(type)) return read_ref_field(property, type, field);
            if (planned.tuple_size == 0) return false;
            return type.item->shape == Shape::float32
                       ? read_tuple_field<float>(property, planned.tuple_size, field)
                       : read_tuple_field<double>(property, planned.tuple_size, field);
    }
}

// Whether the value reads as the field is now. Nothing if it takes binding to tell.
std::optional<bool> reads_as(const Property& property, const PlannedField& planned,
                             const char* field, const Cell& packed) {
    if (planned.type->shape == Shape::string) {
        std::string_view text;
        if (!property.read(text)) return std::nullopt;
        return text == *reinterpret_cast<const std::string*>(field);
    }
    if (is_ref_field(*planned.type)) {
        const auto compare = [&]<class T>(T present) -> std::optional<bool> {
            if (!read_ref_field(property, *planned.type, reinterpret_cast<char*>(&present)))
                return std::nullopt;
            return present == *reinterpret_cast<const T*>(field);
        };
        return planned.type->shape == Shape::optional ? compare(std::optional<PieceId>())
                                                      : compare(PieceId());
    }
    if (packed.form == Cell::Form::missing) return std::nullopt;
    if (planned.type->shape == Shape::enumeration) {
        // Another name may be an alias.
        const Value present = property.value();
        if (present.text() == value_of(packed).text()) return true;
        const bool has_aliases = planned.type->rules != nullptr;
        return present.kind() == Kind::name && !has_aliases ? std::optional(false) : std::nullopt;
    }
    char present[4 * sizeof(double)];
    if (!read_small_field(property, planned, present)) return std::nullopt;
    return std::memcmp(present, field, planned.type->size) == 0;
}

// Writes an object in the general way: it compares each field with what reading gives.
class ObjectSetter {
public:
    ObjectSetter(World& world, const Piece& piece, const FieldPlan& plan, const char* object)
        : world_(world),
          piece_(piece),
          layer_(world, PieceAccess::number(piece)),
          plan_(plan),
          object_(object) {}

    Result<> run(char* fresh) {
        const HeapWatch heap;
        for (std::size_t i = 0; i < plan_.fields.size(); ++i) {
            const PlannedField& field = plan_.fields[i];
            const Property property = piece_[field.path->key()];
            if (field.inner_count != 0 && is_struct(through_some(property.value()))) continue;
            i += field.inner_count;
            // A field that the value lacks is read as the object's default.
            const bool is_read =
                property ? read_property(property, *field.type, fresh + field.offset, {}).ok()
                         : field.path != plan_.fields[0].path;
            const Result<std::string> wanted = text_of_field(field, object_);
            if (!wanted) return wanted.error();
            const std::string present = is_read ? *text_of_field(field, fresh) : "";
            if (*wanted != present) list_changes(field, property, present, *wanted);
        }
        if (heap.saw_failure()) return out_of_memory();
        Result<> done;
        for (const auto& [key, action, value] : changes_) {
            if (done && action == PatchAction::set) done = layer_.check(key, value);
        }
        for (const auto& [key, action, value] : changes_) {
            if (done) done = layer_.replay(key, action, value, AbsentItems::forgotten);
        }
        return done;
    }

private:
    void list_changes(const PlannedField& field, const Property& property,
                      const std::string& present, const std::string& wanted) {
        const Value actual = property.value();
        const Kind kind = through_some(actual).kind();
        if (!present.empty() && (kind == Kind::map || kind == Kind::structure)) {
            const Result<Document> before = parse(present);
            const Result<Document> after = parse(wanted);
            if (before && after) {
                return list_inner_changes(world_.project->keys, *field.path,
                                          {actual, before->root(), after->root()}, changes_);
            }
        }
        changes_.push_back({field.path->key(), PatchAction::set, value_of_field(field, wanted)});
    }

    // In the form that the value beneath has.
    [[nodiscard]] Result<std::string> text_of_field(const PlannedField& field,
                                                    const char* object) const {
        const Key property = field.path->property()->key();
        Extensions header =
            extensions_of(value_of(world_.cell_in_files(PieceAccess::record(piece_), property)));
        header.implicit_some = false;
        Writer out({.style = Style::one_line});
        write_object(out.enable(header), *field.type, object + field.offset, {});
        return finished_text(out);
    }

    [[nodiscard]] PropertyValue value_of_field(const PlannedField& field,
                                               const std::string& text) const {
        const char* bytes = object_ + field.offset;
        if (field.type->shape == Shape::string) return *reinterpret_cast<const std::string*>(bytes);
        const Cell packed = pack_field(world_, field, bytes);
        return packed.form != Cell::Form::missing ? unpack_value(packed)
                                                  : PropertyValue::from_ron(text);
    }

    World& world_;
    const Piece& piece_;
    RunTimeLayer layer_;
    const FieldPlan& plan_;
    const char* object_;
    std::vector<InnerChange> changes_;
};

// Whether `value` can be a leaf over the plain part at `path`, and is of the default's kind.
bool fits_as_leaf(const World& world, const Record& record, const KeyInfo& path,
                  const Cell& value) {
    const Key property = path.property()->key();
    const DeclaredProperty* declared =
        declaration_of(*record.prototype, slot_of(*record.prototype, property));
    if (declared == nullptr || !path.is_path()) return false;
    const Value example = value_at_node(declared->cell(), take_shortcut(declared->cell(), path));
    const Value beneath = world.unchanged_part(record, path);
    return example && may_lie_under_leaf(beneath) && DefaultKind(example).takes(value) &&
           (is_packed(value) || extensions_of(beneath) == Extensions());
}

// Sets the leaves of an object that has nothing else to change. False if it has, or may have.
RONDO_NOINLINE Result<bool> set_small_fields(World& world, const Piece& piece,
                                             const FieldPlan& plan, const char* object) {
    const Record& record = PieceAccess::record(piece);
    absl::InlinedVector<std::pair<const KeyInfo*, Cell>, 16> changes;
    for (const PlannedField& field : plan.leaves) {
        const char* bytes = object + field.offset;
        const Cell value = pack_field(world, field, bytes);
        const std::optional<bool> is_same = reads_as(piece[field.path->key()], field, bytes, value);
        if (!is_same) return false;
        if (*is_same) continue;
        if (value.form == Cell::Form::missing) return false;
        changes.emplace_back(field.path, value);
    }
    RunTimeLayer layer(world, PieceAccess::number(piece));
    const auto is_plain = [&](const auto& change) {
        return fits_as_leaf(world, record, *change.first, change.second);
    };
    if (std::all_of(changes.begin(), changes.end(), is_plain)) {
        const Result<bool> stored = layer.set_leaves(changes);
        if (!stored || *stored) return stored;
    }
    Result<> done;
    for (const auto& [path, value] : changes) {
        if (done) done = layer.check(path->key(), unpack_value(value));
    }
    for (const auto& [path, value] : changes) {
        if (done) done = layer.set(path->key(), unpack_value(value));
    }
    return done ? Result<bool>(true) : done.error();
}

RONDO_NOINLINE bool read_each_field(const Piece& piece, const FieldPlan& plan, char* object,
                                    const BindOptions& options) {
    return std::all_of(plan.leaves.begin(), plan.leaves.end(), [&](const PlannedField& field) {
        const Property part = piece[field.path->key()];
        return read_small_field(part, field, object + field.offset) ||
               (plan.fields.size() > 1 && part &&
                read_whole(part, *field.type, object + field.offset, options));
    });
}

RONDO_NOINLINE Result<> write_each_field(World& world, const Piece& piece, const FieldPlan& plan,
                                         const char* object, WithFresh fresh) {
    const Result<bool> is_done = set_small_fields(world, piece, plan, object);
    if (!is_done) return is_done.error();
    if (*is_done) return {};
    struct Call {
        ObjectSetter setter;
        Result<> status{};
    } call{{world, piece, plan, object}};
    const auto run = [](void* context, void*, void* made) {
        auto& [setter, status] = *static_cast<Call*>(context);
        status = setter.run(static_cast<char*>(made));
        return true;
    };
    fresh({run, &call});
    return std::move(call.status);
}

// Only binding notices the fields that the object lacks, and goes on after an error.
bool needs_binding(const BindOptions& options) noexcept {
    return options.warnings != nullptr || options.deny_unknown_fields || options.errors != nullptr;
}

// Reads an object as read_whole() would. False if that has to do it after all, or say what is
// wrong.
bool read_by_plan(const Property& property, const BoundType& type, void* object,
                  const BindOptions& options) {
    const Piece& piece = PieceAccess::piece(property);
    const Key key = PieceAccess::key(property);
    if (!piece || key == Key() || needs_binding(options)) return false;
    const World& world = *PieceAccess::world(piece);
    const Record& record = PieceAccess::record(piece);
    // Binding also checks a struct's name, and is quick for a value that a file has whole.
    const bool is_whole =
        record.delta.layout() == 0 && !is_path(key) && type.shape == Shape::structure;
    if (is_whole && !property.value().name().empty()) return false;
    const FieldPlan& plan = world.project->keys.plan(info_of(key), type);
    auto* bytes = static_cast<char*>(object);
    if (plan.float_count != 0 && read_object_quickly(world, record, plan, bytes)) return true;
    return (!is_whole || plan.float_count != 0) && read_each_field(piece, plan, bytes, options);
}

RONDO_NOINLINE Result<> read_any_object(const Property& property, const BoundType& type,
                                        void* object, const BindOptions& options) RONDO_TRY {
    if (read_by_plan(property, type, object, options)) return {};
    return read_whole(property, type, object, options);
}
RONDO_OR_OUT_OF_MEMORY

RONDO_NOINLINE Result<> write_any_object(Scene& scene, const Piece& piece, Key key,
                                         const BoundType& type, const void* object,
                                         WithFresh fresh) RONDO_TRY {
    World* world = PieceAccess::world(scene).get();
    if (world == nullptr || !world->owns(piece) || key == Key()) return scene.set(piece, key, {});
    const FieldPlan& plan = world->project->keys.plan(info_of(key), type);
    const auto* bytes = static_cast<const char*>(object);
    if (plan.float_count != 0) {
        const Result<bool> is_done = write_object_quickly(*world, piece, plan, bytes);
        if (!is_done) return is_done.error();
        if (*is_done) return {};
    }
    return write_each_field(*world, piece, plan, bytes, fresh);
}
RONDO_OR_OUT_OF_MEMORY

RONDO_NOINLINE Result<> write_without_run(Scene& scene, const Piece& piece, Key key,
                                          const FieldPlan& plan, const void* object,
                                          WithFresh fresh) {
    if (overwrite_floats(piece, info_of(key), plan, static_cast<const char*>(object))) return {};
    return write_any_object(scene, piece, key, *plan.type, object, fresh);
}

}  // namespace

Result<> read_property(const Property& property, const BoundType& type, void* object,
                       const BindOptions& options) {
    const Piece& piece = PieceAccess::piece(property);
    const FieldPlan* plan = last_plan(piece, PieceAccess::key(property), type);
    const char* run = plan != nullptr ? known_run(*PieceAccess::world(piece),
                                                  PieceAccess::record(piece).delta, *plan)
                                      : nullptr;
    if (run == nullptr || needs_binding(options))
        return read_any_object(property, type, object, options);
    copy_floats(object, run, plan->float_count);
    return {};
}

Result<> write_property(Scene& scene, const Piece& piece, Key key, const BoundType& type,
                        const void* object, WithFresh fresh) {
    const World* world = PieceAccess::world(scene).get();
    const FieldPlan* plan = last_plan(piece, key, type);
    if (plan == nullptr || PieceAccess::world(piece) != world || world->recent.is_on())
        return write_any_object(scene, piece, key, type, object, fresh);
    char* run = known_run(*world, PieceAccess::record(piece).delta, *plan);
    if (run == nullptr) return write_without_run(scene, piece, key, *plan, object, fresh);
    copy_floats(run, object, plan->float_count);
    return {};
}

}  // namespace rondo::detail
