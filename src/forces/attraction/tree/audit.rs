//! Checks the sum against the pulls of single bodies, each found by a Barnes–Hut walk of its own.
//!
//! A tolerance is a fraction of all the pulls on a cell. Where those cancel, it is a larger part of what is left.

use crate::{
    parallel::{self, Parts},
    tuning::{
        attraction::{FINE_ANGLE, FINE_TOLERANCE, SAMPLES, WEAK, WORST},
        threads::HEAVY_RUN,
    },
};
use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    Tree,
    expansion::{Field, total},
    lane_mask,
    near::{self, Block, Leaf},
    set_bits,
};

/// One body, with the pull that the sum has given it, and that which its own walk gives.
#[derive(Clone, Copy, Debug)]
struct Case {
    leaf: Leaf,
    block: usize,
    lane: usize,
    pulls: (Vec2, Vec2),
}

/// Scratch memory.
#[derive(Debug, Default)]
pub(super) struct Audit {
    cases: Vec<Case>,
    weak: Parts<Vec<Case>>,
    unopened: Parts<Vec<u32>>,
}

impl Tree {
    /// The rms relative error of an even sample of the pulls.
    #[inline(never)]
    pub(super) fn sample_error(&mut self) -> f32 {
        let stride = self.blocks.len().div_ceil(SAMPLES);
        self.audit.cases.clear();
        for block in (stride / 2..self.blocks.len()).step_by(stride) {
            let index = self.districts.addresses.partition_point(|address| address.first_block as usize <= block) - 1;
            let leaf = (0..4).map(|lane| self.families[index].leaf(lane)).find(|leaf| leaf.blocks().contains(&block));
            self.audit.cases.extend(leaf.map(|leaf| Case { leaf, block, lane: 0, pulls: Default::default() }));
        }
        self.hear_cases();
        let errors = self.audit.cases.iter().map(|&Case { pulls: (found, fine), .. }| {
            let error = (found - fine).abs().max_element() / (fine.abs().max_element() + f32::MIN_POSITIVE);
            (error * error).min(WORST * WORST)
        });
        (errors.sum::<f32>() / self.audit.cases.len() as f32).sqrt()
    }

    /// Finds the weakest pulls again, such as those at the centre of a galaxy.
    #[inline(never)]
    pub(super) fn refine_weak(&mut self, tolerance: f32) {
        let Self { families, blocks, audit, .. } = self;
        let weak = audit.weak.collect(0..families.len(), HEAVY_RUN, |run, weak| {
            for family in &families[run] {
                for member in set_bits(family.members) {
                    let (leaf, limit) = (family.leaf(member), WEAK * tolerance / family.sensitivity.as_array()[member]);
                    for block in leaf.blocks() {
                        let Block { mass, pull: [x, y], .. } = blocks[block];
                        for lane in set_bits(((x.abs() + y.abs()).simd_lt(limit) & mass.simd_gt(0.0)).to_bitmask()) {
                            weak.push(Case { leaf, block, lane, pulls: Default::default() });
                        }
                    }
                }
            }
        });
        audit.cases.clear();
        weak.for_each(|&case| audit.cases.push(case));
        self.hear_cases();
        for &Case { block, lane, pulls: (_, fine), .. } in &self.audit.cases {
            let [x, y] = &mut self.blocks[block].pull;
            (x.as_mut_array()[lane], y.as_mut_array()[lane]) = (fine.x, fine.y);
        }
    }

    #[inline(never)]
    fn hear_cases(&mut self) {
        let mut audit = std::mem::take(&mut self.audit);
        let length = parallel::run_length(audit.cases.len(), 8);
        let runs = audit.cases.chunks_mut(length);
        let stacks = audit.unopened.take(runs.len());
        parallel::each(runs.zip(stacks), |(cases, unopened)| {
            cases.iter_mut().for_each(|case| case.pulls = self.second_opinion(*case, unopened));
        });
        self.audit = audit;
    }

    #[inline(never)]
    fn second_opinion(&self, Case { leaf, block, lane, .. }: Case, unopened: &mut Vec<u32>) -> (Vec2, Vec2) {
        let Block { x, y, pull, .. } = &self.blocks[block];
        let [offset, found] = [&[*x, *y], pull].map(|[x, y]| Vec2::new(x.as_array()[lane], y.as_array()[lane]));
        let (position, allowed) = (leaf.centre + DVec2::from(offset), FINE_TOLERANCE * found.abs().element_sum());
        let (mut fine_pull, softening_squared) = ([f32x4::ZERO; 2], self.units.softening_squared);
        unopened.push(0);
        while let Some(index) = unopened.pop() {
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
                    children => unopened.push(children),
                }
            }
        }
        (found, fine_pull.map(total).into())
    }
}
