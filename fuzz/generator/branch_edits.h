// Changes a RON text as one branch of a project might.
#pragma once

#include <string>
#include <string_view>

#include "generator/random.h"

namespace rondo::fuzz {

enum class EditedBy : std::uint8_t { editor, typing };

// The sound RON `text` after a few edits, which keep it sound. They lie near the offset `focus`, or
// anywhere if that is past the end.
std::string edit_branch(Random& random, std::string_view text, EditedBy means, std::size_t focus);

}  // namespace rondo::fuzz
