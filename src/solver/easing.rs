//! Eases overlapping balls apart by position alone, so that they gain no speed from it.
//!
//! A contact that has sunk under its load is another matter. Shifting its balls would pull them off their other
//! supports, and keep a pile astir for ever, so the solver pushes it back slowly instead.

use glam::DVec2;

use super::{drift::Drift, flights::State};
use crate::{
    collision::{Circle, Other, Shape, TOUCHING},
    math::{greater, lesser},
};

/// A held ball may sink this fraction of the smaller radius into a neighbour. It is eased back only from `EASED_FROM`,
/// so that easing comes to an end.
const SINK: f64 = 0.004;
const EASED_FROM: f64 = 0.005;
/// A pressed contact that has sunk further is pushed back by this fraction in a step, and by at most `FASTEST_RECOVERY`
/// of the speed that its weight gives in a step.
const RECOVERY: f64 = 0.1;
const FASTEST_RECOVERY: f64 = 0.5;
/// In a slice a ball is moved by at most this fraction of its radius: too little to cross a wall.
const MOST_SHIFT: f64 = 0.3;
/// A ball that is far outside an edge comes back by this fraction of the way instead.
const RETURN: f64 = 0.3;
/// The overlaps that a slice may ease in its further passes.
const SPARE_WORK: usize = 4000;
const MOST_PASSES: usize = 8;
/// The turn between the directions in which balls on one spot leave: the golden angle, which spreads them evenly.
const SCATTER: f64 = 2.399_963_229_728_653;

#[derive(Debug, Default)]
pub(super) struct Overlaps {
    /// Two sides, and the fraction of the smaller radius by which they may go on overlapping.
    pairs: Vec<(u32, Other, f32)>,
    shifted: Vec<u32>,
}

