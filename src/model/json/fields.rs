//! Hands serde the keys of an object in the order of a struct's fields, as if they were a list.
//!
//! The code that serde derives for a list is half the size of that for an object, so the npm package reads its structs
//! this way. Each of them refuses unknown keys, and says `default` of every key that may be left out.

use serde::de::{DeserializeSeed, Error, SeqAccess};

use super::{
    reader::{Read, Reader},
    refusal::Refusal,
    tokens::{self, Tokens},
};

pub(super) struct Fields<'a, 'de> {
    reader: &'a mut Reader<'de>,
    names: &'static [&'static str],
    /// Where the value of each field stands, if it is given.
    values: Vec<Option<Tokens<'de>>>,
    after: Tokens<'de>,
    taken: usize,
}

impl<'a, 'de> Fields<'a, 'de> {
    #[inline(never)]
    pub fn open(reader: &'a mut Reader<'de>, names: &'static [&'static str]) -> Read<Self> {
        reader.token(b"{", "an object")?;
        let (mut tokens, mut values) = (reader.tokens.clone(), vec![None; names.len()]);
        while tokens.peek() != b'}' {
            let key = tokens::string(tokens.next());
            let Some(index) = names.iter().position(|name| *name == key) else {
                return Err(Refusal(Refusal::unknown_field(&key, names).0.within(&key)));
            };
            if values[index].replace(tokens.clone()).is_some() {
                return Err(Refusal::duplicate_field(names[index]));
            }
            tokens.skip_value();
        }
        tokens.next();
        Ok(Self { reader, names, values, after: tokens, taken: 0 })
    }

    /// Moves the reader past the object, and says where in it a refusal arose.
    #[inline(never)]
    pub fn close(self, refusal: Option<&mut Refusal>) {
        self.reader.tokens = self.after;
        let Some(refusal) = refusal else { return };
        let name = self.names[self.taken - 1];
        *refusal = match self.values[self.taken - 1] {
            Some(_) => Refusal(refusal.0.clone().within(name)),
            None => Refusal::missing_field(name),
        };
    }

    /// Moves the reader to the next field, if that is given.
    #[inline(never)]
    fn advance(&mut self) -> bool {
        self.taken += 1;
        self.values[self.taken - 1].clone().map(|value| self.reader.tokens = value).is_some()
    }
}

impl<'de> SeqAccess<'de> for Fields<'_, 'de> {
    type Error = Refusal;

    // Many fields share each type.
    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        if self.advance() { seed.deserialize(&mut *self.reader).map(Some) } else { Ok(None) }
    }
}
