//! From the balls' state to their paths, and back.

use wide::f64x2;

use super::{
    context::{Arena, Context},
    flight::{FREE, Flight, State, UNWRITTEN},
    prediction::Predictor,
};
use crate::{
    balls::Balls,
    collision::Path,
    math::{clamp, paired, unpaired},
    parallel,
};

const RUN: usize = 16_384;

/// Gives the dormant balls their paths, which hold for as long as they stay so.
#[cold]
pub(super) fn launch_dormant(cx: &mut Context) {
    let balls = &*cx.balls;
    for (slot, flight) in cx.flights[..balls.dormant].iter_mut().enumerate() {
        let path = Path { position: balls.position[slot], radius: balls.radius[slot], ..Path::default() };
        *flight = Flight {
            path,
            state: if balls.is_pinned(slot) { State::Pinned } else { State::Asleep },
            ..Flight::default()
        };
    }
}

/// Gives every active ball its path for the interval that begins `elapsed` into the span, and hands those that are in
/// no island to the `predictor`. Returns how many can move.
#[inline(never)]
pub(super) fn launch(cx: &mut Context, predictor: &mut Predictor, elapsed: f64) -> usize {
    let (balls, count, end) = (&*cx.balls, cx.balls.len(), cx.end);
    let (position, velocity, acceleration) =
        (&balls.position[..count], &balls.velocity[..count], &balls.acceleration[..count]);
    let (radius, inverse_mass, rest) = (&balls.radius[..count], &balls.inverse_mass[..count], &balls.rest[..count]);
    let (flights, mut moving) = (&mut cx.flights[..count], 0);
    for slot in balls.dormant..count {
        let (state, acceleration) = match (inverse_mass[slot] == 0.0, rest[slot].island != 0) {
            (false, false) => (State::Moving, paired(acceleration[slot])),
            (true, _) => (State::Pinned, f64x2::ZERO),
            (false, true) => (State::Asleep, f64x2::ZERO),
        };
        let path = Path {
            position: position[slot],
            velocity: velocity[slot],
            acceleration: unpaired(acceleration),
            clock: 0.0,
            radius: radius[slot],
        };
        let placed = !rest[slot].clear;
        flights[slot] = Flight { path, version: 0, body: FREE, entry: UNWRITTEN, hits: 0, state, placed, group: 0 };
        if state == State::Moving {
            moving += 1;
            if rest[slot].held {
                continue;
            }
        }
        // A newborn's late start only cuts its path short.
        predictor.stage(cx.colliders, slot, path.swept_bound(end), state == State::Moving);
    }
    for &(slot, delay) in cx.arena.newborn {
        cx.flights[slot as usize].path.clock = clamp(delay - elapsed, 0.0, end);
    }
    for &(gone, _) in &cx.report.mergers {
        cx.flights[gone as usize].state = State::Gone;
    }
    moving
}

/// Moves every active ball to the end of its path.
#[inline(never)]
pub(super) fn land(cx: &mut Context) {
    let (first, balls, end) = (cx.balls.dormant, &mut *cx.balls, cx.end);
    let states = balls.position[first..].iter_mut().zip(&mut balls.velocity[first..]).zip(&mut balls.rest[first..]);
    for (flight, ((position, velocity), rest)) in cx.flights[first..].iter().zip(states) {
        (*position, *velocity) = (flight.path.position_at(end), flight.path.velocity_at(end));
        // Position correction clears this flag again for each ball that it has to move.
        if flight.placed {
            rest.clear = true;
        }
    }
    parallel::each(balls.angle[first..].chunks_mut(RUN).zip(balls.spin[first..].chunks(RUN)), |(angles, spins)| {
        angles.iter_mut().zip(spins).for_each(|(angle, spin)| *angle += spin * end);
    });
}

/// Moves balls that have nothing to meet.
pub(super) fn coast(balls: &mut Balls, arena: Arena, duration: f64) {
    // With nothing in the way, a late start is the same as a start from further back.
    arena.newborn.iter().for_each(|&(slot, delay)| fly(balls, slot as usize, -delay));
    for slot in balls.active() {
        fly(balls, slot, duration);
    }
}

#[inline(always)]
fn fly(balls: &mut Balls, slot: usize, duration: f64) {
    if !balls.is_pinned(slot) {
        let gain = balls.acceleration[slot] * duration;
        balls.position[slot] += (balls.velocity[slot] + 0.5 * gain) * duration;
        balls.velocity[slot] += gain;
        balls.angle[slot] += balls.spin[slot] * duration;
    }
}
