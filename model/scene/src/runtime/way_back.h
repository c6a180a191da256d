// What an editor's changes have replaced in a world. Going back to it needs no memory, so a group
// of operations can be taken back even when it failed for the lack of that.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// The records as they were before one edit in place. Their values are freed when this goes.
class ReplacedPieces {
public:
    enum class Step : std::uint8_t {
        values,   // its prototype, delta and entry were replaced
        added,    // it was made, or it came to life
        linked,   // it got its first place in the tree
        moved,    // it left the place that `before` has
        removed,  // it was destroyed, and stood before `before.next`
        absent,   // it is no piece, and got another entry
        deleted,  // it is no piece, and left the index
    };

    explicit ReplacedPieces(World& world) noexcept : world_(world), content_(world.content.get()) {}
    ReplacedPieces(const ReplacedPieces&) = delete;
    ReplacedPieces& operator=(const ReplacedPieces&) = delete;
    ~ReplacedPieces();

    // Makes room for that many calls of note(), which cannot fail.
    void reserve(std::size_t count) { steps_.reserve(count); }
    // Before the step is taken.
    void note(Step step, std::uint32_t number) noexcept {
        steps_.push_back({step, number, world_.records[number]});
    }
    // Gives a live record the prototype, delta and entry of `values`.
    void replace_values(std::uint32_t number, Record values) noexcept;
    // Destroys a piece and all below it. It takes two steps for each.
    void remove_subtree(std::uint32_t top) noexcept;
    // Exchanges `molds` with the world's.
    void swap_molds() noexcept;
    // Tells whoever follows the scene's changes of `written` and `renamed`.
    void announce() const noexcept;
    // Later edits must have been taken back, and `structure_version` must be what it was.
    void bring_back() noexcept;

    std::vector<std::pair<std::uint32_t, Key>> written{};
    std::vector<std::uint32_t> renamed{};
    std::vector<std::pair<std::uint32_t, SpawnedMold>> molds{};  // by index

private:
    struct Taken {
        Step step;
        std::uint32_t number;
        Record before;
    };

    void take_back(const Taken& taken) noexcept;
    void vacate(std::uint32_t number, std::uint64_t id) noexcept;

    World& world_;
    WorldContent* content_;
    std::vector<Taken> steps_;
    // Of the removed pieces.
    std::map<std::uint64_t, Tie> ties_;
    std::map<std::uint64_t, std::string> names_;
};

// A copy of the world's records. It becomes the old world once a rebuild has given it its content.
// Null if there is no memory.
std::unique_ptr<World> copy_records(const World& world);

}  // namespace rondo::detail::inline scenes
