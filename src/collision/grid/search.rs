//! The swept bounds that overlap one.

use super::{Grid, OVERHANG, spot::Spot};
use crate::{collision::cells::Block, math::set_bits};

/// The most entries of a row that a glance takes in.
const RUN: usize = 16;

impl Grid {
    /// Adds to `found` the slots of the swept bounds that overlap `spot`.
    #[inline(never)]
    pub(super) fn search(&mut self, spot: Spot, found: &mut Vec<u32>) {
        let before = found.len();
        let near_large = self.glance(spot, found).unwrap_or_else(|| self.search_with_care(spot, found));
        if near_large | !self.everywhere.is_empty() {
            self.search_large(spot, found);
        }
        self.allowance = self.allowance.saturating_sub(found.len() - before + 2);
    }

    /// The search for small swept bounds in its common case: within three rows, away from the seams, and in no crowd.
    /// Returns whether a large one may be near.
    #[inline(always)]
    fn glance(&self, spot: Spot, found: &mut Vec<u32>) -> Option<bool> {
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

    /// How many swept bounds a search of `block` may find. A giant has a right to as many neighbours as fit in its cells.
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
}
