// What one edit did to the text of a level or a mold, piece by piece.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "level_file/source.h"

namespace rondo::detail::inline scenes {

// A piece's text, after the comma, white space and comments that lie between it and the one before.
template <class Text>
struct PieceSegment {
    PieceId id{};
    PieceId parent{};  // as it is written
    Text text{};
    std::uint32_t lead = 0;  // the size of what comes before the piece itself
};

// The parts of a file around its pieces, in their order.
namespace margin {
enum : std::uint8_t {
    head,           // up to the bracket that opens the pieces
    closing,        // the rest of that list, after the last piece
    tail,           // up to the next part, or to the end
    old_addresses,  // the map in a level's `was`, if it stands after the pieces
    last_tail,
    count,
};
}  // namespace margin
template <class Text>
using Margins = std::array<Text, margin::count>;

struct SegmentedText {
    Margins<std::string_view> margins{};
    std::vector<PieceSegment<std::string_view>> segments{};
};

// The source must have no errors. Null is a file that does not exist.
SegmentedText segments_of(const Source* source);

// Segments go by their IDs, so a source that has one twice cannot take part in a change.
Result<> require_distinct_ids(const Source* source);

// One side of a change.
struct TextSide {
    struct Segment : PieceSegment<std::string> {
        PieceId previous{};    // zero for the first
        std::size_t hash = 0;  // of its whole text
        // `text` lacks the bytes at both ends that the other side's version of the piece has too.
        std::size_t same_start = 0;
        std::size_t same_end = 0;
    };

    std::vector<Segment> segments;  // those that the other side lacks or has elsewhere, in order
    Margins<std::optional<std::string>> margins;  // both sides have those that differ
};

struct TextChange {
    std::string path;
    // A file is saved after those of a lower height, which it may use.
    std::uint32_t height = 0;
    TextSide before;
    TextSide after;

    [[nodiscard]] bool is_empty() const noexcept {
        return before.segments.empty() && after.segments.empty() && before.margins == after.margins;
    }
    [[nodiscard]] std::size_t memory() const noexcept;
};

enum class Direction : std::uint8_t { forwards, backwards };

// A change as it is to be made: one side goes, and the other comes.
struct DirectedChange {
    const TextChange* change;
    Direction direction;

    [[nodiscard]] const TextSide& going() const noexcept {
        return direction == Direction::forwards ? change->before : change->after;
    }
    [[nodiscard]] const TextSide& coming() const noexcept {
        return direction == Direction::forwards ? change->after : change->before;
    }
};

// The texts may also be the same part of a file before and after an edit, if that part has the
// neighbours of each piece that changes.
TextChange change_between(const SegmentedText& old_text, const SegmentedText& new_text,
                          std::string path, std::uint32_t height);

}  // namespace rondo::detail::inline scenes
