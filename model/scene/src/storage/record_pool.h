// A scene's records, in pages that never move.
#pragma once

#include <cstdint>
#include <new>

#include "rondo/detail/array.h"
#include "rondo/detail/inlining.h"
#include "rondo/detail/piece_record.h"

namespace rondo::detail::inline scenes {

// The `entry` of a record that waits to be used again.
inline constexpr std::uint32_t vacant_entry = 0x7FFFFFFF;

inline bool is_live(const Record& record) noexcept { return (record.generation & 1) != 0; }

class RecordPool {
public:
    explicit RecordPool(const Allocator& allocator) noexcept : pages_(allocator) {}
    RecordPool(const RecordPool&) = delete;
    RecordPool& operator=(const RecordPool&) = delete;
    ~RecordPool() {
        for (Record* page : pages_) pages_.allocator().deallocate(page, page_bytes);
    }

    // The numbers below this have been handed out at some time.
    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
    // What size() is after `count` calls of take().
    [[nodiscard]] std::size_t size_after(std::size_t count) const noexcept {
        return count > vacant_count_ ? size_ + count - vacant_count_ : size_;
    }
    [[nodiscard]] Record& operator[](std::uint32_t number) const noexcept {
        return pages_[number / page_size][number % page_size];
    }

    [[nodiscard]] bool reserve(std::size_t size) noexcept {
        while (pages_.size() * page_size < size) {
            if (!pages_.make_room(1)) return false;
            void* page = pages_.allocator().allocate(page_bytes);
            if (page == nullptr || !pages_.push_back(static_cast<Record*>(page))) return false;
        }
        return true;
    }
    // A record that has never been used. It needs reserved room.
    std::uint32_t append() noexcept {
        prefetch(new (&(*this)[size_]) Record(), 8 * sizeof(Record));
        return size_++;
    }
    // A vacant record, which keeps only its generation, or else a new one. It needs reserved room.
    std::uint32_t take() noexcept {
        if (first_vacant_ == no_index) return append();
        const std::uint32_t number = first_vacant_;
        Record& record = (*this)[number];
        first_vacant_ = record.next;
        --vacant_count_;
        record = {.generation = record.generation};
        return number;
    }
    // Empties a record that take() must not hand out.
    void set_aside(std::uint32_t number) noexcept {
        Record& record = (*this)[number];
        record = {.generation = record.generation, .entry = vacant_entry};
    }
    void give_back(std::uint32_t number) noexcept {
        Record& record = (*this)[number];
        record = {.generation = record.generation, .entry = vacant_entry, .next = first_vacant_};
        first_vacant_ = number;
        ++vacant_count_;
    }
    // Takes the other's records, and gives back those beyond them. It needs reserved room.
    void assign(const RecordPool& other) noexcept {
        while (size_ < other.size_) append();
        for (std::uint32_t number = 0; number < other.size_; ++number)
            (*this)[number] = other[number];
        first_vacant_ = other.first_vacant_;
        vacant_count_ = other.vacant_count_;
        for (std::uint32_t number = other.size_; number < size_; ++number) give_back(number);
    }
    void forget_vacancies() noexcept {
        first_vacant_ = no_index;
        vacant_count_ = 0;
    }

private:
    static constexpr std::uint32_t page_size = 256;
    static constexpr std::size_t page_bytes = page_size * sizeof(Record);

    Array<Record*> pages_;
    std::uint32_t size_ = 0;
    std::uint32_t first_vacant_ = no_index;
    std::uint32_t vacant_count_ = 0;
};

}  // namespace rondo::detail::inline scenes
