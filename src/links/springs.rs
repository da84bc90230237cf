//! Springs as plain forces, by velocity Verlet.

use glam::DVec2;

use super::{Spring, tether::Tether};
use crate::balls::Balls;

#[derive(Clone, Debug)]
pub(super) struct Supple {
    tether: usize,
    spring: Spring,
    /// The force on the first end that the drift holds. A spring remade in mid-substep has none.
    held: Option<DVec2>,
    /// How that force has changed by the substep's end.
    change: DVec2,
}

impl Supple {
    pub fn new(tether: usize, spring: Spring) -> Self {
        Self { tether, spring, held: None, change: DVec2::ZERO }
    }

    pub fn open(&mut self, tethers: &[Tether], balls: &mut Balls) {
        let tether = &tethers[self.tether];
        let force = self.force(tether, balls);
        tether.apply(force, &balls.inverse_mass, &mut balls.acceleration);
        self.held = Some(force);
    }

    fn force(&self, tether: &Tether, balls: &Balls) -> DVec2 {
        let Spring { length, stiffness, damping, .. } = self.spring;
        let axis = tether.axis();
        let (stretch, rate) = (axis.dot(tether.offset) - length, axis.dot(tether.across(&balls.velocity)));
        axis * (stiffness * stretch + damping * rate)
    }
}

/// Turns the impulse of the opening forces into that of the mean of the opening and closing ones.
pub(super) fn close(springs: &mut [Supple], tethers: &[Tether], balls: &mut Balls, duration: f64) {
    // Damping reads velocities, so every force is found before any is applied.
    for spring in springs.iter_mut() {
        spring.change =
            spring.held.take().map_or(DVec2::ZERO, |held| spring.force(&tethers[spring.tether], balls) - held);
    }
    for spring in springs {
        tethers[spring.tether].apply(spring.change * (0.5 * duration), &balls.inverse_mass, &mut balls.velocity);
    }
}
