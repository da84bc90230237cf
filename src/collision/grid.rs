//! Finds the balls whose envelopes overlap.
//!
//! An envelope no wider than a cell is *small*: it is listed once, by a counting sort on its centre's cell, and can
//! only meet those of the cells around. The rest are *large*, and listed in every cell that they cover, or, if that is
//! much of the table, in none, to be tested by every search. Tests run four at a time in `f32`, in units of cells, and
//! err on the side of a false alarm.

use glam::DVec2;

use super::{
    Circle,
    cells::{Block, Cover, Torus, whole, wrapped},
    spot::Spot,
};
use crate::{
    math::{greater, read_ahead, set_bits},
    space::Period,
};

const CELLS_PER_BALL: usize = 3;
/// A search gives up after this many finds, or after its share of `MOST_PAIRS`, whichever is more. Only a crowd on one
/// spot comes near it.
const FEWEST_FINDS: usize = 48;
const MOST_PAIRS: usize = 2_000_000;
/// An envelope that covers more than one cell in this many is tested by every search instead.
const EVERYWHERE: usize = 4;
/// So is any, once the large ones cover the table this many times over.
const MOST_LAYERS: usize = 8;
/// How far, in cells, a small envelope that has been replaced may hang over the cell that lists it.
const OVERHANG: f32 = 0.6;
const UNLISTED: u32 = u32::MAX;
/// The bits of a sighting that has to be done again, the long way.
const AWKWARD: u32 = u32::MAX;

/// Where a slot's envelope is kept.
#[derive(Clone, Copy, Debug, Default)]
struct Listing {
    /// Its index in `entries`, or `small` more than its index in `large`.
    entry: u32,
    /// The column and row that list it.
    cell: [u16; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    torus: Torus,
    /// Turns a radius into cells.
    reach_scale: f64,
    /// By slot, until they are sorted.
    staged: Vec<Spot>,
    /// In the order of their cells, with the large ones last.
    entries: Vec<Spot>,
    small: usize,
    /// Each cell's first entry.
    starts: Vec<u32>,
    listings: Vec<Listing>,
    large: Vec<(Spot, Block)>,
    cover: Cover,
    everywhere: Vec<u32>,
    sightings: Vec<Sighting>,
    found: Vec<u32>,
    most_finds: usize,
    /// How many more tests it may make. With none left, it finds nothing.
    pub allowance: usize,
    /// Set when a search has given up.
    pub crowded: bool,
}

/// An entry that overlaps others, which are among the four after it (the low `bits`) and the eight from `above` on.
#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    entry: u32,
    above: u32,
    bits: u32,
}

impl Grid {
    /// Starts over, for `count` balls that spread over `extent`, most with envelopes of at most `radius`.
    pub fn begin(&mut self, count: usize, radius: f64, extent: DVec2, period: Period) {
        self.torus = Torus::new(2.0 * radius, extent, CELLS_PER_BALL * count, period);
        self.reach_scale = greater(self.torus.scale.x, self.torus.scale.y);
        self.most_finds = FEWEST_FINDS.max(MOST_PAIRS / count.max(1));
        self.staged.resize(count, Spot::default());
        self.large.clear();
        self.cover.clear(&self.torus);
        self.everywhere.clear();
    }

    #[inline(always)]
    fn spot(&self, slot: usize, envelope: Circle) -> Spot {
        let reach = (envelope.radius * self.reach_scale) as f32 + self.torus.rounding;
        Spot::new(self.torus.locate(envelope.centre), reach, slot)
    }

    /// Takes a slot's envelope. Every slot needs one before the sort.
    #[inline(always)]
    pub fn stage(&mut self, slot: usize, envelope: Circle) {
        self.staged[slot] = self.spot(slot, envelope);
    }

    /// Sorts the staged envelopes into their cells.
    #[inline(never)]
    pub fn sort(&mut self) {
        let (cells, columns) = (self.torus.cells(), self.torus.columns);
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        self.entries.resize(self.staged.len() + 8, Spot::default());
        self.listings.resize(self.staged.len(), Listing::default());
        let (starts, entries) = (&mut self.starts[..], &mut self.entries[..]);
        for (spot, listing) in self.staged.iter().zip(&mut self.listings) {
            let (column, row) = (whole(spot.place()[0]), whole(spot.place()[1]));
            // A place that is not a number would fail this test too.
            let small = spot.reach() + 0.0 * (spot.place()[0] + spot.place()[1]) <= 0.5;
            let cell = if small { row * columns + column } else { cells };
            starts[cell] += 1;
            *listing = Listing { entry: cell as u32, cell: [column as u16, row as u16] };
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for (spot, listing) in self.staged.iter().zip(&mut self.listings).rev() {
            let start = &mut starts[listing.entry as usize];
            *start -= 1;
            (entries[*start as usize], listing.entry) = (*spot, *start);
        }
        self.small = starts[cells] as usize;
    }

    /// The slots in the order of their cells, as of the latest sort.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.entries[..self.staged.len()].iter().map(|spot| spot.slot())
    }

