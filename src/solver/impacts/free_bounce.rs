//! The common impact, kept short: two balls in flight that plainly bounce.

use super::strike::{apply_friction, motions, push_pair, record};
use crate::{
    collision::{Other, Touch},
    model::Collisions,
    solver::{
        constraints::Bodies,
        context::Context,
        prediction::{Predictor, noise},
        report::Impact,
    },
    tuning::impacts::FREE_HITS,
};

/// Returns false, having changed nothing, for any other impact.
#[inline(never)]
pub(super) fn take(
    cx: &mut Context,
    bodies: &mut Bodies,
    predictor: &mut Predictor,
    slot: usize,
    second: usize,
) -> bool {
    let (own, its, other) = (&cx.flights[slot], &cx.flights[second], Other::ball(second));
    let plain = own.is_flying()
        & its.is_flying()
        & (own.hits.max(its.hits) < FREE_HITS[0])
        & (own.path.acceleration == its.path.acceleration);
    let surface = cx.surface(slot, other);
    if !plain || cx.collisions != Collisions::Bounce || surface.restitution == 0.0 || cx.bump(slot, other) > 0.0 {
        return false;
    }
    let path = own.path.seen_from(&its.path, cx.now);
    let normal = Touch::with_point(-cx.period.shortest(path.position), path.radius).normal;
    let approach = path.velocity.dot(normal);
    if approach <= noise(own, its) {
        return false;
    }
    let undo_log = &mut predictor.undo_log;
    if undo_log.open {
        undo_log.write(cx, slot, second);
    }
    let before = cx.report.has_room().then(|| motions(cx, bodies, slot, other));
    let impulse = push_pair(cx, bodies, (slot, other), normal, approach, surface.restitution);
    if surface.friction > 0.0 {
        apply_friction(cx, bodies, slot, other, normal, surface.friction * impulse);
    }
    if let Some(before) = before {
        let impact = Impact { is_free: true, ..record(cx, bodies, slot, other, normal, before) };
        if undo_log.open { &mut undo_log.impacts } else { &mut cx.report.log }.push(impact);
    }
    cx.flights[slot].hits += 1;
    cx.flights[second].hits += 1;
    cx.report.impacts += 1;
    // They part along a straight line, and can meet again only round a wrapping world.
    predictor.search(cx, bodies, slot, Some(second));
    predictor.search(cx, bodies, second, Some(slot).filter(|_| !cx.period.wraps()));
    true
}
