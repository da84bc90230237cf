//! Cuts the curve that the bodies are sorted along into nested cells.

use crate::tuning::attraction::LEAF;
use std::ops::Range;

use super::{Body, curve::Curve};

/// A run of the sorted bodies.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::forces::attraction) struct Cell {
    start: u32,
    end: u32,
    /// The index of its four children; zero for a leaf.
    pub family: u32,
}

impl Cell {
    fn leaf(range: Range<usize>) -> Self {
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
    curve: Curve,
    /// Bodies that have one place there, and need a curve of their own.
    clump: Vec<Body>,
    /// The family and lane of the cells yet to be divided.
    pending: Vec<(usize, usize)>,
}

impl Cells {
    pub fn build(&mut self, bodies: &[Body]) {
        let count = bodies.len();
        self.bodies.resize(count, Body::default());
        self.keys.resize(count, 0);
        self.curve.sort(bodies, &mut self.bodies, &mut self.keys);
        self.families.clear();
        self.families.reserve(count / 16);
        self.add_family(0..count);
        while let Some((family, lane)) = self.pending.pop() {
            self.families[family][lane].family = self.families.len() as u32;
            self.add_family(self.families[family][lane].range());
        }
    }

    /// Cuts `range` into four, taking the widest part that is still too full each time.
    fn add_family(&mut self, range: Range<usize>) {
        let mut family = [Cell::default(); 4];
        let mut widths = [0; 4];
        widths[0] = self.width(range.clone());
        family[0] = Cell::leaf(range);
        for lane in 1..4 {
            let widest = (1..lane).fold(0, |best, other| if widths[other] > widths[best] { other } else { best });
            if widths[widest] == 0 {
                break;
            }
            let Range { start, end } = family[widest].range();
            let bit = 1 << (widths[widest] - 1);
            let cut = start + self.keys[start..end].partition_point(|key| key & bit == 0);
            (family[widest], widths[widest]) = (Cell::leaf(start..cut), self.width(start..cut));
            (family[lane], widths[lane]) = (Cell::leaf(cut..end), self.width(cut..end));
        }
        self.pending.extend((0..4).filter(|&lane| widths[lane] > 0).map(|lane| (self.families.len(), lane)));
        self.families.push(family);
    }

    /// One more than the highest bit in which the keys of `range` differ; zero if it is to be a leaf.
    fn width(&mut self, range: Range<usize>) -> u32 {
        if range.len() <= LEAF {
            return 0;
        }
        let differences = |keys: &[u64]| (keys[range.start] ^ keys[range.end - 1]) >> 32 << 32;
        if differences(&self.keys) == 0 {
            self.clump.clear();
            self.clump.extend_from_slice(&self.bodies[range.clone()]);
            self.curve.sort(&self.clump, &mut self.bodies[range.clone()], &mut self.keys[range.clone()]);
        }
        u64::BITS - differences(&self.keys).leading_zeros()
    }
}
