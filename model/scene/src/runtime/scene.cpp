#include "rondo/scene.h"

#include "level_file/refs.h"
#include "project/project_state.h"
#include "rondo/detail/apply_within.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/world.h"

namespace rondo {
namespace {

template <class Mold>
Result<Piece> spawn_in(detail::World* world, const Mold& mold, const Piece* parent) RONDO_TRY {
    if (world == nullptr) return detail::no_project();
    if (parent != nullptr && !world->owns(*parent)) return detail::no_such_piece();
    const Result<std::uint32_t> found = world->find_mold(mold);
    if (!found) return found.error();
    return world->spawn(*found, parent != nullptr ? *parent : Piece());
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace

Scene::Scene() noexcept = default;
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Key Scene::key(std::string_view property) const {
    return world_ ? world_->project->key(property) : Key();
}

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
    return world_->content->warnings;
}

Result<> Scene::set(const Piece& piece, Key key, const PropertyValue& value) RONDO_TRY {
    if (!world_ || !world_->owns(piece)) return detail::no_such_piece();
    return world_->set(detail::PieceAccess::number(piece), key, value);
}
RONDO_OR_OUT_OF_MEMORY

Result<> Scene::revert(const Piece& piece, Key key) RONDO_TRY {
    if (!world_ || !world_->owns(piece)) return detail::no_such_piece();
    return world_->revert(detail::PieceAccess::number(piece), key);
}
RONDO_OR_OUT_OF_MEMORY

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

bool Scene::destroy(const Piece& piece) noexcept {
    if (!world_ || !world_->owns(piece)) return false;
    world_->destroy(detail::PieceAccess::number(piece));
    return true;
}

void Scene::set_id_generator(IdGenerator ids) noexcept {
    if (world_) world_->content->ids = ids;
}

SceneChanges Scene::changes() const { return world_ ? world_->changes() : SceneChanges(); }

Result<std::vector<Diagnostic>> Scene::apply(const SceneChanges& changes) {
    return detail::apply_within(*this, changes, detail::MemoryMeter::unlimited);
}

Result<std::vector<Diagnostic>> detail::apply_within(Scene& scene, const SceneChanges& changes,
                                                     std::uint64_t max_memory) RONDO_TRY {
    World* world = PieceAccess::world(scene).get();
    if (world == nullptr) return no_project();
    return world->apply(changes, max_memory);
}
RONDO_OR_OUT_OF_MEMORY

Result<SceneUpdate> Scene::reload(std::string_view path) RONDO_TRY {
    if (!world_) return detail::no_project();
    return world_->reload(path);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
