// A resolver that shares nothing and copies everything, to hold the real one against.
#pragma once

#include <string>

#include "rondo/file_system.h"
#include "rondo/scene.h"

namespace rondo::test {

// Both give a line for each piece, in tree order, with all that is known about it.
std::string describe_naively(FileSystem& files, const std::string& level);
std::string describe_scene(const Scene& scene);

}  // namespace rondo::test
