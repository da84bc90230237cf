//! Cuts a large pile into parts that threads can solve at once.
//!
//! Its things are cut by number into *lots*, which are strips of it if neighbours have like numbers. Zone `n` has the
//! contacts within lots `n − 1` and `n`: so the odd zones share no thing, and nor do the even ones, which have the
//! contacts between those. Zone 0 has all the rest.

use crate::{
    parallel::{self, Parts},
    sample::Sample,
    tuning::contacts::{LOT_SPANS, LOTS},
};

/// A pile that is not cut has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lots {
    pub count: usize,
    size: usize,
    /// One over that, in so many `BITS` after the point, which spares a division.
    per_size: u64,
}

/// Enough to be exact for four million things.
const BITS: u32 = 44;

impl Lots {
    /// So many, that hold these `things` between them.
    pub fn new(count: usize, things: usize) -> Self {
        let size = things.div_ceil(count.max(1)).max(1);
        Self { count, size, per_size: (1 << BITS) / size as u64 + 1 }
    }

    /// How many suit so many `things`, with the `least` in each. `span` is how far apart the numbers are in one of so many
    /// `contacts`.
    pub fn wanted(things: usize, least: usize, contacts: usize, span: &dyn Fn(usize) -> usize) -> usize {
        if things < LOTS[0] * least || contacts < things / 2 {
            return 0;
        }
        let span = Sample::of(&(0..contacts), &|contact| span(contact) as f64).quantile(0.89);
        let [most, wanted] = LOT_SPANS.map(|spans| things / least.max((spans * span) as usize));
        if most < LOTS[0] { 0 } else { 1 << wanted.clamp(LOTS[0], LOTS[1]).ilog2() }
    }

    pub fn zones(self) -> usize {
        self.count.max(1)
    }

    /// The first thing of a zone.
    pub fn first(self, zone: usize) -> usize {
        zone.saturating_sub(1) * self.size
    }

    /// The zone that is to have the contact of two things.
    #[inline(always)]
    pub fn zone_of(self, things: [u32; 2]) -> usize {
        if self.count == 0 {
            return 0;
        }
        let [a, b] = things.map(|thing| ((u64::from(thing) * self.per_size) >> BITS) as usize);
        let zone = if a == b { a | 1 } else { a.max(b) };
        if (a.abs_diff(b) <= 1) & (zone < self.count) { zone } else { 0 }
    }

    /// The shares of a `list` that goes by thing, for every second zone from the `first`, which is 1 or 2.
    #[inline(always)]
    pub fn shares<T>(self, first: usize, list: &mut [T]) -> impl Iterator<Item = &mut [T]> {
        list.get_mut(self.first(first)..).unwrap_or_default().chunks_mut(2 * self.size)
    }

    /// Does `job` for every zone, with its share of such a list, as if for the odd ones, the even ones, and then zone 0.
    #[inline(always)]
    pub fn each_zone<Z: Default + Send, T: Send>(
        self,
        zones: &mut Parts<Z>,
        list: &mut [T],
        job: &(dyn Fn(&mut Z, &mut [T]) + Sync),
    ) {
        if self.count > 0 {
            // Each thread takes a run of lots. Only the zones between two runs have to wait for another.
            let length = self.count.div_ceil(parallel::hands()).next_multiple_of(2);
            parallel::each(zones.chunks_mut(length).zip(list.chunks_mut(length * self.size)), |(zones, list)| {
                for first in [1, 2] {
                    let parts = zones.iter_mut().skip(first).step_by(2).zip(self.shares(first, list));
                    parts.for_each(|(zone, share)| job(&mut zone.0, share));
                }
            });
            let shares = list.get_mut(self.first(length)..).unwrap_or_default().chunks_mut(length * self.size);
            parallel::each(zones.iter_mut().skip(length).step_by(length).zip(shares), |(zone, share)| job(zone, share));
        }
        job(&mut zones[0], list);
    }
}
