// Seeded random values of the twin types.
#pragma once

#include <limits>
#include <type_traits>

#include "generator/random.h"
#include "support/attribute_twins.h"
#include "support/twins.h"

namespace rondo::twins {

// Two makers with one seed give the same twins, but for the choices that `noise` changes.
class Maker {
public:
    explicit Maker(std::uint64_t seed, fuzz::Random* noise = nullptr)
        : random_(seed), noise_(noise) {}

    Twin make(std::size_t alternative) {
        Twin twin;
        emplace(twin, alternative, std::make_index_sequence<alternatives>());
        return twin;
    }

    Attributed make_attributed(std::size_t alternative) {
        Attributed twin;
        emplace(twin, alternative, std::make_index_sequence<std::variant_size_v<Attributed>>());
        return twin;
    }

    static constexpr std::size_t alternatives = std::variant_size_v<Twin::variant>;

private:
    std::size_t below(std::size_t count) {
        const std::size_t choice = random_.below(count);
        return noise_ != nullptr && noise_->one_in(5) ? noise_->below(count) : choice;
    }

    template <class Variant, std::size_t... I>
    void emplace(Variant& twin, std::size_t alternative, std::index_sequence<I...> /*all*/) {
        ((alternative == I ? fill(twin.template emplace<I>()) : void()), ...);
    }
    template <class... T>
    void fill_all(T&... parts) {
        (fill(parts), ...);
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    void fill(T& number) {
        using Limits = std::numeric_limits<T>;
        const T choices[] = {T(0), T(1), static_cast<T>(7.1), Limits::lowest(), Limits::max()};
        number = choices[below(5)];
    }
    template <class T>
        requires std::is_empty_v<T>
    void fill(T& /*empty*/) {}
    void fill(char32_t& letter) { letter = U"a'\\\n😀"[below(5)]; }
    void fill(std::byte& byte) { byte = static_cast<std::byte>(below(256)); }
    void fill(WideInteger& wide) { wide = {below(3), 1 + below(9), below(2) == 0}; }
    void fill(std::string& text) {
        const char* const choices[] = {"", "a", "None", "\"#\\\n", "Chão"};
        text = choices[below(5)];
    }
    void fill(Flip& flip) { flip = static_cast<Flip>(static_cast<int>(below(3)) - 1); }
    void fill(Point& point) { fill_all(point.x, point.y); }
    void fill(Rgb& rgb) { fill_all(rgb.r, rgb.g, rgb.b); }
    void fill(Link& link) { fill_all(link.weight, link.next); }
    void fill(Record& r) {
        fill_all(r.kind, r.max_hp, r.number, r.nested, r.point, r.pair, r.wrapped, r.nothing,
                 r.marker, r.flip, r.origin, r.tint, r.single, r.span.start, r.span.end, r.layers,
                 r.cells);
    }
    void fill(Twin& twin) {
        ++depth_;
        twin = make(below(depth_ < 4 ? alternatives : 2));
        --depth_;
    }
    void fill(Gait& gait) { gait = static_cast<Gait>(below(3)); }
    void fill(Stats& stats) {
        fill_all(stats.max_hp, stats.home, stats.seen, stats.gold, stats.gait);
        stats.move_speed = static_cast<float>(below(3));
    }
    void fill(Quiet& quiet) { fill_all(quiet.level, quiet.steps); }
    void fill(Loud& loud) { fill(loud.inner); }
    void fill(Branch& branch) { fill_all(branch.left, branch.depth); }
    void fill(Jump& jump) { fill_all(jump.height, jump.extra); }
    void fill(Creature& c) { fill_all(c.name, c.stats, c.at, c.rest); }
    void fill(Trigger& t) { fill_all(t.id, t.action, t.order, t.target, t.source); }
    void fill(Slots& s) { fill_all(s.loose, s.event, s.order, s.creature, s.quiet); }
    void fill(Loose& loose) {
        constexpr std::size_t count = std::variant_size_v<Loose::variant>;
        ++depth_;
        emplace(loose, below(depth_ < 4 ? count : 4), std::make_index_sequence<count>());
        --depth_;
    }
    template <class... T>
    void fill(std::variant<T...>& variant) {
        emplace(variant, below(sizeof...(T)), std::index_sequence_for<T...>());
    }
    template <class T>
    void fill(std::unique_ptr<T>& box) {
        fill(*(box = std::make_unique<T>()));
    }
    void fill(std::set<std::int32_t>& set) {
        for (std::size_t count = below(4); count != 0; --count) set.insert(int(below(5)));
    }
    template <class T>
        requires(std::tuple_size<T>::value > 0)
    void fill(T& tuple) {
        std::apply([this](auto&... items) { this->fill_all(items...); }, tuple);
    }
    template <class T>
    void fill(Wrapper<T>& wrapper) {
        fill(wrapper.inner);
    }
    template <class T>
    void fill(std::optional<T>& optional) {
        if (below(3) != 0) fill(optional.emplace());
    }
    template <class T>
    void fill(std::vector<T>& list) {
        for (std::size_t count = below(5); count != 0; --count) fill(list.emplace_back());
    }
    template <class Key, class T>
    void fill(std::map<Key, T>& map) {
        for (std::size_t count = below(4); count != 0; --count) {
            Key key{};
            fill(key);
            fill(map[key]);
        }
    }

    fuzz::Random random_;
    fuzz::Random* noise_;
    int depth_ = 0;
};

}  // namespace rondo::twins
