// Links a table's pieces to their parents, and hands down what children take from them.
#include <algorithm>

#include "flatten/flattener.h"
#include "level_file/chain.h"
#include "level_file/fields.h"
#include "level_file/refs.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

void Flattener::link_own(std::uint32_t entry) {
    const PieceText& text = table_.text_of(entry);
    if (text.parent == no_index) return;
    std::uint32_t& parent = table_.entries[entry].parent;
    // A large level's text has left the cache by now, and only a mold needs it to check the steps.
    if (source_.is_mold) {
        parent = table_.find(source_.value(text.parent).get_or(""));
    } else if (text.parent_id) {
        parent = table_.find(text.parent_id);
    }
    if (parent != no_index || options_.is_excerpt) return;
    const Value written = source_.value(text.parent);
    const std::string_view address = written.get_or("");
    parent = table_.root;
    report_.warn("missing-parent", written.span(), [&] {
        const std::string cause =
            fold_address(address).id
                ? "there is no piece " + in_backticks(address)
                : in_backticks(written.text()) + " is no address, such as \"a3/b1\"";
        return cause + (source_.is_mold ? ", so this piece is under the root"
                                        : ", so this piece is a root");
    });
}

// A variant shares its IDs with its base, so they go to the piece that took their parent's.
void Flattener::adopt_children_of_displaced() {
    for (TableEntry& piece : table_.entries) {
        if (piece.is_displaced || piece.parent == no_index) continue;
        const TableEntry& parent = table_.entries[piece.parent];
        if (!parent.is_displaced) continue;
        const std::uint32_t heir = table_.find(parent.id);
        piece.parent = heir != no_index ? heir : table_.root;
    }
}

// From each piece it climbs to one that is settled, then settles the way back down.
bool Flattener::settle() {
    enum class Mark : std::uint8_t { unseen, climbed, settled };
    Array<Mark> marks(project_.allocator);
    Array<std::uint32_t> climb(project_.allocator);
    if (!marks.resize(table_.size())) return ran_out_of_memory();
    const Key active = project_.active;

    for (std::uint32_t start = 0; start < table_.size(); ++start) {
        std::uint32_t at = start;
        for (; at != no_index && marks[at] == Mark::unseen; at = table_.entries[at].parent) {
            marks[at] = Mark::climbed;
            if (!climb.push_back(at)) return ran_out_of_memory();
        }
        if (at != no_index && marks[at] == Mark::climbed) {
            report_cycle({std::find(climb.begin(), climb.end(), at), climb.end()});
        }
        for (; !climb.empty(); climb.pop_back()) {
            TableEntry& piece = table_.entries[climb.back()];
            const Cell& is_active = effective_cell(*piece.prototype, piece.delta, active);
            piece.is_absent = piece.is_removed || piece.is_displaced;
            piece.is_inactive = is_active.first.integer == 0;
            if (piece.parent != no_index) {
                const TableEntry& parent = table_.entries[piece.parent];
                piece.is_absent = piece.is_absent || parent.is_absent;
                piece.is_inactive = piece.is_inactive || parent.is_inactive;
            }
            marks[climb.back()] = Mark::settled;
        }
    }
    return true;
}

// Only where the file's own pieces meet the removed ones: those further down follow from that.
void Flattener::report_own_pieces_under_removed() {
    for (std::uint32_t entry = table_.first_own; entry < table_.size(); ++entry) {
        const TableEntry& piece = table_.entries[entry];
        if (!piece.is_absent || piece.parent == no_index || table_.is_own(piece.parent)) continue;
        const Value parent = source_.value(table_.text_of(entry).parent);
        report_.warn("removed-parent", parent.span(), [&] {
            return "the parent " + in_backticks(parent.get_or("")) +
                   " has been removed, so this piece is not in the scene";
        });
    }
}

// A merge leaves this when one side removes a piece and the other edits one below it in the mold.
void Flattener::report_overrides_under_removed() {
    for (std::uint32_t entry = 0; entry < table_.first_own; ++entry) {
        const TableEntry& piece = table_.entries[entry];
        if (piece.override_text == no_index || piece.is_removed || !piece.is_absent) continue;
        const Value written = source_.value(piece.override_text);
        const Layer layer{&table_, entry};
        if (!written[field::name] && layer.props().empty() && layer.patch().empty()) continue;
        report_.warn("removed-parent", written.span(), [&] {
            return "the piece " + table_.written_address(entry) +
                   " lies under a removed one, so this override has no effect";
        });
    }
}

void Flattener::report_cycle(std::span<const std::uint32_t> cycle) {
    // Molds have no cycles, so this one passes through a piece of this file.
    std::vector<std::uint32_t> order(cycle.begin(), cycle.end());
    const auto own = std::find_if(order.begin(), order.end(),
                                  [&](std::uint32_t entry) { return table_.is_own(entry); });
    std::rotate(order.begin(), own, order.end());
    const Span parent = source_.value(table_.text_of(order.front()).parent).span();
    report_.fail("parent-cycle", parent, [&] {
        std::vector<std::string> links;
        links.reserve(order.size());
        for (const std::uint32_t entry : order) links.push_back(table_.written_address(entry));
        return "this piece is its own ancestor: " + chain_of(links);
    });
}

}  // namespace rondo::detail::inline scenes
