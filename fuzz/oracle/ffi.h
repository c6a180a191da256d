// How bytes cross to the Rust side, where crate/src/ffi.rs mirrors these.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rondo::oracle {

struct Text {
    const char* data;
    std::size_t size;
};

struct Sink {
    void* string;
    void (*append)(void* string, const char* data, std::size_t size);
};

inline Text lend(std::string_view bytes) { return {bytes.data(), bytes.size()}; }

inline Sink append_to(std::string& out) {
    return {&out, [](void* string, const char* data, std::size_t size) {
                static_cast<std::string*>(string)->append(data, size);
            }};
}

}  // namespace rondo::oracle
