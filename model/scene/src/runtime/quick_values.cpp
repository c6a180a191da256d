#include "runtime/quick_values.h"

#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

// The leaf form of a tuple of 2 to 4 `float`s.
constexpr std::uint8_t float_tuple_leaf(std::size_t count) noexcept {
    const Cell::Form form = count == 2 ? Cell::Form::doubles : Cell::Form::floats;
    return static_cast<std::uint8_t>(static_cast<unsigned>(form) | (count << 4U) | 0x80U);
}

// Stores the numbers of `value` as floats, unless one of them is none.
template <std::size_t count>
RONDO_INLINE bool narrow_into(void* bytes, const PropertyValue& value) noexcept {
    float numbers[count];
    bool are_floats = true;
    for (std::size_t i = 0; i < count; ++i) {
        numbers[i] = static_cast<float>(value.numbers[i]);
        are_floats &= numbers[i] == value.numbers[i];
    }
    if (!are_floats) return false;
    std::memcpy(bytes, numbers, sizeof numbers);
    return true;
}

RONDO_INLINE bool narrow_tuple_into(void* bytes, const PropertyValue& value) noexcept {
    return value.count == 3   ? narrow_into<3>(bytes, value)
           : value.count == 2 ? narrow_into<2>(bytes, value)
                              : narrow_into<4>(bytes, value);
}

RONDO_INLINE bool overwrite_float_leaf(const Leaf& leaf, Delta delta,
                                       const PropertyValue& value) noexcept {
    using Form = PropertyValue::Form;
    if (value.is_float && value.form == Form::number && leaf.form == float_leaf) {
        return narrow_into<1>(leaf.in(delta), value);
    }
    if (value.is_float && value.form == Form::numbers && value.count >= 2 && value.count <= 4 &&
        leaf.form == float_tuple_leaf(value.count)) {
        return narrow_tuple_into(leaf.in(delta), value);
    }
    return false;
}

// The four floats of a cell lie side by side, in `first` and `second`.
RONDO_INLINE char* floats_of(const Cell& cell) noexcept {
    return const_cast<char*>(reinterpret_cast<const char*>(&cell)) + offsetof(Cell, first);
}

RONDO_INLINE bool overwrite_cell(Cell& cell, const PropertyValue& value) noexcept {
    using Form = PropertyValue::Form;
    if (cell.scope != Cell::run_time || cell.value != no_index) return false;
    const auto fits = [&](std::size_t i) {
        return !cell.is_float || is_exactly_a_float(value.numbers[i]);
    };
    if (value.form == Form::number) {
        if (cell.form != Cell::Form::number || cell.is_float != value.is_float || !fits(0))
            return false;
        cell.first.number = value.numbers[0];
    } else if (value.form == Form::numbers) {
        if (cell.count != value.count || cell.is_float != value.is_float) return false;
        if (cell.form == Cell::Form::floats) return narrow_tuple_into(floats_of(cell), value);
        if (cell.form != Cell::Form::doubles || !fits(0) || !fits(1)) return false;
        cell.first.number = value.numbers[0];
        cell.second.number = value.numbers[1];
    } else if (value.form == Form::integer && cell.form == Cell::Form::integer) {
        cell.first.integer = value.integer;
    } else if (value.form == Form::boolean && cell.form == Cell::Form::boolean) {
        cell.first.integer = value.integer != 0 ? 1 : 0;
    } else {
        return false;
    }
    return true;
}

RONDO_NOINLINE char* learn_run(const World& world, Delta delta, const FieldPlan& plan) noexcept {
    const LeafLayout& layout = world.content->deltas.layouts[delta.layout()];
    const Leaf* first = layout.find(*plan.leaves[0].path);
    const bool is_run =
        first != nullptr &&
        std::all_of(plan.leaves.begin(), plan.leaves.end(), [&](const PlannedField& field) {
            const Leaf* leaf = layout.find(*field.path);
            return leaf != nullptr && leaf->form == float_leaf &&
                   leaf->distance + field.offset == first->distance;
        });
    plan.last_run.store((run_key(world, delta) << 16) | (is_run ? first->distance : 0U),
                        std::memory_order_relaxed);
    return is_run ? first->in(delta) : nullptr;
}

// known_run(), also for a layout that the plan has not met yet.
char* find_run(const World& world, Delta delta, const FieldPlan& plan) noexcept {
    if (delta.layout() == 0 || !plan.is_packed) return nullptr;
    const bool is_known =
        plan.last_run.load(std::memory_order_relaxed) >> 16 == run_key(world, delta);
    return is_known ? known_run(world, delta, plan) : learn_run(world, delta, plan);
}

