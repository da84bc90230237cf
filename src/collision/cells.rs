//! Square cells on a torus.
//!
//! Cell numbers wrap round, so a table of a fixed size serves the whole plane: a far stray shares a cell with balls it
//! will never meet, and costs no more than they do. Where the world's own edges wrap, the torus fits them exactly.

use std::ops::Range;

use glam::DVec2;

use crate::space::Period;

/// With fewer, a cell's two neighbours would be the same cell.
const FEWEST_CELLS: f64 = 3.0;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Torus {
    pub columns: usize,
    pub rows: usize,
    /// Cells per unit of length. The two differ a little where an axis has to fit a period.
    pub scale: DVec2,
    size: DVec2,
    inverse_size: DVec2,
}

/// A block of cells. Its first corner is on the torus; it may run over the seams, but never overlaps itself.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub column: usize,
    pub row: usize,
    pub columns: usize,
    pub rows: usize,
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
            let count = wanted.min(most / short).floor().max(FEWEST_CELLS);
            if period == 0.0 {
                return (count, 1.0 / cell);
            }
            let length = period / (wanted / count).ceil().max(1.0);
            let count = (length / cell).floor().min(count).max(FEWEST_CELLS);
            (count, count / length)
        };
        let ((columns, x), (rows, y)) = (axis(wanted.x, period.0.x), axis(wanted.y, period.0.y));
        let size = DVec2::new(columns, rows);
        Self { columns: columns as usize, rows: rows as usize, scale: DVec2::new(x, y), size, inverse_size: 1.0 / size }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// Where `point` lies on the torus, in cells.
    #[inline]
    pub fn locate(&self, point: DVec2) -> DVec2 {
        self.wrap(point * self.scale)
    }

    #[inline]
    fn wrap(&self, place: DVec2) -> DVec2 {
        place - (place * self.inverse_size).floor() * self.size
    }

    /// The column and row of a place on the torus.
    #[inline]
    pub fn cell_at(&self, place: DVec2) -> (usize, usize) {
        ((place.x as u32 as usize).min(self.columns - 1), (place.y as u32 as usize).min(self.rows - 1))
    }

    /// The cells within `reach` of `place`, both in cells.
    #[inline]
    pub fn block(&self, place: DVec2, reach: DVec2) -> Block {
        let reach = reach.min(self.size);
        let low = (place - reach).floor();
        let count = ((place + reach).floor() - low + 1.0).min(self.size);
        let (column, row) = self.cell_at(self.wrap(low + 0.5));
        Block { column, row, columns: count.x as u32 as usize, rows: count.y as u32 as usize }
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
    #[inline]
    pub fn runs(&self, block: Block, mut visit: impl FnMut(Range<usize>)) {
        let end = block.column + block.columns;
        for row in block.row..block.row + block.rows {
            let first = wrapped(row, self.rows) * self.columns;
            visit(first + block.column..first + end.min(self.columns));
            if end > self.columns {
                visit(first..first + end - self.columns);
            }
        }
    }
}

/// `index` modulo `size`, for an index below twice the size.
#[inline]
pub(super) fn wrapped(index: usize, size: usize) -> usize {
    if index >= size { index - size } else { index }
}

/// Lists each item in every cell that it covers: for walls, and for balls larger than a cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Cover {
    /// Each cell's first node.
    heads: Vec<u32>,
    /// An item, and the next node of its cell.
    nodes: Vec<(u32, u32)>,
    /// The latest search to have met each item.
    seen: Vec<u32>,
    search: u32,
}

impl Cover {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.nodes.clear();
        self.seen.clear();
        self.search = 0;
    }

    pub fn insert(&mut self, torus: &Torus, block: Block, item: usize) {
        self.heads.resize(torus.cells(), END);
        self.seen.resize(self.seen.len().max(item + 1), 0);
        torus.runs(block, |cells| {
            for head in &mut self.heads[cells] {
                self.nodes.push((item as u32, *head));
                *head = self.nodes.len() as u32 - 1;
            }
        });
    }

    /// Visits, once each, the items that cover any of `block`, for as long as `visit` returns true.
    #[inline]
    pub fn search(&mut self, torus: &Torus, block: Block, mut visit: impl FnMut(usize) -> bool) {
        if self.nodes.is_empty() {
            return;
        }
        if self.search == u32::MAX {
            self.seen.fill(0);
            self.search = 0;
        }
        self.search += 1;
        let mut going = true;
        torus.runs(block, |cells| {
            for &head in &self.heads[cells] {
                let mut node = head;
                while node != END && going {
                    let (item, next) = self.nodes[node as usize];
                    if std::mem::replace(&mut self.seen[item as usize], self.search) != self.search {
                        going = visit(item as usize);
                    }
                    node = next;
                }
            }
        });
    }
}
