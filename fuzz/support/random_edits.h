// Operations of a SceneEditor, chosen at random from what its scene holds.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "generator/random.h"
#include "rondo/parser.h"
#include "rondo/piece_bind.h"
#include "rondo/scene_editor.h"
#include "support/full_heap.h"

namespace rondo::fuzz {

// A piece's name, type and values. `name_of` spells the target of a Ref, which may be no piece.
template <class NameOf>
std::string look_of(const Piece& piece, const NameOf& name_of) {
    std::string text = " " + std::string(piece.name()) + " " + std::string(piece.type()) +
                       (piece.is_active() ? "+" : "-");
    for (const Key key : piece.keys()) {
        (text += " ") += key.name();
        const Property property = piece[key];
        if (!property.value()) text += property.to_ron();
        bool is_address = false;
        for (const Value part : property.value().subtree()) {
            if (std::exchange(is_address, part.name() == "Ref")) continue;
            if (part.id() != property.value().id()) text += part.field_name();
            text += ":" + (is_address     ? "Ref " + name_of(property.target(part))
                           : part.empty() ? std::string(part.text())
                                          : std::string(part.name()) + std::to_string(part.size()));
        }
    }
    return text;
}

class RandomEdits {
public:
    RandomEdits(SceneEditor& editor, Random& random, std::vector<std::string> mold_paths)
        : molds(std::move(mold_paths)), editor_(editor), scene_(editor.scene()), random_(random) {}

    // One operation, or a few, some in groups of their own. It stops at the first that is refused.
    Result<> make_some() {
        Result<> done;
        do {
            done = random_.one_in(12) ? group("inner", [&] { return make_some(); }) : make_one();
        } while (done && random_.one_in(4));
        return done;
    }

    // Only the editor's allocations count towards a FullHeap, and not those of `work`.
    template <class Work>
    Result<> group(const std::string& name, const Work& work) {
        const FullHeap::Counting counted(true);
        return editor_.group(name, [&] {
            const FullHeap::Counting uncounted(false);
            return work();
        });
    }

    // Sets values through the scene.
    void drag() {
        is_dragging = true;
        const Piece piece = any_piece();
        for (int count = 0; count < 12 && (count == 0 || random_.below(8) != 0); ++count) {
            const Piece next = random_.one_in(3) ? piece : any_piece();
            const Key part = any_key(next);
            const PropertyValue given = PropertyValue::from_ron(any_value(part));
            const std::size_t action = random_.below(5);
            log += " +" + std::to_string(action) + " " + to_string(next.address()) + " " +
                   std::string(part.name()) + " " + given.text;
            static_cast<void>(
                action == 0 ? scene_.add(next, part, given)
                : action == 1
                    ? scene_.remove(next, part, PropertyValue::from_ron(first_item_of(next[part])))
                    : scene_.set(next, part, given));
        }
    }
    // Changes the structure through the scene, or sets a property that no type has.
    void play(bool spawns_molds) {
        has_played = true;
        const Piece piece = any_piece();
        const Piece other = any_piece();
        const std::size_t action = spawns_molds ? random_.below(9) : 2 + random_.below(7);
        log += ", play " + std::to_string(action) + " on " + to_string(piece.id()) + " and " +
               to_string(other.id());
        if (action == 0) static_cast<void>(scene_.spawn(any_mold()));
        if (action == 1) static_cast<void>(scene_.spawn(any_mold(), piece));
        if (action == 2) static_cast<void>(scene_.spawn_type(other.type(), piece));
        if (action == 3) static_cast<void>(scene_.reparent(piece, other));
        if (action == 4) static_cast<void>(scene_.unparent(piece));
        if (action == 5) static_cast<void>(scene_.rename(piece, "played"));
        if (action == 6 && scene_.size() < 100) static_cast<void>(scene_.clone(piece));
        if (action == 7 && piece.parent()) scene_.destroy(piece);
        if (action == 8) static_cast<void>(scene_.set(piece, scene_.key("selected"), true));
    }
    Result<> keep_drag() {
        const std::string before = look();
        Result<> done = counted([&] { return editor_.keep_run_time_values(); });
        if (const std::string after = look(); after != before && !has_played)
            problem =
                "keeping a drag shows what was dragged\n" + after + "\n-- instead of --\n" + before;
        return done;
    }
    void end_drag() {
        if (!std::exchange(is_dragging, false)) return;
        for (const Piece piece : scene_.pieces()) {
            for (const Key property : piece.keys())
                static_cast<void>(scene_.revert(piece, property));
        }
    }

