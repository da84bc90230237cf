//! Finds the balls whose envelopes overlap.
//!
//! An envelope no wider than a cell is *small*: it is listed once, by a counting sort on its centre's cell, and can
//! only meet those of the cells around. The rest are *large*, and listed in every cell that they cover, or, if that is
//! much of the table, in none, to be tested by every search. Tests run four at a time in `f32`, in units of cells, and
//! err on the side of a false alarm.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use wide::f32x4;

use super::{
    Circle,
    cells::{Block, Cover, Torus, whole, wrapped},
};
use crate::space::{Period, greater};

const CELLS_PER_BALL: usize = 3;
/// A search gives up after this many finds, or after its share of `MOST_PAIRS`, whichever is more. Only a crowd on one
/// spot comes near it.
const FEWEST_FINDS: usize = 48;
const MOST_PAIRS: usize = 2_000_000;
/// An envelope that covers more than one cell in this many is tested by every search instead.
const EVERYWHERE: usize = 4;
/// How far, in cells, a small envelope that has been replaced may hang over the cell that lists it.
const OVERHANG: f32 = 0.6;
const UNLISTED: u32 = u32::MAX;

/// A ball's envelope on the torus.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
struct Spot {
    place: [f32; 2],
    reach: f32,
    slot: u32,
}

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
    most_finds: usize,
    /// Set when a search has given up.
    pub crowded: bool,
}

/// A spot, spread over four lanes for testing against others.
struct Probe {
    place: [f32x4; 2],
    reach: f32x4,
    size: [f32x4; 2],
}

impl Probe {
    #[inline(always)]
    fn new(spot: Spot, torus: &Torus) -> Self {
        let splat = |[x, y]: [f32; 2]| [f32x4::splat(x), f32x4::splat(y)];
        Self { place: splat(spot.place), reach: f32x4::splat(spot.reach), size: splat(torus.size) }
    }

    /// A bit for each of four spots that overlaps this one.
    #[inline(always)]
    fn test(&self, spots: [Spot; 4]) -> u32 {
        let [x, y, reach, _] = f32x4::transpose(bytemuck::cast(spots));
        let (x, y) = ((x - self.place[0]).abs(), (y - self.place[1]).abs());
        let (x, y, reach) = (x.fast_min(self.size[0] - x), y.fast_min(self.size[1] - y), reach + self.reach);
        (x * x + y * y).simd_le(reach * reach).to_bitmask()
    }

