//! Every pair of swept bounds that overlap, in one sweep.

use std::ops::Range;

use super::{Grid, UNLISTED, spot::Spot};
use crate::{
    collision::cells::{Torus, whole, wrapped},
    math::set_bits,
    parallel::COMMON,
};

/// The bits of a sighting that has to be done again, the long way.
const AWKWARD: u32 = u32::MAX;
/// Entries are sighted this many at a time.
const SWEEP: usize = 128;

/// Of slots.
type Pairs = Vec<(u32, u32)>;

/// An entry that overlaps others, which are among the eight after it (the low `bits`) and the sixteen from `above` on.
#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    entry: u32,
    above: u32,
    bits: u32,
}

/// What has been spent of a grid's allowance by one who could only read it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Toll {
    pub tests: usize,
    pub crowded: bool,
}

impl Grid {
    /// Lists the large swept bounds, and adds to `pairs`, once each, the slots of any two that overlap, if either is
    /// large. Given `seekers`, in ascending order, it adds those of two small ones too, if either is among them.
    /// Without, those are for [`Self::sweep`] to find.
    pub fn find_pairs(&mut self, seekers: Option<&[u32]>, pairs: &mut Pairs) {
        if let Some(seekers) = seekers {
            self.find_small_pairs_of(seekers, pairs);
        }
        for entry in self.small..self.staged.len() {
            let spot = self.entries[entry];
            self.pair_up(spot, pairs);
            self.list_large(spot);
        }
    }

    /// Whether it can afford to be swept.
    pub fn may_sweep(&mut self) -> bool {
        self.crowded |= self.allowance == 0;
        self.allowance > 0
    }

    pub fn charge(&mut self, Toll { tests, crowded }: Toll) {
        (self.allowance, self.crowded) = (self.allowance.saturating_sub(tests), self.crowded | crowded);
    }

    /// Lists the large swept bounds, where no pairs are wanted.
    pub fn list_all(&mut self) {
        for entry in self.small..self.staged.len() {
            match self.entries[entry] {
                spot if spot.reach().is_nan() => self.listings[spot.slot() as usize - self.first] = UNLISTED,
                spot => self.list_large(spot),
            }
        }
    }

    /// Hands `visit`, a few at a time, the pairs of small swept bounds that overlap, of which the lower is in these `rows`.
    /// Each entry looks along its own row and at the row above. `pairs` is only for its memory.
    pub fn sweep(&self, rows: Range<usize>, pairs: &mut Pairs, visit: &mut dyn FnMut(&mut Pairs)) -> Toll {
        let (mut sightings, mut toll) = ([Sighting::default(); SWEEP], Toll::default());
        let mut hand_over = |pairs: &mut Vec<_>, toll: &mut Toll| {
            toll.tests += pairs.len();
            visit(pairs);
            pairs.clear();
        };
        for row in rows {
            let [mut first, end] = [row, row + 1].map(|row| self.starts[row * self.scale.torus.columns] as usize);
            while first < end {
                let seen = self.sight(row, first..end.min(first + SWEEP), &mut sightings);
                for &Sighting { entry, above, bits } in &sightings[..seen] {
                    if bits == AWKWARD {
                        toll.crowded |= !self.find_pairs_with_care(entry as usize, row, pairs);
                        continue;
                    }
                    let slot = |entry: usize| self.entries[entry].slot();
                    for bit in set_bits(bits.into()) {
                        let first = if bit < 8 { entry as usize + 1 } else { (above as usize).wrapping_sub(8) };
                        pairs.push((slot(entry as usize), slot(first.wrapping_add(bit))));
                    }
                }
                if pairs.len() >= SWEEP / 2 {
                    hand_over(pairs, &mut toll);
                }
                first += SWEEP;
            }
        }
        hand_over(pairs, &mut toll);
        toll
    }

    /// Fills `sightings` for some entries of a row, and returns how many there are. What it finds cannot be predicted, so
    /// it is written down with no branch.
    #[inline(never)]
    fn sight(&self, row: usize, row_entries: Range<usize>, sightings: &mut [Sighting; SWEEP]) -> usize {
        let (Torus { columns, rows, .. }, entries) = (self.scale.torus, &self.entries[..]);
        let starts = |row: usize| &self.starts[row * columns..][..=columns];
        let (here, above) = (starts(row), starts(wrapped(row + 1, rows)));
        // Next to a seam, distances have to be taken the short way round.
        let (inner, mut seen) = (if row + 1 < rows { columns - 2 } else { 0 }, 0);
        for entry in row_entries {
            let (spot, mut sighting) = (entries[entry], Sighting { entry: entry as u32, above: 0, bits: AWKWARD });
            let left = whole(spot.place()[0]).wrapping_sub(1);
            if left < inner {
                let (beside, over) =
                    (entry + 1..here[left + 3] as usize, above[left] as usize..above[left + 3] as usize);
                let (few_beside, few_over) = (beside.end - beside.start <= 4, over.end - over.start <= 4);
                sighting.above = over.start as u32;
                sighting.bits = spot.overlaps_first(entries, beside.clone(), None)
                    | spot.overlaps_first(entries, over.clone(), None) << 8;
                if !(few_beside & few_over) {
                    let second_four =
                        |run: &Range<usize>| spot.overlaps_first(entries, run.end.min(run.start + 4)..run.end, None);
                    sighting.bits |= second_four(&over) << 12;
                    if !few_beside | (over.end - over.start > 8) {
                        sighting.bits |= second_four(&beside) << 4 | second_four(&(over.start + 4..over.end)) << 16;
                        sighting.bits |= second_four(&(over.start + 8..over.end)) << 20;
                        sighting.bits |= if (beside.len() > 8) | (over.len() > 16) { AWKWARD } else { 0 };
                    }
                }
            }
            sightings[seen % SWEEP] = sighting;
            seen += usize::from(sighting.bits != 0);
        }
        seen
    }

    /// For an entry in a crowd, or next to a seam. Returns whether it has found them all.
    fn find_pairs_with_care(&self, entry: usize, row: usize, pairs: &mut Pairs) -> bool {
        let (Torus { columns, rows, size, .. }, spot, mut room) =
            (self.scale.torus, self.entries[entry], self.most_finds);
        let (column, here, above) = (whole(spot.place()[0]), row * columns, wrapped(row + 1, rows) * columns);
        let (left, right) = (wrapped(column + columns - 1, columns), wrapped(column + 1, columns));
        for cell in [here + column, here + right, above + left, above + column, above + right] {
            let first = if cell == here + column { entry + 1 } else { self.starts[cell] as usize };
            spot.scan(&self.entries, first..self.starts[cell + 1] as usize, size, &mut room, |other| {
                pairs.push((spot.slot(), other))
            });
        }
        room > 0
    }

    fn find_small_pairs_of(&mut self, seekers: &[u32], pairs: &mut Pairs) {
        for &slot in seekers {
            if self.key(slot) != COMMON {
                self.pair_up(self.staged[slot as usize - self.first], pairs);
            }
        }
        pairs.retain(|&(slot, other)| slot < other || seekers.binary_search(&other).is_err());
    }

    /// Adds the pairs of `spot` and what it finds.
    fn pair_up(&mut self, spot: Spot, pairs: &mut Pairs) {
        let mut found = std::mem::take(&mut self.found);
        self.search(spot, &mut found);
        pairs.extend(found.drain(..).map(|other| (spot.slot(), other)));
        self.found = found;
    }
}
