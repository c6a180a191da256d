#include "rondo/asset_id.h"

#include "messages.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/hex.h"
#include "rondo/detail/project_path.h"

namespace rondo {

std::optional<AssetId> parse_asset_id(std::string_view text) noexcept {
    const std::optional<AssetId> id = detail::parse_hex128<AssetId>(text);
    return id && *id ? id : std::nullopt;
}

std::string to_string(AssetId id) { return detail::to_hex128(id); }

bool is_asset_reference(const Value& value) noexcept {
    int ids = 0;
    int paths = 0;
    for (const auto [name, field] : value.fields()) {
        if (field.kind() != Kind::string || (name != "id" && name != "path")) return false;
        ++(name == "id" ? ids : paths);
    }
    return paths == 1 && (ids == 1 || (ids == 0 && value.field_name() == "mold"));
}

Result<AssetReference> read_asset_reference(const Value& value, Locator* locator) RONDO_TRY {
    const auto place = [&](const Value& at) {
        return locator != nullptr ? locator->place(at.span()) : at.place();
    };
    if (!value) return value.error();
    if (!is_asset_reference(value)) {
        return Diagnostic{
            "bad-reference",
            value.field_name() == "mold"
                ? R"(expected a reference: write `mold: (path: "...")`, with an `id` or without)"
                : "expected a reference: a struct of exactly the strings `id` and `path`",
            place(value)};
    }
    const std::string_view id_text = value["id"].get_or("");
    const std::optional<AssetId> id = parse_asset_id(id_text);
    if (!id && !id_text.empty()) {
        return Diagnostic{"bad-asset-id",
                          detail::in_backticks(id_text) +
                              " is no asset ID: write 32 hex digits, not all zero, or leave it "
                              "empty for a scan to fill in",
                          place(value["id"])};
    }
    const std::string_view written = value["path"].get_or("");
    std::optional<std::string> path = detail::project_path(written);
    if (!path) {
        return Diagnostic{"bad-asset-path",
                          detail::in_backticks(written) +
                              " is not inside the project; paths start at the project's root",
                          place(value["path"])};
    }
    return AssetReference{id.value_or(AssetId{}), std::move(*path)};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
