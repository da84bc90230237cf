//! Event prediction: keeps the queue of coming impacts true to the balls' paths.
//!
//! Every ball stays inside its swept bound, so only balls whose bounds overlap can meet. When a path changes, that ball
//! alone gets a new bound and looks for its neighbours again.

mod candidates;
mod events;
mod neighbours;
mod pairing;
mod time_of_impact;
mod undo_log;

use self::{
    candidates::{Candidate, Review},
    neighbours::Neighbours,
    undo_log::UndoLog,
};
pub(super) use self::{
    events::{Event, Events},
    pairing::Stripe,
    time_of_impact::{noise, of_balls},
    undo_log::Page,
};
use super::{
    constraints::Bodies,
    context::{Context, Overlap},
    estimate::Estimate,
    flight::{Flight, State},
};
use crate::{
    balls::Balls,
    collision::{Circle, Colliders, Other, TOUCHING},
    math::{greater, lesser, read_ahead},
    model::Collisions,
    parallel::Parts,
    tuning::{
        broad_phase::{BUSY_RADII, LONGER, READ_AHEAD_COUNT, RESERVE, SKIM_TESTS, TESTS, TESTS_PER_BALL},
        correction::{CORRECTED_FROM, SINK},
        impacts::FREE_HITS,
    },
};

/// A gas has about this many balls to a pair of neighbours.
const BALLS_PER_PAIR: usize = 4;

/// What is to be done about two balls that are neighbours.
enum Meeting {
    Never,
    /// The solver of bodies moves the first of these.
    Adopted([u32; 2]),
    Candidate {
        core: bool,
    },
    /// Their paths hold, so their impact can be predicted once and for all.
    Foreseeable,
}

impl Meeting {
    #[inline(always)]
    fn of(cx: &Context, bodies: &Bodies, slot: usize, second: usize) -> Self {
        let (own, its) = (&cx.flights[slot], &cx.flights[second]);
        if cx.balls.ignore_each_other(slot, second) {
            return Self::Never;
        }
        if own.is_flying() & its.is_flying() {
            return Self::Foreseeable;
        }
        if own.state == State::Adopted || its.state == State::Adopted {
            let pair = if own.state == State::Adopted { [slot, second] } else { [second, slot] };
            return Self::Adopted(pair.map(|slot| slot as u32));
        }
        let is_gone = (own.state == State::Gone) | (its.state == State::Gone);
        if own.is_body() | its.is_body() {
            let core = bodies.in_contact(cx, slot, Other::ball(second));
            // A rod alone decides how near its ends are.
            let is_rod = || cx.collisions == Collisions::Bounce && cx.links.has_rod(slot, second);
            let is_settled = core & own.is_body() & its.is_body() | is_gone || is_rod();
            return if is_settled { Self::Never } else { Self::Candidate { core } };
        }
        if is_gone || ![own.state, its.state].contains(&State::Moving) { Self::Never } else { Self::Foreseeable }
    }
}

#[derive(Debug, Default)]
pub(super) struct Predictor {
    pub neighbours: Neighbours,
    pub events: Events,
    pub undo_log: UndoLog,
    /// Whether there is a solver of bodies, which must be told of each ball's new swept bound, and of each adopted ball's
    /// neighbours.
    pub is_escorted: bool,
    pub rerouted: Vec<(u32, Circle)>,
    pub by_adopted: Vec<[u32; 2]>,
    /// By group of solver bodies.
    candidates: Vec<Vec<Candidate>>,
    reviews: Parts<Review>,
    near_colliders: Vec<(u32, Other)>,
    /// For the pairs that are in no stripe.
    scattered: Stripe,
    slots: Vec<u32>,
    others: Vec<Other>,
}

/// Brings into the cache what impacts on `slots` will read of the balls.
#[inline(never)]
pub(super) fn read_for_impacts(balls: &Balls, slots: &[u32]) {
    let sum = |slot: usize| balls.material[slot].restitution + balls.inverse_mass[slot];
    read_ahead(slots.iter().map(|&slot| sum(slot as usize).to_bits() as u32));
}

/// Whether a ball in flight is struck so often, for the size of its swept bound, that a shorter one would pay.
#[inline(always)]
pub(super) fn is_busy(flight: &Flight, is_large: impl FnOnce() -> bool) -> bool {
    flight.hits > FREE_HITS[0] && flight.is_flying() && (flight.hits > FREE_HITS[1] || is_large())
}

/// The tests of neighbours, and as many of walls, that a step may make.
pub(super) fn allowance(balls: &Balls) -> usize {
    TESTS + TESTS_PER_BALL * balls.len()
}

#[inline(always)]
fn version(cx: &Context, slot: usize, other: Other) -> u32 {
    cx.flights[slot].version + other.slot().map_or(0, |other| cx.flights[other].version)
}

impl Predictor {
    /// Starts an interval. Every active ball must then be staged.
    pub fn begin(&mut self, cx: &Context, estimate: &Estimate) {
        self.neighbours.begin(cx.balls.len(), estimate, cx.period);
        self.near_colliders.clear();
        self.candidates.iter_mut().for_each(Vec::clear);
        self.events.begin(cx.balls.active().len() / BALLS_PER_PAIR, estimate.interval);
    }

