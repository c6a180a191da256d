// How a scene stores a piece. Not API: it is here so that reading a property can be inlined.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "rondo/detail/node.h"
#include "rondo/export.h"

// For the rare paths of a read. Knowing that they write nothing, the compiler keeps a piece's
// record and prototype in registers from one read to the next.
#if defined(__GNUC__)
#define RONDO_DETAIL_RARE_READ __attribute__((noinline, pure))
#else
#define RONDO_DETAIL_RARE_READ
#endif

// The inner namespace keeps these short names from clashing with the other libraries'.
namespace rondo::detail::inline scenes {

struct ChangedParts;
class Loops;
struct LoopList;
class MoldSurvey;
struct Origin;
struct PieceAccess;
struct PieceType;
class ProjectState;
class World;

inline constexpr std::uint32_t no_index = UINT32_MAX;
// The numbers of the keys that are paths start here, and those of properties at zero.
inline constexpr std::uint32_t first_path_number = 0x80000000;

// One property's value. One from a file points back into its document, and holds a copy of
// whatever fits, so that the commonest reads never leave the cell.
struct Cell {
    enum class Form : std::uint8_t {
        missing,
        boolean,
        integer,
        number,
        floats,
        doubles,
        other,  // only its text; if that has a default's shape, `count` and `first.node` are set
        parts,  // `second.parts` has what the game changed inside the property
        path,   // stands for a part of a property that has yet to be looked up
    };

    // These stand for `scope` in the two layers that belong to no level or mold.
    static constexpr std::uint16_t type_default = 0xFFFE;
    static constexpr std::uint16_t run_time = 0xFFFF;

    Form form = Form::missing;
    std::uint8_t count : 7 = 0;  // of floats or doubles; or which of the property's shapes it has
    bool is_float : 1 = false;   // the game gave the numbers as `float`
    // The steps in the piece's address, from the file that wrote the value. Going up that many
    // copies reaches the one whose pieces the value's `Ref`s mean.
    std::uint16_t scope = 0;
    std::uint32_t value = no_index;  // the Value::id() in `second.origin`, if there is one
    union {
        std::int64_t integer;
        const Node* node;
        double number;
        float floats[2];
    } first{};
    union {
        const Origin* origin;
        ChangedParts* parts;
        double number;
        float floats[2];
    } second{};
};

// A property's name and value, and the bit that a piece sets to override it.
struct Slot {
    const std::string* name = nullptr;  // interned, so the address is the key; null if vacant
    std::uint32_t bit = no_index;
    std::uint32_t key = 0;
    Cell cell{};
};

// A node of a tree of slots, for the properties whose bits a delta's bitmap has no room for.
struct SlotNode {
    Slot slot{};
    SlotNode* children[4]{};
    const void* pool = nullptr;  // that made it, and alone may change it
};

// Null if the tree has no such property.
inline const Slot* find_slot(const SlotNode* tree, const std::string* name,
                             std::uint32_t key) noexcept {
    for (; tree != nullptr; key /= 4) {
        if (tree->slot.name == name) return &tree->slot;
        tree = tree->children[key % 4];
    }
    return nullptr;
}

// All the layers beneath a piece, flattened. The first Delta::bit_count properties are in a hash
// table, which has at least one vacant slot, and any others are in a tree.
struct Prototype {
    Slot* table = nullptr;
    std::uint32_t mask = 0;
    std::uint32_t size = 0;  // the next property's bit
    const PieceType* declared = nullptr;
    std::string_view type{};
    SlotNode* tree = nullptr;

