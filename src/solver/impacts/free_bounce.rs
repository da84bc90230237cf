//! The common impact, kept short: two balls in flight that plainly bounce.

use glam::DVec2;

use super::strike::friction_impulse;
use crate::{
    balls::Balls,
    collision::{Path, Touch},
    math::lesser,
    model::Collisions,
    solver::{
        budget::is_free,
        constraints::Bodies,
        context::{Context, Moment},
        flight::Flight,
        prediction::{Predictor, noise},
        report::{Impact, Motion, Partner},
    },
};

/// A bounce that has been worked out, and is yet to be made.
pub(super) struct Bounce {
    slots: [usize; 2],
    /// From the first to the second.
    normal: DVec2,
    before: [DVec2; 2],
    pub paths: [Path; 2],
    /// The most that friction can give.
    grip: f64,
}

impl Bounce {
    /// Without its friction. Nothing, for any other impact. `is_short` says that the step has few tests of neighbours left.
    #[inline(always)]
    pub fn of(
        balls: &Balls,
        moment: Moment,
        slots: [usize; 2],
        [own, its]: [&Flight; 2],
        is_short: bool,
    ) -> Option<Self> {
        let ([a, b], now) = ([&balls.material[slots[0]], &balls.material[slots[1]]], moment.now);
        let restitution = lesser(a.restitution, b.restitution);
        let is_plain = own.is_flying()
            & its.is_flying()
            & (own.path.acceleration == its.path.acceleration)
            & (moment.collisions == Collisions::Bounce)
            & (restitution != 0.0);
        let bumps = || balls.has_quirks && slots.iter().any(|&slot| balls.extras(slot).bump > 0.0);
        if !is_plain || !is_free(own.hits.max(its.hits).saturating_add(1), restitution, is_short) || bumps() {
            return None;
        }
        let (path, mut paths) = (own.path.seen_from(&its.path, now), [own.path.at(now), its.path.at(now)]);
        let normal = Touch::with_point(-moment.period.shortest(path.position), path.radius).normal;
        let approach = path.velocity.dot(normal);
        if approach <= noise(own, its) {
            return None;
        }
        let (shares, before) =
            ([balls.inverse_mass[slots[0]], balls.inverse_mass[slots[1]]], [paths[0].velocity, paths[1].velocity]);
        let impulse = (1.0 + restitution) * approach / (shares[0] + shares[1]);
        paths[0].velocity += normal * (-impulse * shares[0]);
        paths[1].velocity += normal * (impulse * shares[1]);
        Some(Self { slots, normal, before, paths, grip: lesser(a.friction, b.friction) * impulse })
    }

    #[inline(always)]
    pub fn rubs(&self) -> bool {
        self.grip > 0.0
    }

    /// Adds its friction, and returns what that makes of the `spins`.
    #[inline(never)]
    pub fn rub(&mut self, balls: &Balls, spins: [f64; 2]) -> [f64; 2] {
        let motions = [0, 1].map(|side| Motion { velocity: self.paths[side].velocity, spin: spins[side] });
        let (_, kicks) = friction_impulse(balls, self.slots.map(Some), motions, self.normal, self.grip);
        [0, 1].map(|side| {
            self.paths[side].velocity += kicks[side].velocity;
            if kicks[side].spin == 0.0 { spins[side] } else { spins[side] + kicks[side].spin }
        })
    }

    /// Its entry in the log, given the `spins` before and after, and the `offset` of the interval in the step.
    #[inline(never)]
    pub fn impact(&self, balls: &Balls, spins: [[f64; 2]; 2], offset: f64) -> Impact {
        let ids = self.slots.map(|slot| balls.id[slot]);
        let (sides, normal) = if ids[0] < ids[1] { ([0, 1], self.normal) } else { ([1, 0], -self.normal) };
        let path = &self.paths[sides[0]];
        Impact {
            time: offset + path.clock,
            thing: Partner::Ball(ids[sides[0]]),
            partner: Partner::Ball(ids[sides[1]]),
            point: path.position + normal * path.radius,
            normal,
            speed: (self.before[sides[0]] - self.before[sides[1]]).dot(normal),
            masses: sides.map(|side| balls.mass[self.slots[side]]),
            before: sides.map(|side| Motion { velocity: self.before[side], spin: spins[0][side] }),
            after: sides.map(|side| Motion { velocity: self.paths[side].velocity, spin: spins[1][side] }),
            is_free: true,
        }
    }
}

/// Returns false, having changed nothing, for any other impact.
#[inline(never)]
pub(super) fn take(
    cx: &mut Context,
    bodies: &mut Bodies,
    predictor: &mut Predictor,
    slot: usize,
    second: usize,
) -> bool {
    let (slots, flights) = ([slot, second], [&cx.flights[slot], &cx.flights[second]]);
    let Some(mut bounce) = Bounce::of(cx.balls, cx.moment(), slots, flights, predictor.is_short(cx)) else {
        return false;
    };
    if bounce.rubs() | cx.report.has_room() {
        let before = slots.map(|slot| cx.balls.spin[slot]);
        let after = if bounce.rubs() { bounce.rub(cx.balls, before) } else { before };
        slots.into_iter().zip(after).for_each(|(slot, spin)| cx.balls.spin.set(slot, spin));
        if cx.report.has_room() {
            cx.report.log.push(bounce.impact(cx.balls, [before, after], cx.offset));
        }
    }
    for (slot, path) in [(slot, bounce.paths[0]), (second, bounce.paths[1])] {
        let flight = &mut cx.flights[slot];
        (flight.path, flight.hits) = (path, flight.hits + 1);
    }
    cx.report.impacts += 1;
    // They part along a straight line, and can meet again only round a wrapping world.
    predictor.search(cx, bodies, slot, Some(second));
    predictor.search(cx, bodies, second, Some(slot).filter(|_| !cx.period.wraps()));
    true
}
