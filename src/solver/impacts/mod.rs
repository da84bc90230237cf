//! What happens when two things touch: they bounce, come to rest on each other, or merge.

mod band;
mod blocks;
mod free_bounce;
mod merging;
mod multi_contact;
mod stalls;
mod strike;

use glam::DVec2;

use self::multi_contact::Rebound;
pub(super) use self::{
    blocks::Blocks,
    merging::merge_late,
    multi_contact::MultiContact,
    stalls::{Stalls, resume},
};
use super::{
    budget::{Budget, Verdict},
    cache::CachedContact,
    constraints::{Bodies, Member},
    context::Context,
    escort::{Escort, Hosts, who},
    flight::State,
    prediction::{Event, Predictor, noise},
    sleep::Sleepers,
};
use crate::{
    collision::{Circle, Kind, Other, Path, Touch, lossiness},
    links::Touched,
    math::{greater, lesser},
    model::Collisions,
    rigid::{Manner, Who},
    tuning::impacts::{CORE_DEPTH, FREE_HITS, JAMMED, LEAST_PRESSING, LINKED_REBOUND, NUDGE},
};

/// The stages that an impact acts on.
pub(super) struct Impacts<'a> {
    pub bodies: &'a mut Bodies,
    pub predictor: &'a mut Predictor,
    pub sleepers: &'a mut Sleepers,
    pub cached: &'a mut Vec<CachedContact>,
    pub multi_contact: &'a mut MultiContact,
    pub budget: &'a mut Budget,
    pub stalls: &'a mut Stalls,
    /// The pairs that are to merge when the span ends, since one of the two is in the middle of its links' substeps.
    pub late_mergers: &'a mut Vec<(u32, u32)>,
}

/// How the two sides of a touch are supported.
#[derive(Clone, Copy, Default)]
struct Footing {
    /// The largest weight of those that are solver bodies.
    weight: f64,
    /// The acceleration that this lets them press each other with.
    pressing: f64,
    /// How long their forces hold still.
    steady: f64,
    /// Whether either bears on another ball.
    wedged: bool,
    /// Whether its island has used up the means to pass an impact on.
    swamped: bool,
    /// Whether either is in flight, and whether either has been struck already in this interval.
    flying: bool,
    struck: bool,
}

