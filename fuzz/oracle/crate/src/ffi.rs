//! How bytes cross between C++ and Rust. Neither side frees the other's memory.

use std::ffi::c_void;

/// Bytes that C++ lends for the length of one call.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    data: *const u8,
    size: usize,
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        if self.size == 0 {
            return &[];
        }
        // SAFETY: only C++ makes a `Text`, and it does so from a `std::string_view`.
        unsafe { std::slice::from_raw_parts(self.data, self.size) }
    }
}

/// A `std::string` of the caller's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Sink {
    string: *mut c_void,
    append: extern "C" fn(*mut c_void, *const u8, usize),
}

impl Sink {
    pub fn write(self, bytes: &[u8]) {
        (self.append)(self.string, bytes.as_ptr(), bytes.len());
    }
}
