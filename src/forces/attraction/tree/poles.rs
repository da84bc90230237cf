//! What charges of both signs add to the tree.
//!
//! A neutral cell has no centre of charge. So a cell's `mass` is the sum of the sizes of its charges, its centre is
//! theirs, and its net charge and its dipole about that centre are kept here.

use wide::f32x4;

use super::{
    Tree,
    expansion::{Moments, Poles, total},
    lane_mask, set_bits,
    summary::inverse,
};

impl Tree {
    /// Fills `poles`, and finds the moments of the cells that have children again, from the leaves up.
    #[inline(never)]
    pub(super) fn summarize_poles(&mut self) {
        self.poles.resize(self.families.len(), Poles::default());
        for index in (0..self.families.len()).rev() {
            for lane in set_bits(self.families[index].members) {
                let (family, inner) = (&self.families[index], self.cells.families[index][lane].family as usize);
                let (scale, per_mass) = (family.per_radius(lane), inverse(family.mass.as_array()[lane]));
                let mut sums = [f32x4::ZERO; 3];
                let mut add = |terms: [f32x4; 3]| (0..3).for_each(|term| sums[term] += terms[term]);
                if inner == 0 {
                    for block in &self.blocks[family.leaf(lane).blocks()] {
                        let share = block.mass * per_mass;
                        add([share, share * block.x * scale, share * block.y * scale]);
                    }
                } else {
                    let (children, Poles { net, dipole }) = (&self.families[inner], self.poles[inner]);
                    let offsets = children.offsets_from(family.centre(lane));
                    let [x, y] = offsets.map(|offset| (offset & lane_mask(children.members)) * scale);
                    let (share, size) = (children.mass * per_mass, children.radius * scale);
                    let dipole = dipole.map(|along| along * share * size);
                    add([share * net, share * net * x + dipole[0], share * net * y + dipole[1]]);
                    let mut moments = Moments::default();
                    moments.add_points(x, y, share * net);
                    moments.add_dipoles(x, y, dipole);
                    moments.add_shapes(x, y, share, size, &children.moments);
                    self.families[index].moments.set(lane, &moments);
                }
                let Poles { net, dipole: [x, y] } = &mut self.poles[index];
                for (entry, sum) in [net, x, y].into_iter().zip(sums) {
                    entry.as_mut_array()[lane] = total(sum);
                }
            }
        }
    }
}
