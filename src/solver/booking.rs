//! Writes the ledger of the balls' solver, while that is open.
//!
//! A bounce of two balls in flight may be undone, so it is left to the log of impacts, which knows how.

use glam::DVec2;

use super::{context::Context, escort::who, report::Motion};
use crate::{
    collision::Other,
    rigid::{Jolt, Manner, Push, Speed, Who},
};

impl Context<'_> {
    /// Books an `impulse` on `other`, which lies along `normal` from the ball in `slot`.
    #[cold]
    pub fn book(&mut self, slot: usize, other: Other, normal: DVec2, impulse: DVec2, manner: Manner) {
        let (sides, [own, its]) = ([Who::Ball(slot as u32), who(other)], self.sides(slot, other));
        let (arms, time) = ([normal * own.path.radius, normal * -its.path.radius], self.offset + self.now);
        if self.report.ledger.wants(sides) {
            self.report.ledger.pushes.push(Push { sides, arms, normal, impulse, time, manner });
        }
    }

    /// Books that the ball in `slot` has just had its velocity changed from that `before`.
    pub fn book_jolt(&mut self, slot: usize, before: DVec2) {
        let (path, ledger) = (self.flights[slot].path.at(self.now), &mut self.report.ledger);
        let [pose, before, after] = [path.position, before, path.velocity].map(|linear| Speed { linear, spin: 0.0 });
        ledger.note_jolt(Jolt { who: Who::Ball(slot as u32), time: self.offset + self.now, pose, before, after });
    }

    /// The balls that have been put inside something, which touch it with no load.
    #[cold]
    pub fn book_overlaps(&mut self) {
        for &(slot, other, _) in &*self.overlaps {
            if other.balls_with(slot as usize).any(|side| self.flights[side].placed) {
                self.report.ledger.note_touch([Who::Ball(slot), who(other)], 0.0);
            }
        }
    }
}

impl super::Report {
    /// Moves into the ledger the free bounces of the log, from the one at `first`. `find` gives the slot and the radius of
    /// a ball.
    pub fn book_free_bounces(&mut self, first: usize, find: impl Fn(u32) -> Option<(usize, f64)>) {
        use super::Partner::Ball;
        for impact in self.log.iter().skip(first).filter(|impact| impact.is_free) {
            let (Ball(a), Ball(b)) = (impact.thing, impact.partner) else { continue };
            let (Some((a, own)), Some((b, its))) = (find(a), find(b)) else { continue };
            let (sides, time, normal) = ([a, b].map(|slot| Who::Ball(slot as u32)), impact.time, impact.normal);
            let arms = [normal * own, normal * -its];
            if self.ledger.wants(sides) {
                let gain = (impact.after[1].velocity - impact.before[1].velocity) * impact.masses[1];
                let impulse = DVec2::new(normal.dot(gain), normal.perp_dot(gain));
                self.ledger.pushes.push(Push { sides, arms, normal, impulse, time, manner: Manner::Bounce });
            }
            for side in 0..2 {
                let speed = |motion: Motion| Speed { linear: motion.velocity, spin: 0.0 };
                let (before, after) = (speed(impact.before[side]), speed(impact.after[side]));
                let pose = Speed { linear: impact.point - arms[side], spin: 0.0 };
                self.ledger.note_jolt(Jolt { who: sides[side], time, pose, before, after });
            }
        }
    }
}
