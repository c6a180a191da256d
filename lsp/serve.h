// Runs the language server on a pair of streams.
#pragma once

#include <functional>
#include <string_view>

#include "lsp/protocol/framing.h"
#include "rondo/file_system.h"

namespace rondo::lsp {

// Returns after `exit` or at the end of the input: whether the editor had sent `shutdown` by then.
// `read` is called on a thread of its own.
bool serve(FileSystem& disk, const ReadBytes& read,
           const std::function<void(std::string_view)>& write);

}  // namespace rondo::lsp
