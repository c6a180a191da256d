// Files in memory, for tests, fuzzers and tools that must not touch the disk.
//
//     rondo::MemoryFileSystem files{{"levels/cave.level", "(version: 1, pieces: [])"}};
#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>
#include <utility>

#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo {

namespace detail {
RONDO_API std::unique_ptr<FileSystem> make_memory_file_system();
}

// It has no links, and its current folder is the root, so "a" and "/a" are one file. Its clock
// advances by a nanosecond at each change. It is thread-safe, and can be derived from.
class MemoryFileSystem : public ForwardingFileSystem {
public:
    MemoryFileSystem() : MemoryFileSystem(detail::make_memory_file_system()) {}
    // Paths and their content. Those that put() refuses are left out.
    MemoryFileSystem(std::initializer_list<std::pair<std::string_view, std::string_view>> files)
        : MemoryFileSystem() {
        for (const auto& [file, bytes] : files) static_cast<void>(put(file, bytes));
    }

    // Creates or replaces a file, and the folders above it, out of sight of a derived class.
    Result<> put(std::string_view file, std::string_view bytes) {
        if (Result<> made = make_folders(*store_, path::parent(file)); !made) return made;
        return replace_file(*store_, file, bytes);
    }

private:
    explicit MemoryFileSystem(std::unique_ptr<FileSystem> store)
        : ForwardingFileSystem(*store), store_(std::move(store)) {}

    std::unique_ptr<FileSystem> store_;
};

}  // namespace rondo
