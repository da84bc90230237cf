//! Takes up the contacts of a large group as an interval begins, a zone at a time.

use wide::u8x16;

use super::{
    adjacency::Page,
    contacts::Needs,
    group::{Group, Member},
    lots::{Lists, Lot},
    rows::{Body, GROUND},
    tiles::{Gauge, Measured},
    zone::{Zone, zone_of},
};
use crate::{
    collision::Other,
    math::set_bits,
    model::Collisions,
    parallel,
    solver::{cache::CachedContact, context::Context},
    tuning::threads::LIGHT_RUN,
};

/// The zone of a contact that is not the group's.
const FOREIGN: u8 = u8::MAX;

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
    /// Takes those of its contacts that have tiles out of `cached`, and adds them.
    #[inline(never)]
    pub fn take_up(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>) {
        let (cut, number, gauge) = (self.rows.lots, self.number, Gauge::new(cx, self));
        let (mut zones, view) = (std::mem::take(&mut self.zone_numbers), &*cx);
        zones.clear();
        zones.resize(cached.len().next_multiple_of(16), FOREIGN);
        let (contacts, flights) = (&cached[..], &*view.flights);
        parallel::runs_of(LIGHT_RUN / 4, &mut zones, move |first, zones| {
            for (zone, &CachedContact { slot, other, .. }) in zones.iter_mut().zip(contacts.iter().skip(first)) {
                let (own, its) = (&flights[slot as usize], &flights[other.slot().unwrap_or(slot as usize)]);
                let is_ours = own.is_body() & (own.group == number) & (!its.is_body() | (its.group == number));
                *zone = if is_ours { zone_of([own.body, its.body], cut) as u8 } else { FOREIGN };
            }
        });
        let may_roll = view.balls.material.common().is_none_or(|material| material.rolling > 0.0);
        self.apart(|group, Lists { members, pages, rows, lots }| {
            let (bodies, fill) =
                (&rows.bodies[..], |mut yard: Yard, number: usize| yard.fill(&gauge, cached, &zones, number as u8));
            for first in (1..cut.count).take(2) {
                let lists = cut
                    .shares(first, members)
                    .zip(cut.shares(first, pages))
                    .zip(cut.shares(first, &mut rows.used_colors));
                let parts = rows.zones.iter_mut().zip(lots.iter_mut()).enumerate().skip(first).step_by(2);
                parallel::each(parts.zip(lists), |((number, (zone, lot)), ((members, pages), used_colors))| {
                    fill(Yard { zone, lot, members, pages, used_colors, bodies, group, cx: view, may_roll }, number);
                });
            }
            let (zone, lot, used_colors) = (&mut rows.zones[0], &mut lots[0], &mut rows.used_colors);
            fill(Yard { zone, lot, members, pages, used_colors, bodies, group, cx: view, may_roll }, 0);
        });

        let mut kept = 0;
        each_place_of(FOREIGN, &zones, |index| {
            if let Some(&contact) = cached.get(index) {
                (cached[kept], kept) = (contact, kept + 1);
            }
        });
        cached.truncate(kept);
        for lot in 0..cut.zones() {
            cached.append(&mut self.lots[lot].contacts);
            for index in 0..self.lots[lot].needy.len() {
                let (contact, needs) = self.lots[lot].needy[index];
                self.attend(cx, contact, needs);
            }
            self.lots[lot].needy.clear();
        }
        self.zone_numbers = zones;
    }
}

/// Visits the places at which a `list`, whose length is a multiple of 16, has this `value`.
#[inline(always)]
fn each_place_of(value: u8, list: &[u8], mut visit: impl FnMut(usize)) {
    for (run, &values) in list.as_chunks::<16>().0.iter().enumerate() {
        let bits = u8x16::from(values).simd_eq(u8x16::splat(value)).to_bitmask();
        set_bits(bits.into()).for_each(|bit| visit(16 * run + bit));
    }
}

/// A zone, with its share of the lists that go by body. It leaves a contact that has no tiles, or needs a new page, to
/// [`Group::add_row`].
struct Yard<'a> {
    zone: &'a mut Zone,
    lot: &'a mut Lot,
    members: &'a mut [Member],
    pages: &'a mut [Page],
    used_colors: &'a mut [u64],
    /// All of them.
    bodies: &'a [Body],
    group: &'a Group,
    cx: &'a Context<'a>,
    /// False only if no ball resists rolling.
    may_roll: bool,
}

impl Yard<'_> {
    /// Adds those of the `cached` contacts that have this `number` in `zones`, in their order.
    #[inline(never)]
    fn fill(&mut self, gauge: &Gauge, cached: &[CachedContact], zones: &[u8], number: u8) {
        let mut places = std::mem::take(&mut self.lot.slots);
        each_place_of(number, zones, |index| {
            if still_collides(self.cx, cached[index]) {
                places.push(index as u32);
            }
        });
        for four in places.chunks(4) {
            let contact = |lane: usize| &cached[*four.get(lane).unwrap_or(&four[0]) as usize];
            let contacts = [contact(0), contact(1), contact(2), contact(3)];
            let measured = gauge.measure(self.cx, self.bodies, contacts);
            for (lane, contact) in contacts.into_iter().enumerate().take(four.len()) {
                if measured.known >> lane & 1 == 0 {
                    self.lot.contacts.push(*contact);
                } else if measured.closed >> lane & 1 == 1 {
                    self.add(contact, &measured, lane);
                }
            }
        }
        places.clear();
        self.lot.slots = places;
    }

    #[inline(always)]
    fn add(&mut self, contact: &CachedContact, measured: &Measured, from: usize) {
        let [own, its] = measured.bodies[from].map(|body| (body as usize).saturating_sub(self.zone.first));
        if self.pages[own].is_full() | self.pages[its].is_full() {
            return self.lot.contacts.push(*contact);
        }
        let Some((place, color)) = self.zone.seat(measured.bodies[from], self.used_colors) else { return };
        let ((_, index, lane), has) = (place.parts(), |mask: u32| mask >> from & 1 == 1);
        color.batches[index].copy_lane(lane, &measured.batch, from);
        if self.may_roll {
            let arm = self.cx.surface(contact.slot as usize, contact.other).rolling_arm;
            if arm > 0.0 {
                let bodies = measured.bodies[from].map(|body| &self.bodies[body as usize]);
                color.resist_rolling(place, bodies, arm, contact.impulses.rolling * self.group.substep as f32);
            }
        }
        self.members[own].wedged |= has(measured.wedging[0]);
        self.members[its].wedged |= has(measured.wedging[1]);
        self.pages[own].add(contact.other, place, true);
        if its != GROUND as usize {
            self.pages[its].add(Other::ball(contact.slot as usize), place, false);
        }
        let needs = Needs { turning: has(measured.turning), correction: false };
        if needs.any(self.cx) {
            self.lot.needy.push(((contact.slot, contact.other, place), needs));
        }
    }
}
