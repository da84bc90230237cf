//! Hands valid JSON to serde, and notes the place of whatever is refused.
//!
//! serde_json with serde_path_to_error can do this, but their code is copied for each type that they read, and came
//! to a quarter of the npm package. Here a type is offered only the shape that it asks for, and the work that does
//! not depend on the type is shared.

use std::borrow::Cow;

use serde::{
    Deserializer,
    de::{
        DeserializeSeed, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, StrDeserializer},
    },
    forward_to_deserialize_any,
};

use super::{
    fields::Fields,
    refusal::Refusal,
    tokens::{self, Tokens},
};
use crate::model::{check::too_many, limits};

pub(super) type Read<T> = Result<T, Refusal>;

/// Bounds the recursion. `lab` meets its own, lower limit when it is checked.
const DEEPEST: usize = 2 * limits::NESTING;

pub(super) struct Reader<'de> {
    pub tokens: Tokens<'de>,
    pub depth: usize,
    /// A list that is to be read as empty: how much text is left after its `[`, and the tokens from its `]` on.
    pub hollow: Option<(usize, Tokens<'de>)>,
}

impl<'de> Reader<'de> {
    pub fn new(valid_json: &'de str) -> Self {
        Self { tokens: Tokens::new(valid_json), depth: 0, hollow: None }
    }

    /// The next token, which must begin with one of `firsts`.
    pub fn token(&mut self, firsts: &[u8], wanted: &str) -> Read<&'de str> {
        let (first, token) = (self.tokens.peek(), self.tokens.next());
        if firsts.contains(&first) { Ok(token) } else { Err(Refusal::expected(wanted, token)) }
    }

    fn number(&mut self) -> Read<f64> {
        let token = self.token(b"0123456789-", "a number")?;
        let number = tokens::number(token);
        if number.is_finite() { Ok(number) } else { Err(Refusal::expected("a finite number", token)) }
    }

    fn whole(&mut self, most: u64) -> Read<u64> {
        let token = self.tokens.next();
        // Other programs write `100.0` and `1e3`.
        let spelled_out = || Some(tokens::number(token)).filter(|&number| number as u64 as f64 == number);
        let whole = token.parse().ok().or_else(|| spelled_out().map(|number| number as u64));
        let whole = whole.filter(|&whole| whole <= most);
        whole.ok_or_else(|| Refusal::expected(&format!("a whole number from 0 to {most}"), token))
    }

    fn string(&mut self) -> Read<Cow<'de, str>> {
        self.token(b"\"", "a string").map(tokens::string)
    }

    fn open(&mut self, bracket: u8) -> Read<Members<'_, 'de>> {
        self.token(&[bracket], if bracket == b'{' { "an object" } else { "a list" })?;
        if self.depth == DEEPEST {
            return Err(Refusal::new(format!("nested deeper than the limit of {}", limits::NESTING)));
        }
        self.depth += 1;
        if let Some((_, end)) = self.hollow.take_if(|(left, _)| *left == self.tokens.left()) {
            self.tokens = end;
        }
        Ok(Members { reader: self, count: 0, key: "" })
    }
}

/// The inside of an object or a list.
struct Members<'a, 'de> {
    reader: &'a mut Reader<'de>,
    count: usize,
    /// The token of the latest key.
    key: &'de str,
}

impl Members<'_, '_> {
    /// Whether another follows. Too many are refused before they fill the memory.
    fn advance(&mut self) -> Read<bool> {
        if matches!(self.reader.tokens.peek(), b']' | b'}') {
            return Ok(false);
        }
        self.count += 1;
        if self.count > limits::BALLS { Err(Refusal::new(too_many(limits::BALLS))) } else { Ok(true) }
    }

    fn close(self) -> Read<()> {
        self.reader.depth -= 1;
        self.reader.token(b"]}", "nothing more").map(drop)
    }

    fn blame_key(&self, Refusal(error): Refusal) -> Refusal {
        Refusal(error.within(&tokens::string(self.key)))
    }

    fn blame_item(&self, Refusal(error): Refusal) -> Refusal {
        Refusal(error.within_item("", self.count - 1))
    }
}

impl<'de> MapAccess<'de> for Members<'_, 'de> {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if !self.advance()? {
            return Ok(None);
        }
        self.key = self.reader.tokens.next();
        seed.deserialize(StrDeserializer::new(&tokens::string(self.key))).map(Some).map_err(|e| self.blame_key(e))
    }

    // Many fields share each type.
    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(&mut *self.reader).map_err(|refusal| self.blame_key(refusal))
    }
}

impl<'de> SeqAccess<'de> for Members<'_, 'de> {
    type Error = Refusal;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if !self.advance()? {
            return Ok(None);
        }
        seed.deserialize(&mut *self.reader).map(Some).map_err(|refusal| self.blame_item(refusal))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.reader.tokens.clone().count_items())
    }
}

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.tokens.peek() {
            b'{' => self.deserialize_map(visitor),
            b'[' => self.deserialize_seq(visitor),
            b'"' => self.deserialize_str(visitor),
            b't' | b'f' => self.deserialize_bool(visitor),
            b'n' => self.token(b"n", "null").and_then(|_| visitor.visit_unit()),
            _ => match self.tokens.next_integer() {
                Some(integer) => visitor.visit_i64(integer),
                None => self.deserialize_f64(visitor),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.token(b"tf", "true or false")? == "true")
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u32(self.whole(u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u64(self.whole(limits::TALLY)?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(&self.string()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.tokens.peek() != b'n' {
            return visitor.visit_some(self);
        }
        self.tokens.next();
        visitor.visit_none()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let mut items = self.open(b'[')?;
        visitor.visit_seq(&mut items).and_then(|value| items.close().map(|()| value))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let mut fields = self.open(b'{')?;
        visitor.visit_map(&mut fields).and_then(|value| fields.close().map(|()| value))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        // Some of the sandbox's own structs pass over unknown keys, which only their own code can tell.
        if cfg!(feature = "sandbox") || !cfg!(target_arch = "wasm32") {
            return self.deserialize_map(visitor);
        }
        let mut fields = Fields::open(self, names)?;
        let mut value = visitor.visit_seq(&mut fields);
        fields.close(value.as_mut().err());
        value
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Read<V::Value> {
        // Only the sandbox has variants that hold something.
        let mut ahead = self.tokens.clone();
        if cfg!(feature = "sandbox") && ahead.next() == "{" && names.contains(&ahead.next().trim_matches('"')) {
            let mut fields = self.open(b'{')?;
            let value = visitor.visit_enum(MapAccessDeserializer::new(&mut fields))?;
            return fields.close().map(|()| value);
        }
        visitor.visit_enum(StrDeserializer::new(&self.string()?))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}
