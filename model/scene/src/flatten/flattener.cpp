#include "flatten/flattener.h"

#include <algorithm>

#include "project/project_state.h"

namespace rondo::detail::inline scenes {

std::unique_ptr<Table> flatten_source(ProjectState& project, SharedSource source,
                                      std::span<const MoldLink> links,
                                      const FlattenOptions& options) {
    auto table = std::make_unique<Table>(std::move(source), project.allocator);
    Flattener(project, *table, links, options).run();
    return table;
}

Flattener::Flattener(ProjectState& project, Table& table, std::span<const MoldLink> links,
                     const FlattenOptions& options)
    : project_(project),
      table_(table),
      source_(*table.source),
      links_(links),
      options_(options),
      report_(source_.document, project.max_diagnostics) {}

void Flattener::run() {
    run_steps();
    const std::vector<Diagnostic> found = report_.finish();
    table_.diagnostics.resize(source_.diagnostics.size() + found.size());
    // What concerns the whole file has no line, and comes last.
    const auto is_earlier = [](const Diagnostic& a, const Diagnostic& b) {
        return a.place.line != 0 && (b.place.line == 0 || a.place.offset < b.place.offset);
    };
    std::copy(found.begin(), found.end(),
              std::copy(source_.diagnostics.begin(), source_.diagnostics.end(),
                        table_.diagnostics.begin()));
    std::stable_sort(table_.diagnostics.begin(), table_.diagnostics.end(), is_earlier);
}

bool Flattener::run_steps() {
    if (!allocate()) return false;
    const std::uint32_t end = table_.size();
    for (std::uint32_t entry = table_.first_own; entry < end; ++entry) {
        if (!define_own(entry)) return false;
        if (!apply_props(entry, source_.value(table_.text_of(entry).props))) return false;
    }
    index_own();
    if (!source_.uses.empty()) {
        std::uint32_t next = 0;
        for (std::uint32_t entry = table_.first_own; entry < end; ++entry) expand(entry, next);
    }
    for (std::uint32_t entry = table_.first_own; entry < end; ++entry) {
        link_own(entry);
        if (table_.text_of(entry).use != no_index && !apply_overrides(entry)) return false;
    }
    if (has_displaced_) adopt_children_of_displaced();
    if (!settle()) return false;
    check_refs();
    return !options_.bake || bake();
}

bool Flattener::ran_out_of_memory() {
    report_.add(out_of_memory());
    return false;
}

bool Flattener::is_within_slots(const Value& at) {
    if (table_.prototypes.slots_made() <= options_.max_slots) return true;
    report_.fail("too-many-pieces", at.span(), [&] {
        return "the molds have more distinct properties than the limit of " +
               std::to_string(project_.max_pieces) + " pieces leaves room for";
    });
    return false;
}

Span Flattener::id_span(std::uint32_t entry) const {
    const PieceText& text =
        table_.is_own(entry) ? table_.text_of(entry) : source_.pieces[table_.entries[entry].copy];
    return source_.value(text.whole)["id"].span();
}

}  // namespace rondo::detail::inline scenes
