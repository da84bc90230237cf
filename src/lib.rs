//! Exact, fast 2D ball physics.

mod balls;
mod forces;
mod links;
mod population;
pub mod scene;
mod solver;
mod space;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod view;
#[cfg(target_arch = "wasm32")]
mod web;
mod world;

pub use glam::DVec2;
pub use scene::Scene;
pub use world::World;
