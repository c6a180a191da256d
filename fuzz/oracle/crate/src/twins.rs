//! Types with serde derives. `support/twins.h` has the same in C++.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{de, Deserialize, Deserializer, Serialize, Serializer};

use crate::ffi::{Sink, Text};

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Flip {
    None,
    Horizontal,
    #[serde(rename = "both-ways")]
    BothWays,
}

#[derive(Serialize, Deserialize, Default)]
pub struct Point {
    x: i32,
    y: f32,
}

#[derive(Serialize, Deserialize, Default)]
struct Rgb(u8, u8, u8);

#[derive(Serialize, Deserialize, Default)]
pub struct Wrapper<T>(T);

#[derive(Serialize, Deserialize, Default)]
pub struct Marker;

#[derive(Serialize, Deserialize, Default)]
struct NoFields {}

struct Blob(Vec<u8>);

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_byte_buf(BlobVisitor)
    }
}

struct BlobVisitor;

impl de::Visitor<'_> for BlobVisitor {
    type Value = Blob;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("bytes")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Blob, E> {
        Ok(Blob(bytes.to_vec()))
    }
}

fn default_hp() -> u16 {
    100
}

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
struct Record {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "max-hp", default = "default_hp")]
    max_hp: u16,
    number: Option<i32>,
    nested: Option<Option<bool>>,
    point: Option<Point>,
    pair: Option<(Option<bool>, i8)>,
    wrapped: Option<Wrapper<Option<bool>>>,
    nothing: Option<()>,
    marker: Option<Marker>,
    flip: Option<Flip>,
    origin: Wrapper<Point>,
    tint: Rgb,
    tag: Marker,
    empty: NoFields,
    single: (bool,),
    span: Range<i32>,
    layers: BTreeSet<i32>,
    cells: BTreeMap<(i8, Flip), Wrapper<f64>>,
}

#[derive(Serialize, Deserialize)]
enum Twin {
    Unit,
    None,
    Signed(i64),
    Unsigned(u64),
    Wide(i128),
    Single(f32),
    Double(f64),
    Flag(bool),
    Letter(char),
    Text(String),
    Blob(Blob),
    Pair(i32, String),
    Colour(u8, u8, u8),
    Link {
        weight: i32,
        next: Option<Box<Twin>>,
    },
    NoFields {},
    Point(Point),
    Rgb(Rgb),
    Tuple((i32, bool)),
    Wrapper(Wrapper<f32>),
    Marker(Marker),
    Nothing(()),
    Array([i16; 2]),
    Flip(Flip),
    Maybe(Option<Point>),
    List(Vec<Twin>),
    Map(BTreeMap<String, Vec<Twin>>),
    Record(Record),
    At(Point),
}

/// Reads `text` as a `Twin` and writes it to `out` under the extensions with these bit flags.
/// If it is no `Twin`, writes the error and returns false.
#[no_mangle]
pub extern "C" fn rondo_oracle_rewrite_twin(text: Text, extensions: usize, out: Sink) -> bool {
    rewrite::<Twin>(text, extensions, out)
}

pub fn rewrite<T: Serialize + de::DeserializeOwned>(
    text: Text,
    extensions: usize,
    out: Sink,
) -> bool {
    let style = PrettyConfig::new().extensions(Extensions::from_bits_truncate(extensions));
    let written = ron::de::from_bytes::<T>(text.bytes())
        .map_err(|error| error.to_string())
        .and_then(|twin| ron::ser::to_string_pretty(&twin, style).map_err(|e| e.to_string()));
    let (Ok(reply) | Err(reply)) = &written;
    out.write(reply.as_bytes());
    written.is_ok()
}
