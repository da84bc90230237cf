//! The JSON shapes that fields take, where serde's own are too lenient: it would read a list as a struct, and `null`
//! (which is what `JSON.stringify` makes of NaN) as a number left out.
//!
//! Many fields share each reader, so inlining them would swell the wasm for no gain.

use std::{fmt, marker::PhantomData};

use glam::DVec2;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use super::limits;

/// `[x, y]`, for `#[serde(with)]`.
pub(super) struct Vector;

impl Vector {
    #[inline(never)]
    pub fn serialize<S: Serializer>(vector: &DVec2, serializer: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(serializer)
    }

    #[inline(never)]
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
        deserializer.deserialize_seq(Self)
    }
}

impl<'de> Visitor<'de> for Vector {
    type Value = DVec2;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("[x, y]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<DVec2, A::Error> {
        pair(items).map(DVec2::from_array)
    }
}

/// `[x, y]` or nothing, for `#[serde(with)]`.
pub(super) struct OptionalVector;

impl OptionalVector {
    pub fn serialize<S: Serializer>(vector: &Option<DVec2>, serializer: S) -> Result<S::Ok, S::Error> {
        vector.map(|vector| vector.to_array()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<DVec2>, D::Error> {
        Vector::deserialize(deserializer).map(Some)
    }
}

pub(super) fn pair<'de, A: SeqAccess<'de>>(mut items: A) -> Result<[f64; 2], A::Error> {
    match (items.next_element()?, items.next_element()?, items.next_element::<IgnoredAny>()?) {
        (Some(first), Some(second), None) => Ok([first, second]),
        _ => Err(A::Error::custom("must hold exactly two numbers")),
    }
}

struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        object(deserializer).map(Self)
    }
}

/// An object, and nothing else.
#[inline(never)]
pub(super) fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct Fields<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
        type Value = T;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(fields))
        }
    }

    deserializer.deserialize_map(Fields(PhantomData))
}

/// An object, or `null` for none.
pub(super) fn optional<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Object(value)| value))
}

/// An object, or `null` for the default.
pub(super) fn object_or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    optional(deserializer).map(Option::unwrap_or_default)
}

/// A value that may be left out, but may not be `null`.
#[inline(never)]
pub(super) fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A list of objects. One that is too long is refused before it fills the memory.
pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Items<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(Object(item)) = items.next_element()? {
                if list.len() == limits::BALLS {
                    return Err(A::Error::custom(super::check::too_many(limits::BALLS)));
                }
                if list.len() == list.capacity() {
                    // Each outgrown block stays in a wasm memory. Doubling would leave as much behind as the list.
                    list.reserve_exact((3 * list.len()).clamp(1, limits::BALLS - list.len()));
                }
                list.push(item);
            }
            Ok(list)
        }
    }

    deserializer.deserialize_seq(Items(PhantomData))
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Negative zero is written out, so that a save keeps every bit.
pub(super) fn is_zero(value: &f64) -> bool {
    value.to_bits() == 0
}

pub(super) fn is_origin(vector: &DVec2) -> bool {
    is_zero(&vector.x) && is_zero(&vector.y)
}
