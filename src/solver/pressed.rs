//! Which contacts are pressed: how they begin, last from one slice to the next, turn, and end.

use glam::DVec2;

use super::{
    drift::Drift,
    flights::State,
    held::FREE,
    load::{Impulses, Load},
    rows::{Aim, GROUND, Lane},
};
use crate::{
    collision::{Circle, Kind, Other, Touch},
    links::Bearing,
    math::{greater, lesser},
    scene::Collisions,
};

/// A pressed contact counts as closed while its gap is within this fraction of the smaller radius.
const SLOP: f64 = 0.004;
/// The fraction of a wider gap that it may close in a step.
const SETTLING: f64 = 0.1;
/// A contact that has opened by this fraction is dropped, even under a load.
const PARTED: f64 = 0.02;
/// A contact that carries less than this fraction of a ball's weight merely touches.
const BEARING: f64 = 0.02;
/// A contact that turns by more than this angle in a slice is aimed anew at every tick, if few enough do.
const TURNING: f64 = 0.002;
const MOST_TURNING: usize = 48;
/// Discs that do not overlap have at most three.
const MOST_CONTACTS_PER_BALL: usize = 6;

impl Drift<'_> {
    /// Whether two neighbours are pressed together.
    #[inline(always)]
    pub fn in_contact(&self, slot: usize, other: Other) -> bool {
        let flight = &self.work.flights[slot];
        // A small ball has few contacts, and a pinned one keeps no list.
        let (body, other) = match other.slot().map(|second| &self.work.flights[second]) {
            Some(second)
                if second.is_held() & (!flight.is_held() | (second.path.radius < 0.5 * flight.path.radius)) =>
            {
                (second.body, Other::ball(slot))
            }
            _ => (flight.body, other),
        };
        self.work.pressed.contacts.find(body, other).is_some()
    }

    /// Takes up the contacts that ended the last slice under load. Bodies follow the order of the slots.
    #[inline(never)]
    pub fn restore_contacts(&mut self) {
        self.work.pressed.begin(self.end / f64::from(self.survey.ticks), self.arena.settings.dt);
        for index in 0..self.work.slots.len() {
            let slot = self.work.slots[index] as usize;
            self.balls.rest[slot].held = false;
            self.hold(slot);
        }
        self.take_up_loads(false);
        self.work.pressed.rows.repeat_all();
    }

    /// Wakes the island of a sleeping ball, in the middle of a slice.
    pub fn wake(&mut self, slot: usize) {
        let mut woken = std::mem::take(&mut self.work.pressed.lost);
        woken.extend(self.solver.sleepers.wake(self.balls, slot, &mut self.solver.loads));
        for &slot in &woken {
            let flight = &mut self.work.flights[slot as usize];
            (flight.state, flight.path.clock, self.balls.rest[slot as usize].held) = (State::Moving, self.now, false);
            self.hold(slot as usize);
        }
        self.take_up_loads(true);
        woken.drain(..).for_each(|slot| self.search(slot as usize, None));
        self.work.pressed.lost = woken;
    }

    fn take_up_loads(&mut self, repeat: bool) {
        let mut loads = std::mem::take(&mut self.solver.loads);
        let (bouncing, tick) = (self.arena.settings.collisions == Collisions::Bounce, self.work.pressed.tick as f32);
        for &Load { slot, other, impulses } in &loads {
            let impulses = impulses.scaled(tick);
            if (bouncing || other.slot().is_none())
                && self.work.flights[slot as usize].state == State::Moving
                && let Some(lane) = self.add_loaded_contact(slot as usize, other, impulses)
                && repeat
            {
                self.work.pressed.rows.repeat(lane, 1.0);
            }
        }
        loads.clear();
        self.solver.loads = loads;
    }

    /// Keeps the contacts that are under load for the next slice, and the idle ones inside a large pile, which would
    /// only close again.
    #[inline(never)]
    pub fn keep_contacts(&mut self) {
        if !self.arena.links.rods().is_empty() {
            self.keep_bearings();
        }
        let (pressed, loads, rest) = (&self.work.pressed, &mut self.solver.loads, &mut self.balls.rest[..]);
        let (steps, per_tick) = ((self.end * pressed.per_step) as f32, (1.0 / pressed.tick) as f32);
        for (held, body) in pressed.held[1..].iter().zip(1..) {
            pressed.contacts.each_led(body, |other, lane| {
                let ([_, second], _, impulses) = pressed.rows.read(lane);
                if (impulses.normal > 0.0) | (self.survey.thrifty & held.wedged & pressed.held[second as usize].wedged)
                {
                    rest[held.slot as usize].held = true;
                    rest[other.slot().filter(|_| second != GROUND).unwrap_or(held.slot as usize)].held = true;
                    loads.push(Load { slot: held.slot, other, impulses: impulses.yielded(steps).scaled(per_tick) });
                }
            });
        }
    }

    /// Rods can put a load on a contact between drifts, so they are told of every one that is closed.
    fn keep_bearings(&mut self) {
        let mut bearings = std::mem::take(&mut self.solver.bearings);
        let (pressed, has_rods) = (&self.work.pressed, |slot: usize| self.arena.links.rods_at(slot).next().is_some());
        bearings.clear();
        for (held, body) in pressed.held[1..].iter().zip(1..) {
            let slot = held.slot as usize;
            pressed.contacts.each_led(body, |other, lane| {
                let (.., impulses) = pressed.rows.read(lane);
                if (has_rods(slot) || other.slot().is_some_and(has_rods))
                    && let Some((touch, _)) = self.touch(slot, other, self.end)
                    && (impulses.normal > 0.0 || touch.gap <= SLOP * self.smaller_radius(slot, other))
                {
                    bearings.push((Bearing { slot, other: other.slot(), normal: touch.normal }, lane));
                }
            });
        }
        bearings.iter().for_each(|&(_, lane)| self.work.pressed.rows.keep(lane));
        self.solver.bearings = bearings;
    }

    /// Presses two things that touch together.
    pub fn add_contact(&mut self, slot: usize, other: Other) {
        match other.slot() {
            Some(_) if self.work.pressed.rows.len() > MOST_CONTACTS_PER_BALL * self.balls.len() + 256 => {
                self.solver.report.strained = true
            }
            Some(second) if self.work.flights[slot].state == State::Pinned => {
                self.add_contact(second, Other::ball(slot))
            }
            // The slice may end before it has had a turn to take up its load.
            _ => self
                .add_loaded_contact(slot, other, Impulses::default())
                .into_iter()
                .for_each(|lane| self.work.pressed.rows.keep(lane)),
        }
    }

    /// The ball in `slot` must be free to move.
    #[inline(always)]
    fn add_loaded_contact(&mut self, slot: usize, other: Other, impulses: Impulses) -> Option<Lane> {
        let radius = self.smaller_radius(slot, other);
        let widest = [SLOP, PARTED][usize::from(impulses.normal > 0.0)] * radius;
        let (touch, path) = self.touch(slot, other, self.now).filter(|(touch, _)| touch.gap <= widest)?;
        let bodies = [self.hold(slot), other.slot().map_or(GROUND, |other| self.hold(other))];
        let surface = self.surface(slot, other);
        let recovery = self.recovery(slot, other, -touch.gap, radius, impulses.normal);

        let pressed = &mut self.work.pressed;
        // A gap under a load is closed gently: to drop the load would shake all that rests on it.
        let closing = greater(touch.gap - SLOP * radius, 0.0) * SETTLING * pressed.per_step;
        let lane =
            pressed.rows.add(bodies, Aim { normal: touch.normal, allowed: closing - recovery }, surface, impulses);
        pressed.contacts.add(bodies[0], other, lane, true);
        if bodies[1] != GROUND {
            pressed.contacts.add(bodies[1], Other::ball(slot), lane, false);
            for body in bodies {
                let held = &mut pressed.held[body as usize];
                held.wedged |= f64::from(impulses.normal) > BEARING * held.weight * pressed.tick;
            }
        }
        let welcome = bodies[1] == GROUND || pressed.turning.len() < MOST_TURNING;
        let turn = path.velocity.perp_dot(touch.normal).abs() * touch.bend * self.end;
        if matches!(other.kind(), Kind::Wall(_)) || (welcome && turn > TURNING) {
            pressed.turning.push((slot as u32, other, lane));
        }
        Some(lane)
    }

    /// Lists what the ball in `slot` is pressed against, with the normals towards them. If it is `struck`, what it
    /// merely touches is let go instead, so that the impact passes on pair by pair, as in Newton's cradle.
    pub fn supports(&mut self, slot: usize, struck: bool, supports: &mut Vec<(Other, DVec2)>) {
        let (body, pressed, touched) = (self.work.flights[slot].body, &self.work.pressed, &mut self.work.others);
        let bearing = BEARING * pressed.held[body as usize].weight * pressed.tick;
        touched.clear();
        pressed.contacts.each(body, |other, lane| {
            let ([first, _], normal, impulses) = pressed.rows.read(lane);
            if struck && f64::from(impulses.normal) <= bearing {
                touched.push(other);
            } else {
                supports.push((other, if first == body { normal } else { -normal }));
            }
        });
        self.let_go_of_others(slot);
    }

    /// Frees the ball in `slot` of all its contacts.
    pub fn release(&mut self, slot: usize) {
        let work = &mut self.work;
        work.others.clear();
        work.pressed.contacts.each(work.flights[slot].body, |other, _| work.others.push(other));
        self.let_go_of_others(slot);
        self.balls.spin[slot] = self.spin(slot);
        self.work.flights[slot].body = FREE;
    }

    fn let_go_of_others(&mut self, slot: usize) {
        while let Some(other) = self.work.others.pop() {
            self.let_go(slot, other);
        }
    }

    fn let_go(&mut self, slot: usize, other: Other) {
        let (flights, pressed) = (&self.work.flights, &mut self.work.pressed);
        if let Some(lane) = pressed.contacts.find(flights[slot].body, other) {
            pressed.rows.remove(lane);
            pressed.contacts.remove(flights[slot].body, other);
            pressed.contacts.remove(other.slot().map_or(GROUND, |other| flights[other].body), Other::ball(slot));
        }
    }

    /// Points each turning contact the way it will lie in the middle of the tick.
    pub fn aim_turning_contacts(&mut self) {
        for index in 0..self.work.pressed.turning.len() {
            let (slot, other, lane) = self.work.pressed.turning[index];
            let slot = slot as usize;
            if self.work.pressed.contacts.find(self.work.flights[slot].body, other) == Some(lane)
                && let Some(other) = self.cross_joint(slot, other, lane)
            {
                self.work.pressed.turning[index].1 = other;
                self.aim_again(slot, other, lane);
            }
        }
    }

    /// What a contact is with in the middle of the tick: at a joint between walls, it passes to the next.
    fn cross_joint(&mut self, slot: usize, other: Other, lane: Lane) -> Option<Other> {
        let flight = self.work.flights[slot];
        let ball = Circle {
            centre: flight.path.position_at(self.now + 0.5 * self.work.pressed.tick),
            radius: flight.path.radius,
        };
        let Some(next) = self.work.fixtures.continuation(other, ball) else { return Some(other) };
        self.work.pressed.lost.push(slot as u32);
        if self.in_contact(slot, next) {
            self.let_go(slot, other);
            return None;
        }
        self.work.pressed.contacts.remove(flight.body, other);
        self.work.pressed.contacts.add(flight.body, next, lane, true);
        Some(next)
    }

    fn aim_again(&mut self, slot: usize, other: Other, lane: Lane) {
        let tick = self.work.pressed.tick;
        let [Some((now, _)), Some((midway, path))] =
            [0.0, 0.5 * tick].map(|later| self.touch(slot, other, self.now + later))
        else {
            return;
        };
        let radius = self.smaller_radius(slot, other);
        let gap = greater(lesser(now.gap, midway.gap) - SLOP * radius, 0.0);
        let recovery = self.recovery(slot, other, -now.gap, radius, self.work.pressed.rows.read(lane).2.normal);
        // A ball that is bound for the far side of a wall must still be kept on this one.
        let Touch { normal, bend, .. } =
            if midway.normal.dot(now.normal) > 0.9 { midway } else { Touch { bend: 0.0, ..now } };
        // Round a bend, it ends the tick approaching along this normal as fast as it began receding: no energy is lost.
        let sliding = path.velocity.perp_dot(normal);
        let rows = &mut self.work.pressed.rows;
        rows.repeat(lane, -1.0);
        rows.aim(lane, Aim { normal, allowed: gap / tick + 0.5 * tick * bend * sliding * sliding - recovery });
        rows.repeat(lane, 1.0);
    }
}
