//! What happens when two things touch: they bounce, come to rest on each other, or merge.

use glam::DVec2;

use super::{
    Impact, Motion, Partner,
    budget::spend,
    drift::{Drift, Workspace},
    events::Event,
    flights::State,
    forecast::noise,
};
use crate::{
    collision::{Circle, Kind, Other, Path, Touch},
    math::{greater, lesser, read_ahead},
    scene::Collisions,
};

/// The impacts that a ball may have in a slice before it draws on the step's budget.
const FREE_HITS: u8 = 4;
/// From this many balls on, what an impact needs is seldom in the cache.
const READ_AHEAD_COUNT: usize = 3000;
/// A ball that merely lies on something presses its neighbours with at least this fraction of its weight.
const LEAST_PRESSING: f64 = 1e-3;
/// Two held balls that meet slower than this fraction of the speed that gravity gives in a step are left to the ticks.
const NUDGE: f64 = 0.5;

impl Drift<'_> {
    /// Takes the impacts of this tick, in order.
    #[inline(never)]
    pub fn take_impacts(&mut self) {
        while let Some(event) = self.next_event() {
            let slot = event.slot as usize;
            if event.version != self.version(slot, event.other) {
                continue;
            }
            self.now = event.time;
            if self.is_exhausted() {
                self.solver.report.strained = true;
                // Balls may pass through each other for the rest of the step, but not through walls.
                if event.other.slot().is_none() {
                    self.halt(slot);
                }
                continue;
            }
            match event.other.slot() {
                Some(second) if self.bounce_freely(slot, second) => {}
                _ => self.meet(slot, event.other),
            }
        }
    }

    #[inline(always)]
    fn next_event(&mut self) -> Option<Event> {
        let (balls, Workspace { events, flights, grid, .. }) = (&*self.balls, &mut self.work);
        let wanted = balls.len() >= READ_AHEAD_COUNT && self.collisions != Collisions::None;
        events.pop(self.tick_end, |slots| {
            if wanted {
                read_ahead(slots.iter().map(|&slot| slot as usize).map(|slot| {
                    flights[slot].sample()
                        ^ (balls.material[slot].restitution.to_bits() ^ balls.inverse_mass[slot].to_bits()) as u32
                }));
                grid.read_ahead(slots);
            }
        })
    }

    /// The common case of `meet`, kept short: two balls in flight that plainly bounce. Returns false, having changed
    /// nothing, for any other.
    #[inline(always)]
    fn bounce_freely(&mut self, slot: usize, second: usize) -> bool {
        let (own, its, other) = (&self.work.flights[slot], &self.work.flights[second], Other::ball(second));
        let plain = own.is_flying()
            & its.is_flying()
            & (own.hits.max(its.hits) < FREE_HITS)
            & (own.path.acceleration == its.path.acceleration);
        let (report, surface) = (&self.solver.report, self.surface(slot, other));
        let watched = report.log.len() < report.log_limit || !self.arena.links.rods().is_empty();
        if !plain || watched || surface.restitution == 0.0 || self.collisions == Collisions::Merge {
            return false;
        }
        let path = own.path.seen_from(&its.path, self.now);
        let normal = Touch::with_point(-self.period.shortest(path.position), path.radius).normal;
        let approach = path.velocity.dot(normal);
        if approach <= noise(own, its) {
            return false;
        }
        let impulse = self.push_pair(slot, other, normal, approach, surface.restitution);
        if surface.friction > 0.0 {
            self.rub(slot, other, normal, surface.friction * impulse);
        }
        self.work.flights[slot].hits += 1;
        self.work.flights[second].hits += 1;
        self.solver.report.impacts += 1;
        // They part along a straight line, and can meet again only round a wrapping world.
        self.search(slot, Some(second));
        self.search(second, Some(slot).filter(|_| !self.period.wraps()));
        true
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
        let approaching = approach > noise(&self.work.flights[slot], &self.work.flights[other.slot().unwrap_or(slot)]);
        if self.in_contact(slot, other) {
            if approaching {
                self.guard_core(slot, other, &touch, approach);
            }
        } else if approaching || touch.pressing(path.velocity, path.acceleration) > 0.0 {
            self.bounce_or_rest(slot, other, &touch, &path);
        } else {
            self.predict_later(slot, other);
        }
    }

    fn bounce_or_rest(&mut self, slot: usize, other: Other, touch: &Touch, path: &Path) {
        let approach = path.velocity.dot(touch.normal);
        let restitution = self.surface(slot, other).restitution;
        let (dt, substep) = (self.arena.settings.dt, self.survey.slice * f64::from(self.survey.slices));
        // The speed that the forces which press the two together give in a substep.
        let mut resting = substep * greater(touch.pressing(path.velocity, path.acceleration), 0.0);
        let (mut weight, mut all_held, mut wedged) = (0.0, true, false);
        for side in [Some(slot), other.slot()].into_iter().flatten() {
            let flight = &self.work.flights[side];
            all_held &= flight.is_held() || flight.state == State::Pinned;
            if flight.is_held() {
                let held = &self.work.pressed.held[flight.body as usize];
                (weight, wedged) = (greater(weight, held.weight), wedged | held.wedged);
                // In a pile, weight is passed on in every direction.
                resting = greater(resting, if held.wedged { 1.0 } else { LEAST_PRESSING } * held.weight * dt);
            }
        }
        // A rebound at speed v lasts 2v/a. One that would not last the substep is the start of a rest.
        // Without the means to pass an impact through a pile, only a ball that falls on it afresh bounces.
        let swamped = wedged && self.solver.budget.assembly == 0;
        let fresh =
            !all_held && self.work.flights[slot].hits.max(self.work.flights[other.slot().unwrap_or(slot)].hits) == 0;
        let too_slow = 2.0 * restitution * approach <= resting;
        if too_slow && wedged {
            [Some(slot), other.slot()].into_iter().flatten().for_each(|side| self.balls.rest[side].caged = true);
        }
        if !too_slow && (fresh || !swamped) && self.may_bounce(slot, other, restitution) {
            self.strike(slot, other, touch, Some(restitution));
            self.search_struck(other);
        } else if all_held && (swamped || approach <= NUDGE * weight * dt) {
            self.add_contact(slot, other);
        } else {
            self.strike(slot, other, touch, (approach > resting && restitution == 0.0).then_some(0.0));
            self.add_contact(slot, other);
            self.search_struck(other);
        }
    }

    fn may_bounce(&mut self, slot: usize, other: Other, restitution: f64) -> bool {
        let mut most_hits = 0;
        for side in [Some(slot), other.slot()].into_iter().flatten() {
            let flight = &mut self.work.flights[side];
            flight.hits = flight.hits.saturating_add((flight.state == State::Moving).into());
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
        let velocity = self.work.flights[slot].path.velocity_at(self.now);
        self.halt(slot);
        if spend(&mut self.solver.budget.core) {
            self.kick(slot, velocity + change, 0.0);
            self.search(slot, None);
        }
    }

    /// Stops a ball where it is.
    pub fn halt(&mut self, slot: usize) {
        self.kick(slot, -self.work.flights[slot].path.velocity_at(self.now), 0.0);
        self.work.flights[slot].path.acceleration = DVec2::ZERO;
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
    fn search_struck(&mut self, other: Other) {
        for index in 0..self.work.assembly.moved.len() {
            // The two sides will find each other once, from the second.
            let moved = &self.work.assembly.moved;
            self.search(moved[index], other.slot().filter(|other| index == 0 && moved[1..].contains(other)));
        }
    }

    fn motions(&self, slot: usize, other: Other) -> [Motion; 2] {
        let motion = |slot: usize| Motion {
            velocity: self.work.flights[slot].path.velocity_at(self.now),
            spin: self.spin(slot),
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
