//! Which contacts are pressed, and the paths of the balls that they hold.

use glam::DVec2;

use super::{
    drift::Drift,
    flights::State,
    rows::{GROUND, Impulses, Lane, Rows, Side},
};
use crate::{
    balls::GONE,
    collision::{Circle, Kind, Other},
    scene::Collisions,
};

/// The body of a ball that is not held.
pub(super) const FREE: u32 = GROUND;
/// A loaded contact counts as closed while its gap is within this fraction of the smaller radius, either way.
pub(super) const SLOP: f64 = 0.004;
/// A contact that has opened by this fraction is dropped, whatever its load was.
const PARTED: f64 = 0.1;
/// A contact that carries less than this fraction of a ball's weight merely touches.
const BEARING: f64 = 0.02;
/// A contact that turns by more than this angle in a slice is aimed anew at every tick, if few enough do.
const TURNING: f64 = 0.002;
const MOST_TURNING: usize = 200;
/// Passes in a tick: at least these, and more while speeds change by `SETTLED` of what the weight gives in a tick.
const FEWEST_PASSES: usize = 2;
const SETTLED: f64 = 1e-5;
/// The batches that a tick may solve in its further passes, when masses are alike.
const SPARE_WORK: f64 = 1200.0;
const END: u32 = u32::MAX;

/// A pressed contact between drifts, with what it carries as accelerations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    pub slot: u32,
    pub other: Other,
    rates: [f64; 3],
}

