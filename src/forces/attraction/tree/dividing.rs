//! Divides a run of sorted bodies into nested cells.

use std::ops::Range;

use super::{Body, cells::Cell, curve::Curve};
use crate::tuning::attraction::LEAF;

/// Some of the sorted bodies, from the `first` on, with their places on the curve.
pub(super) struct Stretch<'a> {
    pub first: usize,
    pub bodies: &'a mut [Body],
    pub keys: &'a mut [u64],
}

#[derive(Debug, Default)]
pub(super) struct Divider {
    pub curve: Curve,
    /// Bodies that have one place there, and need a curve of their own.
    clump: Vec<Body>,
    /// The family and lane of the cells yet to be divided.
    pending: Vec<(usize, usize)>,
}

impl Divider {
    /// Makes `families` those of a `stretch`, each followed by its descendants, the last child's first. It leaves a cell of
    /// at most `spared` bodies undivided.
    pub fn divide(&mut self, stretch: &mut Stretch, spared: usize, families: &mut Vec<[Cell; 4]>) {
        families.clear();
        self.add_family(stretch, 0..stretch.keys.len(), families);
        while let Some((family, lane)) = self.pending.pop() {
            let (next, cell) = (families.len() as u32, &mut families[family][lane]);
            let Range { start, end } = cell.range();
            cell.family = if cell.len() > spared { next } else { Cell::SPARED };
            if cell.len() > spared {
                self.add_family(stretch, start - stretch.first..end - stretch.first, families);
            }
        }
    }

    /// Cuts `range` into four, taking the widest part that is still too full each time.
    #[inline(never)]
    fn add_family(&mut self, stretch: &mut Stretch, range: Range<usize>, families: &mut Vec<[Cell; 4]>) {
        let (mut parts, mut widths) = ([range.clone(), 0..0, 0..0, 0..0], [self.width(stretch, range), 0, 0, 0]);
        let mut used = 1;
        while used < 4 {
            let widest = (1..used).fold(0, |best, other| if widths[other] > widths[best] { other } else { best });
            if widths[widest] == 0 {
                break;
            }
            let (Range { start, end }, bit) = (parts[widest].clone(), 1 << (widths[widest] - 1));
            let cut = start + stretch.keys[start..end].partition_point(|key| key & bit == 0);
            (parts[widest], widths[widest]) = (start..cut, self.width(stretch, start..cut));
            (parts[used], widths[used]) = (cut..end, self.width(stretch, cut..end));
            used += 1;
        }
        self.pending.extend((0..4).filter(|&lane| widths[lane] > 0).map(|lane| (families.len(), lane)));
        families.push(parts.map(|part| Cell::leaf(part.start + stretch.first..part.end + stretch.first)));
    }

    /// One more than the highest bit in which the keys of `range` differ; zero if it is to be a leaf.
    #[inline(always)]
    fn width(&mut self, Stretch { bodies, keys, .. }: &mut Stretch, range: Range<usize>) -> u32 {
        if range.len() <= LEAF {
            return 0;
        }
        let differences = |keys: &[u64]| (keys[range.start] ^ keys[range.end - 1]) >> 32 << 32;
        if differences(keys) == 0 {
            self.clump.clear();
            self.clump.extend_from_slice(&bodies[range.clone()]);
            self.curve.sort(&self.clump, &mut bodies[range.clone()], &mut keys[range.clone()]);
        }
        u64::BITS - differences(keys).leading_zeros()
    }
}
