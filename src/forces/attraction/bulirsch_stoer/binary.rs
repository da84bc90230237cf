//! Tight, undisturbed pairs, whose many laps would otherwise set the step for every particle.
//!
//! For one step such a pair moves as its centre of mass. Its own orbit is then an ellipse, so that only the last,
//! unfinished lap needs integrating.

use std::f64::consts::TAU;

use glam::DVec2;

use super::nbody::{NBody, Pair, Particle};

#[derive(Clone, Copy, Debug)]
pub(super) struct Binary {
    /// Its place among the system's pairs.
    index: usize,
    /// Each member's place from the centre of mass, as a multiple of `offset`.
    arms: [f64; 2],
    /// Of the first member from the second.
    offset: DVec2,
    velocity: DVec2,
    strength: f64,
    period: f64,
    core: f64,
}

/// Finds the pairs that go round within `longest_period`, and puts each on its centre of mass. The other balls must be
/// `isolation` times as far away as the orbit is long, and raise no more tide than the pair's twin would from there.
pub(super) fn fold(system: &mut NBody, longest_period: f64, isolation: f64, binaries: &mut Vec<Binary>) {
    binaries.clear();
    // A softened orbit has no simple period.
    if system.law.softening > 0.0 {
        return;
    }
    for index in 0..system.pairs.len() {
        if let Some(binary) = Binary::of(system, index, longest_period, isolation) {
            binary.displace(system, -binary.offset, -binary.velocity);
            system.pairs[index].core = f64::INFINITY;
            binaries.push(binary);
        }
    }
}

impl Binary {
    fn of(system: &NBody, index: usize, longest_period: f64, isolation: f64) -> Option<Self> {
        let Pair { members, core, .. } = system.pairs[index];
        let [a, b] = members.map(|index| &system.particles[index]);
        let (offset, velocity) = (a.offset_from(b, system.law.period), a.velocity - b.velocity);
        let strength = a.strength + b.strength;
        let axis = 1.0 / (2.0 / offset.length() - velocity.length_squared() / strength);
        let period = TAU * axis * (axis / strength).sqrt();
        if !(period > 0.0 && period < longest_period && a.freedom * b.freedom > 0.0 && a.push == b.push) {
            return None;
        }
        // The periapsis is the semi-latus rectum over `1 + e`.
        let rectum = offset.perp_dot(velocity) * offset.perp_dot(velocity) / strength;
        let touches = system.solid && rectum < (a.radius + b.radius) * (1.0 + (1.0 - rectum / axis).abs().sqrt());
        if touches || (system.law.period.wraps() && 2.0 * axis > system.law.period.nearness()) {
            return None;
        }
        let mut tide = 0.0;
        for (_, other) in system.particles.iter().enumerate().filter(|(index, _)| !members.contains(index)) {
            let ratio = isolation * 2.0 * axis / other.offset_from(a, system.law.period).length();
            if ratio > 1.0 {
                return None;
            }
            tide += other.strength / strength * ratio * ratio * ratio;
        }
        let arms = [b.strength / strength, -a.strength / strength];
        (tide < 1.0).then_some(Self { index, arms, offset, velocity, strength, period, core })
    }

    /// Parts the members again, as they are after `duration`, unless that takes more than `work`.
    pub fn unfold(&self, system: &mut NBody, duration: f64, pair: &mut NBody, work: &mut f64) -> Option<()> {
        let mut moving = Particle::pinned(self.offset, 0.0, 0.0);
        (moving.velocity, moving.freedom, pair.active) = (self.velocity, 1.0, 1);
        pair.reset(&[Particle::pinned(DVec2::ZERO, self.strength, 0.0), moving]);
        pair.pairs[0].core = self.core;
        let mut left = duration % self.period;
        while left > 0.0 {
            let step = pair.prepare_step(left, work)?;
            pair.take_step(step);
            left -= step;
        }
        self.displace(system, pair.particles[1].position, pair.particles[1].velocity);
        system.pairs[self.index].core = self.core;
        Some(())
    }

    fn displace(&self, system: &mut NBody, offset: DVec2, velocity: DVec2) {
        for (member, arm) in system.pairs[self.index].members.into_iter().zip(self.arms) {
            system.particles[member].advance(offset * arm, velocity * arm);
        }
    }
}
