// Finds the end of a block comment, in which other block comments may nest.
#pragma once

#include <cstddef>

namespace rondo::detail {

struct BlockCommentEnd {
    const char* at;           // after the last `*/`, or where the scan had to stop
    std::size_t open_levels;  // 0 if the comment is closed
};

// `at` points to the comment's `/*`. `skip(at)` returns the next `*` or `/` from `at` on, or `end`
// to stop the scan. It is a parameter because the strict parser checks UTF-8 on the way.
template <class Skip>
BlockCommentEnd scan_block_comment(const char* at, const char* end, const Skip& skip) noexcept {
    std::size_t level = 1;
    for (at += 2; level != 0 && (at = skip(at)) != end; ++at) {
        if (end - at > 1 && at[1] == (*at == '/' ? '*' : '/')) {
            level = *at++ == '/' ? level + 1 : level - 1;
        }
    }
    return {at, level};
}

}  // namespace rondo::detail
