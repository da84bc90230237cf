//! Square cells on a torus.
//!
//! Cell numbers wrap round, so a table of a fixed size serves the whole plane: a far stray shares a cell with balls it
//! will never meet, and costs no more than they do. Where the world's own edges wrap, the torus fits them exactly.

use std::ops::Range;

use glam::DVec2;
use wide::f32x4;

use crate::{math::paired, space::Period};

/// With fewer, a cell's two neighbours would be the same cell.
const FEWEST_CELLS: f64 = 3.0;
/// Added to a whole number, this puts it in the low bits.
pub(super) const UNITS: f32 = (1 << 23) as f32;
const END: u32 = u32::MAX;
/// The larger a world, the less the number of its large things varies.
const SPARE_NODES: usize = 16_384;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Torus {
    pub columns: usize,
    pub rows: usize,
    pub size: [f32; 2],
    /// Cells per unit of length. The two differ a little where an axis has to fit a period.
    pub scale: DVec2,
    /// How far rounding to `f32` can move a place, with room to spare.
    pub rounding: f32,
    laps_per_length: DVec2,
    /// Just short of the size, so that rounding cannot take a place off the torus.
    inner_size: DVec2,
}

/// A block of cells. Its first corner is on the torus; it may run over the seams, but never overlaps itself.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    column: usize,
    row: usize,
    columns: usize,
    rows: usize,
}

impl Block {
    pub fn cells(self) -> usize {
        self.columns * self.rows
    }
}

/// The whole part of a place, read off its bits: a cast has to check its range, which is slow in wasm.
#[inline(always)]
pub(super) fn whole(place: f32) -> usize {
    ((place.floor() + UNITS).to_bits() & 0x7f_ffff) as usize
}

impl Torus {
    /// About `most` cells at the most, about `cell` wide, for things that spread over `extent`.
    pub fn new(cell: f64, extent: DVec2, most: usize, period: Period) -> Self {
        let most = most as f64;
        let spread = DVec2::select(period.0.cmpgt(DVec2::ZERO), period.0, extent + 3.0 * cell);
        let wanted = (spread / cell).floor();
        // The longer side gives way first, as it is the one that a stray has stretched.
        let short = wanted.min_element().min(most.sqrt()).max(FEWEST_CELLS);
        let axis = |wanted: f64, period: f64| {
            // An `f32` keeps a small fraction of a cell only so far.
            let count = wanted.min(most / short).min(32_768.0).floor().max(FEWEST_CELLS);
            if period == 0.0 {
                return (count, 1.0 / cell);
            }
            let length = period / (wanted / count).ceil().max(1.0);
            let count = (length / cell).floor().min(count).max(FEWEST_CELLS);
            (count, count / length)
        };
        let ((columns, x), (rows, y)) = (axis(wanted.x, period.0.x), axis(wanted.y, period.0.y));
        let (size, scale) = (DVec2::new(columns, rows), DVec2::new(x, y));
        Self {
            columns: columns as usize,
            rows: rows as usize,
            size: size.as_vec2().to_array(),
            scale,
            rounding: 8.0 * f32::EPSILON * size.max_element() as f32,
            laps_per_length: scale / size,
            inner_size: size * (1.0 - 2.0 * f64::from(f32::EPSILON)),
        }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    /// Where `point` lies on the torus, in cells.
    #[inline(always)]
    pub fn locate(&self, point: DVec2) -> [f32; 2] {
        let laps = paired(point) * paired(self.laps_per_length);
        let [x, y] = ((laps - laps.floor()) * paired(self.inner_size)).to_array();
        [x as f32, y as f32]
    }

    /// The cells within `reach` of `place`, both in cells.
    #[inline(always)]
    pub fn block(&self, [x, y]: [f32; 2], [across, up]: [f32; 2]) -> Block {
        let [width, height] = self.size;
        let (across, up) = (if across < width { across } else { width }, if up < height { up } else { height });
        // A lap is added, so that no corner is negative.
        let corners = f32x4::from_array([x - across, y - up, x + across, y + up]).floor();
        let [left, bottom, right, top] =
            (corners + f32x4::from_array([width, height, width, height])).trunc_int().to_array();
        Block {
            column: wrapped(left as usize, self.columns),
            row: wrapped(bottom as usize, self.rows),
            columns: ((right - left + 1) as usize).min(self.columns),
            rows: ((top - bottom + 1) as usize).min(self.rows),
        }
    }

    /// Whether every cell of `inner` is in `outer`.
    pub fn holds(&self, outer: Block, inner: Block) -> bool {
        let fits = |start: usize, count: usize, inner_start: usize, inner_count: usize, size: usize| {
            count == size || wrapped(inner_start + size - start, size) + inner_count <= count
        };
        fits(outer.column, outer.columns, inner.column, inner.columns, self.columns)
            && fits(outer.row, outer.rows, inner.row, inner.rows, self.rows)
    }

    /// Visits a block as runs of consecutive cell numbers.
    #[inline(always)]
    pub fn runs(&self, block: Block, mut visit: impl FnMut(Range<usize>)) {
        let (mut from, mut to) = (block.column, block.column + block.columns);
        loop {
            for row in block.row..block.row + block.rows {
                let first = wrapped(row, self.rows) * self.columns;
                visit(first + from..first + to.min(self.columns));
            }
            if to <= self.columns {
                return;
            }
            (from, to) = (0, to - self.columns);
        }
    }
}

/// `index` modulo `size`, for an index below twice the size.
#[inline(always)]
pub(super) fn wrapped(index: usize, size: usize) -> usize {
    if index >= size { index - size } else { index }
}

/// Lists each item in every cell that it covers: for walls, and for balls larger than a cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Cover {
    /// A bit for each cell that lists anything: small enough to stay in the cache, and quick to clear.
    used: Vec<u8>,
    /// Each used cell's first node.
    heads: Vec<u32>,
    /// An item, and the next node of its cell.
    nodes: Vec<(u32, u32)>,
    /// The latest search to have met each item.
    seen: Vec<u32>,
    search: u32,
}

