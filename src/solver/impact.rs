//! What happens when two things touch: they bounce, come to rest on each other, or merge.

use glam::DVec2;

use super::{Impact, Motion, Partner, drift::Drift, flights::State};
use crate::{
    collision::{Circle, Kind, Other, Path, Touch},
    scene::Collisions,
};

/// The impacts that a ball may have in a slice before it draws on the step's budget.
const FREE_HITS: u32 = 6;
/// A ball that merely lies on something presses its neighbours with at least this fraction of its weight.
const LEAST_PRESSING: f64 = 1e-3;
/// Two held balls that meet slower than this fraction of the speed that gravity gives in a step are left to the ticks.
const NUDGE: f64 = 0.5;

/// The work that is left to a step. Inelastic balls can strike each other endlessly in a finite time (McNamara and
/// Young, 1992), so those that run out are pressed together, which is where their impacts were leading.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    inelastic: usize,
    /// Elastic impacts never collapse, and run out only when a ball is jammed.
    elastic: usize,
    /// Blows against the cores of balls that are pressed on walls.
    core: usize,
    /// Rows that assemblies may solve.
    pub assembly: usize,
}

impl Budget {
    pub fn for_step(balls: usize) -> Self {
        Self { inelastic: 1000, elastic: 400_000 + 8 * balls, core: 1000 + balls, assembly: 30_000 }
    }
}

fn spend(purse: &mut usize) -> bool {
    purse.checked_sub(1).map(|left| *purse = left).is_some()
}

