//! Reading the reference level into structs with serde derives.

// The fields are filled and dropped, and never looked at.
#![allow(dead_code)]

use serde::Deserialize;

#[derive(Deserialize)]
struct Image {
    id: String,
    path: String,
}

fn unit_scale() -> [f32; 2] {
    [1.0, 1.0]
}

fn shown() -> bool {
    true
}

#[derive(Deserialize)]
struct Props {
    position: [f32; 2],
    #[serde(default = "unit_scale")]
    scale: [f32; 2],
    #[serde(default)]
    rotation: f32,
    #[serde(default)]
    layer: i32,
    #[serde(default = "shown")]
    visible: bool,
    #[serde(default)]
    tags: Vec<String>,
    image: Image,
}

#[derive(Deserialize)]
struct Piece {
    id: String,
    #[serde(default)]
    parent: String,
    r#type: String,
    name: String,
    props: Props,
}

#[derive(Deserialize)]
pub struct Level {
    version: u32,
    pieces: Vec<Piece>,
}

/// Reads a level, or returns null.
///
/// # Safety
/// `text` must point to `size` readable bytes.
#[no_mangle]
pub unsafe extern "C" fn ron_peer_bind_level(text: *const u8, size: usize) -> Option<Box<Level>> {
    ron::de::from_bytes(std::slice::from_raw_parts(text, size)).ok()
}

/// Drops a level, and returns its number of pieces.
#[no_mangle]
#[allow(clippy::boxed_local)]
pub extern "C" fn ron_peer_free_level(level: Box<Level>) -> usize {
    level.pieces.len()
}
