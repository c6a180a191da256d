#pragma once

#include <string_view>
#include <utility>

#include "framework/files.h"

namespace rondo::cli {

// Git hands over an empty file for a version that does not exist. That is an empty Document.
inline Result<Document> read_version_or_nothing(std::string_view path, std::string_view name = {}) {
    Result<TextFile> file = read_text_input(path);
    if (!file) return file.error();
    if (file->text.size() == 0) return Document();
    return parse(std::move(file->text), {.file = name.empty() ? display_name(path) : name});
}

}  // namespace rondo::cli
