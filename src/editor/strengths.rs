//! Forces, charges and fields that show at once, in a scene of any units. Each has two digits, to be read and changed.

use std::f64::consts::PI;

use super::{
    motor::{LEAST_GRAVITY, tidy},
    state::Editor,
};
use crate::model::Coulomb;

/// The radius of a new charged ball, in pixels.
pub(crate) const CHARGE_RADIUS: f64 = 14.0;
/// So many pixels apart, two charges push each other as hard as they weigh.
const REPULSION_REACH: f64 = 110.0;
/// An electric field pulls on one with so many times its weight.
const ELECTRIC_PULL: f64 = 2.0;
/// A magnetic field turns one by so many radians a second.
const MAGNETIC_TURN: f64 = 5.0;
/// A liquid is so many times as dense as the scene's usual material, and its drag has this rate, per second.
const LIQUID: [f64; 2] = [2.0, 2.5];

impl Editor {
    /// Gravity, or what stands in for it where it is weak.
    pub fn usual_acceleration(&self) -> f64 {
        let least = LEAST_GRAVITY / (self.camera().scale * self.second() * self.second());
        self.session.world().settings.gravity.length().max(least)
    }

    /// The size of the charge and the mass of the newest loose charge, or else of the one that the tool would add.
    pub fn usual_charge(&self) -> (f64, f64) {
        let (balls, radius) = (&self.session.world().balls, CHARGE_RADIUS / self.camera().scale);
        let charged = balls.slots_by_id().filter(|&slot| balls.extras(slot).charge != 0.0);
        let model = charged.max_by_key(|&slot| !balls.is_pinned(slot));
        let plain = (1.0, tidy(self.session.stuff().density * PI * radius * radius));
        model.map_or(plain, |slot| (balls.extras(slot).charge.abs(), balls.mass[slot]))
    }

    /// The scene's own, if it came with one.
    pub fn usual_coulomb(&self) -> Coulomb {
        let ((charge, mass), reach) = (self.usual_charge(), REPULSION_REACH / self.camera().scale);
        let k = tidy(mass * self.usual_acceleration() * reach * reach / (charge * charge));
        self.session.work().footing.first_settings.coulomb.unwrap_or(Coulomb::new(k))
    }

    pub fn usual_electric(&self) -> f64 {
        let (charge, mass) = self.usual_charge();
        tidy(ELECTRIC_PULL * self.usual_acceleration() * mass / charge)
    }

    pub fn usual_magnetic(&self) -> f64 {
        let (charge, mass) = self.usual_charge();
        tidy(MAGNETIC_TURN / self.second() * mass / charge)
    }

    /// Its density and its drag.
    pub fn usual_liquid(&self) -> (f64, f64) {
        (tidy(LIQUID[0] * self.session.stuff().density), tidy(LIQUID[1] / self.second()))
    }
}
