//! What is to happen in an interval, in order of time.

use std::{cmp::Reverse, collections::BinaryHeap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An island takes a substep.
    Tick,
    /// A pair may meet.
    Touch,
    /// A rope goes taut.
    Snap,
    /// A shaken body needs its next piece of path.
    Shake,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub kind: Kind,
    /// Of the island, the pair, the tie or the mover.
    pub index: u32,
    /// That of the island or the pair. If it has changed, the event is out of date.
    pub version: u32,
}

#[derive(Debug, Default)]
pub(super) struct Events {
    all: Vec<Event>,
    /// The bits of the time, which sort as it does, and the index in `all`.
    due: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Events {
    pub fn clear(&mut self) {
        self.all.clear();
        self.due.clear();
    }

    #[inline(never)]
    pub fn push(&mut self, time: f64, kind: Kind, index: u32, version: u32) {
        self.due.push(Reverse((time.abs().to_bits(), self.all.len() as u32)));
        self.all.push(Event { kind, index, version });
    }

    #[inline(always)]
    pub fn next_time(&self) -> f64 {
        self.due.peek().map_or(f64::INFINITY, |next| f64::from_bits(next.0.0))
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.due.pop().map(|Reverse((_, index))| self.all[index as usize])
    }
}
