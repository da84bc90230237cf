//! The types of the first release, which programs build and match exhaustively, as a layer over [`crate::engine`].
//!
//! Nothing here changes when the engine's types grow, and the engine does not use it, so no wasm holds it.

mod convert;
mod edit;
pub mod scene;
mod world;

pub use self::{
    edit::{Brush, Edit},
    world::{Impact, Struck, World},
};
