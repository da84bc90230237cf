//! Cuts the tree into *districts*, which threads can work on at once.
//!
//! A family's descendants follow it in the list, so a district is a run of families, with the run of their blocks. It
//! holds every descendant of its families, but for the few *open* ones at the top of the tree.

use std::ops::Range;

use super::{cells::Cells, fields::Fields, near::Block};
use crate::{
    parallel::front,
    tuning::attraction::{DISTRICT_BODIES, DISTRICTS},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub district: u8,
    pub is_open: bool,
    pub first_block: u32,
    /// How many bodies the leaves of the families before it have.
    bodies_before: u32,
}

#[derive(Debug, Default)]
pub(super) struct Districts {
    /// By family, and one more for where the blocks end.
    pub addresses: Vec<Address>,
    /// The first family of each, and the end of the last.
    borders: Vec<usize>,
    /// Parents first.
    pub open: Vec<usize>,
}

/// The entries of some families in a list that follows them all, and their blocks.
pub(super) struct Share<'a, T = Fields> {
    pub first: usize,
    pub entries: &'a mut [T],
    pub first_block: usize,
    pub blocks: &'a mut [Block],
}

impl<'a, T> Share<'a, T> {
    pub fn whole(entries: &'a mut [T], blocks: &'a mut [Block]) -> Self {
        Self { first: 0, entries, first_block: 0, blocks }
    }

    pub fn lend(&mut self) -> Share<'_, T> {
        Share { entries: self.entries, blocks: self.blocks, ..*self }
    }

    pub fn families(&self) -> Range<usize> {
        self.first..self.first + self.entries.len()
    }

    #[inline(always)]
    pub fn entry(&mut self, family: usize) -> &mut T {
        &mut self.entries[family - self.first]
    }

    #[inline(always)]
    pub fn blocks(&mut self, blocks: Range<usize>) -> &mut [Block] {
        &mut self.blocks[blocks.start - self.first_block..blocks.end - self.first_block]
    }
}

impl Districts {
    pub fn plan(&mut self, cells: &Cells) {
        let most = cells.bodies.len().div_ceil(DISTRICTS).max(DISTRICT_BODIES);
        self.addresses.clear();
        self.addresses.reserve(cells.families.capacity() + 1);
        self.open.clear();
        self.open.reserve(4 * DISTRICTS);
        self.borders.clear();
        self.borders.reserve(2 * DISTRICTS + 2);
        // The bodies of the latest district, and those of its latest branch that are yet to come.
        let (mut filled, mut coming, mut first_block, mut bodies_before) = (most, 0, 0, 0);
        for (index, family) in cells.families.iter().enumerate() {
            let (mut all, mut in_leaves, mut blocks) = (0, 0, 0);
            for cell in family {
                let is_leaf = usize::from(cell.family == 0);
                (all, in_leaves) = (all + cell.len(), in_leaves + is_leaf * cell.len());
                blocks += is_leaf * cell.lanes().div_ceil(4);
            }
            let is_open = coming == 0 && all > most;
            if coming == 0 {
                if 2 * filled >= most {
                    self.borders.push(index);
                    filled = 0;
                }
                coming = if is_open { in_leaves } else { all };
                self.open.extend(is_open.then_some(index));
            }
            self.addresses.push(Address {
                district: self.borders.len() as u8 - 1,
                is_open,
                first_block,
                bodies_before,
            });
            bodies_before += in_leaves as u32;
            (filled, coming, first_block) = (filled + in_leaves, coming - in_leaves, first_block + blocks as u32);
        }
        self.addresses.push(Address { district: 0, is_open: false, first_block, bodies_before });
        self.borders.push(cells.families.len());
    }

    pub fn len(&self) -> usize {
        self.borders.len() - 1
    }

    pub fn families(&self, district: usize) -> Range<usize> {
        self.borders[district]..self.borders[district + 1]
    }

    pub fn body_count(&self, district: usize) -> usize {
        let [start, end] = [district, district + 1].map(|border| self.addresses[self.borders[border]].bodies_before);
        (end - start) as usize
    }

    pub fn first_block(&self, family: usize) -> usize {
        self.addresses[family].first_block as usize
    }

    pub fn is_closed(&self, family: usize) -> bool {
        !self.addresses[family].is_open
    }

    /// Each district's share of `entries` and `blocks`.
    pub fn share<'a, T>(
        &'a self,
        mut entries: &'a mut [T],
        mut blocks: &'a mut [Block],
    ) -> impl Iterator<Item = Share<'a, T>> {
        (0..self.len()).map(move |district| {
            let Range { start: first, end } = self.families(district);
            let (first_block, entries) = (self.first_block(first), front(&mut entries, end - first));
            Share { first, entries, first_block, blocks: front(&mut blocks, self.first_block(end) - first_block) }
        })
    }
}
