// Finds a scene's pieces by type, mold and property, in time for the matches.
//
// The index is built by the first query and then follows each change. If a change finds no memory
// for it, it is dropped, and the next query builds it again.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "flatten/table.h"
#include "hash_tables.h"

namespace rondo::detail::inline scenes {

class Queries {
public:
    // Any number of threads may call these three at once.
    [[nodiscard]] std::vector<Piece> of_type(const World& world, std::string_view type);
    [[nodiscard]] std::vector<Piece> with_property(const World& world, Key key);
    [[nodiscard]] std::vector<Piece> copies_of(const World& world, std::string_view mold);

    [[nodiscard]] bool is_built() const noexcept {
        return is_built_.load(std::memory_order_acquire);
    }
    // Call these three only if it is built.
    void add(const World& world, std::uint32_t number) noexcept;
    void remove(const World& world, std::uint32_t number) noexcept;
    // After the piece has gained or lost a property that its type lacks.
    void update_property(const World& world, std::uint32_t number, Key key) noexcept;

private:
    // The numbers of records, 64 to a word.
    class Numbers {
    public:
        void insert(std::uint32_t number);
        void erase(std::uint32_t number) noexcept;
        // no_index if there is none.
        [[nodiscard]] std::uint32_t first() const noexcept;
        void append_to(const World& world, std::vector<Piece>& pieces) const;

    private:
        std::map<std::uint32_t, std::uint64_t> words_;
    };
    struct OfType {
        const PieceType* type = nullptr;
        Numbers numbers{};
    };
    // An editor frees tables and their texts, so this points at none.
    struct Copies {
        Numbers of_found{};
        Numbers of_missing{};

        Numbers& of(const Table* mold) noexcept { return mold != nullptr ? of_found : of_missing; }
    };

    void build(const World& world);
    void insert(const World& world, std::uint32_t number);
    void drop() noexcept;

    std::mutex mutex_;
    std::atomic<bool> is_built_ = false;
    std::map<std::string, OfType, std::less<>> by_type_;
    std::map<std::string, Copies, std::less<>> by_mold_;
    std::map<const std::string*, Numbers> by_undeclared_property_;
};

}  // namespace rondo::detail::inline scenes
