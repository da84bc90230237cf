//! Event prediction: keeps the queue of coming impacts true to the balls' paths.
//!
//! Every ball stays inside its swept bound, so only balls whose bounds overlap can meet. When a path changes, that ball
//! alone gets a new bound and looks for its neighbours again.

mod events;
mod time_of_impact;
mod undo_log;

use self::undo_log::UndoLog;
pub(super) use self::{
    events::{Event, Events},
    time_of_impact::noise,
};
use super::{
    contacts::Group,
    context::Context,
    estimate::Estimate,
    flight::{State, UNWRITTEN},
};
use crate::{
    balls::Balls,
    collision::{Circle, Colliders, Grid, Other, TOUCHING},
    math::{lesser, read_ahead},
    scene::Collisions,
    space::Period,
    tuning::{
        broad_phase::{READ_AHEAD_COUNT, SKIM_TESTS},
        correction::{CORRECTED_FROM, SINK},
    },
};

/// A gas has about this many balls to a pair of neighbours.
const BALLS_PER_PAIR: usize = 4;
/// Pairs are fetched this many at a time.
const READ_AHEAD: usize = 64;

/// Two neighbours, of which at least one is a solver body, so that their impact is predicted anew at every substep.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    slot: u32,
    other: Other,
    version: u32,
    /// Whether they are in persistent contact.
    core: bool,
}

#[derive(Debug, Default)]
pub(super) struct Predictor {
    pub grid: Grid,
    pub events: Events,
    pub undo_log: UndoLog,
    candidates: Vec<Candidate>,
    near_colliders: Vec<(u32, Other)>,
    slots: Vec<u32>,
    others: Vec<Other>,
}

/// Brings into the cache what impacts on `slots` will read of the balls.
#[inline(never)]
pub(super) fn read_for_impacts(balls: &Balls, slots: &[u32]) {
    let numbers = |slot: usize| [balls.material[slot].restitution, balls.inverse_mass[slot], balls.spin[slot]];
    read_ahead(slots.iter().map(|&slot| numbers(slot as usize).iter().sum::<f64>().to_bits() as u32));
}

#[inline(always)]
fn version(cx: &Context, slot: usize, other: Other) -> u32 {
    cx.flights[slot].version + other.slot().map_or(0, |other| cx.flights[other].version)
}

impl Predictor {
    /// Starts an interval. Every ball must then be staged.
    pub fn begin(&mut self, count: usize, estimate: &Estimate, period: Period) {
        self.grid.begin(count, estimate.reach, estimate.extent, period);
        self.near_colliders.clear();
        self.candidates.clear();
        self.events.begin(count / BALLS_PER_PAIR, estimate.interval);
    }

    /// Takes a ball's swept bound.
    #[inline(always)]
    pub fn stage(&mut self, colliders: &mut Colliders, slot: usize, bound: Circle, moving: bool) {
        self.grid.stage(slot, bound);
        if moving {
            colliders.search(bound, |other| self.near_colliders.push((slot as u32, other)));
        }
    }

    /// Whether the step can no longer afford to find out what a ball will meet.
    #[inline(always)]
    pub fn is_exhausted(&self, cx: &Context) -> bool {
        (self.grid.allowance == 0) | (cx.colliders.allowance == 0)
    }

    /// Stages the solver bodies, and predicts every impact with a wall or an edge.
    #[inline(never)]
    pub fn meet_colliders(&mut self, cx: &mut Context, bodies: &mut Group) {
        self.near_colliders.retain(|&(slot, _)| !cx.flights[slot as usize].is_body());
        for body in 1..bodies.members.len() {
            let slot = bodies.members[body].slot as usize;
            let bound = bodies.swept_bound(cx, slot);
            self.stage(cx.colliders, slot, bound, true);
        }
        for index in 0..self.near_colliders.len() {
            let (slot, other) = self.near_colliders[index];
            self.introduce_collider(cx, bodies, slot as usize, other, true);
        }
        if cx.colliders.allowance == 0 {
            // No ball can be sure of the walls in its way.
            cx.report.strained = true;
            (0..cx.balls.len()).for_each(|slot| bodies.halt(cx, slot));
        }
    }

    /// Lists the pairs of neighbours, and returns how many of the first are in order of place.
    #[inline(never)]
    pub fn find_pairs(&mut self, cx: &Context, few_moving: bool, pairs: &mut Vec<(u32, u32)>) -> usize {
        self.slots.clear();
        if few_moving {
            let moving = cx.flights.iter().zip(0..).filter(|(flight, _)| flight.state == State::Moving);
            self.slots.extend(moving.map(|(_, slot): (_, u32)| slot));
        }
        pairs.clear();
        self.grid.sort();
        self.grid.find_pairs(few_moving.then_some(&self.slots), pairs)
    }

