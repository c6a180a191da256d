// Lays patches over a value, and gives the result as a text of its own.
//
// Only the containers on the way to a change are taken apart. The new text knows the author of each
// of its values, so a Ref keeps its meaning and an error its place.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "hash_tables.h"
#include "rondo/detail/field_reader.h"
#include "storage/cell.h"
#include "storage/key_info.h"
#include "storage/part_type.h"
#include "storage/patched_text.h"

namespace rondo::detail::inline scenes {

// Gives the ID of the piece that a Ref's string means in the hands of that author.
using AuthorsTarget = absl::FunctionRef<PieceId(const Author& author, std::string_view address)>;

// The same text for two items of a list if they are equal, with Refs compared by their targets.
Result<std::string> identity_of(const Cell& cell, const Value& item, AuthorsTarget target);
// What a step writes as its key when it adds an entry to this map. Empty if it cannot: a name is
// no key for a map of numbers.
std::string_view new_key_text(const Value& map, const PropertyStep& step);
// Whether a step that finds nothing in the container may add its key or field. `type` is the new
// part's.
inline bool may_add_to(const Value& container, const PropertyStep& step, const PartType& type) {
    return container.kind() == Kind::map ? !new_key_text(container, step).empty()
                                         : is_struct(container) && type.is_known_field();
}
// Why a step finds nothing in `value`, which lies at `path`: "`ai` has no field `mood`".
std::string absence_in(std::string_view path, const Value& value, const PropertyStep& step);
// The cell for the value in what PatchedValue::finish() gave.
inline Cell patched_cell(const Origin& patched) noexcept {
    return make_cell(patched, patched.document.value(1), Cell::run_time);
}

// What fails has changed nothing. The errors are `dangling-patch` and `extension-mismatch`, without
// a place. `by` is the author of the change. The cells' texts must outlive this object.
class PatchedValue {
public:
    // Starts anew, with the value beneath the patches, which has a text.
    void start(const Cell& beneath);

    // Replaces what the path finds, or adds a map's key. It adds a struct's field if `type`, which
    // is that of the whole value, has it, or if `type` is null.
    Result<> set(PathSteps path, const Cell& value, const Author& by, const PartType* type);
    // Takes every equal item out of a list, or these keys out of a map.
    Result<> remove(PathSteps path, std::span<const Cell> items, const Author& by,
                    AuthorsTarget target);
    // Takes the entry that the path's last step names out of a map.
    Result<> remove_entry(PathSteps path, const Author& by);
    Result<> add(PathSteps path, std::span<const Cell> items, const Author& by);

    [[nodiscard]] bool is_changed() const noexcept { return is_changed_; }
    // The header that the result is read under.
    [[nodiscard]] Extensions extensions() const noexcept { return extensions_; }
    // Whether some part was written under one that the parser reads differently.
    [[nodiscard]] bool mixes_headers() const noexcept { return mixes_headers_; }
    void write(PatchedText& out) const { write(out, 0); }
    // The result in a text of its own, as the field `name`.
    Result<std::unique_ptr<Origin>> finish(std::string_view name,
                                           const Allocator& allocator) const {
        return finish(name, allocator, 0);
    }

private:
    struct Part {
        Cell cell{};
        std::string_view label{};  // a field's name or a map's key, as written
        Cell key{};                // missing outside a map
        const PropertyStep* added_by = nullptr;
        std::uint32_t first_item = no_index;
        std::uint32_t last_item = no_index;
        std::uint32_t next = no_index;
        std::uint32_t index = no_index;  // into `indexes_`, for a large container
        bool is_open = false;
        bool is_changed = false;  // inside
        bool is_removed = false;
        Author changed_by{};

        // That of a field, without `r#`.
        [[nodiscard]] std::string_view name() const noexcept {
            return label.substr(label.starts_with("r#") ? 2 : 0);
        }
    };
    // The items of a large container: by PropertyStep::id, or by position.
    struct Index {
        HashMap<std::string, std::vector<std::uint32_t>> by_id{};  // of duplicates, the last counts
        std::vector<std::uint32_t> by_position{};
    };

    // Each of these fills `trail_`, and gives no_index if it finds nothing.
    std::uint32_t follow(PathSteps path, PartType* type);
    std::uint32_t open_container(std::uint32_t part);
    std::uint32_t find_item(std::uint32_t container, const PropertyStep& step);

    void open(std::uint32_t part);
    void append(std::uint32_t container, const Part& item);
    Index& index_of(std::uint32_t container);
    void index_item(Index& index, std::uint32_t part) const;
    void remove_if(std::uint32_t container, const Author& by,
                   absl::FunctionRef<bool(const Part&)> is_removed);
    Result<> adopt_header(const Cell& value, const Value& example);
    [[nodiscard]] Diagnostic dangling(PathSteps path, std::string_view complaint = {}) const;
    void mark_trail(const Author& by);

    void write(PatchedText& out, std::uint32_t top) const;
    static void write_label(PatchedText& out, const Part& container, const Part& item);
    Result<std::unique_ptr<Origin>> finish(std::string_view name, const Allocator& allocator,
                                           std::uint32_t top) const;

    std::vector<Part> parts_;
    std::vector<Index> indexes_;
    std::vector<std::uint32_t> trail_;  // the containers on the way of the last path
    std::size_t steps_taken_ = 0;
    std::vector<Value> taken_in_;  // the values that would have to move to another header
    Extensions extensions_;
    bool mixes_headers_ = false;
    bool is_changed_ = false;
};

}  // namespace rondo::detail::inline scenes
