//! Bulirsch–Stoer integration under attraction alone. The drift is handed parabolas that end in the right places.

mod binary;
mod nbody;

use crate::tuning::attraction::{
    CORE, FEWEST_SUBSTEPS, ISOLATION, ROUGH_ISOLATION, ROUGH_SHARE, SUBSTEPS_PER_LAP, WORK_PER_BINARY, WORK_PER_STEP,
};
use glam::DVec2;

use self::{
    binary::Binary,
    nbody::{NBody, Particle},
};
use crate::{balls::Balls, scene::Attraction};

/// A ball that the drift has left within this fraction of its place is there but for rounding.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

#[derive(Clone, Debug, Default)]
pub(super) struct Integrator {
    /// Every ball, in the order of the ids.
    system: NBody,
    /// Those that are folded into their centres of mass during this step.
    binaries: Vec<Binary>,
    /// One binary at a time.
    pair: NBody,
    /// One for each particle, from the latest integration of this step.
    endpoints: Vec<Endpoint>,
}

/// Where an integrated ball is to end the substep.
#[derive(Clone, Copy, Debug)]
struct Endpoint {
    id: u32,
    position: DVec2,
    residue: DVec2,
    /// The change in velocity that the parabola leaves out.
    remainder: DVec2,
}

impl Integrator {
    /// Replaces each acceleration with the one whose parabola ends where the ball will be after `duration`, a part of
    /// a step of `dt`. Returns whether that part of the step's work was enough.
    pub fn open(&mut self, balls: &mut Balls, law: Attraction, duration: f64, dt: f64) -> bool {
        self.load(balls, law);
        let substep_work = self.system.work_per_substep();
        let work = (WORK_PER_STEP * duration / dt).max(FEWEST_SUBSTEPS * substep_work);
        // A softened orbit has no simple period.
        let tight_period =
            if law.softening > 0.0 { 0.0 } else { dt * SUBSTEPS_PER_LAP * substep_work / WORK_PER_BINARY };
        let mut integrated = |isolation| {
            let integrated = self.integrate(duration, tight_period.min(duration), isolation, work).is_some();
            if !integrated {
                self.load(balls, law);
            }
            integrated
        };
        let exact = integrated(ISOLATION);
        if !exact && !integrated(ROUGH_ISOLATION) {
            self.system.integrate_roughly(duration, (ROUGH_SHARE * work / substep_work) as usize);
        }

        self.endpoints.clear();
        for (&Particle { position, residue, velocity, .. }, slot) in
            self.system.particles.iter().zip(balls.slots_by_id())
        {
            let remainder = velocity - balls.velocity[slot];
            self.endpoints.push(Endpoint { id: balls.id[slot], position, residue, remainder });
        }
        for endpoint in &mut self.endpoints {
            let slot = balls.slot(endpoint.id).expect("every particle is a ball");
            let travel = endpoint.position - balls.position[slot] + endpoint.residue;
            balls.acceleration[slot] = (travel / duration - balls.velocity[slot]) * (2.0 / duration);
            endpoint.remainder -= balls.acceleration[slot] * duration;
        }
        exact
    }

    /// Completes the velocities.
    pub fn close(&self, balls: &mut Balls) {
        for endpoint in &self.endpoints {
            if let Some(slot) = balls.slot(endpoint.id).filter(|&slot| !balls.is_pinned(slot)) {
                balls.velocity[slot] += endpoint.remainder;
            }
        }
    }

    /// Forgets the digits that positions cannot hold, as a saved scene would.
    pub fn begin_step(&mut self) {
        self.endpoints.clear();
    }

    fn load(&mut self, balls: &Balls, law: Attraction) {
        self.system.clear(law.softening);
        for (rank, slot) in balls.slots_by_id().enumerate() {
            let mut particle = Particle::new(balls.position[slot], balls.velocity[slot], law.g * balls.mass[slot]);
            if !balls.is_pinned(slot) {
                (particle.freedom, particle.push) = (1.0, balls.acceleration[slot]);
            }
            if let Some(endpoint) = self.endpoints.get(rank) {
                let residue = endpoint.position - particle.position + endpoint.residue;
                if residue.length_squared() < ROUNDING * ROUNDING * particle.position.length_squared() {
                    particle.residue = residue;
                }
            }
            let cores = balls.slots_by_id().take(rank).map(|other| {
                let distance = balls.position[slot].distance(balls.position[other]);
                // Two that start on one point would have an endless well to climb out of.
                let stuck = distance == 0.0 && law.softening == 0.0;
                if stuck { balls.radius[slot] + balls.radius[other] } else { CORE * distance }
            });
            self.system.add(particle, cores);
        }
    }

    /// Flies for `left`, unless that takes more than `work`.
    fn integrate(&mut self, mut left: f64, tight_period: f64, isolation: f64, mut work: f64) -> Option<()> {
        while left > 0.0 {
            binary::fold(&mut self.system, tight_period, isolation, &mut self.binaries);
            let step = self.system.step(left, &mut work)?;
            for binary in &self.binaries {
                binary.unfold(&mut self.system, step, &mut self.pair, &mut work)?;
            }
            left -= step;
        }
        Some(())
    }
}