    const std::vector<std::string> molds;
    std::string log{};
    std::string problem{};
    bool has_edited_molds = false;
    bool is_dragging = false;
    bool has_played = false;

    Result<> make_one() {
        const Piece piece = any_piece();
        const Piece other = any_piece();
        const std::size_t choice = random_.below(24);
        log += ", " + std::to_string(choice) + " on " + to_string(piece.address()) + " and " +
               to_string(other.address());
        if (choice <= 10) return change_piece(piece, other, choice);
        if (choice <= 12) return scene_.size() < 100 ? copy_and_paste(piece, other) : Result<>();
        return choice == 13 ? make_mold(piece, other) : change_value(piece, choice);
    }

    template <class Call>
    static std::invoke_result_t<Call> counted(const Call& call) {
        const FullHeap::Counting counting(true);
        return call();
    }

private:
    template <class T>
    static Result<> status(const Result<T>& result) {
        const FullHeap::Counting uncounted(false);
        return result ? Result<>() : result.error();
    }

    Piece any_piece() {
        const auto count = static_cast<std::ptrdiff_t>(random_.below(scene_.size() + 1));
        return count == static_cast<std::ptrdiff_t>(scene_.size())
                   ? Piece()
                   : *std::next(scene_.pieces().begin(), count);
    }
    std::string any_mold() {
        return molds.empty() ? "none.mold" : molds[random_.below(molds.size())];
    }

    // A property, or a part of one.
    Key any_key(const Piece& piece) {
        const std::vector<Key> keys = piece.keys();
        if (keys.empty()) return {};
        const Key property = keys[random_.below(keys.size())];
        std::string path(property.name());
        for (Value part = piece[property].value().unwrapped();
             !part.empty() && !random_.one_in(3);) {
            const std::size_t index = random_.below(part.size());
            const Entry entry =
                part.kind() == Kind::map
                    ? *std::next(part.entries().begin(), static_cast<std::ptrdiff_t>(index))
                    : Entry{{}, part[index]};
            path += entry.key                        ? "[" + std::string(entry.key.text()) + "]"
                    : part.kind() == Kind::structure ? "." + std::string(entry.value.field_name())
                                                     : "[" + std::to_string(index) + "]";
            part = entry.value.unwrapped();
        }
        return *scene_.path(path);
    }

    // Often one of the right kind, since it is what another piece has there.
    std::string any_value(Key key) {
        const std::string number = std::to_string(random_.below(4));
        const std::string values[] = {number,
                                      number + ".5",
                                      "\"a\"",
                                      "true",
                                      "false",
                                      "[" + number + "]",
                                      "Ref(\"" + to_string(any_piece().id()) + "\")"};
        const Property other = any_piece()[key];
        return other && random_.one_in(2) ? other.to_ron() : random_.pick(values);
    }

    // Or the first key of a map.
    static std::string first_item_of(const Property& container) {
        const Value all = container.value();
        if (all.empty()) return "1";
        return std::string(all.kind() == Kind::map ? (*all.entries().begin()).key.text()
                                                   : all[0].text());
    }

    // The scene without its IDs.
    [[nodiscard]] std::string look() const {
        std::map<PieceId, std::size_t> numbers{{PieceId(), 0}};
        for (const Piece piece : scene_.pieces()) numbers.emplace(piece.id(), numbers.size());
        const auto number_of = [&](const Piece& piece) {
            return std::to_string(numbers.at(piece.id()));
        };
        std::string text;
        for (const Piece piece : scene_.pieces())
            text += number_of(piece.parent()) + look_of(piece, number_of) + "\n";
        return text;
    }

    void expect_same(const std::string& found, const std::string& wanted, const std::string& law) {
        // Run-time values hide what the files have.
        if (found != wanted && !is_dragging && !has_played)
            problem = law + "\n" + found + "\n-- instead of --\n" + wanted;
    }

