// The text of a file that is being edited, kept piece by piece, so that a change costs what it
// touches. It is put together only when someone asks for it.
#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "editor/text_change.h"
#include "hash_tables.h"

namespace rondo::detail::inline scenes {

class SplitText {
public:
    struct Segment;

private:
    struct InFamilyOrder {
        bool operator()(const Segment* a, const Segment* b) const noexcept;
    };
    using Families = std::set<const Segment*, InFamilyOrder>;

public:
    struct Segment : PieceSegment<std::string_view> {
        std::uint64_t order = 0;                    // rises through the file
        std::string own_text{};                     // empty if the text lies in the source
        Families::node_type spare{};                // its node, while it is not in the text
        mutable std::optional<TextStart> extent{};  // where it ends if it starts a text
        mutable TextStart start{};                  // valid after count_lines()
    };
    using Position = std::list<Segment>::iterator;

    // Changes that are made now, and taken back by the destructor unless they are kept.
    class Trial {
    public:
        explicit Trial(SplitText& text) noexcept : text_(text) {}
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;
        ~Trial() {
            if (!is_kept_) take_back();
        }

        // False if the text does not have what the change takes out.
        [[nodiscard]] bool make(const DirectedChange& change);
        void keep() noexcept { is_kept_ = true; }
        // Also once they are kept, if all later changes have been taken back.
        void take_back() noexcept;

    private:
        struct Move {
            Position segment;
            Position next;  // for one that was taken out
            bool is_taken_out;
        };

        SplitText& text_;
        bool is_kept_ = false;
        std::list<Segment> outside_;
        std::vector<Move> moves_;
        std::vector<std::pair<std::string*, std::string>> margins_;  // and what they were
    };

    // The source must have no errors. Null is a file that does not exist.
    explicit SplitText(SharedSource source);
    SplitText(const SplitText&) = delete;
    SplitText& operator=(const SplitText&) = delete;

    // Null if the file has no such piece.
    [[nodiscard]] const Segment* find(PieceId id) const noexcept;
    [[nodiscard]] PieceId last() const noexcept {
        return segments_.empty() ? PieceId() : segments_.back().id;
    }
    // The first piece that has this `parent` and a higher `order`, or null.
    [[nodiscard]] const Segment* next_child(PieceId parent, std::uint64_t order) const noexcept;

    // Appends the pieces that may have a Ref whose address starts with one of these IDs.
    void find_referrers(std::span<const PieceId> targets, std::vector<PieceId>& pieces) const;
    // Appends those that may have a `patch`.
    void find_patched(std::vector<PieceId>& pieces) const;

    // Two texts with one fingerprint are the same, but for a chance of one in 2^64.
    [[nodiscard]] std::uint64_t fingerprint() const noexcept;
    [[nodiscard]] std::string whole() const;
    // What an excerpt has beside its pieces.
    enum class Context : std::uint8_t {
        none,
        neighbours,     // so an edit among the pieces changes it just as it would change the whole
        old_addresses,  // those, and the level's `was`, which may be long
    };
    // A sound file that has only these pieces.
    [[nodiscard]] std::string excerpt(std::span<const PieceId> pieces, Context context) const;
    // The place of a span in a piece, counted from the piece's start. The first call after a change
    // takes time for the whole text.
    [[nodiscard]] Place place(const Segment& segment, Span span, std::string_view file) const;

private:
    void link(std::list<Segment>& from, Position segment, Position next) noexcept;
    void unlink(Position segment, std::list<Segment>& to) noexcept;
    // What a segment adds to the fingerprint where it stands.
    [[nodiscard]] std::uint64_t share_of(Position segment) const noexcept;
    void spread_order() noexcept;
    void note_contents(const Segment& segment);
    void count_lines() const;

    SharedSource source_;
    Margins<std::string> margins_;
    std::list<Segment> segments_;
    HashMap<std::uint64_t, Position> by_id_;  // the list's end for a piece that is gone
    Families families_;
    // An ID, and a piece that has had a Ref which may start with it. Zero stands for any ID.
    std::set<std::pair<PieceId, PieceId>> referrers_;
    std::set<PieceId> patched_;  // the pieces that may have had a `patch`
    std::uint64_t shares_ = 0;
    mutable bool has_lines_ = false;
};

}  // namespace rondo::detail::inline scenes
