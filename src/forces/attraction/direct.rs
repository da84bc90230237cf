//! Direct summation in `f64`: for few bodies, for dominant ones, and as the measure of the tree.
//!
//! Both sums take the pairs that have at least one of the first `active` bodies.

use glam::DVec2;

use super::{Body, law::Law};

/// Adds each body's pull to its entry in `pull`.
#[inline(never)]
pub(super) fn add_pulls(bodies: &[Body], active: usize, law: Law, pull: &mut [DVec2]) {
    for (index, body) in bodies[..active].iter().enumerate() {
        let (mut own, strength) = (DVec2::ZERO, law.g * body.mass);
        for other in &bodies[index + 1..] {
            let field = law.field(other.position - body.position);
            own += field * other.mass;
            pull[other.index as usize] -= field * strength;
        }
        pull[body.index as usize] += own * law.g;
    }
}

/// Adds a `body`'s pull to the `pulls` beside those of the `others` that are no heavier than `cut`. Returns theirs on it.
#[inline(never)]
pub(super) fn exchange_with_light(body: &Body, others: &[Body], cut: f64, law: Law, pulls: &mut [DVec2]) -> DVec2 {
    let (mut own, strength) = (DVec2::ZERO, law.g * body.mass);
    for (other, pull) in others.iter().zip(pulls).filter(|(other, _)| other.mass.abs() <= cut) {
        let field = law.field(other.position - body.position);
        own += field * other.mass;
        *pull -= field * strength;
    }
    own * law.g
}

pub(super) fn potential(bodies: &[Body], active: usize, law: Law) -> f64 {
    let mut potential = 0.0;
    for (index, body) in bodies[..active].iter().enumerate() {
        let mut depth = 0.0;
        for other in &bodies[index + 1..] {
            let squared = law.softened(law.period.shortest(other.position - body.position));
            if squared > 0.0 {
                depth += other.mass / squared.sqrt();
            }
        }
        potential -= law.g * body.mass * depth;
    }
    potential
}
