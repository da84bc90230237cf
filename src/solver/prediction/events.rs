//! The impacts to come, in order of time.
//!
//! They wait in buckets of time, and only the current bucket's are kept in order (a calendar queue: Brown, 1988).

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::collision::Other;

/// In a gas, about a third of all neighbours meet in a step, which makes a handful of events to a bucket.
const PAIRS_PER_BUCKET: usize = 8;
const END: u32 = u32::MAX;

/// A touch that will happen unless either side's path changes first.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Event {
    pub time: f64,
    pub slot: u32,
    pub other: Other,
    /// The sum of the two paths' versions, which only ever grow.
    pub version: u32,
    /// The next of its bucket.
    next: u32,
}

impl Event {
    #[inline(always)]
    pub fn new(time: f64, slot: usize, other: Other, version: u32) -> Self {
        Self { time: time.abs(), slot: slot as u32, other, version, next: END }
    }

    pub fn news(time: f64) -> Self {
        Self::new(time, 0, Other::NOTHING, 0)
    }

    /// The same one twice, if it is with a wall.
    #[inline(always)]
    pub fn slots(&self) -> [u32; 2] {
        [self.slot, self.other.slot().map_or(self.slot, |second| second as u32)]
    }
}

#[derive(Debug, Default)]
pub(in crate::solver) struct Events {
    all: Vec<Event>,
    /// Each bucket's latest event.
    buckets: Vec<u32>,
    buckets_per_time: f64,
    opened: usize,
    /// The events of the opened buckets: the bits of the time, which sort as it does, and the index in `all`.
    due: BinaryHeap<Reverse<(u64, u32)>>,
    /// Where `all` may be written over.
    spent: Vec<u32>,
    coming: Vec<u32>,
}

impl Events {
    /// Starts over, for about so many `pairs` of neighbours in an interval that lasts until `end`.
    pub fn begin(&mut self, pairs: usize, end: f64) {
        self.all.clear();
        self.spent.clear();
        self.due.clear();
        self.buckets.clear();
        self.buckets.resize(1 + pairs / PAIRS_PER_BUCKET, END);
        (self.buckets_per_time, self.opened) = ((self.buckets.len() - 1) as f64 / end, 0);
    }

    #[inline(always)]
    fn bucket(&self, time: f64) -> usize {
        ((time * self.buckets_per_time) as usize).min(self.buckets.len() - 1)
    }

    #[inline(always)]
    pub fn push(&mut self, time: f64, slot: usize, other: Other, version: u32) {
        self.add(Event::new(time, slot, other, version));
    }

    pub fn add(&mut self, mut event: Event) {
        let bucket = self.bucket(event.time);
        let index = self.spent.pop().unwrap_or(self.all.len() as u32);
        if bucket < self.opened {
            self.due.push(Reverse((event.time.to_bits(), index)));
        } else {
            event.next = std::mem::replace(&mut self.buckets[bucket], index);
        }
        match self.all.get_mut(index as usize) {
            Some(place) => *place = event,
            None => self.all.push(event),
        }
    }

    /// The slots of every event, in the order in which they came. None must have been taken yet.
    pub fn slots(&mut self) -> &[u32] {
        self.coming.clear();
        self.coming.extend(self.all.iter().flat_map(Event::slots));
        &self.coming
    }

    /// Takes the next event, if it is due by `time`. `read_ahead` is shown the slots of events a little before their
    /// turn.
    #[inline(always)]
    pub fn pop(&mut self, time: f64, mut read_ahead: impl FnMut(&[u32])) -> Option<Event> {
        while self.due.is_empty() && self.opened <= self.bucket(time) {
            let mut index = self.buckets[self.opened];
            self.opened += 1;
            self.coming.clear();
            while let Some(event) = self.all.get(index as usize) {
                self.due.push(Reverse((event.time.to_bits(), index)));
                self.coming.extend(event.slots());
                index = event.next;
            }
            read_ahead(&self.coming);
        }
        self.due.peek().filter(|next| next.0.0 <= time.to_bits())?;
        let Reverse((_, index)) = self.due.pop()?;
        self.spent.push(index);
        Some(self.all[index as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_come_in_order_of_time_even_if_pushed_into_an_open_bucket() {
        let mut events = Events::default();
        events.begin(4 * PAIRS_PER_BUCKET, 1.0);
        [0.9, 0.1, 0.6, 0.2].into_iter().for_each(|time| events.push(time, 0, Other::NOTHING, 0));
        assert_eq!(events.pop(0.5, |_| {}).map(|event| event.time), Some(0.1));
        events.push(0.15, 0, Other::NOTHING, 0);
        let mut due =
            |time| std::iter::from_fn(|| events.pop(time, |_| {})).map(|event| event.time).collect::<Vec<_>>();
        assert_eq!(due(0.5), [0.15, 0.2]);
        assert_eq!(due(1.0), [0.6, 0.9]);
    }
}
