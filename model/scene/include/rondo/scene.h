// A level with every copy expanded, as a game runs it. To load one, see rondo/project.h.
//
//     rondo::Result<rondo::Piece> bat = scene.spawn("molds/bat.mold", room);
//     rondo::Result<> moved = scene.set(*bat, position, std::array{64.0, 32.0});
//     scene.destroy(coin);
//
// Changes made here never reach a file: for that, see rondo/scene_editor.h. Any number of threads
// may use a scene's const functions and its handles at once, while none changes it.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rondo/asset_id.h"
#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/piece.h"
#include "rondo/piece_id.h"
#include "rondo/result.h"

namespace rondo {

// A value to give a property at run time. Only the members that `form` names count.
struct RONDO_API PropertyValue {
    enum class Form : std::uint8_t { boolean, integer, number, numbers, string, ron };

    Form form = Form::boolean;
    std::int64_t integer = 0;         // or a boolean, as 0 or 1
    std::array<double, 4> numbers{};  // one number, or a tuple of them
    std::uint8_t count = 0;           // the tuple's size: 2, 3 or 4
    std::string text{};               // a string's content, or the RON of any value
    bool is_float = false;            // the numbers are `float`s, and are written with their digits

    // The boolean `false`.
    PropertyValue() = default;
    // A boolean.
    template <std::same_as<bool> T>
    PropertyValue(T value) : integer(value ? 1 : 0) {}
    // An integer. One that does not fit 64 signed bits needs from_ron().
    template <std::integral T>
        requires(!std::same_as<T, bool> && !std::same_as<T, char> && !std::same_as<T, char32_t> &&
                 (std::signed_integral<T> || sizeof(T) < 8))
    PropertyValue(T value) : form(Form::integer), integer(value) {}
    // A float.
    template <std::floating_point T>
    PropertyValue(T value)
        : form(Form::number),
          numbers{static_cast<double>(value)},
          is_float(std::same_as<T, float>) {}
    // A tuple of 2, 3 or 4 floats, such as a position or a colour.
    template <std::floating_point T, std::size_t size>
        requires(size >= 2 && size <= 4)
    PropertyValue(const std::array<T, size>& tuple)
        : form(Form::numbers), count(size), is_float(std::same_as<T, float>) {
        for (std::size_t i = 0; i < size; ++i) numbers[i] = static_cast<double>(tuple[i]);
    }
    // A string with this content. For the text of any other value, use from_ron().
    PropertyValue(std::string_view string) : form(Form::string), text(string) {}
    // A string with this content.
    PropertyValue(const std::string& string) : form(Form::string), text(string) {}
    // A string with this content.
    PropertyValue(const char* string) : form(Form::string), text(string) {}
    // A Ref to that piece, or `None` for no piece.
    PropertyValue(const Piece& target);
    // Any value, as RON, which may begin with `#![enable(...)]`. A Ref in it holds an ID, or an
    // address from the level.
    [[nodiscard]] static PropertyValue from_ron(std::string_view ron);
    // A copy of a parsed value. It takes its document's `#![enable(...)]` along, so it is read as
    // it was there. A Ref in it holds an ID, or an address from the level.
    [[nodiscard]] static PropertyValue from_value(const Value& value);

    // Whether they are the same value. `0.5F` is `0.5`.
    friend bool operator==(const PropertyValue& a, const PropertyValue& b) {
        return a.form == b.form && a.integer == b.integer && a.numbers == b.numbers &&
               a.count == b.count && a.text == b.text;
    }
};

// What a patch does at a path, in the order in which one layer does them.
enum class PatchAction : std::uint8_t { set, remove, add };

// All that has happened to a scene since its level was loaded. It names pieces by ID and
// properties by name, so it still applies after the level or its molds have been edited.
struct SceneChanges {
    struct Spawn {
        PieceId id{};
        PieceId parent{};  // zero for a root
        AssetReference mold{};
    };
    struct Set {
        PieceId piece{};
        std::string property{};
        PropertyValue value{};
    };
    // A change inside a property. For `remove` and `add`, the value is one item or key.
    struct Patch {
        PieceId piece{};
        std::string path{};
        PatchAction action = PatchAction::set;
        PropertyValue value{};
    };
    // A piece that came under its parent in another way than by spawn().
    struct Placement {
        enum class How : std::uint8_t { moved, by_type, cloned };

