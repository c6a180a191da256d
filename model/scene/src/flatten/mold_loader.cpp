#include "flatten/mold_loader.h"

#include <algorithm>

#include "flatten/chain.h"
#include "project/project_state.h"
#include "project/sources.h"

namespace rondo::detail::inline scenes {
namespace {

// Counts stop growing here, far above any limit and far below overflow.
constexpr std::uint64_t countless = std::uint64_t{1} << 40;

// Each mold's table repeats the pieces of those inside it, so a tall stack of molds costs more than
// the level that comes of it. This much is allowed for all tables, and again for all prototypes.
std::uint64_t flattening_allowance(std::uint64_t max_pieces) { return (4 * max_pieces) + 100'000; }

}  // namespace

MoldLoader::MoldLoader(MoldLibrary& library) noexcept
    : library_(library),
      project_(*library.project_),
      slots_left_(flattening_allowance(project_.max_pieces)) {}

MoldLoader::Visit& MoldLoader::start_at(const SharedSource& source) {
    Visit& visit = visits_.emplace_back(Visit{source});
    if (source->is_mold && !source->path.empty()) by_path_[source->path] = &visit;
    return visit;
}

MoldLoader::Visit& MoldLoader::visit_at(const std::string& path) {
    Visit*& visit = by_path_[path];
    if (visit != nullptr) return *visit;
    const auto known = library_.sources_.find(path);
    visit = &visits_.emplace_back(Visit{
        known != library_.sources_.end() ? known->second : read_source(project_, path, true)});
    if (const auto table = library_.tables_.find(path); table != library_.tables_.end()) {
        visit->table = table->second.get();
    }
    return *visit;
}

// The ID decides, but the path is usually right, and trying it first spares indexing the project.
MoldLoader::Visit* MoldLoader::resolve(const AssetReference& reference, std::string& complaint) {
    Visit& named = visit_at(reference.path);
    const bool exists = !is_absent(*named.source);
    if (exists && (!reference.id || named.source->id == reference.id)) return &named;
    if (reference.id) {
        const Result<std::shared_ptr<const AssetIndex>> index = project_.assets();
        const std::string path(index ? (*index)->path_of(reference.id) : "");
        if (!path.empty() && visit_at(path).source->id == reference.id) return &visit_at(path);
    }
    if (exists && !named.source->id) return &named;
    complaint = exists ? "no mold has the ID " + to_string(reference.id) + "; " +
                             in_backticks(reference.path) + " has another"
                       : "the mold " + in_backticks(reference.path) + " is missing";
    return nullptr;
}

MoldLoader::Visit::Use MoldLoader::next_use(const Visit& visit) {
    Visit::Use use;
    const std::size_t index = visit.uses.size();
    if (visit.table == nullptr) {
        use.mold = resolve(visit.source->uses[index].reference, use.complaint);
    } else if (const Table* mold = visit.table->molds[index]) {
        use.mold = &visit_at(mold->source->path);
    }
    return use;
}

void MoldLoader::discover(Visit& top) {
    top.state = Visit::State::open;
    for (std::vector<Visit*> stack{&top}; !stack.empty();) {
        Visit& visit = *stack.back();
        if (visit.source->is_usable && visit.uses.size() < visit.source->uses.size()) {
            Visit*& mold = visit.uses.emplace_back(next_use(visit)).mold;
            if (mold == nullptr || mold->state == Visit::State::done) continue;
            if (mold->state == Visit::State::open) {
                report_cycle(stack, *mold);
                visit.is_sound = false;
                mold = nullptr;
            } else {
                mold->state = Visit::State::open;
                stack.push_back(mold);
            }
            continue;
        }
        std::uint64_t size = 0;
        for (const PieceText& piece : visit.source->pieces) {
            size = std::min(size + size_of(visit, piece), countless);
        }
        visit.size = size;
        visit.state = Visit::State::done;
        stack.pop_back();
        if (!stack.empty()) below_top_.push_back(&visit);
    }
}

void MoldLoader::report_cycle(std::span<Visit* const> stack, const Visit& repeated) {
    if (errors_.size() >= project_.max_diagnostics) return;
    std::vector<const Visit*> cycle(std::find(stack.begin(), stack.end(), &repeated), stack.end());
    // Told from the same mold wherever it is entered, so that it reads as one problem.
    const auto first = std::min_element(cycle.begin(), cycle.end(), [](auto* a, auto* b) {
        return a->source->path < b->source->path;
    });
    std::rotate(cycle.begin(), first, cycle.end());
    std::vector<std::string> links;
    links.reserve(cycle.size());
    for (const Visit* visit : cycle) links.push_back(visit->source->path);
    const Source& source = *cycle.front()->source;
    const MoldUse& use = source.uses[cycle.front()->uses.size() - 1];
    errors_.push_back({"mold-cycle", "this mold contains itself: " + chain_of(links),
                       source.value(use.first_written).place()});
}

std::uint64_t MoldLoader::size_of(const Visit& visit, const PieceText& piece) {
    const Visit* mold = piece.use < visit.uses.size() ? visit.uses[piece.use].mold : nullptr;
    return mold != nullptr ? std::max<std::uint64_t>(mold->size, 1) : 1;
}

bool MoldLoader::is_within_limit(const Visit& top) {
    const Source& source = *top.source;
    const std::string limit = "the limit of " + std::to_string(project_.max_pieces) + " pieces";
    if (top.size > project_.max_pieces) {
        const PieceText* piece = source.pieces.begin();
        std::uint64_t count = size_of(top, *piece);
        while (count <= project_.max_pieces) count += size_of(top, *++piece);
        const bool is_copy = piece->use != no_index;
        errors_.push_back(
            {"too-many-pieces",
             (is_copy ? "this copy would expand past " : "this piece is past ") + limit,
             source.value(is_copy ? piece->mold : piece->whole).place()});
        return false;
    }
    std::uint64_t flattened = 0;
    for (const Visit* visit : below_top_) flattened += visit->size;
    if (flattened <= flattening_allowance(project_.max_pieces)) return true;
    errors_.push_back({"too-many-pieces",
                       "the molds that this file uses have " + std::to_string(flattened) +
                           " pieces in all, which is over four times " + limit,
                       source.value(source.uses.front().first_written).place()});
    return false;
}

bool MoldLoader::prepare(Visit& top) {
    if (!top.source->is_usable) return false;
    discover(top);
    if (!is_within_limit(top)) return false;
    for (Visit* visit : below_top_) flatten_mold(*visit);
    return true;
}

void MoldLoader::flatten_mold(Visit& visit) {
    if (visit.table != nullptr) return;
    if (!visit.source->is_usable) {
        visit.is_sound = false;
        return;
    }
    std::unique_ptr<Table> table = flatten(visit, true);
    visit.table = table.get();
    visit.is_sound = visit.is_sound && first_error(table->diagnostics) == nullptr &&
                     std::all_of(visit.uses.begin(), visit.uses.end(), [](const Visit::Use& use) {
                         return use.mold == nullptr || use.mold->is_sound;
                     });
    if (visit.is_sound) {
        library_.sources_[visit.source->path] = visit.source;
        library_.tables_[visit.source->path] = std::move(table);
    } else {
        visit.unsound_table = std::move(table);
    }
}

// A mold with errors is passed off as a placeholder, so that the file's own problems are found too.
std::unique_ptr<Table> MoldLoader::flatten(const Visit& visit, bool bake) {
    std::vector<MoldLink> links;
    links.reserve(visit.uses.size());
    for (const Visit::Use& use : visit.uses) {
        const bool is_usable = use.mold != nullptr && use.mold->is_sound;
        links.push_back({is_usable ? use.mold->table : nullptr, use.complaint});
    }
    std::unique_ptr<Table> table =
        flatten_source(project_, visit.source, links, {bake, slots_left_});
    slots_left_ -= std::min(slots_left_, table->prototypes.slots_made());
    return table;
}

void MoldLoader::append_diagnostics(std::vector<Diagnostic>& out) const {
    out.insert(out.end(), errors_.begin(), errors_.end());
    for (const Visit* visit : below_top_) {
        out.insert(out.end(), visit->diagnostics().begin(), visit->diagnostics().end());
    }
}

}  // namespace rondo::detail::inline scenes
