//! From the balls' state to their paths, and back.

use std::ops::Range;

use wide::f64x2;

use super::{
    constraints::Bodies,
    context::{Arena, Context},
    flight::{FREE, Flight, State, UNWRITTEN},
    prediction::Predictor,
};
use crate::{
    balls::{Balls, Rest},
    collision::{Colliders, Grid, Path, Stager},
    math::{clamp, paired, unpaired},
    parallel::{self, Parts},
    tuning::threads::{HEAVY_RUN, LIGHT_RUN},
};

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

/// What is found as a run of balls is launched.
#[derive(Debug, Default)]
pub(super) struct Launched {
    /// How many can move.
    moving: usize,
    /// Those that may reach a wall, an edge or a dormant ball.
    near: Vec<u32>,
}

/// Gives every active ball its path for the interval that begins `elapsed` into the span, and hands those that are in
/// no island to the `predictor`. Returns how many can move.
#[inline(never)]
pub(super) fn launch(cx: &mut Context, predictor: &mut Predictor, runs: &mut Parts<Launched>, elapsed: f64) -> usize {
    let (balls, colliders, end, neighbours) = (&*cx.balls, &*cx.colliders, cx.end, &mut predictor.neighbours);
    let (count, dormant) = (balls.active().len(), (balls.dormant > 0).then_some(&neighbours.dormant));
    let length = parallel::run_length(count, 2 * HEAVY_RUN);
    let parts = cx.flights[balls.active()].chunks_mut(length).zip(neighbours.active.stagers(length));
    parallel::each(parts.zip(runs.take(count.div_ceil(length))), |((flights, stager), run)| {
        launch_run(balls, (colliders, dormant), end, (flights, stager), run);
    });
    for slot in runs.iter().flat_map(|run| &run.near).map(|&slot| slot as usize) {
        predictor.look_out(cx.colliders, slot, cx.flights[slot].path.swept_bound(end));
    }
    for &(slot, delay) in cx.arena.newborn {
        cx.flights[slot as usize].path.clock = clamp(delay - elapsed, 0.0, end);
    }
    for &(gone, _) in &cx.report.mergers {
        cx.flights[gone as usize].state = State::Gone;
    }
    runs.iter().map(|run| run.moving).sum()
}

#[inline(never)]
fn launch_run(
    balls: &Balls,
    (colliders, dormant): (&Colliders, Option<&Grid>),
    end: f64,
    (flights, mut stager): (&mut [Flight], Stager),
    run: &mut Launched,
) {
    let (first, count, mut moving) = (stager.slots().start, flights.len(), 0);
    let [position, velocity] = [&balls.position, &balls.velocity].map(|column| &column[first..][..count]);
    let (radius, inverse_mass) = (&balls.radius[first..][..count], &balls.inverse_mass[first..][..count]);
    let rest = &balls.rest[first..][..count];
    run.near.clear();
    for index in 0..count {
        let (state, acceleration) = match (inverse_mass[index] == 0.0, rest[index].island != 0) {
            (false, false) => (State::Moving, paired(balls.acceleration[first + index])),
            (true, _) => (State::Pinned, f64x2::ZERO),
            (false, true) => (State::Asleep, f64x2::ZERO),
        };
        let path = Path {
            position: position[index],
            velocity: velocity[index],
            acceleration: unpaired(acceleration),
            clock: 0.0,
            radius: radius[index],
        };
        let placed = !rest[index].clear;
        flights[index] = Flight { path, version: 0, body: FREE, entry: UNWRITTEN, hits: 0, state, placed, group: 0 };
        if state == State::Moving {
            moving += 1;
            if rest[index].held {
                continue;
            }
        }
        // A newborn's late start only cuts its path short.
        let bound = path.swept_bound(end);
        stager.stage(first + index, bound);
        if state == State::Moving && !(colliders.is_clear(bound) && dormant.is_none_or(|grid| grid.is_clear(bound))) {
            run.near.push((first + index) as u32);
        }
    }
    run.moving = moving;
}

