// Not API.
#pragma once

#include "rondo/file_system.h"

namespace rondo::detail {

// For the files of a project, whose paths come from walks and references and not from the user:
// reading refuses a pipe or a device, which might never end.
class RegularFiles final : public ForwardingFileSystem {
public:
    using ForwardingFileSystem::ForwardingFileSystem;

    Result<Buffer> read(std::string_view path, const ReadOptions& options) override {
        ReadOptions regular = options;
        regular.only_regular = true;
        return ForwardingFileSystem::read(path, regular);
    }
};

}  // namespace rondo::detail
