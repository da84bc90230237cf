//! Writes the JSON that serde_json does. This cannot fail, so no type carries code to hand an error on.

use serde::{Serialize, Serializer, ser};

#[derive(Default)]
pub(super) struct Writer(pub String);

#[derive(Debug, thiserror::Error)]
pub(super) enum Never {}

impl ser::Error for Never {
    fn custom<T>(_: T) -> Self {
        unreachable!("no type refuses to be written")
    }
}

type Written<T = ()> = Result<T, Never>;

impl Writer {
    #[inline(never)]
    fn put(&mut self, text: &str) -> Written<&mut Self> {
        self.0.push_str(text);
        Ok(self)
    }

    /// Ends an object, a list or a value that has no parts.
    fn last(&mut self, text: &str) -> Written {
        self.put(text).map(drop)
    }

    #[inline(never)]
    fn comma(&mut self) -> Written<&mut Self> {
        if matches!(self.0.as_bytes(), [.., b'{' | b'[']) { Ok(self) } else { self.put(",") }
    }

    /// The name of a field or a variant, which needs no escapes.
    #[inline(never)]
    fn key(&mut self, name: &str) -> Written<&mut Self> {
        self.comma()?.put("\"")?.put(name)?.put("\":")
    }
}

macro_rules! numbers {
    ($($method:ident $kind:ty => $wide:ident),*) => {$(
        fn $method(self, number: $kind) -> Written {
            self.$wide(number.into())
        }
    )*};
}

impl Serializer for &mut Writer {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(serialize_i8 i8 => serialize_i64, serialize_i16 i16 => serialize_i64, serialize_i32 i32 => serialize_i64);
    numbers!(serialize_u8 u8 => serialize_u64, serialize_u16 u16 => serialize_u64, serialize_u32 u32 => serialize_u64);

    fn serialize_i64(self, number: i64) -> Written {
        self.put(if number < 0 { "-" } else { "" })?.serialize_u64(number.unsigned_abs())
    }

    fn serialize_u64(self, number: u64) -> Written {
        self.last(itoa::Buffer::new().format(number))
    }

    fn serialize_f32(self, number: f32) -> Written {
        if number.is_finite() { self.last(zmij::Buffer::new().format_finite(number)) } else { self.serialize_unit() }
    }

    fn serialize_f64(self, number: f64) -> Written {
        if number.is_finite() { self.last(zmij::Buffer::new().format_finite(number)) } else { self.serialize_unit() }
    }

    fn serialize_bool(self, value: bool) -> Written {
        self.last(if value { "true" } else { "false" })
    }

    fn serialize_char(self, letter: char) -> Written {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Written {
        self.put("\"")?;
        for letter in text.chars() {
            match letter {
                '"' => self.put("\\\""),
                '\\' => self.put("\\\\"),
                '\u{8}' => self.put("\\b"),
                '\t' => self.put("\\t"),
                '\n' => self.put("\\n"),
                '\u{c}' => self.put("\\f"),
                '\r' => self.put("\\r"),
                ..' ' => self.put(&format!("\\u00{:02x}", letter as u8)),
                _ => self.put(letter.encode_utf8(&mut [0; 4])),
            }?;
        }
        self.last("\"")
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Written {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        self.last("null")
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Written {
        value.serialize(self.put("{")?.key(variant)?)?;
        self.last("}")
    }

    fn serialize_seq(self, _: Option<usize>) -> Written<Self> {
        self.put("[")
    }

    fn serialize_tuple(self, _: usize) -> Written<Self> {
        self.put("[")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Written<Self> {
        self.put("[")
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Written<Self> {
        self.put("{")?.key(variant)?.put("[")
    }

    fn serialize_map(self, _: Option<usize>) -> Written<Self> {
        self.put("{")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Written<Self> {
        self.put("{")
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Written<Self> {
        self.put("{")?.key(variant)?.put("{")
    }
}

/// What serde asks of a list or a struct that has been opened.
macro_rules! members {
    ($($kind:ident $method:ident($($name:ident)?) $start:ident $end:literal,)*) => {$(
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = Never;

            // Many fields share each type.
            #[inline(never)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Written {
                value.serialize(self.$start($($name)?)?)
            }

            fn end(self) -> Written {
                self.last($end)
            }
        }
    )*};
}

members! {
    SerializeSeq serialize_element() comma "]",
    SerializeTuple serialize_element() comma "]",
    SerializeTupleStruct serialize_field() comma "]",
    SerializeTupleVariant serialize_field() comma "]}",
    SerializeStruct serialize_field(name) key "}",
    SerializeStructVariant serialize_field(name) key "}}",
}

impl ser::SerializeMap for &mut Writer {
    type Ok = ();
    type Error = Never;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        let start = self.comma()?.0.len();
        key.serialize(&mut **self)?;
        if !self.0.ends_with('"') {
            // A number.
            self.0.insert(start, '"');
            self.put("\"")?;
        }
        self.last(":")
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        value.serialize(&mut **self)
    }

    fn end(self) -> Written {
        self.last("}")
    }
}
