#include "peers/components.h"

#ifdef RONDO_HAS_FLECS

#include <memory>
#include <vector>

#include <flecs.h>

namespace rondo::bench {
namespace {

std::string describe_flecs() {
    return "flecs " FLECS_VERSION
           ", its core alone, built from its source as C, in the same build type";
}

const bool flecs_is_described = register_description(describe_flecs);

// As its manual advises, each part of a transform is a component, and those that instances do not
// change are inherited from the prefab.
struct FlecsWorld {
    FlecsWorld() {
        for (const ecs_entity_t shared : {rotation, scale}) {
            ecs_add_id(world, shared, ecs_pair(EcsOnInstantiate, EcsInherit));
        }
        set(prefab, position, {});
        set(prefab, rotation, {});
        set(prefab, scale, {inherited_scale, 1, 1});
    }
    FlecsWorld(const FlecsWorld&) = delete;
    FlecsWorld& operator=(const FlecsWorld&) = delete;
    ~FlecsWorld() { ecs_fini(world); }

    [[nodiscard]] ecs_entity_t add_component() const {
        ecs_component_desc_t description{};
        description.type.size = sizeof(Vector3);
        description.type.alignment = alignof(Vector3);
        return ecs_component_init(world, &description);
    }
    // What the macros ecs_get() and ecs_set() call.
    [[nodiscard]] const Vector3& get(ecs_entity_t entity, ecs_entity_t component) const {
        return *static_cast<const Vector3*>(ecs_get_id(world, entity, component));
    }
    void set(ecs_entity_t entity, ecs_entity_t component, const Vector3& value) const {
        ecs_set_id(world, entity, component, sizeof value, &value);
    }
    [[nodiscard]] ecs_entity_t spawn(std::size_t number) const {
        const ecs_entity_t entity = ecs_new_w_id(world, ecs_pair(EcsIsA, prefab));
        set(entity, position, start_of(number));
        return entity;
    }
    // Returns the pieces that move, and tags them as enemies.
    [[nodiscard]] std::vector<ecs_entity_t> populate() const {
        std::vector<ecs_entity_t> movers;
        for (std::size_t i = 0; i < level_size; ++i) {
            const ecs_entity_t entity = spawn(i);
            if (i % mover_spacing != 0) continue;
            ecs_add_id(world, entity, enemy);
            movers.push_back(entity);
        }
        return movers;
    }

    ecs_world_t* world = ecs_mini();
    ecs_entity_t position = add_component();
    ecs_entity_t rotation = add_component();
    ecs_entity_t scale = add_component();
    ecs_entity_t enemy = ecs_new(world);
    ecs_entity_t prefab = ecs_new_w_id(world, EcsPrefab);
};

}  // namespace

Side flecs_move_by_handle() {
    const auto prepare = [] {
        auto game = std::make_unique<FlecsWorld>();
        std::vector<ecs_entity_t> movers = game->populate();
        return [game = std::move(game), movers = std::move(movers)] {
            for (const ecs_entity_t entity : movers) {
                game->set(entity, game->position, moved(game->get(entity, game->position)));
            }
        };
    };
    return timed("flecs", prepare).per(mover_count);
}

Side flecs_move_by_query() {
    const auto prepare = [] {
        auto game = std::make_unique<FlecsWorld>();
        static_cast<void>(game->populate());
        ecs_query_desc_t description{};
        description.terms[0].id = game->position;
        description.terms[1].id = game->enemy;
        description.cache_kind = EcsQueryCacheAuto;
        ecs_query_t* query = ecs_query_init(game->world, &description);
        return [game = std::move(game), query] {
            std::size_t count = 0;
            for (ecs_iter_t each = ecs_query_iter(game->world, query); ecs_query_next(&each);) {
                auto* positions =
                    static_cast<Vector3*>(ecs_field_w_size(&each, sizeof(Vector3), 0));
                for (int i = 0; i < each.count; ++i) positions[i] = moved(positions[i]);
                count += static_cast<std::size_t>(each.count);
            }
            require(count == mover_count, "the query finds every enemy");
        };
    };
    return timed("flecs, a cached query", prepare).per(mover_count);
}

Side flecs_read_inherited() {
    const auto prepare = [] {
        auto game = std::make_unique<FlecsWorld>();
        std::vector<ecs_entity_t> readers = game->populate();
        return [game = std::move(game), readers = std::move(readers)] {
            double sum = 0;
            for (const ecs_entity_t entity : readers) sum += game->get(entity, game->scale).x;
            require(sum == inherited_scale * mover_count, "every read gives the prefab's value");
        };
    };
    return timed("flecs, one prefab", prepare).per(mover_count);
}

Side flecs_spawn() {
    const auto work = [] {
        const FlecsWorld game;
        return seconds_of([&] {
            for (std::size_t i = 0; i < spawn_count; ++i) static_cast<void>(game.spawn(i));
        });
    };
    return self_timed("flecs", [work] { return work; }).per(spawn_count);
}

Side flecs_spawn_memory() {
    const auto measure = [] {
        const FlecsWorld game;
        const std::size_t before = heap_in_use();
        for (std::size_t i = 0; i < spawn_count; ++i) static_cast<void>(game.spawn(i));
        return heap_in_use() - before;
    };
    return bytes("flecs", measure).per(spawn_count);
}

}  // namespace rondo::bench

#else

namespace rondo::bench {
namespace {

Side without_flecs() {
    return {"flecs", Side::Type::timed, []() -> Side::Work { skip("flecs's source is absent"); }};
}

}  // namespace

Side flecs_move_by_handle() { return without_flecs(); }
Side flecs_move_by_query() { return without_flecs(); }
Side flecs_read_inherited() { return without_flecs(); }
Side flecs_spawn() { return without_flecs(); }
Side flecs_spawn_memory() { return without_flecs(); }

}  // namespace rondo::bench

#endif
