//! What happens when two things touch: they bounce, come to rest on each other, or merge.

use super::{
    budget::spend,
    drift::{Drift, Workspace},
    events::Event,
    flights::State,
    held::Held,
    meeting::noise,
};
use crate::{
    balls::Balls,
    collision::{Circle, Kind, Other, Path, Touch},
    math::{greater, read_ahead},
    scene::Collisions,
};

/// The impacts that a ball may have in a slice before it draws on the step's budget.
const FREE_HITS: u8 = 4;
/// From this many balls on, what an impact needs is seldom in the cache.
const READ_AHEAD_COUNT: usize = 16_000;
/// A ball that merely lies on something presses its neighbours with at least this fraction of its weight.
const LEAST_PRESSING: f64 = 1e-3;
/// Two held balls that meet slower than this fraction of the speed that gravity gives in a step are left to the ticks.
const NUDGE: f64 = 0.5;

/// How the two sides of a touch are held.
#[derive(Clone, Copy, Default)]
struct Footing {
    /// The largest weight of those that are held.
    weight: f64,
    /// The acceleration that this lets them press each other with.
    pressing: f64,
    /// Whether either bears on another ball.
    wedged: bool,
    /// Whether either is in flight, and whether either has been struck already in this slice.
    flying: bool,
    struck: bool,
}

/// Brings into the cache what impacts on `slots` will read of the balls.
#[inline(never)]
pub(super) fn read_for_impacts(balls: &Balls, slots: &[u32]) {
    let numbers = |slot: usize| [balls.material[slot].restitution, balls.inverse_mass[slot], balls.spin[slot]];
    read_ahead(slots.iter().map(|&slot| numbers(slot as usize).iter().sum::<f64>().to_bits() as u32));
}

impl Drift<'_> {
    /// Takes the impacts of this tick, in order.
    #[inline(never)]
    pub fn take_impacts(&mut self) {
        while let Some(event) = self.next_event(self.tick_end) {
            let slot = event.slot as usize;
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

    /// Moves on to the next event that still stands, if one comes by `time`.
    #[inline(never)]
    pub fn next_event(&mut self, time: f64) -> Option<Event> {
        loop {
            let event = self.pop_event(time)?;
            let slot = event.slot as usize;
            self.now = event.time;
            self.call_back([slot, event.other.slot().unwrap_or(slot)]);
            if event.version == self.version(slot, event.other) {
                return Some(event);
            }
        }
    }

    #[inline(always)]
    fn pop_event(&mut self, time: f64) -> Option<Event> {
        let (balls, Workspace { events, flights, grid, journal, .. }) = (&*self.balls, &mut self.work);
        let wanted = !journal.open && balls.len() >= READ_AHEAD_COUNT && self.collisions != Collisions::None;
        events.pop(time, |slots| {
            if wanted {
                read_ahead(slots.iter().map(|&slot| flights[slot as usize].sample()));
                read_for_impacts(balls, slots);
                grid.read_ahead(slots);
            }
        })
    }

    #[inline(always)]
    pub fn allows_free_bounces(&self) -> bool {
        self.collisions == Collisions::Bounce && self.arena.links.rods().is_empty()
    }

    /// The common case of `meet`, kept short: two balls in flight that plainly bounce. Returns false, having changed
    /// nothing, for any other.
    #[inline(never)]
    pub fn bounce_freely(&mut self, slot: usize, second: usize) -> bool {
        let (own, its, other) = (&self.work.flights[slot], &self.work.flights[second], Other::ball(second));
        let plain = own.is_flying()
            & its.is_flying()
            & (own.hits.max(its.hits) < FREE_HITS)
            & (own.path.acceleration == its.path.acceleration);
        let surface = self.surface(slot, other);
        if !plain || !self.allows_free_bounces() || surface.restitution == 0.0 {
            return false;
        }
        let path = own.path.seen_from(&its.path, self.now);
        let normal = Touch::with_point(-self.period.shortest(path.position), path.radius).normal;
        let approach = path.velocity.dot(normal);
        if approach <= noise(own, its) {
            return false;
        }
        if self.work.journal.open {
            self.write_down(slot, second);
        }
        let before = self.solver.report.has_room().then(|| self.motions(slot, other));
        let impulse = self.push_pair(slot, other, normal, approach, surface.restitution);
        if surface.friction > 0.0 {
            self.rub(slot, other, normal, surface.friction * impulse);
        }
        if let Some(before) = before {
            self.log(slot, other, normal, before);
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
        let (slot, other) = self.by_id(slot, other);
        for side in other.balls_with(slot) {
            if self.work.flights[side].state == State::Asleep {
                self.wake(side);
            }
        }
        if let (Collisions::Merge, Some(second)) = (self.collisions, other.slot()) {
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

    fn footing(&self, slot: usize, other: Other) -> Footing {
        let mut footing = Footing::default();
        for flight in other.balls_with(slot).map(|side| &self.work.flights[side]) {
            footing.flying |= flight.is_flying();
            footing.struck |= flight.hits > 0;
            if flight.is_held() {
                let Held { weight, wedged, .. } = self.work.pressed.held[flight.body as usize];
                (footing.weight, footing.wedged) = (greater(footing.weight, weight), footing.wedged | wedged);
                // In a pile, weight is passed on in every direction.
                footing.pressing = greater(footing.pressing, if wedged { weight } else { LEAST_PRESSING * weight });
            }
        }
        footing
    }

    fn bounce_or_rest(&mut self, slot: usize, other: Other, touch: &Touch, path: &Path) {
        let (approach, restitution) = (path.velocity.dot(touch.normal), self.surface(slot, other).restitution);
        let (footing, dt) = (self.footing(slot, other), self.arena.settings.dt);
        let substep = self.survey.slice * f64::from(self.survey.slices);
        // A rebound at speed v lasts 2v/a. One that would not last the substep is the start of a rest.
        let resting = greater(footing.pressing * dt, touch.pressing(path.velocity, path.acceleration) * substep);
        let too_slow = 2.0 * restitution * approach <= resting;
        if too_slow && footing.wedged {
            other.balls_with(slot).for_each(|side| self.balls.rest[side].caged = true);
        }
        // Without the means to pass an impact through a pile, only a ball that falls on it afresh bounces.
        let swamped = footing.wedged && self.solver.budget.assembly == 0;
        if !too_slow && (!swamped || (footing.flying && !footing.struck)) && self.may_bounce(slot, other, restitution) {
            self.strike(slot, other, touch, Some(restitution));
            self.search_struck(other);
        } else if !footing.flying && (swamped || approach <= NUDGE * footing.weight * dt) {
            self.add_contact(slot, other);
        } else {
            self.strike(slot, other, touch, (approach > resting && restitution == 0.0).then_some(0.0));
            self.add_contact(slot, other);
            self.search_struck(other);
        }
    }

    fn may_bounce(&mut self, slot: usize, other: Other, restitution: f64) -> bool {
        let mut most_hits = 0;
        for side in other.balls_with(slot) {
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
}
