//! A work and the moment of its run, as the text that the page stores. Every later release must read it.
//!
//! It has five lines:
//!
//! 1. The work's [`Footing`](crate::editor::work::Footing), as JSON.
//! 2. The save of the start.
//! 3. The save of the moment.
//! 4. How the moment was seen and what had been measured by then, as JSON.
//! 5. The lab's samples, as little-endian `f64` in base64.
//!
//! The last two only spare the user some trouble, so a work opens without them if they cannot be read.

mod outlook;
pub(crate) mod packing;
mod sketch;
#[cfg(test)]
mod tests;
mod unpacking;