impl Drift<'_> {
    /// The speed at which a pressed contact that is `depth` deep, under the impulse `push`, should part. If that is not
    /// the way, it is listed for easing.
    #[inline(always)]
    pub fn recovery(&mut self, slot: usize, other: Other, depth: f64, radius: f64, push: f32) -> f64 {
        let (own, its) = (&self.work.flights[slot], &self.work.flights[other.slot().unwrap_or(slot)]);
        let (weight, dt) = (self.work.pressed.held[own.body as usize].weight, self.arena.settings.dt);
        if own.placed | its.placed | (weight == 0.0) {
            if depth > EASED_FROM * radius {
                self.work.overlaps.pairs.push((slot as u32, other, SINK as f32));
            }
            return 0.0;
        }
        // To push against what will spring back by itself would set a deep pile swinging.
        let lasting = greater(depth - EASED_FROM * radius - self.solver.give * f64::from(push), 0.0);
        lesser(RECOVERY * lasting * self.work.pressed.per_step, FASTEST_RECOVERY * weight * dt)
    }

    /// Lists two neighbours for easing, if they begin the slice inside each other.
    #[inline(always)]
    pub fn note_overlap(&mut self, slot: usize, other: Other) {
        let own = &self.work.flights[slot];
        let its = &self.work.flights[other.slot().unwrap_or(slot)];
        let (allowed, eased_from) =
            if own.is_held() | its.is_held() { (SINK, EASED_FROM) } else { (0.0, 16.0 * TOUCHING) };
        let depth = eased_from * lesser(own.path.radius, its.path.radius);
        let overlapping = if other.slot().is_some() {
            let reach = own.path.radius + its.path.radius - depth;
            self.period.shortest(own.path.position - its.path.position).length_squared() < reach * reach
        } else {
            self.touch(slot, other, own.path.clock).is_some_and(|(touch, _)| touch.gap < -depth)
        };
        if overlapping {
            self.work.overlaps.pairs.push((slot as u32, other, allowed as f32));
        }
    }

    /// To be called once the balls have landed.
    #[inline(never)]
    pub fn ease(&mut self) {
        let count = self.work.overlaps.pairs.len();
        for _ in 0..(SPARE_WORK / count.max(1)).clamp(1, MOST_PASSES) {
            for index in 0..count {
                let (slot, other, allowed) = self.work.overlaps.pairs[index];
                self.ease_pair(slot as usize, other, allowed.into());
            }
        }
        self.work.overlaps.pairs.clear();
        while let Some(slot) = self.work.overlaps.shifted.pop() {
            self.balls.rest[slot as usize].clear = !self.work.flights[slot as usize].placed;
            self.confine(slot as usize);
        }
    }

    fn ease_pair(&mut self, slot: usize, other: Other, allowed: f64) {
        let sides = [Some(slot), other.slot()];
        if other.balls_with(slot).any(|side| self.work.flights[side].state == State::Gone) {
            return;
        }
        let (depth, normal) = self.depth(slot, other);
        let excess = depth - allowed * self.smaller_radius(slot, other);
        if excess <= 0.0 {
            return;
        }
        let shares = sides.map(|side| side.map_or(0.0, |side| self.balls.inverse_mass[side]));
        let give = shares[0] + shares[1];
        // Both sides stop together, so that their centre of mass stays where it is.
        let most = |side: Option<usize>, share: f64| {
            side.map_or(f64::INFINITY, |side| MOST_SHIFT * self.balls.radius[side] / share)
        };
        let push = lesser(excess / give, lesser(most(sides[0], shares[0]), most(sides[1], shares[1])));
        for (side, share) in [(sides[0], -shares[0]), (sides[1], shares[1])] {
            let Some(side) = side.filter(|_| share != 0.0) else { continue };
            self.solver.sleepers.wake(self.balls, side, &mut self.solver.loads);
            if !std::mem::replace(&mut self.work.flights[side].shifted, true) {
                self.work.overlaps.shifted.push(side as u32);
            }
            self.balls.position[side] += normal * (push * share);
        }
    }

    /// How far two things overlap, and the normal from the first to the second.
    fn depth(&self, slot: usize, other: Other) -> (f64, DVec2) {
        let (balls, centre) = (&*self.balls, self.balls.position[slot]);
        let Some(second) = other.slot() else {
            let Some(shape) = self.work.fixtures.shape(other) else { return (0.0, DVec2::ZERO) };
            let landed = self.work.flights[slot].path.position_at(self.end);
            // Measured from where the ball landed, which is on the right side of the wall.
            let touch = shape.touch(shape.nearest_copy(landed, self.period), balls.radius[slot]);
            return ((centre - landed).dot(touch.normal) - touch.gap, touch.normal);
        };
        let offset = self.period.shortest(balls.position[second] - centre);
        let reach = balls.radius[slot] + balls.radius[second];
        let distance = offset.length();
        if distance > TOUCHING * reach {
            return (reach - distance, offset / distance);
        }
        let (sin, cos) = libm::sincos(SCATTER * (f64::from(balls.id[slot]) + f64::from(balls.id[second])));
        (reach, DVec2::new(cos, sin))
    }

    /// Limits how far a ball has been shifted, and keeps it out of walls and edges.
    fn confine(&mut self, slot: usize) {
        let (landed, radius) = (self.work.flights[slot].path.position_at(self.end), self.balls.radius[slot]);
        let most = MOST_SHIFT * radius;
        self.balls.position[slot] = landed + (self.balls.position[slot] - landed).clamp_length_max(most);
        let work = &mut self.work;
        work.others.clear();
        work.fixtures.search(Circle { centre: landed, radius: radius + most }, |other| work.others.push(other));
        // As plain numbers, since each type that is sorted adds a copy of the sort to the wasm.
        bytemuck::cast_slice_mut::<_, u32>(&mut work.others).sort_unstable();
        for index in 0..self.work.others.len() {
            let other = self.work.others[index];
            let (depth, normal) = self.depth(slot, other);
            let inward = (self.balls.position[slot] - landed).dot(normal).min(depth);
            let far_outside =
                matches!(self.work.fixtures.shape(other), Some(Shape::HalfPlane { .. })) && depth > 2.0 * radius;
            self.balls.position[slot] -= normal * if far_outside { RETURN * depth } else { inward.max(0.0) };
        }
    }
}
