#include "write/yyjson_level.h"

#ifdef RONDO_HAS_YYJSON

#include <string_view>
#include <vector>

#include <yyjson.h>

#include "harness/level.h"
#include "peers/peers.h"

namespace rondo::bench {
namespace {

// It is given every length.
class YyjsonLevel {
public:
    YyjsonLevel(const std::vector<LevelPiece>& pieces, std::vector<char>& pool) {
        yyjson_alc_pool_init(&allocator_, pool.data(), pool.size());
        document_ = yyjson_mut_doc_new(&allocator_);
        yyjson_mut_val* const level = yyjson_mut_obj(document_);
        yyjson_mut_doc_set_root(document_, level);
        add(level, "version", yyjson_mut_int(document_, 1));
        yyjson_mut_val* const list = add(level, "pieces", yyjson_mut_arr(document_));
        for (const LevelPiece& each : pieces) yyjson_mut_arr_append(list, piece(each));
    }

    // The text lies in the pool.
    [[nodiscard]] const char* write() const {
        const char* text =
            yyjson_mut_write_opts(document_, YYJSON_WRITE_PRETTY, &allocator_, nullptr, nullptr);
        require(text != nullptr, "yyjson does not write the level");
        return text;
    }

private:
    yyjson_mut_val* string(std::string_view text) {
        return yyjson_mut_strn(document_, text.data(), text.size());
    }

    // As yyjson's own functions for literal keys do, this marks the key as needing no escapes.
    yyjson_mut_val* add(yyjson_mut_val* object, std::string_view name, yyjson_mut_val* value) {
        yyjson_mut_val* const key = string(name);
        yyjson_mut_set_str_noesc(key, true);
        yyjson_mut_obj_add(object, key, value);
        return value;
    }

    yyjson_mut_val* pair(const std::array<double, 2>& numbers) {
        return yyjson_mut_arr_with_double(document_, numbers.data(), numbers.size());
    }

    yyjson_mut_val* piece(const LevelPiece& piece) {
        yyjson_mut_val* const object = yyjson_mut_obj(document_);
        add(object, "id", string(piece.id));
        if (!piece.parent.empty()) add(object, "parent", string(piece.parent));
        add(object, "type", string("sprite"));
        add(object, "name", string(piece.name));
        yyjson_mut_val* const props = add(object, "props", yyjson_mut_obj(document_));
        add(props, "position", pair(piece.position));
        if (piece.scale) add(props, "scale", pair(*piece.scale));
        if (piece.rotation) add(props, "rotation", yyjson_mut_double(document_, *piece.rotation));
        if (piece.layer) add(props, "layer", yyjson_mut_int(document_, *piece.layer));
        if (piece.visible) add(props, "visible", yyjson_mut_bool(document_, *piece.visible));
        if (!piece.tags.empty()) {
            yyjson_mut_val* const tags = add(props, "tags", yyjson_mut_arr(document_));
            for (const std::string& tag : piece.tags) yyjson_mut_arr_append(tags, string(tag));
        }
        yyjson_mut_val* const image = add(props, "image", yyjson_mut_obj(document_));
        add(image, "id", string(piece.image.id));
        add(image, "path", string(piece.image.path));
        return object;
    }

    yyjson_alc allocator_{};
    yyjson_mut_doc* document_;
};

}  // namespace

Side yyjson_writing(std::size_t pieces) {
    return timed("yyjson, building its document", [pieces] {
        std::vector<LevelPiece> level = level_pieces(pieces);
        std::vector<char> pool(pieces * 4096);
        require(yyjson_pretty(YyjsonLevel(level, pool).write()) == yyjson_pretty(level_json(level)),
                "yyjson writes another level");
        return [level = std::move(level), pool = std::move(pool)]() mutable {
            keep(*YyjsonLevel(level, pool).write());
        };
    });
}

}  // namespace rondo::bench

#else

namespace rondo::bench {

Side yyjson_writing(std::size_t /*pieces*/) {
    return {"yyjson, building its document", Side::Type::timed,
            []() -> Side::Work { skip("no source of yyjson"); }};
}

}  // namespace rondo::bench

#endif
