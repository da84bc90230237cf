//! Takes the plain bounces in some rows of the grid ahead of their turn, and touches no ball outside them.
//!
//! Whatever it cannot do there, it puts off as an event. One with nothing has a ball called back to its time, and has
//! it look for its neighbours if its version stands.

use std::ops::Range;

use glam::DVec2;

use super::free_bounce::Bounce;
use crate::{
    balls::Balls,
    collision::{Circle, Colliders, Grid, Other, Path, Strip, TOUCHING, key_of_row},
    math::{paired, read_ahead, unpaired},
    parallel::{Keyed, Parts},
    solver::{
        context::Moment,
        flight::{Flight, State, UNWRITTEN},
        prediction::{Event, Events, Page, is_busy, of_balls, read_for_impacts},
    },
    tuning::broad_phase::{FREE_SETBACKS, MOST_EVENTS_PER_BALL, SETBACKS_PER_BOUNCE, SNUG_RADII},
};

/// The version of an event that only calls its balls back.
const RECALL: u32 = u32::MAX;

/// What all bands read.
pub(super) struct Outside<'a> {
    /// Without their spins, if the bands have those.
    pub balls: &'a Balls,
    pub colliders: &'a Colliders,
    pub dormant: Option<&'a Grid>,
    pub first_round: &'a Parts<Page>,
    pub moment: Moment,
    pub offset: f64,
    pub end: f64,
    pub is_logging: bool,
}

/// What a band keeps from one interval to the next, and what it leaves behind.
#[derive(Debug, Default)]
pub(super) struct Desk {
    /// What it has put off, below its middle row and above.
    pub deferred: [Vec<Event>; 2],
    /// The tests of neighbours that it may still make.
    pub allowance: usize,
    pub undone: usize,
    events: Events,
    found: Vec<u32>,
    ahead: Vec<u32>,
}

pub(super) struct Band<'a, 'b> {
    pub outside: &'a Outside<'a>,
    pub flights: Keyed<'b, Flight>,
    /// None, if no ball has friction.
    pub spins: Option<Keyed<'b, f64>>,
    pub strip: Strip<'b>,
    pub page: &'a mut Page,
    pub desk: &'a mut Desk,
}

/// The row at which the second round parts a band.
pub(super) fn middle(rows: &Range<usize>) -> usize {
    rows.start.midpoint(rows.end)
}

impl Band<'_, '_> {
    /// Takes a block of `events`, which lie in these `rows` and near them, and all that follow from them, in order of time.
    #[inline(never)]
    pub fn take_block(&mut self, rows: Range<usize>, events: [&[Event]; 2]) {
        let (end, count) = (self.outside.end, events[0].len() + events[1].len());
        let is_paying = self.desk.undone <= FREE_SETBACKS + (SETBACKS_PER_BOUNCE * self.page.bounces() as f64) as usize;
        let is_paying = is_paying && count as f64 <= MOST_EVENTS_PER_BALL * self.strip.count_near(&rows) as f64;
        self.desk.events.begin(4 * count, end);
        for &event in events.into_iter().flatten() {
            if is_paying & self.owns(event) { self.desk.events.add(event) } else { self.defer(event) }
        }
        let slots = self.desk.events.slots();
        read_ahead(slots.iter().map(|&slot| self.flights[slot as usize].sample()));
        read_for_impacts(self.outside.balls, slots);
        self.strip.read_ahead(rows, slots);
        while let Some(event) = self.desk.events.pop(end, |_| {}) {
            if (self.desk.allowance == 0) | self.page.is_full() || !self.take(event) {
                self.defer(event);
            }
        }
    }

    #[inline(always)]
    fn owns(&self, event: Event) -> bool {
        let [slot, second] = event.slots();
        self.flights.owns(slot as usize) & self.flights.owns(second as usize)
    }

    #[inline(never)]
    fn defer(&mut self, event: Event) {
        let key = self.strip.keys[event.slot as usize - self.strip.first];
        self.desk.deferred[usize::from(key >= key_of_row(middle(&self.strip.rows)))].push(event);
    }

    /// Returns whether the event is done with.
    #[inline(always)]
    fn take(&mut self, event @ Event { time: now, .. }: Event) -> bool {
        let slots @ [slot, second] = event.slots().map(|slot| slot as usize);
        if self.flights[slot].is_ahead_of(now) | self.flights[second].is_ahead_of(now) {
            self.roll_back(event.slots(), now);
        }
        let (Outside { balls, moment, .. }, flights) = (self.outside, [&self.flights[slot], &self.flights[second]]);
        if event.version != flights[0].version + if slot == second { 0 } else { flights[1].version } {
            return true;
        }
        if slot == second {
            self.look_around(slot, slot);
            return true;
        }
        let Some(mut bounce) = Bounce::of(balls, Moment { now, ..*moment }, slots, flights, false) else {
            return false;
        };
        let mut spins = [None; 2];
        if bounce.rubs() | self.outside.is_logging {
            let before = slots.map(|slot| self.spins.as_ref().map_or_else(|| balls.spin[slot], |spins| spins[slot]));
            let mut after = before;
            if let Some(own) = self.spins.as_mut().filter(|_| bounce.rubs()) {
                after = bounce.rub(balls, before);
                ([own[slot], own[second]], spins) = (after, before.map(Some));
            }
            if self.outside.is_logging {
                self.page.impacts.push(bounce.impact(balls, [before, after], self.outside.offset));
            }
        }
        for side in 0..2 {
            let flight = &mut self.flights[slots[side]];
            self.page.write(flight, spins[side], slots[1 - side]);
            (flight.path, flight.hits) = (bounce.paths[side], flight.hits + 1);
        }
        // They part along a straight line, and can meet again only round a wrapping world.
        self.look_around(slot, second);
        self.look_around(second, if moment.period.wraps() { second } else { slot });
        true
    }

