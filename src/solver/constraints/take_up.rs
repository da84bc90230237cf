//! Takes up the contacts of a large group as an interval begins, a zone at a time.

use wide::u8x16;

use super::{
    adjacency::Page,
    contacts::Needs,
    group::Group,
    lots::{Lists, Lot},
    rows::{Body, GROUND},
    tiles::{Gauge, Measured},
    zone::{Lane, Zone, zone_of},
};
use crate::{
    collision::Other,
    math::set_bits,
    model::Collisions,
    parallel,
    solver::{cache::CachedContact, context::Context},
    tuning::threads::LIGHT_RUN,
};

/// Contacts are taken up this many at a time.
const BLOCK: usize = 64;
/// The zone of a contact that is not the group's.
const FOREIGN: u8 = u8::MAX;
/// That of one which no longer counts.
const LAPSED: u8 = FOREIGN - 1;

/// Whether a contact of the interval before still counts.
#[inline(always)]
pub(super) fn still_collides(cx: &Context, CachedContact { slot, other, .. }: CachedContact) -> bool {
    let (slot, has_rods) = (slot as usize, !cx.links.rods().is_empty());
    let Some(second) = other.slot() else { return cx.is_moving(slot) };
    cx.collisions == Collisions::Bounce
        && !((has_rods && cx.links.has_rod(slot, second)) || cx.balls.ignore_each_other(slot, second))
        && cx.is_moving(slot)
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
            for (zone, &contact @ CachedContact { slot, other, .. }) in
                zones.iter_mut().zip(contacts.iter().skip(first))
            {
                let (own, its) = (&flights[slot as usize], &flights[other.slot().unwrap_or(slot as usize)]);
                let is_ours = own.is_body() & (own.group == number) & (!its.is_body() | (its.group == number));
                *zone = match (is_ours, still_collides(view, contact)) {
                    (true, true) => zone_of([own.body, its.body], cut) as u8,
                    (true, false) => LAPSED,
                    (false, _) => FOREIGN,
                };
            }
        });
        let may_roll = view.balls.material.common().is_none_or(|material| material.rolling > 0.0);
        self.apart(|group, Lists { pages, rows, lots, .. }| {
            let (bodies, fill) =
                (&rows.bodies[..], |mut yard: Yard, number: usize| yard.fill(&gauge, cached, &zones, number as u8));
            for first in (1..cut.count).take(2) {
                let lists = cut.shares(first, pages).zip(cut.shares(first, &mut rows.used_colors));
                let parts = rows.zones.iter_mut().zip(lots.iter_mut()).enumerate().skip(first).step_by(2);
                parallel::each(parts.zip(lists), |((number, (zone, lot)), (pages, used_colors))| {
                    fill(Yard { zone, lot, pages, used_colors, bodies, group, cx: view, may_roll }, number);
                });
            }
            let (zone, lot, used_colors) = (&mut rows.zones[0], &mut lots[0], &mut rows.used_colors);
            fill(Yard { zone, lot, pages, used_colors, bodies, group, cx: view, may_roll }, 0);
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
        each_place_of(number, zones, |index| places.push(index as u32));
        let mut measured = std::mem::take(&mut self.lot.measured);
        let mut lanes = [None; BLOCK];
        // Short passes keep their numbers in registers, and a block stays in the cache from one to the next.
        for block in places.chunks(BLOCK) {
            measure(gauge, self.cx, self.bodies, (cached, block), &mut measured);
            self.take_lanes(cached, block, &measured, &mut lanes);
            self.zone.add_batches();
            copy_lanes(self.zone, &measured, &lanes[..block.len()]);
            if self.may_roll {
                self.resist_rolling(cached, block, &measured, &lanes);
            }
        }
        places.clear();
        (self.lot.slots, self.lot.measured) = (places, measured);
    }

    /// Finds `lanes` for the contacts at these `places` that are to have rows, and tells their bodies of them.
    #[inline(never)]
    fn take_lanes(
        &mut self,
        cached: &[CachedContact],
        places: &[u32],
        measured: &[Measured],
        lanes: &mut [Option<Lane>],
    ) {
        let (pages, used_colors, zone, lot) =
            (&mut *self.pages, &mut *self.used_colors, &mut *self.zone, &mut *self.lot);
        for (index, (&place, lane)) in places.iter().zip(lanes).enumerate() {
            let (contact, measured, from) = (&cached[place as usize], &measured[index / 4], index % 4);
            let (has, bodies) = (|mask: u32| mask >> from & 1 == 1, zone.own(measured.bodies[from]));
            let [own, its] = bodies.map(|body| body as usize);
            *lane = None;
            if !has(measured.known & measured.closed) || pages[own].is_full() | pages[its].is_full() {
                lot.contacts.extend(has(!measured.known | measured.closed).then_some(*contact));
                continue;
            }
            let Some(taken) = zone.take_lane(bodies, used_colors) else { continue };
            *lane = Some(taken);
            pages[own].wedged |= has(measured.wedging[0]);
            pages[own].add(contact.other, taken, true);
            if its != GROUND as usize {
                pages[its].wedged |= has(measured.wedging[1]);
                pages[its].add(Other::ball(contact.slot as usize), taken, false);
            }
            let needs = Needs { turning: has(measured.turning), correction: false };
            if needs.any(self.cx) {
                lot.needy.push(((contact.slot, contact.other, taken), needs));
            }
        }
    }

    fn resist_rolling(
        &mut self,
        cached: &[CachedContact],
        places: &[u32],
        measured: &[Measured],
        lanes: &[Option<Lane>],
    ) {
        for (index, (&place, &lane)) in places.iter().zip(lanes).enumerate() {
            let CachedContact { slot, other, impulses } = cached[place as usize];
            let arm = self.cx.surface(slot as usize, other).rolling_arm;
            if let Some(lane) = lane.filter(|_| arm > 0.0) {
                let bodies = measured[index / 4].bodies[index % 4].map(|body| &self.bodies[body as usize]);
                let torque = impulses.rolling * self.group.substep as f32;
                self.zone.colors[lane.parts().0].resist_rolling(lane, bodies, arm, torque);
            }
        }
    }
}

/// Measures the contacts at these `places`, in fours.
#[inline(never)]
fn measure(
    gauge: &Gauge,
    cx: &Context,
    bodies: &[Body],
    (cached, places): (&[CachedContact], &[u32]),
    measured: &mut Vec<Measured>,
) {
    measured.clear();
    measured.extend(places.chunks(4).map(|four| {
        let contact = |lane: usize| &cached[*four.get(lane).unwrap_or(&four[0]) as usize];
        gauge.measure(cx, bodies, [contact(0), contact(1), contact(2), contact(3)])
    }));
}

/// Fills in the `lanes` that those have been given.
#[inline(never)]
fn copy_lanes(zone: &mut Zone, measured: &[Measured], lanes: &[Option<Lane>]) {
    for (measured, lanes) in measured.iter().zip(lanes.chunks(4)) {
        for (from, lane) in lanes.iter().enumerate().take(4) {
            let Some((color, index, lane)) = lane.map(Lane::parts) else { continue };
            let bodies = zone.own(measured.bodies[from]);
            let batch = &mut zone.colors[color].batches[index];
            batch.set_bodies(lane, bodies);
            batch.copy_lane(lane, &measured.batch, from);
        }
    }
}