impl Load {
    /// Follows its balls to their new slots, and returns whether both are still there.
    pub fn follow(&mut self, moved: &[u32]) -> bool {
        self.slot = moved[self.slot as usize];
        let second = self.other.slot().map(|other| moved[other]);
        self.other = second.map_or(self.other, |second| Other::ball(second as usize));
        self.slot != GONE && second != Some(GONE)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Body {
    slot: u32,
    /// Its latest contact, from which the rest are chained.
    contact: u32,
    /// Its velocity and spin when it joined.
    velocity: DVec2,
    spin: f64,
    weight: f64,
    /// Where its centre may go before it must look for neighbours again.
    fence: Circle,
    /// Whether it bears on another ball.
    wedged: bool,
}

#[derive(Clone, Copy, Debug)]
struct Contact {
    slot: u32,
    other: Other,
    bodies: [u32; 2],
    /// The next contact of each body.
    next: [u32; 2],
    normal: DVec2,
    /// Nothing once it has been let go.
    lane: Option<Lane>,
}

#[derive(Debug, Default)]
pub(super) struct Pressed {
    bodies: Vec<Body>,
    contacts: Vec<Contact>,
    rows: Rows,
    /// The contacts that are aimed anew at every tick.
    turning: Vec<u32>,
    escaped: Vec<u32>,
    tick: f64,
    /// The largest ratio of two masses in contact, and the largest weight.
    mass_ratio: f64,
    heaviest: f64,
}

impl Pressed {
    pub fn weight(&self, body: u32) -> f64 {
        self.bodies[body as usize].weight
    }

    pub fn is_wedged(&self, body: u32) -> bool {
        self.bodies[body as usize].wedged
    }

    pub fn fence(&mut self, body: u32, fence: Circle) {
        self.bodies[body as usize].fence = fence;
    }

    pub fn kick(&mut self, body: u32, velocity: DVec2, rim: f64) {
        self.rows.kick(body, velocity, rim);
    }

    /// The contact after `index` in a body's chain.
    #[inline]
    fn next(&self, body: u32, index: u32) -> u32 {
        let contact = &self.contacts[index as usize];
        contact.next[usize::from(contact.bodies[1] == body)]
    }

    fn bears(&self, lane: Lane, body: u32) -> bool {
        f64::from(self.rows.impulses(lane).normal) > BEARING * self.weight(body) * self.tick
    }

    /// Lists what a body is pressed against, with the normals towards them. If it is `struck`, the balls that it merely
    /// touches are let go instead, so that the impact passes to them pair by pair, as in Newton's cradle.
    pub fn supports(&mut self, body: u32, struck: bool, supports: &mut Vec<(Other, DVec2)>) {
        let mut index = self.bodies[body as usize].contact;
        while index != END {
            let Contact { slot, other, bodies, normal, lane, .. } = self.contacts[index as usize];
            match lane {
                Some(lane) if struck && !self.bears(lane, body) => self.let_go(index),
                Some(_) if bodies[0] == body => supports.push((other, normal)),
                Some(_) => supports.push((Other::ball(slot as usize), -normal)),
                None => {}
            }
            index = self.next(body, index);
        }
    }

    fn let_go(&mut self, index: u32) {
        if let Some(lane) = self.contacts[index as usize].lane.take() {
            self.rows.remove(lane);
        }
    }

    /// Lets go of all of a body's contacts, and of the body.
    pub fn release(&mut self, body: u32) {
        let mut index = self.bodies[body as usize].contact;
        while index != END {
            self.let_go(index);
            index = self.next(body, index);
        }
    }

    /// Light balls under heavy ones converge slowly, and are worth more passes.
    fn most_passes(&self) -> usize {
        let affordable = SPARE_WORK * (self.mass_ratio / 8.0).clamp(1.0, 8.0) / self.rows.batches().max(1) as f64;
        (affordable.min(12.0 + self.mass_ratio) as usize).max(FEWEST_PASSES)
    }
}

impl Drift<'_> {
    /// The pressed contact between two neighbours, if they have one.
    #[inline]
    pub fn contact_between(&self, slot: usize, other: Other) -> Option<u32> {
        let (flights, pressed) = (&self.work.flights, &self.work.pressed);
        // A small ball has few contacts, and a pinned one keeps no chain.
        let (slot, other) = match other.slot() {
            Some(second) if flights[slot].state == State::Pinned => (second, Other::ball(slot)),
            Some(second)
                if flights[second].state != State::Pinned
                    && flights[second].path.radius < 0.5 * flights[slot].path.radius =>
            {
                (second, Other::ball(slot))
            }
            _ => (slot, other),
        };
        let body = flights[slot].body;
        let mut index = pressed.bodies[body as usize].contact;
        while index != END {
            let contact = &pressed.contacts[index as usize];
            if (contact.other == other || Other::ball(contact.slot as usize) == other) && contact.lane.is_some() {
                return Some(index);
            }
            index = pressed.next(body, index);
        }
        None
    }

    /// Takes up the contacts that ended the last slice under load.
    pub fn restore_contacts(&mut self) {
        let pressed = &mut self.work.pressed;
        pressed.bodies.clear();
        pressed.bodies.push(Body { contact: END, ..Body::default() });
        pressed.contacts.clear();
        pressed.turning.clear();
        pressed.rows.clear();
        (pressed.tick, pressed.mass_ratio, pressed.heaviest) = (self.end / f64::from(self.survey.ticks), 1.0, 0.0);
        self.take_up_loads();
    }

    /// Wakes the island of a sleeping ball, in the middle of a slice.
    pub fn wake(&mut self, slot: usize) {
        let mut woken = std::mem::take(&mut self.work.pressed.escaped);
        woken.extend(self.solver.sleepers.wake(self.balls, slot, &mut self.solver.loads));
        for &slot in &woken {
            let flight = &mut self.work.flights[slot as usize];
            (flight.state, flight.path.clock) = (State::Moving, self.now);
            self.hold(slot as usize);
        }
        self.take_up_loads();
        woken.drain(..).for_each(|slot| self.search(slot as usize, None));
        self.work.pressed.escaped = woken;
    }

    fn take_up_loads(&mut self) {
        let mut loads = std::mem::take(&mut self.solver.loads);
        let bouncing = self.arena.settings.collisions == Collisions::Bounce;
        for Load { slot, other, rates } in loads.drain(..) {
            let moves = |slot: usize| self.work.flights[slot].state == State::Moving;
            if other.slot().map_or(moves(slot as usize), |second| bouncing && (moves(second) || moves(slot as usize))) {
                let [normal, friction, rolling] = rates.map(|rate| (rate * self.work.pressed.tick) as f32);
                self.add_loaded_contact(slot as usize, other, Impulses { normal, friction, rolling });
            }
        }
        self.solver.loads = loads;
    }

    /// Keeps the contacts that are under load for the next slice, and gives the held balls what they are still owed.
    pub fn keep_contacts(&mut self) {
        let pressed = &self.work.pressed;
        self.balls.rest.iter_mut().for_each(|rest| rest.held = rest.island != 0);
        for (index, body) in pressed.bodies.iter().enumerate().skip(1) {
            let flight = &mut self.work.flights[body.slot as usize];
            if flight.body as usize == index {
                flight.path = flight.path.at(self.end);
                flight.path.velocity = body.velocity + pressed.rows.change(index).0;
            }
        }
        for contact in &pressed.contacts {
            let Some(Impulses { normal, friction, rolling }) = contact.lane.map(|lane| pressed.rows.impulses(lane))
            else {
                continue;
            };
            if normal > 0.0 {
                let rates = [normal, friction, rolling].map(|impulse| f64::from(impulse) / pressed.tick);
                self.solver.loads.push(Load { slot: contact.slot, other: contact.other, rates });
                for slot in [Some(contact.slot as usize), contact.other.slot()].into_iter().flatten() {
                    self.balls.rest[slot].held = true;
                }
            }
        }
    }

    /// The body of the ball in `slot`, which from now on moves tick by tick.
    #[inline]
    fn hold(&mut self, slot: usize) -> u32 {
        let flight = self.work.flights[slot];
        if flight.is_held() || flight.state == State::Pinned {
            return flight.body;
        }
        let (weight, pressed) = (self.weight(slot), &mut self.work.pressed);
        let (body, mut path) = (pressed.bodies.len() as u32, flight.path.at(self.now));
        // It glides to the end of this tick, and the next makes up for the forces that it has missed.
        let velocity = path.velocity_at(self.tick_end);
        path.acceleration = DVec2::ZERO;
        let fence = Circle::default();
        pressed.bodies.push(Body {
            slot: slot as u32,
            contact: END,
            velocity,
            spin: self.balls.spin[slot],
            weight,
            fence,
            wedged: false,
        });
        pressed.rows.add_body(self.balls.acceleration[slot] * pressed.tick);
        pressed.heaviest = pressed.heaviest.max(weight);
        (self.work.flights[slot].path, self.work.flights[slot].body) = (path, body);
        body
    }

    #[inline]
    fn sides(&self, slot: usize, other: Other) -> [Side; 2] {
        let balls = &*self.balls;
        let reduced_mass =
            1.0 / (balls.inverse_mass[slot] + other.slot().map_or(0.0, |other| balls.inverse_mass[other]));
        let smaller = self.smaller_radius(slot, other);
        let side = |slot: usize| {
            let (body, radius) = (self.work.flights[slot].body, balls.radius[slot]);
            let Body { velocity, spin, .. } = self.work.pressed.bodies[body as usize];
            let share = balls.inverse_mass[slot] * reduced_mass;
            Side {
                body,
                share,
                rim_share: share / balls.material[slot].inertia,
                gearing: smaller / radius,
                velocity,
                rim: spin * radius,
            }
        };
        [side(slot), other.slot().map(side).unwrap_or_default()]
    }

    /// Presses two things that touch together.
    pub fn add_contact(&mut self, slot: usize, other: Other) {
        self.add_loaded_contact(slot, other, Impulses::default());
    }

    fn add_loaded_contact(&mut self, slot: usize, other: Other, impulses: Impulses) {
        let radius = self.smaller_radius(slot, other);
        let Some((touch, path)) = self.touch(slot, other, self.now).filter(|(touch, _)| touch.gap <= PARTED * radius)
        else {
            return;
        };
        let bodies = [self.hold(slot), other.slot().map_or(GROUND, |other| self.hold(other))];
        let (sides, surface) = (self.sides(slot, other), self.surface(slot, other));
        if touch.gap < -SLOP * radius {
            self.work.overlaps.add(slot, other, SLOP);
        }

        let pressed = &mut self.work.pressed;
        let index = pressed.contacts.len() as u32;
        let lane = pressed.rows.add(&sides, surface.friction, surface.rolling_arm / radius, impulses);
        pressed.rows.aim(lane, &sides, touch.normal, (touch.gap - SLOP * radius).max(0.0) / pressed.tick);
        let between_balls = !bodies.contains(&GROUND);
        let next = bodies.map(|body| {
            if body == GROUND {
                return END;
            }
            let body = &mut pressed.bodies[body as usize];
            body.wedged |= between_balls && f64::from(impulses.normal) > BEARING * body.weight * pressed.tick;
            std::mem::replace(&mut body.contact, index)
        });
        pressed.contacts.push(Contact {
            slot: slot as u32,
            other,
            bodies,
            next,
            normal: touch.normal,
            lane: Some(lane),
        });
        let least_share = sides[0].share.min(sides[1].share);
        if between_balls && least_share * (pressed.mass_ratio + 1.0) < 1.0 {
            pressed.mass_ratio = 1.0 / least_share - 1.0;
        }
        let turns = path.velocity.perp_dot(touch.normal).abs() * touch.bend * self.end > TURNING;
        if matches!(other.kind(), Kind::Wall(_)) || (turns && (!between_balls || pressed.turning.len() < MOST_TURNING))
        {
            pressed.turning.push(index);
        }
    }

    /// Solves the pressed contacts for one tick, and gives the held balls their paths through it.
    pub fn press(&mut self) {
        if self.work.pressed.contacts.is_empty() {
            return;
        }
        for index in 0..self.work.pressed.turning.len() {
            self.aim_again(self.work.pressed.turning[index]);
        }
        let pressed = &mut self.work.pressed;
        pressed.rows.tick(FEWEST_PASSES..pressed.most_passes(), (SETTLED * pressed.heaviest * pressed.tick) as f32);

        let per_tick = 1.0 / pressed.tick;
        for (index, body) in pressed.bodies.iter().enumerate().skip(1) {
            let flight = &mut self.work.flights[body.slot as usize];
            if flight.body as usize != index {
                continue;
            }
            let (change, rim) = pressed.rows.change(index);
            let (path, velocity) = (&mut flight.path, body.velocity + change);
            // What the forces could have done is spread over the tick, which makes steady motion exact. A sudden stop
            // comes at its start.
            let most = DVec2::splat(2.0 * body.weight * pressed.tick);
            let smooth = (velocity - path.velocity_at(self.now)).min(most).max(-most);
            (path.position, path.clock) = (path.position_at(self.now), self.now);
            (path.velocity, path.acceleration) = (velocity - smooth, smooth * per_tick);
            self.balls.spin[body.slot as usize] = body.spin + rim / path.radius;
            if path.position_at(self.tick_end).distance_squared(body.fence.centre)
                > body.fence.radius * body.fence.radius
            {
                pressed.escaped.push(body.slot);
            }
        }
        while let Some(slot) = self.work.pressed.escaped.pop() {
            self.search(slot as usize, None);
        }
    }

    /// Points a contact the way it will lie at the end of the tick. At a joint, it passes to the next wall.
    fn aim_again(&mut self, index: u32) {
        let Contact { slot, mut other, lane: Some(lane), .. } = self.work.pressed.contacts[index as usize] else {
            return;
        };
        let slot = slot as usize;
        let path = &self.work.flights[slot].path;
        let ball = Circle { centre: path.position_at(self.tick_end), radius: path.radius };
        if let Some(next) = self.work.fixtures.continuation(other, ball) {
            self.work.pressed.escaped.push(slot as u32);
            if self.contact_between(slot, next).is_some() {
                return self.work.pressed.let_go(index);
            }
            other = next;
        }
        let (Some((now, _)), Some((then, _))) =
            (self.touch(slot, other, self.now), self.touch(slot, other, self.tick_end))
        else {
            return;
        };
        let gap = (now.gap.min(then.gap) - SLOP * self.smaller_radius(slot, other)).max(0.0);
        // A ball that is bound for the far side of a wall must still be kept on this one.
        let normal = if then.normal.dot(now.normal) > 0.5 { then.normal } else { now.normal };
        let (sides, pressed) = (self.sides(slot, other), &mut self.work.pressed);
        pressed.rows.withdraw(lane);
        pressed.rows.aim(lane, &sides, normal, gap / pressed.tick);
        let contact = &mut pressed.contacts[index as usize];
        (contact.other, contact.normal) = (other, normal);
    }
}
