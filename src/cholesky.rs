//! A sparse Cholesky factor of 2×2 blocks, in minimum-degree order. It has the form L·D·Lᵀ, which takes no square roots.
//!
//! A chain or a tree costs in proportion to its size, and a cloth of n balls about n^1.5.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::DVec2;
use wide::f64x2;

use crate::{
    math::{greater, paired, sums, unpaired},
    tuning::links::{MOST_WORK, WORK_PER_EDGE},
};

/// A 2×2 matrix, by columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Square([f64x2; 2]);

impl Square {
    pub fn from_columns(first: DVec2, second: DVec2) -> Self {
        Self([paired(first), paired(second)])
    }

    #[inline(always)]
    pub fn diagonal(DVec2 { x, y }: DVec2) -> Self {
        Self([f64x2::from([x, 0.0]), f64x2::from([0.0, y])])
    }

    #[inline(always)]
    pub fn outer(left: f64x2, right: f64x2) -> Self {
        let [x, y] = right.to_array();
        Self([left * x, left * y])
    }

    #[inline(always)]
    pub fn scaled(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    fn times(self, vector: f64x2) -> f64x2 {
        let [x, y] = vector.to_array();
        self.0[0] * x + self.0[1] * y
    }

    /// Its product with the transpose of `other`.
    #[inline(always)]
    fn times_transposed(self, Self(other): Self) -> Self {
        let [[a, b], [c, d]] = other.map(f64x2::to_array);
        Self([self.0[0] * a + self.0[1] * c, self.0[0] * b + self.0[1] * d])
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        *self = Self([self.0[0] + other.0[0], self.0[1] + other.0[1]]);
    }

    #[inline(always)]
    fn subtract(&mut self, other: Self) {
        *self = Self([self.0[0] - other.0[0], self.0[1] - other.0[1]]);
    }
}

/// Which of the nodes of least degree is eliminated first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Lowest,
    /// The one that has waited longest. A chain is then taken from both ends, and the processor works on the two at once.
    InTurns,
}

#[derive(Clone, Debug)]
pub(crate) struct Cholesky {
    /// The nodes in the order of their elimination, each with where its column ends in `rows` and `blocks`.
    order: Vec<(u32, u32)>,
    /// The blocks below the diagonal, a column at a time, and the node of each one's row. Those too go in that order.
    rows: Vec<u32>,
    blocks: Vec<Square>,
    /// By node: the matrix's diagonal, until `factor` leaves a [`Pivot`] in its place.
    diagonal: Vec<Square>,
    /// By node: where its column begins.
    starts: Vec<u32>,
    /// Each node's place in `order`.
    rank: Vec<u32>,
    /// The products of blocks that `factor` takes.
    pub work: u64,
}

impl Cholesky {
    /// Plans the factor for a graph; `None` if that is so tangled that the factor would cost too much.
    pub fn plan(nodes: usize, edges: &[[u32; 2]], among_equals: Order) -> Option<Self> {
        let size = edges.len() as u64;
        let budget = (WORK_PER_EDGE * size).min(MOST_WORK + 4 * size);
        let mut graph = Graph { neighbours: vec![Vec::new(); nodes], degree: vec![0; nodes] };
        edges.iter().for_each(|&[a, b]| graph.join(a, b));

        let mut queue: BinaryHeap<_> =
            graph.degree.iter().zip(0_u32..).map(|(&degree, node)| Reverse((degree, 0, node))).collect();
        let (mut order, mut rank, mut work) = (Vec::new(), vec![u32::MAX; nodes], 0);
        while let Some(Reverse((degree, _, node))) = queue.pop() {
            if rank[node as usize] != u32::MAX || degree != graph.degree[node as usize] {
                continue;
            }
            work += u64::from(degree) * u64::from(degree + 1) / 2;
            if work > budget {
                return None;
            }
            rank[node as usize] = order.len() as u32;
            order.push((node, 0));
            let mut rows = std::mem::take(&mut graph.neighbours[node as usize]);
            rows.retain(|&row| rank[row as usize] == u32::MAX);
            for (i, &row) in rows.iter().enumerate() {
                rows[i + 1..].iter().for_each(|&other| graph.join(row, other));
                graph.degree[row as usize] -= 1;
                let since = if among_equals == Order::InTurns { order.len() as u32 } else { 0 };
                queue.push(Reverse((graph.degree[row as usize], since, row)));
            }
            graph.neighbours[node as usize] = rows;
        }
        let (mut rows, mut starts) = (Vec::new(), vec![0; nodes]);
        for (node, end) in &mut order {
            let mut ranked: Vec<_> =
                graph.neighbours[*node as usize].iter().map(|&row| (rank[row as usize], row)).collect();
            ranked.sort_unstable();
            starts[*node as usize] = rows.len() as u32;
            rows.extend(ranked.iter().map(|&(_, row)| row));
            *end = rows.len() as u32;
        }
        let (blocks, diagonal) = (vec![Square::default(); rows.len()], vec![Square::default(); nodes]);
        Some(Self { order, rows, blocks, diagonal, starts, rank, work })
    }

    /// Where the block of an edge of the graph is kept.
    pub fn place_of(&self, [a, b]: [u32; 2]) -> u32 {
        let rank = |node: u32| self.rank[node as usize];
        let (column, row) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
        let (start, (_, end)) = (self.starts[column as usize], self.order[rank(column) as usize]);
        start + self.rows[start as usize..end as usize].partition_point(|&other| rank(other) < rank(row)) as u32
    }