impl Impacts<'_> {
    /// Takes the impacts that come before the next substep of any solver body, in order.
    #[inline(never)]
    pub fn take_due(&mut self, cx: &mut Context) {
        while let Some(event) = self.predictor.next_event(cx, self.bodies, self.bodies.next_tick) {
            self.take(cx, event);
        }
    }

    /// The same, in turns with the events of the solver of bodies.
    #[inline(never)]
    pub fn take_due_with(&mut self, cx: &mut Context, escort: &mut Escort) {
        loop {
            if self.predictor.has_news() || escort.rigid.has_news() {
                escort.exchange(cx, &mut self.hosts());
            }
            let (next_tick, next_time) = (self.bodies.next_tick, escort.rigid.next_time());
            match self.predictor.next_event(cx, self.bodies, lesser(next_tick, next_time)) {
                Some(event) if event.other == Other::NOTHING => {}
                Some(event) => self.take(cx, event),
                None if next_time <= next_tick => {
                    cx.now = greater(cx.now, next_time);
                    escort.take_event(cx, &mut self.hosts());
                }
                None => return,
            }
        }
    }

    fn hosts(&mut self) -> Hosts<'_> {
        Hosts { members: self.bodies, predictor: self.predictor, sleepers: self.sleepers, cached: self.cached }
    }

    #[inline(never)]
    fn take(&mut self, cx: &mut Context, event: Event) {
        let slot = event.slot as usize;
        if self.predictor.is_exhausted(cx) {
            cx.report.strained = true;
            // Balls may pass through each other for the rest of the step, but not through walls.
            match (event.other.slot(), cx.flights[slot].is_flying()) {
                (None, true) => self.stalls.stall(cx, slot),
                (None, false) => self.bodies.halt(cx, slot),
                _ => {}
            }
            return;
        }
        match event.other.slot() {
            Some(second) if free_bounce::take(cx, self.bodies, self.predictor, slot, second) => {}
            _ => {
                self.meet(cx, slot, event.other);
                self.predictor.search_strayed(cx, self.bodies);
            }
        }
    }

    fn meet(&mut self, cx: &mut Context, slot: usize, other: Other) {
        let (slot, other) = cx.by_id(slot, other);
        for side in other.balls_with(slot) {
            if let Some((island, slots)) = self.sleepers.wake(cx.balls, side, self.cached) {
                self.bodies.wake(cx, island, slots, self.cached);
            }
        }
        if other.balls_with(slot).any(|side| cx.flights[side].state == State::Stalled) {
            return self.meet_stalled(cx, slot, other);
        }
        if let (Collisions::Merge, Some(second)) = (cx.collisions, other.slot()) {
            return self.merge(cx, slot, second);
        }
        let Some((touch, path)) = cx.touch(slot, other, cx.now) else { return };
        if let Kind::Wall(_) = other.kind() {
            let ball = Circle { centre: path.position, radius: path.radius };
            if cx.colliders.continuation(other, ball).is_some() {
                return;
            }
        }
        let (approach, [own, its]) = (path.velocity.dot(touch.normal), cx.sides(slot, other));
        let approaching = approach > noise(own, its);
        let in_contact = self.bodies.in_contact(cx, slot, other);
        if !approaching && touch.pressing(path.velocity, path.acceleration) <= 0.0 {
            self.predictor.predict_later(cx, self.bodies, slot, other, in_contact);
        } else if in_contact {
            self.guard_core(cx, slot, other, &touch, greater(approach, 0.0));
        } else {
            self.bounce_or_rest(cx, slot, other, &touch, &path);
        }
    }

    /// A solver body cannot wait, so a ball that it reaches joins its island.
    #[cold]
    fn meet_stalled(&mut self, cx: &mut Context, slot: usize, other: Other) {
        if other.balls_with(slot).all(|side| !cx.flights[side].is_body()) {
            return self.stall(cx, slot, other);
        }
        other.balls_with(slot).for_each(|side| resume(cx, side));
        self.bodies.add_contact(cx, slot, other);
        other.balls_with(slot).for_each(|side| self.predictor.search(cx, self.bodies, side, None));
    }

    #[cold]
    fn stall(&mut self, cx: &mut Context, slot: usize, other: Other) {
        for side in other.balls_with(slot) {
            if cx.flights[side].is_flying() {
                self.stalls.stall(cx, side);
                self.predictor.search(cx, self.bodies, side, None);
            }
        }
    }

    fn merge(&mut self, cx: &mut Context, slot: usize, second: usize) {
        let other = Other::ball(second);
        if other.balls_with(slot).all(|side| cx.links.linkage_at(side).is_none()) {
            self.bodies.release(cx, slot);
            self.bodies.release(cx, second);
            let before = [slot, second].map(|side| cx.flights[side].path.velocity_at(cx.now));
            let (kept, gone) = merging::merge(cx, slot, second);
            if cx.report.ledger.is_open {
                cx.book(slot, other, DVec2::ZERO, DVec2::ZERO, Manner::Landing);
                cx.book_jolt(kept, before[usize::from(kept == second)]);
            }
            self.predictor.neighbours.remove(gone);
            self.predictor.rerouted.extend(self.predictor.is_escorted.then_some((gone as u32, Circle::default())));
            self.predictor.search(cx, self.bodies, kept, None);
        } else if let Some((touch, _)) = cx.touch(slot, other, cx.now)
            && !self.late_mergers.contains(&(slot as u32, second as u32))
        {
            self.late_mergers.push((slot as u32, second as u32));
            self.strike(cx, slot, other, &touch, None, 0.0);
            self.bodies.add_contact(cx, slot, other);
            self.search_struck(cx, other);
        }
    }

    fn footing(&mut self, cx: &Context, slot: usize, other: Other) -> Footing {
        let mut footing = Footing { steady: cx.span, ..Footing::default() };
        for flight in other.balls_with(slot).map(|side| &cx.flights[side]) {
            footing.flying |= flight.is_flying();
            footing.struck |= flight.hits > 0;
            if flight.is_body() {
                let (&Member { weight, linked, .. }, wedged) =
                    (self.bodies.member(flight), self.bodies.is_wedged(flight));
                if linked {
                    footing.steady = lesser(footing.steady, LINKED_REBOUND * self.bodies.substep(flight));
                }
                footing.swamped |= wedged && *self.bodies.spreading(flight) == 0;
                (footing.weight, footing.wedged) = (greater(footing.weight, weight), footing.wedged | wedged);
                // In a pile, weight is passed on in every direction.
                footing.pressing = greater(footing.pressing, if wedged { weight } else { LEAST_PRESSING * weight });
            }
        }
        footing
    }

    fn bounce_or_rest(&mut self, cx: &mut Context, slot: usize, other: Other, touch: &Touch, path: &Path) {
        let (approach, restitution) = (path.velocity.dot(touch.normal), cx.surface(slot, other).restitution);
        let (footing, dt) = (self.footing(cx, slot, other), cx.arena.settings.dt);
        // A bumper is as lively as can be.
        let bump = cx.bump(slot, other);
        let liveliness = if bump > 0.0 { 1.0 } else { restitution };
        // A rebound at speed v lasts 2v/a. One that would not last the span is the start of a rest.
        let resting = greater(footing.pressing * dt, touch.pressing(path.velocity, path.acceleration) * footing.steady)
            * lossiness(liveliness);
        let too_slow = 2.0 * restitution * approach + 2.0 * bump <= resting;
        if too_slow && footing.wedged {
            other.balls_with(slot).for_each(|side| cx.balls.rest[side].caged = true);
        }
        // Without the means to pass an impact through a pile, only a ball that falls on it afresh bounces.
        let swamped = footing.swamped && liveliness < 1.0;
        let bounces = !too_slow && (!swamped || (footing.flying && !footing.struck));
        let allowed = self.budget.inelastic();
        let verdict = if bounces { self.ask_budget(cx, slot, other, liveliness, bump > 0.0) } else { Verdict::Rest };
        if verdict == Verdict::Wait && other.balls_with(slot).all(|side| !cx.flights[side].is_body()) {
            self.stall(cx, slot, other);
        } else if verdict == Verdict::Bounce {
            self.strike(cx, slot, other, touch, Some(restitution), bump);
            if self.budget.inelastic() < allowed {
                self.budget.charge(self.multi_contact.moved.len());
            }
            self.multi_contact.moved.iter().for_each(|&slot| self.bodies.shake_loose(cx, slot));
            self.search_struck(cx, other);
        } else if !footing.flying
            && (swamped || approach <= NUDGE * footing.weight * dt)
            && !self.may_pass_through(cx, slot, other, approach)
        {
            cx.report.ledger.note_touch([Who::Ball(slot as u32), who(other)], cx.now);
            self.bodies.add_contact(cx, slot, other);
        } else {
            self.strike(cx, slot, other, touch, (approach > resting && restitution == 0.0).then_some(0.0), 0.0);
            self.bodies.add_contact(cx, slot, other);
            self.search_struck(cx, other);
        }
    }

    /// Whether a solver body would get deep into something fixed before its next substep stops it.
    fn may_pass_through(&self, cx: &Context, slot: usize, other: Other, approach: f64) -> bool {
        let [own, its] = cx.sides(slot, other);
        let is_fixed = other.slot().is_none() || !own.is_body() || !its.is_body();
        let substep = self.bodies.substep(if own.is_body() { own } else { its });
        is_fixed && approach * substep > CORE_DEPTH * cx.smaller_radius(slot, other)
    }

    fn ask_budget(&mut self, cx: &mut Context, slot: usize, other: Other, restitution: f64, bumps: bool) -> Verdict {
        // A large ball may be struck by any number of others.
        let (mut hits, mut is_jammed) = (u8::MAX, true);
        for side in other.balls_with(slot) {
            let flight = &mut cx.flights[side];
            if flight.state == State::Moving {
                flight.hits = flight.hits.saturating_add(1);
                hits = hits.min(flight.hits);
                is_jammed &= flight.path.travel(cx.now) < JAMMED * flight.path.radius;
            }
        }
        let is_short = self.predictor.is_short(cx);
        let verdict = if bumps {
            self.budget.ask_for_bump(hits, is_short)
        } else {
            self.budget.ask(hits, restitution, is_jammed, is_short)
        };
        cx.report.strained |= verdict != Verdict::Bounce && restitution == 1.0;
        verdict
    }

    /// Applies an impact: the normal impulse, then friction at the contact point, up to Coulomb's limit. With no
    /// restitution given, it is only the start of a rest, and is not counted.
    fn strike(
        &mut self,
        cx: &mut Context,
        slot: usize,
        other: Other,
        touch: &Touch,
        restitution: Option<f64>,
        bump: f64,
    ) {
        let logged = restitution.is_some() && cx.report.has_room();
        let before = (logged || cx.report.ledger.is_open).then(|| strike::motions(cx, self.bodies, slot, other));
        let bounce = restitution.unwrap_or(0.0);
        let impulse = self.multi_contact.push_apart(
            cx,
            self.bodies,
            (slot, other),
            touch.normal,
            Rebound { restitution: bounce, bump },
        );
        let mut friction = cx.surface(slot, other).friction;
        // A ball that is set down on a slope has not begun to slide.
        if restitution.is_none() && cx.has_static_friction() {
            friction = greater(friction, cx.static_friction(slot, other));
        }
        let mut rub = 0.0;
        if friction > 0.0 {
            rub = strike::apply_friction(cx, self.bodies, slot, other, touch.normal, friction * impulse);
        }
        if let Some(before) = before.filter(|_| cx.report.ledger.is_open) {
            let manner = if bounce + bump > 0.0 { Manner::Bounce } else { Manner::Landing };
            cx.book(slot, other, touch.normal, DVec2::new(impulse, -rub), manner);
            other.balls_with(slot).zip(before).for_each(|(side, before)| cx.book_jolt(side, before.velocity));
        }
        let how = if bounce == 1.0 && friction + bump == 0.0 { Touched::Elastically } else { Touched::Lossily };
        self.multi_contact.moved.iter().for_each(|&slot| cx.links.touch(slot, how));
        cx.report.impacts += u64::from(restitution.is_some());
        if let Some(before) = before.filter(|_| logged) {
            let impact = strike::record(cx, self.bodies, slot, other, touch.normal, before);
            cx.report.log.push(impact);
        }
    }

    /// Has every ball that the latest impact moved look for its neighbours.
    fn search_struck(&mut self, cx: &mut Context, other: Other) {
        let moved = &self.multi_contact.moved;
        for (index, &slot) in moved.iter().enumerate() {
            // The two sides will find each other once, from the second.
            let except = other.slot().filter(|other| index == 0 && moved[1..].contains(other));
            self.predictor.search(cx, self.bodies, slot, except);
        }
    }

    /// Stops a ball that is being forced through something fixed.
    fn guard_core(&mut self, cx: &mut Context, slot: usize, other: Other, touch: &Touch, approach: f64) {
        let (slot, change) = match other.slot() {
            Some(second) if cx.flights[slot].state == State::Pinned => (second, touch.normal * approach),
            Some(second) if cx.flights[second].state != State::Pinned => return,
            _ => (slot, -touch.normal * approach),
        };
        let velocity = cx.flights[slot].path.velocity_at(cx.now);
        self.bodies.halt(cx, slot);
        let hits = &mut cx.flights[slot].hits;
        *hits = hits.saturating_add(1);
        // One that is forced into a corner stays stopped until its next substep.
        if *hits <= FREE_HITS[1] {
            self.bodies.kick(cx, slot, velocity + change, 0.0);
        }
        self.predictor.search(cx, self.bodies, slot, None);
    }
}
