//! A sparse Cholesky factor of 2×2 blocks, in minimum-degree order.
//!
//! A chain or a tree costs in proportion to its size, and a cloth of n balls about n^1.5.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DMat2, DVec2};

use crate::tuning::links::{MOST_WORK, WORK_PER_EDGE};

#[derive(Clone, Debug)]
pub(super) struct Cholesky {
    /// The nodes, in the order of their elimination.
    order: Vec<u32>,
    /// For each node, its blocks below the diagonal, in the order of elimination of their rows.
    columns: Vec<Vec<(u32, DMat2)>>,
    /// The matrix's diagonal, until `factor` leaves the inverse of the factor's.
    diagonal: Vec<DMat2>,
    /// Each node's place in `order`.
    rank: Vec<u32>,
    /// The products of blocks that `factor` takes.
    pub work: u64,
}

impl Cholesky {
    /// Plans the factor for a graph; `None` if that is so tangled that the factor would cost too much.
    pub fn plan(nodes: usize, edges: &[[u32; 2]]) -> Option<Self> {
        let size = edges.len() as u64;
        let budget = (WORK_PER_EDGE * size).min(MOST_WORK + 4 * size);
        let mut graph = Graph { neighbours: vec![Vec::new(); nodes], degree: vec![0; nodes] };
        edges.iter().for_each(|&[a, b]| graph.join(a, b));

        let mut queue: BinaryHeap<_> = graph.degree.iter().copied().zip(0_u32..).map(Reverse).collect();
        let (mut order, mut rank, mut work) = (Vec::new(), vec![u32::MAX; nodes], 0);
        while let Some(Reverse((degree, node))) = queue.pop() {
            if rank[node as usize] != u32::MAX || degree != graph.degree[node as usize] {
                continue;
            }
            work += u64::from(degree) * u64::from(degree + 1) / 2;
            if work > budget {
                return None;
            }
            rank[node as usize] = order.len() as u32;
            order.push(node);
            let mut rows = std::mem::take(&mut graph.neighbours[node as usize]);
            rows.retain(|&row| rank[row as usize] == u32::MAX);
            for (i, &row) in rows.iter().enumerate() {
                rows[i + 1..].iter().for_each(|&other| graph.join(row, other));
                graph.degree[row as usize] -= 1;
                queue.push(Reverse((graph.degree[row as usize], row)));
            }
            graph.neighbours[node as usize] = rows;
        }
        let columns = graph.neighbours.iter().map(|rows| {
            let mut ranked: Vec<_> = rows.iter().map(|&row| (rank[row as usize], row)).collect();
            ranked.sort_unstable();
            ranked.iter().map(|&(_, row)| (row, DMat2::ZERO)).collect()
        });
        Some(Self { order, columns: columns.collect(), diagonal: vec![DMat2::ZERO; nodes], rank, work })
    }

    /// Makes the matrix the diagonal one of these masses.
    pub fn reset(&mut self, masses: &[f64]) {
        for ((diagonal, column), &mass) in self.diagonal.iter_mut().zip(&mut self.columns).zip(masses) {
            *diagonal = DMat2::IDENTITY * mass;
            column.iter_mut().for_each(|(_, block)| *block = DMat2::ZERO);
        }
    }

    pub fn add_to_diagonal(&mut self, node: u32, block: DMat2) {
        self.diagonal[node as usize] += block;
    }

    /// Adds a symmetric block at an edge of the graph.
    pub fn add_to_edge(&mut self, [a, b]: [u32; 2], block: DMat2) {
        let rank = |node: u32| self.rank[node as usize];
        let (column, row) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
        let column = &mut self.columns[column as usize];
        let place = column.partition_point(|&(other, _)| rank(other) < rank(row));
        column[place].1 += block;
    }

    /// Replaces the matrix by its factor. No pivot is below its node's mass but by rounding, which is undone.
    pub fn factor(&mut self, masses: &[f64]) {
        for &node in &self.order {
            let node = node as usize;
            let inverse = inverse_root(self.diagonal[node], masses[node]);
            self.diagonal[node] = inverse;
            let mut column = std::mem::take(&mut self.columns[node]);
            column.iter_mut().for_each(|(_, block)| *block *= inverse.transpose());
            for (i, &(row, block)) in column.iter().enumerate() {
                let transposed = block.transpose();
                self.diagonal[row as usize] -= block * transposed;
                let mut targets = self.columns[row as usize].iter_mut();
                for &(below, other) in &column[i + 1..] {
                    let (_, target) = targets.find(|(row, _)| *row == below).expect("the plan has room for all fill");
                    *target -= other * transposed;
                }
            }
            self.columns[node] = column;
        }
    }

    /// Replaces the right-hand side by the solution.
    pub fn solve(&self, values: &mut [DVec2]) {
        for &node in &self.order {
            let value = self.diagonal[node as usize] * values[node as usize];
            values[node as usize] = value;
            for &(row, block) in &self.columns[node as usize] {
                values[row as usize] -= block * value;
            }
        }
        for &node in self.order.iter().rev() {
            let mut value = values[node as usize];
            for &(row, block) in &self.columns[node as usize] {
                value -= block.transpose() * values[row as usize];
            }
            values[node as usize] = self.diagonal[node as usize].transpose() * value;
        }
    }
}

/// The inverse of the lower triangle L for which L·Lᵀ is `block`.
fn inverse_root(block: DMat2, least_pivot: f64) -> DMat2 {
    let first = 1.0 / block.x_axis.x.max(least_pivot).sqrt();
    let below = block.x_axis.y * first;
    let second = 1.0 / (block.y_axis.y - below * below).max(least_pivot).sqrt();
    DMat2::from_cols(DVec2::new(first, -below * first * second), DVec2::new(0.0, second))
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
