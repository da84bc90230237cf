//! Keeps the list of coming impacts true to the balls' paths.
//!
//! Every ball stays inside its envelope, so only balls whose envelopes overlap can meet. When a path changes, that ball
//! alone gets a new envelope and looks for its neighbours again.

use glam::DVec2;

use super::{drift::Drift, events::Event, pressed::FREE};
use crate::{
    collision::{Circle, Other, Path, TOUCHING},
    scene::Collisions,
};

/// An approach slower than this fraction of the balls' speeds is rounding error.
const NOISE: f64 = 1e-13;
/// A ball pressed on a wall still strikes it with a core of this fraction of its radius, so that no load can force it
/// through.
const CORE: f64 = 0.5;
/// A held ball's envelope leaves it this fraction of its radius to stray in.
const LEEWAY: f64 = 0.05;
/// When fewer than one ball in this many can move, those look for their neighbours, and the rest do not.
const FEW_MOVING: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Moving,
    Pinned,
    Asleep,
    /// Merged into another.
    Gone,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flight {
    pub path: Path,
    /// Goes up with every new envelope, which outdates the ball's events and watches.
    pub version: u32,
    /// Its place among the pressed bodies, if it is held.
    pub body: u32,
    /// Its impacts in this slice.
    pub hits: u32,
    pub state: State,
}

impl Flight {
    #[inline]
    pub fn is_held(&self) -> bool {
        self.body != FREE
    }
}

/// Two neighbours, of which at least one is held.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    slot: u32,
    other: Other,
    version: u32,
    core: bool,
}

