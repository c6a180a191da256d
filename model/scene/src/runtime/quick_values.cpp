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
RONDO_NOINLINE FloatPlaces* find_places(const World& world, Delta delta, const Cell& whole,
                                        const FieldPlan& plan, std::uint32_t shape,
                                        FloatPlaces& places) noexcept {
    places = {};
    std::size_t first_leaf = plan.float_count;
    for (std::uint32_t i = 0; i < plan.float_count; ++i) {
        const KeyInfo& path = *plan.leaves[i].path;
        const Leaf* leaf = world.content->deltas.find_leaf(delta, path);
        const Node* node = take_shortcut(whole, path);
        if (leaf != nullptr ? leaf->form != float_leaf : node == nullptr) return nullptr;
        places.floats[leaf != nullptr ? --first_leaf : places.from_files++] = {
            i, static_cast<std::uint32_t>(plan.leaves[i].offset),
            leaf != nullptr ? leaf->distance : static_cast<std::uint32_t>(node - whole.first.node)};
    }
    places.plan = &plan;
    places.layout = delta.layout();
    places.shape = shape;
    return &places;
}

RONDO_INLINE FloatPlaces* places_of(const World& world, Delta delta, const Cell& whole,
                                    const FieldPlan& plan) noexcept {
    const std::uint32_t shape = whole.form == Cell::Form::other ? whole.count : 0;
    const std::size_t hash =
        (reinterpret_cast<std::uintptr_t>(&plan) / 64) + (3 * delta.layout()) + shape;
    FloatPlaces& places = world.content->float_places[hash % world.content->float_places.size()];
    const bool is_known =
        places.plan == &plan && places.layout == delta.layout() && places.shape == shape;
    return is_known ? &places : find_places(world, delta, whole, plan, shape, places);
}

// Whether the value's floats read as the object's. It says no where that takes the text to tell.
RONDO_INLINE bool has_same_floats(const Cell& whole, const FloatPlaces& places,
                                  const char* object) noexcept {
    const auto is_same = [&](const FloatPlaces::Float& each) {
        const Node& node = whole.first.node[each.distance];
        if (!node.is_plain(Kind::floating)) return false;
        const auto narrow = static_cast<float>(node.floating);
        return bit_cast<std::uint32_t>(narrow) == bits_at(object + each.offset) &&
               narrows_exactly(node.floating);
    };
    for (std::uint32_t i = 0; i < places.from_files; ++i) {
        if (!is_same(places.floats[i])) return false;
    }
    return true;
}

// A level's own values are rarely in the cache, but mostly differ from those that all its copies
// share only where the game has set leaves. This notes such a piece, so they are not read again.
RONDO_NOINLINE void note_if_like_prototype(WorldContent& content, const Record& record,
                                           const Cell& shared, FloatPlaces& places,
                                           const char* object) noexcept {
    if (shared.form != Cell::Form::other || shared.count != places.shape ||
        !has_same_floats(shared, places, object) ||
        !content.like_prototype.resize(content.level->size()))
        return;
    if (places.flag == 0)
        places.flag = std::exchange(content.next_float_flag, content.next_float_flag << 1U);
    content.like_prototype[record.entry] |= places.flag;
}

Result<bool> write_each_float(World& world, const Piece& piece, const FieldPlan& plan,
                              const char* object) {
    const Record& record = PieceAccess::record(piece);
    const KeyInfo& property = *plan.fields[0].path->property();
    const Cell& whole = *find_cell(record, &property, property.number);
    const FloatPlaces* places = places_of(world, record.delta, whole, plan);
    if (places == nullptr) return false;
    const std::span floats(places->floats, plan.float_count);
    std::uint32_t lacking = 0;
    for (const auto [leaf, offset, distance] : floats.first(places->from_files)) {
        float present = 0;
        if (!read_float_node(whole.first.node + distance, present)) return false;
        if (bit_cast<std::uint32_t>(present) != bits_at(object + offset)) lacking |= 1U << leaf;
    }
    if (lacking != 0) {
        if (Result<bool> added = add_float_leaves(world, piece, plan, lacking); !*added)
            return added;
    }
    // A new piece mostly gets all its leaves at once.
    if (char* run = lacking != 0 ? find_run(world, record.delta, plan) : nullptr) {
        copy_floats(run, object, plan.float_count);
        world.recent.note_write(world, PieceAccess::number(piece), property);
        return true;
    }
    bool differs = lacking != 0;
    for (std::size_t i = 0; i < floats.size(); ++i) {
        const auto [leaf, offset, distance] = floats[i];
        if (i < places->from_files && ((lacking >> leaf) & 1U) == 0) continue;
        const Delta delta = record.delta;
        char* stored = lacking == 0 ? delta.leaves() - distance
                                    : world.content->deltas.layouts[delta.layout()]
                                          .at(*plan.leaves[leaf].path)
                                          .in(delta);
        differs = differs || bits_at(stored) != bits_at(object + offset);
        std::memcpy(stored, object + offset, sizeof(float));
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

bool overwrite_floats(const Piece& piece, const KeyInfo& key, const FieldPlan& plan,
                      const char* object) noexcept {
    const World& world = *PieceAccess::world(piece);
    const Record& record = PieceAccess::record(piece);
    const Delta delta = record.delta;
    if (delta.layout() == 0 || plan.float_count == 0) return false;
    const KeyInfo& property = *key.property();
    const Slot& slot = record.prototype->find(&property, property.number);
    const Cell* own = delta.find(slot.bit, &property, property.number);
    FloatPlaces* places = places_of(world, delta, own != nullptr ? *own : slot.cell, plan);
    if (places == nullptr || places->from_files == 0) return false;
    WorldContent& content = *world.content;
    const bool is_levels =
        own != nullptr && own->scope != Cell::run_time && record.entry < content.level->size();
    const bool is_shared =
        own == nullptr || (is_levels && !content.like_prototype.empty() &&
                           (content.like_prototype[record.entry] & places->flag) != 0);
    if (!has_same_floats(is_shared ? slot.cell : *own, *places, object)) return false;
    if (is_levels && !is_shared)
        note_if_like_prototype(content, record, slot.cell, *places, object);
    char* leaves = delta.leaves();
    for (const auto& each : std::span(places->floats, plan.float_count).subspan(places->from_files))
        std::memcpy(leaves - each.distance, object + each.offset, sizeof(float));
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