impl Drift<'_> {
    /// Takes the impacts of this tick, in order.
    pub fn take_impacts(&mut self) {
        while let Some(event) = self.work.events.pop(self.tick_end) {
            let slot = event.slot as usize;
            if event.version == self.version(slot, event.other) {
                self.now = event.time();
                self.meet(slot, event.other);
            }
        }
    }

    fn meet(&mut self, slot: usize, other: Other) {
        let sides = [Some(slot), other.slot()];
        for side in sides.into_iter().flatten() {
            if self.work.flights[side].state == State::Asleep {
                self.wake(side);
            }
        }
        if let (Collisions::Merge, Some(second)) = (self.arena.settings.collisions, other.slot()) {
            return self.merge(slot, second);
        }
        let Some((touch, path)) = self.touch(slot, other, self.now) else { return };
        if let Kind::Wall(_) = other.kind() {
            let ball = Circle { centre: path.position, radius: path.radius };
            if self.work.fixtures.continuation(other, ball).is_some() {
                return;
            }
        }
        let approach = path.velocity.dot(touch.normal);
        let approaching = approach > self.noise(slot, other);
        if self.contact_between(slot, other).is_some() {
            if approaching {
                self.guard_core(slot, other, &touch, approach);
            }
        } else if approaching || touch.pressing(path.velocity, path.acceleration) > 0.0 {
            self.bounce_or_rest(slot, other, &touch, &path);
        } else if let Some(time) = self.meeting(slot, other, false).filter(|&time| time > self.now) {
            // It only skimmed.
            self.schedule(time, slot, other);
        }
    }

    fn bounce_or_rest(&mut self, slot: usize, other: Other, touch: &Touch, path: &Path) {
        let approach = path.velocity.dot(touch.normal);
        let restitution = self.surface(slot, other).restitution;
        let mut pressing = touch.pressing(path.velocity, path.acceleration).max(0.0);
        let (mut weight, mut all_held) = (0.0_f64, true);
        for side in [Some(slot), other.slot()].into_iter().flatten() {
            let flight = &self.work.flights[side];
            all_held &= flight.is_held() || flight.state == State::Pinned;
            if flight.is_held() {
                let own = self.work.pressed.weight(flight.body);
                weight = weight.max(own);
                // In a pile, weight is passed on in every direction.
                pressing =
                    pressing.max(if self.work.pressed.is_wedged(flight.body) { own } else { LEAST_PRESSING * own });
            }
        }
        // A rebound at speed v lasts 2v/a. One that would not last a step is the start of a rest.
        let dt = self.arena.settings.dt;
        if 2.0 * restitution * approach > pressing * dt && self.may_bounce(slot, other, restitution) {
            self.strike(slot, other, touch, Some(restitution));
            self.search_struck(other);
        } else if all_held && approach <= NUDGE * weight * dt {
            self.add_contact(slot, other);
        } else {
            self.strike(slot, other, touch, (approach > pressing * dt && restitution == 0.0).then_some(0.0));
            self.add_contact(slot, other);
            self.search_struck(other);
        }
    }

    fn may_bounce(&mut self, slot: usize, other: Other, restitution: f64) -> bool {
        let mut most_hits = 0;
        for side in [Some(slot), other.slot()].into_iter().flatten() {
            let flight = &mut self.work.flights[side];
            flight.hits += u32::from(flight.state == State::Moving);
            most_hits = most_hits.max(flight.hits);
        }
        let budget = &mut self.solver.budget;
        let allowed = most_hits <= FREE_HITS
            || spend(if restitution < 1.0 { &mut budget.inelastic } else { &mut budget.elastic });
        self.solver.report.strained |= !allowed && restitution == 1.0;
        allowed
    }

    /// Stops a ball that is being forced through something fixed.
    fn guard_core(&mut self, slot: usize, other: Other, touch: &Touch, approach: f64) {
        let (slot, change) = match other.slot() {
            Some(second) if self.work.flights[slot].state == State::Pinned => (second, touch.normal * approach),
            Some(second) if self.work.flights[second].state != State::Pinned => return,
            _ => (slot, -touch.normal * approach),
        };
        let wedged = !spend(&mut self.solver.budget.core);
        self.work.flights[slot].path = Path { acceleration: DVec2::ZERO, ..self.work.flights[slot].path.at(self.now) };
        self.kick(slot, if wedged { -self.work.flights[slot].path.velocity } else { change }, 0.0);
        self.search(slot, None);
    }

    /// Applies an impact: the normal impulse, then friction at the contact point, up to Coulomb's limit. With no
    /// restitution given, it is only the start of a rest, and is not counted.
    fn strike(&mut self, slot: usize, other: Other, touch: &Touch, restitution: Option<f64>) {
        let report = &self.solver.report;
        let logged = restitution.is_some() && report.log.len() < report.log_limit;
        let before = logged.then(|| self.motions(slot, other));
        let impulse = self.push_apart(slot, other, touch.normal, restitution.unwrap_or(0.0));
        let friction = self.surface(slot, other).friction;
        if friction > 0.0 {
            self.rub(slot, other, touch.normal, friction * impulse);
        }
        self.solver.report.impacts += u64::from(restitution.is_some());
        if let Some(before) = before {
            self.log(slot, other, touch, before);
        }
    }

    fn rub(&mut self, slot: usize, other: Other, normal: DVec2, limit: f64) {
        let tangent = normal.perp();
        let motions = self.motions(slot, other);
        let sides = [(Some(slot), motions[0], 1.0), (other.slot(), motions[1], -1.0)];
        let sides = || sides.into_iter().filter_map(|(side, motion, sign)| Some((side?, motion, sign)));
        let (mut slip, mut give) = (0.0, 0.0);
        for (side, motion, sign) in sides() {
            slip += sign * motion.velocity.dot(tangent) + motion.spin * self.balls.radius[side];
            give += self.balls.inverse_mass[side] * (1.0 + 1.0 / self.balls.material[side].inertia);
        }
        let impulse = (-slip / give).max(-limit).min(limit);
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
    #[inline]
    pub fn kick(&mut self, slot: usize, velocity: DVec2, spin: f64) {
        let flight = &mut self.work.flights[slot];
        if flight.state == State::Pinned {
            return;
        }
        flight.path = flight.path.at(self.now);
        flight.path.velocity += velocity;
        if spin != 0.0 {
            self.balls.spin[slot] += spin;
        }
        if flight.is_held() {
            self.work.pressed.kick(flight.body, velocity, spin * flight.path.radius);
        }
    }

    /// Has every ball that the latest impact moved look for its neighbours.
    fn search_struck(&mut self, other: Other) {
        for index in 0..self.work.assembly.moved.len() {
            // The two sides will find each other once, from the second.
            let more = index == 0 && other.slot().is_some_and(|other| self.work.assembly.moved[1..].contains(&other));
            self.search(self.work.assembly.moved[index], more.then_some(other));
        }
    }

    fn motions(&self, slot: usize, other: Other) -> [Motion; 2] {
        let motion = |slot: usize| Motion {
            velocity: self.work.flights[slot].path.velocity_at(self.now),
            spin: self.balls.spin[slot],
        };
        [motion(slot), other.slot().map(motion).unwrap_or_default()]
    }

    fn log(&mut self, slot: usize, other: Other, touch: &Touch, before: [Motion; 2]) {
        let (balls, path) = (&*self.balls, &self.work.flights[slot].path);
        let impact = Impact {
            time: self.offset + self.now,
            ball: balls.id[slot],
            partner: match other.kind() {
                Kind::Ball(other) => Partner::Ball(balls.id[other]),
                Kind::Wall(index) => Partner::Wall(index as u32),
                Kind::Edge(side) => Partner::Edge(side as u8),
            },
            point: path.position_at(self.now) + touch.normal * path.radius,
            speed: (before[0].velocity - before[1].velocity).dot(touch.normal),
            masses: [balls.mass[slot], other.slot().map_or(0.0, |other| balls.mass[other])],
            before,
            after: self.motions(slot, other),
        };
        self.solver.report.log.push(impact);
    }
}
