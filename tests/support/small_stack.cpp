#include "support/small_stack.h"

#include <gtest/gtest.h>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <pthread.h>
#endif

namespace rondo::test {

void on_small_stack(const std::function<void()>& work) {
    [[maybe_unused]] constexpr std::size_t stack_size = 256 * 1024;
    [[maybe_unused]] void* argument = const_cast<std::function<void()>*>(&work);
#if defined(_WIN32)
    struct Entry {
        static DWORD WINAPI run(void* function) {
            (*static_cast<std::function<void()>*>(function))();
            return 0;
        }
    };
    HANDLE thread = CreateThread(nullptr, stack_size, Entry::run, argument,
                                 STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    ASSERT_NE(thread, nullptr);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
#elif defined(__EMSCRIPTEN__)
    work();  // There are no threads; the link sets the size of the one stack.
#else
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, stack_size), 0);
    pthread_t thread;
    ASSERT_EQ(pthread_create(&thread, &attributes, run, argument), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
#endif
}

}  // namespace rondo::test
