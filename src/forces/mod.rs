//! Forces that act at a distance.

pub(crate) mod attraction;
pub(crate) mod controls;
pub(crate) mod drag;
pub(crate) mod fields;
pub(crate) mod nudges;
pub(crate) mod spin_drag;

use crate::{
    balls::{Balls, Coasting, Rest},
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
    is_held(balls.rest[slot], balls.coasting[slot]) && !balls.is_pinned(slot)
}

/// The same for one that is not pinned, from its marks.
#[inline(always)]
fn is_held(rest: Rest, coasting: Coasting) -> bool {
    rest.held || coasting.linked || coasting.supported || rest.island != 0
}

fn is_asleep(balls: &Balls, slot: usize) -> bool {
    balls.rest[slot].island != 0
}
