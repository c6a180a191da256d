//! Writing the reference level from structs with serde derives, pretty.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use ron::Options;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Level {
    version: u32,
    pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
struct Piece {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<String>,
    r#type: String,
    name: String,
    props: Props,
}

#[derive(Serialize, Deserialize)]
struct Props {
    position: (f64, f64),
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visible: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    image: Image,
}

#[derive(Serialize, Deserialize)]
struct Image {
    id: String,
    path: String,
}

/// A level, and the memory that it is written into each time.
pub struct LevelWriter {
    level: Level,
    text: String,
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a level to write later. Returns null if the text is no level.
///
/// # Safety
/// `text` must point to `size` readable bytes.
#[no_mangle]
pub unsafe extern "C" fn ron_peer_level_new(text: *const u8, size: usize) -> *mut LevelWriter {
    match options().from_bytes(std::slice::from_raw_parts(text, size)) {
        Ok(level) => Box::into_raw(Box::new(LevelWriter {
            level,
            text: String::new(),
        })),
        Err(_) => std::ptr::null_mut(),
    }
}

/// Writes the level, and returns its text, which is empty on failure and lasts until the next call.
#[no_mangle]
pub extern "C" fn ron_peer_level_write(writer: &mut LevelWriter, size: &mut usize) -> *const u8 {
    writer.text.clear();
    // Inside `props`, containers stay on one line, as they do on Rondo's side.
    let config = PrettyConfig::new().depth_limit(4);
    let written = options().to_writer_pretty(&mut writer.text, &writer.level, config);
    *size = written.map_or(0, |()| writer.text.len());
    writer.text.as_ptr()
}

/// Drops what `ron_peer_level_new` returned.
#[no_mangle]
pub extern "C" fn ron_peer_level_free(_writer: Option<Box<LevelWriter>>) {}
