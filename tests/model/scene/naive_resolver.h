// A second, plain reading of levels and molds, for the real one to be compared with.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "naive_value.h"
#include "rondo/file_system.h"
#include "rondo/scene.h"

namespace rondo::test {

// Addresses start at the file that is being expanded, and a mold's root has the empty one.
struct NaivePiece {
    Address address{};
    std::optional<Address> parent{};
    std::string type{};
    std::string name{};
    std::map<std::string, NaiveValue> props{};
    std::vector<std::string> molds{};  // that it is a copy of: a variant, and then its bases
    bool removed = false;
};

// Siblings are in their order.
using NaivePieces = std::vector<NaivePiece>;

// The pieces of a level or mold that are not removed, each before its children. A mold's get
// addresses inside `copy`.
NaivePieces resolve_naively(FileSystem& files, const std::string& path, const Address& copy = {});
// A piece with the defaults of its type.
NaivePiece naive_defaults(FileSystem& files, const std::string& type);

// These give the same text for the same scene: each piece in tree order, with all its values.
std::string describe_naively(const NaivePieces& all);
std::string describe_scene(const Scene& scene);
std::string describe_property(const Property& property);

inline std::string describe_naively(FileSystem& files, const std::string& level) {
    return describe_naively(resolve_naively(files, level));
}

}  // namespace rondo::test
