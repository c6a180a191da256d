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

// A property's name, looked up once by Project::key(). It serves every scene of that project.
class Key {
public:
    Key() noexcept = default;

    [[nodiscard]] std::string_view name() const noexcept {
        return name_ != nullptr ? std::string_view(*name_) : std::string_view();
    }
    friend bool operator==(Key, Key) noexcept = default;

private:
    friend class Piece;
    friend struct detail::PieceAccess;

    const std::string* name_ = nullptr;
    std::uint32_t number_ = 0;
};

class RONDO_API Piece {
public:
    Piece() noexcept = default;

    explicit operator bool() const noexcept { return record_->generation == generation_; }
    friend bool operator==(const Piece&, const Piece&) noexcept = default;

    // Unique in the scene, and the same each time that the level is loaded.
    [[nodiscard]] PieceId id() const noexcept { return {*this ? record_->id : 0}; }
    [[nodiscard]] Address address() const;
    // These three are valid until the scene is reloaded or edited.
    [[nodiscard]] std::string_view name() const noexcept;
    [[nodiscard]] std::string_view type() const noexcept;
    // The path of the mold that this piece is a copy of. Empty for any other piece.
    [[nodiscard]] std::string_view mold() const noexcept;
    // Whether it comes from inside a mold.
    [[nodiscard]] bool is_inherited() const noexcept;
    // Whether it stands for a mold that is missing. It then has no type.
    [[nodiscard]] bool is_placeholder() const noexcept;
    // Whether `active` is true here and on every piece above.
    [[nodiscard]] bool is_active() const noexcept { return *this && record_->inactive == 0; }

    [[nodiscard]] Piece parent() const noexcept;
    // Inherited ones first, then in file order, then in the order of their spawning.
    [[nodiscard]] PieceRange children() const noexcept;

    // The strongest layer's value. It takes the same time at any depth of molds and variants.
    [[nodiscard]] Property operator[](Key key) const noexcept;
    // The properties that it has: its type's in their order, then unknown ones by name.
    [[nodiscard]] std::vector<Key> keys() const;

private:
    friend struct detail::PieceAccess;

    const detail::Record* record_ = &detail::missing_record;
    const detail::World* world_ = nullptr;
    std::uint32_t number_ = detail::no_index;
    std::uint32_t generation_ = 1;
};

// One property of one piece. Read it at once: any change to the scene makes it invalid.
class RONDO_API Property {
public:
    Property() noexcept = default;

    // Whether the piece has this property. To read a boolean, use get<bool>().
    explicit operator bool() const noexcept { return cell_->form != Form::missing; }
    [[nodiscard]] Kind kind() const noexcept;

    // As on a Value. T may also be a std::array of float or double, for a tuple of numbers.
    // For other types, see rondo/piece_bind.h.
    template <class T>
    Result<T> get() const;
    template <class T>
    [[nodiscard]] T get_or(T fallback) const {
        static_cast<void>(read(fallback));
        return fallback;
    }
    [[nodiscard]] std::string_view get_or(const char* fallback) const noexcept {
        return get_or(std::string_view(fallback));
    }
    template <class T>
    [[nodiscard]] bool read(T& out) const;

    // The value as it is written, to look inside a list or struct. It is missing for a boolean,
    // a number or a tuple of numbers that was set at run time: those have no text.
    [[nodiscard]] Value value() const noexcept;
    // The piece that this `Ref("...")` points to, or that a Ref somewhere inside value() does.
    [[nodiscard]] Piece target() const noexcept;
    [[nodiscard]] Piece target(const Value& ref) const noexcept;
    // On one line, with each Ref that has a target holding that piece's ID. Empty if missing.
    [[nodiscard]] std::string to_ron() const;

private:
    friend class Piece;
    friend struct detail::PieceAccess;
    using Form = detail::Cell::Form;

    // The rare paths are static, so that a handle whose reads are inlined stays in registers.
    static Value written(const detail::Cell* cell) noexcept;
    static bool read_numbers(const detail::Cell* cell, float* out, std::size_t count) noexcept;
    static bool read_numbers(const detail::Cell* cell, double* out, std::size_t count) noexcept;
    static Diagnostic read_error(Property property, Diagnostic from_value);

    template <class T, std::size_t count>
    bool read_tuple(std::array<T, count>& out) const noexcept;
    template <class T>
    RONDO_DETAIL_RARE_READ static std::optional<T> read_rare_number(
        const detail::Cell* cell) noexcept;

    const detail::Cell* cell_ = &detail::missing_cell;
    Piece piece_;
    Key key_;
};

// Pieces in order. A loop over them may destroy the piece that it is at.
class RONDO_API PieceRange {
public:
    class RONDO_API Iterator {
    public:
        using value_type = Piece;
        using difference_type = std::ptrdiff_t;

        Piece operator*() const noexcept { return current_; }
        Iterator& operator++() noexcept;
        Iterator operator++(int) noexcept {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const noexcept { return current_ == other.current_; }

    private:
        friend struct detail::PieceAccess;

        Piece current_;
        Piece previous_;  // at first, the parent
        bool at_first_ = true;
        bool descends_ = false;
    };

    [[nodiscard]] Iterator begin() const noexcept { return first_; }
    [[nodiscard]] Iterator end() const noexcept { return {}; }
    [[nodiscard]] bool empty() const noexcept { return first_ == Iterator(); }

private:
    friend struct detail::PieceAccess;

    Iterator first_;
};

}  // namespace rondo

#include "rondo/detail/piece_inline.h"
