//! Takes a large gas's bounces a patch at a time, since in order of time each one would miss the cache.
//!
//! Every such bounce is written down first. When something turns out to reach a ball before a bounce that it has made
//! already, that bounce is taken back, with all that followed from it. The result is that of the strict order, to the
//! bit, though impacts at one instant may swap places. Whatever is not a plain bounce waits for that order.

use glam::DVec2;

use super::{Impact, drift::Drift, events::Events, impact::read_for_impacts};
use crate::collision::Other;

/// The pairs of neighbours in a patch: few enough that their balls stay in the cache.
const PATCH: usize = 1536;
/// With fewer patches, everything stays there anyway.
const FEWEST_PATCHES: usize = 3;
/// Patches are given up once there is more than one setback for every so many bounces.
const BOUNCES_PER_SETBACK: usize = 3;
/// The entry of a ball that has made no bounce ahead of its turn.
pub(super) const UNWRITTEN: u32 = 0;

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
pub(super) struct Journal {
    /// A blank, and then two for each bounce.
    entries: Vec<Entry>,
    /// If impacts are logged, one for each bounce. Those that are taken back have no finite time.
    pub log: Vec<Impact>,
    /// How long the step's log was as the slice began.
    logged: usize,
    /// The slots that have been found to be ahead of the present.
    pub ahead: Vec<u32>,
    /// Whether a patch is being worked on, so that a ball's past may still matter.
    pub open: bool,
    /// The queue that is not in use: the patch's own, or meanwhile the slice's.
    waiting: Events,
    /// The impacts that have been put off or taken back.
    setbacks: usize,
}

impl Drift<'_> {
    /// Introduces the first of `pairs`, which come in order of place, and takes their bounces. Returns the others.
    #[inline(never)]
    pub fn take_patches<'a>(&mut self, mut pairs: &'a mut [(u32, u32)]) -> &'a mut [(u32, u32)] {
        let all_fly = self.work.pressed.held.len() == 1 && self.allows_free_bounces();
        if !all_fly || pairs.len() < FEWEST_PATCHES * PATCH {
            return pairs;
        }
        let journal = &mut self.work.journal;
        journal.entries.clear();
        journal.entries.push(Entry::default());
        (journal.open, journal.setbacks, journal.logged) = (true, 0, self.solver.report.log.len());
        std::mem::swap(&mut journal.waiting, &mut self.work.events);
        while !pairs.is_empty()
            && self.work.journal.setbacks * BOUNCES_PER_SETBACK <= self.work.journal.entries.len() / 2
        {
            let patch;
            (patch, pairs) = pairs.split_at_mut(pairs.len().min(PATCH));
            self.work.events.begin(PATCH, self.end);
            let ends = [patch[0].0, patch[patch.len() - 1].0];
            self.introduce_pairs(patch);
            let slots = self.work.events.slots();
            read_for_impacts(self.balls, slots);
            self.work.grid.read_rows(ends, slots);
            self.take_bounces();
            self.now = 0.0;
        }
        self.work.journal.open = false;
        std::mem::swap(&mut self.work.journal.waiting, &mut self.work.events);
        pairs
    }

    fn take_bounces(&mut self) {
        while let Some(event) = self.next_event(self.end) {
            let slot = event.slot as usize;
            if self.is_exhausted() || !event.other.slot().is_some_and(|second| self.bounce_freely(slot, second)) {
                self.work.journal.waiting.push(event.time, slot, event.other, event.version);
                self.work.journal.setbacks += 1;
            }
        }
    }

    /// Writes down two balls that are about to bounce.
    #[inline(always)]
    pub fn write_down(&mut self, slot: usize, second: usize) {
        for (slot, partner) in [(slot, second as u32), (second, slot as u32)] {
            let (flight, entries) = (&mut self.work.flights[slot], &mut self.work.journal.entries);
            let (path, earlier) = (&flight.path, std::mem::replace(&mut flight.entry, entries.len() as u32));
            let spin = self.balls.spin[slot];
            entries.push(Entry {
                position: path.position,
                velocity: path.velocity,
                clock: path.clock,
                spin,
                partner,
                earlier,
            });
        }
    }

    /// Takes back the bounces that either ball has made later than now.
    #[inline(always)]
    pub fn call_back(&mut self, slots: [usize; 2]) {
        if slots.iter().any(|&slot| self.work.flights[slot].is_ahead_of(self.now)) {
            self.work.journal.ahead.extend(slots.map(|slot| slot as u32));
            self.take_back();
        }
    }

    /// Does the same for every ball that is listed as ahead, and for those that this affects.
    #[cold]
    #[inline(never)]
    pub fn take_back(&mut self) {
        let present = self.now;
        while let Some(slot) = self.work.journal.ahead.pop() {
            let (flight, journal) = (&mut self.work.flights[slot as usize], &mut self.work.journal);
            if !flight.is_ahead_of(present) {
                continue;
            }
            while flight.is_ahead_of(present) {
                let entry = journal.entries[flight.entry as usize];
                if let Some(impact) = journal.log.get_mut((flight.entry as usize - 1) / 2) {
                    impact.time = f64::INFINITY;
                }
                (flight.path.position, flight.path.velocity) = (entry.position, entry.velocity);
                (flight.path.clock, flight.entry, flight.hits) = (entry.clock, entry.earlier, flight.hits - 1);
                self.balls.spin[slot as usize] = entry.spin;
                journal.ahead.push(entry.partner);
                if slot < entry.partner {
                    self.solver.report.impacts -= 1;
                    journal.setbacks += 1;
                }
            }
            // From where its path begins, so that its meetings are rounded as they would have been.
            self.now = flight.path.clock;
            self.look_around(slot as usize, None, present);
        }
        self.now = present;
    }

    /// Puts the patches' bounces in the step's log, in order of time.
    pub fn merge_logs(&mut self) {
        let (Journal { log, logged, waiting, .. }, report) = (&mut self.work.journal, &mut self.solver.report);
        if log.is_empty() {
            return;
        }
        log.extend(report.log.drain(*logged..));
        waiting.begin(log.len(), self.offset + self.end);
        for (index, impact) in log.iter().enumerate().filter(|(_, impact)| impact.time.is_finite()) {
            waiting.push(impact.time, index, Other::NOTHING, 0);
        }
        while report.has_room()
            && let Some(event) = waiting.pop(f64::MAX, |_| {})
        {
            report.log.push(log[event.slot as usize]);
        }
        log.clear();
    }
}
