//! Finds the balls whose envelopes overlap.
//!
//! An envelope no wider than a cell is *small*: it is listed once, by a counting sort on its centre's cell, and can
//! only meet those of the cells around. The rest are *large*, and listed in every cell that they cover, or, if that is
//! much of the table, in none, to be tested by every search. Tests run four at a time in `f32`, in units of cells, and
//! err on the side of a false alarm.

use std::ops::Range;

use glam::DVec2;
use wide::f32x4;

use super::{
    Circle,
    cells::{Block, Cover, Torus, wrapped},
};
use crate::space::Period;

const CELLS_PER_BALL: usize = 3;
/// A search gives up after this many finds, or after its share of `MOST_PAIRS`, whichever is more. Only a crowd on one
/// spot comes near it.
const FEWEST_FINDS: usize = 48;
const MOST_PAIRS: usize = 2_000_000;
/// An envelope that covers more than one cell in this many is tested by every search instead.
const EVERYWHERE: usize = 4;
/// Entries are read this far past their end.
const PADDING: usize = 8;
const UNLISTED: u32 = u32::MAX;

/// An envelope on the torus.
#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    x: f32,
    y: f32,
    reach: f32,
}

#[derive(Clone, Copy, Debug)]
struct Large {
    spot: Spot,
    slot: u32,
    block: Block,
}

/// The small envelopes, in the order of their cells.
#[derive(Clone, Debug, Default)]
struct Entries {
    x: Vec<f32>,
    y: Vec<f32>,
    reach: Vec<f32>,
    slot: Vec<u32>,
    cell: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    torus: Torus,
    /// Turns a radius into cells, and covers the rounding of a place to `f32`.
    reach_scale: f64,
    rounding: f32,
    /// Each slot's envelope and cell, until they are sorted.
    staged: Vec<(Spot, u32)>,
    /// Each cell's first entry.
    starts: Vec<u32>,
    entries: Entries,
    small: usize,
    /// Each slot's entry, or `small` more than its index in `large`.
    listing: Vec<u32>,
    large: Vec<Large>,
    cover: Cover,
    everywhere: Vec<u32>,
    most_finds: usize,
    /// Set when a search has given up.
    pub crowded: bool,
}

impl Spot {
    const NOWHERE: Self = Self { x: f32::INFINITY, y: 0.0, reach: 0.0 };

    fn place(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }

    #[inline]
    fn meets(self, other: Self, size: [f32; 2]) -> bool {
        let around = |distance: f32, size: f32| if distance + distance > size { size - distance } else { distance };
        let (x, y) = (around((self.x - other.x).abs(), size[0]), around((self.y - other.y).abs(), size[1]));
        x * x + y * y <= (self.reach + other.reach) * (self.reach + other.reach)
    }
}

impl Entries {
    #[inline]
    fn set(&mut self, entry: usize, spot: Spot) {
        (self.x[entry], self.y[entry], self.reach[entry]) = (spot.x, spot.y, spot.reach);
    }

    #[inline]
    fn spot(&self, entry: usize) -> Spot {
        Spot { x: self.x[entry], y: self.y[entry], reach: self.reach[entry] }
    }

    /// A bit for each of the four entries from `first` on that meets `spot`.
    #[inline]
    #[allow(clippy::disallowed_methods, reason = "the sign of a zero is lost in its square")]
    fn test_four(&self, first: usize, spot: Spot, size: [f32; 2]) -> u32 {
        let load = |values: &[f32]| f32x4::from_array(values[first..first + 4].try_into().expect("four values"));
        let around = |values: &[f32], from: f32, size: f32| {
            let distance = (load(values) - from).abs();
            distance.fast_min(size - distance)
        };
        let (x, y) = (around(&self.x, spot.x, size[0]), around(&self.y, spot.y, size[1]));
        let reach = load(&self.reach) + spot.reach;
        (x * x + y * y).simd_le(reach * reach).to_bitmask()
    }

