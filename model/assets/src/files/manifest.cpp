// The ID-to-path table of a shipping build: `(version: 1, assets: {"<id>": "<path>"})`.
#include "files/content_hash.h"
#include "hash_tables.h"
#include "index_access.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/project_path.h"
#include "rondo/writer.h"

namespace rondo {

Result<Buffer> detail::manifest_text(const AssetIndex& index, bool crlf) {
    Writer out({.crlf = crlf});
    out.begin_struct().field("version", 1).field("assets").begin_map();
    for (const AssetIndex::Entry& entry : index.entries()) {
        if (entry.id && index.path_of(entry.id) == entry.path) {
            out.value(to_string(entry.id)).value(entry.path);
        }
    }
    return out.end().end().finish();
}

Result<AssetIndex> AssetIndex::from_manifest(const Document& manifest) RONDO_TRY {
    const Value root = manifest.root();
    if (const Result<> known = detail::refuse_newer_version(root); !known) return known.error();
    detail::FieldReader in = detail::FieldReader::strict(root, "bad-manifest");
    if (*detail::read_version(root) == 0 || root["assets"].kind() != Kind::map) {
        in.reject(root, "expected a manifest: `(version: 1, assets: {\"<id>\": \"<path>\"})`");
    }
    std::vector<Entry> entries;
    detail::HashSet<AssetId, detail::HashOf128Bits> ids;
    detail::HashSet<std::string> paths;
    for (const auto [key, value] : root["assets"].entries()) {
        const AssetId id = parse_asset_id(key.get_or("")).value_or(AssetId{});
        if (!id) in.reject(key, "expected an ID: a string of 32 hex digits, not all zero");
        std::string path = detail::project_path(value.get_or("")).value_or("");
        if (path.empty()) in.reject(value, "expected the path of a file inside the project");
        if (!ids.insert(id).second) in.reject(key, "this ID is listed twice");
        if (!paths.insert(path).second) in.reject(value, "this path is listed twice");
        entries.push_back({std::move(path), id});
    }
    if (!in.ok()) return in.error();
    return detail::AssetIndexAccess::make(std::move(entries));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
