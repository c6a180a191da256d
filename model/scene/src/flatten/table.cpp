#include "flatten/table.h"

#include <algorithm>
#include <tuple>

#include "level_file/refs.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

std::uint32_t Table::find(std::string_view address) const noexcept {
    const FoldedAddress folded = fold_address(address);
    const std::uint32_t entry = folded.id ? find(folded.id) : no_index;
    // In a level a resolved ID serves as an address. In a mold it would differ in every copy.
    if (entry == no_index || root == no_index || entry == root) return entry;
    return entries[entry].depth == folded.steps ? entry : no_index;
}

std::span<const TableEntry> Table::brought_by(const PieceText& copy) const noexcept {
    const Table* mold = mold_of(copy);
    if (mold == nullptr) return {};
    const auto index = static_cast<std::uint32_t>(&copy - source->pieces.begin());
    return {std::partition_point(entries.begin(), entries.begin() + first_own,
                                 [&](const TableEntry& each) { return each.copy < index; }),
            mold->size() - 1};
}

UsedMold Table::mold_placed_at(std::uint32_t entry) const noexcept {
    const Table* table = this;
    while (!table->is_own(entry)) {
        const std::uint32_t from = table->entries[entry].from;
        table = table->mold_of(table->written_piece(entry));
        entry = from;
    }
    const PieceText& text = table->text_of(entry);
    if (text.use == no_index) return {};
    const Table* mold = table->mold_of(text);
    return {mold != nullptr ? mold->source->path : table->source->uses[text.use].reference.path,
            mold};
}

std::uint32_t Table::scope_of(std::uint32_t entry, const Author& author) const noexcept {
    if (author.scope >= Cell::type_default) return no_index;
    for (std::uint32_t step = 0; step < author.scope; ++step) entry = entries[entry].owner;
    return entry != no_index ? entry : root;
}

PieceId Table::target_of(std::uint32_t entry, const Author& author,
                         std::string_view address) const noexcept {
    const std::uint32_t copy = scope_of(entry, author);
    if (copy == no_index) return fold_address(address).id;
    if (parse_piece_id(address) == author.origin->root) return entries[copy].id;
    // A mold that is opened by itself is no copy, so its pieces have the IDs that it writes.
    return fold_address(address, copy == root ? PieceId{} : entries[copy].id).id;
}

Address Table::address_of(std::uint32_t entry) const {
    Address address(entries[entry].depth);
    for (std::size_t i = address.size(); i-- > 0;) {
        address[i] = entries[entry].step;
        entry = entries[entry].owner;
    }
    return address;
}

std::string Table::written_address(std::uint32_t entry) const {
    return entry == root ? to_string(entries[entry].id) : to_string(address_of(entry));
}

std::vector<std::uint32_t> Table::subtree(std::uint32_t entry) const {
    // Chained last to first, so that the stack hands them back first to last.
    // The roots are the children of one entry more.
    std::vector<std::uint32_t> last_child(size() + 1, no_index);
    std::vector<std::uint32_t> earlier_sibling(size(), no_index);
    for (std::uint32_t i = 0; i < size(); ++i) {
        if (entries[i].is_displaced) continue;
        earlier_sibling[i] = std::exchange(last_child[std::min(entries[i].parent, size())], i);
    }
    std::vector<std::uint32_t> order;
    for (std::vector<std::uint32_t> stack{std::min(entry, size())}; !stack.empty();) {
        order.push_back(stack.back());
        stack.pop_back();
        for (std::uint32_t i = last_child[order.back()]; i != no_index; i = earlier_sibling[i]) {
            stack.push_back(i);
        }
    }
    if (entry == no_index) order.erase(order.begin());
    return order;
}

void sort_patch(std::vector<KeyedPatchEntry>& entries,
                absl::FunctionRef<void(const KeyedPatchEntry&)> drop) {
    if (entries.size() < 2) return;
    const auto target = [](const KeyedPatchEntry& each) {
        return std::tuple(each.key->property()->number, each.action,
                          std::string_view(each.key->order()));
    };
    std::stable_sort(entries.begin(), entries.end(),
                     [&](const auto& a, const auto& b) { return target(a) < target(b); });
    std::size_t kept = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i + 1 < entries.size() && target(entries[i]) == target(entries[i + 1])) {
            drop(entries[i]);
        } else {
            entries[kept++] = entries[i];
        }
    }
    entries.resize(kept);
    const auto turn = [](const KeyedPatchEntry& each) {
        return std::tuple(each.key->property()->number, each.action,
                          each.action == PatchAction::set ? each.key->steps().size() : 0,
                          each.value.id());
    };
    std::sort(entries.begin(), entries.end(),
              [&](const auto& a, const auto& b) { return turn(a) < turn(b); });
}

Value Layer::holder() const noexcept {
    return source().value(table->is_own(entry) ? table->text_of(entry).whole
                                               : table->entries[entry].override_text);
}

Value Layer::props() const noexcept {
    const Value fields = holder();
    return is_struct(fields) ? optional_field(fields["props"]) : Value();
}

Value Layer::patch() const noexcept {
    const Value fields = holder();
    return source().has_patches && is_struct(fields) ? optional_field(fields[field::patch])
                                                     : Value();
}

std::vector<KeyedPatchEntry> Layer::patch_entries(ProjectState& project) const {
    std::vector<PatchEntry> written;
    read_patch(patch(), nullptr, written);
    std::vector<KeyedPatchEntry> keyed;
    for (const PatchEntry& each : written) {
        Result<Key> key = project.keys.path(each.path.get_or(""));
        if (key) key = project.current_path(*table->entries[entry].prototype->declared, *key);
        if (key) keyed.push_back({each, &info_of(*key)});
    }
    return keyed;
}

bool Layer::applies(const PatchEntry& change) const noexcept {
    return !table->entries[entry].is_placeholder &&
           !std::binary_search(table->unapplied.begin(), table->unapplied.end(), change.value.id());
}

std::string_view Layer::current_name(std::string_view written) const {
    return table->entries[entry].prototype->declared->current_name(written);
}

std::vector<Value> Layer::values_of(std::string_view property) const {
    std::vector<Value> values;
    for (const auto [name, value] : props().fields()) {
        if (current_name(name) == property) values.push_back(value);
    }
    return values;
}

const DeclaredProperty* Layer::declaration(Key key) const noexcept {
    const Prototype& prototype = *table->entries[entry].prototype;
    return declaration_of(prototype, slot_of(prototype, key));
}

std::vector<Layer> layers_of(const Table& table, std::uint32_t entry) {
    std::vector<Layer> layers{{&table, entry}};
    while (true) {
        const auto [file, at] = layers.back();
        const Table* mold = file->mold_of(file->written_piece(at));
        if (mold == nullptr) return layers;
        layers.push_back({mold, file->is_own(at) ? mold->root : file->entries[at].from});
    }
}

}  // namespace rondo::detail::inline scenes
