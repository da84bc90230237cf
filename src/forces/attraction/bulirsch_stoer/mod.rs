//! Integrates a few point masses to nearly the precision of `f64`, within a limit on the work.

mod binary;
mod nbody;

use self::binary::Binary;
pub(super) use self::nbody::{NBody, Particle};
use super::{law::Law, make_room};
use crate::tuning::attraction::{FEWEST_SUMS, ISOLATION, ROUGH_ISOLATION, ROUGH_SHARE, SUMS_PER_LAP, WORK_PER_BINARY};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Exact,
    /// The work ran out, and close passes were smoothed over.
    Rough,
    /// The watch refused a step.
    Stopped,
}

/// Sees each step and its length before the particles move, and says whether to go on.
type Watch<'a> = &'a mut dyn FnMut(&NBody, f64) -> bool;

#[derive(Debug, Default)]
pub(super) struct Integrator {
    /// Where the particles end.
    pub system: NBody,
    /// Where they start.
    start: Vec<Particle>,
    /// The pairs that are folded into their centres of mass during this step.
    binaries: Vec<Binary>,
    /// One binary at a time.
    pair: NBody,
}

impl Integrator {
    pub fn make_room(&mut self, count: usize) {
        make_room(&mut self.start, count);
        self.system.make_room(count);
    }

    /// Returns an empty list for the particles, of which the first `active` will pull on all.
    pub fn begin(&mut self, law: Law, active: usize, solid: bool) -> &mut Vec<Particle> {
        (self.system.law, self.system.active, self.system.solid) = (law, active, solid);
        self.start.clear();
        &mut self.start
    }

    /// Integrates for `duration`, a part of a world's step of `dt`. Each of two attempts may take `work`, which comes out
    /// of the `budget` of that step.
    pub fn run(&mut self, duration: f64, dt: f64, work: f64, budget: &mut f64, watch: Watch) -> Outcome {
        self.system.reset(&self.start);
        let sum = self.system.work_per_sum();
        let dear_period = (dt * SUMS_PER_LAP * sum / WORK_PER_BINARY).min(duration);
        let allowed = work.min(*budget).max(FEWEST_SUMS * sum);
        for (period, isolation, outcome) in
            [(dear_period, ISOLATION, Outcome::Exact), (duration, ROUGH_ISOLATION, Outcome::Rough)]
        {
            let mut unspent = allowed;
            let finished = self.attempt(duration, period, isolation, &mut unspent, watch);
            *budget -= allowed - unspent;
            match finished {
                Some(true) => return outcome,
                Some(false) => return Outcome::Stopped,
                None => self.system.reset(&self.start),
            }
        }
        self.system.integrate_roughly(duration, (ROUGH_SHARE * allowed / sum) as usize);
        Outcome::Rough
    }

    /// Returns whether the watch let it finish, or none if the work ran out. Binaries that go round within
    /// `tight_period` are taken as ellipses.
    fn attempt(
        &mut self,
        mut left: f64,
        tight_period: f64,
        isolation: f64,
        work: &mut f64,
        watch: Watch,
    ) -> Option<bool> {
        while left > 0.0 {
            binary::fold(&mut self.system, tight_period, isolation, &mut self.binaries);
            let step = self.system.prepare_step(left, work)?;
            if !watch(&self.system, step) {
                return Some(false);
            }
            self.system.take_step(step);
            for binary in &self.binaries {
                binary.unfold(&mut self.system, step, &mut self.pair, work)?;
            }
            left -= step;
        }
        Some(true)
    }
}
