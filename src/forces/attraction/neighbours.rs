//! A bounding-volume hierarchy over the straight paths of the light bodies.

use glam::DVec2;

use super::{Body, field::Field, tree::Cells};
use crate::{balls::Balls, space::Period};

/// The corners of a box.
type Extent = [DVec2; 2];

#[derive(Debug, Default)]
pub(super) struct Neighbours {
    cells: Cells,
    /// These follow `cells.families`.
    extents: Vec<[Extent; 4]>,
    unopened: Vec<usize>,
}

impl Neighbours {
    pub fn build(&mut self, field: &Field, balls: &Balls, duration: f64) {
        self.cells.build(field.light());
        self.extents.clear();
        self.extents.reserve(self.cells.families.capacity());
        self.extents.resize(self.cells.families.len(), Default::default());
        for (index, cells) in self.cells.families.iter().enumerate().rev() {
            for (lane, cell) in cells.iter().enumerate() {
                let mut whole = [DVec2::INFINITY, DVec2::NEG_INFINITY];
                let mut include = |[low, high]: Extent| whole = [whole[0].min(low), whole[1].max(high)];
                if cell.family == 0 {
                    for body in &self.cells.bodies[cell.range()] {
                        include(swept(body.position, balls.velocity[field.slots[body.index as usize]] * duration));
                    }
                } else {
                    self.extents[cell.family as usize].into_iter().for_each(include);
                }
                self.extents[index][lane] = whole;
            }
        }
    }

    /// Visits every leaf that may come within `reach` of a point that moves from `start` by `travel`.
    pub fn near(&mut self, start: DVec2, travel: DVec2, reach: f64, period: Period, mut visit: impl FnMut(&[Body])) {
        let (middle, half) = (start + 0.5 * travel, 0.5 * travel.abs() + reach);
        self.unopened.push(0);
        while let Some(index) = self.unopened.pop() {
            for (cell, &[low, high]) in self.cells.families[index].iter().zip(&self.extents[index]) {
                let apart = period.shortest(0.5 * (low + high) - middle).abs();
                if cell.len() > 0 && apart.cmple(half + 0.5 * (high - low)).all() {
                    match cell.family {
                        0 => visit(&self.cells.bodies[cell.range()]),
                        children => self.unopened.push(children as usize),
                    }
                }
            }
        }
    }
}

fn swept(start: DVec2, travel: DVec2) -> Extent {
    [start.min(start + travel), start.max(start + travel)]
}
