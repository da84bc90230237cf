//! Checks the sum against the pulls of single bodies, each found by a Barnes–Hut walk of its own.
//!
//! A tolerance is a fraction of all the pulls on a cell. Where those cancel, it is a larger part of what is left.

use crate::tuning::attraction::{FINE_ANGLE, FINE_TOLERANCE, SAMPLES, WEAK, WORST};
use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    Tree,
    expansion::{Field, total},
    lane_mask,
    near::{self, Block, Leaf},
    set_bits,
};

impl Tree {
    /// The rms relative error of an even sample of the pulls.
    #[inline(never)]
    pub(super) fn sample_error(&mut self) -> f32 {
        let (stride, mut sum, mut count) = (self.blocks.len().div_ceil(SAMPLES), 0.0, 0.0);
        let mut next = stride / 2;
        // In the order of the blocks.
        for index in (0..self.families.len()).rev() {
            for member in 0..4 {
                let leaf = self.families[index].leaf(member);
                while leaf.blocks().contains(&next) {
                    let (found, fine) = self.second_opinion(leaf, next, 0);
                    let error = (found - fine).abs().max_element() / (fine.abs().max_element() + f32::MIN_POSITIVE);
                    (sum, count, next) = (sum + (error * error).min(WORST * WORST), count + 1.0, next + stride);
                }
            }
        }
        (sum / count).sqrt()
    }

    /// Finds the weakest pulls again, such as those at the centre of a galaxy.
    #[inline(never)]
    pub(super) fn refine_weak(&mut self, tolerance: f32) {
        for index in 0..self.families.len() {
            for member in set_bits(self.families[index].members) {
                let (leaf, family) = (self.families[index].leaf(member), &self.families[index]);
                let limit = WEAK * tolerance / family.sensitivity.as_array()[member];
                for block in leaf.blocks() {
                    let Block { mass, pull: [x, y], .. } = self.blocks[block];
                    for lane in set_bits(((x.abs() + y.abs()).simd_lt(limit) & mass.simd_gt(0.0)).to_bitmask()) {
                        let (_, fine) = self.second_opinion(leaf, block, lane);
                        let [x, y] = &mut self.blocks[block].pull;
                        (x.as_mut_array()[lane], y.as_mut_array()[lane]) = (fine.x, fine.y);
                    }
                }
            }
        }
    }

    /// The pull that the sum has given a body, and that which its own walk gives.
    #[inline(never)]
    fn second_opinion(&mut self, leaf: Leaf, block: usize, lane: usize) -> (Vec2, Vec2) {
        let Block { x, y, pull, .. } = &self.blocks[block];
        let [offset, found] = [&[*x, *y], pull].map(|[x, y]| Vec2::new(x.as_array()[lane], y.as_array()[lane]));
        let (position, allowed) = (leaf.centre + DVec2::from(offset), FINE_TOLERANCE * found.abs().element_sum());
        let (mut fine_pull, softening_squared) = ([f32x4::ZERO; 2], self.units.softening_squared);
        self.unopened.push(0);
        while let Some(index) = self.unopened.pop() {
            let family = &self.families[index as usize];
            let ([x, y], whole) = family.images_from(position, f32x4::ZERO, &self.units);
            let nearness = 1.0 / (x * x + y * y + softening_squared).sqrt();
            let angle = family.radius * nearness;
            let root_error = angle * angle * nearness;
            let fine = angle.simd_lt(FINE_ANGLE) & (root_error * root_error * family.mass).simd_lt(allowed);
            let far = (fine | angle.simd_lt(0.1 * FINE_ANGLE)).to_bitmask() & family.members & whole;
            let nearness = nearness & lane_mask(far);
            let (kernel, strength) = (Field::of_kernel(x * nearness, y * nearness), -family.mass * nearness * nearness);
            let [x, y] = kernel.of_source(strength, &family.moments, family.radius * nearness, f32x4::ZERO).first;
            fine_pull = [fine_pull[0] + x, fine_pull[1] + y];
            for lane in set_bits(family.members & !far) {
                match self.cells.families[index as usize][lane].family {
                    0 => near::add_pull(&mut fine_pull, position, &self.blocks, family.leaf(lane), &self.units),
                    children => self.unopened.push(children),
                }
            }
        }
        (found, fine_pull.map(total).into())
    }
}
