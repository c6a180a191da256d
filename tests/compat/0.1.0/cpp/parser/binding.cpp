// Reading into and writing from a program's own types.
#include <array>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include <rondo/bind.h>
#include <rondo/edit.h>

#include "check.h"

namespace game {

enum class Mode { windowed, fullscreen };
RONDO_ENUM(Mode, windowed, (fullscreen, "Fullscreen"));

struct Window {
    std::string title;
    std::array<int, 2> size{1280, 720};
    Mode mode = Mode::windowed;
};
RONDO_STRUCT(Window, (title, required), size, (mode, "type"));

struct Point {
    float x = 0;
    float y = 0;
};
RONDO_TUPLE((Point, "Vec2"), x, y);

struct Marker {};
RONDO_UNIT(Marker);

class Secret {
    int code_ = 0;
    friend RONDO_STRUCT(Secret, (code_, "code"));
};

template <class T>
struct Boxed {
    T inner{};
};
template <class T>
RONDO_STRUCT(Boxed<T>, inner);

using Shape = std::variant<std::monostate, Boxed<int>, Point, int, Secret>;
RONDO_VARIANT(Shape, Empty, Box, At, Size, (Locked, newtype));

struct Percent {
    int value = 0;
};

struct Word {
    std::string text;
};

struct Standard {
    std::tuple<bool, std::uint8_t, rondo::WideInteger, double, char32_t> scalars;
    std::optional<int> maybe;
    std::unique_ptr<int> owned;
    std::deque<std::list<int>> rows;
    std::pair<std::set<int>, std::unordered_set<int>> sets;
    std::map<std::string, std::unordered_map<int, Marker>> maps;
    int fixed[2] = {};
    std::vector<std::byte> bytes;
    std::vector<Shape> shapes;
    Percent percent;
    Word word;
};
RONDO_STRUCT(Standard, scalars, maybe, owned, rows, sets, maps, fixed, bytes, shapes, percent,
             word);

}  // namespace game

template <>
struct rondo::Hook<game::Percent> {
    using As = int;
    static rondo::Result<> read(const int& stored, game::Percent& out) {
        if (stored > 100) return rondo::Diagnostic{.message = "above 100"};
        out.value = stored;
        return {};
    }
    static int write(const game::Percent& percent) { return percent.value; }
};

template <>
struct rondo::Hook<game::Word> {
    static rondo::Result<> read(const rondo::Value& value, game::Word& out) {
        out.text = value.name();
        return {};
    }
    static void write(rondo::Writer& out, const game::Word& word) { out.name(word.text); }
};

namespace compat {

CASE(every_bindable_type_goes_there_and_back) {
    const char* const text = R"((
        scalars: (true, 255, -18446744073709551617, 1.5, 'a'), maybe: Some(1), owned: 2,
        rows: [[3]], sets: ([4], [5, 6]), maps: {"k": {7: ()}}, fixed: (8, 9), bytes: b"ab",
        shapes: [Empty, Box(inner: 1), At(1.0, 2.0), Size(3), Locked((code: 4))],
        percent: 50, word: Hello,
    ))";
    const rondo::Result<game::Standard> all = rondo::from_ron<game::Standard>(text);
    REQUIRE(all);
    CHECK(all->maybe == 1 && *all->owned == 2 && all->fixed[1] == 9 && all->bytes.size() == 2);
    CHECK(all->shapes.size() == 5 && std::get<game::Point>(all->shapes[2]).y == 2.0F);
    CHECK(all->percent.value == 50 && all->word.text == "Hello");
    CHECK(same_data(rondo::to_ron(*all)->view(), text));
    CHECK(contains(rondo::from_ron<game::Percent>("101").error().message, "above 100"));
    CHECK(rondo::from_ron<game::Point>("Vec2(1, 2)", {})->x == 1.0F);
}

CASE(reading_takes_options) {
    const rondo::Document document = parsed(R"((title: "Cave", type: Fullscreen, extra: 1))");
    const rondo::Result<game::Window> window = rondo::read<game::Window>(document.root());
    CHECK(window->title == "Cave" && window->size[0] == 1280);
    CHECK(window->mode == game::Mode::fullscreen);

    std::vector<rondo::Diagnostic> warnings;
    const rondo::BindOptions options{.warnings = &warnings,
                                     .deny_unknown_fields = false,
                                     .extensions = {.implicit_some = true},
                                     .max_depth = 3};
    game::Window layered{.title = "", .size = {1, 2}};
    CHECK(rondo::read_into(document.root(), layered) && layered.size[1] == 2);
    CHECK(rondo::read_into(document.root(), layered, options));
    CHECK(any_has_code(warnings, "unknown-field"));
    CHECK(*rondo::from_ron<std::optional<int>>("1", options) == 1);

    CHECK(fails_with(rondo::read<game::Window>(document.root(), {.deny_unknown_fields = true}),
                     "unknown-field"));
    CHECK(fails_with(rondo::from_ron<game::Window>("(size: (1, 2))"), "missing-field"));
    CHECK(fails_with(rondo::from_ron<game::Point>("(1.0, 2.0, 3.0)"), "wrong-length"));
    CHECK(fails_with(rondo::from_ron<game::Point>("Other(1.0, 2.0)"), "wrong-name"));
    CHECK(fails_with(rondo::from_ron<game::Mode>("Other"), "unknown-variant"));
    CHECK(fails_with(rondo::from_ron<std::deque<std::list<int>>>("[[1]]", {.max_depth = 1}),
                     "too-deep"));
}

CASE(objects_are_written_and_written_back) {
    game::Window window{.title = "Cave"};
    CHECK(rondo::to_ron(window, {.style = rondo::Style::compact})->view() ==
          R"((title:"Cave",size:(1280,720),type:windowed))");
    rondo::Writer out;
    rondo::write(out.begin_list(), 1);
    CHECK(same_data(rondo::write(out, 2, {}).end().finish()->view(), "[1, 2]"));

    const rondo::Document document = parsed(R"(( title: "Old", /* kept */ size: (0x500, 720) ))");
    const std::string_view expected = R"(( title: "Cave", /* kept */ size: (0x500, 720) ))";
    CHECK(rondo::write_back(document, window)->view() == expected);
    CHECK(rondo::write_back(document, window, {})->view() == expected);

    rondo::Editor editor(document);
    CHECK(rondo::write_back(editor, document.root()["title"], window.title));
    CHECK(rondo::write_back(editor, document.root()["size"], window.size, {}));
    CHECK(editor.save()->view() == expected);
}

}  // namespace compat
