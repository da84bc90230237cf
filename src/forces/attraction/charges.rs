//! Coulomb's law: the sum of attraction, with charges of either sign in place of masses.
//!
//! It is velocity Verlet, in spans that are short for the closest pass, as far as the size of the world allows.

use glam::DVec2;

use super::{field::Field, law::Law};
use crate::{
    balls::Balls,
    forces::{fields::accelerate, is_asleep, is_constrained},
    math::{greater, lesser},
    model::Settings,
    tuning::{
        attraction::FINEST,
        fields::{CHARGE_FALL, CHARGE_PASS, CHARGE_SPANS, CHARGE_WORTH, FEW_CHARGES, PAIRS_PER_BALL, SLIGHTEST_PASS},
    },
};

/// Every method takes the slots of the charged balls, by ascending id.
#[derive(Debug, Default)]
pub(crate) struct Charges {
    field: Field,
    /// How many spans this step has had.
    taken: f64,
    rates: [f64; 3],
    /// Set when a pass was too quick for the spans that were left.
    pub strained: bool,
}

impl Charges {
    /// The longest that the span which starts `elapsed` into the step may be, in a world of this `size`.
    pub fn longest_span(
        &mut self,
        balls: &Balls,
        slots: &[usize],
        settings: &Settings,
        size: f64,
        elapsed: f64,
    ) -> f64 {
        let Some(law) = Law::of_charges(settings) else { return f64::INFINITY };
        let (count, dt, [common, prominent, most]) = (slots.len() as f64, settings.dt, CHARGE_SPANS);
        let size = size + 0.5 * count * count / PAIRS_PER_BALL;
        let most = lesser(greater(common, prominent / count) / size, most).floor();
        if most < 2.0 {
            return f64::INFINITY;
        }
        self.taken = if elapsed == 0.0 { 1.0 } else { self.taken + 1.0 };
        if elapsed == 0.0 || slots.len() <= FEW_CHARGES {
            self.rates = rates(balls, slots, law);
        }
        let [falling, loosely_falling, passing] = self.rates.map(|squared| squared * dt * dt);
        // The error goes as 1/n², and the cost as n times the size. Lasting contacts take short steps of their own.
        let needed = greater(falling.sqrt() / CHARGE_FALL, passing.sqrt() / CHARGE_PASS);
        let wanted = greater(needed, libm::cbrt(CHARGE_WORTH * loosely_falling / size)).floor();
        // A brief need may spend half of the budget unevenly.
        let shortest =
            if self.taken < 0.5 * most { FINEST * dt } else { (dt - elapsed) / greater(most - self.taken, 1.0) };
        self.strained |= shortest * falling.sqrt() > dt;
        greater(dt / greater(wanted, 1.0), shortest)
    }

    pub fn open(&mut self, balls: &mut Balls, slots: &[usize], settings: &Settings) {
        self.each_force(balls, slots, settings, |balls, slot, force, _| {
            accelerate(balls, slot, force * balls.inverse_mass[slot]);
        });
    }

    /// The closing kick: half the span's worth of the change in the force, which a merger has summed.
    pub fn close(&mut self, balls: &mut Balls, slots: &[usize], settings: &Settings, duration: f64) {
        self.each_force(balls, slots, settings, |balls, slot, force, before| {
            balls.velocity[slot] += (force - before) * (0.5 * duration * balls.inverse_mass[slot]);
        });
    }

    /// Gives each ball its `repulsion`, and hands that to `apply` with the one before.
    fn each_force(
        &mut self,
        balls: &mut Balls,
        slots: &[usize],
        settings: &Settings,
        apply: impl Fn(&mut Balls, usize, DVec2, DVec2),
    ) {
        let Some(law) = Law::of_charges(settings) else { return };
        self.field.update_charges(balls, slots, law);
        for (&slot, &field) in slots.iter().zip(&self.field.pull) {
            if let Some(rare) = &mut balls.rare[slot] {
                let force = field * rare.extras.charge;
                let before = std::mem::replace(&mut rare.repulsion, force);
                apply(balls, slot, force, before);
            }
        }
    }

    /// Their energy: zero when they are infinitely far apart.
    pub fn potential(balls: &Balls, slots: &[usize], settings: &Settings) -> f64 {
        Law::of_charges(settings).map_or(0.0, |law| Field::potential_of_charges(balls, slots, law))
    }

    /// That of the pairs which the ball in `slot` is in.
    pub fn potential_of(balls: &Balls, slot: usize, settings: &Settings) -> f64 {
        let charge = balls.extras(slot).charge;
        let Some(law) = Law::of_charges(settings).filter(|_| charge != 0.0) else { return 0.0 };
        balls.slots_by_id().filter(|&other| other != slot).fold(0.0, |sum, other| {
            let squared = law.softened(law.period.shortest(balls.position[other] - balls.position[slot]));
            if squared > 0.0 { sum - law.g * charge * balls.extras(other).charge / squared.sqrt() } else { sum }
        })
    }
}

/// Of the quickest pairs, one over the square of: the free-fall time, the same for those in free flight, and the time of
/// a pass.
fn rates(balls: &Balls, slots: &[usize], law: Law) -> [f64; 3] {
    let mut rates = [0.0; 3];
    let freedom = |slot: usize| if is_asleep(balls, slot) { 0.0 } else { balls.inverse_mass[slot] };
    let is_loose = |slot: usize| !balls.is_pinned(slot) && !is_constrained(balls, slot);
    for (index, &slot) in slots.iter().enumerate() {
        for &other in &slots[..index] {
            let offset = law.period.shortest(balls.position[other] - balls.position[slot]);
            let (velocity, squared) = (balls.velocity[other] - balls.velocity[slot], law.softened(offset));
            let charges = balls.extras(slot).charge * balls.extras(other).charge;
            let strength = (law.g * charges).abs() * (freedom(slot) + freedom(other));
            if squared > 0.0 {
                let (falling, speed) = (strength / (squared * squared.sqrt()), velocity.length_squared());
                // The turn is about 2·strength/(aim·v²), and aim·v is the cross product.
                let matters = 2.0 * strength > SLIGHTEST_PASS * offset.perp_dot(velocity).abs() * speed.sqrt();
                let loosely = if is_loose(slot) || is_loose(other) { falling } else { 0.0 };
                let own = [falling, loosely, if matters { speed / squared } else { 0.0 }];
                rates = [0, 1, 2].map(|kind| greater(rates[kind], own[kind]));
            }
        }
    }
    rates
}
