// Other engines have `.meta` files too. Not API: it is here so that scans and the command agree.
#pragma once

#include <string_view>

namespace rondo::detail {

// Unity's are YAML, and those of Cocos and others are JSON.
inline bool has_foreign_meta_syntax(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    return text.starts_with("fileFormatVersion:") || text.starts_with('{');
}

}  // namespace rondo::detail
