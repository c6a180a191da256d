//! The `ron` crate behind a C interface. `../oracle.cpp` is the other side.

mod attribute_twins;
mod events;
mod ffi;
mod reading;
mod twins;
