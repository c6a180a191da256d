#pragma once

#include "rondo/document.h"
#include "rondo/piece_id.h"

namespace rondo::detail::inline scenes {

// A text that values come from.
struct Origin {
    Document document;
    PieceId root{};  // in a mold, the ID by which its Refs mean the copy itself
};

}  // namespace rondo::detail::inline scenes
