//! Finds the balls whose swept bounds overlap.
//!
//! A swept bound no wider than a cell is *small*: it is listed once, by a counting sort on its centre's cell, and can
//! only meet those of the cells around. The rest are *large*, and listed in every cell that they cover, or, if that is
//! much of the table, in none, to be tested by every search. Tests run four at a time in `f32`, in units of cells, and
//! err on the side of a false alarm.

mod pairs;
mod search;
mod sort;
mod spot;
mod strip;

use std::ops::Range;

use glam::DVec2;

pub(crate) use self::{pairs::Toll, sort::Stager, strip::Strip};
use self::{sort::Span, spot::Spot};
use super::{
    Circle,
    cells::{Block, Cover, Torus},
};
use crate::{
    math::{greater, read_ahead},
    parallel::{COMMON, Parts},
    space::Period,
    tuning::broad_phase::{CELLS_PER_BALL, EVERYWHERE, FEWEST_FINDS, MOST_LAYERS, MOST_PAIRS},
};

/// How far, in cells, a small swept bound that has been replaced may hang over the cell that lists it.
const OVERHANG: f32 = 0.6;
const UNLISTED: u32 = u32::MAX;

/// Turns a circle into a spot.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    torus: Torus,
    /// Turns a radius into cells.
    reach: f64,
}

impl Scale {
    #[inline(always)]
    fn spot(&self, slot: usize, bound: Circle) -> Spot {
        Spot::new(self.torus.locate(bound.centre), (bound.radius * self.reach) as f32 + self.torus.rounding, slot)
    }

    #[inline(always)]
    fn is_large(&self, bound: Circle) -> bool {
        bound.radius * self.reach > 0.5
    }
}

/// The least key in a row.
pub(crate) fn key_of_row(row: usize) -> u32 {
    (row as u32) << 16
}

/// The column and row of a key.
#[inline(always)]
fn cell_of(key: u32) -> [usize; 2] {
    [key as u16 as usize, (key >> 16) as usize]
}

