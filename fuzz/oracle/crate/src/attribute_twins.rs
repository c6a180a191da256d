//! Types with serde's attributes. `support/attribute_twins.h` has the same in C++.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ffi::{Sink, Text};
use crate::twins::{rewrite, Marker, Point, Wrapper};

#[derive(Serialize, Deserialize, Default)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Gait {
    #[default]
    #[serde(alias = "Stroll")]
    SlowWalk,
    FastRun,
    #[serde(rename = "None")]
    Still,
}

fn one<T: From<i8>>() -> T {
    T::from(1)
}

fn is_one<T: From<i8> + PartialEq>(number: &T) -> bool {
    *number == one()
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stats {
    #[serde(alias = "health", alias = "hp")]
    max_hp: u16,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    move_speed: f32,
    home: Option<Point>,
    seen: Option<Marker>,
    #[serde(default)]
    gold: Wrapper<i32>,
    #[serde(default)]
    gait: Gait,
}

#[derive(Serialize, Deserialize)]
struct Quiet {
    #[serde(default = "one")]
    level: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<i32>,
}

#[derive(Serialize, Deserialize)]
struct Loud {
    inner: Quiet,
}

#[derive(Serialize, Deserialize, Default)]
#[serde(untagged)]
enum Loose {
    #[default]
    Nothing,
    Number(i32),
    Text(String),
    Pair(bool, i8),
    Branch {
        left: Box<Loose>,
        depth: i32,
    },
    Stats(Stats),
    List(Vec<Loose>),
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Event {
    #[serde(alias = "end")]
    GameOver,
    Jump {
        height: f32,
        #[serde(default)]
        extra: Loose,
    },
    LevelUp(Stats),
    Scores(BTreeMap<String, i32>),
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Order {
    Wait,
    #[serde(alias = "Leap")]
    Jump {
        height: f32,
        #[serde(default)]
        extra: Loose,
    },
    Say(i32, String),
    Become(Stats),
    Limit(Option<i32>),
    Hush(Quiet),
}

#[derive(Serialize, Deserialize)]
struct Creature {
    name: String,
    #[serde(flatten)]
    stats: Stats,
    #[serde(flatten)]
    at: Option<Point>,
    #[serde(flatten)]
    rest: BTreeMap<String, i32>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "do")]
enum Action {
    Jump {
        height: f32,
        #[serde(default)]
        extra: Loose,
    },
    Go(Point),
}

#[derive(Serialize, Deserialize)]
enum Target {
    Id(i32),
    Place { x: i32, y: f32 },
    Nobody,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Source {
    Branch { left: Box<Loose>, depth: i32 },
    Stats(Stats),
}

#[derive(Serialize, Deserialize)]
struct Trigger {
    id: i32,
    #[serde(flatten)]
    action: Action,
    #[serde(flatten)]
    order: Order,
    #[serde(flatten)]
    target: Target,
    #[serde(flatten)]
    source: Source,
}

#[derive(Serialize, Deserialize)]
struct Slots {
    loose: Option<Loose>,
    event: Option<Event>,
    order: Option<Order>,
    creature: Option<Creature>,
    #[serde(default)]
    quiet: Vec<Quiet>,
}

#[derive(Serialize, Deserialize)]
enum Attributed {
    #[serde(alias = "Spread", rename_all = "camelCase")]
    Inline {
        #[serde(alias = "health", alias = "hp")]
        max_hp: u16,
        #[serde(default = "one", skip_serializing_if = "is_one")]
        move_speed: f32,
        home: Option<Point>,
        seen: Option<Marker>,
        #[serde(default)]
        gold: Wrapper<i32>,
        #[serde(default)]
        gait: Gait,
    },
    Stats(Stats),
    Quiet(Quiet),
    Loud(Loud),
    Loose(Loose),
    Event(Event),
    Order(Order),
    Creature(Creature),
    Slots(Box<Slots>),
    Trigger(Box<Trigger>),
}

/// As `rondo_oracle_rewrite_twin`, for an `Attributed`.
#[no_mangle]
pub extern "C" fn rondo_oracle_rewrite_attributed(
    text: Text,
    extensions: usize,
    out: Sink,
) -> bool {
    rewrite::<Attributed>(text, extensions, out)
}
