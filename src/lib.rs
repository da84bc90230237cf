//! Exact, fast 2D physics of balls, bodies and joints.
//!
//! Everything is in [`engine`]. A [`Scene`](engine::Scene) says what there is, a [`World`](engine::World) runs it, and
//! an [`Edit`](engine::Edit) changes it between steps.
//!
//! ```
//! use carom::engine::World;
//!
//! let mut world = World::load(r#"{
//!     "version": 1,
//!     "gravity": [0, -9.81],
//!     "balls": [{ "position": [0, 10], "radius": 0.1 }]
//! }"#)?;
//! for _ in 0..60 {
//!     world.step();
//! }
//! let height = world.ball(0).unwrap().position.y;
//! assert!((height - (10.0 - 9.81 / 2.0)).abs() < 1e-9);
//! # Ok::<(), carom::engine::SceneError>(())
//! ```
//!
//! [`World::totals`](engine::World::totals) gives energy and momentum, and [`World::save`](engine::World::save) a text
//! from which [`World::load`](engine::World::load) goes on bit for bit. The same scene gives the same bits natively and
//! in every browser. `examples/csv.rs` runs a scene file from the command line.
//!
//! The names outside [`engine`] are those of the first release, which knows only balls. They keep their exact shapes,
//! run on the same engine, and gain nothing.

#![warn(missing_docs, unsafe_code)]
// The unit tests run natively, so `wasm-pack test` need not compile the crate a second time for them.
#![cfg(not(all(test, target_arch = "wasm32")))]

mod balls;
mod bodies;
mod cholesky;
mod collision;
mod disjoint_sets;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod editor;
pub mod engine;
mod forces;
mod frozen;
mod geometry;
#[cfg(test)]
mod kit;
#[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod lab;
mod links;
mod lots;
mod math;
mod model;
mod parallel;
#[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod part;
mod population;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod render;
mod rigid;
mod sample;
#[cfg(test)]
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

pub use engine::{DVec2, Energy, SceneError, Side, Totals, Warning, WarningKind};
pub use frozen::{Brush, Edit, Impact, Struck, World, scene, scene::Scene};
// For the benchmark.
#[cfg(feature = "threads")]
#[doc(hidden)]
pub use parallel::watch_sharing;
// For the tests that run in a browser.
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use web::Runner;
