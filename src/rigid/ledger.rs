//! What contacts and impacts have done in a drift, for whoever asks. Both solvers keep one, and neither reads it.

use glam::DVec2;

use super::{Cached, Speed, Who};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manner {
    /// An impact after which the two part.
    Bounce,
    /// One after which they stay together, or an overlap.
    Landing,
    /// A load that lasts so long.
    Load(f64),
}

/// An impulse between two sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push<Side = Who> {
    pub sides: [Side; 2],
    /// From each side's centre to the point.
    pub arms: [DVec2; 2],
    /// From the first side to the second.
    pub normal: DVec2,
    /// On the second side: along the normal, and along its perpendicular.
    pub impulse: DVec2,
    /// Since the step began.
    pub time: f64,
    pub manner: Manner,
}

/// A sudden change of a thing's speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jolt {
    pub who: Who,
    pub time: f64,
    /// Its place and its angle.
    pub pose: Speed,
    pub before: Speed,
    pub after: Speed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// Whether anything at all is wanted: the pushes of everything, those of the `chosen`, or every jolt.
    pub is_open: bool,
    pub is_whole: bool,
    pub chosen: Vec<Who>,
    pub wants_jolts: bool,
    /// How many more pushes the step may book, and as many jolts.
    pub room: usize,
    /// From the start of the step to that of the interval.
    pub offset: f64,
    pub pushes: Vec<Push>,
    pub jolts: Vec<Jolt>,
    /// The contacts that have woken in the middle of the step, each with for how long it had slept in it.
    pub woken: Vec<(Cached, f64)>,
}

impl Ledger {
    pub fn wants(&self, sides: [Who; 2]) -> bool {
        (self.is_whole || self.chosen.iter().any(|chosen| sides.contains(chosen))) && self.pushes.len() < self.room
    }

    pub fn note_jolt(&mut self, jolt: Jolt) {
        self.jolts.extend((self.wants_jolts && self.jolts.len() < self.room).then_some(jolt));
    }

    /// Two sides touch `now`, though with no impulse.
    pub fn note_touch(&mut self, sides: [Who; 2], now: f64) {
        let (zero, time) = (DVec2::ZERO, self.offset + now);
        let touch = Push { sides, arms: [zero; 2], normal: zero, impulse: zero, time, manner: Manner::Landing };
        self.pushes.extend((self.is_whole && self.wants(sides)).then_some(touch));
    }

    pub fn note_woken(&mut self, contact: Cached, now: f64) {
        if self.wants(contact.who) {
            self.woken.push((contact, self.offset + now));
        }
    }
}
