//! Types with every kind that `ron2` derives, which name each other in every way that Rust allows.

use std::collections::BTreeMap;

use ron2_derive::{RonSchema, ToRon};

use self::items::Item;

/// A saved game
#[derive(RonSchema, ToRon)]
#[ron(rename_all = "camelCase")]
pub struct Save {
    /// Shown in the menu
    player_name: String,
    #[ron(default)]
    volume: f32,
    numbers: (i8, i16, i32, i64, u8, u16, u32, u64, f64),
    letter: char,
    nothing: (),
    marker: Marker,
    pet: Option<Box<Pet>>,
    bag: Vec<Item>,
    stats: BTreeMap<String, crate::game::items::Weight>,
    best: Slot<Item>,
    #[ron(default, skip_serializing)]
    #[allow(dead_code)]
    folder: std::path::PathBuf,
    #[ron(flatten)]
    place: Place,
    alive: Flag,
}

#[derive(RonSchema, ToRon)]
struct Marker;

#[derive(RonSchema, ToRon)]
#[ron(transparent)]
struct Flag(bool);

#[derive(RonSchema, ToRon)]
struct Place {
    x: f32,
    y: f32,
}

#[derive(RonSchema, ToRon)]
struct Slot<T: ron2::ToRon> {
    content: T,
}

#[derive(RonSchema, ToRon)]
pub enum Pet {
    /// It ignores you
    Cat,
    Fish(u8, u8),
    Dog {
        tricks: u8,
    },
}

pub mod items {
    use ron2_derive::{RonSchema, ToRon};

    #[derive(RonSchema, ToRon)]
    pub struct Weight(pub f32);

    #[derive(RonSchema, ToRon)]
    pub struct Item {
        pub weight: Weight,
        pub gift_for: Option<super::Pet>,
        pub contents: Vec<Item>,
    }
}

pub fn save() -> Save {
    let item = |gift_for, contents| Item {
        weight: items::Weight(1.5),
        gift_for,
        contents,
    };
    Save {
        player_name: "Ada".into(),
        volume: 0.5,
        numbers: (-1, -2, -3, -4, 1, 2, 3, u64::MAX, 0.25),
        letter: 'a',
        nothing: (),
        marker: Marker,
        pet: Some(Box::new(Pet::Dog { tricks: 3 })),
        bag: vec![item(
            Some(Pet::Cat),
            vec![item(Some(Pet::Fish(1, 2)), vec![])],
        )],
        stats: BTreeMap::from([("load".into(), items::Weight(3.0))]),
        best: Slot {
            content: item(None, vec![]),
        },
        folder: "saves".into(),
        place: Place { x: 1.0, y: 2.0 },
        alive: Flag(true),
    }
}
