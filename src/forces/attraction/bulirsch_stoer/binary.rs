//! Tight, undisturbed pairs, whose many laps would otherwise set the step for every ball.
//!
//! For one step such a pair flies as its centre of mass. Its own orbit is then an ellipse, so that only the last,
//! unfinished lap needs flying.

use std::f64::consts::TAU;

use glam::DVec2;

use super::nbody::{NBody, Particle};

#[derive(Clone, Copy, Debug)]
pub(super) struct Binary {
    /// The later particle, and the earlier.
    members: [usize; 2],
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
    for a in 0..system.particles.len() {
        for b in 0..a {
            if let Some(binary) = Binary::of(system, [a, b], longest_period, isolation) {
                binary.displace(system, -binary.offset, -binary.velocity);
                *system.core(a, b) = f64::INFINITY;
                binaries.push(binary);
            }
        }
    }
}

impl Binary {
    fn of(system: &mut NBody, members: [usize; 2], longest_period: f64, isolation: f64) -> Option<Self> {
        let [a, b] = members.map(|index| &system.particles[index]);
        let (offset, velocity, strength) = (a.offset_from(b), a.velocity - b.velocity, a.strength + b.strength);
        let axis = 1.0 / (2.0 / offset.length() - velocity.length_squared() / strength);
        let period = TAU * axis * (axis / strength).sqrt();
        if !(period > 0.0 && period < longest_period && a.freedom * b.freedom > 0.0 && a.push == b.push) {
            return None;
        }
        let mut tide = 0.0;
        for (_, other) in system.particles.iter().enumerate().filter(|(index, _)| !members.contains(index)) {
            let ratio = isolation * 2.0 * axis / other.offset_from(a).length();
            if ratio > 1.0 {
                return None;
            }
            tide += other.strength / strength * ratio * ratio * ratio;
        }
        let arms = [b.strength / strength, -a.strength / strength];
        let core = *system.core(members[0], members[1]);
        (tide < 1.0).then_some(Self { members, arms, offset, velocity, strength, period, core })
    }

    /// Parts the members again, as they are after `duration`, unless that takes more than `work`.
    pub fn unfold(&self, system: &mut NBody, duration: f64, pair: &mut NBody, work: &mut f64) -> Option<()> {
        pair.clear(0.0);
        pair.add(Particle::new(DVec2::ZERO, DVec2::ZERO, self.strength), [].into_iter());
        let mut moving = Particle::new(self.offset, self.velocity, 0.0);
        moving.freedom = 1.0;
        pair.add(moving, [self.core].into_iter());
        let mut left = duration % self.period;
        while left > 0.0 {
            left -= pair.step(left, work)?;
        }
        self.displace(system, pair.particles[1].position, pair.particles[1].velocity);
        *system.core(self.members[0], self.members[1]) = self.core;
        Some(())
    }

    fn displace(&self, system: &mut NBody, offset: DVec2, velocity: DVec2) {
        for (member, arm) in self.members.into_iter().zip(self.arms) {
            system.particles[member].advance(offset * arm, velocity * arm);
        }
    }
}
