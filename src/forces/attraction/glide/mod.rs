//! Flight under attraction alone, handed to the drift as parabolas.

mod binary;
mod flock;

use glam::DVec2;

use self::{
    binary::Binary,
    flock::{Flier, Flock},
};
use crate::{balls::Balls, scene::Attraction};

/// Two balls pull less hard within this fraction of their distance at the start, so that a dead-centre fall passes
/// through in a finite number of hops. A hundred times farther out the pull is within 10⁻¹² of Newton's.
const CORE: f64 = 1e-7;
/// The work allowed in one step, in pulls between two balls.
const WORK_PER_STEP: f64 = 4e7;
/// However short a substep, it may take this many strides.
const FEWEST_STRIDES: f64 = 200.0;
/// The share of the work that goes to a rough flight, when both attempts at a fine one have run out.
const ROUGH_SHARE: f64 = 1.0 / 16.0;
/// A binary is flown apart from the rest if its laps in one step would take more work than this, at so many strides each.
const WORK_PER_BINARY: f64 = 1e6;
const STRIDES_PER_LAP: f64 = 2000.0;
/// It must also be this many times its own size from the rest; on a second attempt, when work has run out, fewer.
const ISOLATION: f64 = 50.0;
const ROUGH_ISOLATION: f64 = 5.0;
/// A ball that the drift has left within this fraction of its place is there but for rounding.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

#[derive(Clone, Debug, Default)]
pub(super) struct Glide {
    /// Every ball, in the order of the ids.
    crowd: Flock,
    /// Those that are folded into their centres of mass during this hop.
    binaries: Vec<Binary>,
    /// One binary at a time.
    pair: Flock,
    /// One for each flier, from the latest glide of this step.
    landings: Vec<Landing>,
}

/// How a glide is to end.
#[derive(Clone, Copy, Debug)]
struct Landing {
    id: u32,
    position: DVec2,
    residue: DVec2,
    /// The change in velocity that the parabola leaves out.
    remainder: DVec2,
}

impl Glide {
    /// Replaces each acceleration with the one whose parabola ends where the ball will be after `duration`, a part of
    /// a step of `dt`. Returns whether that part of the step's work was enough.
    pub fn open(&mut self, balls: &mut Balls, law: Attraction, duration: f64, dt: f64) -> bool {
        self.board(balls, law);
        let stride_work = self.crowd.work_per_stride();
        let work = (WORK_PER_STEP * duration / dt).max(FEWEST_STRIDES * stride_work);
        // A softened orbit has no simple period.
        let tight_period = if law.softening > 0.0 { 0.0 } else { dt * STRIDES_PER_LAP * stride_work / WORK_PER_BINARY };
        let mut flown = |isolation| {
            let flown = self.fly(duration, tight_period.min(duration), isolation, work).is_some();
            if !flown {
                self.board(balls, law);
            }
            flown
        };
        let exact = flown(ISOLATION);
        if !exact && !flown(ROUGH_ISOLATION) {
            self.crowd.fly_roughly(duration, (ROUGH_SHARE * work / stride_work) as usize);
        }

        self.landings.clear();
        for (&Flier { position, residue, velocity, .. }, slot) in self.crowd.fliers.iter().zip(balls.slots_by_id()) {
            let remainder = velocity - balls.velocity[slot];
            self.landings.push(Landing { id: balls.id[slot], position, residue, remainder });
        }
        for landing in &mut self.landings {
            let slot = balls.slot(landing.id).expect("every flier is a ball");
            let travel = landing.position - balls.position[slot] + landing.residue;
            balls.acceleration[slot] = (travel / duration - balls.velocity[slot]) * (2.0 / duration);
            landing.remainder -= balls.acceleration[slot] * duration;
        }
        exact
    }

    /// Completes the velocities.
    pub fn close(&self, balls: &mut Balls) {
        for landing in &self.landings {
            if let Some(slot) = balls.slot(landing.id).filter(|&slot| !balls.is_pinned(slot)) {
                balls.velocity[slot] += landing.remainder;
            }
        }
    }

    /// Forgets the digits that positions cannot hold, as a saved scene would.
    pub fn begin_step(&mut self) {
        self.landings.clear();
    }

    fn board(&mut self, balls: &Balls, law: Attraction) {
        self.crowd.clear(law.softening);
        for (rank, slot) in balls.slots_by_id().enumerate() {
            let mut flier = Flier::new(balls.position[slot], balls.velocity[slot], law.g * balls.mass[slot]);
            if !balls.is_pinned(slot) {
                (flier.freedom, flier.push) = (1.0, balls.acceleration[slot]);
            }
            if let Some(landing) = self.landings.get(rank) {
                let residue = landing.position - flier.position + landing.residue;
                if residue.length_squared() < ROUNDING * ROUNDING * flier.position.length_squared() {
                    flier.residue = residue;
                }
            }
            let cores = balls.slots_by_id().take(rank).map(|other| {
                let distance = balls.position[slot].distance(balls.position[other]);
                // Two that start on one point would have an endless well to climb out of.
                let stuck = distance == 0.0 && law.softening == 0.0;
                if stuck { balls.radius[slot] + balls.radius[other] } else { CORE * distance }
            });
            self.crowd.add(flier, cores);
        }
    }

    /// Flies for `left`, unless that takes more than `work`.
    fn fly(&mut self, mut left: f64, tight_period: f64, isolation: f64, mut work: f64) -> Option<()> {
        while left > 0.0 {
            binary::fold(&mut self.crowd, tight_period, isolation, &mut self.binaries);
            let hop = self.crowd.hop(left, &mut work)?;
            for binary in &self.binaries {
                binary.unfold(&mut self.crowd, hop, &mut self.pair, &mut work)?;
            }
            left -= hop;
        }
        Some(())
    }
}
