//! Applies an impact to its balls, and logs it.

use glam::DVec2;

use super::{Impact, Motion, Partner, drift::Drift, flights::State};
use crate::{
    collision::{Kind, Other, Touch},
    math::{greater, lesser},
};

impl Drift<'_> {
    /// Stops a ball where it is.
    pub fn halt(&mut self, slot: usize) {
        self.kick(slot, -self.work.flights[slot].path.velocity_at(self.now), 0.0);
        self.work.flights[slot].path.acceleration = DVec2::ZERO;
    }

    /// Applies an impact: the normal impulse, then friction at the contact point, up to Coulomb's limit. With no
    /// restitution given, it is only the start of a rest, and is not counted.
    pub fn strike(&mut self, slot: usize, other: Other, touch: &Touch, restitution: Option<f64>) {
        let logged = restitution.is_some() && self.solver.report.has_room();
        let before = logged.then(|| self.motions(slot, other));
        let impulse = self.push_apart(slot, other, touch.normal, restitution.unwrap_or(0.0));
        let friction = self.surface(slot, other).friction;
        if friction > 0.0 {
            self.rub(slot, other, touch.normal, friction * impulse);
        }
        self.solver.report.impacts += u64::from(restitution.is_some());
        if let Some(before) = before {
            self.log(slot, other, touch.normal, before);
        }
    }

    pub fn rub(&mut self, slot: usize, other: Other, normal: DVec2, limit: f64) {
        let tangent = normal.perp();
        let motions = self.motions(slot, other);
        let sides = [(Some(slot), motions[0], 1.0), (other.slot(), motions[1], -1.0)];
        let sides = || sides.into_iter().filter_map(|(side, motion, sign)| Some((side?, motion, sign)));
        let (mut slip, mut give) = (0.0, 0.0);
        for (side, motion, sign) in sides() {
            slip += sign * motion.velocity.dot(tangent) + motion.spin * self.balls.radius[side];
            give += self.balls.inverse_mass[side] * (1.0 + 1.0 / self.balls.material[side].inertia);
        }
        let impulse = lesser(greater(-slip / give, -limit), limit);
        for (side, _, sign) in sides() {
            let speed = impulse * self.balls.inverse_mass[side];
            self.kick(
                side,
                tangent * (sign * speed),
                speed / (self.balls.material[side].inertia * self.balls.radius[side]),
            );
        }
    }

    /// Changes a ball's velocity and spin now. It must look for its neighbours afterwards.
    #[inline(always)]
    pub fn kick(&mut self, slot: usize, velocity: DVec2, spin: f64) {
        let flight = &mut self.work.flights[slot];
        if flight.state == State::Pinned {
            return;
        }
        flight.path = flight.path.at(self.now);
        flight.path.velocity += velocity;
        if flight.is_held() {
            self.work.pressed.rows.kick(flight.body, velocity, spin * flight.path.radius);
        } else if spin != 0.0 {
            self.balls.spin[slot] += spin;
        }
    }

    /// Has every ball that the latest impact moved look for its neighbours.
    pub fn search_struck(&mut self, other: Other) {
        for index in 0..self.work.assembly.moved.len() {
            // The two sides will find each other once, from the second.
            let moved = &self.work.assembly.moved;
            self.search(moved[index], other.slot().filter(|other| index == 0 && moved[1..].contains(other)));
        }
    }

    pub fn motions(&self, slot: usize, other: Other) -> [Motion; 2] {
        let motion = |slot: usize| Motion {
            velocity: self.work.flights[slot].path.velocity_at(self.now),
            spin: self.spin(slot),
        };
        [motion(slot), other.slot().map(motion).unwrap_or_default()]
    }

    #[inline(never)]
    pub fn log(&mut self, first: usize, second: Other, normal: DVec2, before: [Motion; 2]) {
        let (slot, other) = self.by_id(first, second);
        let (normal, before) = if slot == first { (normal, before) } else { (-normal, [before[1], before[0]]) };
        let (balls, path) = (&*self.balls, &self.work.flights[slot].path);
        let impact = Impact {
            time: self.offset + self.now,
            ball: balls.id[slot],
            partner: match other.kind() {
                Kind::Ball(other) => Partner::Ball(balls.id[other]),
                Kind::Wall(index) => Partner::Wall(index as u32),
                Kind::Edge(side) => Partner::Edge(side as u8),
            },
            point: path.position_at(self.now) + normal * path.radius,
            normal,
            speed: (before[0].velocity - before[1].velocity).dot(normal),
            masses: [balls.mass[slot], other.slot().map_or(0.0, |other| balls.mass[other])],
            before,
            after: self.motions(slot, other),
        };
        let journal = &mut self.work.journal;
        if journal.open { &mut journal.log } else { &mut self.solver.report.log }.push(impact);
    }
}
