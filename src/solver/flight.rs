//! A ball's path through a broad-phase interval, and what the stages note about it meanwhile.

use crate::collision::Path;

/// The `body` of a ball that is not a solver body.
pub(super) const FREE: u32 = 0;
/// The `entry` of a ball that has made no bounce ahead of its turn.
pub(super) const UNWRITTEN: u32 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Moving,
    Pinned,
    Asleep,
    /// Waiting for the end of the interval, in a crowd with too many impacts.
    Stalled,
    /// Moved by the solver of bodies.
    Adopted,
    /// Merged into another.
    Gone,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Flight {
    pub path: Path,
    /// Goes up with every new swept bound, which outdates the ball's events and candidate pairs.
    pub version: u32,
    /// Its place in its group of solver bodies.
    pub body: u32,
    /// Its latest entry in the undo log.
    pub entry: u32,
    /// Its impacts in this interval, as far as they matter.
    pub hits: u8,
    pub state: State,
    /// Whether it may have been put inside something.
    pub placed: bool,
    /// The group of solver bodies that it is in.
    pub group: u8,
}

impl Flight {
    /// Whether the constraint solver moves it, substep by substep.
    #[inline(always)]
    pub fn is_body(&self) -> bool {
        self.body != FREE
    }

    /// Whether it has made a bounce that comes later than `time`.
    #[inline(always)]
    pub fn is_ahead_of(&self, time: f64) -> bool {
        (self.entry != UNWRITTEN) & (self.path.clock > time)
    }

    /// Something from each cache line that it lies in, for reading ahead.
    #[inline(always)]
    pub fn sample(&self) -> u32 {
        self.path.position.x.to_bits() as u32 ^ self.state as u32
    }

    /// Whether it moves, and along one parabola until it strikes something.
    #[inline(always)]
    pub fn is_flying(&self) -> bool {
        !self.is_body() & (self.state == State::Moving)
    }
}
