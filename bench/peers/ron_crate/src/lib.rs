//! The `ron` crate behind a C interface. Each module is the peer of one kind of row.

mod bind;
mod parse;
mod write;
