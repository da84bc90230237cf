//! The pull of many bodies on each other, in time proportional to their number.
//!
//! The method is Dehnen's (*A Hierarchical O(N) Force Calculation Algorithm*, 2002). Cells that are far apart act on
//! each other through Taylor expansions, both ways at once, which keeps momentum; close leaves act body by body. Four
//! siblings lie in the lanes of `f32` vectors, so one cell meets four others at a time. The tree is built afresh each
//! time, and so depends only on the bodies and their order.

mod cells;
mod expansion;
mod far;
mod near;
mod summary;
mod weak;

use glam::DVec2;
use wide::{f32x4, u32x4};

use self::{
    cells::Cells,
    expansion::Field,
    far::Meeting,
    near::Block,
    summary::{Family, Units},
};
use super::Body;
use crate::{balls::Balls, scene::Attraction};

/// The error allowed of one expansion, as a fraction of all that pulls on a cell.
const TOLERANCE: f32 = 0.0015;
/// A looser one is tried first if the softening is at least this fraction of a typical cell. It stands if the pulls
/// come out weaker than expected by no more than this factor.
const LOOSE_TOLERANCE: f32 = 0.008;
const SMOOTH: f64 = 0.25;
const MOST_CANCELLATION: f32 = 1.4;

/// Scratch memory: nothing in it outlasts a call.
#[derive(Debug, Default)]
pub(super) struct Tree {
    cells: Cells,
    units: Units,
    /// These follow `cells.families`.
    families: Vec<Family>,
    fields: Vec<Fields>,
    blocks: Vec<Block>,
    visits: Vec<Visit>,
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What four siblings feel from afar.
#[derive(Clone, Copy, Debug, Default)]
struct Fields {
    /// A lane for each sibling.
    hosting: Field,
    /// For each sibling, a sum kept in four parts: adding the lanes up at every visit would be slow.
    visiting: [Field; 4],
}

/// Names a cell by its family and its lane there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place(u32);

impl Place {
    fn new(family: usize, lane: usize) -> Self {
        Self((family * 4 + lane) as u32)
    }

    fn family(self) -> usize {
        self.0 as usize / 4
    }

    fn lane(self) -> usize {
        self.0 as usize % 4
    }
}

/// One cell, to meet the members of a family whose bits are set in `lanes`.
#[derive(Clone, Copy, Debug)]
struct Visit {
    guest: Place,
    hosts: u32,
    lanes: u32,
}

/// What a walk adds up.
enum Sum<'a> {
    Pull,
    /// `Σ m·m/R` over the pairs.
    Binding(&'a mut f64),
}

impl Tree {
    /// Sets `balls.pull`.
    pub fn pull(&mut self, balls: &mut Balls, law: Attraction) {
        self.build(balls, law);
        // A smooth field has no weak spots but where its pulls cancel, and the result shows whether they do.
        let smooth = law.softening >= SMOOTH * self.units.length;
        self.sum_pulls(if smooth { LOOSE_TOLERANCE } else { TOLERANCE });
        if smooth && self.cancellation() > MOST_CANCELLATION {
            self.blocks.iter_mut().for_each(|block| block.pull = [f32x4::ZERO; 2]);
            self.sum_pulls(TOLERANCE);
        }
        if smooth {
            self.sum_weakest_directly();
        }
        self.hand_out(law.g * self.units.mass / self.units.length / self.units.length, &mut balls.pull);
    }

    pub fn potential(&mut self, balls: &Balls, law: Attraction) -> f64 {
        self.build(balls, law);
        let mut binding = 0.0;
        self.walk(Sum::Binding(&mut binding), TOLERANCE);
        if law.softening > 0.0 {
            binding += self.coincident_masses() * self.units.length / law.softening;
        }
        -law.g * self.units.mass / self.units.length * self.units.mass * binding
    }

