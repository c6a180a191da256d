// Makes one file's table out of its source and the tables of the molds that it places.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "flatten/table.h"
#include "hash_tables.h"
#include "project/type_set.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/schema_tools.h"
#include "storage/patched_value.h"

namespace rondo::detail::inline scenes {

// What became of one of a source's uses.
struct MoldLink {
    const Table* table = nullptr;
    // Why it is missing. Empty for a mold that has errors, since those are reported already.
    std::string complaint{};
};

struct FlattenOptions {
    // For a mold that is to be placed, not opened: each piece gets a prototype of its own.
    bool bake = false;
    // How many prototype slots it may make.
    std::uint64_t max_slots = 0;
    // The source has only some of a level's pieces, so a parent or a Ref may lie outside it.
    bool is_excerpt = false;
};

// The pieces must have been counted against the limit. Errors are in the table's diagnostics.
std::unique_ptr<Table> flatten_source(ProjectState& project, const TypeSet& types,
                                      SharedSource source, std::span<const MoldLink> links,
                                      const FlattenOptions& options);

// Each step that returns false has reported an error that the later ones could not survive.
class Flattener {
public:
    Flattener(ProjectState& project, const TypeSet& types, Table& table,
              std::span<const MoldLink> links, const FlattenOptions& options);

    void run();

private:
    // In pieces.cpp: which pieces there are.
    bool allocate();
    bool define_own(std::uint32_t entry);
    void index_own();
    const Prototype* prototype_of_type(const Value& type);
    void expand(std::uint32_t copy, std::uint32_t& next);
    void index_inherited(std::uint32_t entry);
    void report_collision(std::uint32_t entry, std::uint32_t other);

    // In properties.cpp: what the file says about them.
    bool apply_overrides(std::uint32_t copy);
    bool apply_props(std::uint32_t entry, const Value& props);
    // Whether the value is in force. It reports how the value differs from its declaration.
    bool accept_value(const DeclaredProperty& declared, const Value& value);
    void report_renamed_duplicates(const PieceType& type, const Value& props);
    Key key_of(std::string_view name);
    void report_unknown_property(const Prototype& prototype, const Value& value);
    void note_refs(const Value& value);
    void check_refs();
    bool bake();
    [[nodiscard]] bool enters_placeholder(std::string_view address, std::uint32_t copy) const;

    // A patched value that is in `pending_text_`, and that its piece does not have yet.
    struct PendingValue {
        std::uint32_t entry;
        std::uint32_t value;  // its Value::id() in that text
        Value patch;
        std::size_t first_change;  // in `pending_changes_`
        std::size_t change_count;
    };

    // In patches.cpp.
    bool apply_patch(std::uint32_t entry, const Value& patch);
    // It reports a string that is no path.
    Result<Key> key_of_path(const PieceType& type, const Value& path);
    // Gives the pieces the values that are pending.
    bool finish_patches();
    bool take_patched(const Origin& text, const PendingValue& pending);
    bool patch_property(std::uint32_t entry, const Value& patch,
                        std::span<const KeyedPatchEntry> changes);
    Result<> apply_change(std::uint32_t entry, const KeyedPatchEntry& change, const PartType& type);
    void report_unapplied(const KeyedPatchEntry& change, const Diagnostic& cause);
    void report_patched_mismatches(const DeclaredProperty& declared, const Cell& cell,
                                   const Value& patch);

    // In hierarchy.cpp: how they hang together.
    void link_own(std::uint32_t entry);
    void adopt_children_of_displaced();
    bool settle();
    void report_own_pieces_under_removed();
    void report_overrides_under_removed();
    void report_cycle(std::span<const std::uint32_t> cycle);

    bool run_steps();
    bool ran_out_of_memory();
    bool is_within_slots(const Value& at);
    // The `id` of the piece, or of the copy that brings it.
    [[nodiscard]] Span id_span(std::uint32_t entry) const;

    ProjectState& project_;
    const TypeSet& types_;
    Table& table_;
    const Source& source_;
    std::span<const MoldLink> links_;
    FlattenOptions options_;
    FieldReader report_;
    SchemaWarner schemas_{source_.document, report_};
    ShapeWarner shapes_{report_};

    // Where absl::string_view is not the standard one, it has the faster hash.
    HashMap<absl::string_view, Key> keys_;
    std::array<Key, 64> recent_keys_{};
    HashMap<absl::string_view, Key> paths_;
    HashMap<absl::string_view, const Prototype*> prototypes_;  // by type
    const Prototype* last_prototype_ = nullptr;                // of a declared type
    std::vector<Slot> values_;
    std::vector<std::uint32_t> refs_;  // the Value::id()s of their strings
    bool has_displaced_ = false;
    HeapWatch heap_;

    PatchedText pending_text_;
    Extensions pending_header_;
    std::vector<PendingValue> pending_;
    std::vector<KeyedPatchEntry> pending_changes_;
    // Scratch space for one patch.
    std::vector<PatchEntry> written_patch_;
    std::vector<KeyedPatchEntry> patch_;
    std::vector<Cell> items_;
    PatchedValue patched_;
};

}  // namespace rondo::detail::inline scenes
