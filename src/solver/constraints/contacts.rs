//! Persistent contacts: how they begin, last from one interval to the next, and end.

use glam::DVec2;

use super::{
    adjacency::Adjacency,
    group::{Group, Member},
    lots::{Lot, by_lots},
    rows::{GROUND, Heading, Rows},
    zone::{Lane, Row},
};
use crate::{
    balls::Rest,
    collision::{Kind, Other, lossiness},
    math::{greater, lesser},
    parallel,
    rigid::{Manner, Who},
    solver::{
        cache::{CachedContact, Impulses},
        context::Context,
        escort::who,
        flight::FREE,
    },
    tuning::{
        contacts::*,
        correction::{CORRECTED_FROM, SINK},
    },
};

/// The bodies whose contacts are listed at once, and are still in the cache when they are read.
const CACHED_AT_ONCE: usize = 128;

/// What is to be done for a new contact, besides giving it its row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Needs {
    /// A new normal at every substep.
    pub turning: bool,
    pub correction: bool,
}

impl Needs {
    #[inline(always)]
    pub fn any(self, cx: &Context) -> bool {
        self.turning | self.correction | cx.has_static_friction()
    }
}

impl Lot {
    /// Its share of [`Group::cache`]. `rest` goes by slot from the `first`, and a held ball beyond it is only listed.
    #[inline(never)]
    fn cache(
        &mut self,
        members: &[Member],
        adjacency: &Adjacency,
        rows: &Rows,
        [steps, per_substep]: [f32; 2],
        first: usize,
        rest: &mut [Rest],
    ) {
        for bodies in parallel::cut(self.bodies.clone(), CACHED_AT_ONCE) {
            for &(body, other, lane) in adjacency.led_by(bodies, &mut self.led) {
                let ((second, impulses), slot) = (rows.load(lane), members[body as usize].slot);
                let is_wedged = |body: u32| adjacency.pages[body as usize].wedged;
                if impulses.normal > 0.0 || is_wedged(body) & is_wedged(second) {
                    rest[slot as usize - first].held = true;
                    let its = other.slot().filter(|_| second != GROUND).unwrap_or(slot as usize);
                    match rest.get_mut(its.wrapping_sub(first)) {
                        Some(rest) => rest.held = true,
                        None => self.slots.push(its as u32),
                    }
                    self.contacts.push(CachedContact {
                        slot,
                        other,
                        impulses: impulses.yielded(steps).scaled(per_substep),
                    });
                }
            }
        }
    }
}

impl Group {
    /// Caches the contacts that are under load, and those inside a pile that carry none but would only close again.
    #[inline(never)]
    pub fn cache(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>) {
        let scales = [(cx.end * self.per_step) as f32, (1.0 / self.substep) as f32];
        let (lots, members, adjacency, rows) = (&mut self.lots, &self.members[..], &self.adjacency, &self.rows);
        by_lots(lots, members.len(), &mut cx.balls.rest, &move |lot, first, rest| {
            lot.cache(members, adjacency, rows, scales, first, rest)
        });
        for lot in lots.iter_mut() {
            lot.slots.drain(..).for_each(|slot| cx.balls.rest[slot as usize].held = true);
            cached.append(&mut lot.contacts);
        }
    }

    /// Adds a contact, unless it has parted. The ball in `slot` must be a body of this group, and `other` one too, or
    /// fixed. The `impulses` are for a substep of length one.
    #[inline(never)]
    pub fn add_row(&mut self, cx: &mut Context, slot: usize, other: Other, impulses: Impulses) -> Option<Lane> {
        let (row, needs) = self.measure(cx, (slot, other), impulses)?;
        let (bodies, impulse) = (row.bodies, row.impulses.normal);
        let lane = self.rows.add(row)?;
        self.adjacency.add(bodies[0], other, lane, true);
        if bodies[1] != GROUND {
            self.adjacency.add(bodies[1], Other::ball(slot), lane, false);
            for body in bodies.map(|body| body as usize) {
                let bearing = BEARING * self.members[body].weight * self.substep;
                self.adjacency.pages[body].wedged |= f64::from(impulse) > bearing;
            }
        }
        if needs.any(cx) {
            self.attend(cx, (slot as u32, other, lane), needs);
        }
        Some(lane)
    }

    /// The row for such a contact.
    #[inline(always)]
    fn measure(&self, cx: &Context, (slot, other): (usize, Other), impulses: Impulses) -> Option<(Row, Needs)> {
        let (radius, impulses) = (cx.smaller_radius(slot, other), impulses.scaled(self.substep as f32));
        let widest = [SLOP, PARTED][usize::from(impulses.normal > 0.0)] * radius;
        let (touch, path) = cx.touch(slot, other, cx.now).filter(|(touch, _)| touch.gap <= widest)?;
        let bodies = [cx.flights[slot].body, other.slot().map_or(GROUND, |other| cx.flights[other].body)];
        let (recovery, correction) =
            self.recovery(cx, (slot, other), &self.members[bodies[0] as usize], [-touch.gap, radius], impulses.normal);

        // A gap under a load is closed gently: to drop the load would shake all that rests on it.
        let closing = greater(touch.gap - SLOP * radius, 0.0) * SETTLING * self.per_step;
        let size = if bodies[1] == GROUND { 1.0 } else { self.members[bodies[1] as usize].belonging.size.into() };
        let turn = path.velocity.perp_dot(touch.normal).abs() * touch.bend * cx.end;
        let turning = matches!(other.kind(), Kind::Wall(_)) || turn > TURNING * size * size;
        let (heading, surface) = (Heading { normal: touch.normal, bias: closing - recovery }, cx.surface(slot, other));
        Some((Row { bodies, heading, surface, impulses }, Needs { turning, correction }))
    }