impl Cover {
    /// The most cells and items that a glance takes in.
    pub const GLANCE: usize = 48;

    pub fn clear(&mut self, torus: &Torus) {
        self.used.clear();
        self.used.resize(torus.cells() / 8 + 8, 0);
        self.heads.resize(torus.cells(), END);
        self.nodes.clear();
        // So that a steady step does not allocate when a few things grow large.
        self.nodes.reserve(torus.cells().min(SPARE_NODES.max(torus.cells() / 8)));
        self.seen.clear();
        self.search = 0;
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn insert(&mut self, torus: &Torus, block: Block, item: usize) {
        self.seen.resize(self.seen.len().max(item + 1), 0);
        torus.runs(block, |cells| {
            for cell in cells {
                if self.nodes.get(self.head(cell) as usize).is_some_and(|&(latest, _)| latest as usize == item) {
                    continue;
                }
                self.nodes.push((item as u32, self.head(cell)));
                self.heads[cell] = self.nodes.len() as u32 - 1;
                self.used[cell / 8] |= 1 << (cell % 8);
            }
        });
    }

    #[inline(always)]
    fn head(&self, cell: usize) -> u32 {
        if self.used[cell / 8] >> (cell % 8) & 1 == 1 { self.heads[cell] } else { END }
    }

    /// False only if none of so many cells from the `first` on lists anything.
    #[inline(always)]
    pub fn may_list(&self, first: usize, count: usize) -> bool {
        let bits = u64::from_le_bytes(*self.used[first / 8..].first_chunk().expect("it runs on past the last cell"));
        (count > 56) | ((bits >> (first % 8)) & 1_u64.wrapping_shl(count as u32).wrapping_sub(1) != 0)
    }

    /// Whether all the items that cover any of `block` pass a `test`, which may come upon one more than once. It gives
    /// false where there is more to see than at a glance.
    #[inline(always)]
    pub fn glance(&self, torus: &Torus, block: Block, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut room = Self::GLANCE.saturating_sub(block.cells());
        if room > 0 {
            torus.runs(block, |cells| {
                if !self.may_list(cells.start, cells.len()) {
                    return;
                }
                for cell in cells {
                    let mut node = self.head(cell);
                    while node != END && room > 0 {
                        let (item, next) = self.nodes[node as usize];
                        (node, room) = (next, if test(item as usize) { room - 1 } else { 0 });
                    }
                }
            });
        }
        room > 0
    }

    /// Visits, once each, the items that cover any of `block`, for as long as `visit` returns true and `allowance`
    /// lasts.
    #[inline(always)]
    pub fn search(&mut self, torus: &Torus, block: Block, allowance: &mut usize, mut visit: impl FnMut(usize) -> bool) {
        if self.search == u32::MAX {
            self.seen.fill(0);
            self.search = 0;
        }
        self.search += 1;
        *allowance = allowance.saturating_sub(block.cells() / 16);
        if *allowance == 0 {
            return;
        }
        let mut going = true;
        torus.runs(block, |cells| {
            if !self.may_list(cells.start, cells.len()) {
                return;
            }
            for cell in cells {
                let mut node = self.head(cell);
                while node != END && going {
                    let (item, next) = self.nodes[node as usize];
                    if std::mem::replace(&mut self.seen[item as usize], self.search) != self.search {
                        going = visit(item as usize);
                    }
                    *allowance = allowance.saturating_sub(1);
                    (node, going) = (next, going & (*allowance > 0));
                }
            }
        });
    }
}
