//! Flight under attraction alone, to nearly the precision of `f64`.
//!
//! Each *hop* is a fixed fraction of the time in which the closest pair changes. It is crossed by leapfrog in one, two,
//! three… strides, and the results are extrapolated to strides of no length (the method of Gragg, Bulirsch and Stoer).

use glam::DVec2;

use super::direct::inverse_cube;
use crate::{balls::Balls, scene::Attraction};

/// A hop's length, as a fraction of the quickest pair's time.
const HOP: f64 = 0.35;
/// The error wanted of a hop, as a fraction of its change in velocity.
const TOLERANCE: f64 = 1e-13;
/// Beyond this many strides, extrapolation magnifies rounding by more than it gains.
const MOST_STRIDES: usize = 7;
/// Each pair is softened by this fraction of its distance at the start. That is below rounding at such a distance, and
/// lets a dead-centre fall pass through in a finite number of hops.
const CORE: f64 = 1e-8;
/// The work allowed in one step, in pulls between two balls, and what a ball's own motion counts as.
const WORK_PER_STEP: f64 = 8e6;
const WORK_PER_BALL: f64 = 4.0;
/// Where the work does not suffice, pairs are softened until a free fall takes this many strides.
const STRIDES_PER_FALL: f64 = 4.0;

/// How far a flight departs from a straight line at constant speed.
#[derive(Clone, Copy, Debug, Default)]
struct Bend {
    position: DVec2,
    velocity: DVec2,
}

#[derive(Clone, Copy, Debug, Default)]
struct Flier {
    slot: usize,
    position: DVec2,
    /// What rounding has dropped from `position`. A close pass far from the origin needs it.
    residue: DVec2,
    velocity: DVec2,
    /// The acceleration that other forces give.
    push: DVec2,
    /// `G` times the mass.
    strength: f64,
    /// Zero if pinned, otherwise one.
    freedom: f64,
    /// Within a hop: from `position` to where it is now, its acceleration there, and that at the start.
    travel: DVec2,
    acceleration: DVec2,
    first_acceleration: DVec2,
    bend: Bend,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Glide {
    /// In the order of the ids.
    fliers: Vec<Flier>,
    /// For each flier, against each one before it.
    softenings_squared: Vec<f64>,
    /// For each flier, the latest row of Neville's table.
    estimates: Vec<[Bend; MOST_STRIDES]>,
    /// By id, the change in velocity that the parabola leaves out.
    remainders: Vec<(u32, DVec2)>,
}

impl Glide {
    /// Replaces each acceleration with the one whose parabola ends where the ball will be after `duration`. Spends at
    /// most `share` of a step's work, and returns whether that was enough.
    pub fn open(&mut self, balls: &mut Balls, law: Attraction, duration: f64, share: f64) -> bool {
        let count = balls.len() as f64;
        let strides = (share * WORK_PER_STEP / (count * (0.5 * count + WORK_PER_BALL))) as usize;
        let strides = strides.max(4 * MOST_STRIDES * MOST_STRIDES);
        self.board(balls, law);
        let exact = self.fly(duration, strides);
        if !exact {
            self.board(balls, law);
            self.fly_softened(duration, strides / 4);
        }

        self.remainders.clear();
        for flier in &self.fliers {
            let slot = flier.slot;
            let travel = flier.position - balls.position[slot] + flier.residue;
            let acceleration = (travel / duration - balls.velocity[slot]) * (2.0 / duration);
            balls.acceleration[slot] = acceleration;
            self.remainders.push((balls.id[slot], flier.velocity - (balls.velocity[slot] + acceleration * duration)));
        }
        exact
    }

    /// Completes the velocities, and returns whether a glide was under way.
    pub fn close(&mut self, balls: &mut Balls) -> bool {
        let gliding = !self.remainders.is_empty();
        for (id, remainder) in self.remainders.drain(..) {
            if let Some(slot) = balls.slot(id).filter(|&slot| !balls.is_pinned(slot)) {
                balls.velocity[slot] += remainder;
            }
        }
        gliding
    }

    fn board(&mut self, balls: &Balls, law: Attraction) {
        self.fliers.clear();
        self.softenings_squared.clear();
        for slot in balls.slots_by_id() {
            let position = balls.position[slot];
            for other in &self.fliers {
                let distance = position.distance(other.position);
                // Two that start on one point have no pull to climb out of.
                let core = if distance > 0.0 { CORE * distance } else { balls.radius[slot] + balls.radius[other.slot] };
                let core = if law.softening > 0.0 { law.softening.max(CORE * distance) } else { core };
                self.softenings_squared.push(core * core);
            }
            let freedom = if balls.is_pinned(slot) { 0.0 } else { 1.0 };
            self.fliers.push(Flier {
                slot,
                position,
                velocity: balls.velocity[slot],
                push: balls.acceleration[slot] * freedom,
                strength: law.g * balls.mass[slot],
                freedom,
                ..Flier::default()
            });
        }
        self.estimates.resize(self.fliers.len(), Default::default());
    }

