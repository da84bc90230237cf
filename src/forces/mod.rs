//! Forces that act at a distance.

pub(crate) mod attraction;
pub(crate) mod controls;
pub(crate) mod drag;

use crate::scene::{Settings, Wall};

/// What a force may know of the world besides its balls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings<'a> {
    pub settings: &'a Settings,
    pub walls: &'a [Wall],
    /// Whether every other acceleration of a free ball is independent of its path through the substep.
    pub steady: bool,
}

/// One substep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    /// The time since the step began.
    pub start: f64,
    pub duration: f64,
    /// Whether the step ends with it.
    pub last: bool,
}
