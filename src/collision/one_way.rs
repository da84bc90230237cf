//! What a one-way wall stops.
//!
//! Nothing is remembered of who came from where. A thing that is on its way through lies on the wrong side of the wall, or
//! deep in it, and goes on passing until that is no longer so.

use glam::DVec2;

use crate::tuning::impacts::{CATCHING_DEPTH, LEAST_FACING};

/// Whether a wall whose solid side is `facing` that way lets a thing pass. The thing lies `outward` from it, across a `gap`
/// that is given over the thing's size.
pub(crate) fn lets_pass(facing: DVec2, outward: DVec2, gap: f64) -> bool {
    facing.dot(outward) < LEAST_FACING || gap < -CATCHING_DEPTH
}
