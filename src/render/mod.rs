//! Where the camera looks, and what to draw there, as plain data. Nothing here changes a world.

pub(crate) mod balls;
pub(crate) mod camera;
pub(crate) mod fixtures;
pub(crate) mod framing;
#[cfg(feature = "sandbox")]
pub(crate) mod markers;
pub(crate) mod marks;
pub(crate) mod moment;
pub(crate) mod pen;
pub(crate) mod picture;
pub(crate) mod ships;
pub(crate) mod tint;
pub(crate) mod trails;
