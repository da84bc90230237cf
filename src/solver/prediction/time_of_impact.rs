//! When two neighbours next touch, as their paths stand.

use glam::DVec2;

use crate::{
    collision::{Other, Path, Shape},
    math::{greater, lesser},
    model::Collisions,
    solver::{
        context::{Context, Moment},
        flight::Flight,
    },
    tuning::impacts::{CORE_DEPTH, NOISE},
};

/// The speed of approach that rounding alone could give.
#[inline(always)]
pub(in crate::solver) fn noise(first: &Flight, second: &Flight) -> f64 {
    NOISE * (first.path.velocity.abs() + second.path.velocity.abs()).element_sum()
}

/// When two neighbours next touch, if they do by `end`. For two in persistent contact, only their `core` counts.
#[inline(always)]
pub(super) fn of_neighbours(cx: &Context, slot: usize, other: Other, core: bool, end: f64) -> Option<f64> {
    let [own, its] = cx.sides(slot, other);
    let depth = if core { CORE_DEPTH * lesser(own.path.radius, its.path.radius) } else { 0.0 };
    if other.slot().is_some() {
        of_balls(cx.moment(), own, its, depth, end)
    } else {
        of_collider(cx, own, other, depth, end)
    }
}

/// When paths that begin at `clock` can first meet. A ball that is not yet born has its clock at the end.
#[inline(always)]
fn start(now: f64, clock: f64, end: f64) -> Option<f64> {
    (clock <= now || clock < end).then_some(greater(now, clock))
}

#[inline(always)]
pub(in crate::solver) fn of_balls(moment: Moment, own: &Flight, its: &Flight, depth: f64, end: f64) -> Option<f64> {
    let Moment { now, period, collisions } = moment;
    let start = start(now, greater(own.path.clock, its.path.clock), end)?;
    let mut path = own.path.seen_from(&its.path, start);
    path.radius -= depth;
    if collisions == Collisions::Merge && period.shortest(path.position).length_squared() < path.radius * path.radius {
        return Some(start);
    }
    Shape::Point(DVec2::ZERO).time_of_impact(&path, end, noise(own, its), period)
}

#[inline(never)]
fn of_collider(cx: &Context, own: &Flight, other: Other, depth: f64, end: f64) -> Option<f64> {
    let mut path = own.path.at(start(cx.now, own.path.clock, end)?);
    if let Some(facing) = cx.colliders.facing(other).filter(|_| depth == 0.0) {
        path = descent(path, facing, noise(own, own)).filter(|path| path.clock <= end)?;
    }
    path.radius -= depth;
    let shape = cx.colliders.shape(other)?;
    let time = shape.time_of_impact(&path, end, noise(own, own), cx.period)?;
    let touch = || shape.touch(shape.nearest_copy(path.position_at(time), cx.period), path.radius);
    (!(cx.colliders.has_quirks && depth == 0.0 && cx.colliders.lets_pass(other, touch(), path.radius))).then_some(time)
}

/// A path from when it ceases to go the way that a one-way wall is `facing`. If that wall then lets it pass, it does so
/// for good.
#[cold]
fn descent(path: Path, facing: DVec2, noise: f64) -> Option<Path> {
    let (rising, slowing) = (path.velocity.dot(facing), -path.acceleration.dot(facing));
    if rising <= noise { Some(path) } else { (slowing > 0.0).then(|| path.at(path.clock + rising / slowing)) }
}
