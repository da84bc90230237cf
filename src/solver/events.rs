//! The impacts to come, in order of time.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::collision::Other;

/// A touch that will happen unless either side's path changes first. Ties go by the fields' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Event {
    /// The bits of a time that is not negative, which sort as the time does.
    time: u64,
    pub slot: u32,
    pub other: Other,
    /// The sum of the two paths' versions, which only ever grow.
    pub version: u32,
}

impl Event {
    pub fn new(time: f64, slot: usize, other: Other, version: u32) -> Self {
        Self { time: time.abs().to_bits(), slot: slot as u32, other, version }
    }

    pub fn time(&self) -> f64 {
        f64::from_bits(self.time)
    }
}

#[derive(Debug, Default)]
pub(super) struct Events {
    heap: BinaryHeap<Reverse<Event>>,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        self.heap.push(Reverse(event));
    }

    /// Takes the next event, if it is due by `time`.
    pub fn pop(&mut self, time: f64) -> Option<Event> {
        self.heap.peek().filter(|next| next.0.time() <= time)?;
        self.heap.pop().map(|next| next.0)
    }
}