    /// Takes note of neighbours at the opening of the interval.
    #[inline(never)]
    pub fn introduce_pairs(&mut self, cx: &mut Context, bodies: &mut Group, pairs: &mut [(u32, u32)]) {
        for pairs in pairs.chunks_mut(READ_AHEAD) {
            for &(slot, second) in sift(cx, bodies, pairs) {
                self.call_back(cx, bodies, [slot as usize, second as usize]);
                self.introduce_balls(cx, bodies, slot as usize, second as usize, true);
            }
        }
    }

    /// Gives a ball whose path has changed a new swept bound, and predicts its impacts anew, bar any with `except`.
    #[inline]
    pub fn search(&mut self, cx: &mut Context, bodies: &mut Group, slot: usize, except: Option<usize>) {
        self.look_around(cx, bodies, slot, except, cx.now);
        if !self.undo_log.ahead.is_empty() {
            self.roll_back(cx, bodies);
        }
    }

    /// The same, but neighbours that are ahead of the `present` are only listed as such.
    #[inline(never)]
    fn look_around(&mut self, cx: &mut Context, bodies: &mut Group, slot: usize, except: Option<usize>, present: f64) {
        cx.flights[slot].version += 1;
        let bound = bodies.swept_bound(cx, slot);
        self.others.clear();
        cx.colliders.search(bound, |other| self.others.push(other));
        while let Some(other) = self.others.pop() {
            self.introduce_collider(cx, bodies, slot, other, false);
        }
        if cx.colliders.allowance == 0 {
            cx.report.strained = true;
            bodies.halt(cx, slot);
        }
        if cx.collisions != Collisions::None {
            self.slots.clear();
            self.grid.replace(slot, bound, self.undo_log.open, &mut self.slots);
            while let Some(second) = self.slots.pop() {
                if cx.flights[second as usize].is_ahead_of(present) {
                    self.undo_log.ahead.push(second);
                } else if Some(second as usize) != except {
                    self.introduce_balls(cx, bodies, slot, second as usize, false);
                }
            }
        }
    }