    /// Visits the slots of the entries in `range` that overlap this one, while `room` lasts.
    #[inline(always)]
    fn scan(&self, entries: &[Spot], range: Range<usize>, room: &mut usize, mut visit: impl FnMut(u32)) {
        let mut first = range.start;
        loop {
            let four: &[Spot; 4] = entries[first..].first_chunk().expect("the entries are padded");
            let mut bits = self.test(*four) & ((1 << (range.end - first).min(4)) - 1);
            while bits != 0 {
                visit(four[bits.trailing_zeros() as usize % 4].slot);
                *room = room.saturating_sub(1);
                bits &= bits - 1;
            }
            first += 4;
            if first >= range.end || *room == 0 {
                return;
            }
        }
    }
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
        Spot { place: self.torus.locate(envelope.centre), reach, slot: slot as u32 }
    }

    /// Takes a slot's envelope. Every slot needs one before the sort.
    #[inline(always)]
    pub fn stage(&mut self, slot: usize, envelope: Circle) {
        self.staged[slot] = self.spot(slot, envelope);
    }

    /// Sorts the staged envelopes into their cells.
    pub fn sort(&mut self) {
        let (cells, columns) = (self.torus.cells(), self.torus.columns);
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        self.entries.resize(self.staged.len() + 4, Spot::default());
        self.listings.resize(self.staged.len(), Listing::default());
        let (starts, entries) = (&mut self.starts[..], &mut self.entries[..]);
        for (spot, listing) in self.staged.iter().zip(&mut self.listings) {
            let (column, row) = (whole(spot.place[0]), whole(spot.place[1]));
            // A place that is not a number would fail this test too.
            let small = spot.reach + 0.0 * (spot.place[0] + spot.place[1]) <= 0.5;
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
        self.entries[..self.staged.len()].iter().map(|spot| spot.slot)
    }

    /// Lists the large envelopes, and adds to `pairs`, once each, the slots of any two envelopes that overlap. Given
    /// `seekers`, in ascending order, it may leave out the pairs that hold none of them.
    pub fn find_pairs(&mut self, seekers: Option<&[u32]>, pairs: &mut Vec<(u32, u32)>) {
        match seekers {
            None => self.find_small_pairs(pairs),
            Some(seekers) => self.find_small_pairs_of(seekers, pairs),
        }
        for entry in self.small..self.staged.len() {
            let spot = self.entries[entry];
            self.search(spot, |other| pairs.push((spot.slot, other)));
            self.list_large(spot);
        }
    }

    /// Each entry looks along its own row and at the row above.
    fn find_small_pairs(&mut self, pairs: &mut Vec<(u32, u32)>) {
        let (torus, entries) = (self.torus, &self.entries[..]);
        let columns = torus.columns;
        for row in 0..torus.rows {
            let starts = |row: usize| &self.starts[row * columns..][..=columns];
            let (here, above) = (starts(row), starts(wrapped(row + 1, torus.rows)));
            for entry in here[0] as usize..here[columns] as usize {
                let spot = entries[entry];
                let (probe, column, mut room) = (Probe::new(spot, &torus), whole(spot.place[0]), self.most_finds);
                let mut add = |other| pairs.push((spot.slot, other));
                let (left, right) = (column.saturating_sub(1), (column + 2).min(columns));
                probe.scan(entries, entry + 1..here[right] as usize, &mut room, &mut add);
                probe.scan(entries, above[left] as usize..above[right] as usize, &mut room, &mut add);
                if right - left < 3 {
                    let over_seam: &[_] = if column == 0 { &[(above, columns - 1)] } else { &[(here, 0), (above, 0)] };
                    for &(starts, column) in over_seam {
                        probe.scan(entries, starts[column] as usize..starts[column + 1] as usize, &mut room, &mut add);
                    }
                }
                self.crowded |= room == 0;
            }
        }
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
        let fits = |axis: usize| (spot.place[axis] - f32::from(cell[axis]) - 0.5).abs() + spot.reach <= 0.5 + OVERHANG;
        if (entry as usize) < self.small && fits(0) & fits(1) {
            self.entries[entry as usize] = spot;
        } else {
            self.relist(entry, spot);
        }
    }

    fn relist(&mut self, entry: u32, spot: Spot) {
        match (entry as usize).checked_sub(self.small).and_then(|index| self.large.get_mut(index)) {
            Some((old, block)) if self.torus.holds(*block, self.torus.block(spot.place, [spot.reach; 2])) => {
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
            spot.reach = f32::NAN;
        }
    }

    fn list_large(&mut self, spot: Spot) {
        let mut block = self.torus.block(spot.place, [spot.reach; 2]);
        let index = self.large.len();
        if block.cells() * EVERYWHERE > self.torus.cells() {
            block = self.torus.block([0.0; 2], self.torus.size);
            self.everywhere.push(index as u32);
        } else {
            self.cover.insert(&self.torus, block, index);
        }
        self.large.push((spot, block));
        self.listings[spot.slot as usize].entry = (self.small + index) as u32;
    }

    #[inline(always)]
    fn search(&mut self, spot: Spot, mut visit: impl FnMut(u32)) {
        let block = self.torus.block(spot.place, [spot.reach + OVERHANG; 2]);
        // A giant has a right to as many neighbours as fit in its cells.
        let mut room = self.most_finds + 8 * block.cells();
        let (probe, mut near_large) = (Probe::new(spot, &self.torus), !self.everywhere.is_empty());
        let (starts, entries) = (&self.starts[..], &self.entries[..]);
        self.torus.runs(block, |cells| {
            probe.scan(entries, starts[cells.start] as usize..starts[cells.end] as usize, &mut room, &mut visit);
            near_large |= self.cover.may_list(cells);
        });
        if near_large {
            room = self.search_large(spot, room, &mut visit);
        }
        self.crowded |= room == 0;
    }

    /// Returns how much of `room` is left.
    fn search_large(&mut self, spot: Spot, mut room: usize, visit: &mut dyn FnMut(u32)) -> usize {
        let probe = Probe::new(spot, &self.torus);
        let mut test = |index: usize| {
            let other = self.large[index].0;
            if probe.test([other; 4]) != 0 {
                visit(other.slot);
                room = room.saturating_sub(1);
            }
            room > 0
        };
        self.cover.search(&self.torus, self.torus.block(spot.place, [spot.reach; 2]), &mut test);
        self.everywhere.iter().all(|&index| test(index as usize));
        room
    }

    /// Reads what replacing a slot's envelope will read, and returns a sum of it. Reading ahead for several slots lets
    /// their cache misses overlap; wasm has no instruction that only fetches.
    #[inline(always)]
    pub fn read_ahead(&self, slot: usize) -> u32 {
        let [column, row] = self.listings[slot].cell.map(usize::from);
        let start = |row: usize| self.starts.get(row.wrapping_mul(self.torus.columns).wrapping_add(column));
        let entry = |row| start(row).map_or(0, |&start| self.entries[start as usize].slot);
        entry(row.wrapping_sub(1)) ^ entry(row) ^ entry(row + 1)
    }
}
