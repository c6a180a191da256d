#include "rondo/foreign_files.h"

#include "files/meta.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/unicode.h"
#include "rondo/parser.h"

namespace rondo {

bool is_foreign_meta(std::string_view text) {
    if (text.starts_with(detail::byte_order_mark)) text.remove_prefix(3);
    // Unity's are YAML, and those of Cocos and others are JSON.
    if (text.starts_with("fileFormatVersion:") || text.starts_with('{')) return true;
    const auto has = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    if (has(detail::hash_prefix)) return false;
    const Result<Document> document = parse(Buffer::borrow(text));
    if (!document) {
        // The first field of Unity's, Bevy's and Fyrox's, which outlasts a merge conflict.
        return has("fileFormatVersion") || has("meta_format_version") || has("resource_id");
    }
    const Value root = document->root();
    const bool may_be_newer = !detail::refuse_newer_version(root);
    return !may_be_newer && !root["id"] && !root["hash"] &&
           root.size() > (root["version"] ? 1U : 0U);
}

bool is_rondo_project(const Document& project_file) noexcept {
    const Value root = project_file.root();
    if (root.kind() != Kind::structure) return root.kind() == Kind::unit;
    // A newer Rondo may have fields that this one does not know, but its version is a number.
    if (root["version"].kind() == Kind::integer) return true;
    if (!root["version"] &&
        (root["types"].kind() == Kind::map || root["ignore"].kind() == Kind::list)) {
        return true;
    }
    std::size_t known = 0;
    for (const auto [name, value] : root.fields()) {
        if (name == "version" || name == "types" || name == "ignore") ++known;
    }
    return known == root.size();
}

}  // namespace rondo
