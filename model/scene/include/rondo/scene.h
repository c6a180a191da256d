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
    PropertyValue(T value) : form(Form::number), numbers{static_cast<double>(value)} {}
    template <std::floating_point T, std::size_t size>
        requires(size >= 2 && size <= 4)
    // A tuple of 2, 3 or 4 floats, such as a position or a colour.
    PropertyValue(const std::array<T, size>& tuple) : form(Form::numbers), count(size) {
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

    friend bool operator==(const PropertyValue&, const PropertyValue&) = default;
};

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

    std::vector<Spawn> spawned{};  // parents before their children, siblings in order
    std::vector<Set> changed{};    // those of one piece lie together, sorted by name
    std::vector<PieceId> destroyed{};
    IdGenerator ids{};
};

// What a reload or an edit did. Handles to all but the removed pieces stay valid.
struct SceneUpdate {
    std::vector<PieceId> added{};
    std::vector<PieceId> removed{};
    // The pieces that differ in their name, type, parent, is_active() or any property.
    std::vector<PieceId> changed{};
};

// One layer that sets a property.
struct PropertyLayer {
    enum class Source : std::uint8_t { type, mold, level, run_time };

    Source source = Source::type;
    std::string value{};   // as RON, on one line
    Place place{};         // none at run time, or for the built-in default of `active`
    bool ignored = false;  // because it is of the wrong kind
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

    // Every layer that sets the property, weakest first.
    [[nodiscard]] std::vector<PropertyLayer> explain(const Piece& piece, Key key) const;
    // The scene as a level with no copies: every piece with every property. Fails with
    // `extension-mismatch` if no one `#![enable(...)]` header keeps the meaning of all its values.
    Result<Buffer> to_resolved_ron() const;

    // Changing. What fails has changed nothing.

    // Gives a property a run-time value, which lies over those from the files. Fails for a
    // destroyed piece, a name that no field can have, and a value of another kind than the type's
    // default.
    Result<> set(const Piece& piece, Key key, const PropertyValue& value);
    // Takes back set(), which exposes the value from the files.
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
    // Destroys the piece and every piece below it. False if there was no such piece.
    bool destroy(const Piece& piece) noexcept;
    // Makes the IDs of spawned pieces repeatable.
    void set_id_generator(IdGenerator ids) noexcept;

    // Saving and restoring

    // All that the game has set, spawned and destroyed since the level was loaded, and the changes
    // that apply() could not make yet.
    [[nodiscard]] SceneChanges changes() const;
    // Replays changes on a freshly loaded scene, and returns a warning for each that no longer
    // applies. Those are kept: changes() lists them again, so they return when their piece does. A
    // piece that now lies under a destroyed one is left out with a warning, and does not count as
    // destroyed. After an error, which is a lack of memory or a limit, only some have been applied.
    Result<std::vector<Diagnostic>> apply(const SceneChanges& changes);

    // Reads one file again, a mold or the level, by its path from the project's root. Overrides and
    // run-time changes stay. Fails with `cannot-reload` for `project.ron`, and with `io-not-found`
    // for a missing file that nothing uses. After an error the scene is as it was.
    Result<SceneUpdate> reload(std::string_view path);

private:
    friend struct detail::PieceAccess;

    std::unique_ptr<detail::World> world_;
};

}  // namespace rondo