RONDO_INLINE std::uint32_t bits_at(const char* bytes) noexcept {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
}

// Makes room for a leaf for each of the plan's floats that has its bit in `wanted`.
RONDO_NOINLINE Result<bool> add_float_leaves(World& world, const Piece& piece,
                                             const FieldPlan& plan, std::uint32_t wanted) {
    const Record& record = PieceAccess::record(piece);
    const Key property = plan.fields[0].path->property()->key();
    const DeclaredProperty* declared =
        declaration_of(*record.prototype, slot_of(*record.prototype, property));
    // Each new piece of one kind takes the same step.
    WorldContent::LayoutStep& last = world.content->last_layout_step;
    const bool is_known = last.plan == &plan && last.declared == declared &&
                          last.wanted == wanted && last.from == record.delta.layout();
    RunTimeLayer layer(world, PieceAccess::number(piece));
    if (!is_known) {
        absl::InlinedVector<std::pair<const KeyInfo*, Cell>, 16> leaves;
        for (std::size_t i = 0; i < plan.leaves.size(); ++i) {
            if (((wanted >> i) & 1U) == 0) continue;
            const KeyInfo& path = *plan.leaves[i].path;
            const Node* example =
                declared != nullptr ? take_shortcut(declared->cell(), path) : nullptr;
            if (example == nullptr || example->kind() != Kind::floating) return false;
            leaves.emplace_back(&path, pack_value(0.0F));
        }
        const Result<std::uint32_t> layout = layer.layout_with(leaves);
        if (!layout) return layout.error();
        if (*layout == LeafLayouts::full) return false;
        last = {&plan, declared, wanted, record.delta.layout(), *layout};
    }
    if (!layer.take_layout(last.to)) return out_of_memory();
    for (std::size_t i = 0; i < plan.leaves.size(); ++i) {
        if (((wanted >> i) & 1U) != 0) layer.forget_around(*plan.leaves[i].path);
    }
    return true;
}

// Finds where each of the plan's floats lies in pieces like this one. Null if one is in no such
// place.
RONDO_NOINLINE const FloatPlaces* find_places(const World& world, Delta delta, const Cell& whole,
                                              const FieldPlan& plan, std::uint32_t shape,
                                              FloatPlaces& places) noexcept {
    places = {};
    for (std::size_t i = 0; i < plan.float_count; ++i) {
        const KeyInfo& path = *plan.leaves[i].path;
        const Leaf* leaf = world.content->deltas.find_leaf(delta, path);
        const Node* node = take_shortcut(whole, path);
        if (leaf != nullptr ? leaf->form != float_leaf : node == nullptr) return nullptr;
        places.in_leaves |= (leaf != nullptr ? 1U : 0U) << i;
        places.distances[i] =
            leaf != nullptr ? leaf->distance : static_cast<std::uint32_t>(node - whole.first.node);
    }
    places.plan = &plan;
    places.layout = delta.layout();
    places.shape = shape;
    return &places;
}

const FloatPlaces* places_of(World& world, Delta delta, const Cell& whole,
                             const FieldPlan& plan) noexcept {
    const std::uint32_t shape = whole.form == Cell::Form::other ? whole.count : 0;

    const std::size_t hash =
        (reinterpret_cast<std::uintptr_t>(&plan) / 64) + (3 * delta.layout()) + shape;
    FloatPlaces& places = world.content->float_places[hash % world.content->float_places.size()];
    const bool is_known =
        places.plan == &plan && places.layout == delta.layout() && places.shape == shape;
    return is_known ? &places : find_places(world, delta, whole, plan, shape, places);
}

Result<bool> write_each_float(World& world, const Piece& piece, const FieldPlan& plan,
                              const char* object) {
    const Record& record = PieceAccess::record(piece);
    const KeyInfo& property = *plan.fields[0].path->property();
    const Cell& whole = *find_cell(record, &property, property.number);
    // A level's values are rarely in the cache.
    if (whole.form == Cell::Form::other && whole.count != 0) {
        for (std::size_t node = 0; node <= plan.fields.size(); node += 4)
            prefetch(whole.first.node, node * sizeof(Node));
    }
    const FloatPlaces* places = places_of(world, record.delta, whole, plan);
    if (places == nullptr) return false;
    const PlannedField* fields = plan.leaves.data();
    const std::uint32_t all = UINT32_MAX >> (32 - plan.float_count);
    std::uint32_t in_leaves = places->in_leaves;
    std::uint32_t lacking = 0;
    for (std::uint32_t left = all & ~places->in_leaves; left != 0; left &= left - 1) {
        const int i = std::countr_zero(left);
        float present = 0;
        if (!read_float_node(whole.first.node + places->distances[i], present)) return false;
        if (bit_cast<std::uint32_t>(present) != bits_at(object + fields[i].offset))
            lacking |= 1U << i;
    }
    const bool adds_leaves = lacking != 0;
    if (adds_leaves) {
        if (Result<bool> added = add_float_leaves(world, piece, plan, lacking); !*added)
            return added;
        in_leaves |= lacking;
    }
    bool differs = adds_leaves || !world.recent.is_on();
    const Delta delta = record.delta;
    for (std::uint32_t left = in_leaves; left != 0; left &= left - 1) {
        const int i = std::countr_zero(left);
        const std::uint32_t wanted = bits_at(object + fields[i].offset);
        char* leaf =
            !adds_leaves
                ? delta.leaves() - places->distances[i]
                : world.content->deltas.layouts[delta.layout()].at(*fields[i].path).in(delta);
        if (!differs) differs = bits_at(leaf) != wanted;
        std::memcpy(leaf, &wanted, sizeof wanted);
    }
    if (differs) world.recent.note_write(world, PieceAccess::number(piece), property);
    return true;
}

}  // namespace

