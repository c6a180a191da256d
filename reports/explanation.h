// Where a property's value comes from, in words.
#pragma once

#include <string>
#include <string_view>

#include "rondo/scene.h"

namespace rondo::reports {

// A line with the value, and one for each layer. Files below `folder` are named from there, and
// values are cut after `longest_value` characters.
std::string explanation_of(const Scene& scene, const Piece& piece, Key key,
                           std::string_view folder = {}, std::size_t longest_value = SIZE_MAX);

}  // namespace rondo::reports
