//! Logs what the crate reports, in order and with duplicates, both of which `ron::Value` drops.
//!
//! An event is a letter and its data, little-endian. `../events.cpp` writes the same for Rondo.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub struct EventLog<'a>(pub &'a mut Vec<u8>);

impl EventLog<'_> {
    fn event<E>(&mut self, letter: u8, data: &[u8]) -> Result<(), E> {
        self.0.push(letter);
        self.0.extend_from_slice(data);
        Ok(())
    }

    fn sized<E>(&mut self, letter: u8, content: &[u8]) -> Result<(), E> {
        self.event(letter, &(content.len() as u64).to_le_bytes())?;
        self.0.extend_from_slice(content);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for EventLog<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for EventLog<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_bool<E: Error>(mut self, value: bool) -> Result<(), E> {
        self.event(if value { b't' } else { b'f' }, &[])
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.visit_i128(value.into())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.visit_u128(value.into())
    }

    fn visit_i128<E: Error>(mut self, value: i128) -> Result<(), E> {
        let sign = if value < 0 { b'-' } else { b'+' };
        self.event(sign, &value.unsigned_abs().to_le_bytes())
    }

    fn visit_u128<E: Error>(mut self, value: u128) -> Result<(), E> {
        self.event(b'+', &value.to_le_bytes())
    }

    fn visit_f32<E: Error>(self, value: f32) -> Result<(), E> {
        // Widening is exact, but need not keep the sign of a NaN.
        let sign = if value.is_sign_negative() { -1.0 } else { 1.0 };
        self.visit_f64(f64::from(value).copysign(sign))
    }

    fn visit_f64<E: Error>(mut self, value: f64) -> Result<(), E> {
        self.event(b'd', &value.to_le_bytes())
    }

    fn visit_char<E: Error>(mut self, value: char) -> Result<(), E> {
        self.event(b'c', &u64::from(value).to_le_bytes())
    }

    fn visit_str<E: Error>(mut self, value: &str) -> Result<(), E> {
        self.sized(b's', value.as_bytes())
    }

    fn visit_bytes<E: Error>(mut self, value: &[u8]) -> Result<(), E> {
        self.sized(b'b', value)
    }

    fn visit_none<E: Error>(mut self) -> Result<(), E> {
        self.event(b'n', &[])
    }

    fn visit_unit<E: Error>(mut self) -> Result<(), E> {
        self.event(b'u', &[])
    }

    fn visit_some<D: Deserializer<'de>>(mut self, inner: D) -> Result<(), D::Error> {
        self.event(b'S', &[])?;
        self.deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.event(b'[', &[])?;
        while items.next_element_seed(EventLog(self.0))?.is_some() {}
        self.event(b']', &[])
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.event(b'{', &[])?;
        while entries.next_key_seed(EventLog(self.0))?.is_some() {
            entries.next_value_seed(EventLog(self.0))?;
        }
        self.event(b'}', &[])
    }
}
