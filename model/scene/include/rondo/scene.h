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

    PropertyValue() = default;
    template <std::same_as<bool> T>
    PropertyValue(T value) : integer(value ? 1 : 0) {}
    // What does not fit 64 signed bits needs from_ron().
    template <std::integral T>
        requires(!std::same_as<T, bool> && !std::same_as<T, char> && !std::same_as<T, char32_t> &&
                 (std::signed_integral<T> || sizeof(T) < 8))
    PropertyValue(T value) : form(Form::integer), integer(value) {}
    template <std::floating_point T>
    PropertyValue(T value) : form(Form::number), numbers{static_cast<double>(value)} {}
    template <std::floating_point T, std::size_t size>
        requires(size >= 2 && size <= 4)
    PropertyValue(const std::array<T, size>& tuple) : form(Form::numbers), count(size) {
        for (std::size_t i = 0; i < size; ++i) numbers[i] = static_cast<double>(tuple[i]);
    }
    PropertyValue(std::string_view string) : form(Form::string), text(string) {}
    PropertyValue(const std::string& string) : form(Form::string), text(string) {}
    PropertyValue(const char* string) : form(Form::string), text(string) {}
    // A Ref to that piece, or `None` for no piece.
    PropertyValue(const Piece& target);
    // Any value. A Ref in it holds an ID or an address from the level.
    [[nodiscard]] static PropertyValue from_ron(std::string_view ron);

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
    // In their name, type, parent, is_active() or any property.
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

class RONDO_API Scene {
public:
    // An empty scene of no project.
    Scene() noexcept;
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    // Reading

    // The same as its project's key().
    [[nodiscard]] Key key(std::string_view property) const;
    [[nodiscard]] std::size_t size() const noexcept;
    // Both take constant time. The second takes an address, such as "a3/b1".
    [[nodiscard]] Piece find(PieceId id) const noexcept;
    [[nodiscard]] Piece find(std::string_view address) const noexcept;
    [[nodiscard]] PieceRange roots() const noexcept;
    // Every piece, each before its children.
    [[nodiscard]] PieceRange pieces() const noexcept;
    // Those of the level and of the molds that it uses.
    [[nodiscard]] std::span<const Diagnostic> warnings() const noexcept;

    // Every layer that sets the property, weakest first.
    [[nodiscard]] std::vector<PropertyLayer> explain(const Piece& piece, Key key) const;
    // The scene as a level with no copies: every piece with every property.
    Result<Buffer> to_resolved_ron() const;

    // Changing. What fails has changed nothing.

    // Fails for a destroyed piece, a name that no field can have, and a value of another kind than
    // the type's default.
    Result<> set(const Piece& piece, Key key, const PropertyValue& value);
    // Takes back set(), which exposes the value from the files.
    Result<> revert(const Piece& piece, Key key);
    // A copy of the mold, with a new ID, as the last root.
    Result<Piece> spawn(std::string_view mold_path);
    Result<Piece> spawn(const AssetReference& mold);
    // The same as the last child of `parent`. It fails if that was not found or is destroyed.
    Result<Piece> spawn(std::string_view mold_path, const Piece& parent);
    Result<Piece> spawn(const AssetReference& mold, const Piece& parent);
    // With all below it. False if there was no such piece.
    bool destroy(const Piece& piece) noexcept;
    // Makes the IDs of spawned pieces repeatable.
    void set_id_generator(IdGenerator ids) noexcept;

    // Saving and restoring

    [[nodiscard]] SceneChanges changes() const;
    // Replays them on a freshly loaded scene, and returns a warning for each that no longer
    // applies. Those are kept: changes() lists them again, so they return when their piece does.
    // After an error, which is a lack of memory or a limit, only some have been applied.
    Result<std::vector<Diagnostic>> apply(const SceneChanges& changes);

    // Reads one file again, a mold or the level, by its path from the project's root. Overrides and
    // run-time changes stay. After an error the scene is as it was.
    Result<SceneUpdate> reload(std::string_view path);

private:
    friend struct detail::PieceAccess;

    std::unique_ptr<detail::World> world_;
};

}  // namespace rondo