        How how = How::moved;
        PieceId piece{};
        PieceId parent{};               // zero for a root
        std::size_t spawns_before = 0;  // its place among `spawned`, which orders siblings
        std::string type{};             // by_type: the type's name
        // cloned: the original's ID in the level. If it was spawned, its ID in `mold`, of which
        // `copy` was the copy.
        PieceId original{};
        AssetReference mold{};
        PieceId copy{};
    };
    struct Rename {
        PieceId piece{};
        std::string name{};
    };

    // Siblings are in order. A spawned piece that was moved since has no parent here.
    std::vector<Spawn> spawned{};
    std::vector<Set> changed{};  // those of one piece lie together, sorted by name
    std::vector<PieceId> destroyed{};
    IdGenerator ids{};
    std::vector<Patch> patched{};  // by piece, path and action
    std::vector<Placement> placed{};
    std::vector<Rename> renamed{};
};

// What has changed between two calls of Scene::take_recent_changes(). Nothing is listed twice, and
// a piece that is added or removed is in no other list.
struct RecentChanges {
    struct Write {
        Piece piece{};
        Key property{};
    };

    // Handle these first: a reload may remove a piece, and a later one add it again.
    std::vector<PieceId> removed{};
    std::vector<Piece> added{};
    // The properties that were set or reverted, whole or in part, or that a reload changed.
    std::vector<Write> written{};
    // The pieces whose name, type, parent or is_active() has changed.
    std::vector<Piece> rearranged{};
};

// What a reload or an edit did. Handles to all but the removed pieces stay valid.
struct SceneUpdate {
    std::vector<PieceId> added{};
    std::vector<PieceId> removed{};
    // The pieces that differ in their name, type, parent, is_active() or any property.
    std::vector<PieceId> changed{};
};

// One layer that sets a property, or one entry of a layer's patch.
struct PropertyLayer {
    using Source = PropertySource;

    Source source = Source::type;
    std::string value{};   // as RON, on one line
    Place place{};         // none at run time, or for the built-in default of `active`
    bool ignored = false;  // because it is of the wrong kind, or its path finds nothing
    // Empty if `value` is all that was asked about. Otherwise, `action` puts it at this path.
    std::string path{};
    PatchAction action = PatchAction::set;
};

// The pieces of one loaded level. It can be moved, which keeps its handles valid, but not copied.
class RONDO_API Scene {
public:
    // An empty scene of no project.
    Scene() noexcept;
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    // Reading

    // The key for a property's name. It serves every scene of this project.
    [[nodiscard]] Key key(std::string_view property) const;
    // The key for a part of a property, such as `transform.position.y`. See Project::path().
    Result<Key> path(std::string_view query) const;
    // The number of pieces, at any depth.
    [[nodiscard]] std::size_t size() const noexcept;
    // The piece with this ID, in constant time. The handle is false if there is none.
    [[nodiscard]] Piece find(PieceId id) const noexcept;
    // The piece at an address such as "a3/b1", in constant time. The handle is false if there is
    // none.
    [[nodiscard]] Piece find(std::string_view address) const noexcept;
    // The pieces that have no parent, in order.
    [[nodiscard]] PieceRange roots() const noexcept;
    // Every piece, each before its children.
    [[nodiscard]] PieceRange pieces() const noexcept;
    // The warnings of the level and of every mold that it places or has spawned. A reload adds one
    // for each run-time change that no longer applies.
    [[nodiscard]] std::span<const Diagnostic> warnings() const noexcept;

    // Queries. The first one indexes the scene, and from then on each takes time for its matches.
    // They promise no order.

    // The pieces of this type, and of the types that include it.
    [[nodiscard]] std::vector<Piece> of_type(std::string_view type) const;
    // The pieces that have this property, or in which this path finds something.
    [[nodiscard]] std::vector<Piece> with_property(Key key) const;
    // The copies of the mold at this path, and those of its variants.
    [[nodiscard]] std::vector<Piece> copies_of(std::string_view mold_path) const;

    // Every layer that sets the property or reaches the path, weakest first.
    [[nodiscard]] std::vector<PropertyLayer> explain(const Piece& piece, Key key) const;
    // The scene as a level with no copies: every piece with every property. Fails with
    // `extension-mismatch` if no one `#![enable(...)]` header keeps the meaning of all its values.
    Result<Buffer> to_resolved_ron() const;

