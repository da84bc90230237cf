//! The JSON shapes that fields take, where serde's own will not do. For one, it would read `null` (which is what
//! `JSON.stringify` makes of NaN) as a number left out.
//!
//! Many fields share each reader, so inlining them would swell the wasm for no gain.

use std::{fmt, marker::PhantomData};

use glam::DVec2;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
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

/// A list of `[x, y]`, for `#[serde(with)]`.
pub(super) struct Vectors;

impl Vectors {
    pub fn serialize<S: Serializer>(vectors: &[DVec2], serializer: S) -> Result<S::Ok, S::Error> {
        bytemuck::cast_slice::<_, [f64; 2]>(vectors).serialize(serializer)
    }

    #[inline(never)]
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<DVec2>, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Point(#[serde(with = "Vector")] DVec2);

        Ok(Vec::<Point>::deserialize(deserializer)?.into_iter().map(|point| point.0).collect())
    }
}

pub(super) fn pair<'de, A: SeqAccess<'de>>(mut items: A) -> Result<[f64; 2], A::Error> {
    match (items.next_element()?, items.next_element()?, items.next_element::<f64>()?) {
        (Some(first), Some(second), None) => Ok([first, second]),
        _ => Err(A::Error::custom("must hold exactly two numbers")),
    }
}

/// An object, or `null` for the default.
pub(super) fn object_or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// A value that may be left out, but may not be `null`.
#[inline(never)]
pub(super) fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A list that may take much of the memory.
pub(super) fn long_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Items<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            // Each outgrown block would stay in a wasm memory, and serde's own lists trust a hint only up to a megabyte.
            let mut list = Vec::with_capacity(items.size_hint().unwrap_or(0).min(limits::BALLS));
            while let Some(item) = items.next_element()? {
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
pub(crate) fn is_zero(value: &f64) -> bool {
    value.to_bits() == 0
}

pub(super) fn one() -> f64 {
    1.0
}

pub(super) fn is_one(value: &f64) -> bool {
    *value == 1.0
}

pub(super) fn is_origin(vector: &DVec2) -> bool {
    is_zero(&vector.x) && is_zero(&vector.y)
}
