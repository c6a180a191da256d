#include "rondo/piece.h"

#include <algorithm>

#include "runtime/world.h"

namespace rondo {

Address Piece::address() const {
    if (!*this) return {};
    if (world_->is_clone(*record_)) return {id()};
    const auto [table, entry] = world_->made_from(*record_);
    Address address = table->address_of(entry);
    if (world_->is_spawned(*record_)) address.insert(address.begin(), world_->copy_of(*record_));
    return address.empty() ? Address{id()} : address;
}

std::string_view Piece::name() const noexcept {
    if (!*this) return {};
    const auto& names = world_->content->names;
    if (const auto renamed = names.find(record_->id); renamed != names.end())
        return renamed->second;
    const auto [table, entry] = world_->made_from(*record_);
    return table->entries[entry].name;
}

std::string_view Piece::type() const noexcept {
    return *this ? record_->prototype->type : std::string_view();
}

std::string_view Piece::mold() const noexcept {
    return *this ? world_->mold_of(*record_).path : std::string_view();
}

bool Piece::is_inherited() const noexcept {
    if (!*this || world_->is_clone(*record_)) return false;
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
