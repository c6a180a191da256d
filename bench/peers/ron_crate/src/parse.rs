//! Parsing into `ron::Value`.

use std::hint::black_box;

/// Parses a text, drops the value, and returns whether the text was RON.
///
/// # Safety
/// `text` must point to `size` readable bytes.
#[no_mangle]
pub unsafe extern "C" fn ron_peer_parse(text: *const u8, size: usize) -> bool {
    let bytes = std::slice::from_raw_parts(text, size);
    black_box(ron::de::from_bytes::<ron::Value>(bytes)).is_ok()
}
