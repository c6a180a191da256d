// One walk over the molds that a file needs. It reads them all and counts their pieces before it
// flattens any, since a few small files can describe more pieces than there is memory for.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "flatten/flattener.h"
#include "flatten/mold_library.h"

namespace rondo::detail::inline scenes {

// Hold the library's lock for all but flatten() and append_diagnostics().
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
        State state = State::unseen;
        // False if it or a mold that it uses has an error.
        bool is_sound = true;
        const Table* table = nullptr;
        std::unique_ptr<Table> unsound_table{};

        [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const noexcept {
            return table != nullptr ? table->diagnostics : source->diagnostics;
        }
    };

    explicit MoldLoader(MoldLibrary& library) noexcept;

    // The file that is being opened. If it is a mold, it stands for the file at its path.
    Visit& start_at(const SharedSource& source);
    // Null if the mold is missing, with the reason in `complaint`.
    Visit* resolve(const AssetReference& reference, std::string& complaint);
    // Flattens every mold below `top`. False if `top` itself cannot be.
    bool prepare(Visit& top);
    void flatten_mold(Visit& visit);
    [[nodiscard]] std::unique_ptr<Table> flatten(const Visit& visit, bool bake);
    // Those of the molds below the top, and of the walk itself.
    void append_diagnostics(std::vector<Diagnostic>& out) const;

private:
    Visit& visit_at(const std::string& path);
    Visit::Use next_use(const Visit& visit);
    void discover(Visit& top);
    void report_cycle(std::span<Visit* const> stack, const Visit& repeated);
    [[nodiscard]] static std::uint64_t size_of(const Visit& visit, const PieceText& piece);
    bool is_within_limit(const Visit& top);

    MoldLibrary& library_;
    ProjectState& project_;
    std::deque<Visit> visits_;
    absl::flat_hash_map<std::string, Visit*> by_path_;
    std::vector<Visit*> below_top_;  // each after those that it uses
    std::vector<Diagnostic> errors_;
    std::uint64_t slots_left_;
};

}  // namespace rondo::detail::inline scenes
