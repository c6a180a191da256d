#include "rondo/scene.h"

#include "level_file/refs.h"
#include "project/project_state.h"
#include "project/sources.h"
#include "rondo/detail/apply_within.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/inlining.h"
#include "runtime/quick_values.h"
#include "runtime/replay.h"
#include "runtime/run_time_layer.h"

namespace rondo {
namespace {

struct TypeName {
    std::string_view name;
};

template <class Mold>
Result<Piece> spawn_in(detail::World* world, const Mold& mold, const Piece* parent) RONDO_TRY {
    if (world == nullptr) return detail::no_project();
    if (parent != nullptr && !world->owns(*parent)) return detail::no_such_piece();
    Result<std::uint32_t> found = 0;
    if constexpr (std::is_same_v<Mold, TypeName>) {
        found = world->find_type(mold.name);
    } else {
        found = world->find_mold(mold);
    }
    if (!found) return found.error();
    return world->spawn(*found, parent != nullptr ? *parent : Piece());
}
RONDO_OR_OUT_OF_MEMORY

// Returns what `change` does, which gets the piece's number, unless the world has no such piece.
template <class Change>
auto change_piece(detail::World* world, const Piece& piece, const Change& change)
    -> decltype(change(0U)) RONDO_TRY {
    if (world == nullptr || !world->owns(piece)) return detail::no_such_piece();
    return change(detail::PieceAccess::number(piece));
}
RONDO_OR_OUT_OF_MEMORY

RONDO_NOINLINE Result<> refuse_piece() RONDO_TRY { return detail::no_such_piece(); }
RONDO_OR_OUT_OF_MEMORY

}  // namespace

Scene::Scene() noexcept = default;
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Key Scene::key(std::string_view property) const {
    return world_ ? world_->project->key(property) : Key();
}

Result<Key> Scene::path(std::string_view query) const RONDO_TRY {
    if (!world_) return detail::no_project();
    return world_->project->keys.path(query);
}
RONDO_OR_OUT_OF_MEMORY

std::size_t Scene::size() const noexcept { return world_ ? world_->content->size : 0; }

Piece Scene::find(PieceId id) const noexcept { return world_ && id ? world_->find(id) : Piece(); }

Piece Scene::find(std::string_view address) const noexcept {
    return find(detail::fold_address(address).id);
}

PieceRange Scene::roots() const noexcept {
    return detail::PieceAccess::range(world_.get(), {}, false);
}

PieceRange Scene::pieces() const noexcept {
    return detail::PieceAccess::range(world_.get(), {}, true);
}

std::span<const Diagnostic> Scene::warnings() const noexcept {
    if (!world_) return {};
    return world_->warnings();
}

std::vector<Piece> Scene::of_type(std::string_view type) const {
    return world_ ? world_->content->queries.of_type(*world_, type) : std::vector<Piece>();
}

std::vector<Piece> Scene::with_property(Key key) const {
    return world_ ? world_->content->queries.with_property(*world_, key) : std::vector<Piece>();
}

std::vector<Piece> Scene::copies_of(std::string_view mold_path) const {
    if (!world_) return {};
    return world_->content->queries.copies_of(*world_, *detail::path_in_project(mold_path));
}

RONDO_FLATTEN Result<> Scene::set(const Piece& piece, Key key, const PropertyValue& value) {
    if (!world_ || !world_->owns(piece)) return refuse_piece();
    return detail::set_quickly(*world_, piece, key, value);
}

Result<> Scene::add(const Piece& piece, Key list, const PropertyValue& item) {
    return change_piece(world_.get(), piece, [&](std::uint32_t number) {
        return detail::RunTimeLayer(*world_, number).add(list, item);
    });
}

Result<> Scene::add(const Piece& piece, Key map, const PropertyValue& key,
                    const PropertyValue& value) {
    return change_piece(world_.get(), piece, [&](std::uint32_t number) {
        return detail::RunTimeLayer(*world_, number).add_entry(map, key, value);
    });
}

Result<> Scene::remove(const Piece& piece, Key list_or_map, const PropertyValue& item_or_key) {
    return change_piece(world_.get(), piece, [&](std::uint32_t number) {
        return detail::RunTimeLayer(*world_, number)
            .remove(list_or_map, item_or_key, detail::AbsentItems::forgotten);
    });
}

Result<> Scene::revert(const Piece& piece, Key key) {
    return change_piece(world_.get(), piece, [&](std::uint32_t number) {
        return detail::RunTimeLayer(*world_, number).revert(key);
    });
}

Result<Piece> Scene::spawn(std::string_view mold_path) {
    return spawn_in(world_.get(), mold_path, nullptr);
}

Result<Piece> Scene::spawn(const AssetReference& mold) {
    return spawn_in(world_.get(), mold, nullptr);
}

Result<Piece> Scene::spawn(std::string_view mold_path, const Piece& parent) {
    return spawn_in(world_.get(), mold_path, &parent);
}

Result<Piece> Scene::spawn(const AssetReference& mold, const Piece& parent) {
    return spawn_in(world_.get(), mold, &parent);
}

Result<Piece> Scene::spawn_type(std::string_view type) {
    return spawn_in(world_.get(), TypeName{type}, nullptr);
}

Result<Piece> Scene::spawn_type(std::string_view type, const Piece& parent) {
    return spawn_in(world_.get(), TypeName{type}, &parent);
}

Result<Piece> Scene::clone(const Piece& piece) {
    return change_piece(world_.get(), piece,
                        [&](std::uint32_t number) { return world_->clone(number); });
}

Result<> Scene::reparent(const Piece& piece, const Piece& parent) {
    return change_piece(world_.get(), piece, [&](std::uint32_t number) -> Result<> {
        if (!world_->owns(parent)) return detail::no_such_piece();
        return world_->reparent(number, detail::PieceAccess::number(parent));
    });
}

Result<> Scene::unparent(const Piece& piece) {
    return change_piece(world_.get(), piece, [&](std::uint32_t number) {
        return world_->reparent(number, detail::no_index);
    });
}

Result<> Scene::rename(const Piece& piece, std::string_view name) {
    return change_piece(world_.get(), piece,
                        [&](std::uint32_t number) { return world_->rename(number, name); });
}

bool Scene::destroy(const Piece& piece) noexcept {
    if (!world_ || !world_->owns(piece)) return false;
    world_->destroy(detail::PieceAccess::number(piece));
    return true;
}

void Scene::set_id_generator(IdGenerator ids) noexcept {
    if (world_) world_->content->ids = ids;
}

Result<RecentChanges> Scene::take_recent_changes() RONDO_TRY {
    if (!world_) return detail::no_project();
    return world_->recent.take(*world_);
}
RONDO_OR_OUT_OF_MEMORY

SceneChanges Scene::changes() const { return world_ ? world_->changes(true) : SceneChanges(); }

Result<std::vector<Diagnostic>> Scene::apply(const SceneChanges& changes) {
    return detail::apply_within(*this, changes, detail::MemoryMeter::unlimited);
}

Result<std::vector<Diagnostic>> detail::apply_within(Scene& scene, const SceneChanges& changes,
                                                     std::uint64_t max_memory) RONDO_TRY {
    World* world = PieceAccess::world(scene).get();
    if (world == nullptr) return no_project();
    if (const Result<> whole = world->absorb_excerpts(); !whole) return whole.error();
    return Replay(*world, changes, nullptr).run(max_memory);
}
RONDO_OR_OUT_OF_MEMORY

Result<SceneUpdate> Scene::reload(std::string_view path) RONDO_TRY {
    if (!world_) return detail::no_project();
    return world_->reload(path);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
