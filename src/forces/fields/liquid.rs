//! Archimedes' law: a still liquid lifts the part of a thing that is in it by the weight that it displaces, at that part's
//! centroid. It is a force of velocity Verlet, and the liquid's drag follows the trapezoid rule.

use glam::DVec2;

use super::{Medium, zone::Zone};
use crate::{
    balls::Balls,
    bodies::{Bodies, Rigid},
    forces::is_asleep,
    geometry::{Immersion, heading},
    math::{greater, lesser},
    model::Region,
};

/// A ball, or with its `rigid` part a body.
#[derive(Clone, Copy)]
pub(crate) struct Swimmer<'a> {
    pub centres: &'a Balls,
    pub slot: usize,
    pub rigid: Option<&'a Rigid>,
}

/// What a thing displaces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Displaced {
    pub mass: f64,
    /// That mass times the offset of its centroid from the thing's centre.
    pub moment: DVec2,
    /// The liquid's force per unit of speed.
    drag: f64,
    /// The work that it took to push the thing under.
    pub energy: f64,
}

impl Medium<'_> {
    fn liquids(&self) -> impl Iterator<Item = (&Region, Zone)> {
        self.regions.iter().filter(|region| region.density > 0.0).map(|region| (region, Zone::of(region, self.period)))
    }

    pub(super) fn has_liquid(&self) -> bool {
        self.liquids().next().is_some()
    }

    /// A quick test, which is true only of things that reach into no liquid.
    fn dryness(&self) -> impl Fn(&Balls, usize) -> bool + use<> {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        self.liquids().for_each(|(_, zone)| (low, high) = (low.min(zone.min), high.max(zone.max)));
        let wraps = self.period.0.cmpgt(DVec2::ZERO);
        let (low, high) = (DVec2::select(wraps, DVec2::NEG_INFINITY, low), DVec2::select(wraps, DVec2::INFINITY, high));
        move |centres, slot| {
            (low - centres.position[slot]).max(centres.position[slot] - high).max_element() >= centres.radius[slot]
        }
    }

    pub fn displaced_by(&self, Swimmer { centres, slot, rigid }: Swimmer) -> Displaced {
        let (radius, mut sum) = (centres.radius[slot], Displaced::default());
        for (region, zone) in self.liquids() {
            let near = zone.near(centres.position[slot]);
            let surface = DVec2::select(self.gravity.cmplt(DVec2::ZERO), zone.max, zone.min);
            let surface = DVec2::select(surface.is_finite_mask(), surface, zone.middle);
            // Across a seam, it may reach into the next copy of the liquid too.
            let lap =
                DVec2::select(zone.max.is_finite_mask(), zone.period.0 * (near - zone.middle).signum(), DVec2::ZERO);
            let copies = |lap: f64| [0.0, lap].into_iter().take(1 + usize::from(lap != 0.0));
            for centre in copies(lap.x).flat_map(|x| copies(lap.y).map(move |y| near - DVec2::new(x, y))) {
                let tank = [zone.min - centre, zone.max - centre];
                let Immersion { area, moment } = match rigid {
                    _ if tank[0].max(-tank[1]).max_element() >= radius => continue,
                    Some(rigid) => {
                        Immersion::of_form(&rigid.form, rigid.centre, heading(centres.angle[slot]), radius, tank)
                    }
                    None => Immersion::of_disc(radius, tank),
                };
                sum.mass += region.density * area;
                sum.moment += region.density * moment;
                sum.drag += region.density * area * region.drag;
                sum.energy += region.density * self.gravity.dot(moment + (centre - surface) * area);
            }
        }
        sum
    }
}

/// What the liquids gave a thing as the span opened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Lift {
    rising: DVec2,
    turning: f64,
    /// The acceleration of drag. Once the span has closed, its mean.
    slowing: DVec2,
}

impl Lift {
    /// With the rate at which drag slows it, which is no more than a span of this `duration` can follow.
    fn on(swimmer: Swimmer, medium: Medium, duration: f64) -> (Self, f64) {
        let (Swimmer { centres, slot, rigid }, gravity) = (swimmer, medium.gravity);
        let (Displaced { mass, moment, drag, .. }, inverse_mass) =
            (medium.displaced_by(swimmer), centres.inverse_mass[slot]);
        let rate = lesser(drag * inverse_mass, 1.0 / duration);
        let turning = rigid.map_or(0.0, |rigid| gravity.perp_dot(moment) / rigid.moment);
        (Self { rising: gravity * (-mass * inverse_mass), turning, slowing: centres.velocity[slot] * -rate }, rate)
    }
}

