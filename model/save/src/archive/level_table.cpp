#include "archive/level_table.h"

#include <algorithm>
#include <new>
#include <utility>

namespace rondo::detail {
namespace {

template <class T>
T* new_table_part(const Allocator& allocator) {
    void* block = allocator.allocate(sizeof(T));
    return block != nullptr ? new (block) T : nullptr;
}

void release_page(ChunkPage* page, const Allocator& allocator) {
    if (--page->owners != 0) return;
    for (Chunk* chunk : page->chunks()) release(chunk, allocator);
    allocator.deallocate(page, sizeof(ChunkPage));
}

// Where a key is, or belongs.
struct TablePosition {
    std::size_t page = 0;
    std::size_t index = 0;
    bool found = false;
};

TablePosition position_of(const LevelTable& table, std::string_view key) {
    if (table.pages.empty()) return {};
    const auto* page = std::partition_point(
        table.pages.begin(), table.pages.end() - 1,
        [&](const ChunkPage* candidate) { return candidate->chunks().back()->key < key; });
    const auto chunks = (*page)->chunks();
    const auto next = std::partition_point(chunks.begin(), chunks.end(),
                                           [&](const Chunk* chunk) { return chunk->key < key; });
    return {static_cast<std::size_t>(page - table.pages.begin()),
            static_cast<std::size_t>(next - chunks.begin()),
            next != chunks.end() && (*next)->key == key};
}

bool unshare_table(LevelTable*& table, const Allocator& allocator) {
    if (table != nullptr && table->owners == 1) return true;
    auto* copy = new_table_part<LevelTable>(allocator);
    if (copy == nullptr) return false;
    copy->pages = Array<ChunkPage*>(allocator);
    if (table != nullptr) {
        if (!copy->pages.append(table->pages.data(), table->pages.size())) {
            release(copy);
            return false;
        }
        for (ChunkPage* page : copy->pages) ++page->owners;
        copy->count = table->count;
    }
    release(std::exchange(table, copy));
    return true;
}

bool unshare_page(ChunkPage*& page, const Allocator& allocator) {
    if (page->owners == 1) return true;
    auto* copy = new_table_part<ChunkPage>(allocator);
    if (copy == nullptr) return false;
    for (Chunk* chunk : page->chunks()) {
        ++chunk->owners;
        copy->items[copy->count++] = chunk;
    }
    release_page(std::exchange(page, copy), allocator);
    return true;
}

ChunkPage* insert_page(LevelTable& table, std::size_t index) {
    if (!table.pages.make_room(1)) return nullptr;
    auto* page = new_table_part<ChunkPage>(table.pages.allocator());
    if (page == nullptr || !table.pages.push_back(page)) return nullptr;
    std::rotate(table.pages.begin() + index, table.pages.end() - 1, table.pages.end());
    return page;
}

// Makes the page at `at` this table's own, with room for a chunk unless the key was found.
bool prepare_page(LevelTable& table, TablePosition& at) {
    if (table.pages.empty()) return insert_page(table, 0) != nullptr;
    if (!unshare_page(table.pages[at.page], table.pages.allocator())) return false;
    ChunkPage& page = *table.pages[at.page];
    if (at.found || page.count < ChunkPage::capacity) return true;

    ChunkPage* next = insert_page(table, at.page + 1);
    if (next == nullptr) return false;
    // Keys that come in order, as in loading, leave full pages behind them.
    const std::size_t kept = at.index == page.count ? page.count : page.count / 2;
    std::copy(page.items + kept, page.items + page.count, next->items);
    next->count = std::exchange(page.count, kept) - kept;
    if (at.index >= kept) at = {at.page + 1, at.index - kept};
    return true;
}

}  // namespace

void release(LevelTable* table) noexcept {
    if (table == nullptr || --table->owners != 0) return;
    const Allocator allocator = table->pages.allocator();
    for (ChunkPage* page : table->pages) release_page(page, allocator);
    table->~LevelTable();
    allocator.deallocate(table, sizeof(LevelTable));
}

const Chunk* find_chunk(const LevelTable* table, std::string_view key) noexcept {
    const TablePosition at = table != nullptr ? position_of(*table, key) : TablePosition{};
    return at.found ? table->pages[at.page]->items[at.index] : nullptr;
}

bool put_chunk(LevelTable*& table, const ChunkFields& fields, const Allocator& allocator) noexcept {
    if (!unshare_table(table, allocator)) return false;
    Chunk* chunk = new_chunk(fields, allocator);
    if (chunk == nullptr) return false;
    TablePosition at = position_of(*table, chunk->key);
    if (!prepare_page(*table, at)) {
        release(chunk, allocator);
        return false;
    }
    ChunkPage& page = *table->pages[at.page];
    if (at.found) {
        release(page.items[at.index], allocator);
    } else {
        std::copy_backward(page.items + at.index, page.items + page.count,
                           page.items + page.count + 1);
        ++page.count;
        ++table->count;
    }
    page.items[at.index] = chunk;
    return true;
}

bool erase_chunk(LevelTable*& table, std::string_view key) noexcept {
    const Allocator allocator = table->pages.allocator();
    TablePosition at = position_of(*table, key);
    if (!unshare_table(table, allocator) || !prepare_page(*table, at)) return false;
    Array<ChunkPage*>& pages = table->pages;
    ChunkPage* page = pages[at.page];
    release(page->items[at.index], allocator);
    std::copy(page->items + at.index + 1, page->items + page->count, page->items + at.index);
    --table->count;
    if (--page->count == 0) {
        release_page(page, allocator);
        std::copy(pages.begin() + at.page + 1, pages.end(), pages.begin() + at.page);
        pages.pop_back();
    }
    return true;
}

}  // namespace rondo::detail