    /// Whether an edge's block lies in the row of its first node.
    pub fn is_in_row(&self, [a, b]: [u32; 2]) -> bool {
        self.rank[a as usize] > self.rank[b as usize]
    }

    /// The matrix, to be filled: its diagonal by node, and its other blocks by their places, which are zero.
    pub fn blank(&mut self) -> (&mut [Square], &mut [Square]) {
        self.blocks.fill(Square::default());
        (&mut self.diagonal, &mut self.blocks)
    }

    /// Makes the matrix the diagonal one of these masses.
    pub fn reset(&mut self, masses: &[f64]) {
        for (diagonal, &mass) in self.diagonal.iter_mut().zip(masses) {
            *diagonal = Square::diagonal(DVec2::splat(mass));
        }
        self.blocks.fill(Square::default());
    }

    /// Adds the symmetric `block` with which two nodes resist their relative motion. `place` is that of their edge, if
    /// they have one.
    #[inline(always)]
    pub fn couple(&mut self, nodes: [u32; 2], place: Option<u32>, block: Square) {
        nodes.into_iter().for_each(|node| self.diagonal[node as usize].add(block));
        if let Some(place) = place {
            self.blocks[place as usize].subtract(block);
        }
    }

    /// Replaces the matrix by its factor. No pivot is below its node's `least` but by rounding, which is undone.
    pub fn factor(&mut self, least: &[f64]) {
        let (rows, blocks, mut start) = (&self.rows[..], &mut self.blocks[..], 0);
        for &(node, end) in &self.order {
            let (node, end) = (node as usize, end as usize);
            let pivot = Pivot::of(self.diagonal[node], least[node]);
            self.diagonal[node] = Square([pivot.shear, pivot.inverses]);
            blocks[start..end].iter_mut().for_each(|Square([first, second])| *second -= *first * pivot.ratio());
            for index in start..end {
                let (row, Square([first, second])) = (rows[index] as usize, blocks[index]);
                let [x, y] = pivot.inverses.to_array();
                let block = Square([first * x, second * y]);
                self.diagonal[row].subtract(blocks[index].times_transposed(block));
                // With the shear folded in, a solve has less to wait for from node to node.
                blocks[index] = Square([block.0[0] - block.0[1] * pivot.ratio(), block.0[1]]);
                let mut target = self.starts[row] as usize;
                for below in index + 1..end {
                    // The plan has room for all fill.
                    while rows[target] != rows[below] {
                        target += 1;
                    }
                    let product = blocks[below].times_transposed(block);
                    blocks[target].subtract(product);
                }
            }
            start = end;
        }
    }

    /// Replaces the right-hand side by the solution.
    pub fn solve(&self, values: &mut [DVec2]) {
        // Slices of one length share a test of their bounds.
        let (rows, diagonal) = (&self.rows[..], &self.diagonal[..]);
        let (blocks, values, starts) =
            (&self.blocks[..rows.len()], &mut values[..diagonal.len()], &self.starts[..diagonal.len()]);
        let mut index = 0;
        for &(node, end) in &self.order {
            let (Square([shear, inverses]), value) = (diagonal[node as usize], values[node as usize]);
            let own = (paired(value) - shear * value.x) * inverses;
            values[node as usize] = unpaired(own - f64x2::from([(shear * own).to_array()[1], 0.0]));
            while index < end as usize {
                let below = &mut values[rows[index] as usize];
                (*below, index) = (unpaired(paired(*below) - blocks[index].times(paired(value))), index + 1);
            }
        }
        for &(node, end) in self.order.iter().rev() {
            let (node, mut first, mut second) = (node as usize, f64x2::ZERO, f64x2::ZERO);
            index = starts[node] as usize;
            while index < end as usize {
                let (value, Square(block)) = (paired(values[rows[index] as usize]), blocks[index]);
                (first, second, index) = (first + block[0] * value, second + block[1] * value, index + 1);
            }
            values[node] = unpaired(paired(values[node]) - sums(first, second));
        }
    }
}

/// A block on the diagonal, as L·D·Lᵀ.
#[derive(Clone, Copy)]
struct Pivot {
    /// Zero, and the number below the diagonal of L.
    shear: f64x2,
    /// Of the diagonal of D.
    inverses: f64x2,
}

impl Pivot {
    #[inline(always)]
    fn of(Square(block): Square, least: f64) -> Self {
        let [[top, side], [_, bottom]] = block.map(f64x2::to_array);
        let first = 1.0 / greater(top, least);
        let ratio = side * first;
        let second = 1.0 / greater(bottom - side * ratio, least);
        Self { shear: f64x2::from([0.0, ratio]), inverses: f64x2::from([first, second]) }
    }

    #[inline(always)]
    fn ratio(self) -> f64 {
        self.shear.to_array()[1]
    }
}

struct Graph {
    /// Ascending. Eliminated nodes stay listed, since taking each spoke out of a hub's list would be slow.
    neighbours: Vec<Vec<u32>>,
    /// How many neighbours are left.
    degree: Vec<u32>,
}

impl Graph {
    fn join(&mut self, a: u32, b: u32) {
        for (node, other) in [(a as usize, b), (b as usize, a)] {
            let Err(place) = self.neighbours[node].binary_search(&other) else { return };
            self.neighbours[node].insert(place, other);
            self.degree[node] += 1;
        }
    }
}
