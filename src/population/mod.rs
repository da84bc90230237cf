//! How balls come and go: fills, emitters, lifetimes and open edges.

mod crowd;
mod dice;
pub(crate) mod edges;
pub(crate) mod layout;
pub(crate) mod orbits;
mod source;

pub(crate) use self::source::Source;
use crate::{
    balls::{Balls, Row},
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

    /// Adds the balls that are due in this substep.
    pub fn emit(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        self.newborn.clear();
        self.newborn.extend(self.reborn.drain(..).map(|(slot, share)| (slot, share * span.duration)));
        for index in 0..self.sources.len() {
            let emitter = &self.sources[index].emitter;
            // Both are in intervals between births.
            let (rate, mut wait, length) = (emitter.rate, emitter.wait, emitter.rate * span.duration);
            let end = length * (1.0 - PUNCTUALITY);
            while wait < end {
                if self.sources[index].is_full() || !self.has_room(balls) {
                    self.overflowed |= !self.sources[index].is_full();
                    wait += (end - wait).ceil();
                    break;
                }
                let (delay, (ball, _)) = (wait / rate, self.sources[index].draw(settings.seed));
                let slot = self.add(balls, ball, settings.seed);
                // It will be aged by the whole step.
                balls.lifetime[slot] += span.start + delay;
                self.newborn.push((slot as u32, delay));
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

    /// Takes a step off every lifetime, and lists in `leaving` the slots of those that have run out.
    pub fn age(&mut self, balls: &mut Balls, dt: f64, leaving: &mut Vec<u32>) {
        if !std::mem::take(&mut self.mortal) {
            return;
        }
        for (slot, lifetime) in balls.lifetime.iter_mut().enumerate() {
            *lifetime -= dt;
            self.mortal |= lifetime.is_finite();
            if *lifetime <= PUNCTUALITY * dt {
                leaving.push(slot as u32);
            }
        }
    }
}
