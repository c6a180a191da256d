//! The crate's verdict on a text, and what it reads there.

use ron::{error::SpannedResult, extensions::Extensions, Options};
use serde::de::{DeserializeSeed, IgnoredAny};

use crate::events::EventLog;
use crate::ffi::{Sink, Text};

/// A level of nesting takes up to three of these, so at least 999 levels are read.
const RECURSION_LIMIT: usize = 3_000;

#[repr(C)]
#[derive(Default)]
pub struct Verdict {
    accepted: bool,
    too_deep: bool,
    /// The line and column at which the error starts, then those at which it ends.
    span: [usize; 4],
}

fn log_events(options: &Options, text: &[u8]) -> SpannedResult<Vec<u8>> {
    let mut reader = ron::Deserializer::from_bytes_with_options(text, options)?;
    let mut log = Vec::with_capacity(2 * text.len());
    log.extend(
        [
            Extensions::IMPLICIT_SOME,
            Extensions::UNWRAP_NEWTYPES,
            Extensions::UNWRAP_VARIANT_NEWTYPES,
            Extensions::EXPLICIT_STRUCT_NAMES,
        ]
        .map(|extension| u8::from(reader.extensions().contains(extension))),
    );
    EventLog(&mut log)
        .deserialize(&mut reader)
        .map_err(|error| reader.span_error(error))?;
    Ok(log)
}

/// Writes the events of an accepted text to `out`, or else the error's message.
#[no_mangle]
pub extern "C" fn rondo_oracle_read(text: Text, out: Sink) -> Verdict {
    let options = Options::default().with_recursion_limit(RECURSION_LIMIT);
    match options.from_bytes::<IgnoredAny>(text.bytes()) {
        Ok(IgnoredAny) => {
            out.write(&log_events(&options, text.bytes()).expect("the text was accepted"));
            Verdict {
                accepted: true,
                ..Verdict::default()
            }
        }
        Err(error) => {
            out.write(error.code.to_string().as_bytes());
            let ron::error::Span { start, end } = error.span;
            Verdict {
                accepted: false,
                too_deep: error.code == ron::Error::ExceededRecursionLimit,
                span: [start.line, start.col, end.line, end.col],
            }
        }
    }
}

/// Reads a literal as an `f32`, which rounds once.
#[no_mangle]
pub extern "C" fn rondo_oracle_read_f32(literal: Text, out: &mut f32) -> bool {
    ron::de::from_bytes(literal.bytes())
        .map(|value| *out = value)
        .is_ok()
}

/// Bit 0 for `XID_Start` and bit 1 for `XID_Continue`, from the tables that the crate uses.
#[no_mangle]
pub extern "C" fn rondo_oracle_xid_class(code_point: u32) -> u8 {
    char::from_u32(code_point).map_or(0, |c| {
        u8::from(unicode_ident::is_xid_start(c)) | u8::from(unicode_ident::is_xid_continue(c)) << 1
    })
}
