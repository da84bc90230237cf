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
    math::{greater, read_ahead},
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
    /// `seekers`, in ascending order, it may leave out the pairs that hold none of them.
    pub fn find_pairs(&mut self, seekers: Option<&[u32]>, pairs: &mut Vec<(u32, u32)>) {
        match seekers {
            None if self.allowance == 0 => self.crowded = true,
            None => self.find_small_pairs(pairs),
            Some(seekers) => self.find_small_pairs_of(seekers, pairs),
        }
        self.allowance = self.allowance.saturating_sub(pairs.len());
        for entry in self.small..self.staged.len() {
            let spot = self.entries[entry];
            self.search(spot, |other| pairs.push((spot.slot(), other)));
            self.list_large(spot);
        }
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
                self.search(self.staged[slot as usize], |other| pairs.push((slot, other)));
            }
        }
        pairs.retain(|&(slot, other)| slot < other || seekers.binary_search(&other).is_err());
    }

    /// Gives `slot` a new envelope, and visits the other slots whose envelopes overlap it.
    #[inline(always)]
    pub fn replace(&mut self, slot: usize, envelope: Circle, mut visit: impl FnMut(usize)) {
        let spot = self.spot(slot, envelope);
        let Listing { entry, cell } = self.listings[slot];
        // Out of the way of its own search.
        self.hide(entry);
        self.search(spot, |other| visit(other as usize));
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

    #[inline(always)]
    fn hide(&mut self, entry: u32) {
        let spot = match (entry as usize).checked_sub(self.small) {
            None => self.entries.get_mut(entry as usize),
            Some(index) => self.large.get_mut(index).map(|(spot, _)| spot),
        };
        if let Some(spot) = spot {
            *spot = Spot::HIDDEN;
        }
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

    #[inline(always)]
    fn search(&mut self, spot: Spot, mut visit: impl FnMut(u32)) {
        let block = self.torus.block(spot.place(), [spot.reach() + OVERHANG; 2]);
        // A giant has a right to as many neighbours as fit in its cells.
        let granted = (self.most_finds + 8 * block.cells()).min(self.allowance);
        if granted == 0 {
            self.crowded = true;
            return;
        }
        let mut room = granted;
        let mut near_large = !self.everywhere.is_empty();
        let (starts, entries) = (&self.starts[..], &self.entries[..]);
        self.torus.runs(block, |cells| {
            spot.scan(
                entries,
                starts[cells.start] as usize..starts[cells.end] as usize,
                self.torus.size,
                &mut room,
                &mut visit,
            );
            near_large |= self.cover.may_list(cells);
        });
        if near_large {
            room = self.search_large(spot, room, &mut visit);
        }
        self.allowance = self.allowance.saturating_sub(granted - room + block.cells() / 4);
        self.crowded |= room == 0;
    }

    /// Returns how much of `room` is left.
    fn search_large(&mut self, spot: Spot, mut room: usize, visit: &mut dyn FnMut(u32)) -> usize {
        let mut test = |index: usize| {
            let other = self.large[index].0;
            if spot.overlaps(&[other; 4], Some(self.torus.size)) != 0 {
                visit(other.slot());
                room = room.saturating_sub(1);
            }
            room > 0
        };
        self.cover.search(
            &self.torus,
            self.torus.block(spot.place(), [spot.reach(); 2]),
            &mut self.allowance,
            &mut test,
        );
        self.allowance = self.allowance.saturating_sub(self.everywhere.len());
        self.everywhere.iter().all(|&index| test(index as usize));
        room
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