impl Drift<'_> {
    fn collides(&self) -> bool {
        self.arena.settings.collisions != Collisions::None
    }

    /// Gives every ball its path, for the slice that begins `elapsed` into the substep.
    pub fn launch(&mut self, elapsed: f64) {
        let (balls, flights) = (&*self.balls, &mut self.work.flights);
        flights.clear();
        let motion = balls.position.iter().zip(&balls.velocity).zip(&balls.acceleration);
        let nature = balls.radius.iter().zip(&balls.inverse_mass).zip(&balls.rest);
        flights.extend(motion.zip(nature).map(
            |(((&position, &velocity), &acceleration), ((&radius, &inverse_mass), rest))| {
                let (state, acceleration) = match (inverse_mass == 0.0, rest.island != 0) {
                    (true, _) => (State::Pinned, DVec2::ZERO),
                    (_, true) => (State::Asleep, DVec2::ZERO),
                    _ => (State::Moving, acceleration),
                };
                Flight {
                    path: Path { position, velocity, acceleration, clock: 0.0, radius },
                    version: 0,
                    body: FREE,
                    hits: 0,
                    state,
                }
            },
        ));
        for &(slot, delay) in self.arena.newborn {
            flights[slot as usize].path.clock = (delay - elapsed).clamp(0.0, self.end);
        }
        for &(gone, _) in &self.solver.report.mergers {
            flights[gone as usize].state = State::Gone;
        }
    }

    /// Moves every ball to the end of its path.
    pub fn land(&mut self) {
        let balls = &mut *self.balls;
        let motion = balls.position.iter_mut().zip(&mut balls.velocity);
        for ((flight, (position, velocity)), (angle, spin)) in
            self.work.flights.iter().zip(motion).zip(balls.angle.iter_mut().zip(&balls.spin))
        {
            (*position, *velocity) = (flight.path.position_at(self.end), flight.path.velocity_at(self.end));
            *angle += spin * self.end;
        }
    }

    /// The circle that the ball in `slot` keeps to for the rest of the slice, or until it is given another.
    #[inline]
    fn enclose(&mut self, slot: usize) -> Circle {
        let flight = &self.work.flights[slot];
        let mut envelope = flight.path.envelope(self.end);
        // Rounding must not hide a neighbour that just touches.
        envelope.radius += 4.0 * TOUCHING * flight.path.radius;
        if flight.is_held() {
            let left = self.end - flight.path.clock;
            envelope.radius += LEEWAY * flight.path.radius + self.work.pressed.weight(flight.body) * left * left;
            self.work.pressed.fence(flight.body, Circle { radius: envelope.radius - flight.path.radius, ..envelope });
        }
        envelope
    }

    /// Works out every meeting that the paths lead to at the start of a slice.
    pub fn find_neighbours(&mut self) {
        let (count, collides) = (self.balls.len(), self.collides());
        self.work.watches.clear();
        self.work.near_fixtures.clear();
        if collides {
            self.work.grid.begin(count, self.survey.reach, self.survey.extent, self.period);
        }
        let mut moving = 0;
        for slot in 0..count {
            let envelope = self.enclose(slot);
            let work = &mut self.work;
            if collides {
                work.grid.stage(envelope);
            }
            if work.flights[slot].state == State::Moving {
                moving += 1;
                work.fixtures.search(envelope, |other| work.near_fixtures.push((slot as u32, other)));
            }
        }
        for index in 0..self.work.near_fixtures.len() {
            let (slot, other) = self.work.near_fixtures[index];
            self.introduce(slot as usize, other);
        }
        if collides {
            self.find_pairs(moving * FEW_MOVING < count);
        }
    }

    fn find_pairs(&mut self, few_moving: bool) {
        let work = &mut self.work;
        work.slots.clear();
        if few_moving {
            let moving = work.flights.iter().zip(0..).filter(|(flight, _)| flight.state == State::Moving);
            work.slots.extend(moving.map(|(_, slot): (_, u32)| slot));
        }
        work.pairs.clear();
        work.grid.sort();
        work.grid.find_pairs(few_moving.then_some(&work.slots), &mut work.pairs);
        for index in 0..self.work.pairs.len() {
            let (slot, other) = self.work.pairs[index];
            self.introduce(slot as usize, Other::ball(other as usize));
        }
    }

    /// Gives a ball whose path has changed a new envelope, and works out its meetings anew, bar any with `except`.
    pub fn search(&mut self, slot: usize, except: Option<Other>) {
        self.work.flights[slot].version += 1;
        let envelope = self.enclose(slot);
        let (collides, work) = (self.collides(), &mut self.work);
        work.others.clear();
        work.fixtures.search(envelope, |other| work.others.push(other));
        if collides {
            work.slots.clear();
            work.grid.replace(slot, envelope, &mut work.slots);
            work.others.extend(
                work.slots.iter().filter(|&&other| other as usize != slot).map(|&other| Other::ball(other as usize)),
            );
        }
        for index in 0..self.work.others.len() {
            let other = self.work.others[index];
            if Some(other) != except {
                self.introduce(slot, other);
            }
        }
    }

    /// Takes note of two neighbours.
    #[inline]
    fn introduce(&mut self, slot: usize, other: Other) {
        let flight = &self.work.flights[slot];
        let (other_state, other_held) = other.slot().map_or((State::Pinned, false), |other| {
            let other = &self.work.flights[other];
            (other.state, other.is_held())
        });
        let states = [flight.state, other_state];
        if states != [State::Moving; 2] && (!states.contains(&State::Moving) || states.contains(&State::Gone)) {
            return;
        }
        let held = flight.is_held() || other_held;
        let core = held && self.contact_between(slot, other).is_some();
        if core && other_held {
            return;
        }
        if self.tick_end == 0.0 && !core {
            self.note_overlap(slot, other);
        }
        if held {
            self.work.watches.push(Watch { slot: slot as u32, other, version: self.version(slot, other), core });
        }
        if !held || self.tick_end > 0.0 {
            self.predict(slot, other, core);
        }
    }

    /// Works out the meetings that the held balls' paths for this tick lead to.
    pub fn watch(&mut self) {
        let mut kept = 0;
        for index in 0..self.work.watches.len() {
            let watch = self.work.watches[index];
            if watch.version == self.version(watch.slot as usize, watch.other) {
                self.predict(watch.slot as usize, watch.other, watch.core);
                self.work.watches[kept] = watch;
                kept += 1;
            }
        }
        self.work.watches.truncate(kept);
    }

    #[inline]
    pub fn version(&self, slot: usize, other: Other) -> u32 {
        self.work.flights[slot].version + other.slot().map_or(0, |other| self.work.flights[other].version)
    }

    /// The speed of approach that rounding alone could give.
    #[inline]
    pub fn noise(&self, slot: usize, other: Other) -> f64 {
        let speed = |slot: usize| self.work.flights[slot].path.velocity.abs().element_sum();
        NOISE * (speed(slot) + other.slot().map_or(0.0, speed))
    }

    #[inline]
    fn predict(&mut self, slot: usize, other: Other, core: bool) {
        if let Some(time) = self.meeting(slot, other, core) {
            self.schedule(time, slot, other);
        }
    }

    pub fn schedule(&mut self, time: f64, slot: usize, other: Other) {
        let version = self.version(slot, other);
        // The lower id goes first, so that a run does not depend on how the balls lie in memory.
        let (slot, other) = match other.slot() {
            Some(second) if self.balls.id[second] < self.balls.id[slot] => (second, Other::ball(slot)),
            _ => (slot, other),
        };
        self.work.events.push(Event::new(time, slot, other, version));
    }

    /// When two neighbours next meet, if they do while their paths hold.
    #[inline]
    pub fn meeting(&self, slot: usize, other: Other, core: bool) -> Option<f64> {
        let flight = &self.work.flights[slot];
        let second = other.slot().map_or(flight, |other| &self.work.flights[other]);
        let latest = |a: f64, b: f64| if a > b { a } else { b };
        let start = latest(self.now, latest(flight.path.clock, second.path.clock));
        let end = if flight.is_held() || second.is_held() { self.tick_end } else { self.end };
        let (shape, mut path) = self.encounter(slot, other, start)?;
        if core {
            path.radius -= (1.0 - CORE) * self.smaller_radius(slot, other);
        }
        // A ball that is not yet born has its clock at the end.
        if start > end || (start == self.end && start > self.now) {
            return None;
        }
        if self.arena.settings.collisions == Collisions::Merge
            && other.slot().is_some()
            && self.period.shortest(path.position).length_squared() < path.radius * path.radius
        {
            return Some(start);
        }
        shape.meeting(&path, end, self.noise(slot, other), self.period)
    }
}