    /// `Σ m·m` over the pairs on the same point, which a walk leaves out.
    fn coincident_masses(&self) -> f64 {
        let mut sum = 0.0;
        for leaf in self.cells.families.iter().flatten().filter(|cell| cell.family == 0) {
            let bodies = &self.cells.bodies[leaf.range()];
            let mut crowd = 0.0;
            for (index, body) in bodies.iter().enumerate() {
                let twins = bodies[..index].iter().filter(|other| other.position == body.position);
                sum += body.mass * if leaf.is_point() { crowd } else { twins.map(|twin| twin.mass).sum() };
                crowd += body.mass;
            }
        }
        sum
    }

    fn build(&mut self, balls: &Balls, law: Attraction) {
        self.cells.build(Body::all(balls));
        self.units = Units::of(&self.cells, law.softening);
        self.summarize();
        self.share_tolerance();
    }

    fn sum_pulls(&mut self, tolerance: f32) {
        self.fields.clear();
        self.fields.reserve(self.families.capacity());
        self.fields.resize(self.families.len(), Fields::default());
        self.walk(Sum::Pull, tolerance);
        self.pass_fields_down();
    }

    /// Takes every pair of bodies once: in two cells that are far apart, or else in their leaves.
    fn walk(&mut self, mut sum: Sum, tolerance: f32) {
        for family in 0..self.families.len() {
            let members = self.families[family].members;
            for lane in set_bits(members) {
                let guest = Place::new(family, lane);
                if self.children(guest) == 0 {
                    self.meet_closely(guest, guest, &mut sum);
                }
                self.visits.push(Visit { guest, hosts: family as u32, lanes: members & !1 << lane });
            }
            while let Some(visit) = self.visits.pop() {
                self.visit(visit, &mut sum, tolerance);
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, Visit { guest, hosts, lanes }: Visit, sum: &mut Sum, tolerance: f32) {
        let hosts = hosts as usize;
        let meeting = Meeting::new(&self.families[guest.family()], guest.lane(), &self.families[hosts], self.units);
        let far = meeting.far_lanes(tolerance) & lanes;
        if far != 0 {
            match sum {
                Sum::Pull => meeting.exchange(far, &mut self.fields, guest.family(), hosts),
                Sum::Binding(binding) => **binding += meeting.binding(far),
            }
        }
        let guest_children = self.children(guest);
        let larger_hosts = meeting.larger_hosts();
        for lane in set_bits(lanes & !far) {
            let host = Place::new(hosts, lane);
            let host_children = self.children(host);
            if guest_children | host_children == 0 {
                self.meet_closely(guest, host, sum);
                continue;
            }
            let open_host = (guest_children == 0) | ((host_children != 0) & (larger_hosts >> lane & 1 == 1));
            let (guest, hosts) = if open_host { (guest, host_children) } else { (host, guest_children) };
            self.visits.push(Visit { guest, hosts, lanes: self.families[hosts as usize].members });
        }
    }

    fn children(&self, place: Place) -> u32 {
        self.cells.families[place.family()][place.lane()].family
    }

    fn meet_closely(&mut self, a: Place, b: Place, sum: &mut Sum) {
        let [a, b] = [a, b].map(|place| self.families[place.family()].leaf(place.lane()));
        match sum {
            Sum::Pull => near::exchange(&mut self.blocks, a, b, self.units.softening_squared),
            Sum::Binding(binding) => **binding += near::binding(&self.blocks, a, b, self.units.softening_squared),
        }
    }

    fn pass_fields_down(&mut self) {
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
    /// of it in proportion to its own pull.
    fn hand_out(&self, unit: f64, pull: &mut [DVec2]) {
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
                    gross += size(own) * body.mass;
                    pull[body.slot as usize] = own;
                }
            }
        }
        let excess = net / gross;
        for own in pull {
            *own = (*own - excess * size(*own)) * unit;
        }
    }
}

fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % 4);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// All ones in the lanes whose bits are set.
#[inline(always)]
fn lane_mask(lanes: u32) -> f32x4 {
    let bits = u32x4::from([1, 2, 4, 8]);
    bytemuck::cast((u32x4::splat(lanes) & bits).simd_eq(bits))
}