/// Hands the `members` of the islands to the `predictor`, once they are solver bodies.
#[inline(never)]
pub(super) fn stage_members(
    cx: &mut Context,
    bodies: &Bodies,
    predictor: &mut Predictor,
    runs: &mut Parts<Launched>,
    members: &[(u32, u32)],
) {
    let (view, neighbours, count) = (&*cx, &mut predictor.neighbours, cx.balls.active().len());
    let length =
        parallel::run_length(count, 2 * HEAVY_RUN * (count / members.len().max(1)).min(count / HEAVY_RUN).max(1));
    let dormant = (view.balls.dormant > 0).then_some(&neighbours.dormant);
    parallel::each(neighbours.active.stagers(length).zip(runs.take(count.div_ceil(length))), |(mut stager, run)| {
        let Range { start, end } = stager.slots();
        let [start, end] = [start, end].map(|border| members.partition_point(|&(slot, _)| (slot as usize) < border));
        run.near.clear();
        for &(slot, _) in &members[start..end] {
            let bound = bodies.known_bound(view, &view.flights[slot as usize]);
            stager.stage(slot as usize, bound);
            if !(view.colliders.is_clear(bound) && dormant.is_none_or(|grid| grid.is_clear(bound))) {
                run.near.push(slot);
            }
        }
    });
    for slot in runs.iter().flat_map(|run| &run.near).map(|&slot| slot as usize) {
        let bound = bodies.known_bound(cx, &cx.flights[slot]);
        predictor.look_out(cx.colliders, slot, bound);
    }
}

/// Moves every active ball to the end of its path.
#[inline(never)]
pub(super) fn land(cx: &mut Context) {
    let (first, end, Balls { position, velocity, rest, .. }) = (cx.balls.dormant, cx.end, &mut *cx.balls);
    let length = parallel::run_length(position.len() - first, LIGHT_RUN / 4);
    let motions = position[first..].chunks_mut(length).zip(velocity[first..].chunks_mut(length));
    let runs = cx.flights[first..].chunks(length).zip(motions).zip(rest[first..].chunks_mut(length));
    parallel::each(runs, move |((flights, (positions, velocities)), rests)| {
        for (flight, ((position, velocity), rest)) in
            flights.iter().zip(positions.iter_mut().zip(velocities).zip(rests))
        {
            (*position, *velocity) = (flight.path.position_at(end), flight.path.velocity_at(end));
            // Position correction clears this flag again for each ball that it has to move.
            if flight.placed {
                rest.clear = true;
            }
        }
    });
    cx.balls.turn(cx.balls.active(), end);
}

/// Moves balls that have nothing to meet.
pub(super) fn coast(balls: &mut Balls, arena: Arena, duration: f64) {
    // With nothing in the way, a late start is the same as a start from further back.
    arena.newborn.iter().for_each(|&(slot, delay)| fly(balls, slot as usize..slot as usize + 1, -delay));
    fly(balls, balls.active(), duration);
}

fn fly(balls: &mut Balls, slots: Range<usize>, duration: f64) {
    balls.turn(slots.clone(), duration);
    let Balls { position, velocity, rest, acceleration, inverse_mass, .. } = balls;
    let (acceleration, inverse_mass) = (&*acceleration, &inverse_mass[..]);
    let length = parallel::run_length(slots.len(), LIGHT_RUN / 2);
    let motions = position[slots.clone()].chunks_mut(length).zip(velocity[slots.clone()].chunks_mut(length));
    let runs = motions.zip(rest[slots.clone()].chunks_mut(length));
    parallel::each(runs.zip(parallel::cut(slots, length)), move |(((positions, velocities), rests), slots)| {
        rests.fill(Rest::default());
        for ((position, velocity), slot) in positions.iter_mut().zip(velocities).zip(slots) {
            if inverse_mass[slot] != 0.0 {
                let gain = acceleration[slot] * duration;
                *position += (*velocity + 0.5 * gain) * duration;
                *velocity += gain;
            }
        }
    });
}
