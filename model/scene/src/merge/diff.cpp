#include "rondo/diff.h"

#include "hash_tables.h"
#include "level_file/fields.h"
#include "merge/piece_table.h"
#include "rondo/detail/heap_guard.h"

namespace rondo {
namespace detail::merging {
namespace {

std::string_view parent_name(const PieceTable& table, std::uint32_t piece, Side side) {
    const std::optional<PieceId> id =
        parse_piece_id(written_text(table.version(piece, side), field::parent));
    const std::uint32_t parent = id ? table.find(*id) : absent;
    return parent == absent ? "" : written_text(table.version(parent, side), field::name);
}

// The pieces whose order among the siblings that they had and still have is not what it was.
std::vector<bool> find_reordered(const PieceTable& table) {
    // The old version was added to the table first, so a piece's number is its old position.
    HashMap<std::string, std::vector<std::uint32_t>> families;
    for (const std::uint32_t piece : table.in_file_order(ours)) {
        const Value parent = table.version(piece, ours)[field::parent];
        if (!table.has(piece, base) ||
            !is_same_address(table.version(piece, base)[field::parent], parent)) {
            continue;
        }
        families[address_key(parent.unwrapped())].push_back(piece);
    }
    std::vector<bool> reordered(table.size());
    for (const auto& [parent, positions] : families) {
        const std::vector<bool> moved = find_moved(positions);
        for (std::size_t i = 0; i < moved.size(); ++i) reordered[positions[i]] = moved[i];
    }
    return reordered;
}

Difference changed_value(const Finding& found) {
    const bool is_moved = found.type == ValueDifference::Type::moved;
    return {.path = to_query(found.after ? found.path_after : found.path_before),
            .before = found.before,
            .after = found.after,
            .moved_from = is_moved ? to_query(found.path_before) : ""};
}

void add_piece_differences(const PieceTable& table, std::uint32_t piece, bool is_reordered,
                           std::vector<Difference>& out) {
    using Type = Difference::Type;
    const Value old_piece = table.version(piece, base);
    const Value new_piece = table.version(piece, ours);
    const auto add = [&](Type type, Difference difference) {
        out.push_back(std::move(difference));
        out.back().type = type;
        out.back().piece = table.id(piece);
        out.back().name = written_text(new_piece ? new_piece : old_piece, field::name);
        if (type > Type::moved) return;
        out.back().parent_name_before = parent_name(table, piece, base);
        out.back().parent_name_after = parent_name(table, piece, ours);
    };
    if (!old_piece || !new_piece) {
        return add(new_piece ? Type::added : Type::removed,
                   {.before = old_piece, .after = new_piece});
    }
    if (is_reordered) add(Type::reordered, {.before = old_piece, .after = new_piece});
    for_each_change(LevelPolicy(), Role::piece, old_piece, new_piece, [&](const Finding& found) {
        add(is_field(found.path_after, field::parent) ? Type::moved
            : is_field(found.path_after, field::name) ? Type::renamed
                                                      : Type::changed,
            changed_value(found));
    });
}

std::string describe_parent(const Value& parent, std::string_view name) {
    if (!parent) return "(no parent)";
    const std::optional<Address> address = parse_address(parent.unwrapped().get_or(""));
    if (!address) return on_one_line(parent);
    return address->size() == 1 ? describe_piece(name, address->front()) : to_string(*address);
}

std::string under(const Value& piece, std::string_view parent_name) {
    return piece[field::parent] ? " under " + describe_parent(piece[field::parent], parent_name)
                                : "";
}

}  // namespace
}  // namespace detail::merging

Result<std::vector<Difference>> diff(const Document& before, const Document& after) RONDO_TRY {
    using namespace detail::merging;
    const detail::HeapWatch heap;
    PieceTable table;
    if (const Result<> added = table.add(base, before); !added) return added.error();
    if (const Result<> added = table.add(ours, after); !added) return added.error();

    std::vector<Difference> differences;
    for (const std::string_view header : changed_headers(before, after)) {
        differences.push_back({.path = std::string(header)});
    }
    for_each_change(LevelPolicy(), Role::file, before.root(), after.root(),
                    [&](const Finding& found) { differences.push_back(changed_value(found)); });
    for (const std::uint32_t piece : table.in_file_order(base)) {
        if (!table.has(piece, ours)) add_piece_differences(table, piece, false, differences);
    }
    const std::vector<bool> reordered = find_reordered(table);
    for (const std::uint32_t piece : table.in_file_order(ours)) {
        add_piece_differences(table, piece, reordered[piece], differences);
    }
    return heap.checked<std::vector<Difference>>(std::move(differences));
}
RONDO_OR_OUT_OF_MEMORY

std::string to_string(const Difference& difference) {
    using namespace detail::merging;
    const std::string piece = describe_piece(difference.name, difference.piece);
    const Value& before = difference.before;
    const Value& after = difference.after;
    switch (difference.type) {
        case Difference::Type::added:
            return "added " + piece + under(after, difference.parent_name_after);
        case Difference::Type::removed:
            return "removed " + piece + under(before, difference.parent_name_before);
        case Difference::Type::moved:
            return "moved " + piece + ": " +
                   describe_parent(before, difference.parent_name_before) + " -> " +
                   describe_parent(after, difference.parent_name_after);
        case Difference::Type::reordered:
            return "reordered " + piece + " among its siblings";
        case Difference::Type::renamed:
            return "renamed " + piece + ": " + on_one_line(before) + " -> " + on_one_line(after);
        default:
            break;
    }
    const std::string start =
        "changed " + (difference.piece ? piece : "the file's") + " " + printable(difference.path);
    if (!difference.moved_from.empty()) {
        return start + ": moved from " + printable(difference.moved_from);
    }
    return before || after ? start + ": " + on_one_line(before) + " -> " + on_one_line(after)
                           : start;
}

}  // namespace rondo
