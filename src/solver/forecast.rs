//! Keeps the list of coming impacts true to the balls' paths.
//!
//! Every ball stays inside its envelope, so only balls whose envelopes overlap can meet. When a path changes, that ball
//! alone gets a new envelope and looks for its neighbours again.

use super::{
    drift::{Drift, Workspace},
    flights::State,
    patches::UNWRITTEN,
};
use crate::{collision::Other, math::read_ahead, scene::Collisions};

/// When fewer than one ball in this many can move, those look for their neighbours, and the rest do not.
const FEW_MOVING: usize = 6;
/// Following a path that skims a surface costs as much as this many tests of neighbours.
const SKIM_TESTS: usize = 100;
/// A gas has about this many balls to a pair of neighbours.
const BALLS_PER_PAIR: usize = 4;
/// Pairs are fetched this many at a time.
const READ_AHEAD: usize = 64;

/// Two neighbours, of which at least one is held, so that their meeting is worked out anew at every tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    slot: u32,
    other: Other,
    version: u32,
    /// Whether they are pressed together.
    core: bool,
}

impl Drift<'_> {
    /// Works out every meeting that the paths lead to at the start of a slice.
    #[inline(never)]
    pub fn find_neighbours(&mut self, moving: usize) {
        self.work.watches.clear();
        self.work.events.begin(self.balls.len() / BALLS_PER_PAIR, self.end);
        self.work.near_fixtures.retain(|&(slot, _)| !self.work.flights[slot as usize].is_held());
        for body in 1..self.work.pressed.held.len() {
            let slot = self.work.pressed.held[body].slot;
            let (envelope, work) = (self.enclose(slot as usize), &mut self.work);
            work.grid.stage(slot as usize, envelope);
            work.fixtures.search(envelope, |other| work.near_fixtures.push((slot, other)));
        }
        for index in 0..self.work.near_fixtures.len() {
            let (slot, other) = self.work.near_fixtures[index];
            self.introduce_fixture(slot as usize, other, true);
        }
        if self.work.fixtures.allowance == 0 {
            // No ball can be sure of the walls in its way.
            self.solver.report.strained = true;
            (0..self.balls.len()).for_each(|slot| self.halt(slot));
        }
        if self.collisions != Collisions::None {
            self.solver.astir = moving * FEW_MOVING >= self.balls.len();
            self.find_pairs(!self.solver.astir);
        }
    }

    #[inline(never)]
    fn find_pairs(&mut self, few_moving: bool) {
        let work = &mut self.work;
        work.slots.clear();
        if few_moving {
            let moving = work.flights.iter().zip(0..).filter(|(flight, _)| flight.state == State::Moving);
            work.slots.extend(moving.map(|(_, slot): (_, u32)| slot));
        }
        work.pairs.clear();
        work.grid.sort();
        let in_order = work.grid.find_pairs(few_moving.then_some(&work.slots), &mut work.pairs);
        let mut pairs = std::mem::take(&mut self.work.pairs);
        let (in_order, scattered) = pairs.split_at_mut(in_order);
        self.introduce_pairs(scattered);
        let left = self.take_patches(in_order);
        self.introduce_pairs(left);
        self.work.pairs = pairs;
    }

    /// Takes note of neighbours at the opening of the slice.
    #[inline(never)]
    pub fn introduce_pairs(&mut self, pairs: &mut [(u32, u32)]) {
        for pairs in pairs.chunks_mut(READ_AHEAD) {
            for &(slot, second) in self.sift(pairs) {
                self.call_back([slot as usize, second as usize]);
                self.introduce_balls(slot as usize, second as usize, true);
            }
        }
    }

    /// Drops the pairs that plainly do not meet, or are plainly pressed together. The verdict takes no branch.
    fn sift<'a>(&self, pairs: &'a mut [(u32, u32)]) -> &'a [(u32, u32)] {
        let (flights, near, mut kept) = (&self.work.flights[..], self.period.nearness(), 0);
        read_ahead(pairs.iter().map(|&(a, b)| flights[a as usize].sample() ^ flights[b as usize].sample()));
        for index in 0..pairs.len() {
            let (first, second) = pairs[index];
            let (own, its) = (&flights[first as usize], &flights[second as usize]);
            let wanted = if own.is_held() | its.is_held() {
                !(its.is_held() & self.work.pressed.contacts.is_recent(own.body, Other::ball(second as usize)))
            } else {
                (own.entry != UNWRITTEN)
                    | (its.entry != UNWRITTEN)
                    | !own.path.plainly_misses(&its.path, self.end, near)
            };
            pairs[kept] = (first, second);
            kept += usize::from(wanted);
        }
        &pairs[..kept]
    }

    /// Gives a ball whose path has changed a new envelope, and works out its meetings anew, bar any with `except`.
    #[inline]
    pub fn search(&mut self, slot: usize, except: Option<usize>) {
        self.look_around(slot, except, self.now);
        if !self.work.journal.ahead.is_empty() {
            self.take_back();
        }
    }

    /// The same, but neighbours that are ahead of the `present` are only listed as such.
    #[inline(never)]
    pub fn look_around(&mut self, slot: usize, except: Option<usize>, present: f64) {
        self.work.flights[slot].version += 1;
        let (envelope, work) = (self.enclose(slot), &mut self.work);
        work.others.clear();
        work.fixtures.search(envelope, |other| work.others.push(other));
        while let Some(other) = self.work.others.pop() {
            self.introduce_fixture(slot, other, false);
        }
        if self.work.fixtures.allowance == 0 {
            self.solver.report.strained = true;
            self.halt(slot);
        }
        if self.collisions != Collisions::None {
            let work = &mut self.work;
            work.slots.clear();
            work.grid.replace(slot, envelope, work.journal.open, &mut work.slots);
            while let Some(second) = self.work.slots.pop() {
                if self.work.flights[second as usize].is_ahead_of(present) {
                    self.work.journal.ahead.push(second);
                } else if Some(second as usize) != except {
                    self.introduce_balls(slot, second as usize, false);
                }
            }
        }
    }

    /// Takes note of two neighbours, at the `opening` of the slice or later.
    #[inline(always)]
    fn introduce_balls(&mut self, slot: usize, second: usize, opening: bool) {
        let (own, its, other) = (&self.work.flights[slot], &self.work.flights[second], Other::ball(second));
        if !(own.is_flying() & its.is_flying()) {
            if own.is_held() | its.is_held() {
                let core = self.in_contact(slot, other);
                if !(core & own.is_held() & its.is_held()) && own.state != State::Gone && its.state != State::Gone {
                    self.add_watch(slot, other, core, opening);
                }
                return;
            }
            if !matches!(
                (own.state, its.state),
                (State::Moving, State::Pinned | State::Asleep) | (State::Pinned | State::Asleep, State::Moving)
            ) {
                return;
            }
        }
        let meeting = self.ball_meeting(own, its, 0.0, self.end);
        if opening {
            self.note_overlap(slot, other);
        }
        if let Some(time) = meeting {
            self.schedule(time, slot, other);
        }
    }

    fn introduce_fixture(&mut self, slot: usize, other: Other, opening: bool) {
        let flight = &self.work.flights[slot];
        if flight.is_held() {
            self.add_watch(slot, other, self.in_contact(slot, other), opening);
        } else if flight.state == State::Moving {
            if opening {
                self.note_overlap(slot, other);
            }
            self.predict(slot, other, false);
        }
    }

    fn add_watch(&mut self, slot: usize, other: Other, core: bool, opening: bool) {
        self.work.watches.push(Watch { slot: slot as u32, other, version: self.version(slot, other), core });
        if !opening {
            self.predict(slot, other, core);
        } else if !core {
            self.note_overlap(slot, other);
        }
    }

    /// Works out the meetings that the held balls' paths for this tick lead to.
    #[inline(never)]
    pub fn watch(&mut self) {
        let Workspace { flights, watches, slots: doubtful, grid, .. } = &mut self.work;
        grid.allowance = grid.allowance.saturating_sub(watches.len() / 2);
        if grid.allowance == 0 {
            watches.retain(|watch| watch.other.slot().is_none());
        }
        doubtful.resize(watches.len(), 0);
        let (end, near, mut kept, mut doubts) = (self.tick_end, self.period.nearness(), 0, 0);
        // As in `sift`.
        for index in 0..watches.len() {
            let watch = watches[index];
            let own = &flights[watch.slot as usize];
            let (version, misses) = watch.other.slot().map_or((0, false), |second| {
                (flights[second].version, own.path.plainly_misses(&flights[second].path, end, near))
            });
            let current = watch.version == own.version + version;
            (watches[kept], doubtful[doubts]) = (watch, kept as u32);
            kept += usize::from(current);
            doubts += usize::from(current & !misses);
        }
        watches.truncate(kept);
        for index in 0..doubts {
            let Watch { slot, other, core, .. } = self.work.watches[self.work.slots[index] as usize];
            self.predict(slot as usize, other, core);
        }
    }

    #[inline(always)]
    pub fn version(&self, slot: usize, other: Other) -> u32 {
        self.work.flights[slot].version + other.slot().map_or(0, |other| self.work.flights[other].version)
    }

    fn predict(&mut self, slot: usize, other: Other, core: bool) {
        if let Some(time) = self.meeting(slot, other, core) {
            self.schedule(time, slot, other);
        }
    }

    /// Looks for a later meeting of two things that have only skimmed each other now.
    pub fn predict_later(&mut self, slot: usize, other: Other) {
        self.work.grid.allowance = self.work.grid.allowance.saturating_sub(SKIM_TESTS);
        if let Some(time) = self.meeting(slot, other, false).filter(|&time| time > self.now) {
            self.schedule(time, slot, other);
        }
    }

    fn schedule(&mut self, time: f64, slot: usize, other: Other) {
        self.work.events.push(time, slot, other, self.version(slot, other));
    }
}
