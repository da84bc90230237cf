//! Contacts that follow a curve, or pass from one wall to the next.

use super::{group::Group, rows::Heading, zone::Lane};
use crate::{
    collision::{Circle, Other, Touch},
    math::{greater, lesser},
    solver::context::Context,
    tuning::{
        contacts::{SLOP, STRAIGHT},
        correction::SINK,
    },
};

impl Group {
    /// Points each turning contact the way it will lie in the middle of the substep.
    pub fn turn_contacts(&mut self, cx: &mut Context) {
        for index in 0..self.turning.len() {
            let (slot, other, lane) = self.turning[index];
            let slot = slot as usize;
            if self.adjacency.find(cx.flights[slot].body, other) == Some(lane)
                && let Some(other) = self.cross_joint(cx, slot, other, lane)
            {
                self.turning[index].1 = other;
                self.turn(cx, slot, other, lane);
            }
        }
    }

    /// What a contact is with in the middle of the substep: at a joint between walls, it passes to the next.
    fn cross_joint(&mut self, cx: &mut Context, slot: usize, other: Other, lane: Lane) -> Option<Other> {
        let flight = cx.flights[slot];
        let ball = Circle { centre: flight.path.position_at(cx.now + 0.5 * self.substep), radius: flight.path.radius };
        let Some(next) = cx.colliders.continuation(other, ball) else { return Some(other) };
        let ((ahead, _), (behind, path)) =
            (cx.touch(slot, next, cx.now + 0.5 * self.substep)?, cx.touch(slot, other, cx.now)?);
        // A wall that rises in the ball's way is struck, at its true time.
        let rises = path.velocity.dot(ahead.normal - self.rows.read(lane).1) > STRAIGHT * path.velocity.length();
        let is_known = self.adjacency.find(flight.body, next).is_some();
        if rises && !is_known && behind.bend == 0.0 {
            return None;
        }
        self.strayed.push(slot as u32);
        if rises || is_known {
            self.let_go(cx, slot, other);
            return None;
        }
        self.adjacency.remove(flight.body, other);
        self.adjacency.add(flight.body, next, lane, true);
        Some(next)
    }

    fn turn(&mut self, cx: &mut Context, slot: usize, other: Other, lane: Lane) {
        let substep = self.substep;
        let [Some((now, _)), Some((midway, path))] =
            [0.0, 0.5 * substep].map(|later| cx.touch(slot, other, cx.now + later))
        else {
            return;
        };
        let radius = cx.smaller_radius(slot, other);
        let gap = greater(lesser(now.gap, midway.gap) - SLOP * radius, 0.0);
        let (member, impulse) = (&self.members[cx.flights[slot].body as usize], self.rows.read(lane).2.normal);
        let (recovery, is_buried) = self.recovery(cx, (slot, other), member, [-now.gap, radius], impulse);
        cx.overlaps.extend(is_buried.then_some((slot as u32, other, SINK as f32)));
        // A ball that is bound for the far side of a wall must still be kept on this one.
        let Touch { normal, bend, .. } =
            if midway.normal.dot(now.normal) > 0.9 { midway } else { Touch { bend: 0.0, ..now } };
        // Round a bend, it ends the substep approaching along this normal as fast as it began receding, and so loses no
        // energy.
        let sliding = path.velocity.perp_dot(normal);
        let bias = gap / substep + 0.5 * substep * bend * sliding * sliding - recovery;
        self.rows.repeat(lane, -1.0);
        self.rows.redirect(lane, Heading { normal, bias });
        self.rows.repeat(lane, 1.0);
    }
}
