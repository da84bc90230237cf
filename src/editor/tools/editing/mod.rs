//! The tools on the sandbox's rail.

mod brush;
pub(crate) mod choice;
pub(crate) mod emitter;
mod eraser;
mod grab;
mod link;
mod orbit;
mod pin;
#[cfg(test)]
mod tests;
mod wall;
