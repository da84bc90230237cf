//! The bounces that were taken ahead of their turn, so that they can be undone (as in Jefferson's Time Warp, 1985).

use glam::DVec2;

use super::events::Events;
use crate::{
    collision::Other,
    solver::{
        context::Context,
        report::{Impact, Report},
    },
};

/// A ball as it was before a bounce.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    position: DVec2,
    velocity: DVec2,
    clock: f64,
    spin: f64,
    partner: u32,
    /// Its entry before this one.
    earlier: u32,
}

#[derive(Debug, Default)]
pub(in crate::solver) struct UndoLog {
    /// A blank, and then two for each bounce.
    entries: Vec<Entry>,
    /// If impacts are logged, one for each bounce. Those that are undone have no finite time.
    pub impacts: Vec<Impact>,
    /// How long the step's log of impacts was when this one opened.
    logged: usize,
    /// The slots that have been found to be ahead of the present.
    pub(super) ahead: Vec<u32>,
    /// Whether bounces are being taken ahead of their turn, so that a ball's past may still matter.
    pub open: bool,
    /// The impacts that have been put off or undone.
    pub setbacks: usize,
}

impl UndoLog {
    pub fn begin(&mut self, report: &Report) {
        self.entries.clear();
        self.entries.push(Entry::default());
        (self.open, self.setbacks, self.logged) = (true, 0, report.log.len());
    }

    pub fn bounces(&self) -> usize {
        self.entries.len() / 2
    }

    /// Writes down two balls that are about to bounce.
    #[inline(always)]
    pub fn write(&mut self, cx: &mut Context, slot: usize, second: usize) {
        for (slot, partner) in [(slot, second as u32), (second, slot as u32)] {
            let flight = &mut cx.flights[slot];
            let (path, earlier) = (&flight.path, std::mem::replace(&mut flight.entry, self.entries.len() as u32));
            let (position, velocity, clock) = (path.position, path.velocity, path.clock);
            self.entries.push(Entry { position, velocity, clock, spin: cx.balls.spin[slot], partner, earlier });
        }
    }

    /// Undoes the bounces that the ball in `slot` has made after the `present`, and lists its partners as ahead.
    pub(super) fn undo(&mut self, cx: &mut Context, slot: u32, present: f64) {
        let flight = &mut cx.flights[slot as usize];
        while flight.is_ahead_of(present) {
            let entry = self.entries[flight.entry as usize];
            if let Some(impact) = self.impacts.get_mut((flight.entry as usize - 1) / 2) {
                impact.time = f64::INFINITY;
            }
            (flight.path.position, flight.path.velocity) = (entry.position, entry.velocity);
            (flight.path.clock, flight.entry, flight.hits) = (entry.clock, entry.earlier, flight.hits - 1);
            cx.balls.spin[slot as usize] = entry.spin;
            self.ahead.push(entry.partner);
            if slot < entry.partner {
                cx.report.impacts -= 1;
                self.setbacks += 1;
            }
        }
    }

    /// Puts the bounces that stand into the step's log, in order of time. `queue` does the sorting.
    pub fn report(&mut self, cx: &mut Context, queue: &mut Events) {
        if self.impacts.is_empty() {
            return;
        }
        self.impacts.extend(cx.report.log.drain(self.logged..));
        queue.begin(self.impacts.len(), cx.offset + cx.end);
        for (index, impact) in self.impacts.iter().enumerate().filter(|(_, impact)| impact.time.is_finite()) {
            queue.push(impact.time, index, Other::NOTHING, 0);
        }
        while cx.report.has_room()
            && let Some(event) = queue.pop(f64::MAX, |_| {})
        {
            cx.report.log.push(self.impacts[event.slot as usize]);
        }
        self.impacts.clear();
    }
}