    /// Takes note of two neighbours, at the `opening` of the interval or later.
    #[inline(always)]
    fn introduce_balls(&mut self, cx: &mut Context, bodies: &Group, slot: usize, second: usize, opening: bool) {
        let (own, its, other) = (&cx.flights[slot], &cx.flights[second], Other::ball(second));
        if !(own.is_flying() & its.is_flying()) {
            if own.is_body() | its.is_body() {
                let core = bodies.in_contact(cx, slot, other);
                if !(core & own.is_body() & its.is_body()) && own.state != State::Gone && its.state != State::Gone {
                    self.add_candidate(cx, slot, other, core, opening);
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
        let time = time_of_impact::of_balls(cx, own, its, 0.0, cx.end);
        if opening {
            note_overlap(cx, slot, other);
        }
        if let Some(time) = time {
            self.events.push(time, slot, other, version(cx, slot, other));
        }
    }

    fn introduce_collider(&mut self, cx: &mut Context, bodies: &Group, slot: usize, other: Other, opening: bool) {
        let flight = &cx.flights[slot];
        if flight.is_body() {
            self.add_candidate(cx, slot, other, bodies.in_contact(cx, slot, other), opening);
        } else if flight.state == State::Moving {
            if opening {
                note_overlap(cx, slot, other);
            }
            self.predict(cx, slot, other, false);
        }
    }

    fn add_candidate(&mut self, cx: &mut Context, slot: usize, other: Other, core: bool, opening: bool) {
        self.candidates.push(Candidate { slot: slot as u32, other, version: version(cx, slot, other), core });
        if !opening {
            self.predict(cx, slot, other, core);
        } else if !core {
            note_overlap(cx, slot, other);
        }
    }

    /// Predicts the impacts that the solver bodies' paths for this substep lead to.
    #[inline(never)]
    pub fn review_candidates(&mut self, cx: &Context) {
        let Self { candidates, slots: doubtful, grid, .. } = self;
        grid.allowance = grid.allowance.saturating_sub(candidates.len() / 2);
        if grid.allowance == 0 {
            candidates.retain(|candidate| candidate.other.slot().is_none());
        }
        doubtful.resize(candidates.len(), 0);
        let (flights, end, near, mut kept, mut doubts) = (&*cx.flights, cx.substep_end, cx.period.nearness(), 0, 0);
        // The verdicts cannot be foreseen, so they are written down with no branch.
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let own = &flights[candidate.slot as usize];
            let (version, misses) = candidate.other.slot().map_or((0, false), |second| {
                (flights[second].version, own.path.plainly_misses(&flights[second].path, end, near))
            });
            let current = candidate.version == own.version + version;
            (candidates[kept], doubtful[doubts]) = (candidate, kept as u32);
            kept += usize::from(current);
            doubts += usize::from(current & !misses);
        }
        candidates.truncate(kept);
        for index in 0..doubts {
            let Candidate { slot, other, core, .. } = self.candidates[self.slots[index] as usize];
            self.predict(cx, slot as usize, other, core);
        }
    }

    fn predict(&mut self, cx: &Context, slot: usize, other: Other, core: bool) {
        if let Some(time) = next_impact(cx, slot, other, core) {
            self.events.push(time, slot, other, version(cx, slot, other));
        }
    }

    /// Looks for a later impact of two things that have only skimmed each other now.
    pub fn predict_later(&mut self, cx: &Context, slot: usize, other: Other) {
        self.grid.allowance = self.grid.allowance.saturating_sub(SKIM_TESTS);
        if let Some(time) = next_impact(cx, slot, other, false).filter(|&time| time > cx.now) {
            self.events.push(time, slot, other, version(cx, slot, other));
        }
    }

    /// Moves the clock on to the next event that still stands, if one comes by `time`.
    #[inline(never)]
    pub fn next_event(&mut self, cx: &mut Context, bodies: &mut Group, time: f64) -> Option<Event> {
        loop {
            let event = self.pop_event(cx, time)?;
            let slot = event.slot as usize;
            cx.now = event.time;
            self.call_back(cx, bodies, [slot, event.other.slot().unwrap_or(slot)]);
            if event.version == version(cx, slot, event.other) {
                return Some(event);
            }
        }
    }

    #[inline(always)]
    fn pop_event(&mut self, cx: &Context, time: f64) -> Option<Event> {
        let wanted = !self.undo_log.open && cx.balls.len() >= READ_AHEAD_COUNT && cx.collisions != Collisions::None;
        self.events.pop(time, |slots| {
            if wanted {
                read_ahead(slots.iter().map(|&slot| cx.flights[slot as usize].sample()));
                read_for_impacts(cx.balls, slots);
                self.grid.read_ahead(slots);
            }
        })
    }

    /// Undoes the bounces that either ball has made later than now.
    #[inline(always)]
    fn call_back(&mut self, cx: &mut Context, bodies: &mut Group, slots: [usize; 2]) {
        if slots.iter().any(|&slot| cx.flights[slot].is_ahead_of(cx.now)) {
            self.undo_log.ahead.extend(slots.map(|slot| slot as u32));
            self.roll_back(cx, bodies);
        }
    }

    /// Does the same for every ball that is listed as ahead, and for those that this affects.
    #[cold]
    #[inline(never)]
    fn roll_back(&mut self, cx: &mut Context, bodies: &mut Group) {
        let present = cx.now;
        while let Some(slot) = self.undo_log.ahead.pop() {
            if cx.flights[slot as usize].is_ahead_of(present) {
                self.undo_log.undo(cx, slot, present);
                // From where its path begins, so that its impacts are rounded as they would have been.
                cx.now = cx.flights[slot as usize].path.clock;
                self.look_around(cx, bodies, slot as usize, None, present);
            }
        }
        cx.now = present;
    }
}

/// When two neighbours next touch, if they do while their paths hold.
#[inline(always)]
fn next_impact(cx: &Context, slot: usize, other: Other, core: bool) -> Option<f64> {
    let [own, its] = cx.sides(slot, other);
    let end = if own.is_body() | its.is_body() { cx.substep_end } else { cx.end };
    time_of_impact::of_neighbours(cx, slot, other, core, end)
}

/// Drops the pairs that plainly do not meet, or are plainly in contact. The verdict takes no branch.
fn sift<'a>(cx: &Context, bodies: &Group, pairs: &'a mut [(u32, u32)]) -> &'a [(u32, u32)] {
    let (flights, near, mut kept) = (&*cx.flights, cx.period.nearness(), 0);
    read_ahead(pairs.iter().map(|&(a, b)| flights[a as usize].sample() ^ flights[b as usize].sample()));
    for index in 0..pairs.len() {
        let (first, second) = pairs[index];
        let (own, its) = (&flights[first as usize], &flights[second as usize]);
        let wanted = if own.is_body() | its.is_body() {
            !(its.is_body() & bodies.plainly_in_contact(own, Other::ball(second as usize)))
        } else {
            (own.entry != UNWRITTEN) | (its.entry != UNWRITTEN) | !own.path.plainly_misses(&its.path, cx.end, near)
        };
        pairs[kept] = (first, second);
        kept += usize::from(wanted);
    }
    &pairs[..kept]
}

/// Lists two neighbours for position correction, if they begin the interval inside each other.
#[inline(always)]
fn note_overlap(cx: &mut Context, slot: usize, other: Other) {
    let [own, its] = cx.sides(slot, other);
    let (allowed, from) = if own.is_body() | its.is_body() { (SINK, CORRECTED_FROM) } else { (0.0, 16.0 * TOUCHING) };
    let depth = from * lesser(own.path.radius, its.path.radius);
    let overlapping = if other.slot().is_some() {
        let reach = own.path.radius + its.path.radius - depth;
        cx.period.shortest(own.path.position - its.path.position).length_squared() < reach * reach
    } else {
        cx.touch(slot, other, own.path.clock).is_some_and(|(touch, _)| touch.gap < -depth)
    };
    if overlapping {
        cx.overlaps.push((slot as u32, other, allowed as f32));
    }
}
