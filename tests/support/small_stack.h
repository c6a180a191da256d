#pragma once

#include <functional>

namespace rondo::test {

// Runs `work` on a thread with a 256 KB stack, where recursing on a deep input would crash.
void on_small_stack(const std::function<void()>& work);

}  // namespace rondo::test
