// Bound types with each attribute that serde has too. oracle/crate/src/attribute_twins.rs has the
// same in Rust. No two alternatives of an untagged variant here take the same text.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "support/twins.h"

namespace rondo::twins {

enum class Gait : std::uint8_t { slow_walk, FastRun, none };
RONDO_ENUM((Gait, rename_all("SCREAMING_SNAKE_CASE")), (slow_walk, alias("Stroll")), FastRun,
           (none, "None"));

// Holds all that serde's buffer treats in a way of its own.
struct Stats {
    std::uint16_t max_hp = 0;
    float move_speed = 1;
    std::optional<Point> home;
    std::optional<Marker> seen;
    Wrapper<std::int32_t> gold;
    Gait gait = Gait::slow_walk;
};
RONDO_STRUCT((Stats, rename_all("camelCase"), doc("What a creature can do")),
             (max_hp, required, alias("health"), alias("hp")),
             (move_speed, at_least(0), at_most(8), skip_default, doc("In tiles a second")), home,
             seen, gold, gait);

struct Quiet {
    std::int32_t level = 1;
    std::vector<std::int32_t> steps;
};
RONDO_STRUCT((Quiet, skip_default), level, steps);

// Its initialiser differs from the defaults of the struct inside it.
struct Loud {
    Quiet inner{.level = 0, .steps = {}};
};
RONDO_STRUCT(Loud, inner);

struct Loose;

struct Branch {
    std::unique_ptr<Loose> left;
    std::int32_t depth = 0;
};
RONDO_STRUCT(Branch, (left, required), (depth, required));

struct Loose : std::variant<std::monostate, std::int32_t, std::string, std::pair<bool, std::int8_t>,
                            Branch, Stats, std::vector<Loose>> {
    using variant::variant;
};
RONDO_VARIANT((Loose, untagged), Nothing, Number, Text, Pair, Branch, (Stats, newtype), List);

struct Jump {
    float height = 0;
    Loose extra;
};
RONDO_STRUCT(Jump, (height, required), extra);

using Event = std::variant<std::monostate, Jump, Stats, std::map<std::string, std::int32_t>>;
RONDO_VARIANT((Event, tag("type"), rename_all("kebab-case")), (GameOver, alias("end")), Jump,
              (LevelUp, newtype), Scores);

using Order = std::variant<std::monostate, Jump, std::pair<std::int32_t, std::string>, Stats,
                           std::optional<std::int32_t>, Quiet>;
RONDO_VARIANT((Order, tag("t"), content("c")), Wait, (Jump, alias("Leap")), Say, (Become, newtype),
              Limit, (Hush, newtype));

// Flattens a struct, an optional one, and a map that takes the other fields.
struct Creature {
    std::string name;
    Stats stats;
    std::optional<Point> at;
    std::map<std::string, std::int32_t> rest;
};
RONDO_STRUCT(Creature, (name, required), (stats, flatten), (at, flatten), (rest, flatten));

using Action = std::variant<Jump, Point>;
RONDO_VARIANT((Action, tag("do")), Jump, (Go, newtype));

using Target = std::variant<std::int32_t, Point, std::monostate>;
RONDO_VARIANT(Target, Id, Place, Nobody);

using Source = std::variant<Branch, Stats>;
RONDO_VARIANT((Source, untagged), Branch, (Stats, newtype));

// Flattens a variant of each kind.
struct Trigger {
    std::int32_t id = 0;
    Action action;
    Order order;
    Target target;
    Source source;
};
RONDO_STRUCT(Trigger, (id, required), (action, flatten), (order, flatten), (target, flatten),
             (source, flatten));

struct Slots {
    std::optional<Loose> loose;
    std::optional<Event> event;
    std::optional<Order> order;
    std::optional<Creature> creature;
    std::vector<Quiet> quiet;
};
RONDO_STRUCT(Slots, loose, event, order, creature, quiet);

using Attributed =
    std::variant<Stats, Stats, Quiet, Loud, Loose, Event, Order, Creature, Slots, Trigger>;
RONDO_VARIANT(Attributed, (Inline, alias("Spread")), (Stats, newtype), (Quiet, newtype),
              (Loud, newtype), Loose, Event, Order, Creature, (Slots, newtype), Trigger);

}  // namespace rondo::twins
