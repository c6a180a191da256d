#include "native/native_file_system.h"

#include <new>

namespace rondo {

FileSystem& native_file_system() noexcept {
    // Never destroyed, so that a game can still save from a destructor that runs at exit.
    alignas(detail::NativeFileSystem) static char storage[sizeof(detail::NativeFileSystem)];
    static FileSystem* const files = new (storage) detail::NativeFileSystem;
    return *files;
}

}  // namespace rondo
