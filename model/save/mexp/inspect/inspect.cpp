#include "mexp/inspect/rules.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/mexp/tools.h"

namespace rondo::mexp {

std::vector<Diagnostic> inspect(std::string_view bytes, std::string_view file) RONDO_TRY {
    using namespace detail;
    const Result<Variable> variable = read_variable(bytes, file);
    if (!variable) return {variable.error()};
    const Result<Payload> payload = decode_payload(*variable, file);
    if (!payload) return {payload.error()};
    const Section in = payload_of(*variable, file);
    Collector findings(file);
    if (const auto* world = std::get_if<World>(&*payload)) inspect_world(*world, findings);
    if (const auto* save = std::get_if<SaveImage>(&*payload)) inspect_save(*save, in, findings);
    if (const auto* table = std::get_if<EntityTable>(&*payload))
        inspect_entities(*table, in, findings);
    if (const auto* table = std::get_if<PointerTable>(&*payload))
        inspect_pointers(*table, in, findings);
    return findings.take();
}
RONDO_ON_OUT_OF_MEMORY(return {out_of_memory()})

}  // namespace rondo::mexp
