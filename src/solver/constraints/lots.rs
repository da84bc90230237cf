//! Seats a group's balls, and takes up their contacts, as an interval begins.
//!
//! Balls lie in memory in order of place. So a large group's are seated by slot in [lots](crate::lots).
//! Those that are linked or come later follow in a *tail*, which is all that a small
//! group has.

use std::ops::Range;

use glam::DVec2;
use wide::{f32x4, u8x16};

use super::{
    adjacency::Page,
    contacts::Needs,
    group::{Group, Member},
    rows::{Body, GROUND, Rows, pack},
    zone::{Lane, Zone, zone_of},
};
use crate::{
    collision::Other,
    lots::Lots,
    math::{lesser, set_bits},
    model::Collisions,
    parallel::{self, Parts, front},
    solver::{cache::CachedContact, context::Context},
    tuning::{contacts::LOT_BALLS, threads::LIGHT_RUN},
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
    /// Of the zone with its number: the contacts that need more than a row.
    needy: Vec<((u32, Other, Lane), Needs)>,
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

/// Whether a contact of the interval before still counts.
#[inline(always)]
pub(super) fn still_collides(cx: &Context, CachedContact { slot, other, .. }: CachedContact) -> bool {
    let (slot, has_rods) = (slot as usize, !cx.links.rods().is_empty());
    let collides = |second| {
        cx.collisions == Collisions::Bounce
            && !((has_rods && cx.links.has_rod(slot, second)) || cx.balls.ignore_each_other(slot, second))
    };
    other.slot().is_none_or(collides) && cx.is_moving(slot)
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
            let (settings, times) = (cx.arena.settings, [cx.now, cx.end]);
            parallel::each(shares, |(roll, first, flights, lot, lists)| {
                let (((members, pages), bodies), ((change, gain), used_colors)) = lists;
                change.fill(f32x4::ZERO);
                used_colors.fill(0);
                lot.least_weight = f64::INFINITY;
                for seat in 0..size {
                    let (member, body, pull) = match roll.get(seat.wrapping_sub(1)) {
                        Some(&(slot, belonging)) => {
                            let (flight, number) = (&mut flights[slot as usize - first], lot.bodies.start + seat);
                            let (mut member, body) =
                                group.enlist((balls, settings), times[0], (slot, flight), number, belonging, false);
                            group.renew_margin(&mut member, flight, times[1]);
                            lot.least_weight = lesser(lot.least_weight, member.weight);
                            (member, body, balls.acceleration[slot as usize])
                        }
                        None => (Member::default(), Body::default(), DVec2::ZERO),
                    };
                    (members[seat], pages[seat], bodies[seat]) = (member, Page::EMPTY, body);
                    gain[seat] = pack(pull * group.substep, 0.0);
                }
            });
        });
        self.least_weight =
            self.lots.iter().take(count.max(1)).fold(f64::INFINITY, |least, lot| lesser(least, lot.least_weight));
        self.roll.clear();
    }

    /// Takes the contacts that belong in its lots out of `cached`, and adds them.
    #[inline(never)]
    pub fn take_up_in_lots(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>) {
        let (cut, number) = (self.rows.lots, self.number);
        let (mut zones, view) = (std::mem::take(&mut self.zone_numbers), &*cx);
        zones.clear();
        zones.resize(cached.len().next_multiple_of(16), 0);
        parallel::runs_of(LIGHT_RUN / 4, &mut zones, |first, zones| {
            for (zone, &CachedContact { slot, other, .. }) in zones.iter_mut().zip(cached.iter().skip(first)) {
                let [own, its] = view.sides(slot as usize, other);
                let is_ours = own.is_body() & (own.group == number) & (!its.is_body() | (its.group == number));
                *zone = if is_ours { zone_of([own.body, its.body], cut) as u8 } else { 0 };
            }
        });
        self.apart(|group, Lists { members, pages, rows, lots }| {
            for first in [1, 2] {
                let lists = cut
                    .shares(first, members)
                    .zip(cut.shares(first, pages))
                    .zip(cut.shares(first, &mut rows.used_colors));
                let parts = rows.zones.iter_mut().zip(lots.iter_mut()).enumerate().skip(first).step_by(2);
                parallel::each(parts.zip(lists), |((number, (zone, lot)), ((members, pages), used_colors))| {
                    let mut yard = Yard { zone, lot, members, pages, used_colors, bodies: &rows.bodies };
                    each_place_of(number as u8, &zones, |index| yard.add(view, group, cached[index]));
                });
            }
        });

        let mut kept = 0;
        each_place_of(0, &zones, |index| {
            if let Some(&contact) = cached.get(index) {
                (cached[kept], kept) = (contact, kept + 1);
            }
        });
        cached.truncate(kept);
        for lot in 0..cut.count {
            cached.append(&mut self.lots[lot].contacts);
            for index in 0..self.lots[lot].needy.len() {
                let (contact, needs) = self.lots[lot].needy[index];
                self.attend(cx, contact, needs);
            }
            self.lots[lot].needy.clear();
        }
        self.zone_numbers = zones;
    }

    /// Lets `work` change the lists that go by body while it reads the rest.
    #[inline(always)]
    fn apart(&mut self, work: impl FnOnce(&Self, &mut Lists)) {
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
struct Lists {
    members: Vec<Member>,
    pages: Vec<Page>,
    rows: Rows,
    lots: Parts<Lot>,
}

/// Visits the places at which a `list`, whose length is a multiple of 16, has this `value`.
#[inline(always)]
fn each_place_of(value: u8, list: &[u8], mut visit: impl FnMut(usize)) {
    for (run, &values) in list.as_chunks::<16>().0.iter().enumerate() {
        let bits = u8x16::from(values).simd_eq(u8x16::splat(value)).to_bitmask();
        set_bits(bits.into()).for_each(|bit| visit(16 * run + bit));
    }
}

/// A zone, with its share of the lists that go by body.
struct Yard<'a> {
    zone: &'a mut Zone,
    lot: &'a mut Lot,
    members: &'a mut [Member],
    pages: &'a mut [Page],
    used_colors: &'a mut [u64],
    /// All of them.
    bodies: &'a [Body],
}

impl Yard<'_> {
    /// As [`Group::add_row`], to which it leaves a contact that needs a new page.
    #[inline(always)]
    fn add(&mut self, cx: &Context, group: &Group, contact @ CachedContact { slot, other, impulses }: CachedContact) {
        let (first, members) = (self.zone.first, &*self.members);
        if !still_collides(cx, contact) {
            return;
        }
        let member = |body: u32| &members[body as usize - first];
        let Some((row, needs)) = group.measure(cx, (slot as usize, other), member, impulses) else { return };
        let ([own, its], impulse) = (row.bodies.map(|body| (body as usize).saturating_sub(first)), row.impulses.normal);
        if self.pages[own].is_full() | self.pages[its].is_full() {
            return self.lot.contacts.push(contact);
        }
        let Some(lane) = self.zone.add(row, self.bodies, self.used_colors) else { return };
        self.pages[own].add(other, lane, true);
        if its != GROUND as usize {
            self.pages[its].add(Other::ball(slot as usize), lane, false);
            self.members[own].bear(impulse, group.substep);
            self.members[its].bear(impulse, group.substep);
        }
        if needs.any(cx) {
            self.lot.needy.push(((slot, other, lane), needs));
        }
    }
}
