//! The impulses of one impact, and its entry in the log.

use glam::DVec2;

use crate::{
    balls::Balls,
    collision::{Kind, Other},
    math::{greater, lesser},
    solver::{
        constraints::Bodies,
        context::Context,
        report::{Impact, Motion, Partner},
    },
};

/// Applies and returns the normal impulse between two things that nothing else holds.
#[inline(always)]
pub(super) fn push_pair(
    cx: &mut Context,
    bodies: &mut Bodies,
    (slot, other): (usize, Other),
    normal: DVec2,
    approach: f64,
    restitution: f64,
) -> f64 {
    let (own, its) = (cx.balls.inverse_mass[slot], other.slot().map_or(0.0, |other| cx.balls.inverse_mass[other]));
    let impulse = (1.0 + restitution) * approach / (own + its);
    bodies.kick(cx, slot, normal * (-impulse * own), 0.0);
    if let Some(second) = other.slot() {
        bodies.kick(cx, second, normal * (impulse * its), 0.0);
    }
    impulse
}

/// Applies and returns the friction impulse that stops the contact point from slipping, up to Coulomb's `limit`.
pub(super) fn apply_friction(
    cx: &mut Context,
    bodies: &mut Bodies,
    slot: usize,
    other: Other,
    normal: DVec2,
    limit: f64,
) -> f64 {
    let sides = [Some(slot), other.slot()];
    let (impulse, kicks) = friction_impulse(cx.balls, sides, motions(cx, bodies, slot, other), normal, limit);
    other.balls_with(slot).zip(kicks).for_each(|(side, kick)| bodies.kick(cx, side, kick.velocity, kick.spin));
    impulse
}

/// That impulse, and what it adds to the `motions` of the balls in `slots`.
#[inline(always)]
pub(super) fn friction_impulse(
    balls: &Balls,
    slots: [Option<usize>; 2],
    motions: [Motion; 2],
    normal: DVec2,
    limit: f64,
) -> (f64, [Motion; 2]) {
    let (tangent, signs, mut kicks) = (normal.perp(), [1.0, -1.0], [Motion::default(); 2]);
    let sides = || (0..2).filter_map(|side| Some((side, slots[side]?)));
    let (mut slip, mut inverse_mass) = (0.0, 0.0);
    for (side, slot) in sides() {
        slip += signs[side] * motions[side].velocity.dot(tangent) + motions[side].spin * balls.radius[slot];
        inverse_mass += balls.inverse_mass[slot] * (1.0 + 1.0 / balls.material[slot].inertia);
    }
    let impulse = lesser(greater(-slip / inverse_mass, -limit), limit);
    for (side, slot) in sides() {
        let speed = impulse * balls.inverse_mass[slot];
        let spin = speed / (balls.material[slot].inertia * balls.radius[slot]);
        kicks[side] = Motion { velocity: tangent * (signs[side] * speed), spin };
    }
    (impulse, kicks)
}

pub(super) fn motions(cx: &Context, bodies: &Bodies, slot: usize, other: Other) -> [Motion; 2] {
    let motion =
        |slot: usize| Motion { velocity: cx.flights[slot].path.velocity_at(cx.now), spin: bodies.spin(cx, slot) };
    [motion(slot), other.slot().map(motion).unwrap_or_default()]
}

/// The impact that has just changed two sides' motions from those `before`.
#[inline(never)]
pub(super) fn record(
    cx: &Context,
    bodies: &Bodies,
    first: usize,
    second: Other,
    normal: DVec2,
    before: [Motion; 2],
) -> Impact {
    let (slot, other) = cx.by_id(first, second);
    let (normal, before) = if slot == first { (normal, before) } else { (-normal, [before[1], before[0]]) };
    let (balls, path) = (&*cx.balls, &cx.flights[slot].path);
    Impact {
        time: cx.offset + cx.now,
        thing: Partner::Ball(balls.id[slot]),
        partner: match other.kind() {
            Kind::Ball(other) => Partner::Ball(balls.id[other]),
            Kind::Wall(index) => Partner::Wall(index as u32),
            Kind::Edge(side) => Partner::Edge(side as u8),
        },
        point: path.position_at(cx.now) + normal * path.radius,
        normal,
        speed: (before[0].velocity - before[1].velocity).dot(normal),
        masses: [balls.mass[slot], other.slot().map_or(0.0, |other| balls.mass[other])],
        before,
        after: motions(cx, bodies, slot, other),
        is_free: false,
    }
}
