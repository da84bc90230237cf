//! Two balls become one, which keeps their mass, area, centre of mass, momentum and angular momentum.

use glam::DVec2;

use crate::{
    collision::Path,
    solver::{context::Context, flight::State},
};

/// Merges two balls that touch now, and returns the slots of the survivor and of the other. `first` has the lower id,
/// and survives unless `second` is heavier.
pub(super) fn merge(cx: &mut Context, first: usize, second: usize) -> (usize, usize) {
    let balls = &mut *cx.balls;
    balls.activate(first.min(second));
    let (kept, gone) = if balls.mass[second] > balls.mass[first] { (second, first) } else { (first, second) };
    let [own, other] = [kept, gone].map(|slot| cx.flights[slot].path.at(cx.now));
    let offset = cx.period.shortest(other.position - own.position);
    let mass = balls.mass[kept] + balls.mass[gone];
    let share = balls.mass[gone] / mass;
    let radius = (own.radius * own.radius + other.radius * other.radius).sqrt();

    let moment =
        |slot: usize| balls.material[slot].inertia * balls.mass[slot] * balls.radius[slot] * balls.radius[slot];
    let orbital = balls.mass[kept] * share * offset.perp_dot(other.velocity - own.velocity);
    let angular_momentum = moment(kept) * balls.spin[kept] + moment(gone) * balls.spin[gone] + orbital;
    for values in [balls.acceleration.spread(), balls.pull.spread()] {
        values[kept] = values[kept].lerp(values[gone], share);
    }

    // A pin holds on to whatever joins it.
    let pin = [(kept, DVec2::ZERO), (gone, offset)].into_iter().find(|&(slot, _)| balls.is_pinned(slot));
    let shift = pin.map_or(offset * share, |(_, shift)| shift);
    let mut path = Path { position: own.position + shift, clock: cx.now, radius, ..Path::default() };
    (balls.spin[kept], balls.inverse_mass[kept]) = (0.0, 0.0);
    if pin.is_none() {
        (path.velocity, path.acceleration) = (own.velocity.lerp(other.velocity, share), balls.acceleration[kept]);
        balls.spin[kept] = angular_momentum / (balls.material[kept].inertia * mass * radius * radius);
        balls.inverse_mass[kept] = 1.0 / mass;
    }
    (balls.mass[kept], balls.radius[kept]) = (mass, radius);
    balls.previous[kept] += shift;

    for (slot, state) in [(kept, if pin.is_some() { State::Pinned } else { State::Moving }), (gone, State::Gone)] {
        let flight = &mut cx.flights[slot];
        (flight.path, flight.state) = (path, state);
        flight.version += 1;
    }
    cx.report.mergers.push((gone as u32, kept as u32));
    (kept, gone)
}

/// Merges the `pairs` that had to wait for the end of the span.
pub(in crate::solver) fn merge_late(cx: &mut Context, pairs: &mut Vec<(u32, u32)>) {
    for pair in pairs.drain(..) {
        let [first, second] = [pair.0 as usize, pair.1 as usize];
        if cx.flights[first].state != State::Gone && cx.flights[second].state != State::Gone {
            merge(cx, first, second);
        }
    }
}
