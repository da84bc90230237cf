//! Some rows of a grid, for one thread to search and change.

use std::ops::Range;

use super::{Grid, Scale, fits, search::Rows, spot::Spot};
use crate::{
    collision::{
        Circle,
        cells::{Block, Cover},
    },
    math::read_ahead,
    parallel::front,
};

/// The large swept bounds belong to no strip, and all may read them.
pub(crate) struct Strip<'a> {
    pub rows: Range<usize>,
    pub first: usize,
    /// By slot from the `first`. They rise with the row.
    pub keys: &'a [u32],
    scale: Scale,
    entries: &'a mut [Spot],
    /// How many entries come before its own.
    before: usize,
    starts: &'a [u32],
    listings: &'a [u32],
    large: &'a [(Spot, Block)],
    cover: &'a Cover,
    everywhere: &'a [u32],
}

impl Grid {
    /// All of it. No swept bound may have been replaced since the sort.
    pub fn strip(&mut self) -> Strip<'_> {
        let Self { scale, first, keys, entries, starts, listings, large, cover, everywhere, .. } = self;
        let (rows, scale, first) = (0..scale.torus.rows, *scale, *first);
        Strip { rows, first, keys, scale, entries, before: 0, starts, listings, large, cover, everywhere }
    }
}

impl Strip<'_> {
    /// Gives up its rows below `row`.
    pub fn take_below(&mut self, row: usize) -> Self {
        let (rows, before) = (self.rows.start..row, self.before);
        (self.rows.start, self.before) = (row, self.starts[row * self.scale.torus.columns] as usize);
        Self { rows, entries: front(&mut self.entries, self.before - before), before, ..*self }
    }

    #[inline(always)]
    pub fn is_large(&self, bound: Circle) -> bool {
        self.scale.is_large(bound)
    }

    /// Has one of its own slots be found by the swept bound `listed`, and adds to `found` the slots whose
    /// swept bounds overlap that, or a `tighter` one, `except` another of its own. Returns false if either takes more than this strip, or than a glance.
    #[inline(always)]
    pub fn replace(
        &mut self,
        [slot, except]: [usize; 2],
        listed: Circle,
        tighter: Option<Circle>,
        found: &mut Vec<u32>,
    ) -> bool {
        let (listed, index) = (self.scale.spot(slot, listed), slot - self.first);
        let sought = tighter.map_or(listed, |bound| self.scale.spot(slot, bound));
        if !fits(listed, self.keys[index]) {
            return false;
        }
        let Self { starts, cover, before, .. } = *self;
        let [entry, other] = [slot, except].map(|slot| self.listings[slot - self.first] as usize - before);
        // Out of the way of the search.
        let hidden = std::mem::replace(&mut self.entries[other], Spot::HIDDEN);
        self.entries[entry] = Spot::HIDDEN;
        let rows = Rows {
            rows: self.rows.clone(),
            columns: self.scale.torus.columns,
            starts,
            entries: self.entries,
            before,
            cover,
        };
        let glanced = rows.glance(sought, |slot| found.push(slot));
        (self.entries[other], self.entries[entry]) = (hidden, listed);
        glanced.is_some_and(|near_large| !near_large & self.everywhere.is_empty() || self.find_large(sought, found))
    }

    #[inline(never)]
    fn find_large(&self, spot: Spot, found: &mut Vec<u32>) -> bool {
        let torus = &self.scale.torus;
        let mut test = |index: usize| {
            let other = self.large[index].0;
            if spot.overlaps(&[other; 4], Some(torus.size)) != 0 && !found.contains(&other.slot()) {
                found.push(other.slot());
            }
            true
        };
        self.everywhere.len() <= Cover::GLANCE
            && self.everywhere.iter().all(|&index| test(index as usize))
            && self.cover.glance(torus, torus.block(spot.place(), [spot.reach(); 2]), test)
    }

    /// Brings into the cache what replacing the swept bounds of `slots` will read, if they lie in these `rows`.
    pub fn read_ahead(&self, rows: Range<usize>, slots: &[u32]) {
        read_ahead(slots.iter().map(|&slot| self.listings[slot as usize - self.first]));
        let [first, last] = [rows.start, rows.end + 2].map(|row| row.clamp(self.rows.start, self.rows.end));
        let starts = &self.starts[first * self.scale.torus.columns..=last * self.scale.torus.columns];
        let entries = starts[0] as usize - self.before..starts[starts.len() - 1] as usize - self.before;
        read_ahead(starts.iter().copied().step_by(16));
        read_ahead(self.entries[entries].iter().step_by(4).map(Spot::slot));
    }
}