    /// Adds to `found` the slots of the entries in `range` that meet `spot`, until it is `full` long.
    #[inline]
    fn test<T>(&self, range: Range<usize>, spot: Spot, size: [f32; 2], found: &mut Finds<T, impl Fn(u32) -> T>) {
        let mut first = range.start;
        loop {
            let mut bits = self.test_four(first, spot, size) & ((1 << (range.end - first).min(4)) - 1);
            while bits != 0 {
                found.add(self.slot[first + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
            first += 4;
            if first >= range.end || found.is_full() {
                return;
            }
        }
    }
}

/// Where a search puts what it finds.
struct Finds<'a, T, F> {
    list: &'a mut Vec<T>,
    full: usize,
    make: F,
}

impl<T, F: Fn(u32) -> T> Finds<'_, T, F> {
    #[inline]
    fn add(&mut self, slot: u32) {
        self.list.push((self.make)(slot));
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.list.len() >= self.full
    }
}

impl Grid {
    /// Starts over, for `count` balls that spread over `extent`, most with envelopes of at most `radius`.
    pub fn begin(&mut self, count: usize, radius: f64, extent: DVec2, period: Period) {
        self.torus = Torus::new(2.0 * radius, extent, CELLS_PER_BALL * count, period);
        self.reach_scale = self.torus.scale.max_element();
        self.rounding = 4.0 * f32::EPSILON * self.torus.size().max_element() as f32;
        self.most_finds = FEWEST_FINDS.max(MOST_PAIRS / count.max(1));
        self.staged.clear();
        self.staged.reserve(count);
        self.starts.clear();
        self.starts.resize(self.torus.cells() + 2, 0);
        self.large.clear();
        self.cover.clear();
        self.everywhere.clear();
    }

    #[inline]
    fn spot(&self, envelope: Circle) -> Spot {
        let place = self.torus.locate(envelope.centre);
        Spot {
            x: place.x as f32,
            y: place.y as f32,
            reach: (envelope.radius * self.reach_scale) as f32 + self.rounding,
        }
    }

    fn size(&self) -> [f32; 2] {
        self.torus.size().as_vec2().to_array()
    }

    /// Takes the envelope of the next slot.
    #[inline]
    pub fn stage(&mut self, envelope: Circle) {
        let spot = self.spot(envelope);
        let (column, row) = self.torus.cell_at(spot.place());
        // Large envelopes sort after every cell.
        let cell = if spot.reach <= 0.5 { row * self.torus.columns + column } else { self.torus.cells() };
        self.starts[cell] += 1;
        self.staged.push((spot, cell as u32));
    }

    /// Sorts the staged envelopes into their cells.
    pub fn sort(&mut self) {
        let Self { staged, starts, entries, listing, .. } = self;
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for values in [&mut entries.x, &mut entries.y, &mut entries.reach] {
            values.resize(staged.len() + PADDING, 0.0);
        }
        for values in [&mut entries.slot, &mut entries.cell, listing] {
            values.resize(staged.len(), 0);
        }
        for (slot, &(spot, cell)) in staged.iter().enumerate().rev() {
            starts[cell as usize] -= 1;
            let entry = starts[cell as usize] as usize;
            entries.set(entry, spot);
            (entries.slot[entry], entries.cell[entry], listing[slot]) = (slot as u32, cell, entry as u32);
        }
        self.small = self.starts[self.torus.cells()] as usize;
    }

    /// The slots in the order of their cells, as of the latest sort.
    pub fn order(&mut self) -> &mut [u32] {
        &mut self.entries.slot
    }

    /// Lists the large envelopes, and adds to `pairs`, once each, the slots of any two envelopes that overlap. It may
    /// leave out pairs in which neither slot is in `seekers`, if that is given.
    pub fn find_pairs(&mut self, seekers: Option<&[u32]>, pairs: &mut Vec<(u32, u32)>) {
        match seekers {
            None => self.find_small_pairs(pairs),
            Some(seekers) => self.find_small_pairs_of(seekers, pairs),
        }
        for entry in self.small..self.staged.len() {
            let (slot, spot) = (self.entries.slot[entry], self.entries.spot(entry));
            self.search(spot, pairs, |other| (slot, other));
            self.list_large(slot as usize, spot);
        }
    }