    /// Flies for `left`, unless that takes more than `budget` strides.
    fn fly(&mut self, mut left: f64, mut budget: usize) -> bool {
        while left > 0.0 {
            let rate = self.quickest_rate();
            let hop = left / (left * rate / HOP).ceil().max(1.0);
            let order = order_for(hop * rate);
            let Some(rest) = budget.checked_sub(order * (order + 1) / 2 + 3) else { return false };
            budget = rest;
            self.begin_hop();
            for strides in 1..=order {
                self.leapfrog(hop, strides);
                self.extrapolate(strides);
            }
            self.end_hop(hop);
            left -= hop;
        }
        true
    }

    /// Flies for `duration` in equal strides, with each pair softened enough for them.
    fn fly_softened(&mut self, duration: f64, strides: usize) {
        let fall = STRIDES_PER_FALL * duration / strides as f64;
        for ((a, b), squared) in pairs(&self.fliers).zip(&mut self.softenings_squared) {
            let softening = libm::cbrt(mutual_strength(a, b) * fall * fall);
            *squared = squared.max(softening * softening);
        }
        self.begin_hop();
        self.leapfrog(duration, strides);
        self.end_hop(duration);
    }

    /// One over the shortest time in which any pair's distance changes by about itself.
    fn quickest_rate(&self) -> f64 {
        let mut quickest = 0.0;
        for ((a, b), softening_squared) in pairs(&self.fliers).zip(&self.softenings_squared) {
            let offset = a.position - b.position + (a.residue - b.residue);
            let nearness = 1.0 / (offset.length_squared() + softening_squared).sqrt();
            let speeds = a.velocity.distance_squared(b.velocity) + mutual_strength(a, b) * nearness;
            let rate = (speeds * nearness + (a.push - b.push).abs().element_sum()) * nearness;
            if rate > quickest {
                quickest = rate;
            }
        }
        quickest.sqrt()
    }

    fn begin_hop(&mut self) {
        for flier in &mut self.fliers {
            flier.travel = flier.residue;
        }
        self.accelerate();
        for flier in &mut self.fliers {
            flier.first_acceleration = flier.acceleration;
        }
    }

    /// Sets each flier's `bend` over a hop.
    fn leapfrog(&mut self, hop: f64, strides: usize) {
        let stride = hop / strides as f64;
        for flier in &mut self.fliers {
            flier.bend = Bend { position: DVec2::ZERO, velocity: flier.first_acceleration * (0.5 * stride) };
        }
        for taken in 1..=strides {
            for flier in &mut self.fliers {
                flier.bend.position += flier.bend.velocity * stride;
                flier.travel = flier.residue + flier.bend.position + flier.velocity * (stride * taken as f64);
            }
            self.accelerate();
            let kick = if taken == strides { 0.5 * stride } else { stride };
            for flier in &mut self.fliers {
                flier.bend.velocity += flier.acceleration * kick;
            }
        }
    }

    fn accelerate(&mut self) {
        let mut softenings_squared = self.softenings_squared.iter();
        for index in 0..self.fliers.len() {
            let (earlier, [flier, ..]) = self.fliers.split_at_mut(index) else { unreachable!() };
            let mut acceleration = flier.push;
            for (other, &softening_squared) in earlier.iter_mut().zip(&mut softenings_squared) {
                let offset = other.position - flier.position + (other.travel - flier.travel);
                let field = offset * inverse_cube(offset, softening_squared);
                acceleration += field * other.strength;
                other.acceleration -= field * flier.strength;
            }
            flier.acceleration = acceleration;
        }
        for flier in &mut self.fliers {
            flier.acceleration *= flier.freedom;
        }
    }

    /// Improves each `bend`, found with this many strides, by those found with fewer.
    fn extrapolate(&mut self, strides: usize) {
        for (column, fewer) in (1..strides).rev().enumerate() {
            let weight = (fewer * fewer) as f64 / (strides * strides - fewer * fewer) as f64;
            for (Flier { bend, .. }, estimates) in self.fliers.iter_mut().zip(&mut self.estimates) {
                let coarser = std::mem::replace(&mut estimates[column], *bend);
                bend.position += (bend.position - coarser.position) * weight;
                bend.velocity += (bend.velocity - coarser.velocity) * weight;
            }
        }
        for (flier, estimates) in self.fliers.iter().zip(&mut self.estimates) {
            estimates[strides - 1] = flier.bend;
        }
    }

    fn end_hop(&mut self, hop: f64) {
        for flier in &mut self.fliers {
            let travel = flier.residue + flier.bend.position + flier.velocity * hop;
            let position = flier.position + travel;
            flier.residue = travel - (position - flier.position);
            flier.position = position;
            flier.velocity += flier.bend.velocity;
        }
    }
}

/// Each flier with each one before it.
fn pairs(fliers: &[Flier]) -> impl Iterator<Item = (&Flier, &Flier)> {
    fliers.iter().enumerate().flat_map(|(index, a)| fliers[..index].iter().map(move |b| (a, b)))
}

/// The acceleration of two fliers towards each other, at unit distance.
fn mutual_strength(a: &Flier, b: &Flier) -> f64 {
    (a.strength * b.freedom + b.strength * a.freedom).abs()
}

/// How many strides the finest leapfrog needs, in a hop that is `fraction` of the quickest pair's time. Each one more
/// cuts the error by about `(fraction/3)²`.
fn order_for(fraction: f64) -> usize {
    let gain = fraction * fraction / 9.0;
    let (mut order, mut error) = (1, gain);
    while error > TOLERANCE && order < MOST_STRIDES {
        (order, error) = (order + 1, error * gain);
    }
    order
}
