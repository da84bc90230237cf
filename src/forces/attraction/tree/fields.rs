//! What cells feel from afar, and how that comes down to their bodies.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::DVec2;

use super::{
    Tree,
    cells::Cell,
    districts::Share,
    expansion::{Field, Packed},
    near::Block,
    set_bits,
    summary::Family,
};
use crate::{parallel, tuning::threads::LIGHT_RUN};

/// The place of an entry that is no body's.
const NOWHERE: u32 = u32::MAX;

/// What four siblings feel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fields {
    /// As hosts, with a lane each.
    pub hosting: Field,
    /// As guests.
    pub visiting: [Packed; 4],
}

/// Hands what a family's members feel to their children, or to their bodies.
#[inline(never)]
fn pass_down(index: usize, families: &[Family], cells: &[Cell; 4], share: &mut Share) {
    let family = &families[index];
    for lane in set_bits(family.members) {
        let Fields { hosting, visiting } = share.entry(index);
        let (field, per_radius) = (hosting.gather(lane, &visiting[lane]), family.per_radius(lane));
        match cells[lane].family as usize {
            0 => {
                for block in share.blocks(family.leaf(lane).blocks()) {
                    let [x, y] = field.pull_at(block.x * per_radius, block.y * per_radius);
                    block.pull = [block.pull[0] + x, block.pull[1] + y];
                }
            }
            inner => {
                let children = &families[inner];
                let [x, y] = children.offsets_from(family.centre(lane)).map(|offset| offset * per_radius);
                share.entry(inner).hosting.inherit(&field, x, y, children.radius * per_radius);
            }
        }
    }
}

/// The pull at four times a block's index, and a lane.
#[inline(always)]
fn pull_at(blocks: &[Block], place: usize) -> DVec2 {
    let pull = |Block { pull: [x, y], .. }: &Block| [x.as_array()[place % 4], y.as_array()[place % 4]].map(f64::from);
    blocks.get(place / 4).map(pull).unwrap_or_default().into()
}

impl Tree {
    #[inline(never)]
    pub(super) fn pass_fields_down(&mut self) {
        let Self { cells, districts, families, fields, blocks, .. } = self;
        for &index in &districts.open {
            pass_down(index, families, &cells.families[index], &mut Share::whole(fields, blocks));
        }
        parallel::each(districts.share(fields, blocks), |mut share| {
            for index in share.families().filter(|&index| districts.is_closed(index)) {
                pass_down(index, families, &cells.families[index], &mut share);
            }
        });
    }

    /// Converts the pulls to the scene's units. Rounding to `f32` leaves a tiny net force; each body gives up a part
    /// of it in proportion to its own pull, unless they are charges of both signs.
    #[inline(never)]
    pub(super) fn hand_out(&mut self, unit: f64, pull: &mut [DVec2]) {
        let Self { cells, districts, families, blocks, places, forces, .. } = self;
        places.truncate(if cells.bodies.len() < pull.len() { 0 } else { pull.len() });
        places.resize_with(pull.len(), || AtomicU32::new(NOWHERE));
        let size = |pull: DVec2| pull.abs().element_sum();
        let sum_over = |district: usize| {
            let (mut net, mut gross) = (DVec2::ZERO, 0.0);
            for (family, leaves) in districts.families(district).map(|index| (&families[index], &cells.families[index]))
            {
                for lane in set_bits(family.members).filter(|&lane| leaves[lane].family == 0) {
                    let (first, stride) = (4 * family.leaf(lane).first, usize::from(!leaves[lane].is_point()));
                    for (index, body) in cells.bodies[leaves[lane].range()].iter().enumerate() {
                        let own = pull_at(blocks, first + index * stride);
                        net += own * body.mass;
                        gross += size(own) * body.mass.abs();
                        places[body.index as usize].store((first + index * stride) as u32, Relaxed);
                    }
                }
            }
            (net, gross)
        };
        let sums = forces.collect(0..districts.len(), 2, |run, sums| run.for_each(|each| sums.push(sum_over(each))));
        let (net, gross) =
            sums.fold((DVec2::ZERO, f64::MIN_POSITIVE), |(net, gross), sum| (net + sum.0, gross + sum.1));
        let excess = if self.units.is_signed { DVec2::ZERO } else { net / gross };
        parallel::runs_of(LIGHT_RUN / 2, pull, |first, pulls| {
            for (pull, place) in pulls.iter_mut().zip(&places[first..]) {
                let own = pull_at(blocks, place.load(Relaxed) as usize);
                *pull = (own - excess * size(own)) * unit;
            }
        });
    }
}
