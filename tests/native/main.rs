//! The laws that the engine keeps, checked through its public surface.

#![cfg(not(target_arch = "wasm32"))]

#[macro_use]
mod kit;

mod attraction;
mod building;
mod drag;
mod edits;
mod extremes;
mod fields;
mod fills;
mod frozen;
mod games;
mod impacts;
mod links;
mod looks;
mod machines;
mod mixtures;
mod motion;
mod piles;
mod population;
mod refusals;
mod saves;
mod scenes;
mod strain;