    /// Each entry looks along its own row and at the row above.
    fn find_small_pairs(&mut self, pairs: &mut Vec<(u32, u32)>) {
        let Torus { columns, rows, .. } = self.torus;
        let (entries, size) = (&self.entries, self.size());
        let start = |cell: usize| self.starts[cell] as usize;
        for row in 0..rows {
            let (here, above) = (row * columns, wrapped(row + 1, rows) * columns);
            for entry in start(here)..start(here + columns) {
                let (slot, spot) = (entries.slot[entry], entries.spot(entry));
                let column = entries.cell[entry] as usize - here;
                let mut found = Finds { full: pairs.len() + self.most_finds, list: pairs, make: |other| (slot, other) };
                let mut test = |range| entries.test(range, spot, size, &mut found);
                let (left, right) = (column.saturating_sub(1), (column + 2).min(columns));
                test(entry + 1..start(here + right));
                test(start(above + left)..start(above + right));
                if column == 0 {
                    test(start(above + columns - 1)..start(above + columns));
                } else if column == columns - 1 {
                    test(start(here)..start(here + 1));
                    test(start(above)..start(above + 1));
                }
                self.crowded |= found.is_full();
            }
        }
    }

    /// `seekers` is in ascending order.
    fn find_small_pairs_of(&mut self, seekers: &[u32], pairs: &mut Vec<(u32, u32)>) {
        for &slot in seekers {
            let entry = self.listing[slot as usize] as usize;
            if entry < self.small {
                self.search(self.entries.spot(entry), pairs, |other| (slot, other));
            }
        }
        pairs.retain(|&(slot, other)| slot < other || seekers.binary_search(&other).is_err());
    }

    /// Gives `slot` a new envelope, and adds to `found` the slots whose envelopes overlap it, its own included.
    #[inline]
    pub fn replace(&mut self, slot: usize, envelope: Circle, found: &mut Vec<u32>) {
        let spot = self.spot(envelope);
        let entry = self.listing[slot] as usize;
        if entry < self.small && self.stays_small(self.entries.cell[entry], spot) {
            self.entries.set(entry, spot);
        } else if let Some(large) = entry.checked_sub(self.small).and_then(|index| self.large.get_mut(index))
            && self.torus.holds(large.block, self.torus.block(spot.place(), DVec2::splat(spot.reach.into())))
        {
            large.spot = spot;
        } else {
            self.remove(slot);
            self.list_large(slot, spot);
        }
        self.search(spot, found, |other| other);
    }

    /// Whether `spot` keeps within half a cell of `cell`, as searches take for granted.
    #[inline]
    fn stays_small(&self, cell: u32, spot: Spot) -> bool {
        let columns = self.torus.columns as u32;
        let within = |place: f32, first: u32| (place - first as f32 - 0.5).abs() + spot.reach <= 1.0;
        within(spot.x, cell % columns) && within(spot.y, cell / columns)
    }

    pub fn remove(&mut self, slot: usize) {
        let entry = std::mem::replace(&mut self.listing[slot], UNLISTED) as usize;
        match entry.checked_sub(self.small) {
            None => self.entries.set(entry, Spot::NOWHERE),
            Some(index) => self.large.get_mut(index).into_iter().for_each(|large| large.spot = Spot::NOWHERE),
        }
    }

    fn list_large(&mut self, slot: usize, spot: Spot) {
        let mut block = self.torus.block(spot.place(), DVec2::splat(spot.reach.into()));
        let index = self.large.len();
        if block.columns * block.rows * EVERYWHERE > self.torus.cells() {
            block = self.torus.block(DVec2::ZERO, self.torus.size());
            self.everywhere.push(index as u32);
        } else {
            self.cover.insert(&self.torus, block, index);
        }
        self.large.push(Large { spot, slot: slot as u32, block });
        self.listing[slot] = (self.small + index) as u32;
    }

    #[inline]
    fn search<T>(&mut self, spot: Spot, list: &mut Vec<T>, make: impl Fn(u32) -> T) {
        let (size, reach) = (self.size(), DVec2::splat(spot.reach.into()));
        let block = self.torus.block(spot.place(), reach + 0.5);
        // A giant has a right to as many neighbours as fit in its cells.
        let mut found = Finds { full: list.len() + self.most_finds + 8 * block.columns * block.rows, list, make };
        self.torus.runs(block, |cells| {
            let range = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
            self.entries.test(range, spot, size, &mut found);
        });
        let mut test = |index: usize| {
            let large = &self.large[index];
            if large.spot.meets(spot, size) {
                found.add(large.slot);
            }
            !found.is_full()
        };
        self.cover.search(&self.torus, self.torus.block(spot.place(), reach), &mut test);
        self.everywhere.iter().all(|&index| test(index as usize));
        self.crowded |= found.is_full();
    }
}
