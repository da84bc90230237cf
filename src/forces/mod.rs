//! Forces that act at a distance.

pub(crate) mod attraction;
pub(crate) mod controls;
pub(crate) mod drag;
pub(crate) mod fields;
pub(crate) mod nudges;
pub(crate) mod spin_drag;

use crate::{
    balls::Balls,
    model::{Settings, Wall},
};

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

/// Into how many equal substeps the time that is `left` divides, if none is to exceed `longest`.
pub(crate) fn shares(left: f64, longest: f64) -> f64 {
    // Rounding in `left` must not add a substep.
    (left / longest * (1.0 - 1e-9)).ceil().max(1.0)
}

/// Whether a contact or a link, and not only its acceleration, decides how a ball moves. False for a pinned ball.
fn is_constrained(balls: &Balls, slot: usize) -> bool {
    let coasting = balls.coasting[slot];
    (balls.rest[slot].held || coasting.linked || coasting.supported || is_asleep(balls, slot)) && !balls.is_pinned(slot)
}

fn is_asleep(balls: &Balls, slot: usize) -> bool {
    balls.rest[slot].island != 0
}