    Result<> change_piece(const Piece& piece, const Piece& other, std::size_t choice) {
        const std::string mold = any_mold();
        const std::string text = std::string(editor_.text()) + "// note\n";
        const std::size_t number = random_.below(8);
        const FullHeap::Counting counting(true);
        switch (choice) {
            case 0:
                return status(editor_.add(other.id(), piece.type(), "new"));
            case 1:
                return status(editor_.place(other.id(), mold));
            case 2:
                return scene_.size() < 100 ? status(editor_.duplicate(piece)) : Result<>();
            case 3:
                return editor_.remove(piece);
            case 4:
                return editor_.restore(combine(piece.id(), {1 + (number / 2)}));
            case 5:
                return editor_.rename(piece, std::string_view("abcdefgh").substr(number));
            case 6:
                return editor_.reparent(piece, other.id());
            case 7:
                return other.parent() == piece.parent() ? editor_.reorder(piece, other)
                                                        : editor_.reorder(piece);
            case 8:
                return editor_.replace_mold(piece, mold);
            case 9:
                return number < 4 ? editor_.unpack(piece) : status(editor_.prune());
            default:
                return editor_.set_text(text);
        }
    }

    Result<> change_value(const Piece& piece, std::size_t choice) {
        const Key key = any_key(piece);
        const std::string text = choice == 16 ? first_item_of(piece[key]) : any_value(key);
        const NewValue value = ron(text);
        log += " " + std::string(key.name()) + " " + text;
        switch (choice) {
            case 14:
                return counted([&] { return editor_.revert(piece, key); });
            case 15:
                return counted([&] { return editor_.add_item(piece, key, value); });
            case 16:
                return counted([&] { return editor_.remove_item(piece, key, value); });
            case 17:
            case 18: {
                has_edited_molds = true;
                const std::string before = piece[key].to_ron();
                const std::string mold =
                    piece.mold().empty() ? any_mold() : std::string(piece.mold());
                const Result<> done =
                    counted([&] { return editor_.apply_override(piece, key, mold); });
                if (before.find("Ref") == std::string::npos && piece)
                    expect_same(piece[key].to_ron(), before, "applying keeps the value");
                return done;
            }
            case 19:
                if (is_dragging) return keep_drag();
                return counted([&] { return write_back(editor_, piece, key, text.size()); });
            default: {
                const Result<> done = counted([&] { return editor_.set(piece, key, value); });
                if (done && text.find("Ref") == std::string::npos &&
                    !equal(piece[key].value(), parse(text)->root()))
                    expect_same(piece[key].to_ron(), text, "a value reads as it was set");
                return done;
            }
        }
    }

    Result<> copy_and_paste(const Piece& piece, const Piece& parent) {
        const auto subtree = [](const auto& self, const Piece& top) -> std::string {
            std::string text = look_of(top, [](const Piece&) { return std::string(); });
            text.erase(text.find_first_of("+-"), 1);
            for (const Piece child : top.children()) text += "\n{" + self(self, child) + "}";
            return text;
        };
        const Result<std::string> text = counted([&] { return editor_.copy({&piece, 1}); });
        if (!text) return text.error();
        const std::string original = subtree(subtree, piece);
        // A variant's piece that hides one of its base's gets a new ID, and hides it no more.
        const auto is_clash = [](const Diagnostic& warning) { return warning.code == "id-clash"; };
        const bool has_clash =
            std::any_of(scene_.warnings().begin(), scene_.warnings().end(), is_clash);
        const Result<PastedPieces> pasted =
            counted([&] { return editor_.paste(parent.id(), *text); });
        if (pasted && !has_clash)
            expect_same(subtree(subtree, scene_.find(pasted->pieces.at(0))), original,
                        "a paste is like its original\n" + *text);
        return status(pasted);
    }

    Result<> make_mold(const Piece& piece, const Piece& other) {
        has_edited_molds = true;
        const std::string path = "made/" + std::to_string(++molds_made_) + ".mold";
        const Piece both[] = {piece, other};
        if (random_.one_in(3))
            return status(counted([&] { return editor_.make_mold(both, piece.type(), path); }));
        const std::string before = look();
        Result<> done = counted([&] { return editor_.make_mold(piece, path); });
        expect_same(look(), before, "a new mold looks like its pieces");
        return done;
    }

    SceneEditor& editor_;
    Scene& scene_;
    Random& random_;
    int molds_made_ = 0;
};

}  // namespace rondo::fuzz
