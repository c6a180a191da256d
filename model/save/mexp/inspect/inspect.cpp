#include "mexp/codec/world_codec.h"
#include "mexp/inspect/rules.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/mexp/tools.h"

namespace rondo::mexp {

std::vector<Diagnostic> inspect(std::string_view bytes, std::string_view file) RONDO_TRY {
    using namespace detail;
    const Result<Variable> variable = read_variable(bytes, file);
    if (!variable) return {variable.error()};
    const Section in = payload_of(*variable, file);
    Collector findings(file);
    if (variable->name == world_name) {
        const Result<World> world = decode_world(*variable, file);
        if (!world) return {world.error()};
        inspect_world(*world, findings);
    } else if (variable->name == save_name) {
        const Result<SaveImage> save = decode_save(in);
        if (!save) return {save.error()};
        inspect_save(*save, in, findings);
    } else if (variable->name == entities_name) {
        const Result<EntityTable> table = decode_entities(in);
        if (!table) return {table.error()};
        inspect_entities(*table, in, findings);
    } else if (variable->name == pointers_name) {
        const Result<PointerTable> table = decode_pointers(in);
        if (!table) return {table.error()};
        inspect_pointers(*table, in, findings);
    } else if (variable->name == entity_map_name) {
        if (const Result<EntityMap> map = decode_entity_map(in); !map) return {map.error()};
    }
    return findings.take();
}
RONDO_ON_OUT_OF_MEMORY(return {out_of_memory()})

}  // namespace rondo::mexp
