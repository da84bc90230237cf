//! A world on a screen: time and input go to the editor, and a picture comes back.

mod composing;
#[cfg(feature = "sandbox")]
mod cursor;
pub(crate) mod embed;
#[cfg(feature = "sandbox")]
mod keyboard;
mod pacing;
#[cfg(feature = "sandbox")]
pub(crate) mod parcel;
mod pointers;
mod rest;
mod sound;
pub(crate) mod state;
#[cfg(feature = "sandbox")]
pub(crate) mod status;
mod steering;
#[cfg(feature = "sandbox")]
mod travel;
