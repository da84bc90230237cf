//! Persistent contacts: how they begin, last from one interval to the next, turn, and end.

mod adjacency;
mod batch;
mod group;
mod rows;

use glam::DVec2;

use self::rows::{GROUND, Heading};
pub(super) use self::{
    group::{Group, Member},
    rows::Lane,
};
use super::{
    cache::{CachedContact, Impulses},
    context::Context,
    flight::{FREE, Flight, State},
};
use crate::{
    collision::{Circle, Kind, Other, Touch},
    links::Bearing,
    math::{greater, lesser},
    scene::Collisions,
    tuning::{
        contacts::*,
        correction::{CORRECTED_FROM, SINK},
    },
};

impl Group {
    /// Whether two neighbours are in persistent contact.
    #[inline(always)]
    pub fn in_contact(&self, cx: &Context, slot: usize, other: Other) -> bool {
        let flight = &cx.flights[slot];
        // A small ball has few contacts, and a pinned one keeps no list.
        let (body, other) = match other.slot().map(|second| &cx.flights[second]) {
            Some(second)
                if second.is_body() & (!flight.is_body() | (second.path.radius < 0.5 * flight.path.radius)) =>
            {
                (second.body, Other::ball(slot))
            }
            _ => (flight.body, other),
        };
        self.adjacency.find(body, other).is_some()
    }

    /// A quicker test, which may overlook a contact.
    #[inline(always)]
    pub fn plainly_in_contact(&self, flight: &Flight, other: Other) -> bool {
        self.adjacency.is_recent(flight.body, other)
    }

    /// Starts an interval with the `cached` contacts, and the balls in `slots` as bodies.
    #[inline(never)]
    pub fn begin(&mut self, cx: &mut Context, substeps: u32, slots: &[u32], cached: &mut Vec<CachedContact>) {
        self.clear(cx.end / f64::from(substeps), cx.arena.settings.dt);
        for &slot in slots {
            cx.balls.rest[slot as usize].held = false;
            self.enrol(cx, slot as usize);
        }
        self.take_up(cx, cached, false);
        self.rows.repeat_all();
    }

    /// Takes in balls that wake in the middle of an interval, with their `cached` contacts.
    pub fn admit(&mut self, cx: &mut Context, slots: &[u32], cached: &mut Vec<CachedContact>) {
        for &slot in slots {
            let flight = &mut cx.flights[slot as usize];
            (flight.state, flight.path.clock, cx.balls.rest[slot as usize].held) = (State::Moving, cx.now, false);
            self.enrol(cx, slot as usize);
        }
        self.take_up(cx, cached, true);
    }

    fn take_up(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>, repeat: bool) {
        let (bouncing, substep) = (cx.collisions == Collisions::Bounce, self.substep as f32);
        for CachedContact { slot, other, impulses } in cached.drain(..) {
            if (bouncing || other.slot().is_none())
                && cx.is_moving(slot as usize)
                && let Some(lane) = self.add_row(cx, slot as usize, other, impulses.scaled(substep))
                && repeat
            {
                self.rows.repeat(lane, 1.0);
            }
        }
    }

    /// Solves one substep.
    pub fn advance(&mut self, cx: &mut Context) {
        if self.members.len() > 1 {
            self.turn_contacts(cx);
            self.solve(cx);
        }
    }

    /// Caches the contacts that are under load. With `idle_too`, also those inside a pile that carry none, which would
    /// only close again.
    #[inline(never)]
    pub fn cache(&self, cx: &mut Context, idle_too: bool, cached: &mut Vec<CachedContact>) {
        let rest = &mut cx.balls.rest[..];
        let (steps, per_substep) = ((cx.end * self.per_step) as f32, (1.0 / self.substep) as f32);
        for (member, body) in self.members[1..].iter().zip(1..) {
            self.adjacency.each_led(body, |other, lane| {
                let ([_, second], _, impulses) = self.rows.read(lane);
                if (impulses.normal > 0.0) | (idle_too & member.wedged & self.members[second as usize].wedged) {
                    rest[member.slot as usize].held = true;
                    rest[other.slot().filter(|_| second != GROUND).unwrap_or(member.slot as usize)].held = true;
                    let impulses = impulses.yielded(steps).scaled(per_substep);
                    cached.push(CachedContact { slot: member.slot, other, impulses });
                }
            });
        }
    }

    /// Rods can put a load on a contact between spans, so they are told of every one that is closed.
    pub fn list_bearings(&mut self, cx: &Context, bearings: &mut Vec<(Bearing, Lane)>) {
        let has_rods = |slot: usize| cx.arena.links.rods_at(slot).next().is_some();
        bearings.clear();
        for (member, body) in self.members[1..].iter().zip(1..) {
            let slot = member.slot as usize;
            self.adjacency.each_led(body, |other, lane| {
                let (.., impulses) = self.rows.read(lane);
                if (has_rods(slot) || other.slot().is_some_and(has_rods))
                    && let Some((touch, _)) = cx.touch(slot, other, cx.end)
                    && (impulses.normal > 0.0 || touch.gap <= SLOP * cx.smaller_radius(slot, other))
                {
                    bearings.push((Bearing { slot, other: other.slot(), normal: touch.normal }, lane));
                }
            });
        }
        bearings.iter().for_each(|&(_, lane)| self.rows.keep(lane));
    }