    // The table's slot for that property, or the vacant one where it would go.
    [[nodiscard]] Slot& probe(const std::string* name, std::uint32_t key) const noexcept {
        std::uint32_t at = key & mask;
        while (table[at].name != name && table[at].name != nullptr) at = (at + 1) & mask;
        return table[at];
    }
    // The slot for that property, or a vacant one.
    [[nodiscard]] const Slot& find(const std::string* name, std::uint32_t key) const noexcept {
        const Slot& slot = probe(name, key);
        const Slot* in_tree = slot.name == nullptr ? find_slot(tree, name, key) : nullptr;
        return in_tree != nullptr ? *in_tree : slot;
    }
};

inline std::uint32_t count_bits(std::uint64_t bits) noexcept {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return static_cast<std::uint32_t>(std::popcount(bits));
#else
#if defined(__x86_64__) && defined(__ELF__)
    // Nearly every such processor has the instruction, though the default target does not promise
    // it.
    if (__builtin_cpu_supports("popcnt")) [[likely]] {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return static_cast<std::uint32_t>(bits);
    }
#endif
    // Here std::popcount would be a call into the compiler's run-time library.
    bits -= (bits >> 1) & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return static_cast<std::uint32_t>((bits * 0x0101010101010101) >> 56);
#endif
}

// The properties that a piece overrides: a bitmap, their cells in the order of their bits, and a
// tree for those that have a higher bit or none. Before those lie the leaves that the game has set.
struct Delta {
    static constexpr std::uint32_t bit_count = 47;
    // Set in `bits` if the word before `cells` points to a tree.
    static constexpr std::uint64_t tree_flag = std::uint64_t{1} << bit_count;

    // The bits from here up are the number of the leaves' layout, which is zero without leaves.
    static constexpr std::uint32_t layout_shift = bit_count + 1;

    std::uint64_t bits = 0;
    Cell* cells = nullptr;

    [[nodiscard]] std::uint64_t cell_bits() const noexcept { return bits & (tree_flag - 1); }
    [[nodiscard]] std::uint32_t layout() const noexcept {
        return static_cast<std::uint32_t>(bits >> layout_shift);
    }
    // Where the leaves end.
    [[nodiscard]] char* leaves() const noexcept {
        return reinterpret_cast<char*>(cells) - ((bits & tree_flag) != 0 ? 8 : 0);
    }
    // The word that points to the tree. `tree_flag` must be set.
    [[nodiscard]] SlotNode*& tree_link() const noexcept {
        return *reinterpret_cast<SlotNode**>(reinterpret_cast<std::uint64_t*>(cells) - 1);
    }
    [[nodiscard]] SlotNode* tree() const noexcept {
        return (bits & tree_flag) != 0 ? tree_link() : nullptr;
    }
    // The cell for a bit below `bit_count`. Null if that bit is not set.
    [[nodiscard]] Cell* cell_of(std::uint32_t bit) const noexcept {
        if (((bits >> bit) & 1) == 0) return nullptr;
        return cells + count_bits(bits & ((std::uint64_t{1} << bit) - 1));
    }
    // Null if the piece does not override that property.
    [[nodiscard]] const Cell* find(std::uint32_t bit, const std::string* name,
                                   std::uint32_t key) const noexcept {
        if (bit < bit_count) return cell_of(bit);
        const Slot* slot = find_slot(tree(), name, key);
        return slot != nullptr ? &slot->cell : nullptr;
    }
};

// Records never move, so handles point at them. Links are their numbers.
struct Record {
    const Prototype* prototype = nullptr;
    Delta delta{};
    std::uint32_t generation = 0;  // odd while it holds a piece
    std::uint32_t entry : 31 = 0;  // what the piece was made from
    std::uint32_t inactive : 1 = 0;
    std::uint64_t id = 0;
    std::uint32_t parent = no_index;
    std::uint32_t first_child = no_index;
    std::uint32_t next = no_index;
    std::uint32_t previous = no_index;  // of the first child, the last
};

// Where a loop over pieces stands, as the numbers of records.
struct LoopPosition {
    // The piece that it is at. In a gap, the sibling before the gap, if there is one.
    std::uint32_t piece = no_index;
    // The parent of the gap, or the piece whose children the loop visits.
    std::uint32_t parent = no_index;
    bool descends = false;
    bool is_in_gap = false;  // because the piece that it was at is gone
    bool is_over = false;
};

static_assert(sizeof(Cell) == 24 && sizeof(Record) <= 56);

// The outcome of reading a float out of line. It comes back in two registers.
struct FoundNumber {
    double value;
    std::uint64_t is_found;
};

// What null handles point to, so that no read has to test for null.
inline constexpr Record missing_record{};
inline constexpr Cell missing_cell{};
inline constexpr Cell path_cell{.form = Cell::Form::path};

}  // namespace rondo::detail::inline scenes
