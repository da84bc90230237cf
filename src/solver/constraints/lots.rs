//! Seats a group's balls as an interval begins.
//!
//! Balls lie in memory in order of place. So a large group's are seated by slot in [lots](crate::lots).
//! Those that are linked or come later follow in a *tail*, which is all that a small
//! group has.

use std::ops::Range;

use wide::f32x4;

use super::{
    adjacency::{Led, Page},
    contacts::Needs,
    group::{Belonging, Group, Member},
    rows::{Body, Rows, pack},
    tiles::Measured,
    zone::Lane,
};
use crate::{
    balls::Balls,
    collision::Other,
    lots::Lots,
    math::lesser,
    model::Settings,
    parallel::{self, Parts, front},
    solver::{cache::CachedContact, context::Context, flight::Flight, islands::weigher},
    tuning::contacts::LOT_BALLS,
};

#[derive(Debug, Default)]
pub(super) struct Lot {
    pub bodies: Range<usize>,
    /// Its balls lie below this slot, and above those of the lot before.
    end_slot: usize,
    least_weight: f64,
    /// For what a pass over it finds.
    pub slots: Vec<u32>,
    pub contacts: Vec<CachedContact>,
    /// Only for their memory.
    pub led: Vec<Led>,
    pub measured: Vec<Measured>,
    /// Of the zone with its number: the contacts that need more than a row.
    pub needy: Vec<((u32, Other, Lane), Needs)>,
}

/// What is done for a lot, with the first slot of its share of a list, and that share.
pub(super) type Job<'a, T> = dyn Fn(&mut Lot, usize, &mut [T]) + Sync + 'a;

/// Does `job` for each of the `lots` of a group that has `count` bodies by now, with its share of a list that goes by slot.
/// The last is the tail, which gets all of it.
pub(super) fn by_lots<T: Send>(lots: &mut Parts<Lot>, count: usize, list: &mut [T], job: &Job<T>) {
    let (tail, mut first, mut rest) = (lots.len() - 1, 0, &mut *list);
    if tail > 0 {
        let shares = lots.iter_mut().take(tail).map(|lot| {
            let first = std::mem::replace(&mut first, lot.end_slot);
            (front(&mut rest, lot.end_slot - first), first, lot)
        });
        parallel::each(shares, |(share, first, lot)| job(lot, first, share));
    }
    lots[tail].bodies.end = count;
    job(&mut lots[tail], 0, list);
}

impl Group {
    /// Makes bodies of the balls on its `roll`, which it empties, and has no others.
    #[inline(never)]
    pub fn seat(&mut self, cx: &mut Context, cached: &[CachedContact]) {
        let span = |index: usize| cached[index].other.slot().map_or(0, |its| its.abs_diff(cached[index].slot as usize));
        let count = Lots::wanted(self.roll.len(), LOT_BALLS, cached.len(), &span);
        let seats = self.roll.len().div_ceil(count.max(1));
        let (size, bodies) = (seats + 1, count.max(1) * (seats + 1));
        self.members.resize(bodies, Member::default());
        self.adjacency.reset(bodies);
        self.rows.reset(bodies, count);
        for (number, lot) in self.lots.take(count + 1).enumerate() {
            let next = self.roll.get((number + 1) * seats);
            (lot.bodies, lot.end_slot) =
                (number * size..(number + 1) * size, next.map_or(cx.flights.len(), |&(slot, _)| slot as usize));
        }

        self.apart(|group, Lists { members, pages, rows, lots }| {
            let Rows { bodies, change, gain, used_colors, .. } = rows;
            let lists = members.chunks_mut(size).zip(pages.chunks_mut(size)).zip(bodies.chunks_mut(size));
            let lists = lists.zip(change.chunks_mut(size).zip(gain.chunks_mut(size)).zip(used_colors.chunks_mut(size)));
            let (mut first, mut flights, balls) = (0, &mut *cx.flights, &*cx.balls);
            let shares = lots.iter_mut().zip(lists).enumerate().map(|(number, (lot, lists))| {
                let first = std::mem::replace(&mut first, lot.end_slot);
                (
                    group.roll.get(number * seats..).unwrap_or_default(),
                    first,
                    front(&mut flights, lot.end_slot - first),
                    lot,
                    lists,
                )
            });
            let (settings, end) = (cx.arena.settings, cx.end);
            parallel::each(shares, move |(roll, first, flights, lot, lists)| {
                let (((members, pages), bodies), ((change, gain), used_colors)) = lists;
                change.fill(f32x4::ZERO);
                used_colors.fill(0);
                pages.fill_with(Page::empty);
                let taken = 1..1 + roll.len().min(seats);
                for seat in (0..taken.start).chain(taken.end..size) {
                    (members[seat], bodies[seat], gain[seat]) = (Member::default(), Body::default(), f32x4::ZERO);
                }
                let (members, number) = (&mut members[taken.clone()], lot.bodies.start + taken.start);
                lot.least_weight = group.seat_members((balls, settings), end, roll, (first, flights), number, members);
                group.seat_bodies(balls, (first, flights), members, &mut bodies[taken.clone()], &mut gain[taken]);
            });
        });
        self.least_weight =
            self.lots.iter().take(count.max(1)).fold(f64::INFINITY, |least, lot| lesser(least, lot.least_weight));
        self.roll.clear();
    }