/// Whether the cell with this `key` may list `spot`.
#[inline(always)]
fn fits(spot: Spot, key: u32) -> bool {
    let (cell, place) = ([key as u16, (key >> 16) as u16], spot.place());
    let fits = |axis: usize| (place[axis] - f32::from(cell[axis]) - 0.5).abs() + spot.reach() <= 0.5 + OVERHANG;
    fits(0) & fits(1)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    scale: Scale,
    /// The lowest slot that it lists. `staged`, `keys` and `listings` go by slot from there.
    first: usize,
    /// Until they are sorted.
    staged: Vec<Spot>,
    /// In the order of their cells, with the large ones last.
    entries: Vec<Spot>,
    small: usize,
    /// Each cell's first entry.
    starts: Vec<u32>,
    /// The row and column of a small one's cell, as of the latest sort; `COMMON` for a large one.
    keys: Vec<u32>,
    /// Its index in `entries`, or `small` more than its index in `large`.
    listings: Vec<u32>,
    spans: Vec<Span>,
    /// How many each part of the sort has.
    shares: Parts<usize>,
    large: Vec<(Spot, Block)>,
    /// How many of those it takes to sort anew.
    most_large: usize,
    cover: Cover,
    everywhere: Vec<u32>,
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
        let torus = Torus::new(2.0 * radius, extent, CELLS_PER_BALL * count, period);
        self.scale = Scale { torus, reach: greater(torus.scale.x, torus.scale.y) };
        self.most_finds = FEWEST_FINDS.max(MOST_PAIRS / count.max(1));
        self.staged.resize(count, Spot::default());
        self.keys.resize(count, COMMON);
        self.forget_large();
    }

    pub fn rows(&self) -> usize {
        self.scale.torus.rows
    }

    /// Whether a swept bound is wider than a cell.
    #[inline(always)]
    pub fn is_large(&self, bound: Circle) -> bool {
        self.scale.is_large(bound)
    }

    #[inline(always)]
    fn key(&self, slot: u32) -> u32 {
        self.keys.get((slot as usize).wrapping_sub(self.first)).copied().unwrap_or(COMMON)
    }

    /// The slots in the order of their cells, as of the latest sort.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.entries[..self.staged.len()].iter().map(|spot| spot.slot())
    }

    /// Adds to `found` the slots whose swept bounds overlap that of a `slot` which it does not list.
    pub fn find(&mut self, slot: usize, bound: Circle, found: &mut Vec<u32>) {
        self.search(self.scale.spot(slot, bound), found);
    }

    /// Gives `slot` a new swept bound, and adds to `found` the other slots whose swept bounds overlap it.
    #[inline(always)]
    pub fn replace(&mut self, slot: usize, bound: Circle, found: &mut Vec<u32>) {
        let (spot, entry) = (self.scale.spot(slot, bound), self.listings[slot - self.first]);
        // Ahead of the search, so that both wait for memory at once.
        let stays = ((entry as usize) < self.small) & fits(spot, self.key(slot as u32));
        // Out of the way of its own search.
        self.hide(entry);
        self.search(spot, found);
        if stays {
            self.entries[entry as usize] = spot;
        } else {
            self.relist(entry, spot);
        }
    }

    fn relist(&mut self, entry: u32, spot: Spot) {
        match (entry as usize).checked_sub(self.small).and_then(|index| self.large.get_mut(index)) {
            Some((old, block))
                if self.scale.torus.holds(*block, self.scale.torus.block(spot.place(), [spot.reach(); 2])) =>
            {
                *old = spot
            }
            _ => self.list_large(spot),
        }
        if self.large.len() > self.most_large {
            self.sort_again();
        }
    }

    fn forget_large(&mut self) {
        self.large.clear();
        self.cover.clear(&self.scale.torus);
        self.everywhere.clear();
    }

    pub fn remove(&mut self, slot: usize) {
        let entry = std::mem::replace(&mut self.listings[slot - self.first], UNLISTED);
        self.hide(entry);
    }

    #[inline(always)]
    fn hide(&mut self, entry: u32) {
        let spot = match (entry as usize).checked_sub(self.small) {
            None => self.entries.get_mut(entry as usize),
            Some(index) => self.large.get_mut(index).map(|(spot, _)| spot),
        };
        spot.into_iter().for_each(|spot| *spot = Spot::HIDDEN);
    }

    fn list_large(&mut self, spot: Spot) {
        let mut block = self.scale.torus.block(spot.place(), [spot.reach(); 2]);
        let index = self.large.len();
        if block.cells() * EVERYWHERE > self.scale.torus.cells()
            || self.cover.len() > MOST_LAYERS * self.scale.torus.cells()
        {
            block = self.scale.torus.block([0.0; 2], self.scale.torus.size);
            self.everywhere.push(index as u32);
        } else {
            self.cover.insert(&self.scale.torus, block, index);
        }
        self.large.push((spot, block));
        self.listings[spot.slot() as usize - self.first] = (self.small + index) as u32;
    }

    /// Brings into the cache what replacing the swept bounds of `slots` will read.
    pub fn read_ahead(&self, slots: &[u32]) {
        let columns = self.scale.torus.columns;
        let cell = |&slot: &u32| {
            let [column, row] = cell_of(self.key(slot));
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
        let listing = |slot: u32| self.listings.get((slot as usize).wrapping_sub(self.first)).map_or(0, |&entry| entry);
        read_ahead(slots.iter().map(|slot| cell(slot) as u32 ^ listing(*slot)));
        read_ahead(slots.iter().map(|slot| starts(cell(slot)).into_iter().fold(0, |sum, start| sum ^ start)));
        read_ahead(slots.iter().map(|slot| starts(cell(slot)).into_iter().fold(0, |sum, start| sum ^ entries(start))));
    }
}