/// It holds nothing between spans but scratch memory.
#[derive(Debug, Default)]
pub(super) struct Liquid {
    /// By slot, for the balls and for the bodies. Empty if there is no liquid.
    lifts: [Vec<Lift>; 2],
}

/// A bound on the rate at which anything bobs, rocks, plunges or is slowed in a step of `dt`.
pub(super) fn fastest_bob(balls: &Balls, bodies: &Bodies, medium: Medium, dt: f64) -> f64 {
    let mut fastest = 0.0;
    for (region, zone) in medium.liquids() {
        for (centres, rigids) in [(balls, &[][..]), (&bodies.centres, &bodies.rigid[..])] {
            for slot in centres.active().filter(|&slot| !centres.is_pinned(slot) && !is_asleep(centres, slot)) {
                let (radius, speed) = (centres.radius[slot], centres.velocity[slot].length());
                let (clearance, reach) = (zone.clearance(centres.position[slot]), radius + speed * dt);
                if clearance < reach {
                    let lightness = region.density * 2.0 * radius * centres.inverse_mass[slot];
                    let rocking = rigids.get(slot).map_or(0.0, |rigid| radius * radius / (3.0 * rigid.moment));
                    let stiffness = medium.gravity.length() * lightness * greater(rocking * centres.mass[slot], 1.0);
                    let bobbing = if clearance > -reach { stiffness.sqrt() } else { 0.0 };
                    // The trapezoid rule needs no short spans.
                    let slowing = 0.25 * region.drag * lightness * radius;
                    fastest = greater(fastest, greater(bobbing * (bobbing + speed / radius), slowing * slowing));
                }
            }
        }
    }
    fastest.sqrt()
}

impl Liquid {
    pub fn open(&mut self, balls: &mut Balls, bodies: &mut Bodies, medium: Medium, duration: f64) {
        self.lifts.iter_mut().for_each(Vec::clear);
        if !medium.has_liquid() {
            return;
        }
        let kinds = [(balls, &mut [][..]), (&mut bodies.centres, &mut bodies.rigid[..])];
        for ((centres, rigids), lifts) in kinds.into_iter().zip(&mut self.lifts) {
            lifts.resize(centres.len(), Lift::default());
            let is_dry = medium.dryness();
            for slot in centres.active() {
                if !is_dry(centres, slot) && !centres.is_pinned(slot) {
                    (lifts[slot], _) = Lift::on(Swimmer { centres, slot, rigid: rigids.get(slot) }, medium, duration);
                    centres.acceleration[slot] += lifts[slot].rising + lifts[slot].slowing;
                    rigids
                        .get_mut(slot)
                        .into_iter()
                        .for_each(|rigid| rigid.net_torque += lifts[slot].turning * rigid.moment);
                }
            }
        }
    }

    /// The closing kick, which must come before any slot changes.
    pub fn close(&mut self, balls: &mut Balls, bodies: &mut Bodies, medium: Medium, duration: f64) {
        let (kinds, half) = ([(balls, &[][..]), (&mut bodies.centres, &bodies.rigid[..])], 0.5 * duration);
        for ((centres, rigids), lifts) in kinds.into_iter().zip(&mut self.lifts) {
            let is_dry = medium.dryness();
            for (slot, before) in lifts.iter_mut().enumerate().skip(centres.dormant) {
                if !((is_dry(centres, slot) && *before == Lift::default()) || centres.is_pinned(slot)) {
                    let (now, rate) = Lift::on(Swimmer { centres, slot, rigid: rigids.get(slot) }, medium, duration);
                    let kick = (now.rising - before.rising - before.slowing) * half;
                    centres.velocity[slot] = (centres.velocity[slot] + kick) / (1.0 + rate * half);
                    let kept = (1.0 - rate * half) / (1.0 + rate * half);
                    centres.spin[slot] = (centres.spin[slot] + (now.turning - before.turning) * half) * kept;
                    before.slowing = 0.5 * (before.slowing - centres.velocity[slot] * rate);
                }
            }
        }
    }

    /// The mean acceleration that drag gave a thing in the span that has just closed.
    pub fn slowing(&self, is_body: bool, slot: usize) -> DVec2 {
        self.lifts[usize::from(is_body)].get(slot).map_or(DVec2::ZERO, |lift| lift.slowing)
    }
}
