// Handles to a scene's pieces and their properties.
//
//     const rondo::Key speed = project.key("speed");  // once
//     for (rondo::Piece bat : room.children()) move(bat, bat[speed].get_or(1.0F));
//
// Every function is safe on every handle, for as long as its Scene lives. A piece that was not
// found or has been destroyed is false, and has no ID, name, children or properties.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "rondo/detail/piece_record.h"
#include "rondo/export.h"
#include "rondo/piece_id.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

class Piece;
class PieceRange;
class Property;

// A layer that a value can come from, weakest first.
enum class PropertySource : std::uint8_t { type, mold, level, run_time };

// A property's name, looked up once by Project::key(), or a path into a property, looked up once by
// Project::path(). It serves every scene of that project.
class Key {
public:
    // A key that no piece has a property for.
    Key() noexcept = default;

    // The property's name or the path, valid for as long as the project lives.
    [[nodiscard]] std::string_view name() const noexcept {
        return name_ != nullptr ? std::string_view(*name_) : std::string_view();
    }
    friend bool operator==(Key, Key) noexcept = default;

private:
    friend class Piece;
    friend class Property;
    friend struct detail::PieceAccess;

    const std::string* name_ = nullptr;
    std::uint32_t number_ = 0;
};

// A handle to one piece of a scene, which other engines call an entity. It is cheap to copy.
class RONDO_API Piece {
public:
    // No piece.
    Piece() noexcept = default;

    // Whether the piece was found and has not been destroyed.
    explicit operator bool() const noexcept { return record_->generation == generation_; }
    friend bool operator==(const Piece&, const Piece&) noexcept = default;

    // The piece's ID: unique in the scene, and the same each time that the level is loaded.
    [[nodiscard]] PieceId id() const noexcept { return {*this ? record_->id : 0}; }
    // The IDs of the copies that the piece lies in, outermost first, and then its own in its file.
    [[nodiscard]] Address address() const;
    // The piece's name, which may be empty. Valid until the piece is renamed or destroyed, or the
    // scene is reloaded or edited.
    [[nodiscard]] std::string_view name() const noexcept;
    // The name of the piece's type. Valid until the scene is reloaded or edited.
    [[nodiscard]] std::string_view type() const noexcept;
    // The path of the mold that this piece is a copy of, and empty for any other piece. Valid until
    // the scene is reloaded or edited.
    [[nodiscard]] std::string_view mold() const noexcept;
    // Whether the piece comes from inside a mold.
    [[nodiscard]] bool is_inherited() const noexcept;
    // Whether the piece stands for a mold that is missing. It then has no type.
    [[nodiscard]] bool is_placeholder() const noexcept;
    // Whether `active` is true here and on every piece above.
    [[nodiscard]] bool is_active() const noexcept { return *this && record_->inactive == 0; }

    // The piece above this one. The handle is false for a root.
    [[nodiscard]] Piece parent() const noexcept;
    // The pieces directly below: inherited ones first, then in file order, then in the order of
    // their arrival at run time.
    [[nodiscard]] PieceRange children() const noexcept;

    // The value in force of a property, or of the part that a path finds in one. It is false if
    // there is none. It takes the same time at any depth of molds and variants.
    [[nodiscard]] Property operator[](Key key) const noexcept;
    // The piece's properties: its type's in their order, then unknown ones by name.
    [[nodiscard]] std::vector<Key> keys() const;

private:
    friend class Property;
    friend struct detail::PieceAccess;

    const detail::Record* record_ = &detail::missing_record;
    const detail::World* world_ = nullptr;
    std::uint32_t number_ = detail::no_index;
    std::uint32_t generation_ = 1;
};

// One property of one piece, or a part of one. Read it at once: any change to the scene makes it
// invalid.
class RONDO_API Property {
public:
    // A missing property.
    Property() noexcept = default;

    // Whether the piece has this property. To read a boolean, use get<bool>().
    explicit operator bool() const noexcept {
        return cell_->form == Form::path ? path_finds(piece_.record_, piece_.world_, key_.name_)
                                         : cell_->form != Form::missing;
    }
    // The kind of the property's value.
    [[nodiscard]] Kind kind() const noexcept;
    // The strongest layer that sets this value or anything inside it, so `type` unless it is
    // overridden. For all the layers, see Scene::explain().
    [[nodiscard]] PropertySource source() const noexcept;
    // The path of the level or mold that source() means, from the project's root. Empty for the
    // other layers.
    [[nodiscard]] std::string_view source_file() const noexcept;

