//! Position correction: moves overlapping balls apart and rods back to their lengths, and gives no speed.

mod linkages;

use glam::DVec2;

use super::{context::Context, flight::State};
use crate::{
    balls::Balls,
    collision::{Circle, Other, Shape, TOUCHING},
    math::lesser,
    tuning::correction::*,
};

/// The turn between the directions in which balls on one spot leave: the golden angle, which spreads them evenly.
const SCATTER: f64 = 2.399_963_229_728_653;

#[derive(Debug, Default)]
pub(super) struct Correction {
    shifted: Vec<u32>,
    /// By slot: whether it is among those.
    is_shifted: Vec<bool>,
    near: Vec<Other>,
    /// By node of a linkage: where it landed and how far it has been shifted since, and where its rods have fitted best.
    moves: Vec<[DVec2; 2]>,
    best: Vec<DVec2>,
}

impl Correction {
    /// Corrects the listed overlaps, once the balls have landed. `moved` is told of each ball that this moves.
    #[inline(never)]
    pub fn run(&mut self, cx: &mut Context, mut moved: impl FnMut(&mut Balls, usize)) {
        let count = cx.overlaps.len();
        self.is_shifted.resize(cx.balls.len(), false);
        for _ in 0..(SPARE_WORK / count.max(1)).clamp(1, MOST_ITERATIONS) {
            for index in 0..count {
                let (slot, other, allowed) = cx.overlaps[index];
                self.separate(cx, slot as usize, other, allowed.into());
            }
        }
        cx.overlaps.clear();
        self.shifted.iter().for_each(|&slot| moved(cx.balls, slot as usize));
        while let Some(slot) = self.shifted.pop() {
            let (slot, flight) = (slot as usize, &cx.flights[slot as usize]);
            (self.is_shifted[slot], cx.balls.rest[slot].clear) = (false, !flight.placed);
            self.confine(cx, slot, flight.path.position_at(cx.end));
        }
    }

    fn separate(&mut self, cx: &mut Context, slot: usize, other: Other, allowed: f64) {
        let sides = [Some(slot), other.slot()];
        if other.balls_with(slot).any(|side| cx.flights[side].state == State::Gone) {
            return;
        }
        let (depth, normal) = depth(cx, slot, other, cx.flights[slot].path.position_at(cx.end));
        let excess = depth - allowed * cx.smaller_radius(slot, other);
        if excess <= 0.0 {
            return;
        }
        let shares = sides.map(|side| side.map_or(0.0, |side| cx.balls.inverse_mass[side]));
        // Both sides stop together, so that their centre of mass stays where it is.
        let most = |side: Option<usize>, share: f64| {
            side.map_or(f64::INFINITY, |side| MOST_SHIFT * cx.balls.radius[side] / share)
        };
        let push =
            lesser(excess / (shares[0] + shares[1]), lesser(most(sides[0], shares[0]), most(sides[1], shares[1])));
        for (side, share) in [(sides[0], -shares[0]), (sides[1], shares[1])] {
            let Some(side) = side.filter(|_| share != 0.0) else { continue };
            if !std::mem::replace(&mut self.is_shifted[side], true) {
                self.shifted.push(side as u32);
            }
            cx.balls.position[side] += normal * (push * share);
        }
    }

    /// Limits how far a ball has been shifted from where it `landed`, and keeps it out of walls and edges.
    fn confine(&mut self, cx: &mut Context, slot: usize, landed: DVec2) {
        let radius = cx.balls.radius[slot];
        let most = MOST_SHIFT * radius;
        cx.balls.position[slot] = landed + (cx.balls.position[slot] - landed).clamp_length_max(most);
        self.near.clear();
        cx.colliders.search(Circle { centre: landed, radius: radius + most }, |other| self.near.push(other));
        // As plain numbers, since each type that is sorted adds a copy of the sort to the wasm.
        bytemuck::cast_slice_mut::<_, u32>(&mut self.near).sort_unstable();
        for &other in &self.near {
            let (depth, normal) = depth(cx, slot, other, landed);
            let inward = (cx.balls.position[slot] - landed).dot(normal).min(depth);
            let far_outside =
                matches!(cx.colliders.shape(other), Some(Shape::HalfPlane { .. })) && depth > 2.0 * radius;
            cx.balls.position[slot] -= normal * if far_outside { RETURN * depth } else { inward.max(0.0) };
        }
    }
}

/// How far two things overlap, and the normal from the first to the second.
fn depth(cx: &Context, slot: usize, other: Other, landed: DVec2) -> (f64, DVec2) {
    let (balls, centre) = (&*cx.balls, cx.balls.position[slot]);
    let Some(second) = other.slot() else {
        let Some(shape) = cx.colliders.shape(other) else { return (0.0, DVec2::ZERO) };
        // Measured from where the ball landed, which is on the right side of the wall.
        let touch = shape.touch(shape.nearest_copy(landed, cx.period), balls.radius[slot]);
        if cx.colliders.has_quirks && cx.colliders.lets_pass(other, touch, balls.radius[slot]) {
            return (0.0, DVec2::ZERO);
        }
        return ((centre - landed).dot(touch.normal) - touch.gap, touch.normal);
    };
    let offset = cx.period.shortest(balls.position[second] - centre);
    let reach = balls.radius[slot] + balls.radius[second];
    let distance = offset.length();
    if distance > TOUCHING * reach {
        return (reach - distance, offset / distance);
    }
    let (sin, cos) = libm::sincos(SCATTER * (f64::from(balls.id[slot]) + f64::from(balls.id[second])));
    (reach, DVec2::new(cos, sin))
}