    /// Lists the large envelopes, and adds to `pairs`, once each, the slots of any two envelopes that overlap. Given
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

    /// Each entry looks along its own row and at the row above.
    fn find_small_pairs(&mut self, pairs: &mut Vec<(u32, u32)>) {
        for row in 0..self.torus.rows {
            let seen = self.sight_row(row);
            for index in 0..seen {
                let Sighting { entry, above, mut bits } = self.sightings[index];
                if bits == AWKWARD {
                    self.find_pairs_with_care(entry as usize, row, pairs);
                    continue;
                }
                let slot = |entry: u32| self.entries[entry as usize].slot();
                while bits != 0 {
                    let bit = bits.trailing_zeros();
                    pairs.push((
                        slot(entry),
                        slot(if bit < 4 { entry + 1 } else { above.wrapping_sub(4) }.wrapping_add(bit)),
                    ));
                    bits &= bits - 1;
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
            if (self.listings[slot as usize].entry as usize) < self.small {
                self.pair_up(self.staged[slot as usize], pairs);
            }
        }
        pairs.retain(|&(slot, other)| slot < other || seekers.binary_search(&other).is_err());
    }

    /// Gives `slot` a new envelope, and adds to `found` the other slots whose envelopes overlap it. If `widening`, it can
    /// still be found by the old one as well.
    #[inline(always)]
    pub fn replace(&mut self, slot: usize, envelope: Circle, widening: bool, found: &mut Vec<u32>) {
        let mut spot = self.spot(slot, envelope);
        let Listing { entry, cell } = self.listings[slot];
        // Out of the way of its own search.
        let old = self.hide(entry);
        self.search(spot, found);
        if let Some(old) = old.filter(|_| widening) {
            spot = old.widened(spot, self.torus.size);
        }
        let fits =
            |axis: usize| (spot.place()[axis] - f32::from(cell[axis]) - 0.5).abs() + spot.reach() <= 0.5 + OVERHANG;
        if (entry as usize) < self.small && fits(0) & fits(1) {
            self.entries[entry as usize] = spot;
        } else {
            self.relist(entry, spot);
        }
    }

    fn relist(&mut self, entry: u32, spot: Spot) {
        match (entry as usize).checked_sub(self.small).and_then(|index| self.large.get_mut(index)) {
            Some((old, block)) if self.torus.holds(*block, self.torus.block(spot.place(), [spot.reach(); 2])) => {
                *old = spot
            }
            _ => self.list_large(spot),
        }
    }

    pub fn remove(&mut self, slot: usize) {
        let entry = std::mem::replace(&mut self.listings[slot].entry, UNLISTED);
        self.hide(entry);
    }

    /// Returns what it has hidden.
    #[inline(always)]
    fn hide(&mut self, entry: u32) -> Option<Spot> {
        let spot = match (entry as usize).checked_sub(self.small) {
            None => self.entries.get_mut(entry as usize),
            Some(index) => self.large.get_mut(index).map(|(spot, _)| spot),
        };
        spot.map(|spot| std::mem::replace(spot, Spot::HIDDEN))
    }

    fn list_large(&mut self, spot: Spot) {
        let mut block = self.torus.block(spot.place(), [spot.reach(); 2]);
        let index = self.large.len();
        if block.cells() * EVERYWHERE > self.torus.cells() || self.cover.len() > MOST_LAYERS * self.torus.cells() {
            block = self.torus.block([0.0; 2], self.torus.size);
            self.everywhere.push(index as u32);
        } else {
            self.cover.insert(&self.torus, block, index);
        }
        self.large.push((spot, block));
        self.listings[spot.slot() as usize].entry = (self.small + index) as u32;
    }

    /// Adds to `found` the slots of the envelopes that overlap `spot`.
    #[inline(never)]
    fn search(&mut self, spot: Spot, found: &mut Vec<u32>) {
        let before = found.len();
        let near_large = self.glance(spot, found).unwrap_or_else(|| self.search_with_care(spot, found));
        if near_large | !self.everywhere.is_empty() {
            self.search_large(spot, found);
        }
        self.allowance = self.allowance.saturating_sub(found.len() - before + 2);
    }

    /// The search for small envelopes in its common case: within three rows, away from the seams, and in no crowd.
    /// Returns whether a large one may be near.
    #[inline(always)]
    fn glance(&self, spot: Spot, found: &mut Vec<u32>) -> Option<bool> {
        const RUN: usize = 16;
        let ([left, bottom, right, top], columns) = (spot.corners(OVERHANG), self.torus.columns);
        let inside = (left <= right) & (right < columns) & (bottom + 2 < self.torus.rows) & (top <= bottom + 2);
        if !inside | (self.allowance == 0) {
            return None;
        }
        let (mut bits, mut firsts, mut near_large) = (0_u64, [0; 4], false);
        for (row, first) in firsts[..3].iter_mut().enumerate() {
            let cells = (bottom + row) * columns + left..(bottom + row) * columns + right + 1;
            let run = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
            let mut hits = spot.overlaps_first(&self.entries, run.clone(), None);
            let mut done = 4;
            while run.start + done < run.end {
                if done == RUN {
                    return None;
                }
                hits |= spot.overlaps_first(&self.entries, run.start + done..run.end, None) << done;
                done += 4;
            }
            (bits, *first) = (bits | u64::from(hits) << (row * RUN), run.start);
            near_large |= self.cover.may_list(cells);
        }
        for bit in set_bits(bits) {
            found.push(self.entries[firsts[bit / RUN % 4] + bit % RUN].slot());
        }
        Some(near_large)
    }

    /// The same, in any case.
    #[inline(never)]
    fn search_with_care(&mut self, spot: Spot, found: &mut Vec<u32>) -> bool {
        let block = self.torus.block(spot.place(), [spot.reach() + OVERHANG; 2]);
        let (mut room, mut near_large) = (self.room(block), false);
        if room > 0 {
            self.torus.runs(block, |cells| {
                let run = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
                spot.scan(&self.entries, run, self.torus.size, &mut room, |other| found.push(other));
                near_large |= self.cover.may_list(cells);
            });
        }
        self.allowance = self.allowance.saturating_sub(block.cells() / 4);
        self.crowded |= room == 0;
        near_large
    }

    /// How many envelopes a search of `block` may find. A giant has a right to as many neighbours as fit in its cells.
    fn room(&self, block: Block) -> usize {
        (self.most_finds + 8 * block.cells()).min(self.allowance)
    }

    #[inline(never)]
    fn search_large(&mut self, spot: Spot, found: &mut Vec<u32>) {
        let block = self.torus.block(spot.place(), [spot.reach(); 2]);
        let mut room = self.room(block);
        let mut test = |index: usize| {
            let other = self.large[index].0;
            if room > 0 && spot.overlaps(&[other; 4], Some(self.torus.size)) != 0 {
                found.push(other.slot());
                room -= 1;
            }
            room > 0
        };
        self.cover.search(&self.torus, block, &mut self.allowance, &mut test);
        self.allowance = self.allowance.saturating_sub(self.everywhere.len());
        self.everywhere.iter().all(|&index| test(index as usize));
        self.crowded |= room == 0;
    }

    /// Adds the pairs of `spot` and what it finds.
    fn pair_up(&mut self, spot: Spot, pairs: &mut Vec<(u32, u32)>) {
        let mut found = std::mem::take(&mut self.found);
        self.search(spot, &mut found);
        pairs.extend(found.drain(..).map(|other| (spot.slot(), other)));
        self.found = found;
    }

    /// Brings into the cache the rows of cells from that of one slot to that of another, and those beside them.
    pub fn read_rows(&self, ends: [u32; 2], slots: &[u32]) {
        read_ahead(slots.iter().map(|&slot| self.listings[slot as usize].entry));
        let ([first, last], columns) =
            (ends.map(|slot| usize::from(self.listings[slot as usize].cell[1])), self.torus.columns);
        let starts = self.starts.get(first * columns..=(last + 3).min(self.torus.rows) * columns).unwrap_or_default();
        if let [first, .., last] = *starts {
            read_ahead(starts.iter().copied().step_by(16));
            read_ahead(self.entries[first as usize..last as usize].iter().step_by(4).map(Spot::slot));
        }
    }

    /// Brings into the cache what replacing the envelopes of `slots` will read.
    pub fn read_ahead(&self, slots: &[u32]) {
        let columns = self.torus.columns;
        let cell = |&slot: &u32| {
            let [column, row] = self.listings[slot as usize].cell.map(usize::from);
            row.wrapping_mul(columns).wrapping_add(column)
        };
        let starts = |cell: usize| {
            [cell.wrapping_sub(columns), cell, cell.wrapping_add(columns)]
                .map(|cell| self.starts.get(cell).map_or(0, |&start| start))
        };
        let entries = |start: u32| {
            self.entries[(start as usize).saturating_sub(1)].slot() ^ self.entries[start as usize + 2].slot()
        };
        // Each of these needs the one before.
        read_ahead(slots.iter().map(|slot| cell(slot) as u32));
        read_ahead(slots.iter().map(|slot| starts(cell(slot)).into_iter().fold(0, |sum, start| sum ^ start)));
        read_ahead(slots.iter().map(|slot| starts(cell(slot)).into_iter().fold(0, |sum, start| sum ^ entries(start))));
    }
}