    /// Makes a persistent contact of two things that touch.
    pub fn add_contact(&mut self, cx: &mut Context, slot: usize, other: Other) {
        match other.slot() {
            Some(_) if self.rows.len() > MOST_CONTACTS_PER_BALL * cx.balls.len() + 256 => cx.report.strained = true,
            Some(second) if cx.flights[slot].state == State::Pinned => self.add_contact(cx, second, Other::ball(slot)),
            // The interval may end before it has had a turn to take up its load.
            _ => self.add_row(cx, slot, other, Impulses::default()).into_iter().for_each(|lane| self.rows.keep(lane)),
        }
    }

    /// The ball in `slot` must be free to move.
    #[inline(always)]
    fn add_row(&mut self, cx: &mut Context, slot: usize, other: Other, impulses: Impulses) -> Option<Lane> {
        let radius = cx.smaller_radius(slot, other);
        let widest = [SLOP, PARTED][usize::from(impulses.normal > 0.0)] * radius;
        let (touch, path) = cx.touch(slot, other, cx.now).filter(|(touch, _)| touch.gap <= widest)?;
        let bodies = [self.enrol(cx, slot), other.slot().map_or(GROUND, |other| self.enrol(cx, other))];
        let surface = cx.surface(slot, other);
        let recovery = self.recovery(cx, slot, other, -touch.gap, radius, impulses.normal);

        // A gap under a load is closed gently: to drop the load would shake all that rests on it.
        let closing = greater(touch.gap - SLOP * radius, 0.0) * SETTLING * self.per_step;
        let lane = self.rows.add(bodies, Heading { normal: touch.normal, bias: closing - recovery }, surface, impulses);
        self.adjacency.add(bodies[0], other, lane, true);
        if bodies[1] != GROUND {
            self.adjacency.add(bodies[1], Other::ball(slot), lane, false);
            for body in bodies {
                let member = &mut self.members[body as usize];
                member.wedged |= f64::from(impulses.normal) > BEARING * member.weight * self.substep;
            }
        }
        let welcome = bodies[1] == GROUND || self.turning.len() < MOST_TURNING;
        let turn = path.velocity.perp_dot(touch.normal).abs() * touch.bend * cx.end;
        if matches!(other.kind(), Kind::Wall(_)) || (welcome && turn > TURNING) {
            self.turning.push((slot as u32, other, lane));
        }
        Some(lane)
    }

    /// The speed at which a contact that is `depth` deep, under the normal `impulse`, should part.
    ///
    /// One that has sunk under its load is pushed back slowly: to shift its balls would pull them off their other
    /// supports, and keep a pile astir for ever. Any other overlap is left to position correction.
    #[inline(always)]
    fn recovery(&self, cx: &mut Context, slot: usize, other: Other, depth: f64, radius: f64, impulse: f32) -> f64 {
        let [own, its] = cx.sides(slot, other);
        let (weight, dt) = (self.members[own.body as usize].weight, cx.arena.settings.dt);
        if own.placed | its.placed | (weight == 0.0) {
            if depth > CORRECTED_FROM * radius {
                cx.overlaps.push((slot as u32, other, SINK as f32));
            }
            return 0.0;
        }
        // To push against what will spring back by itself would set a deep pile swinging.
        let lasting = greater(depth - CORRECTED_FROM * radius - self.compliance * f64::from(impulse), 0.0);
        lesser(RECOVERY * lasting * self.per_step, FASTEST_RECOVERY * weight * dt)
    }

    /// Lists what the ball in `slot` bears on, with the normals towards them. If it is `struck`, what it merely touches
    /// is let go instead, so that the impact passes on pair by pair, as in Newton's cradle.
    pub fn supports(&mut self, cx: &Context, slot: usize, struck: bool, supports: &mut Vec<(Other, DVec2)>) {
        let body = cx.flights[slot].body;
        let bearing = BEARING * self.members[body as usize].weight * self.substep;
        self.others.clear();
        self.adjacency.each(body, |other, lane| {
            let ([first, _], normal, impulses) = self.rows.read(lane);
            if struck && f64::from(impulses.normal) <= bearing {
                self.others.push(other);
            } else {
                supports.push((other, if first == body { normal } else { -normal }));
            }
        });
        self.let_go_of_others(cx, slot);
    }

    /// Frees the ball in `slot` of all its contacts.
    pub fn release(&mut self, cx: &mut Context, slot: usize) {
        self.others.clear();
        self.adjacency.each(cx.flights[slot].body, |other, _| self.others.push(other));
        self.let_go_of_others(cx, slot);
        cx.balls.spin[slot] = self.spin(cx, slot);
        cx.flights[slot].body = FREE;
    }

    fn let_go_of_others(&mut self, cx: &Context, slot: usize) {
        while let Some(other) = self.others.pop() {
            self.let_go(cx, slot, other);
        }
    }

    fn let_go(&mut self, cx: &Context, slot: usize, other: Other) {
        if let Some(lane) = self.adjacency.find(cx.flights[slot].body, other) {
            self.rows.remove(lane);
            self.adjacency.remove(cx.flights[slot].body, other);
            self.adjacency.remove(other.slot().map_or(GROUND, |other| cx.flights[other].body), Other::ball(slot));
        }
    }

    /// Points each turning contact the way it will lie in the middle of the substep.
    fn turn_contacts(&mut self, cx: &mut Context) {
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
        self.strayed.push(slot as u32);
        if self.in_contact(cx, slot, next) {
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
        let recovery = self.recovery(cx, slot, other, -now.gap, radius, self.rows.read(lane).2.normal);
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
