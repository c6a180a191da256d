// Lets an AssetReference be a field of a bound type. See rondo/bind.h.
//
//     struct Sprite {
//         rondo::AssetReference image;  // (id: "66401c90…", path: "sprites/ground.png")
//     };
//     RONDO_STRUCT(Sprite, image);
//
// It is read as by read_asset_reference(). An ID of zero is written as "", for a scan to fill in.
#pragma once

#include <string>
#include <utility>

#include "rondo/asset_id.h"
#include "rondo/bind.h"

namespace rondo::detail {

struct WrittenReference {
    std::string id;
    std::string path;
};
RONDO_STRUCT((WrittenReference, "AssetReference"), id, (path, required));

template <>
struct BuiltInBinding<AssetReference> {
    static Result<> read(void* object, const Value& value, ItemFiller filler) {
        // Writing back needs the fields as they are written.
        WrittenReference written;
        if (!filler(nullptr, &written)) return {};
        Result<AssetReference> reference = read_asset_reference(value);
        if (!reference) return reference.error();
        object_at<AssetReference>(object) = *std::move(reference);
        return {};
    }
    static bool view(const void* object, ItemViewer viewer) {
        const auto& [id, path] = object_at<AssetReference>(object);
        const WrittenReference written{id ? to_string(id) : std::string(), path};
        return viewer(nullptr, &written);
    }
    static constexpr BoundType describe() {
        return {.shape = Shape::converted,
                .size = sizeof(AssetReference),
                .name = "rondo::Asset",
                .item = &Bound<WrittenReference>::type,
                .view = view,
                .read = read};
    }
};

}  // namespace rondo::detail
