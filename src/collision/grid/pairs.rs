//! Every pair of swept bounds that overlap, in one sweep.

use super::{Grid, UNLISTED, spot::Spot};
use crate::{
    collision::cells::{Torus, whole, wrapped},
    math::set_bits,
};

/// The bits of a sighting that has to be done again, the long way.
const AWKWARD: u32 = u32::MAX;

/// An entry that overlaps others, which are among the four after it (the low `bits`) and the eight from `above` on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sighting {
    entry: u32,
    above: u32,
    bits: u32,
}

impl Grid {
    /// Lists the large swept bounds, and adds to `pairs`, once each, the slots of any two swept bounds that overlap. Given
    /// `seekers`, in ascending order, it may leave out the pairs that hold none of them. Returns how many of the first
    /// are in order of place.
    pub fn find_pairs(&mut self, seekers: Option<&[u32]>, pairs: &mut Vec<(u32, u32)>) -> usize {
        match seekers {
            None if self.allowance == 0 => self.crowded = true,
            None => self.find_small_pairs(pairs),
            Some(seekers) => self.find_small_pairs_of(seekers, pairs),
        }
        self.allowance = self.allowance.saturating_sub(pairs.len());
        let in_order = if seekers.is_none() { pairs.len() } else { 0 };
        for entry in self.small..self.staged.len() {
            let spot = self.entries[entry];
            self.pair_up(spot, pairs);
            self.list_large(spot);
        }
        in_order
    }

    /// Lists the large swept bounds, where no pairs are wanted.
    pub fn list_all(&mut self) {
        for entry in self.small..self.staged.len() {
            match self.entries[entry] {
                spot if spot.reach().is_nan() => self.listings[spot.slot() as usize - self.first].entry = UNLISTED,
                spot => self.list_large(spot),
            }
        }
    }

    /// Each entry looks along its own row and at the row above.
    fn find_small_pairs(&mut self, pairs: &mut Vec<(u32, u32)>) {
        for row in 0..self.torus.rows {
            let seen = self.sight_row(row);
            for index in 0..seen {
                let Sighting { entry, above, bits } = self.sightings[index];
                if bits == AWKWARD {
                    self.find_pairs_with_care(entry as usize, row, pairs);
                    continue;
                }
                let slot = |entry: usize| self.entries[entry].slot();
                for bit in set_bits(bits.into()) {
                    let first = if bit < 4 { entry as usize + 1 } else { (above as usize).wrapping_sub(4) };
                    pairs.push((slot(entry as usize), slot(first.wrapping_add(bit))));
                }
            }
        }
    }

    /// Fills `sightings` for a row, and returns how many there are. What it finds cannot be predicted, so it is written
    /// down with no branch.
    #[inline(never)]
    fn sight_row(&mut self, row: usize) -> usize {
        let (columns, entries) = (self.torus.columns, &self.entries[..]);
        let starts = |row: usize| &self.starts[row * columns..][..=columns];
        let (here, above) = (starts(row), starts(wrapped(row + 1, self.torus.rows)));
        let row_entries = here[0] as usize..here[columns] as usize;
        if self.sightings.len() < row_entries.len() {
            self.sightings.resize(row_entries.len(), Sighting::default());
        }
        // Next to a seam, distances have to be taken the short way round.
        let (inner, sightings, mut seen) =
            (if row + 1 < self.torus.rows { columns - 2 } else { 0 }, &mut self.sightings[..], 0);
        for entry in row_entries {
            let (spot, mut sighting) = (entries[entry], Sighting { entry: entry as u32, above: 0, bits: AWKWARD });
            let left = whole(spot.place()[0]).wrapping_sub(1);
            if left < inner {
                let (beside, over) =
                    (entry + 1..here[left + 3] as usize, above[left] as usize..above[left + 3] as usize);
                if (beside.end - beside.start <= 4) & (over.end - over.start <= 8) {
                    sighting.above = over.start as u32;
                    sighting.bits = spot.overlaps_first(entries, beside, None)
                        | spot.overlaps_first(entries, over.clone(), None) << 4;
                    if over.end - over.start > 4 {
                        sighting.bits |= spot.overlaps_first(entries, over.start + 4..over.end, None) << 8;
                    }
                }
            }
            sightings[seen] = sighting;
            seen += usize::from(sighting.bits != 0);
        }
        seen
    }

    /// For an entry in a crowd, or next to a seam.
    fn find_pairs_with_care(&mut self, entry: usize, row: usize, pairs: &mut Vec<(u32, u32)>) {
        let (Torus { columns, rows, size, .. }, spot, mut room) = (self.torus, self.entries[entry], self.most_finds);
        let (column, here, above) = (whole(spot.place()[0]), row * columns, wrapped(row + 1, rows) * columns);
        let (left, right) = (wrapped(column + columns - 1, columns), wrapped(column + 1, columns));
        for cell in [here + column, here + right, above + left, above + column, above + right] {
            let first = if cell == here + column { entry + 1 } else { self.starts[cell] as usize };
            spot.scan(&self.entries, first..self.starts[cell + 1] as usize, size, &mut room, |other| {
                pairs.push((spot.slot(), other))
            });
        }
        self.crowded |= room == 0;
    }

    fn find_small_pairs_of(&mut self, seekers: &[u32], pairs: &mut Vec<(u32, u32)>) {
        for &slot in seekers {
            if (self.listing(slot).entry as usize) < self.small {
                self.pair_up(self.staged[slot as usize - self.first], pairs);
            }
        }
        pairs.retain(|&(slot, other)| slot < other || seekers.binary_search(&other).is_err());
    }

    /// Adds the pairs of `spot` and what it finds.
    fn pair_up(&mut self, spot: Spot, pairs: &mut Vec<(u32, u32)>) {
        let mut found = std::mem::take(&mut self.found);
        self.search(spot, &mut found);
        pairs.extend(found.drain(..).map(|other| (spot.slot(), other)));
        self.found = found;
    }
}
