//! Where the camera looks, and what to draw there, as plain data. Nothing here changes a world.

mod balls;
mod bodies;
pub(crate) mod camera;
pub(crate) mod charges;
pub(crate) mod dust;
pub(crate) mod fixtures;
pub(crate) mod forms;
pub(crate) mod framing;
pub(crate) mod joints;
#[cfg(feature = "sandbox")]
pub(crate) mod markers;
pub(crate) mod marks;
pub(crate) mod moment;
#[cfg(feature = "sandbox")]
mod outline;
pub(crate) mod pen;
pub(crate) mod picture;
#[cfg(feature = "sandbox")]
pub(crate) mod pushes;
pub(crate) mod regions;
pub(crate) mod rims;
pub(crate) mod sensors;
pub(crate) mod ships;
pub(crate) mod sprites;
pub(crate) mod swatches;
#[cfg(test)]
mod tests;
pub(crate) mod things;
pub(crate) mod tint;
pub(crate) mod trails;