    /// Takes note of the walls, edges and dormant balls in the swept bound of a ball that moves.
    #[inline(always)]
    pub fn look_out(&mut self, colliders: &mut Colliders, slot: usize, bound: Circle) {
        if self.neighbours.boundary() > 0 {
            self.neighbours.pair_with_dormant(slot, bound);
        }
        colliders.search(bound, |other| self.near_colliders.push((slot as u32, other)));
    }

    /// Whether the step can no longer afford to find out what a ball will meet.
    #[inline(always)]
    pub fn is_exhausted(&self, cx: &Context) -> bool {
        (self.neighbours.active.allowance == 0) | (cx.colliders.allowance == 0)
    }

    /// Whether what it has left would do only for a few more impacts to each ball.
    pub fn is_short(&self, cx: &Context) -> bool {
        self.neighbours.active.allowance.min(cx.colliders.allowance) < allowance(cx.balls) / RESERVE
    }

    /// Predicts every impact with a wall or an edge.
    #[inline(never)]
    pub fn meet_colliders(&mut self, cx: &mut Context, bodies: &mut Bodies) {
        for index in 0..self.near_colliders.len() {
            let (slot, other) = self.near_colliders[index];
            self.introduce_collider(cx, bodies, slot as usize, other, true);
        }
        if cx.colliders.allowance == 0 {
            // No ball can be sure of the walls in its way.
            cx.report.strained = true;
            cx.balls.active().for_each(|slot| bodies.halt(cx, slot));
        }
    }

    /// Gives a ball whose path has changed a new swept bound, and predicts its impacts anew, bar any with `except`.
    #[inline]
    pub fn search(&mut self, cx: &mut Context, bodies: &mut Bodies, slot: usize, except: Option<usize>) {
        self.look_around(cx, bodies, slot, except, cx.now);
        if !self.undo_log.ahead.is_empty() {
            self.roll_back(cx, bodies);
        }
    }

    /// Has the solver bodies that have strayed look for their neighbours.
    pub fn search_strayed(&mut self, cx: &mut Context, bodies: &mut Bodies) {
        while let Some(slot) = bodies.pop_strayed() {
            self.search(cx, bodies, slot, None);
        }
    }

    /// As `search`, but neighbours that are ahead of the `present` are only listed as such.
    #[inline(never)]
    fn look_around(&mut self, cx: &mut Context, bodies: &mut Bodies, slot: usize, except: Option<usize>, present: f64) {
        if cx.flights[slot].state == State::Adopted {
            return;
        }
        cx.flights[slot].version += 1;
        let mut bound = bodies.swept_bound(cx, slot);
        if is_busy(&cx.flights[slot], || self.neighbours.active.is_large(bound)) {
            bound = self.short_bound(cx, slot);
        }
        self.others.clear();
        cx.colliders.search(bound, |other| self.others.push(other));
        while let Some(other) = self.others.pop() {
            self.introduce_collider(cx, bodies, slot, other, false);
        }
        if cx.colliders.allowance == 0 {
            cx.report.strained = true;
            bodies.halt(cx, slot);
        }
        if self.is_escorted {
            self.rerouted.push((slot as u32, bound));
        }
        if cx.collisions != Collisions::None || self.is_escorted {
            self.slots.clear();
            self.neighbours.replace(slot, bound, &mut self.slots);
            while let Some(second) = self.slots.pop().filter(|_| cx.collisions != Collisions::None) {
                if cx.flights[second as usize].is_ahead_of(present) {
                    self.undo_log.ahead.push(second);
                } else if Some(second as usize) != except {
                    self.introduce_balls(cx, bodies, slot, second as usize);
                }
            }
        }
    }

    /// A swept bound for the next stretch of a ball's flight. An event with nothing marks where that ends.
    #[inline(never)]
    fn short_bound(&mut self, cx: &Context, slot: usize) -> Circle {
        let Flight { path, version, .. } = &cx.flights[slot];
        let ahead = greater(BUSY_RADII * path.radius / path.velocity.length(), LONGER * (cx.now - path.clock));
        let until = lesser(cx.now + ahead, cx.end);
        if until <= cx.now || until == cx.end {
            return path.swept_bound(cx.end);
        }
        self.events.push(until, slot, Other::NOTHING, *version);
        path.at(cx.now).swept_bound(until)
    }

    /// Takes note of two neighbours, once the interval has opened.
    #[inline(always)]
    fn introduce_balls(&mut self, cx: &Context, bodies: &Bodies, slot: usize, second: usize) {
        let other = Other::ball(second);
        match Meeting::of(cx, bodies, slot, second) {
            Meeting::Never => {}
            Meeting::Adopted(pair) => self.by_adopted.push(pair),
            Meeting::Candidate { core } => {
                let (candidate, groups) = Candidate::of(cx, slot, other, core);
                self.list(candidate, groups);
                self.predict(cx, bodies, slot, other, core);
            }
            Meeting::Foreseeable => {
                if let Some(time) = of_balls(cx.moment(), &cx.flights[slot], &cx.flights[second], 0.0, cx.end) {
                    self.events.push(time, slot, other, version(cx, slot, other));
                }
            }
        }
    }

