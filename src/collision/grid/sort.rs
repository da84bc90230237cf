//! Puts the swept bounds in the order of their cells, and within a cell in that of their slots.
//!
//! It is a counting sort, of which each thread takes some rows. Balls lie in memory in about the order of their cells,
//! so a thread can pass over most runs of slots at a glance.

use std::ops::Range;

use super::{Grid, Scale, cell_of, key_of_row, spot::Spot};
use crate::{
    collision::Circle,
    parallel::{self, COMMON, Keyed, front},
    tuning::{
        broad_phase::{BALLS_PER_RELISTING, FEWEST_RELISTINGS},
        threads::LIGHT_RUN,
    },
};

/// The slots of a span.
const RUN: usize = 256;

/// The keys of a run of slots: those of the small ones lie from `low` to below `high`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    low: u32,
    high: u32,
    has_large: bool,
}

impl Span {
    #[inline(always)]
    fn of(keys: &[u32]) -> Self {
        let (mut low, mut high, mut most) = (COMMON, 0, 0);
        for &key in keys {
            (low, high, most) = (low.min(key), high.max(key.wrapping_add(1)), most.max(key));
        }
        Self { low, high, has_large: most == COMMON }
    }
}

/// Takes the swept bounds of a run of slots.
pub(crate) struct Stager<'a> {
    scale: Scale,
    first: usize,
    staged: &'a mut [Spot],
}

impl Stager<'_> {
    pub fn slots(&self) -> Range<usize> {
        self.first..self.first + self.staged.len()
    }

    #[inline(always)]
    pub fn stage(&mut self, slot: usize, bound: Circle) {
        self.staged[slot - self.first] = self.scale.spot(slot, bound);
    }
}

/// Finds the `keys` of as many `spots`.
#[inline(always)]
fn find_keys(spots: &[Spot], keys: &mut [u32]) {
    let ((fours, rest), (keys_of_fours, keys_of_rest)) = (spots.as_chunks(), keys.as_chunks_mut());
    fours.iter().zip(keys_of_fours).for_each(|(four, keys)| *keys = Spot::keys(four));
    rest.iter().zip(keys_of_rest).for_each(|(&spot, key)| *key = Spot::keys(&[spot; 4])[0]);
}

/// The runs that may have a key in `wanted`.
#[inline(always)]
fn runs(spans: &[Span], count: usize, wanted: Range<u32>) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let runs = spans.iter().enumerate().filter(move |(_, span)| span.low < wanted.end && span.high > wanted.start);
    runs.map(move |(run, _)| run * RUN..count.min((run + 1) * RUN))
}

impl Grid {
    /// Takes a slot's swept bound. Every slot needs one before the sort.
    #[inline(always)]
    pub fn stage(&mut self, slot: usize, bound: Circle) {
        self.staged[slot - self.first] = self.scale.spot(slot, bound);
    }

    /// To do that for runs of this `length` at once.
    #[inline(always)]
    pub fn stagers(&mut self, length: usize) -> impl Iterator<Item = Stager<'_>> {
        let (scale, first) = (self.scale, self.first);
        let runs = self.staged.chunks_mut(length).enumerate();
        runs.map(move |(run, staged)| Stager { scale, first: first + run * length, staged })
    }

    /// Sorts the staged swept bounds into their cells.
    #[inline(never)]
    pub fn sort(&mut self) {
        let Self { scale, staged, keys, entries, starts, listings, spans, shares, .. } = self;
        let (count, cells, columns) = (staged.len(), scale.torus.cells(), scale.torus.columns);
        starts.resize(cells + 1, 0);
        entries.resize(count + 8, Spot::default());
        listings.resize(count, 0);
        spans.resize(count.div_ceil(RUN), Span::default());
        let length = parallel::run_length(spans.len(), LIGHT_RUN / 2 / RUN);
        let lists = staged.chunks(length * RUN).zip(keys.chunks_mut(length * RUN));
        parallel::each(spans.chunks_mut(length).zip(lists), |(spans, (staged, keys))| {
            for (span, (staged, keys)) in spans.iter_mut().zip(staged.chunks(RUN).zip(keys.chunks_mut(RUN))) {
                find_keys(staged, keys);
                *span = Span::of(keys);
            }
        });

        let height = scale.torus.rows.div_ceil(count.div_ceil(parallel::run_length(count, LIGHT_RUN / 2)).max(1));
        let (staged, keys, spans, parts) = (&staged[..], &keys[..], &spans[..], scale.torus.rows.div_ceil(height));
        // These own what they read. Behind a reference, it would be fetched again after every store.
        let keys_of = move |part: usize| key_of_row(part * height)..key_of_row((part + 1) * height);
        // Beyond the part's cells, for a key that is not its own.
        let cell = move |key: u32, part: usize| {
            let [column, row] = cell_of(key.wrapping_sub(keys_of(part).start));
            row * columns + column
        };
        parallel::each(starts[..cells].chunks_mut(height * columns).zip(shares.take(parts)).enumerate(), move |each| {
            let (part, (starts, share)) = each;
            starts.fill(0);
            for run in runs(spans, count, keys_of(part)) {
                keys[run]
                    .iter()
                    .for_each(|&key| starts.get_mut(cell(key, part)).into_iter().for_each(|size| *size += 1));
            }
            *share = starts.iter().sum::<u32>() as usize;
        });

        let (mut rest, mut unlisted, mut small) = (&mut entries[..], Keyed::new(listings, 0, keys), 0);
        let parts = starts[..cells].chunks_mut(height * columns).zip(shares.iter()).enumerate();
        let parts = parts.map(|(part, (starts, &share))| {
            small += share;
            (part, starts, small - share, front(&mut rest, share), unlisted.take_below(keys_of(part).end))
        });
        parallel::each(parts, move |(part, starts, before, entries, mut listings)| {
            let mut total = before as u32;
            for start in starts.iter_mut() {
                total += *start;
                *start = total;
            }
            for run in runs(spans, count, keys_of(part)).rev() {
                for ((&key, &spot), index) in keys[run.clone()].iter().zip(&staged[run.clone()]).zip(run).rev() {
                    if let Some(start) = starts.get_mut(cell(key, part)) {
                        *start -= 1;
                        (entries[*start as usize - before], listings[index]) = (spot, *start);
                    }
                }
            }
        });

        let mut next = small;
        for run in (0..spans.len()).filter(|&run| spans[run].has_large) {
            for index in (run * RUN..count.min((run + 1) * RUN)).filter(|&index| keys[index] == COMMON) {
                (entries[next], listings[index], next) = (staged[index], next as u32, next + 1);
            }
        }
        (starts[cells], self.small) = (small as u32, small);
        self.most_large = 2 * (count - small) + count / BALLS_PER_RELISTING + FEWEST_RELISTINGS;
    }

    /// Sorts the swept bounds as they are now, which clears out the listings that they have left behind.
    #[cold]
    #[inline(never)]
    pub(super) fn sort_again(&mut self) {
        for (index, &entry) in self.listings.iter().enumerate() {
            let spot = match (entry as usize).checked_sub(self.small) {
                None => self.entries.get(entry as usize),
                Some(index) => self.large.get(index).map(|(spot, _)| spot),
            };
            self.staged[index] = spot.copied().unwrap_or(Spot::new([0.0; 2], f32::NAN, self.first + index));
        }
        self.forget_large();
        self.sort();
        self.list_all();
    }
}
