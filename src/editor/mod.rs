//! What a person builds, the run of it, the way back through both, and the tools. All plain data, with no DOM.
//!
//! [`state::Editor`] is what a tool works on, and [`session::Session`] the one door to the world.

#[cfg(feature = "sandbox")]
mod amendment;
#[cfg(feature = "sandbox")]
mod building;
pub(crate) mod clock;
#[cfg(feature = "sandbox")]
pub(crate) mod figure;
mod grip;
#[cfg(feature = "sandbox")]
pub(crate) mod inspector;
#[cfg(feature = "sandbox")]
mod linkage;
#[cfg(feature = "sandbox")]
mod motor;
#[cfg(feature = "sandbox")]
mod picking;
pub(crate) mod pointer;
#[cfg(feature = "sandbox")]
pub(crate) mod recovery;
mod room;
#[cfg(feature = "sandbox")]
pub(crate) mod selection;
pub(crate) mod session;
#[cfg(feature = "sandbox")]
pub(crate) mod snapping;
pub(crate) mod state;
#[cfg(feature = "sandbox")]
mod strengths;
#[cfg(feature = "sandbox")]
mod surface;
pub(crate) mod template;
#[cfg(feature = "sandbox")]
mod things;
pub(crate) mod tools;
#[cfg(feature = "sandbox")]
pub(crate) mod typing;
#[cfg(feature = "sandbox")]
pub(crate) mod work;
#[cfg(feature = "sandbox")]
pub(crate) mod world_settings;