    /// Fills in `members` from a `roll`, as the bodies from this `number` on, and returns their least weight. The `flights`
    /// go by slot from the `first`.
    #[inline(never)]
    fn seat_members(
        &self,
        (balls, settings): (&Balls, &Settings),
        end: f64,
        roll: &[(u32, Belonging)],
        (first, flights): (usize, &mut [Flight]),
        number: usize,
        members: &mut [Member],
    ) -> f64 {
        let (weigh, mut least_weight) = (weigher(balls, settings), f64::INFINITY);
        for ((member, &(slot, belonging)), number) in members.iter_mut().zip(roll).zip(number..) {
            let flight = &mut flights[slot as usize - first];
            // A roll is only called as an interval begins, which is where all paths do but a respawned ball's.
            if flight.path.clock != 0.0 {
                flight.path = flight.path.at(0.0);
            }
            *member = Member::new(slot, belonging, false, weigh(slot as usize), flight.path.velocity);
            self.enlist(flight, number);
            self.renew_margin(member, flight, end);
            least_weight = lesser(least_weight, member.weight);
        }
        least_weight
    }

    /// Fills in the rows' lists for those.
    #[inline(never)]
    fn seat_bodies(
        &self,
        balls: &Balls,
        (first, flights): (usize, &[Flight]),
        members: &[Member],
        bodies: &mut [Body],
        gains: &mut [f32x4],
    ) {
        for (member, (body, gain)) in members.iter().zip(bodies.iter_mut().zip(gains)) {
            *body = self.body_of(balls, &flights[member.slot as usize - first], member);
            *gain = pack(balls.acceleration[member.slot as usize] * self.substep, 0.0);
        }
    }

    /// Lets `work` change the lists that go by body while it reads the rest.
    #[inline(always)]
    pub fn apart(&mut self, work: impl FnOnce(&Self, &mut Lists)) {
        let mut lists = Lists::default();
        let swap = |group: &mut Self, Lists { members, pages, rows, lots }: &mut Lists| {
            std::mem::swap(members, &mut group.members);
            std::mem::swap(pages, &mut group.adjacency.pages);
            std::mem::swap(rows, &mut group.rows);
            std::mem::swap(lots, &mut group.lots);
        };
        swap(self, &mut lists);
        work(self, &mut lists);
        swap(self, &mut lists);
    }
}

#[derive(Default)]
pub(super) struct Lists {
    pub members: Vec<Member>,
    pub pages: Vec<Page>,
    pub rows: Rows,
    pub lots: Parts<Lot>,
}
