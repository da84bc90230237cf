//! Forces that act at a distance.

pub(crate) mod attraction;
pub(crate) mod controls;
pub(crate) mod drag;

/// One substep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    /// The time since the step began.
    pub start: f64,
    pub duration: f64,
    /// Whether the step ends with it.
    pub last: bool,
}