    // Changing. What fails has changed nothing.

    // Gives a property, or the part at a path, a run-time value, which lies over those from the
    // files. A path may name a map's new key. Fails for a destroyed piece, a name that no field can
    // have, a path that finds nothing, and a value of another kind than the type's default. For a
    // struct of your own, see write_back() in rondo/piece_bind.h.
    Result<> set(const Piece& piece, Key key, const PropertyValue& value);
    // Appends an item to a list. The list's other items go on following the files.
    Result<> add(const Piece& piece, Key list, const PropertyValue& item);
    // Gives a map this entry. It is set() for a key that is only known at run time.
    Result<> add(const Piece& piece, Key map, const PropertyValue& key, const PropertyValue& value);
    // Takes every equal item out of a list, or a key out of a map. It succeeds if there is none.
    Result<> remove(const Piece& piece, Key list_or_map, const PropertyValue& item_or_key);
    // Takes back all that the game changed in this property, or at this path and inside it. That
    // exposes the value from the files, unless the game has set what lies around the path.
    Result<> revert(const Piece& piece, Key key);
    // Adds a copy of the mold at this path as the last root, and gives it a new ID.
    Result<Piece> spawn(std::string_view mold_path);
    // Adds a copy of the mold as the last root. The reference's ID finds a mold that has moved.
    Result<Piece> spawn(const AssetReference& mold);
    // Adds a copy of the mold at this path as the last child of `parent`. Fails if `parent` was not
    // found or is destroyed.
    Result<Piece> spawn(std::string_view mold_path, const Piece& parent);
    // Adds a copy of the mold as the last child of `parent`. Fails if `parent` was not found or is
    // destroyed. The reference's ID finds a mold that has moved.
    Result<Piece> spawn(const AssetReference& mold, const Piece& parent);
    // Adds a piece with the defaults of this type as the last root. Fails with `unknown-type`.
    Result<Piece> spawn_type(std::string_view type);
    // Adds a piece with the defaults of this type as the last child of `parent`.
    Result<Piece> spawn_type(std::string_view type, const Piece& parent);
    // Adds a piece like this one and all below it, as the last of its siblings. The clones have new
    // IDs and follow the same files as their originals, and Refs among them point at each other.
    Result<Piece> clone(const Piece& piece);
    // Makes any piece the last child of `parent`, unless it is a child already. Fails with
    // `parent-cycle` if `parent` is the piece or lies below it.
    Result<> reparent(const Piece& piece, const Piece& parent);
    // Makes any piece the last root, unless it is a root already.
    Result<> unparent(const Piece& piece);
    // Gives a piece a run-time name, which must be UTF-8.
    Result<> rename(const Piece& piece, std::string_view name);
    // Destroys the piece and every piece below it. False if there was no such piece.
    bool destroy(const Piece& piece) noexcept;
    // Makes the IDs of spawned pieces repeatable.
    void set_id_generator(IdGenerator ids) noexcept;

    // What has changed since the last call, to keep an engine's own objects in step. The first call
    // lists every piece as added, and so does the next after an `out-of-memory`.
    Result<RecentChanges> take_recent_changes();

    // Saving and restoring

    // All that the game has changed since the level was loaded, but for the properties with
    // `saved: false`, and the changes that apply() could not make yet.
    [[nodiscard]] SceneChanges changes() const;
    // Replays changes on a freshly loaded scene, and returns a warning for each that no longer
    // applies. Those are kept: changes() lists them again, so they return when their piece does. A
    // piece that now lies under a destroyed one is left out with a warning, and does not count as
    // destroyed. After an error, which is a lack of memory or a limit, only some have been applied.
    // In an editor's scene it counts as an edit, for how long names and values stay valid.
    Result<std::vector<Diagnostic>> apply(const SceneChanges& changes);

    // Reads one file again by its path from the project's root: a mold, the level, `project.ron` or
    // a schema. Overrides, keys and run-time changes stay. Fails with `io-not-found`
    // for a missing file that nothing uses. After an error the scene is as it was.
    Result<SceneUpdate> reload(std::string_view path);

private:
    friend struct detail::PieceAccess;

    std::unique_ptr<detail::World> world_;
};

}  // namespace rondo