    /// Undoes the bounces that these balls have made later than `now`, and all that followed from those.
    #[inline(never)]
    fn roll_back(&mut self, slots: [u32; 2], now: f64) {
        self.desk.ahead.extend(slots);
        // No ball looks round until all are back, or it would find what is about to be undone.
        let mut next = 0;
        while let Some(&slot) = self.desk.ahead.get(next) {
            if !self.flights.owns(slot as usize) {
                self.defer(Event::new(now, slot as usize, Other::NOTHING, RECALL));
            }
            if !self.flights.owns(slot as usize) || !self.flights[slot as usize].is_ahead_of(now) {
                self.desk.ahead.swap_remove(next);
                continue;
            }
            let flight = &mut self.flights[slot as usize];
            while flight.is_ahead_of(now) {
                let entry = self.page.read(flight.entry, self.outside.first_round);
                if let (Some(spin), Some(spins)) = (entry.restore(flight), &mut self.spins) {
                    spins[slot as usize] = spin;
                }
                self.desk.ahead.push(entry.partner);
                self.desk.undone += usize::from(slot < entry.partner);
            }
            next += 1;
        }
        while let Some(slot) = self.desk.ahead.pop() {
            self.look_around(slot as usize, slot as usize);
        }
    }

    /// Gives a ball whose path has changed a new swept bound, and predicts its impacts anew, bar any with `except`.
    #[inline(never)]
    fn look_around(&mut self, slot: usize, except: usize) {
        let Outside { balls, colliders, dormant, moment, end, .. } = *self.outside;
        self.flights[slot].version += 1;
        let own = &self.flights[slot];
        let (whole, moment) = (self.whole_bound(own), Moment { now: own.path.clock, ..moment });
        let tighter = (whole.radius > SNUG_RADII * own.path.radius).then(|| own.path.swept_bound(end));
        let (bound, version) = (tighter.unwrap_or(whole), own.version);
        self.desk.found.clear();
        let mut is_whole = (self.desk.allowance > 0)
            && !is_busy(own, || self.strip.is_large(own.path.swept_bound(end)))
            && colliders.is_clear(bound)
            && dormant.is_none_or(|dormant| dormant.is_clear(bound))
            && self.strip.replace([slot, except], whole, tighter, &mut self.desk.found);
        self.desk.allowance = self.desk.allowance.saturating_sub(self.desk.found.len() + 2);
        while let Some(second) = self.desk.found.pop().filter(|_| is_whole) {
            let (second, own, its) = (second as usize, &self.flights[slot], &self.flights[second as usize]);
            if balls.ignore_each_other(slot, second) {
                continue;
            }
            is_whole = !its.is_body() & matches!(its.state, State::Moving | State::Pinned | State::Asleep);
            let earlier = if its.is_ahead_of(moment.now) { self.impact_with_past(moment, own, its) } else { None };
            let event = match earlier {
                Some(time) => Some((time, RECALL)),
                None => of_balls(moment, own, its, 0.0, end).map(|time| (time, version + its.version)),
            };
            if let Some((time, version)) = event.filter(|_| is_whole) {
                let event = Event::new(time, slot, Other::ball(second), version);
                if self.flights.owns(second) { self.desk.events.add(event) } else { self.defer(event) }
            }
        }
        if !is_whole {
            self.defer(Event::new(moment.now, slot, Other::NOTHING, version));
        }
    }

    /// When a ball first touches another that is ahead of it, if that is before the other's latest bounce.
    #[inline(never)]
    fn impact_with_past(&self, moment: Moment, own: &Flight, its: &Flight) -> Option<f64> {
        let (mut past, mut first) = (*its, None);
        while past.is_ahead_of(moment.now) {
            let (entry, until) = (self.page.read(past.entry, self.outside.first_round), past.path.clock);
            (past.path, past.entry) = (entry.path(&past.path), entry.earlier);
            first = of_balls(moment, own, &past, 0.0, until).filter(|&time| time < until).or(first);
        }
        first
    }

    /// A circle that holds a ball through the whole interval, since others may yet come upon its past.
    #[inline(always)]
    fn whole_bound(&self, flight: &Flight) -> Circle {
        let (Path { position, acceleration, radius, .. }, end) = (flight.path, self.outside.end);
        let (last, mut name) = (paired(flight.path.position_at(end)), flight.entry);
        let (mut low, mut high) = (last.fast_min(paired(position)), last.fast_max(paired(position)));
        while name != UNWRITTEN {
            let entry = self.page.read(name, self.outside.first_round);
            let corner = paired(entry.path(&flight.path).position);
            (low, high, name) = (low.fast_min(corner), high.fast_max(corner), entry.earlier);
        }
        // As for a swept bound.
        let margin = radius * (1.0 + 4.0 * TOUCHING) + acceleration.abs().element_sum() * (0.125 * end * end);
        let diagonal: DVec2 = unpaired(high - low);
        Circle { centre: unpaired((low + high) * 0.5), radius: margin + 0.5 * diagonal.length() }
    }
}