    // The value as a T, or an error that says why not. T is what Value::get() takes, or a
    // std::array of float or double for a tuple of numbers. For other types, see
    // rondo/piece_bind.h.
    template <class T>
    Result<T> get() const;
    // The value as a T, or `fallback` if it is missing or is no T.
    template <class T>
    [[nodiscard]] T get_or(T fallback) const {
        static_cast<void>(read(fallback));
        return fallback;
    }
    // The content of a string, or `fallback` if the value is missing or is no string.
    [[nodiscard]] std::string_view get_or(const char* fallback) const noexcept {
        return get_or(std::string_view(fallback));
    }
    // Reads the value into `out`. If it is missing or is no T, returns false and leaves `out`
    // alone.
    template <class T>
    [[nodiscard]] bool read(T& out) const;

    // The value as it is written, to look inside a list or struct. It is missing for a boolean,
    // a number or a tuple of numbers that was set at run time: those have no text. A value that
    // the game has changed inside is put together on the first call after each change.
    [[nodiscard]] Value value() const noexcept;
    // The piece that this `Ref("...")` points to. The handle is false for any other value.
    [[nodiscard]] Piece target() const noexcept;
    // The piece that `ref` points to, which is a `Ref("...")` somewhere inside value().
    [[nodiscard]] Piece target(const Value& ref) const noexcept;
    // The value as RON on one line, with each Ref that has a target holding that piece's ID. Empty
    // if the property is missing.
    [[nodiscard]] std::string to_ron() const;

private:
    friend class Piece;
    friend struct detail::PieceAccess;
    using Form = detail::Cell::Form;

    using Cell = detail::Cell;
    using Record = detail::Record;
    using World = detail::World;

    // The rare paths are static, so that a handle whose reads are inlined stays in registers.
    static Value written(const Cell& cell) noexcept;
    static bool path_finds(const Record* record, const World* world,
                           const std::string* key) noexcept;
    static Cell in_force(const Cell* found, const Record* record, const World* world,
                         const std::string* key) noexcept;
    // With `is_float`, the number is the nearest float.
    RONDO_DETAIL_RARE_READ static detail::FoundNumber read_number(const Cell* found,
                                                                  const Record* record,
                                                                  const World* world,
                                                                  const std::string* key,
                                                                  bool is_float) noexcept;
    static bool read_numbers(const Cell* found, const Record* record, const World* world,
                             const std::string* key, float* out, std::size_t count) noexcept;
    static bool read_numbers(const Cell* found, const Record* record, const World* world,
                             const std::string* key, double* out, std::size_t count) noexcept;
    static Diagnostic read_error(Property property, Diagnostic from_value);
    template <class T>
    RONDO_DETAIL_RARE_READ static std::optional<T> read_rare_integer(
        const Cell* found, const Record* record, const World* world,
        const std::string* key) noexcept;

    // `cell_` with its path followed, and with what the game has changed inside it.
    [[nodiscard]] Cell in_force() const noexcept {
        return in_force(cell_, piece_.record_, piece_.world_, key_.name_);
    }
    template <class T, std::size_t count>
    bool read_tuple(std::array<T, count>& out) const noexcept;

    const detail::Cell* cell_ = &detail::missing_cell;
    Piece piece_;
    Key key_;
};

// Pieces in order. A loop over them may destroy and spawn any pieces, and still visits each piece
// that survives once. It visits a new or reparented piece if that lies ahead of it. After a reload
// or an edit it goes on from where it stood, in the new order.
class RONDO_API PieceRange {
public:
    // The scene knows where each of its iterators is in memory, so do not move one with memcpy() or
    // leave its loop with longjmp().
    class RONDO_API Iterator {
    public:
        using value_type = Piece;
        using difference_type = std::ptrdiff_t;

        Iterator() noexcept = default;
        Iterator(const Iterator& other) noexcept { *this = other; }
        Iterator& operator=(const Iterator& other) noexcept;
        ~Iterator() {
            if (list_ != nullptr) leave();
        }

        Piece operator*() const noexcept { return current_; }
        Iterator& operator++() noexcept;
        Iterator operator++(int) noexcept {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const noexcept { return current_ == other.current_; }

    private:
        friend class PieceRange;
        friend class detail::Loops;

        explicit Iterator(const PieceRange& range) noexcept;
        void leave() noexcept;

        Piece current_;
        // The scene lists its iterators, and corrects their positions when it changes.
        mutable detail::LoopPosition position_;
        mutable detail::LoopList* list_ = nullptr;
        mutable const Iterator* newer_ = nullptr;
        mutable const Iterator* older_ = nullptr;
    };

    // An iterator at the first piece that the range has now.
    [[nodiscard]] Iterator begin() const noexcept { return Iterator(*this); }
    // The iterator past the last piece.
    [[nodiscard]] Iterator end() const noexcept { return {}; }
    // Whether the range has no piece now.
    [[nodiscard]] bool empty() const noexcept;

private:
    friend struct detail::PieceAccess;

    const detail::World* world_ = nullptr;
    Piece parent_;  // none for the roots
    bool descends_ = false;
};

}  // namespace rondo

#include "rondo/detail/piece_inline.h"
