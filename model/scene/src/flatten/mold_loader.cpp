#include "flatten/mold_loader.h"

#include <algorithm>

#include "level_file/chain.h"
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

// A mold with errors is passed off as a placeholder, so that the file's own problems are found too.
std::vector<MoldLink> MoldLoader::Visit::links() const {
    std::vector<MoldLink> result;
    result.reserve(uses.size());
    for (const Use& use : uses) {
        const bool is_usable = use.mold != nullptr && use.mold->is_sound;
        result.push_back({is_usable ? use.mold->table : nullptr, use.complaint});
    }
    return result;
}

MoldLoader::MoldLoader(MoldLibrary& library) : library_(library), project_(*library.project_) {}

MoldLoader::Visit& MoldLoader::start_at(const SharedSource& source) {
    Visit& visit = visits_.emplace_back(Visit{source});
    if (!source->is_mold || source->path.empty()) return visit;
    by_path_[source->path] = &visit;
    const auto replaced = library_.tables_.find(source->path);
    if (replaced != library_.tables_.end()) replaced_height_ = replaced->second->height;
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
        visit->size = visit->table->size();
        visit->stacked_size = visit->table->stacked_size;
        // A taller mold may contain the file that is being opened, and so close a cycle.
        visit->is_settled = visit->table->height <= replaced_height_;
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
        if (visit.source->is_usable && !visit.is_settled &&
            visit.uses.size() < visit.source->uses.size()) {
            Visit*& mold = visit.uses.emplace_back(next_use(visit)).mold;
            if (mold == nullptr || mold->state == Visit::State::done) continue;
            if (mold->state == Visit::State::open) {
                report_cycle(stack, *mold);
                visit.is_sound = false;
                mold = nullptr;
            } else {
                mold->state = Visit::State::open;
                mold->is_used = true;
                stack.push_back(mold);
            }
            continue;
        }
        if (!visit.is_settled) count_pieces(visit);
        visit.state = Visit::State::done;
        stack.pop_back();
        if (!stack.empty()) below_top_.push_back(&visit);
    }
}

void MoldLoader::count_pieces(Visit& visit) {
    visit.size = 0;
    for (const PieceText& piece : visit.source->pieces) {
        visit.size = std::min(visit.size + size_of(visit, piece), countless);
    }
    std::uint64_t largest = 0;
    for (const Visit::Use& use : visit.uses) {
        if (use.mold != nullptr) largest = std::max(largest, use.mold->stacked_size);
    }
    visit.stacked_size = std::min(visit.size + largest, countless);
}

void MoldLoader::report_cycle(std::span<Visit* const> stack, const Visit& repeated) {
    if (cycles_.size() >= project_.max_diagnostics) return;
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
    cycles_.push_back({"mold-cycle", "this mold contains itself: " + chain_of(links),
                       source.value(use.first_written).place()});
}

std::uint64_t MoldLoader::size_of(const Visit& visit, const PieceText& piece) {
    const Visit* mold = piece.use < visit.uses.size() ? visit.uses[piece.use].mold : nullptr;
    return mold != nullptr ? std::max<std::uint64_t>(mold->size, 1) : 1;
}

Result<> MoldLoader::require_within_limit(const Visit& top) const {
    const Source& source = *top.source;
    const std::string limit = "the limit of " + std::to_string(project_.max_pieces) + " pieces";
    if (top.size > project_.max_pieces) {
        const PieceText* piece = source.pieces.begin();
        std::uint64_t count = size_of(top, *piece);
        while (count <= project_.max_pieces) count += size_of(top, *++piece);
        const bool is_copy = piece->use != no_index;
        return Diagnostic{
            "too-many-pieces",
            (is_copy ? "this copy would expand past " : "this piece is past ") + limit,
            source.value(is_copy ? piece->mold : piece->whole).place()};
    }
    std::uint64_t flattened = 0;
    for (const Visit* visit : below_top_) flattened += visit->size;
    // The walk has not entered the molds that were flattened earlier, but a tall stack still
    // counts.
    flattened = std::max(flattened, top.stacked_size - top.size);
    if (flattened <= flattening_allowance(project_.max_pieces)) return {};
    return Diagnostic{"too-many-pieces",
                      "the molds that this file uses together have over four times " + limit,
                      source.value(source.uses.front().first_written).place()};
}

Result<> MoldLoader::prepare(Visit& top) {
    heap_ = {};
    below_top_.clear();
    cycles_.clear();
    slots_left_ = flattening_allowance(project_.max_pieces);
    discover(top);
    const Result<> fits = top.source->is_usable ? require_within_limit(top) : Result<>();
    for (Visit* visit : below_top_) {
        if (fits) {
            flatten_mold(*visit);
        } else {
            // A later walk must come to it again, and flatten it.
            visit->state = Visit::State::unseen;
            visit->uses.clear();
        }
    }
    return fits;
}

void MoldLoader::flatten_mold(Visit& visit) {
    if (visit.table != nullptr) return;
    if (!visit.source->is_usable) {
        visit.is_sound = false;
        return;
    }
    std::unique_ptr<Table> table = flatten_source(project_, library_.types(), visit.source,
                                                  visit.links(), {true, slots_left_});
    slots_left_ -= std::min(slots_left_, table->slots_used());
    // A file that could not be read for lack of memory must not stay in the library as missing.
    if (heap_.saw_failure()) table->diagnostics.push_back(out_of_memory());
    table->stacked_size = visit.stacked_size;
    table->has_warnings =
        !table->diagnostics.empty() ||
        std::any_of(table->molds.begin(), table->molds.end(),
                    [](const Table* mold) { return mold != nullptr && mold->has_warnings; });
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

void MoldLoader::append_diagnostics(const Result<>& prepared, WarnedPaths& warned,
                                    std::vector<Diagnostic>& out) const {
    out.insert(out.end(), cycles_.begin(), cycles_.end());
    if (!prepared) out.push_back(prepared.error());
    for (const Visit* visit : below_top_) {
        if (visit->table != nullptr && visit->unsound_table == nullptr) {
            append_warnings(*visit->table, warned, out);
        } else {
            out.insert(out.end(), visit->diagnostics().begin(), visit->diagnostics().end());
        }
    }
}

std::vector<const MoldLoader::Visit*> MoldLoader::used_molds() const {
    std::vector<const Visit*> molds;
    for (const Visit& visit : visits_) {
        if (visit.is_used) molds.push_back(&visit);
    }
    return molds;
}

std::vector<Diagnostic> MoldLoader::find_cycles(std::span<const SharedSource> molds) {
    for (const SharedSource& mold : molds) {
        Visit& visit = visit_at(mold->path);
        if (visit.state == Visit::State::unseen) discover(visit);
    }
    return std::move(cycles_);
}

}  // namespace rondo::detail::inline scenes
