//! Between a frozen type and the engine's type of the same name.

use glam::DVec2;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::engine::{Color, Orbit, Paint, Range, SceneError};

pub(super) trait Frozen: Sized {
    type Current: PartialEq + Serialize;

    /// Later keys get their defaults.
    fn thaw(&self) -> Self::Current;

    /// Later keys are left out.
    fn freeze(current: &Self::Current) -> Self;

    /// Refuses what [`freeze`](Self::freeze) would lose.
    fn whole(current: &Self::Current) -> Result<Self, SceneError> {
        let frozen = Self::freeze(current);
        let kept = frozen.thaw();
        if kept != *current {
            let [all, kept] = [current, &kept].map(|value| serde_json::to_value(value).unwrap_or_default());
            compare(&all, &kept)?;
        }
        Ok(frozen)
    }
}

/// Names the first place in `all` that `kept` lacks.
fn compare(all: &Value, kept: &Value) -> Result<(), SceneError> {
    match (all, kept) {
        // Ids that were once given to later kinds of thing are no loss.
        (Value::Object(all), Value::Object(kept)) => (all.iter().filter(|(key, _)| *key != "nextIds"))
            .try_for_each(|(key, all)| compare(all, kept.get(key).unwrap_or(&Value::Null)).map_err(|e| e.within(key))),
        (Value::Array(all), Value::Array(kept)) if all.len() == kept.len() => (all.iter().zip(kept).enumerate())
            .try_for_each(|(index, (all, kept))| compare(all, kept).map_err(|error| error.within_item("", index))),
        _ if all == kept => Ok(()),
        _ => Err(SceneError::new("", "the types of `carom::scene` cannot hold this; use those of `carom::engine`")),
    }
}

macro_rules! shared {
    ($($kind:ty),*) => {$(
        impl Frozen for $kind {
            type Current = Self;

            fn thaw(&self) -> Self {
                self.clone()
            }

            fn freeze(current: &Self) -> Self {
                current.clone()
            }
        }
    )*};
}

shared!(bool, u32, u64, f32, f64, String, Box<str>, Map<String, Value>, DVec2, Orbit, Range);

impl Frozen for Color {
    type Current = Paint;

    fn thaw(&self) -> Paint {
        (*self).into()
    }

    fn freeze(current: &Paint) -> Self {
        current.plain().unwrap_or(Self::SCENERY)
    }
}

impl<T: Frozen> Frozen for Option<T> {
    type Current = Option<T::Current>;

    fn thaw(&self) -> Self::Current {
        self.as_ref().map(T::thaw)
    }

    fn freeze(current: &Self::Current) -> Self {
        current.as_ref().map(T::freeze)
    }
}

impl<T: Frozen> Frozen for Box<T> {
    type Current = Box<T::Current>;

    fn thaw(&self) -> Self::Current {
        Box::new(T::thaw(self))
    }

    fn freeze(current: &Self::Current) -> Self {
        Box::new(T::freeze(current))
    }
}

impl<T: Frozen> Frozen for Vec<T> {
    type Current = Vec<T::Current>;

    fn thaw(&self) -> Self::Current {
        self.iter().map(T::thaw).collect()
    }

    fn freeze(current: &Self::Current) -> Self {
        current.iter().map(T::freeze).collect()
    }
}

/// Reads and writes a frozen type as the engine's own.
macro_rules! serde_as_current {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.thaw().serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::whole(&engine::$name::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Declares frozen structs. `$blank` is any value of the engine's type that has its later keys at their defaults.
macro_rules! structs {
    ($($(#[$derive:meta])? $name:ident = $blank:expr; { $($field:ident: $kind:ty,)* })*) => {$(
        #[doc = concat!("[`engine::", stringify!($name), "`], with the fields of the first release.")]
        #[derive(Clone, Debug, PartialEq)]
        $(#[$derive])?
        pub struct $name {
            $(
                #[doc = concat!("See [`field@engine::", stringify!($name), "::", stringify!($field), "`].")]
                pub $field: $kind,
            )*
        }

        impl Frozen for $name {
            type Current = engine::$name;

            #[allow(clippy::needless_update, reason = "some have not grown")]
            fn thaw(&self) -> Self::Current {
                engine::$name { $($field: self.$field.thaw(),)* ..$blank }
            }

            fn freeze(current: &Self::Current) -> Self {
                Self { $($field: Frozen::freeze(&current.$field),)* }
            }
        }

        super::convert::serde_as_current!($name);
    )*};
}

/// Declares frozen enums. The first variant is the default.
macro_rules! enums {
    ($($name:ident { $first:ident, $($variant:ident),* })*) => {$(
        #[doc = concat!("[`engine::", stringify!($name), "`], with the variants of the first release.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name {
            #[doc = concat!("See [`engine::", stringify!($name), "::", stringify!($first), "`].")]
            #[default]
            $first,
            $(
                #[doc = concat!("See [`engine::", stringify!($name), "::", stringify!($variant), "`].")]
                $variant,
            )*
        }

        impl Frozen for $name {
            type Current = engine::$name;

            fn thaw(&self) -> Self::Current {
                match self {
                    Self::$first => engine::$name::$first,
                    $(Self::$variant => engine::$name::$variant,)*
                }
            }

            fn freeze(current: &Self::Current) -> Self {
                match current {
                    $(engine::$name::$variant => Self::$variant,)*
                    _ => Self::$first,
                }
            }
        }

        super::convert::serde_as_current!($name);
    )*};
}

macro_rules! defaults {
    ($($name:ident),*) => {$(
        impl Default for $name {
            fn default() -> Self {
                Self::freeze(&Default::default())
            }
        }
    )*};
}

pub(super) use {defaults, enums, serde_as_current, structs};
