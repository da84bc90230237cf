//! Cuts the curve that the bodies are sorted along into nested cells.

use std::ops::Range;

use super::{
    Body,
    dividing::{Divider, Stretch},
};
use crate::{
    forces::attraction::make_room,
    parallel::{self, Parts, front},
    tuning::{attraction::LEAF, threads::LIGHT_RUN},
};

/// A run of the sorted bodies.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::forces::attraction) struct Cell {
    start: u32,
    end: u32,
    /// The index of its four children; zero for a leaf.
    pub family: u32,
}

impl Cell {
    /// In the place of a family that is yet to be made.
    pub(super) const SPARED: u32 = u32::MAX;

    pub(super) fn leaf(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, family: 0 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Whether a leaf's bodies are too many for one, which they are only if nothing can part them.
    pub fn is_point(self) -> bool {
        self.len() > LEAF
    }

    /// How many lanes of blocks a leaf's bodies fill.
    pub fn lanes(self) -> usize {
        if self.is_point() { 1 } else { self.len() }
    }
}

#[derive(Debug, Default)]
pub(in crate::forces::attraction) struct Cells {
    pub bodies: Vec<Body>,
    /// Four siblings each, some perhaps empty, parents first. The first four hold every body.
    pub families: Vec<[Cell; 4]>,
    /// For each body, its place on the curve.
    keys: Vec<u64>,
    divider: Divider,
    /// Where threads share the work: the top of the tree, and a branch for each cell that it has spared.
    crown: Vec<[Cell; 4]>,
    branches: Parts<(Divider, Vec<[Cell; 4]>)>,
    spared: Vec<Range<usize>>,
}

impl Cells {
    pub fn build(&mut self, bodies: &[Body]) {
        let count = bodies.len();
        self.bodies.resize(count, Body::default());
        self.keys.resize(count, 0);
        self.divider.curve.sort(bodies, &mut self.bodies, &mut self.keys);
        make_room(&mut self.families, count / 16);
        let (whole, length) = (
            &mut Stretch { first: 0, bodies: &mut self.bodies, keys: &mut self.keys },
            parallel::run_length(count, LIGHT_RUN / 4),
        );
        if parallel::hands() == 1 || length == count {
            return self.divider.divide(whole, 0, &mut self.families);
        }
        self.divider.divide(whole, length, &mut self.crown);
        self.grow_branches();
        self.graft(0);
    }

    /// Divides the cells that the crown has spared.
    fn grow_branches(&mut self) {
        let Self { bodies, keys, crown, branches, spared, .. } = self;
        let cells = crown.iter().flatten().filter(|cell| cell.family == Cell::SPARED);
        spared.clear();
        spared.extend(cells.map(|cell| cell.range()));
        spared.sort_unstable_by_key(|range| range.start);
        let (mut bodies, mut keys, mut taken) = (&mut bodies[..], &mut keys[..], 0);
        let stretches = spared.iter().map(|&Range { start: first, end }| {
            let passed = first - std::mem::replace(&mut taken, end);
            let length = passed + end - first;
            Stretch {
                first,
                bodies: &mut front(&mut bodies, length)[passed..],
                keys: &mut front(&mut keys, length)[passed..],
            }
        });
        parallel::each(branches.take(spared.len()).zip(stretches), |((divider, families), mut stretch)| {
            divider.divide(&mut stretch, 0, families);
        });
    }

    /// Lists a family of the crown and all its descendants, in the order that one thread gives them.
    fn graft(&mut self, index: usize) {
        let own = self.families.len();
        self.families.push(self.crown[index]);
        for (lane, cell) in self.crown[index].into_iter().enumerate().rev().filter(|(_, cell)| cell.family != 0) {
            let next = self.families.len() as u32;
            self.families[own][lane].family = next;
            if cell.family != Cell::SPARED {
                self.graft(cell.family as usize);
                continue;
            }
            let (_, branch) = &self.branches[self.spared.partition_point(|range| range.start < cell.start as usize)];
            let moved = |cell: Cell| Cell { family: if cell.family == 0 { 0 } else { cell.family + next }, ..cell };
            self.families.extend(branch.iter().map(|family| family.map(moved)));
        }
    }
}
