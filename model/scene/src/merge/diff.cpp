#include "rondo/diff.h"

#include "hash_tables.h"
#include "level_file/fields.h"
#include "merge/compare.h"
#include "merge/piece_table.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/writer.h"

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
            !same(Role::address, table.version(piece, base)[field::parent], parent)) {
            continue;
        }
        families[key_of(Role::overrides, {parent.unwrapped(), {}})].push_back(piece);
    }
    std::vector<bool> reordered(table.size());
    for (const auto& [parent, positions] : families) {
        const std::vector<bool> moved = find_moved(positions);
        for (std::size_t i = 0; i < moved.size(); ++i) reordered[positions[i]] = moved[i];
    }
    return reordered;
}

void add_piece_differences(const PieceTable& table, std::uint32_t piece, bool is_reordered,
                           std::vector<Difference>& out) {
    using Type = Difference::Type;
    const Value old_piece = table.version(piece, base);
    const Value new_piece = table.version(piece, ours);
    const auto add = [&](Type type, std::string path, const Value& before, const Value& after) {
        out.push_back({type, table.id(piece),
                       written_text(new_piece ? new_piece : old_piece, field::name),
                       std::move(path), before, after});
        if (type > Type::moved) return;
        out.back().parent_name_before = parent_name(table, piece, base);
        out.back().parent_name_after = parent_name(table, piece, ours);
    };
    if (!old_piece || !new_piece) {
        return add(new_piece ? Type::added : Type::removed, "", old_piece, new_piece);
    }
    if (is_reordered) add(Type::reordered, "", old_piece, new_piece);
    for_each_change(Role::piece, old_piece, new_piece, Hints::count,
                    [&](const EntryPath& path, const Value& before, const Value& after) {
                        const Type type = path.is(field::parent) ? Type::moved
                                          : path.is(field::name) ? Type::renamed
                                                                 : Type::changed;
                        add(type, path.to_query(), before, after);
                    });
}

std::string on_one_line(const Value& value) {
    if (!value) return "(not set)";
    Writer writer({.style = Style::one_line});
    const Result<std::string_view> text = writer.value(value).text();
    return printable(text ? *text : value.text());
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
    for_each_change(Role::file, before.root(), after.root(), Hints::count,
                    [&](const EntryPath& path, const Value& old_value, const Value& new_value) {
                        differences.push_back(
                            {.path = path.to_query(), .before = old_value, .after = new_value});
                    });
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
            return "changed " + (difference.piece ? piece : "the file's") + " " +
                   printable(difference.path) + ": " + on_one_line(before) + " -> " +
                   on_one_line(after);
    }
}

}  // namespace rondo
