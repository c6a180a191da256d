#include "flatten/flattener.h"

#include <algorithm>

#include "project/project_state.h"

namespace rondo::detail::inline scenes {

std::unique_ptr<Table> flatten_source(ProjectState& project, const TypeSet& types,
                                      SharedSource source, std::span<const MoldLink> links,
                                      const FlattenOptions& options) {
    auto table = std::make_unique<Table>(std::move(source), project.allocator);
    table->is_excerpt = options.is_excerpt;
    Flattener(project, types, *table, links, options).run();
    return table;
}

Flattener::Flattener(ProjectState& project, const TypeSet& types, Table& table,
                     std::span<const MoldLink> links, const FlattenOptions& options)
    : project_(project),
      types_(types),
      table_(table),
      source_(*table.source),
      links_(links),
      options_(options),
      report_(FieldReader::lenient(source_.document, project.max_diagnostics)) {}

void Flattener::run() {
    run_steps();
    std::sort(table_.unapplied.begin(), table_.unapplied.end());
    table_.diagnostics = source_.diagnostics;
    for (Diagnostic& found : report_.finish()) table_.diagnostics.push_back(std::move(found));
    sort_by_place(table_.diagnostics);
}

bool Flattener::run_steps() {
    if (!allocate()) return false;
    const std::uint32_t end = table_.size();
    for (std::uint32_t entry = table_.first_own; entry < end; ++entry) {
        if (!define_own(entry)) return false;
        const PieceText& text = table_.text_of(entry);
        if (!apply_props(entry, source_.value(text.props))) return false;
        if (text.patch != no_index && !apply_patch(entry, source_.value(text.patch))) return false;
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
    if (!finish_patches() || !settle()) return false;
    if (options_.is_excerpt) return true;
    if (table_.first_own != 0) report_own_pieces_under_removed();
    report_overrides_under_removed();
    check_refs();
    return !options_.bake || bake();
}

bool Flattener::ran_out_of_memory() {
    report_.add(out_of_memory());
    return false;
}

bool Flattener::is_within_slots(const Value& at) {
    if (table_.slots_used() <= options_.max_slots) return true;
    report_.fail("too-many-pieces", at.span(), [&] {
        return "the distinct properties and patched values are more than the limit of " +
               std::to_string(project_.max_pieces) + " pieces leaves room for";
    });
    return false;
}

Span Flattener::id_span(std::uint32_t entry) const {
    return source_.value(table_.written_piece(entry).whole)["id"].span();
}

}  // namespace rondo::detail::inline scenes
