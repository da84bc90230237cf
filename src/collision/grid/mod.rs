//! Finds the balls whose swept bounds overlap.
//!
//! A swept bound no wider than a cell is *small*: it is listed once, by a counting sort on its centre's cell, and can
//! only meet those of the cells around. The rest are *large*, and listed in every cell that they cover, or, if that is
//! much of the table, in none, to be tested by every search. Tests run four at a time in `f32`, in units of cells, and
//! err on the side of a false alarm.

mod pairs;
mod search;
mod spot;

use std::ops::Range;

use glam::DVec2;

use self::{pairs::Sighting, spot::Spot};
use super::{
    Circle,
    cells::{Block, Cover, Torus, whole},
};
use crate::{
    math::{greater, read_ahead},
    space::Period,
    tuning::broad_phase::{
        BALLS_PER_RELISTING, CELLS_PER_BALL, EVERYWHERE, FEWEST_FINDS, FEWEST_RELISTINGS, MOST_LAYERS, MOST_PAIRS,
    },
};

/// How far, in cells, a small swept bound that has been replaced may hang over the cell that lists it.
const OVERHANG: f32 = 0.6;
const UNLISTED: u32 = u32::MAX;

/// Where a slot's swept bound is kept.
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
    /// The lowest slot that it lists. `staged` and `listings` go by slot from there.
    first: usize,
    /// Until they are sorted.
    staged: Vec<Spot>,
    /// In the order of their cells, with the large ones last.
    entries: Vec<Spot>,
    small: usize,
    /// Each cell's first entry.
    starts: Vec<u32>,
    listings: Vec<Listing>,
    large: Vec<(Spot, Block)>,
    /// How many of those it takes to sort anew.
    most_large: usize,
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

impl Grid {
    /// Starts over, for the balls in `slots`, which spread over `extent`, most with swept bounds of at most `radius`.
    pub fn begin(&mut self, slots: Range<usize>, radius: f64, extent: DVec2, period: Period) {
        let count = slots.len();
        self.first = slots.start;
        self.torus = Torus::new(2.0 * radius, extent, CELLS_PER_BALL * count, period);
        self.reach_scale = greater(self.torus.scale.x, self.torus.scale.y);
        self.most_finds = FEWEST_FINDS.max(MOST_PAIRS / count.max(1));
        self.staged.resize(count, Spot::default());
        self.forget_large();
    }

    #[inline(always)]
    fn spot(&self, slot: usize, bound: Circle) -> Spot {
        let reach = (bound.radius * self.reach_scale) as f32 + self.torus.rounding;
        Spot::new(self.torus.locate(bound.centre), reach, slot)
    }

    /// For a slot that it does not list, a blank.
    #[inline(always)]
    fn listing(&self, slot: u32) -> Listing {
        self.listings.get((slot as usize).wrapping_sub(self.first)).copied().unwrap_or_default()
    }

    /// Takes a slot's swept bound. Every slot needs one before the sort.
    #[inline(always)]
    pub fn stage(&mut self, slot: usize, bound: Circle) {
        self.staged[slot - self.first] = self.spot(slot, bound);
    }

    /// Sorts the staged swept bounds into their cells.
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
        self.most_large =
            2 * (self.staged.len() - self.small) + self.staged.len() / BALLS_PER_RELISTING + FEWEST_RELISTINGS;
    }

    /// The slots in the order of their cells, as of the latest sort.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.entries[..self.staged.len()].iter().map(|spot| spot.slot())
    }

    /// Adds to `found` the slots whose swept bounds overlap that of a `slot` which it does not list.
    pub fn find(&mut self, slot: usize, bound: Circle, found: &mut Vec<u32>) {
        self.search(self.spot(slot, bound), found);
    }

    /// Gives `slot` a new swept bound, and adds to `found` the other slots whose swept bounds overlap it. If `widening`, it
    /// can still be found by the old one as well.
    #[inline(always)]
    pub fn replace(&mut self, slot: usize, bound: Circle, widening: bool, found: &mut Vec<u32>) {
        let mut spot = self.spot(slot, bound);
        let Listing { entry, cell } = self.listing(slot as u32);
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
        if self.large.len() > self.most_large {
            self.sort_again();
        }
    }

    /// Sorts the swept bounds as they are now, which clears out the listings that they have left behind.
    #[cold]
    #[inline(never)]
    fn sort_again(&mut self) {
        for (index, &Listing { entry, .. }) in self.listings.iter().enumerate() {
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

    fn forget_large(&mut self) {
        self.large.clear();
        self.cover.clear(&self.torus);
        self.everywhere.clear();
    }

    pub fn remove(&mut self, slot: usize) {
        let entry = std::mem::replace(&mut self.listings[slot - self.first].entry, UNLISTED);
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
        self.listings[spot.slot() as usize - self.first].entry = (self.small + index) as u32;
    }

    /// Like `read_ahead`, for `slots` that all lie in the rows from that of one of `ends` to that of the other.
    pub fn read_rows(&self, ends: [u32; 2], slots: &[u32]) {
        read_ahead(slots.iter().map(|&slot| self.listing(slot).entry));
        let ([first, last], columns) = (ends.map(|slot| usize::from(self.listing(slot).cell[1])), self.torus.columns);
        let starts = self.starts.get(first * columns..=(last + 3).min(self.torus.rows) * columns).unwrap_or_default();
        if let [first, .., last] = *starts {
            read_ahead(starts.iter().copied().step_by(16));
            read_ahead(self.entries[first as usize..last as usize].iter().step_by(4).map(Spot::slot));
        }
    }

    /// Brings into the cache what replacing the swept bounds of `slots` will read.
    pub fn read_ahead(&self, slots: &[u32]) {
        let columns = self.torus.columns;
        let cell = |&slot: &u32| {
            let [column, row] = self.listing(slot).cell.map(usize::from);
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
