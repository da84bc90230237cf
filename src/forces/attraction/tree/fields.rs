//! What cells feel from afar, and how that comes down to their bodies.

use glam::{DVec2, Vec2};

use super::{
    Tree,
    cells::Cell,
    districts::Share,
    expansion::{Field, Packed},
    set_bits,
    summary::Family,
};
use crate::{
    parallel::{self, front},
    tuning::threads::LIGHT_RUN,
};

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
        let Self { cells, districts, families, blocks, found, forces, .. } = self;
        found.resize(cells.bodies.len(), (0, Vec2::ZERO));
        let (size, mut rest) = (|pull: DVec2| pull.abs().element_sum(), &mut found[..]);
        let shares = (0..districts.len()).map(|district| (district, front(&mut rest, districts.body_count(district))));
        parallel::each(forces.take(districts.len()).zip(shares), |(sums, (district, found))| {
            let (mut net, mut gross, mut places) = (DVec2::ZERO, 0.0, found.iter_mut());
            for (family, leaves) in districts.families(district).map(|index| (&families[index], &cells.families[index]))
            {
                for lane in set_bits(family.members).filter(|&lane| leaves[lane].family == 0) {
                    let (first, stride) = (4 * family.leaf(lane).first, usize::from(!leaves[lane].is_point()));
                    for ((index, body), place) in cells.bodies[leaves[lane].range()].iter().enumerate().zip(&mut places)
                    {
                        let lane = first + index * stride;
                        let own = Vec2::from(blocks[lane / 4].pull.each_ref().map(|axis| axis.as_array()[lane % 4]));
                        net += own.as_dvec2() * body.mass;
                        gross += size(own.as_dvec2()) * body.mass.abs();
                        *place = (body.index, own);
                    }
                }
            }
            *sums = (net, gross);
        });
        let (net, gross) =
            forces.iter().fold((DVec2::ZERO, f64::MIN_POSITIVE), |(net, gross), sum| (net + sum.0, gross + sum.1));
        let excess = if self.units.is_signed { DVec2::ZERO } else { net / gross };
        // Each thread looks through them all for its own, so it gets but one run.
        let (found, has_others, least) =
            (&found[..], found.len() < pull.len(), LIGHT_RUN.max(pull.len() / parallel::hands()));
        parallel::runs_of(least, pull, move |first, pulls| {
            if has_others {
                pulls.fill(DVec2::ZERO);
            }
            for &(index, own) in found {
                if let Some(pull) = pulls.get_mut((index as usize).wrapping_sub(first)) {
                    *pull = (own.as_dvec2() - excess * size(own.as_dvec2())) * unit;
                }
            }
        });
    }
}
