//! The one solver of persistent contacts, rods and springs.
//!
//! Its *bodies* are the balls of the islands. Islands that want the same pace form a [`Group`], and each group takes
//! its own substeps. When two islands of different groups come into contact, the smaller joins the other's group.

mod adjacency;
mod batch;
mod contacts;
mod four;
mod group;
mod holding;
mod linkages;
mod lots;
mod rows;
mod struts;
mod take_up;
mod tiles;
mod turning;
mod zone;

use glam::DVec2;

pub(super) use self::group::Member;
use self::{
    group::{Belonging, Group},
    take_up::still_collides,
};
use super::{
    cache::{CachedContact, Impulses},
    context::Context,
    flight::{Flight, State},
    islands::{Island, Islands, Pace},
};
use crate::{
    collision::{Circle, Other},
    links::Touched,
    math::lesser,
    tuning::contacts::{FEWEST_TILED, MOST_CONTACTS_PER_BALL},
};

/// An island during an interval.
#[derive(Clone, Copy, Debug)]
struct Lodger {
    belonging: Belonging,
    group: u8,
    /// The rows that its multi-contact impacts may still solve.
    spreading: usize,
    /// The island that it has joined, or its own index; and the balls of all that have joined it.
    host: u32,
    joined_size: u32,
}

#[derive(Debug, Default)]
pub(super) struct Bodies {
    /// Those from `used` on are kept for their memory. A ball in flight counts as the ground of the first.
    groups: Vec<Group>,
    used: usize,
    /// How many of them have been seated.
    seated: usize,
    islands: Vec<Lodger>,
    /// When the next group is due to take a substep.
    pub next_tick: f64,
    moving: Vec<u32>,
    reached: Vec<u32>,
    carried: Vec<CachedContact>,
}

impl Bodies {
    #[inline(always)]
    fn group(&self, flight: &Flight) -> &Group {
        &self.groups[usize::from(flight.group)]
    }

    #[inline(always)]
    fn group_mut(&mut self, cx: &Context, slot: usize) -> &mut Group {
        &mut self.groups[usize::from(cx.flights[slot].group)]
    }

