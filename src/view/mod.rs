//! A world on a screen: the camera, the frame clock, gestures and what to draw. All plain data, with no DOM.
//!
//! [`stage::Stage`] is the whole, and [`session::Session`] the one door to the world.

mod bench;
mod camera;
mod clock;
#[cfg(feature = "sandbox")]
mod cursor;
#[cfg(feature = "sandbox")]
pub(crate) mod dials;
pub(crate) mod embed;
mod framing;
mod helm;
#[cfg(test)]
mod kit;
#[cfg(feature = "sandbox")]
pub(crate) mod lab;
mod moment;
#[cfg(feature = "sandbox")]
pub(crate) mod picking;
pub(crate) mod picture;
pub(crate) mod pointers;
mod reshape;
mod session;
pub(crate) mod stage;
#[cfg(feature = "sandbox")]
pub(crate) mod status;
pub(crate) mod tools;
mod trails;
#[cfg(feature = "sandbox")]
mod travel;
