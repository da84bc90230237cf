//! Where pulls cancel, a small error is a large part of what is left.

use glam::DVec2;
use wide::f32x4;

use super::{
    Place, Tree,
    expansion::total,
    near::{self, Block},
    set_bits,
};

/// A body is weak if its pull is below this fraction of that expected. At most this many are summed again.
const WEAK: f32 = 0.05;
const MOST_WEAK: usize = 24;

impl Tree {
    /// The pull expected of a leaf over the mean one found there: the root mean square over the blocks.
    pub(super) fn cancellation(&self) -> f32 {
        let mut sum = 0.0;
        for family in &self.families {
            for lane in 0..4 {
                let blocks = &self.blocks[family.leaf(lane).blocks()];
                let sensitivity = family.sensitivity.as_array()[lane];
                let size = |block: &Block| total(block.pull[0].abs() + block.pull[1].abs()) * sensitivity;
                if !blocks.is_empty() {
                    let ratio = 4.0 * blocks.len() as f32 / blocks.iter().map(size).sum::<f32>();
                    sum += blocks.len() as f32 * ratio * ratio;
                }
            }
        }
        (sum / self.blocks.len() as f32).sqrt()
    }

    /// Replaces the weakest pulls, such as those at the centre of a galaxy, with direct sums.
    pub(super) fn sum_weakest_directly(&mut self) {
        // By rising strength: each with its leaf, block and lane.
        let mut weakest = [(WEAK, None); MOST_WEAK];
        for (index, family) in self.families.iter().enumerate() {
            for leaf in 0..4 {
                for block in family.leaf(leaf).blocks() {
                    let [x, y] = self.blocks[block].pull;
                    let strength = (x.abs() + y.abs()) * family.sensitivity.as_array()[leaf];
                    let weak = strength.simd_lt(WEAK) & self.blocks[block].mass.simd_gt(f32x4::ZERO);
                    for lane in set_bits(weak.to_bitmask()) {
                        let mut entry = (strength.as_array()[lane], Some((Place::new(index, leaf), block, lane)));
                        for kept in &mut weakest {
                            if entry.0 < kept.0 {
                                std::mem::swap(kept, &mut entry);
                            }
                        }
                    }
                }
            }
        }
        for (place, block, lane) in weakest.into_iter().filter_map(|(_, body)| body) {
            let centre = self.families[place.family()].centre(place.lane());
            let own = &self.blocks[block];
            let position = centre + DVec2::new(own.x.as_array()[lane].into(), own.y.as_array()[lane].into());
            let mut pull = [f32x4::ZERO; 2];
            for family in &self.families {
                for leaf in 0..4 {
                    near::add_pull(&mut pull, position, &self.blocks, family.leaf(leaf), self.units.softening_squared);
                }
            }
            for (sum, parts) in self.blocks[block].pull.iter_mut().zip(pull) {
                sum.as_mut_array()[lane] = total(parts);
            }
        }
    }
}