    /// Takes note of a wall or an edge, at the `opening` of the interval or later.
    fn introduce_collider(&mut self, cx: &mut Context, bodies: &Bodies, slot: usize, other: Other, opening: bool) {
        let (is_body, is_moving) = (cx.flights[slot].is_body(), cx.is_moving(slot));
        let core = is_body && bodies.in_contact(cx, slot, other);
        if is_body {
            let (candidate, groups) = Candidate::of(cx, slot, other, core);
            self.list(candidate, groups);
        } else if !is_moving {
            return;
        }
        if opening && !core {
            let overlap = overlap(cx, slot, other);
            cx.overlaps.extend(overlap);
        }
        // A solver body's path comes with its first substep.
        if !(opening & is_body) {
            self.predict(cx, bodies, slot, other, core);
        }
    }

    fn predict(&mut self, cx: &Context, bodies: &Bodies, slot: usize, other: Other, core: bool) {
        if let Some(time) = next_impact(cx, bodies, slot, other, core) {
            self.events.push(time, slot, other, version(cx, slot, other));
        }
    }

    /// Looks for a later impact of two things that have only skimmed each other now.
    pub fn predict_later(&mut self, cx: &Context, bodies: &Bodies, slot: usize, other: Other, core: bool) {
        self.neighbours.active.allowance = self.neighbours.active.allowance.saturating_sub(SKIM_TESTS);
        if let Some(time) = next_impact(cx, bodies, slot, other, core).filter(|&time| time > cx.now) {
            self.events.push(time, slot, other, version(cx, slot, other));
        }
    }

    /// Moves the clock on to the next event that still stands, if one comes by `time`. One with nothing only says that
    /// there is news for the solver of bodies.
    #[inline(never)]
    pub fn next_event(&mut self, cx: &mut Context, bodies: &mut Bodies, time: f64) -> Option<Event> {
        loop {
            let event = self.pop_event(cx, time)?;
            let slot = event.slot as usize;
            cx.now = event.time;
            self.call_back(cx, bodies, [slot, event.other.slot().unwrap_or(slot)]);
            if event.version == version(cx, slot, event.other) {
                if event.other != Other::NOTHING {
                    return Some(event);
                }
                self.search(cx, bodies, slot, None);
            }
            if self.is_escorted && self.has_news() {
                return Some(Event::news(cx.now));
            }
        }
    }

    #[inline(always)]
    pub fn has_news(&self) -> bool {
        !(self.rerouted.is_empty() && self.by_adopted.is_empty())
    }

    #[inline(always)]
    fn pop_event(&mut self, cx: &Context, time: f64) -> Option<Event> {
        let wanted = cx.balls.len() >= READ_AHEAD_COUNT && cx.collisions != Collisions::None;
        self.events.pop(time, |slots| {
            if wanted {
                read_ahead(slots.iter().map(|&slot| cx.flights[slot as usize].sample()));
                read_for_impacts(cx.balls, slots);
                self.neighbours.active.read_ahead(slots);
            }
        })
    }

    /// Undoes the bounces that either ball has made later than now.
    #[inline(always)]
    pub fn call_back(&mut self, cx: &mut Context, bodies: &mut Bodies, slots: [usize; 2]) {
        if slots.iter().any(|&slot| cx.flights[slot].is_ahead_of(cx.now)) {
            self.undo_log.ahead.extend(slots.map(|slot| slot as u32));
            self.roll_back(cx, bodies);
        }
    }

    /// Does the same for every ball that is listed as ahead, and for those that this affects.
    #[cold]
    #[inline(never)]
    fn roll_back(&mut self, cx: &mut Context, bodies: &mut Bodies) {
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
#[inline(never)]
fn next_impact(cx: &Context, bodies: &Bodies, slot: usize, other: Other, core: bool) -> Option<f64> {
    let [own, its] = cx.sides(slot, other);
    let end = lesser(bodies.horizon(cx, own), bodies.horizon(cx, its));
    time_of_impact::of_neighbours(cx, slot, other, core, end)
}

/// What to list for position correction, if two neighbours begin the interval inside each other.
#[inline(always)]
fn overlap(cx: &Context, slot: usize, other: Other) -> Option<Overlap> {
    let [own, its] = cx.sides(slot, other);
    let (allowed, from) = if own.is_body() | its.is_body() { (SINK, CORRECTED_FROM) } else { (0.0, 16.0 * TOUCHING) };
    let depth = from * lesser(own.path.radius, its.path.radius);
    let overlapping = if other.slot().is_some() {
        let reach = own.path.radius + its.path.radius - depth;
        cx.period.shortest(own.path.position - its.path.position).length_squared() < reach * reach
    } else {
        // A ball may be on its way through a one-way wall.
        cx.colliders.facing(other).is_none()
            && cx.touch(slot, other, own.path.clock).is_some_and(|(touch, _)| touch.gap < -depth)
    };
    overlapping.then_some((slot as u32, other, allowed as f32))
}