    #[inline(never)]
    pub fn attend(&mut self, cx: &mut Context, contact @ (slot, other, lane): (u32, Other, Lane), needs: Needs) {
        cx.overlaps.extend(needs.correction.then_some((slot, other, SINK as f32)));
        self.turning.extend(needs.turning.then_some(contact));
        if cx.has_static_friction() {
            self.hold(cx, slot as usize, other, lane);
        }
    }

    /// Books the substep that has just been solved.
    #[cold]
    pub fn book(&self, cx: &mut Context) {
        for (member, body) in self.members[1..].iter().zip(1..) {
            let slot = member.slot as usize;
            self.adjacency.each_led(body, |other, lane| {
                if cx.report.ledger.wants([Who::Ball(member.slot), who(other)]) {
                    let (_, normal, impulses) = self.rows.read(lane);
                    let inverse_mass: f64 = other.balls_with(slot).map(|side| cx.balls.inverse_mass[side]).sum();
                    let impulse = DVec2::new(impulses.normal.into(), impulses.friction.into()) / inverse_mass;
                    if impulses.normal > 0.0 {
                        cx.book(slot, other, normal, impulse, Manner::Load(self.substep));
                    }
                }
            });
        }
    }

    /// The speed at which a `member`'s contact that is `depth` deep, under the normal `impulse`, should part, and whether
    /// it needs position correction.
    ///
    /// One that has sunk under its load is pushed back slowly: to shift its balls would pull them off their other
    /// supports, and keep a pile astir for ever. Any other overlap is left to position correction.
    #[inline(always)]
    pub fn recovery(
        &self,
        cx: &Context,
        (slot, other): (usize, Other),
        &Member { weight, belonging, .. }: &Member,
        [depth, radius]: [f64; 2],
        impulse: f32,
    ) -> (f64, bool) {
        let ([own, its], dt) = (cx.sides(slot, other), cx.arena.settings.dt);
        if own.placed | its.placed | (weight == 0.0) {
            return (0.0, depth > CORRECTED_FROM * radius);
        }
        // To push against a stiff spring, or against rods that cannot give, would store up energy without end.
        if impulse > belonging.heaviest_load * (weight * self.substep) as f32 {
            return (0.0, false);
        }
        // To push against what will spring back by itself would set a deep pile swinging.
        let lasting = greater(depth - CORRECTED_FROM * radius - self.compliance * f64::from(impulse), 0.0);
        (lesser(RECOVERY * lasting * self.per_step, FASTEST_RECOVERY * weight * dt), false)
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

    pub fn shake_loose(&mut self, cx: &Context, slot: usize) {
        let body = cx.flights[slot].body;
        let fall = self.members[body as usize].weight / self.per_step;
        let velocity = |slot: usize| cx.flights[slot].path.velocity_at(cx.now);
        self.others.clear();
        self.adjacency.each(body, |other, lane| {
            let restitution = cx.surface(slot, other).restitution;
            let speed = (velocity(slot) - other.slot().map_or(DVec2::ZERO, velocity)).dot(self.rows.read(lane).1);
            // Among dull balls the blow soon dies anyway, and the contacts take it far more cheaply.
            let is_worth_it = lossiness(restitution) < 1.0 || other.slot().is_none();
            if is_worth_it && 2.0 * restitution * speed.abs() > fall * lossiness(restitution) {
                self.others.push(other);
            }
        });
        self.let_go_of_others(cx, slot);
    }

    /// Frees the ball in `slot` of all its contacts, which go to `dropped`.
    pub fn release(&mut self, cx: &mut Context, slot: usize, dropped: &mut Vec<CachedContact>) {
        let body = cx.flights[slot].body;
        self.others.clear();
        self.adjacency.each(body, |other, lane| {
            let ([first, _], _, impulses) = self.rows.read(lane);
            let leader = self.members[first as usize].slot;
            let (impulses, led) = (impulses.scaled((1.0 / self.substep) as f32), Other::ball(slot));
            dropped.push(CachedContact { slot: leader, other: if first == body { other } else { led }, impulses });
            self.others.push(other);
        });
        self.let_go_of_others(cx, slot);
        cx.balls.spin[slot] = self.rows.spin(body, cx.balls.spin[slot]);
        cx.flights[slot].path = self.true_path(cx, &cx.flights[slot]);
        cx.flights[slot].body = FREE;
    }

    fn let_go_of_others(&mut self, cx: &Context, slot: usize) {
        while let Some(other) = self.others.pop() {
            self.let_go(cx, slot, other);
        }
    }

    pub fn let_go(&mut self, cx: &Context, slot: usize, other: Other) {
        if let Some(lane) = self.adjacency.find(cx.flights[slot].body, other) {
            self.rows.remove(lane);
            self.adjacency.remove(cx.flights[slot].body, other);
            self.adjacency.remove(other.slot().map_or(GROUND, |other| cx.flights[other].body), Other::ball(slot));
        }
    }
}
