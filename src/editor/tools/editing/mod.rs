//! The tools on the sandbox's rail.

mod brush;
pub(crate) mod choice;
pub(crate) mod emitter;
mod eraser;
mod fields;
mod grab;
mod highlight;
mod joint;
mod link;
mod orbit;
mod pin;
mod select;
mod shape;
#[cfg(test)]
mod tests;
mod wall;
