//! Keeps elastic bounces from gaining energy under attraction.
//!
//! Verlet's closing kick does the work of the change in pull as if a ball had moved at its final velocity all along.
//! One that has bounced has not, and the error has the same sign bounce after bounce. So the substep's bounces are all
//! made harder or softer by the one small fraction that puts the work right. That keeps momentum, as they did.

use glam::DVec2;

use super::field::Field;
use crate::{
    balls::Balls,
    forces::{Surroundings, is_constrained},
    math::clamp,
    model::Collisions,
    tuning::attraction::MOST_CHANGE,
};

/// A change in velocity below this fraction of the velocity is rounding, not a bounce.
const ROUNDING: f64 = 1e-9;

/// Where a ball would end the substep if it met nothing.
#[derive(Clone, Copy, Debug)]
struct Undisturbed {
    position: DVec2,
    velocity: DVec2,
    /// As the substep opened.
    pull: DVec2,
    /// Whether a bounce of this ball can be corrected.
    correctable: bool,
}

#[derive(Debug, Default)]
pub(super) struct Rebounds {
    /// By rank. Empty if not in use.
    undisturbed: Vec<Undisturbed>,
}

impl Rebounds {
    /// To be called once the accelerations are complete. Does nothing unless the surroundings are steady.
    pub fn open(&mut self, balls: &Balls, field: &Field, surroundings: Surroundings, duration: f64) {
        self.undisturbed.clear();
        let is_elastic = |slot: usize| balls.material[slot].restitution == 1.0;
        let bouncing = surroundings.steady && surroundings.settings.collisions == Collisions::Bounce;
        if bouncing && (0..balls.len()).any(is_elastic) {
            self.undisturbed.extend(field.slots.iter().zip(&field.pull).map(|(&slot, &pull)| {
                let (velocity, gain) = (balls.velocity[slot], balls.acceleration[slot] * duration);
                let position = balls.position[slot] + (velocity + 0.5 * gain) * duration;
                Undisturbed { position, velocity: velocity + gain, pull, correctable: is_elastic(slot) }
            }));
        }
    }

    /// Marks a ball whose parabola is not its true path.
    pub fn distrust(&mut self, rank: usize) {
        if let Some(undisturbed) = self.undisturbed.get_mut(rank) {
            undisturbed.correctable = false;
        }
    }

    /// To be called before the closing kick, once `field` has followed the balls.
    pub fn close(&self, balls: &mut Balls, field: &Field, duration: f64) {
        if self.undisturbed.len() != balls.len() {
            return;
        }
        // What a constrained ball takes from a bounce is not known, so no bounce may be within reach of one.
        let reach = |balls: &Balls, slot: usize| balls.radius[slot] + 2.0 * balls.velocity[slot].length() * duration;
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for slot in (0..balls.len()).filter(|&slot| is_constrained(balls, slot)) {
            let (position, reach) = (balls.position[slot], reach(balls, slot));
            (low, high) = (low.min(position - reach), high.max(position + reach));
        }

        let (period, mut owed, mut leverage) = (field.law.period, 0.0, 0.0);
        for (rank, (&slot, undisturbed)) in field.slots.iter().zip(&self.undisturbed).enumerate() {
            let Some(bounce) = undisturbed.bounce(balls, slot) else { continue };
            let apart = period.shortest(balls.position[slot] - 0.5 * (low + high)).abs();
            let margin = reach(balls, slot) + bounce.length() * duration;
            if !undisturbed.correctable || apart.cmple(0.5 * (high - low) + margin).all() {
                return;
            }
            let detour = period.shortest(balls.position[slot] - undisturbed.position) - bounce * duration;
            owed += 0.5 * balls.mass[slot] * (field.pull[rank] - undisturbed.pull).dot(detour);
            leverage += balls.mass[slot] * balls.velocity[slot].dot(bounce);
        }
        if leverage > 0.0 {
            let change = clamp(owed / leverage, -MOST_CHANGE, MOST_CHANGE);
            for (&slot, undisturbed) in field.slots.iter().zip(&self.undisturbed) {
                let bounce = undisturbed.bounce(balls, slot).unwrap_or_default();
                balls.velocity[slot] += bounce * change;
            }
        }
    }
}

impl Undisturbed {
    /// What impacts have added to the velocity of a ball in free flight.
    fn bounce(&self, balls: &Balls, slot: usize) -> Option<DVec2> {
        let bounce = balls.velocity[slot] - self.velocity;
        let bounced = bounce.length_squared() > ROUNDING * ROUNDING * self.velocity.length_squared();
        (bounced && !balls.is_pinned(slot) && !is_constrained(balls, slot)).then_some(bounce)
    }
}
