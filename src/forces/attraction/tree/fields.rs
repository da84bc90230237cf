//! What cells feel from afar, and how that comes down to their bodies.

use glam::DVec2;

use super::{
    Tree,
    expansion::{Field, Packed},
    set_bits,
};

/// What four siblings feel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fields {
    /// As hosts, with a lane each.
    pub hosting: Field,
    /// As guests.
    pub visiting: [Packed; 4],
}

impl Tree {
    #[inline(never)]
    pub(super) fn pass_fields_down(&mut self) {
        for (index, (family, cells)) in self.families.iter().zip(&self.cells.families).enumerate() {
            for lane in set_bits(family.members) {
                let field = self.fields[index].hosting.gather(lane, &self.fields[index].visiting[lane]);
                let per_radius = family.per_radius(lane);
                match cells[lane].family as usize {
                    0 => {
                        for block in &mut self.blocks[family.leaf(lane).blocks()] {
                            let [x, y] = field.pull_at(block.x * per_radius, block.y * per_radius);
                            block.pull = [block.pull[0] + x, block.pull[1] + y];
                        }
                    }
                    inner => {
                        let children = &self.families[inner];
                        let [x, y] = children.offsets_from(family.centre(lane)).map(|offset| offset * per_radius);
                        self.fields[inner].hosting.inherit(&field, x, y, children.radius * per_radius);
                    }
                }
            }
        }
    }

    /// Converts the pulls to the scene's units. Rounding to `f32` leaves a tiny net force; each body gives up a part
    /// of it in proportion to its own pull, unless they are charges of both signs.
    #[inline(never)]
    pub(super) fn hand_out(&self, unit: f64, pull: &mut [DVec2]) {
        let size = |pull: DVec2| pull.abs().element_sum();
        let (mut net, mut gross) = (DVec2::ZERO, f64::MIN_POSITIVE);
        for (family, cells) in self.families.iter().zip(&self.cells.families) {
            for lane in set_bits(family.members).filter(|&lane| cells[lane].family == 0) {
                let blocks = &self.blocks[family.leaf(lane).blocks()];
                let stride = usize::from(!cells[lane].is_point());
                for (index, body) in self.cells.bodies[cells[lane].range()].iter().enumerate() {
                    let ([x, y], lane) = (&blocks[index * stride / 4].pull, index * stride % 4);
                    let own = DVec2::new(x.as_array()[lane].into(), y.as_array()[lane].into());
                    net += own * body.mass;
                    gross += size(own) * body.mass.abs();
                    pull[body.index as usize] = own;
                }
            }
        }
        let excess = if self.units.is_signed { DVec2::ZERO } else { net / gross };
        for own in pull {
            *own = (*own - excess * size(*own)) * unit;
        }
    }
}
