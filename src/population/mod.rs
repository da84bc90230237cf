//! How balls and bodies come and go: fills, emitters, lifetimes and open edges.

mod crowd;
pub(crate) mod dice;
pub(crate) mod edges;
pub(crate) mod layout;
pub(crate) mod orbits;
mod source;

pub(crate) use self::source::Source;
use crate::{
    balls::{Balls, Row},
    bodies::{Bodies, Fitted},
    forces::Span,
    model::{Ball, Settings, limits},
};

/// A birth or a death that is due within this share of a step's end is taken to fall on it, whatever the rounding.
const PUNCTUALITY: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    /// The slots born in this substep, each with the time into it at which its flight begins.
    pub newborn: Vec<(u32, f64)>,
    /// By ascending id.
    pub sources: Vec<Source>,
    /// The id of the next ball.
    pub next_id: u32,
    /// Set when an emitter found no room in the world.
    pub overflowed: bool,
    /// The slots redrawn for this step, each with the share of its first substep at which its flight begins.
    reborn: Vec<(u32, f64)>,
    /// False only if no ball has a lifetime.
    mortal: bool,
}

impl Population {
    pub fn has_room(&self, balls: &Balls) -> bool {
        balls.len() < limits::BALLS && self.next_id <= limits::ID
    }

    /// Adds a ball under the next id, and returns its slot.
    pub fn add(&mut self, balls: &mut Balls, ball: Ball, seed: u64) -> usize {
        let slot = balls.push(Row::new(self.next_id, ball, seed));
        self.next_id += 1;
        self.enrol(balls, slot);
        slot
    }

    /// Puts `ball` in the place of the one in `slot`, under the same id.
    pub fn replace(&mut self, balls: &mut Balls, slot: usize, ball: Ball, seed: u64) {
        self.forget(balls, slot);
        balls.replace(slot, Row::new(balls.id[slot], ball, seed));
        self.enrol(balls, slot);
    }

    fn enrol(&mut self, balls: &Balls, slot: usize) {
        self.mortal |= balls.lifetime[slot].is_finite();
        if let Some(source) = self.source_of(balls, slot) {
            source.living += 1;
        }
    }

    /// To be called once before the ball in `slot` is removed.
    pub fn forget(&mut self, balls: &Balls, slot: usize) {
        if let Some(source) = self.source_of(balls, slot) {
            source.living -= 1;
        }
    }

    pub fn source_of(&mut self, balls: &Balls, slot: usize) -> Option<&mut Source> {
        let index = self.sources.binary_search_by_key(&balls.emitter[slot], |source| source.id).ok()?;
        Some(&mut self.sources[index])
    }

    /// Adds a body under the next id, and returns its slot.
    pub fn add_body(&mut self, bodies: &mut Bodies, body: Fitted, seed: u64) -> usize {
        let slot = bodies.add(body, seed);
        self.enrol(&bodies.centres, slot);
        slot
    }

    /// Puts `body` in the place of the one in `slot`, under the same id.
    pub fn replace_body(&mut self, bodies: &mut Bodies, slot: usize, body: Fitted, seed: u64) {
        self.forget(&bodies.centres, slot);
        bodies.replace(slot, body, seed);
        self.enrol(&bodies.centres, slot);
    }

    /// Adds the balls and the bodies that are due in this substep. A body's flight begins with the substep.
    pub fn emit(&mut self, balls: &mut Balls, bodies: &mut Bodies, settings: &Settings, span: Span) {
        self.newborn.clear();
        self.newborn.extend(self.reborn.drain(..).map(|(slot, share)| (slot, share * span.duration)));
        for index in 0..self.sources.len() {
            let emitter = &self.sources[index].emitter;
            // Both are in intervals between births.
            let (rate, mut wait, length) = (emitter.rate, emitter.wait, emitter.rate * span.duration);
            let end = length * (1.0 - PUNCTUALITY);
            while wait < end {
                let makes_bodies = !self.sources[index].emitter.ball.shapes.is_empty();
                let has_room = if makes_bodies { bodies.has_room() } else { self.has_room(balls) };
                if self.sources[index].is_full() || !has_room {
                    self.overflowed |= !self.sources[index].is_full();
                    wait += (end - wait).ceil();
                    break;
                }
                let (delay, (ball, mut dice)) = (wait / rate, self.sources[index].draw(settings.seed));
                if !makes_bodies {
                    let slot = self.add(balls, ball, settings.seed);
                    // It will be aged by the whole step.
                    balls.lifetime[slot] += span.start + delay;
                    self.newborn.push((slot as u32, delay));
                } else if let Ok(body) = Fitted::new(dice.body(&self.sources[index].emitter.ball, ball)) {
                    let slot = self.add_body(bodies, body, settings.seed);
                    bodies.centres.lifetime[slot] += span.start;
                }
                wait += 1.0;
            }
            self.sources[index].emitter.wait = (wait - length).max(0.0);
        }
    }

    /// Swaps the ball in `slot` for a fresh draw from its emitter. Call it just before a step, through which such
    /// returns are spread like births.
    pub fn redraw(&mut self, balls: &mut Balls, slot: usize, seed: u64) {
        if let Some((ball, mut dice)) = self.source_of(balls, slot).map(|source| source.draw(seed)) {
            self.replace(balls, slot, ball, seed);
            self.reborn.push((slot as u32, dice.share()));
        }
    }

    /// A fresh draw for the body in `slot`, if its emitter is still there and still makes bodies.
    pub fn redrawn_body(&mut self, bodies: &Bodies, slot: usize, seed: u64) -> Option<Fitted> {
        let source = self.source_of(&bodies.centres, slot)?;
        let (ball, mut dice) = source.draw(seed);
        Fitted::new(dice.body(&source.emitter.ball, ball)).ok()
    }

    /// As [`age`], which it spares a world of immortal balls.
    pub fn age(&mut self, balls: &mut Balls, dt: f64, leaving: &mut Vec<u32>) {
        self.mortal = self.mortal && age(balls, dt, leaving);
    }
}

/// Takes a step off every lifetime, and lists in `leaving` the slots of those that have run out. Returns whether there
/// was any.
pub(crate) fn age(balls: &mut Balls, dt: f64, leaving: &mut Vec<u32>) -> bool {
    let mut is_mortal = false;
    for (slot, lifetime) in balls.lifetime.spread().iter_mut().enumerate() {
        *lifetime -= dt;
        is_mortal |= lifetime.is_finite();
        if *lifetime <= PUNCTUALITY * dt {
            leaving.push(slot as u32);
        }
    }
    is_mortal
}
