//! The force `q·(E + v × B)` of the regions on charged balls.
//!
//! In free flight, a ball's path through a span is found exactly: a cycloid in each uniform field, cut at the true time of
//! every edge. The drift is handed a parabola that ends in the same place, and the true velocity is put back afterwards.
//!
//! A ball that rests on something or hangs from it gets the force as an acceleration, which contacts and links can answer.
//! For it, and for one that has met something on the way, the speed is then set by the work that the electric field did
//! along its chord. So the magnetic field does no work, whatever happens.

use glam::DVec2;

use super::{Medium, zone::Zone};
use crate::{
    balls::Balls,
    collision::time_to_cover,
    forces::{is_asleep, is_constrained},
    geometry::heading,
    math::{clamp, greater, lesser},
    model::Region,
    tuning::fields::{DEFLECTED, MOST_PIECES, SHORTEST_PIECE},
};

/// A charge as the span opened.
#[derive(Clone, Copy, Debug, Default)]
struct Launch {
    id: u32,
    /// Its charge over its mass.
    ratio: f64,
    /// For how long it flies, which is less than the span for one that is born in it.
    duration: f64,
    position: DVec2,
    velocity: DVec2,
    /// What the regions have added to its acceleration.
    added: DVec2,
    flight: Option<Flight>,
}

/// A free flight that is no parabola.
#[derive(Clone, Copy, Debug)]
struct Flight {
    /// The velocities that the drift's parabola begins and ends with, and the true one at the end.
    drifting: [DVec2; 2],
    arrival: DVec2,
    /// How far the field turns the velocity, clockwise.
    turn: f64,
}

/// It holds nothing between spans but scratch memory.
#[derive(Debug, Default)]
pub(super) struct Lorentz {
    launches: Vec<Launch>,
}

impl Medium<'_> {
    fn charged_zones(&self) -> impl Iterator<Item = (&Region, Zone)> {
        let acting = self.regions.iter().filter(|region| region.electric != DVec2::ZERO || region.magnetic != 0.0);
        acting.map(|region| (region, Zone::of(region, self.period)))
    }

    /// The electric and the magnetic field, averaged over the straight way from `start` by `travel`.
    pub fn fields_along(&self, start: DVec2, travel: DVec2) -> (DVec2, f64) {
        self.charged_zones().fold((DVec2::ZERO, 0.0), |(electric, magnetic), (region, zone)| {
            let share = zone.share_of(start, travel);
            (electric + region.electric * share, magnetic + region.magnetic * share)
        })
    }

    /// The energy of a unit of charge. A field that ends at an edge has no true potential, so each of its two components
    /// counts from the region's middle, and only in the lane that runs through the region along that component.
    pub(super) fn voltage(&self, point: DVec2) -> f64 {
        self.charged_zones().fold(0.0, |sum, (region, zone)| {
            let point = zone.near(point);
            let (within, depth) = (point.max(zone.min).min(zone.max), |point: DVec2| point - zone.middle);
            let lanes = DVec2::new((within.y == point.y).into(), (within.x == point.x).into());
            sum - region.electric.dot(depth(within) * lanes)
        })
    }

    /// For how long a point cannot cross an edge. Its acceleration may turn, if it `whirls`, but keeps its size.
    fn time_to_edges(&self, point: DVec2, velocity: DVec2, acceleration: DVec2, whirls: bool) -> f64 {
        self.charged_zones().fold(f64::INFINITY, |soonest, (_, zone)| {
            let (point, is_inside) = (zone.near(point), zone.holds(point));
            let (mut leaving, mut entering) = (f64::INFINITY, 0.0);
            for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
                let depth = sign * (if sign < 0.0 { zone.min } else { zone.max }[axis] - point[axis]);
                let towards = if is_inside { sign } else { -sign };
                let most = if whirls { acceleration.length() } else { towards * acceleration[axis] };
                if depth.is_finite() && (is_inside || depth <= 0.0) {
                    let time = time_to_cover(depth.abs(), towards * velocity[axis], most).unwrap_or(f64::INFINITY);
                    (leaving, entering) = (lesser(leaving, time), greater(entering, time));
                }
            }
            // Going away from one copy of the region leads to the next.
            let lap = 0.5 * zone.period.nearness() / velocity.length();
            lesser(lesser(soonest, lap), if is_inside { leaving } else { entering })
        })
    }

    /// How far a charge goes under the regions and a steady `acceleration`, the velocity that it is left with, and how far
    /// that has been turned. Nothing, if its path is one parabola.
    fn trace(&self, launch: &Launch, acceleration: DVec2) -> Option<(DVec2, DVec2, f64)> {
        let Launch { ratio, duration, position, mut velocity, .. } = *launch;
        let (mut travel, mut turn, mut left, mut shortest) = (DVec2::ZERO, 0.0, duration, SHORTEST_PIECE * duration);
        for piece in 1..=MOST_PIECES {
            let (electric, magnetic) = self.fields_along(position + travel, DVec2::ZERO);
            let (push, rate) = (acceleration + electric * ratio, magnetic * ratio);
            let safe = self.time_to_edges(position + travel, velocity, push - velocity.perp() * rate, rate != 0.0);
            let time = if piece < MOST_PIECES { lesser(greater(safe, shortest), left) } else { left };
            if time == duration && rate == 0.0 {
                return None;
            }
            // A path along an edge, or one too far out for so short a piece to move it, must still get on.
            shortest = if safe > shortest { SHORTEST_PIECE * duration } else { 4.0 * shortest };
            let [whole, mean, bowed] = cycloid(rate * time);
            travel += (mean.rotate(velocity) + bowed.rotate(push) * time) * time;
            velocity = whole.rotate(velocity) + mean.rotate(push) * time;
            (turn, left) = (turn + rate * time, left - time);
            if left <= 0.0 {
                break;
            }
        }
        Some((travel, velocity, turn))
    }
}

