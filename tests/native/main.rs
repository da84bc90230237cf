//! The laws that the engine keeps, checked through its public surface.

#![cfg(not(target_arch = "wasm32"))]

mod attraction;
mod building;
mod drag;
mod edits;
mod extremes;
mod fills;
mod impacts;
mod kit;
mod links;
mod mixtures;
mod motion;
mod piles;
mod population;
mod saves;
mod scenes;
mod strain;
