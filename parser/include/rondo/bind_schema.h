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
// `fresh` is a default object, which is used up.
RONDO_API Result<std::vector<SchemaFile>> make_schemas(const BoundType& type, void* fresh,
                                                       std::string_view module);
}  // namespace detail

// The schema of T, and after it one for each declared type that T uses. `module` goes before their
// names, such as "game" or "game::audio". Where several types have one name, as those of a template
// do, the second is `game::n2::Name`, and so on.
template <class T>
Result<std::vector<SchemaFile>> to_schemas(std::string_view module = {}) RONDO_TRY {
    static_assert(detail::Declared<T>, "a schema needs a name, so T needs a declaration");
    T fresh = T();
    return detail::make_schemas(detail::Bound<T>::type, &fresh, module);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
