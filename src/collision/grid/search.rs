//! The swept bounds that overlap one.

use std::ops::Range;

use super::{Grid, OVERHANG, spot::Spot};
use crate::{
    collision::{
        Circle,
        cells::{Block, Cover},
    },
    math::set_bits,
};

/// The most entries of a row that a glance takes in.
const RUN: usize = 16;

/// Some rows of a grid, to be read.
pub(super) struct Rows<'a> {
    pub rows: Range<usize>,
    pub columns: usize,
    pub starts: &'a [u32],
    /// Their entries, and how many come before those.
    pub entries: &'a [Spot],
    pub before: usize,
    pub cover: &'a Cover,
}

impl Rows<'_> {
    /// The search for small swept bounds in its common case: within four of these rows, away from the seams, and in no
    /// crowd. Returns whether a large one may be near.
    #[inline(always)]
    pub fn glance(&self, spot: Spot, mut visit: impl FnMut(u32)) -> Option<bool> {
        let ([left, bottom, right, top], columns) = (spot.corners(OVERHANG), self.columns);
        // Nearly all need three rows, and to look at a third that is not needed costs less than to find that out.
        let top = top.max(bottom + 2);
        if !((left <= right)
            & (right < columns)
            & (bottom >= self.rows.start)
            & (top < self.rows.end)
            & (top <= bottom + 3))
        {
            return None;
        }
        let (corner, width) = (bottom * columns + left, right + 1 - left);
        let run = |row: usize| {
            let start = |cell: usize| self.starts[corner + row * columns + cell] as usize - self.before;
            start(0)..start(width)
        };
        // With no loop, the rows wait for memory all at once.
        let runs = [run(0), run(1), run(2)];
        if runs[2].end + 4 > self.entries.len() {
            return None;
        }
        let four = |run: &Range<usize>, done: usize| {
            u64::from(spot.overlaps_first(self.entries, run.start + done..run.end, None)) << done
        };
        let may_list = |row: usize| self.cover.may_list(corner + row * columns, width);
        let mut bits = four(&runs[0], 0) | four(&runs[1], 0) << RUN | four(&runs[2], 0) << (2 * RUN);
        let mut firsts = [runs[0].start, runs[1].start, runs[2].start, 0];
        let mut near_large = may_list(0) | may_list(1) | may_list(2);
        let is_long = runs.iter().fold(false, |is_long, run| is_long | (run.end - run.start > 4));
        // What is left: a fourth row, and all but the first four of the others.
        for row in (if is_long { 0 } else { 3 })..=top - bottom {
            let (run, mut done) = (run(row), if row < 3 { 4 } else { 0 });
            if (run.end - run.start > RUN) | (run.end + 4 > self.entries.len()) {
                return None;
            }
            while run.start + done < run.end {
                bits |= four(&run, done) << (row * RUN);
                done += 4;
            }
            (firsts[row % 4], near_large) = (run.start, near_large | may_list(row));
        }
        set_bits(bits).for_each(|bit| visit(self.entries[firsts[bit / RUN % 4] + bit % RUN].slot()));
        Some(near_large)
    }
}

impl Grid {
    #[inline(always)]
    fn all_rows(&self) -> Rows<'_> {
        let Self { scale, starts, entries, cover, .. } = self;
        Rows { rows: 0..scale.torus.rows, columns: scale.torus.columns, starts, entries, before: 0, cover }
    }

    /// True only if no swept bound overlaps `bound`.
    #[inline(never)]
    pub fn is_clear(&self, bound: Circle) -> bool {
        let mut is_clear = self.everywhere.is_empty();
        self.all_rows().glance(self.scale.spot(0, bound), |_| is_clear = false) == Some(false) && is_clear
    }

    /// Adds to `found` the slots of the swept bounds that overlap `spot`.
    #[inline(never)]
    pub(super) fn search(&mut self, spot: Spot, found: &mut Vec<u32>) {
        let before = found.len();
        let glanced = if self.allowance > 0 { self.all_rows().glance(spot, |slot| found.push(slot)) } else { None };
        let near_large = glanced.unwrap_or_else(|| self.search_with_care(spot, found));
        if near_large | !self.everywhere.is_empty() {
            self.search_large(spot, found);
        }
        self.allowance = self.allowance.saturating_sub(found.len() - before + 2);
    }

    /// Does what a glance does, in any case.
    #[inline(never)]
    fn search_with_care(&mut self, spot: Spot, found: &mut Vec<u32>) -> bool {
        let block = self.scale.torus.block(spot.place(), [spot.reach() + OVERHANG; 2]);
        let (mut room, mut near_large) = (self.room(block), false);
        if room > 0 {
            self.scale.torus.runs(block, |cells| {
                let run = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
                spot.scan(&self.entries, run, self.scale.torus.size, &mut room, |other| found.push(other));
                near_large |= self.cover.may_list(cells.start, cells.len());
            });
        }
        self.allowance = self.allowance.saturating_sub(block.cells() / 4);
        self.crowded |= room == 0;
        near_large
    }

    /// How many swept bounds a search of `block` may find. A giant has a right to as many neighbours as fit in its cells.
    fn room(&self, block: Block) -> usize {
        (self.most_finds + 8 * block.cells()).min(self.allowance)
    }

    #[inline(never)]
    fn search_large(&mut self, spot: Spot, found: &mut Vec<u32>) {
        let block = self.scale.torus.block(spot.place(), [spot.reach(); 2]);
        let mut room = self.room(block);
        let mut test = |index: usize| {
            let other = self.large[index].0;
            if room > 0 && spot.overlaps(&[other; 4], Some(self.scale.torus.size)) != 0 {
                found.push(other.slot());
                room -= 1;
            }
            room > 0
        };
        self.cover.search(&self.scale.torus, block, &mut self.allowance, &mut test);
        self.allowance = self.allowance.saturating_sub(self.everywhere.len());
        self.everywhere.iter().all(|&index| test(index as usize));
        self.crowded |= room == 0;
    }
}
