#include "runtime/edited_tree.h"

#include <algorithm>

#include "runtime/file_tree.h"

namespace rondo::detail::inline scenes {

using Step = ReplacedPieces::Step;

TreeEditor::TreeEditor(World& world, const PiecesEdit& edit, EditPlan& plan, ReplacedPieces& past)
    : world_(world),
      content_(*world.content),
      edit_(edit),
      table_(*edit.excerpt),
      plan_(plan),
      past_(past),
      last_child_(table_.size(), no_index) {
    deltas_.reserve(table_.size());
    for (const TableEntry& entry : table_.entries) deltas_.push_back(entry.delta);
    for (const auto& [old, id] : plan.successors) {
        if (const auto tie = content_.ties.find(old); tie != content_.ties.end())
            ties_.emplace(id.value, tie->second);
        if (const auto name = content_.names.find(old); name != content_.names.end())
            names_.emplace(id.value, name->second);
    }
    for (const EditPlan::Renewal& each : plan.renewals) {
        if (each.entry >= first_edited_clone)
            content_.clones.emplace(each.after->id, PieceId{world.records[each.number].id});
    }
    find_reparented();
    find_parents_of_top();
    world.dormant.reserve(world.dormant.size() + plan.going.size());
}

void TreeEditor::find_reparented() {
    for (const EditPlan::Planned& piece : plan_.pieces) {
        if (piece.is_live && !piece.is_added && !piece.is_placed_by_game &&
            world_.piece(piece.number).parent().id() != piece.parent)
            reparented_.push_back(piece.number);
    }
    for (const std::uint32_t parent : plan_.going) {
        for (std::uint32_t child = world_.first_child_from_game(parent); child != no_index;
             child = world_.records[child].next) {
            if (!plan_.is_going(child)) reparented_.push_back(child);
        }
    }
}

void TreeEditor::find_parents_of_top() {
    for (std::uint32_t i = table_.first_own; i < table_.size(); ++i) {
        const PieceId written = table_.text_of(i).parent_id;
        if (plan_.pieces[i].parent != written) content_.missing_parents.insert(written);
    }
    const auto is_added = [](const EditPlan::Planned& piece) { return piece.is_added; };
    if (edit_.moved.empty() && reparented_.empty() &&
        std::none_of(plan_.pieces.begin(), plan_.pieces.end(), is_added))
        return;
    const FileTree after(world_, table_, edit_.pieces);
    parents_of_top_.push_back(table_.source->root);
    for (const PieceId id : content_.missing_parents) {
        if (table_.source->is_mold || after.find(id).table == nullptr)
            parents_of_top_.push_back(id);
    }
}

std::size_t TreeEditor::step_count() const noexcept {
    return (3 * std::size_t{table_.size()}) + reparented_.size() + (2 * plan_.going.size()) +
           plan_.deleted.size();
}

void TreeEditor::run() noexcept {
    // As roots for a moment, so that no order of the moves can close a cycle.
    for (const std::uint32_t number : reparented_) {
        world_.recent.note_rearranged(number);
        if (!world_.is_placed_by_game(number)) move(number, no_index, content_.first_root);
    }
    content_.ties.merge(ties_);
    content_.names.merge(names_);
    for (std::uint32_t i = 0; i < table_.size(); ++i) {
        const std::uint32_t number = plan_.pieces[i].number;
        if (!table_.entries[i].is_displaced &&
            (number == no_index || !is_live(world_.records[number])))
            add_record(i);
    }
    move_stranded();
    place_inherited();
    place_own();
    remove_records();
}

void TreeEditor::add_record(std::uint32_t entry) noexcept {
    EditPlan::Planned& piece = plan_.pieces[entry];
    const PieceId id = table_.entries[entry].id;
    const bool is_new = piece.number == no_index;
    if (is_new) {
        const auto old = world_.dormant.find(id.value);
        piece.number = old != world_.dormant.end() ? old->second : world_.records.take();
        world_.records.set_aside(piece.number);
    }
    past_.note(Step::added, piece.number);
    Record& record = world_.records[piece.number];
    if (piece.is_live && world_.is_dormant(id.value, piece.number)) record.generation -= 2;
    world_.keep_entry(plan_.first_entry + entry);
    record = {.prototype = table_.entries[entry].prototype,
              .delta = deltas_[entry],
              .generation = record.generation + (piece.is_live ? 1 : 0),
              .entry = (plan_.first_entry + entry) & vacant_entry,
              .id = id.value};
    if (is_new) content_.index.insert(record.id, piece.number, world_.id_of());
    if (!piece.is_live) return;
    world_.recent.note_added(piece.number);
    if (content_.queries.is_built()) content_.queries.add(world_, piece.number);
    if (piece.is_placed_by_game) place(entry, world_.records[piece.former].parent, piece.former);
}

// What the game has put under a piece follows that to its new ID, or else becomes a root.
void TreeEditor::move_stranded() noexcept {
    if (plan_.stranded_count == 0) return;
    const std::uint32_t next_root = world_.first_child_from_game(no_index);
    for (const std::uint32_t old : plan_.going) {
        const std::uint32_t parent = world_.number_of(plan_.successor_of({world_.records[old].id}));
        for (std::uint32_t child = world_.first_child_from_game(old); child != no_index;) {
            const std::uint32_t next = world_.records[child].next;
            if (!plan_.is_going(child))
                move(child, parent, parent == no_index ? next_root : no_index);
            child = next;
        }
    }
}

// They come before their other siblings, in the order of their entries.
void TreeEditor::place_inherited() noexcept {
    for (std::uint32_t i = 0; i < table_.first_own; ++i) {
        if (!plan_.pieces[i].is_live || plan_.pieces[i].is_placed_by_game) continue;
        const std::uint32_t above = table_.entries[i].parent;
        const std::uint32_t parent = plan_.pieces[above].number;
        const std::uint32_t previous = std::exchange(last_child_[above], plan_.pieces[i].number);
        place(i, parent,
              previous == no_index ? world_.first_child(parent) : world_.records[previous].next);
    }
}

// From the last to the first, so that each one's next sibling is in its place.
void TreeEditor::place_own() noexcept {
    std::sort(reparented_.begin(), reparented_.end());
    for (std::uint32_t i = table_.size(); i-- > table_.first_own;) {
        const EditPlan::Planned& piece = plan_.pieces[i];
        const PieceId id = table_.entries[i].id;
        if (!piece.is_live || piece.is_placed_by_game) continue;
        if (piece.is_added || std::binary_search(edit_.moved.begin(), edit_.moved.end(), id) ||
            std::binary_search(reparented_.begin(), reparented_.end(), piece.number))
            place(i, world_.number_of(piece.parent), next_in_scene(id, piece.parent));
    }
}

// The sibling that one of the file's own pieces stands before.
std::uint32_t TreeEditor::next_in_scene(PieceId id, PieceId parent) const noexcept {
    const std::uint32_t above = world_.number_of(parent);
    const std::span<const PieceId> written =
        parent == table_.source->root ? parents_of_top_ : std::span(&std::as_const(parent), 1);
    while ((id = edit_.next_child(written, id))) {
        const std::uint32_t next = PieceAccess::number(world_.find(id));
        if (next != no_index && world_.records[next].parent == above &&
            !world_.is_placed_by_game(next) && !plan_.is_going(next))
            return next;
    }
    return world_.first_child_from_game(above);
}

void TreeEditor::place(std::uint32_t entry, std::uint32_t parent, std::uint32_t next) noexcept {
    const std::uint32_t number = plan_.pieces[entry].number;
    if (!plan_.pieces[entry].is_added) return move(number, parent, next);
    past_.note(Step::linked, number);
    world_.records[number].parent = parent;
    world_.link(number, next);
}

void TreeEditor::move(std::uint32_t number, std::uint32_t parent, std::uint32_t next) noexcept {
    Record& record = world_.records[number];
    if (record.parent == parent && (record.next == next || number == next)) return;
    past_.note(Step::moved, number);
    world_.loops.step_around_moved(world_, number);
    world_.unlink(number);
    record.parent = parent;
    world_.link(number, next);
}

void TreeEditor::remove_records() noexcept {
    for (const std::uint32_t number : plan_.going) {
        const Record& record = world_.records[number];
        if (!world_.is_spawned(record)) world_.dormant[record.id] = number;
    }
    for (const std::uint32_t number : plan_.going) {
        if (is_live(world_.records[number])) past_.remove_subtree(number);
    }
    for (std::uint32_t i = 0; i < table_.size(); ++i) {
        const std::uint32_t number = plan_.pieces[i].number;
        if (number == no_index || world_.records[number].entry == plan_.first_entry + i) continue;
        past_.note(Step::absent, number);
        world_.keep_entry(plan_.first_entry + i);
        world_.records[number].entry = (plan_.first_entry + i) & vacant_entry;
    }
    for (const std::uint32_t number : plan_.deleted) {
        past_.note(Step::deleted, number);
        content_.index.erase(world_.records[number].id, world_.id_of());
        world_.records.set_aside(number);
    }
}

}  // namespace rondo::detail::inline scenes
