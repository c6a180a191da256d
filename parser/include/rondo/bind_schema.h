// Makes the schemas of a bound type, so that `rondo check` and editors know what its files may
// hold.
//
//     RONDO_STRUCT((Sound, doc("Mixer settings")), (volume, at_least(0), at_most(1)));
//
//     rondo::Result<std::vector<rondo::SchemaFile>> files = rondo::to_schemas<Sound>("game");
//
// They are in the format of the Rust crate `ron2`. To use one in this program, parse() its text and
// add it to a Schemas (rondo/schema.h). To put them in a folder, see rondo/write_schemas.h.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/bind.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

// The schema of one type.
struct SchemaFile {
    std::string type_name{};  // "game::Sound"
    std::string path{};       // in a folder of schemas: "game/Sound.schema.ron"
    std::string text{};
};

namespace detail {
struct SchemaRoot {
    const BoundType* type;
    void* fresh;  // a default object, which is used up
};
RONDO_API Result<std::vector<SchemaFile>> make_schemas(std::initializer_list<SchemaRoot> roots,
                                                       std::string_view module);
// Lets a temporary be changed until the end of its statement.
template <class T>
void* address_of_temporary(T&& temporary) noexcept {
    return &temporary;
}
}  // namespace detail

// The schemas of the types, each followed by those of the declared types that it uses. `module`
// goes before their names, such as "game" or "game::audio". Where several types have one name, as
// those of a template do, the second is `game::n2::Name`, and so on. So give all of a module in one
// call.
template <class... T>
Result<std::vector<SchemaFile>> to_schemas(std::string_view module = {}) RONDO_TRY {
    static_assert((detail::Declared<T> && ...),
                  "a schema needs a name, so its type needs a declaration");
    return detail::make_schemas({{&detail::Bound<T>::type, detail::address_of_temporary(T())}...},
                                module);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
