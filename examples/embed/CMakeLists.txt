# A project of its own, which uses an installed Rondo:
#   cmake -S examples/embed -B build/embed -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/embed
cmake_minimum_required(VERSION 3.16)
project(embed LANGUAGES CXX)

find_package(rondo REQUIRED COMPONENTS scene save)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE rondo::scene rondo::save)
