// Fills a table with the file's own pieces and those that its copies bring.
#include <algorithm>

#include "flatten/flattener.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

bool Flattener::allocate() {
    for (const MoldLink& link : links_) {
        table_.molds.push_back(link.table);
        if (link.table != nullptr) table_.height = std::max(table_.height, link.table->height + 1);
    }
    if (!links_.empty()) {
        for (const PieceText& text : source_.pieces) {
            if (const Table* mold = table_.mold_of(text)) table_.first_own += mold->size() - 1;
        }
    }
    if (source_.is_mold) table_.root = table_.first_own + source_.root_piece;
    const std::size_t size = table_.first_own + source_.pieces.size();
    if (!table_.entries.reserve(size) || !table_.index.reserve(size, table_.id_of())) {
        return ran_out_of_memory();
    }
    table_.entries.set_size(size);
    return true;
}

bool Flattener::define_own(std::uint32_t entry) {
    const PieceText& text = table_.text_of(entry);
    TableEntry& piece = table_.entries[entry];
    piece = {.id = text.id, .step = text.id};
    piece.depth = entry == table_.root ? 0 : 1;
    if (text.use == no_index) {
        piece.prototype = prototype_of_type(source_.value(text.type));
        if (piece.prototype == nullptr) return ran_out_of_memory();
    } else if (const Table* mold = table_.mold_of(text)) {
        const TableEntry& root = mold->entries[mold->root];
        piece.prototype = root.prototype;
        piece.name = root.name;
        piece.is_placeholder = root.is_placeholder;
    } else {
        piece.prototype = types_.unknown_type().prototype;
        piece.is_placeholder = true;
        if (const std::string& complaint = links_[text.use].complaint; !complaint.empty()) {
            report_.warn("missing-mold", source_.value(text.mold).span(),
                         [&] { return complaint; });
        }
    }
    piece.name = source_.value(text.name).get_or(piece.name);
    return true;
}

// In a tight loop of its own, the cache misses of a large index overlap.
void Flattener::index_own() {
    for (std::uint32_t entry = table_.first_own; entry < table_.size(); ++entry) {
        const std::uint64_t id = table_.text_of(entry).id.value;
        const std::uint32_t other = table_.index.insert(id, entry, table_.id_of());
        if (other != no_index) report_collision(entry, other);
    }
}

const Prototype* Flattener::prototype_of_type(const Value& type) {
    const std::string_view name = type.get_or("");
    if (last_prototype_ != nullptr && is_same_name(last_prototype_->type, name))
        return last_prototype_;
    const Prototype*& prototype = prototypes_[{name.data(), name.size()}];
    if (prototype == nullptr) {
        if (const PieceType* declared = types_.find(name)) {
            prototype = declared->prototype;
        } else if (Prototype* made = table_.prototypes.make(&types_.unknown_type(), name, 1)) {
            const DeclaredProperty& active = made->declared->properties[active_bit];
            if (!table_.prototypes.add(*made, active.key(), active.cell())) return nullptr;
            prototype = made;
        } else {
            return nullptr;
        }
    }
    if (!prototype->declared->is_declared && types_.is_declared()) {
        report_.warn("unknown-type", type.span(),
                     [&] { return "unknown type " + in_backticks(name) + types_.hint_for(name); });
    }
    if (prototype->declared->is_declared) last_prototype_ = prototype;
    return prototype;
}

// The mold's pieces but its root go to the entries from `next` on.
void Flattener::expand(std::uint32_t copy, std::uint32_t& next) {
    const Table* mold = table_.mold_of(table_.text_of(copy));
    if (mold == nullptr) return;
    const std::uint32_t first = std::exchange(next, next + mold->size() - 1);
    const auto placed = [&](std::uint32_t from) {
        return from == mold->root ? copy : first + from - (from > mold->root ? 1 : 0);
    };
    // A variant's root adds no step to the addresses of what it inherits.
    const std::uint32_t top_owner = copy == table_.root ? no_index : copy;
    // Backwards, since an ID is derived from that of the owner, which comes later.
    for (std::uint32_t from = mold->size(); from-- > 0;) {
        if (from == mold->root) continue;
        TableEntry& piece = table_.entries[placed(from)];
        piece = mold->entries[from];
        piece.parent = placed(piece.parent);
        piece.owner = piece.owner == no_index ? top_owner : placed(piece.owner);
        piece.copy = copy - table_.first_own;
        piece.from = from;
        piece.override_text = no_index;
        piece.id = piece.step;
        if (piece.owner != no_index) {
            const TableEntry& owner = table_.entries[piece.owner];
            piece.id = combine(owner.id, piece.step);
            piece.depth = static_cast<std::uint16_t>(owner.depth + 1);
            piece.is_displaced = piece.is_displaced || owner.is_displaced;
        }
        if (!piece.is_displaced) index_inherited(placed(from));
    }
}

void Flattener::index_inherited(std::uint32_t entry) {
    TableEntry& piece = table_.entries[entry];
    const std::uint32_t other = table_.index.insert(piece.id.value, entry, table_.id_of());
    if (other == no_index) return;
    if (piece.owner != no_index || !table_.is_own(other)) {
        // Two copies with one ID collide in every piece, and once is enough to say so.
        const std::uint32_t copy = table_.first_own + piece.copy;
        if (table_.find(table_.entries[copy].id) == copy) report_collision(entry, other);
        return;
    }
    piece.is_displaced = true;
    has_displaced_ = true;
    Diagnostic* warning = report_.warn("id-clash", id_span(other), [&] {
        return "this piece replaces the base mold's piece with the same ID, " + to_string(piece.id);
    });
    if (warning == nullptr) return;
    for (const Layer& layer : layers_of(table_, entry)) {
        if (!layer.table->is_own(layer.entry)) continue;
        warning->notes.push_back({"the base's piece is here", layer.holder()["id"].place()});
        break;
    }
}

void Flattener::report_collision(std::uint32_t entry, std::uint32_t other) {
    const auto describe_piece = [&](std::uint32_t which) -> std::string {
        if (table_.is_own(which)) return "this piece";
        return "the piece " + table_.written_address(which) + " in this copy";
    };
    Diagnostic* error = report_.fail("duplicate-id", id_span(entry), [&] {
        return describe_piece(entry) + " has the ID " + to_string(table_.entries[entry].id) +
               ", which is already taken";
    });
    if (error != nullptr)
        report_.note(error, describe_piece(other) + " has it too", id_span(other));
}

}  // namespace rondo::detail::inline scenes
