#include "flatten/table.h"

#include "level_file/refs.h"
#include "rondo/detail/field_reader.h"

namespace rondo::detail::inline scenes {

std::uint32_t Table::find(std::string_view address) const noexcept {
    const FoldedAddress folded = fold_address(address);
    const std::uint32_t entry = folded.id ? find(folded.id) : no_index;
    // In a level a resolved ID serves as an address. In a mold it would differ in every copy.
    if (entry == no_index || root == no_index || entry == root) return entry;
    return entries[entry].depth == folded.steps ? entry : no_index;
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
    std::vector<std::uint32_t> last_child(size(), no_index);
    std::vector<std::uint32_t> earlier_sibling(size(), no_index);
    for (std::uint32_t i = 0; i < size(); ++i) {
        if (entries[i].parent == no_index || entries[i].is_displaced) continue;
        earlier_sibling[i] = std::exchange(last_child[entries[i].parent], i);
    }
    std::vector<std::uint32_t> order;
    for (std::vector<std::uint32_t> stack{entry}; !stack.empty();) {
        order.push_back(stack.back());
        stack.pop_back();
        for (std::uint32_t i = last_child[order.back()]; i != no_index; i = earlier_sibling[i]) {
            stack.push_back(i);
        }
    }
    return order;
}

Value Layer::holder() const noexcept {
    return source().value(table->is_own(entry) ? table->text_of(entry).whole
                                               : table->entries[entry].override_text);
}

Value Layer::props() const noexcept {
    const Value fields = holder();
    return is_struct(fields) ? optional_field(fields["props"]) : Value();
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
