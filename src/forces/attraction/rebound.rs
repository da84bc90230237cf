//! Keeps elastic bounces from gaining energy under attraction.
//!
//! Verlet's closing kick does the work of the change in pull as if a ball had moved at its final velocity all along.
//! One that has bounced has not, and the error has the same sign bounce after bounce. So the substep's bounces are all
//! made harder or softer by the one small fraction that puts the work right. That keeps momentum, as they did.

use crate::tuning::attraction::MOST_CHANGE;
use glam::DVec2;

use crate::{
    balls::Balls,
    forces::Surroundings,
    scene::{Collisions, Settings},
    space::Period,
};

/// A change in velocity below this fraction of the velocity is rounding, not a bounce.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, Default)]
pub(super) struct Rebounds {
    /// By slot, the position and velocity that each ball would reach by meeting nothing. Empty if not in use.
    undisturbed: Vec<[DVec2; 2]>,
}

impl Rebounds {
    /// To be called once the accelerations are complete. Does nothing unless the surroundings are steady.
    pub fn open(&mut self, balls: &Balls, surroundings: Surroundings, duration: f64) {
        self.undisturbed.clear();
        let bouncing = surroundings.steady && surroundings.settings.collisions == Collisions::Bounce;
        if bouncing && balls.material.iter().all(|material| material.restitution == 1.0) {
            self.undisturbed.extend((0..balls.len()).map(|slot| {
                let (velocity, gain) = (balls.velocity[slot], balls.acceleration[slot] * duration);
                [balls.position[slot] + (velocity + 0.5 * gain) * duration, velocity + gain]
            }));
        }
    }

    /// To be called before the closing kick, once `balls.pull` has replaced `former_pull`.
    pub fn close(&self, balls: &mut Balls, former_pull: &[DVec2], settings: &Settings, duration: f64) {
        if self.undisturbed.len() != balls.len() || balls.rest.iter().any(|rest| rest.held) {
            return;
        }
        let period = Period::of(settings.bounds.as_ref());
        let (mut owed, mut leverage) = (0.0, 0.0);
        for slot in balls.slots_by_id() {
            let Some(bounce) = self.bounce(balls, slot) else { continue };
            let detour = period.shortest(balls.position[slot] - self.undisturbed[slot][0]) - bounce * duration;
            owed += 0.5 * balls.mass[slot] * (balls.pull[slot] - former_pull[slot]).dot(detour);
            leverage += balls.mass[slot] * balls.velocity[slot].dot(bounce);
        }
        if leverage > 0.0 {
            let change = (owed / leverage).clamp(-MOST_CHANGE, MOST_CHANGE);
            for slot in 0..balls.len() {
                let bounce = self.bounce(balls, slot).unwrap_or_default();
                balls.velocity[slot] += bounce * change;
            }
        }
    }

    /// What impacts have added to a ball's velocity.
    fn bounce(&self, balls: &Balls, slot: usize) -> Option<DVec2> {
        let (velocity, undisturbed) = (balls.velocity[slot], self.undisturbed[slot][1]);
        let bounced = velocity.distance_squared(undisturbed) > ROUNDING * ROUNDING * undisturbed.length_squared();
        (bounced && !balls.is_pinned(slot)).then_some(velocity - undisturbed)
    }
}
