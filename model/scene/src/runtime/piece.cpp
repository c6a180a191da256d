#include "rondo/piece.h"

#include <algorithm>

#include "runtime/world.h"

namespace rondo {

Address Piece::address() const {
    if (!*this) return {};
    const auto [table, entry] = world_->made_from(*record_);
    Address address = table->address_of(entry);
    if (world_->is_spawned(*record_)) {
        address.insert(address.begin(), PieceId{world_->enclosing(*record_, table->root).id});
    }
    return address.empty() ? Address{id()} : address;
}

std::string_view Piece::name() const noexcept {
    if (!*this) return {};
    const auto [table, entry] = world_->made_from(*record_);
    return table->entries[entry].name;
}

std::string_view Piece::type() const noexcept {
    return *this ? record_->prototype->type : std::string_view();
}

std::string_view Piece::mold() const noexcept {
    if (!*this) return {};
    auto [table, entry] = world_->made_from(*record_);
    if (world_->is_spawned(*record_) && entry == table->root) return table->source->path;
    while (!table->is_own(entry)) {
        const std::uint32_t from = table->entries[entry].from;
        table = table->mold_of(table->written_piece(entry));
        entry = from;
    }
    const detail::PieceText& text = table->text_of(entry);
    if (text.use == detail::no_index) return {};
    const detail::Table* mold = table->mold_of(text);
    return mold != nullptr ? mold->source->path : table->source->uses[text.use].reference.path;
}

bool Piece::is_inherited() const noexcept {
    if (!*this) return false;
    const auto [table, entry] = world_->made_from(*record_);
    return world_->is_spawned(*record_) ? entry != table->root : !table->is_own(entry);
}

bool Piece::is_placeholder() const noexcept {
    if (!*this) return false;
    const auto [table, entry] = world_->made_from(*record_);
    return table->entries[entry].is_placeholder;
}

Piece Piece::parent() const noexcept { return *this ? world_->piece(record_->parent) : Piece(); }

PieceRange Piece::children() const noexcept {
    if (!*this) return {};
    return detail::PieceAccess::range(world_, *this, false);
}

std::vector<Key> Piece::keys() const {
    if (!*this) return {};
    const std::vector<detail::DeclaredProperty>& declared =
        record_->prototype->declared->properties;
    std::vector<Key> keys;
    keys.reserve(declared.size());
    for (const detail::DeclaredProperty& property : declared) keys.push_back(property.key());
    for_each_property(*record_->prototype, record_->delta, [&](const detail::Slot& slot) {
        if (slot.bit >= declared.size()) keys.push_back(detail::PieceAccess::key(slot));
    });
    std::sort(keys.begin() + static_cast<std::ptrdiff_t>(declared.size()), keys.end(),
              [](Key a, Key b) { return a.name() < b.name(); });
    return keys;
}

}  // namespace rondo
