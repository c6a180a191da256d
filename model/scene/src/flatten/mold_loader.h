// Walks the molds that a file needs. It reads them all and counts their pieces before it
// flattens any, since a few small files can describe more pieces than there is memory for.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "flatten/flattener.h"
#include "flatten/mold_library.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::detail::inline scenes {

// Hold the library's lock for all but append_diagnostics() and slots_left().
class MoldLoader {
public:
    struct Visit {
        enum class State : std::uint8_t { unseen, open, done };
        struct Use {
            Visit* mold = nullptr;  // null if it is missing, or closes a cycle
            std::string complaint{};
        };

        SharedSource source;
        std::vector<Use> uses{};
        std::uint64_t size = 1;
        std::uint64_t stacked_size = 1;  // see Table::stacked_size
        State state = State::unseen;
        // False if it or a mold that it uses has an error.
        bool is_sound = true;
        // Whether the library's table says all about the molds below it, so that no walk enters it.
        bool is_settled = false;
        // Whether a walk has come to it from another file.
        bool is_used = false;
        const Table* table = nullptr;
        std::unique_ptr<Table> unsound_table{};

        // What became of its uses, once they are flattened.
        [[nodiscard]] std::vector<MoldLink> links() const;
        [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const noexcept {
            return table != nullptr ? table->diagnostics : source->diagnostics;
        }
    };

    explicit MoldLoader(MoldLibrary& library);

    // The file that is being opened. If it is a mold, it stands for the file at its path.
    Visit& start_at(const SharedSource& source);
    // Null if the mold is missing, with the reason in `complaint`.
    Visit* resolve(const AssetReference& reference, std::string& complaint);
    // Flattens every mold below `top` that no earlier call has. Fails if there are too many pieces.
    Result<> prepare(Visit& top);
    // Flattens a mold whose own molds are flattened, and gives it to the library if it is sound.
    void flatten_mold(Visit& visit);
    // How many prototype slots the file that was last prepared may still make.
    [[nodiscard]] std::uint64_t slots_left() const noexcept { return slots_left_; }
    // Appends what the last prepare() met: cycles, its own result, and the molds' diagnostics.
    void append_diagnostics(const Result<>& prepared, WarnedPaths& warned,
                            std::vector<Diagnostic>& out) const;

    // The molds that the walks so far have come to.
    [[nodiscard]] std::vector<const Visit*> used_molds() const;
    // Walks from each of these molds in turn, and flattens nothing.
    [[nodiscard]] std::vector<Diagnostic> find_cycles(std::span<const SharedSource> molds);

private:
    Visit& visit_at(const std::string& path);
    Visit::Use next_use(const Visit& visit);
    void discover(Visit& top);
    static void count_pieces(Visit& visit);
    void report_cycle(std::span<Visit* const> stack, const Visit& repeated);
    [[nodiscard]] static std::uint64_t size_of(const Visit& visit, const PieceText& piece);
    Result<> require_within_limit(const Visit& top) const;

    MoldLibrary& library_;
    ProjectState& project_;
    HeapWatch heap_;  // since the last prepare() began
    std::deque<Visit> visits_;
    HashMap<std::string, Visit*> by_path_;
    // The height of the library's mold at the path of the file that is being opened.
    std::uint32_t replaced_height_ = no_index;
    std::vector<Visit*> below_top_;  // each after those that it uses
    std::vector<Diagnostic> cycles_;
    std::uint64_t slots_left_ = 0;
};

}  // namespace rondo::detail::inline scenes
