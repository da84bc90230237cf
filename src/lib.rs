//! Exact, fast 2D ball physics.
//!
//! A [`Scene`] says what there is, a [`World`] runs it, and an [`Edit`] changes it between steps.
//!
//! ```
//! use carom::{Scene, World};
//!
//! let scene = Scene::parse(r#"{
//!     "version": 1,
//!     "gravity": [0, -9.81],
//!     "balls": [{ "position": [0, 10], "radius": 0.1 }]
//! }"#)?;
//! let mut world = World::new(scene)?;
//! for _ in 0..60 {
//!     world.step();
//! }
//! let height = world.ball(0).unwrap().position.y;
//! assert!((height - (10.0 - 9.81 / 2.0)).abs() < 1e-9);
//! # Ok::<(), carom::SceneError>(())
//! ```
//!
//! [`World::totals`] gives energy and momentum, and [`World::save`] a text from which [`World::load`] goes on bit for
//! bit. The same scene gives the same bits natively and in every browser. `examples/csv.rs` runs a scene file from the
//! command line.

#![warn(missing_docs)]

mod balls;
mod bodies;
mod collision;
mod disjoint_sets;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod editor;
mod forces;
mod geometry;
#[cfg(test)]
mod kit;
#[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod lab;
mod links;
mod math;
pub mod model;
#[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod part;
mod population;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod render;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod schema;
mod solver;
mod space;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod stage;
mod tape;
mod tuning;
#[cfg(target_arch = "wasm32")]
mod web;
mod world;

pub use forces::controls::Brush;
pub use glam::DVec2;
pub use model::{self as scene, Scene, SceneError};
// For the tests that run in a browser.
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use web::Runner;
pub use world::{Edit, Energy, Impact, Side, Struck, Totals, Warning, WarningKind, World};
