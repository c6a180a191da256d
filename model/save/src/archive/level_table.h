// An archive's chunks in the order of their keys. Snapshots share the table and its pages, and a
// change copies only what is shared on its way: the list of pages, and one page.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "archive/chunk.h"
#include "rondo/detail/array.h"

namespace rondo::detail {

// Never empty while it is in a table.
struct ChunkPage {
    static constexpr std::size_t capacity = 256;

    std::atomic<std::uint32_t> owners{1};
    std::size_t count = 0;
    Chunk* items[capacity] = {};

    [[nodiscard]] std::span<Chunk* const> chunks() const noexcept { return {items, count}; }
};

// A null table is an empty one.
struct LevelTable {
    std::atomic<std::uint32_t> owners{1};
    std::size_t count = 0;
    Array<ChunkPage*> pages;
};

void release(LevelTable* table) noexcept;

[[nodiscard]] const Chunk* find_chunk(const LevelTable* table, std::string_view key) noexcept;

// Adds or replaces a chunk. False if there is no memory, and then no content has changed.
[[nodiscard]] bool put_chunk(LevelTable*& table, const ChunkFields& fields,
                             const Allocator& allocator) noexcept;
// The table must have the key. False if there is no memory, and then no content has changed.
[[nodiscard]] bool erase_chunk(LevelTable*& table, std::string_view key) noexcept;

template <class Visit>
void for_each_chunk(const LevelTable* table, Visit visit) {
    if (table == nullptr) return;
    for (const ChunkPage* page : table->pages) {
        for (const Chunk* chunk : page->chunks()) visit(*chunk);
    }
}

}  // namespace rondo::detail