bool read_floats_quickly(const World& world, const Record& record, const KeyInfo& key,
                         const Cell& found, float* out, std::size_t count) noexcept {
    if (found.form == Cell::Form::path) {
        const Leaf* leaf = world.content->deltas.find_leaf(record.delta, key);
        if (leaf == nullptr || count > 4 || leaf->form != float_tuple_leaf(count)) return false;
        copy_floats(out, leaf->in(record.delta), count);
        return true;
    }
    if (found.form != Cell::Form::floats || found.count != count || found.value != no_index)
        return false;
    copy_floats(out, floats_of(found), count);
    return true;
}

namespace {

RONDO_NOINLINE Result<> set_with_checks(World& world, const Piece& piece, Key key,
                                        const PropertyValue& value) RONDO_TRY {
    return RunTimeLayer(world, PieceAccess::number(piece)).set(key, value);
}
RONDO_OR_OUT_OF_MEMORY

RONDO_NOINLINE Result<> set_any_part(World& world, const Piece& piece, Key key,
                                     const PropertyValue& value) {
    const Delta delta = PieceAccess::record(piece).delta;
    const Leaf* leaf = world.content->deltas.find_leaf(delta, info_of(key));
    const Cell cell = pack_value(value);
    if (leaf == nullptr || !is_packed(cell) || leaf->form != leaf_form_of(cell))
        return set_with_checks(world, piece, key, value);
    leaf->store(delta, cell);
    world.recent.note_write(world, PieceAccess::number(piece), *info_of(key).property());
    return {};
}

RONDO_NOINLINE Result<> set_property_value(World& world, const Piece& piece, Key key,
                                           const PropertyValue& value) {
    // A cell with the scope `run_time` lies in the piece's own delta.
    const Cell* cell =
        find_cell(PieceAccess::record(piece), PieceAccess::name(key), PieceAccess::number(key));
    if (PieceAccess::number(key) == active_bit ||
        !overwrite_cell(*const_cast<Cell*>(cell), value)) {
        return set_with_checks(world, piece, key, value);
    }
    world.recent.note_write(world, PieceAccess::number(piece), info_of(key));
    return {};
}

}  // namespace

Result<> set_quickly(World& world, const Piece& piece, Key key, const PropertyValue& value) {
    if (!is_path(key)) return set_property_value(world, piece, key, value);
    const Delta delta = PieceAccess::record(piece).delta;
    const Leaf* leaf = world.content->deltas.find_leaf(delta, info_of(key));
    if (leaf != nullptr && !world.recent.is_on() && overwrite_float_leaf(*leaf, delta, value))
        return {};
    return set_any_part(world, piece, key, value);
}

bool read_object_quickly(const World& world, const Record& record, const FieldPlan& plan,
                         char* object) noexcept {
    if (const char* run = find_run(world, record.delta, plan)) {
        copy_floats(object, run, plan.float_count);
        return true;
    }
    for (const PlannedField& field : plan.leaves) {
        float number = 0;
        if (!read_float_quickly(world, record, *field.path, number)) return false;
        std::memcpy(object + field.offset, &number, sizeof number);
    }
    return true;
}

RONDO_FLATTEN Result<bool> write_object_quickly(World& world, const Piece& piece,
                                                const FieldPlan& plan, const char* object) {
    char* run = find_run(world, PieceAccess::record(piece).delta, plan);
    // Only a comparison tells whether there is a change to note.
    if (run == nullptr || world.recent.is_on()) return write_each_float(world, piece, plan, object);
    copy_floats(run, object, plan.float_count);
    return true;
}

}  // namespace rondo::detail::inline scenes