/// As complex numbers, with z = −i·turn: e^z, (e^z − 1)/z and (e^z − 1 − z)/z². They solve v′ = a − iωv exactly.
fn cycloid(turn: f64) -> [DVec2; 3] {
    let (half, square) = (heading(-0.5 * turn), turn * turn);
    let (whole, chord) = (half.rotate(half), if turn == 0.0 { 1.0 } else { -2.0 * half.y / turn });
    let lag = if square < 0.01 {
        turn / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0)))
    } else {
        (turn + whole.y) / square
    };
    [whole, half * chord, DVec2::new(0.5 * chord * chord, -lag)]
}

/// The fastest that a field within reach in a step of `dt` turns any of the balls in `slots`.
pub(super) fn fastest_turn(balls: &Balls, slots: &[usize], medium: Medium, dt: f64) -> f64 {
    let mut fastest = 0.0;
    for (region, zone) in medium.charged_zones() {
        for &slot in slots.iter().filter(|&&slot| !is_asleep(balls, slot)) {
            if zone.clearance(balls.position[slot]) <= balls.velocity[slot].length() * dt {
                let rate = region.magnetic * balls.extras(slot).charge * balls.inverse_mass[slot];
                fastest = greater(fastest, rate.abs());
            }
        }
    }
    fastest
}

impl Lorentz {
    /// Adds the electric field to the accelerations of the charges in `slots`.
    pub fn open(&mut self, balls: &mut Balls, slots: &[usize], medium: Medium, newborn: &[(u32, f64)], span: f64) {
        self.launches.clear();
        for &slot in slots.iter().filter(|_| medium.charged_zones().next().is_some()) {
            let ratio = balls.extras(slot).charge * balls.inverse_mass[slot];
            let born = newborn.iter().find(|&&(born, _)| born as usize == slot);
            let duration = span - born.map_or(0.0, |&(_, delay)| delay);
            if ratio != 0.0 && duration > 0.0 {
                let (id, position, velocity) = (balls.id[slot], balls.position[slot], balls.velocity[slot]);
                let added = medium.fields_along(position, velocity * duration).0 * ratio;
                super::accelerate(balls, slot, added);
                self.launches.push(Launch { id, ratio, duration, position, velocity, added, flight: None });
            }
        }
    }

    /// Bends the paths, once the accelerations hold every other force but drag.
    pub fn steer(&mut self, balls: &mut Balls, medium: Medium) {
        for launch in &mut self.launches {
            let Some(slot) = balls.slot(launch.id) else { continue };
            let (Launch { ratio, duration, position, added, .. }, acceleration) = (*launch, balls.acceleration[slot]);
            launch.velocity = balls.velocity[slot];
            if is_constrained(balls, slot) {
                let turn = steady_turn(medium.fields_along(position, launch.velocity * duration).1 * ratio * duration);
                let magnetic = launch.velocity.perp() * (-turn / duration);
                (launch.added, balls.acceleration[slot]) = (added + magnetic, acceleration + magnetic);
            } else if let Some((travel, arrival, turn)) = medium.trace(launch, acceleration - added) {
                let drifting = [-0.5, 0.5].map(|share| travel / duration + acceleration * (share * duration));
                (balls.velocity[slot], launch.flight) = (drifting[0], Some(Flight { drifting, arrival, turn }));
            }
        }
    }

    pub fn close(&mut self, balls: &mut Balls, medium: Medium) {
        for Launch { id, ratio, duration, position, velocity: start, added, flight } in self.launches.drain(..) {
            let Some(slot) = balls.slot(id).filter(|&slot| !balls.is_pinned(slot)) else { continue };
            let (travel, drifted) = (balls.position[slot] - position, balls.velocity[slot]);
            let (electric, magnetic) = medium.fields_along(position, travel);
            let (missed, mut squared) = (electric * ratio - added, drifted.length_squared());
            let velocity = match flight {
                None if missed == DVec2::ZERO && magnetic == 0.0 => continue,
                None => {
                    drifted + missed * duration - travel.perp() * (steady_turn(magnetic * ratio * duration) / duration)
                }
                Some(Flight { drifting: [first, last], arrival, turn }) => {
                    if drifted.distance(last) <= DEFLECTED * (first.length() + last.length()) {
                        balls.velocity[slot] = arrival;
                        continue;
                    }
                    squared += start.length_squared() - first.length_squared();
                    arrival + heading(-0.5 * turn).rotate(drifted - last)
                }
            };
            let scale = (squared + 2.0 * missed.dot(travel)) / velocity.length_squared();
            // Near a standstill, the chord says little of the work.
            balls.velocity[slot] = velocity * if scale.is_finite() { clamp(scale, 0.25, 4.0).sqrt() } else { 1.0 };
        }
    }
}

/// As an acceleration, a field that turns a ball further than this in one span would fling it.
fn steady_turn(turn: f64) -> f64 {
    clamp(turn, -1.0, 1.0)
}
