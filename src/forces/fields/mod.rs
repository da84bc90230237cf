//! The forces that only some things feel: applied forces, Coulomb's law, the fields of regions, and liquids.
//!
//! A world with none of them does no work here. Nothing that bears on the result is carried from one step to the next.

mod liquid;
mod lorentz;
mod zone;

use glam::DVec2;

pub(crate) use self::liquid::Swimmer;
use self::{liquid::Liquid, lorentz::Lorentz};
use super::attraction::Charges;
use crate::{
    balls::{Balls, Extras},
    bodies::Bodies,
    math::{clamp, greater, lesser},
    model::{Region, Settings},
    space::Period,
    tuning::fields::{BALLS_PER_BODY, REGION_SPANS, STABLE_SPANS, TURN},
};

/// What fills the space.
#[derive(Clone, Copy)]
pub(crate) struct Medium<'a> {
    regions: &'a [Region],
    period: Period,
    gravity: DVec2,
}

impl<'a> Medium<'a> {
    pub fn new(regions: &'a [Region], settings: &Settings) -> Self {
        Self { regions, period: Period::of(settings.bounds.as_ref()), gravity: settings.gravity }
    }

    /// The energy that a thing has from its applied force and torque, from the regions' fields, and from the liquids.
    pub fn energies(&self, swimmer @ Swimmer { centres, slot, rigid }: Swimmer) -> [f64; 3] {
        let (&Extras { force, torque, charge, .. }, position) = (centres.extras(slot), centres.position[slot]);
        let (force, torque) = rigid.map_or((force, torque), |rigid| (rigid.force, rigid.torque));
        let applied = -force.dot(position) - torque * centres.angle[slot];
        [applied, if charge == 0.0 { 0.0 } else { charge * self.voltage(position) }, self.displaced_by(swimmer).energy]
    }
}

/// Lists of slots, by ascending id.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// The revision and the arrangement of the balls that they were made for.
    made: Option<(u64, u64)>,
    pub charged: Vec<usize>,
    /// The balls with a force, or a scale for gravity.
    pub pushed: Vec<usize>,
    /// The balls with a torque, which the solver of bodies moves.
    pub turned: Vec<usize>,
    has_air: bool,
}

impl Roster {
    pub fn update(&mut self, balls: &Balls) {
        let state = Some((balls.revision, balls.arrangement));
        if !balls.has_extras || std::mem::replace(&mut self.made, state) == state {
            return;
        }
        let Self { charged, pushed, turned, has_air, .. } = self;
        [&mut *charged, pushed, turned].into_iter().for_each(Vec::clear);
        *has_air = false;
        for slot in balls.slots_by_id() {
            let &Extras { force, air, charge, gravity_scale, .. } = balls.extras(slot);
            charged.extend((charge != 0.0).then_some(slot));
            pushed.extend((force != DVec2::ZERO || (gravity_scale != 1.0 && !balls.is_pinned(slot))).then_some(slot));
            turned.extend((balls.torque(slot) != 0.0 && !balls.is_pinned(slot)).then_some(slot));
            *has_air |= air.linear != 0.0 || air.quadratic != 0.0;
        }
    }
}

/// Each span calls `longest_span`, the `open`s and `steer`, and after the drift the `close`s.
#[derive(Debug, Default)]
pub(crate) struct Fields {
    pub roster: Roster,
    pub charges: Charges,
    lorentz: Lorentz,
    liquid: Liquid,
}

impl Clone for Fields {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Fields {
    /// Whether none of them depends on a ball's path through a span.
    pub fn is_steady(&mut self, balls: &Balls, medium: Medium) -> bool {
        self.roster.update(balls);
        self.roster.charged.is_empty() && !self.roster.has_air && !medium.has_liquid()
    }

    /// The longest that the span which starts `elapsed` into the step may be.
    pub fn longest_span(
        &mut self,
        balls: &Balls,
        bodies: &Bodies,
        medium: Medium,
        settings: &Settings,
        elapsed: f64,
    ) -> f64 {
        self.roster.update(balls);
        let (dt, charged) = (settings.dt, &self.roster.charged);
        let size = greater(balls.active().len() as f64 + BALLS_PER_BODY * bodies.len() as f64, 1.0);
        let longest = self.charges.longest_span(balls, charged, settings, size, elapsed);
        if medium.regions.is_empty() {
            return longest;
        }
        let rate =
            greater(lorentz::fastest_turn(balls, charged, medium, dt), liquid::fastest_bob(balls, bodies, medium, dt));
        let most =
            greater(clamp(REGION_SPANS[0] / size, 1.0, REGION_SPANS[1]), lesser((rate * dt).ceil(), STABLE_SPANS));
        lesser(longest, dt / clamp((rate * dt / TURN).ceil(), 1.0, most.floor()))
    }

    /// Adds the applied forces of the balls, and scales their `gravity`. Bodies have had both.
    pub fn open_applied(&mut self, balls: &mut Balls, gravity: DVec2) {
        self.roster.update(balls);
        for &slot in &self.roster.pushed {
            let extra = balls.fall(slot, gravity) - gravity;
            accelerate(balls, slot, balls.extras(slot).force * balls.inverse_mass[slot] + extra);
        }
    }

    pub fn open_liquid(&mut self, balls: &mut Balls, bodies: &mut Bodies, medium: Medium, duration: f64) {
        self.liquid.open(balls, bodies, medium, duration);
    }

    pub fn open_charges(&mut self, balls: &mut Balls, settings: &Settings) {
        self.charges.open(balls, &self.roster.charged, settings);
    }

    /// Adds the regions' electric fields.
    pub fn open_regions(&mut self, balls: &mut Balls, medium: Medium, newborn: &[(u32, f64)], duration: f64) {
        self.lorentz.open(balls, &self.roster.charged, medium, newborn, duration);
    }

    /// Adds the magnetic fields and the edges of regions, once the accelerations hold every other force but drag.
    pub fn steer(&mut self, balls: &mut Balls, medium: Medium) {
        self.lorentz.steer(balls, medium);
    }

    /// It must come before any slot changes.
    pub fn close_liquid(&mut self, balls: &mut Balls, bodies: &mut Bodies, medium: Medium, duration: f64) {
        self.liquid.close(balls, bodies, medium, duration);
    }

    /// Undoes [`Self::steer`], once drag has closed.
    pub fn close_steering(&mut self, balls: &mut Balls, medium: Medium) {
        self.lorentz.close(balls, medium);
    }

    pub fn close_charges(&mut self, balls: &mut Balls, settings: &Settings, duration: f64) {
        self.roster.update(balls);
        self.charges.close(balls, &self.roster.charged, settings, duration);
    }

    /// The mean acceleration that the drag of liquids gave a thing in the span that has just closed.
    pub fn slowing(&self, is_body: bool, slot: usize) -> DVec2 {
        self.liquid.slowing(is_body, slot)
    }
}

/// Adds to the acceleration of a ball that may be dormant.
pub(super) fn accelerate(balls: &mut Balls, slot: usize, acceleration: DVec2) {
    if acceleration != DVec2::ZERO {
        balls.activate(slot);
        balls.acceleration[slot] += acceleration;
    }
}