    pub fn group_count(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub fn member(&self, flight: &Flight) -> &Member {
        &self.group(flight).members[flight.body as usize]
    }

    /// Whether a body bears on another ball.
    #[inline(always)]
    pub fn is_wedged(&self, flight: &Flight) -> bool {
        self.group(flight).adjacency.pages[flight.body as usize].wedged
    }

    /// The length of a body's substep.
    pub fn substep(&self, flight: &Flight) -> f64 {
        self.group(flight).substep
    }

    /// Until when a ball's path holds.
    #[inline(always)]
    pub fn horizon(&self, cx: &Context, flight: &Flight) -> f64 {
        if flight.is_body() { self.group(flight).until } else { cx.end }
    }

    /// Starts an interval with the balls of the `islands` as bodies, and with their `cached` contacts.
    #[inline(never)]
    pub fn begin(&mut self, cx: &mut Context, islands: &Islands, cached: &mut Vec<CachedContact>) {
        self.islands.clear();
        (self.used, self.seated, self.next_tick) = (0, 0, cx.end);
        if self.groups.is_empty() {
            self.open_group(cx, Pace { substeps: 1, iterations: 1 });
            self.seat(cx, &[]);
            (self.used, self.seated) = (0, 0);
        }
        islands.list.iter().for_each(|island| _ = self.add_island(cx, island));
        for &(slot, island) in &islands.members {
            let Lodger { belonging, group, .. } = self.islands[island as usize];
            cx.balls.rest[slot as usize].held = false;
            match cx.links.linkage_at(slot as usize) {
                None => self.groups[usize::from(group)].roll.push((slot, belonging)),
                Some(_) => self.reached.push(slot),
            }
        }
        self.seat(cx, cached);
        for slot in self.reached.iter().map(|&slot| slot as usize) {
            let Lodger { belonging, group, .. } = self.islands[islands.index_of(slot)];
            self.groups[usize::from(group)].enrol(cx, slot, belonging);
        }
        // In a loop of their own, the square roots overlap.
        for slot in self.reached.drain(..).map(|slot| slot as usize) {
            if cx.flights[slot].is_body() {
                self.groups[usize::from(cx.flights[slot].group)].swept_bound(cx, &cx.flights[slot]);
            }
        }
        for group in self.groups[..self.used].iter_mut().filter(|group| group.members.len() > FEWEST_TILED as usize) {
            group.take_up(cx, cached);
        }
        self.take_up(cx, cached, false);
        self.groups[..self.used].iter_mut().for_each(|group| group.rows.repeat_all());
    }

    /// Seats the groups that have been opened since the last call.
    fn seat(&mut self, cx: &mut Context, cached: &[CachedContact]) {
        let new = std::mem::replace(&mut self.seated, self.used)..self.used;
        self.groups[new].iter_mut().for_each(|group| group.seat(cx, cached));
    }

    /// Adds an island in the middle of an interval.
    fn add_late_island(&mut self, cx: &mut Context, island: &Island) -> Belonging {
        let belonging = self.add_island(cx, island);
        self.seat(cx, &[]);
        belonging
    }

    fn add_island(&mut self, cx: &Context, island: &Island) -> Belonging {
        let dt = cx.arena.settings.dt;
        let pace = island.pace(cx.end, dt);
        let known = self.groups[..self.used].iter().position(|group| group.pace == pace);
        let group = known.unwrap_or_else(|| self.open_group(cx, pace));
        let belonging = Belonging::to(island, self.islands.len() as u32);
        let (group, spreading) = (group as u8, island.spreading(cx.end / dt));
        self.islands.push(Lodger { belonging, group, spreading, host: belonging.island, joined_size: island.size });
        belonging
    }

    fn open_group(&mut self, cx: &Context, pace: Pace) -> usize {
        let number = self.used;
        self.used += 1;
        self.groups.resize_with(self.groups.len().max(self.used), Group::default);
        self.groups[number].reset(cx, number as u8, pace);
        self.next_tick = lesser(self.next_tick, self.groups[number].until);
        number
    }

    #[inline(never)]
    fn take_up(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>, repeat: bool) {
        for contact @ CachedContact { slot, other, impulses } in cached.drain(..) {
            let slot = slot as usize;
            if still_collides(cx, contact) {
                let group = self.group_mut(cx, slot);
                if let Some(lane) = group.add_row(cx, slot, other, impulses).filter(|_| repeat) {
                    group.rows.repeat(lane, 1.0);
                }
            }
        }
    }

    /// Takes in an `island` that wakes in the middle of an interval, with the `slots` of its balls and its `cached`
    /// contacts.
    pub fn wake(&mut self, cx: &mut Context, island: &Island, slots: &[u32], cached: &mut Vec<CachedContact>) {
        for &slot in slots {
            let flight = &mut cx.flights[slot as usize];
            (flight.state, flight.path.clock, cx.balls.rest[slot as usize].held) = (State::Moving, cx.now, false);
            let is_first = |&index: &u32| cx.links.linkages()[index as usize].nodes()[0].slot == slot;
            if let Some(index) = cx.links.linkage_at(slot as usize).filter(is_first) {
                cx.links.load(index, cx.balls);
            }
        }
        cached.iter().for_each(|&contact| cx.report.ledger.note_woken(contact.into(), cx.now));
        let belonging = self.add_late_island(cx, island);
        self.admit(cx, slots, cached, belonging);
    }

    fn admit(&mut self, cx: &mut Context, slots: &[u32], cached: &mut Vec<CachedContact>, belonging: Belonging) {
        let number = usize::from(self.islands[belonging.island as usize].group);
        let known = self.groups[number].linkages.len();
        slots.iter().for_each(|&slot| self.groups[number].enrol(cx, slot as usize, belonging));
        self.take_up(cx, cached, true);
        self.groups[number].catch_up(cx, known);
        self.groups[number].strayed.extend(slots);
    }

    /// Moves the body in `slot`, and all that it is joined to, into another island's group.
    #[cold]
    fn migrate(&mut self, cx: &mut Context, slot: usize, belonging: Belonging) {
        let (mut moving, mut carried) = (std::mem::take(&mut self.moving), std::mem::take(&mut self.carried));
        self.evict(cx, slot, &mut moving, &mut carried);
        self.admit(cx, &moving, &mut carried, belonging);
        moving.clear();
        (self.moving, self.carried) = (moving, carried);
    }

    /// Frees the body in `slot`, and all that it is joined to. Their slots go to `moving`, and their contacts to `carried`.
    pub fn evict(&mut self, cx: &mut Context, slot: usize, moving: &mut Vec<u32>, carried: &mut Vec<CachedContact>) {
        let group = &mut self.groups[usize::from(cx.flights[slot].group)];
        self.reached.push(slot as u32);
        while let Some(slot) = self.reached.pop() {
            if !cx.flights[slot as usize].is_body() {
                continue;
            }
            let known = carried.len();
            group.release(cx, slot as usize, carried);
            moving.push(slot);
            let ends = carried[known..].iter().flat_map(CachedContact::slots);
            self.reached.extend(ends.map(|end| end as u32));
            let is_first = |&index: &u32| cx.links.linkages()[index as usize].nodes()[0].slot == slot;
            match cx.links.linkage_at(slot as usize) {
                Some(index) if is_first(&index) => {
                    group.linkages.retain(|joined| joined.index != index);
                    self.reached.extend(cx.links.linkages()[index as usize].nodes().iter().map(|node| node.slot));
                }
                Some(index) => self.reached.push(cx.links.linkages()[index as usize].nodes()[0].slot),
                None => {}
            }
        }
    }

    /// The index of the island that a body's own has joined by now.
    fn host(&self, flight: &Flight) -> usize {
        let mut index = self.member(flight).belonging.island as usize;
        while self.islands[index].host as usize != index {
            index = self.islands[index].host as usize;
        }
        index
    }

    /// Has the smaller of two hosts join the larger, which it returns.
    fn join_islands(&mut self, a: usize, b: usize) -> Belonging {
        let (small, large) = if self.islands[a].joined_size > self.islands[b].joined_size { (b, a) } else { (a, b) };
        self.islands[small].host = large as u32;
        self.islands[large].joined_size += self.islands[small].joined_size;
        self.islands[large].belonging
    }

    /// Makes a persistent contact of two things that touch. The balls that this makes bodies of must look for their
    /// neighbours afterwards.
    pub fn add_contact(&mut self, cx: &mut Context, slot: usize, other: Other) {
        let (slot, other) = match other.slot() {
            Some(second) if cx.flights[slot].state == State::Pinned => (second, Other::ball(slot)),
            _ => (slot, other),
        };
        let host = |side: Option<usize>| {
            Some(&cx.flights[side?]).filter(|flight| flight.is_body()).map(|flight| self.host(flight))
        };
        let belonging = match (host(Some(slot)), host(other.slot())) {
            (Some(a), Some(b)) if a != b => self.join_islands(a, b),
            (Some(host), _) | (_, Some(host)) => self.islands[host].belonging,
            (None, None) => self.add_late_island(cx, &Island::around(cx.balls, slot, cx.arena.settings)),
        };
        let number = self.islands[belonging.island as usize].group;
        for side in other.balls_with(slot) {
            if cx.flights[side].is_body() && cx.flights[side].group != number {
                self.migrate(cx, side, belonging);
            }
            self.groups[usize::from(number)].enrol(cx, side, belonging);
        }
        let group = &mut self.groups[usize::from(number)];
        if other.slot().is_some() && group.rows.len() > MOST_CONTACTS_PER_BALL * group.members.len() + 256 {
            cx.report.strained = true;
        } else if let Some(lane) = group.add_row(cx, slot, other, Impulses::default()) {
            // The interval may end before it has had a turn to take up its load.
            group.rows.keep(lane);
        }
    }

    /// Whether two neighbours are in persistent contact.
    #[inline(always)]
    pub fn in_contact(&self, cx: &Context, slot: usize, other: Other) -> bool {
        let flight = &cx.flights[slot];
        // A small ball has few contacts, and a pinned one keeps no list.
        let (flight, other) = match other.slot().map(|second| &cx.flights[second]) {
            Some(second)
                if second.is_body() & (!flight.is_body() | (second.path.radius < 0.5 * flight.path.radius)) =>
            {
                (second, Other::ball(slot))
            }
            _ => (flight, other),
        };
        self.group(flight).adjacency.find(flight.body, other).is_some()
    }

    /// A quicker test, which may overlook a contact.
    #[inline(always)]
    pub fn plainly_in_contact(&self, flight: &Flight, other: Other) -> bool {
        self.group(flight).adjacency.is_recent(flight.body, other)
    }

    /// Lists what the ball in `slot` bears on, with the normals towards them. If it is `struck`, what it merely touches
    /// is let go instead, so that the impact passes on pair by pair, as in Newton's cradle.
    pub fn supports(&mut self, cx: &Context, slot: usize, struck: bool, supports: &mut Vec<(Other, DVec2)>) {
        self.group_mut(cx, slot).supports(cx, slot, struck, supports);
    }

    /// Lets go of the contacts of a ball that a bounce has jolted, where they would bounce too.
    pub fn shake_loose(&mut self, cx: &Context, slot: usize) {
        if cx.flights[slot].is_body() {
            self.group_mut(cx, slot).shake_loose(cx, slot);
        }
    }

    /// Frees the ball in `slot`, which has no links, of all its contacts.
    pub fn release(&mut self, cx: &mut Context, slot: usize) {
        if cx.flights[slot].is_body() {
            self.groups[usize::from(cx.flights[slot].group)].release(cx, slot, &mut self.carried);
            self.carried.clear();
        }
    }

    /// The rows that multi-contact impacts may still solve in a body's island.
    pub fn spreading(&mut self, flight: &Flight) -> &mut usize {
        let island = self.member(flight).belonging.island;
        &mut self.islands[island as usize].spreading
    }

    /// The circle that the ball in `slot` keeps to for the rest of the interval, or until it is given another.
    #[inline(always)]
    pub fn swept_bound(&mut self, cx: &Context, slot: usize) -> Circle {
        let flight = &cx.flights[slot];
        if flight.is_body() {
            self.group_mut(cx, slot).swept_bound(cx, flight)
        } else {
            flight.path.swept_bound(cx.end)
        }
    }

    /// The swept bound that a ball has, or one that holds it.
    pub fn known_bound(&self, cx: &Context, flight: &Flight) -> Circle {
        if !flight.is_body() {
            return flight.path.swept_bound(cx.end);
        }
        let margin = self.member(flight).margin;
        Circle { radius: margin.radius + flight.path.radius, ..margin }
    }

    /// A ball's spin now. The entry in `balls` of a solver body is the spin that it joined with.
    #[inline(always)]
    pub fn spin(&self, cx: &Context, slot: usize) -> f64 {
        let (flight, joined) = (&cx.flights[slot], cx.balls.spin[slot]);
        if flight.is_body() { self.group(flight).rows.spin(flight.body, joined) } else { joined }
    }

    /// Changes a ball's velocity and spin now. It must look for its neighbours afterwards.
    #[inline(always)]
    pub fn kick(&mut self, cx: &mut Context, slot: usize, velocity: DVec2, spin: f64) {
        let flight = &mut cx.flights[slot];
        if flight.state == State::Pinned {
            return;
        }
        flight.path = flight.path.at(cx.now);
        flight.path.velocity += velocity;
        if flight.is_body() {
            self.groups[usize::from(flight.group)].rows.kick(flight.body, velocity, spin * flight.path.radius);
        } else if spin != 0.0 {
            cx.balls.spin[slot] += spin;
        }
    }

    /// Stops a ball where it is.
    pub fn halt(&mut self, cx: &mut Context, slot: usize) {
        self.kick(cx, slot, -cx.flights[slot].path.velocity_at(cx.now), 0.0);
        cx.flights[slot].path.acceleration = DVec2::ZERO;
        cx.links.touch(slot, Touched::Lossily);
    }

    /// Has a group take its next substep, and returns when that ends, if it is due now.
    pub fn advance(&mut self, cx: &mut Context, number: usize) -> Option<f64> {
        let group = &mut self.groups[number];
        let is_due = group.until <= cx.now && group.ticks < group.pace.substeps;
        is_due.then(|| {
            group.advance(cx);
            if cx.report.ledger.is_open {
                group.book(cx);
            }
            group.until
        })
    }

    /// To be called once every group that was due has advanced.
    pub fn schedule(&mut self, cx: &Context) {
        self.next_tick = self.groups[..self.used].iter().fold(cx.end, |next, group| lesser(next, group.until));
    }

    /// A body that has left its swept bound, or has changed its group.
    #[inline(always)]
    pub fn pop_strayed(&mut self) -> Option<usize> {
        self.groups[..self.used].iter_mut().find_map(|group| group.strayed.pop()).map(|slot| slot as usize)
    }

    /// The indices of the linkages that have moved in this interval, some of them twice.
    pub fn linkages(&self) -> impl Iterator<Item = u32> {
        self.groups[..self.used]
            .iter()
            .flat_map(|group| group.linkages.iter().chain(&group.struts))
            .map(|joined| joined.index)
    }

    /// Ends the interval, and leaves in `cached` the contacts that the next one starts with.
    pub fn finish(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>) {
        for group in &mut self.groups[..self.used] {
            group.cache(cx, cached);
            group.finish(cx);
        }
    }
}
