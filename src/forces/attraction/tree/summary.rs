//! What each cell looks like from afar.

use std::array::from_fn;

use glam::DVec2;
use wide::f32x4;

use super::{
    Body, Tree,
    cells::{Cell, Cells},
    districts::Share,
    expansion::Moments,
    lane_mask,
    near::{Block, Leaf},
    set_bits,
    wrap::Wrap,
};
use crate::{
    forces::attraction::law::Law,
    parallel::{self, Parts},
    tuning::threads::HEAVY_RUN,
};

/// The whole mass, in the tree's units: high, so that the pull of a speck on a stray does not underflow.
const WHOLE_MASS: f64 = 1e9;
/// No outsider counts for more, so that its pull does not overflow.
const HEAVIEST: f64 = 1e6 * WHOLE_MASS;
/// No body counts as farther off than this many units, nor any pair as closer than the next, so that `f32` holds the
/// square of the one and the inverse cube of the other.
const FARTHEST: f64 = 1e18;
const CLOSEST: f64 = 1e-12;

/// The tree's units, in the scene's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Units {
    origin: DVec2,
    pub length: f64,
    pub mass: f64,
    /// In the tree's.
    pub softening_squared: f32,
    pub wrap: Option<Wrap>,
    /// Whether some bodies are negative charges.
    pub is_signed: bool,
}

impl Units {
    /// Lengths are measured by the geometric mean of the cells' sizes, which a stray hardly changes.
    pub fn of(cells: &Cells, law: Law, sums: &mut Parts<Vec<(f64, f64)>>) -> Self {
        let bodies = &cells.bodies;
        let add = |(a, b): (f64, f64), (c, d): (f64, f64)| (a + c, b + d);
        // An exponent and a count, which are small enough to be summed exactly.
        let size = |run: &[Body]| match run {
            [first, .., last] if first.position != last.position => {
                (f64::from(((last.position - first.position).abs().max_element().to_bits() >> 52) as u32), 1.0)
            }
            _ => (0.0, 0.0),
        };
        let sizes = sums.collect(0..cells.families.len(), HEAVY_RUN, |families, sums| {
            let cells = cells.families[families].iter().flatten();
            sums.push(cells.map(|cell| size(&bodies[cell.range()])).fold((0.0, 0.0), add));
        });
        let (exponents, count) = sizes.copied().fold(size(bodies), add);
        let (exponents, count) = (exponents as u64, count as u64);
        let length = exponents.checked_div(count).map_or(1.0, |mean| f64::from_bits(mean << 52)).max(law.softening);
        let softening = (law.softening / length).max(CLOSEST);
        let masses = sums.map(bodies, |run| run.iter().map(|body| (body.mass.abs(), body.mass)).fold((0.0, 0.0), add));
        let (mass, net) = masses.copied().fold((0.0, 0.0), add);
        Self {
            origin: bodies[bodies.len() / 2].position,
            length,
            mass: mass / WHOLE_MASS,
            is_signed: net != mass,
            softening_squared: (softening * softening) as f32,
            wrap: law.period.wraps().then(|| Wrap::new((law.period.0 / length).min(DVec2::splat(4.0 * FARTHEST)))),
        }
    }
}

/// Four sibling cells, a lane each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Family {
    /// The centres of mass.
    x: [f64; 4],
    y: [f64; 4],
    /// How far from the centre the bodies reach.
    pub radius: f32x4,
    pub mass: f32x4,
    /// One over a low estimate of the pulls on the cell's bodies, summed regardless of direction.
    pub sensitivity: f32x4,
    pub moments: Moments,
    /// A bit for each lane that is not empty.
    pub members: u32,
    /// For a leaf: its first block, and how many lanes its bodies fill from there.
    blocks: [(u32, u32); 4],
}

impl Family {
    #[inline(always)]
    pub fn centre(&self, lane: usize) -> DVec2 {
        DVec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn offsets_from(&self, point: DVec2) -> [f32x4; 2] {
        [from_fn(|lane| (self.x[lane] - point.x) as f32).into(), from_fn(|lane| (self.y[lane] - point.y) as f32).into()]
    }

    /// The offsets to the nearest images, and a bit for each cell that has one such image for all of its bodies, as seen
    /// from anywhere within `reach` of `point`.
    #[inline(always)]
    pub fn images_from(&self, point: DVec2, reach: f32x4, units: &Units) -> ([f32x4; 2], u32) {
        match &units.wrap {
            None => (self.offsets_from(point), !0),
            Some(wrap) => wrap.images(from_fn(|lane| self.centre(lane) - point), self.radius + reach),
        }
    }

    pub fn per_radius(&self, lane: usize) -> f32 {
        inverse(self.radius.as_array()[lane])
    }

    #[inline(always)]
    pub fn leaf(&self, lane: usize) -> Leaf {
        let (first, count) = self.blocks[lane];
        Leaf { centre: self.centre(lane), first: first as usize, count: count as usize }
    }

    fn set(&mut self, lane: usize, summary: Summary) {
        (self.x[lane], self.y[lane]) = (summary.centre.x, summary.centre.y);
        self.radius.as_mut_array()[lane] = summary.radius;
        self.mass.as_mut_array()[lane] = summary.mass;
        self.moments.set(lane, &summary.moments);
        self.members |= 1 << lane;
    }

    /// The four as one.
    fn summary(&self) -> Summary {
        let parts = set_bits(self.members).map(|lane| (self.centre(lane), self.mass.as_array()[lane].into()));
        let (centre, mass) = centre_of_mass(self.centre(0), parts);
        let [x, y] = self.offsets_from(centre).map(|offset| offset & lane_mask(self.members));
        let radius = greatest((x * x + y * y).sqrt() + self.radius);
        let (scale, share) = (inverse(radius), self.mass * inverse(mass));
        let mut moments = Moments::default();
        moments.add_points(x * scale, y * scale, share);
        moments.add_shapes(x * scale, y * scale, share, self.radius * scale, &self.moments);
        Summary { centre, radius, mass, moments }
    }
}

struct Summary {
    centre: DVec2,
    radius: f32,
    mass: f32,
    /// In four parts.
    moments: Moments,
}

impl Tree {
    /// Fills `families` and `blocks`, from the leaves up.
    #[inline(never)]
    pub(super) fn summarize(&mut self) {
        let Units { origin, length, mass, .. } = self.units;
        let (per_length, per_mass, farthest) = (1.0 / length, 1.0 / mass, DVec2::splat(FARTHEST));
        parallel::runs(&mut self.cells.bodies, |_, bodies| {
            for body in bodies {
                body.position = ((body.position - origin) * per_length).clamp(-farthest, farthest);
                body.mass *= per_mass;
            }
        });
        let Self { cells, districts, families, blocks, .. } = self;
        blocks.reserve((cells.bodies.len() * 3 / 8).saturating_sub(blocks.len()));
        blocks.resize(districts.first_block(cells.families.len()), Block::default());
        families.reserve(cells.families.capacity().saturating_sub(families.len()));
        families.resize(cells.families.len(), Family::default());
        parallel::each(districts.share(families, blocks), |mut share| {
            for index in share.families().rev().filter(|&index| districts.is_closed(index)) {
                summarize_family(cells, index, districts.first_block(index), &mut share);
            }
        });
        for &index in districts.open.iter().rev() {
            summarize_family(cells, index, districts.first_block(index), &mut Share::whole(families, blocks));
        }
    }

    /// Sets each cell's `sensitivity`, from the pulls of its siblings and of its ancestors' siblings, and of the
    /// `outsiders`.
    pub(super) fn share_tolerance(&mut self, outsiders: &[Body]) {
        let Self { cells, districts, families, blocks, units, .. } = self;
        for &index in &districts.open {
            find_sensitivity(cells, index, outsiders, units, &mut Share::whole(families, blocks));
        }
        parallel::each(districts.share(families, blocks), |mut share| {
            for index in share.families().filter(|&index| districts.is_closed(index)) {
                find_sensitivity(cells, index, outsiders, units, &mut share);
            }
        });
    }
}

/// For a family whose ancestors are done.
#[inline(never)]
fn find_sensitivity(cells: &Cells, index: usize, outsiders: &[Body], units: &Units, share: &mut Share<Family>) {
    let family = share.entry(index);
    // Until now it holds what the ancestors feel.
    let mut pulls = family.sensitivity;
    for lane in set_bits(family.members) {
        let [x, y] = family.offsets_from(family.centre(lane));
        let distance = (x * x + y * y).sqrt() + family.radius;
        let pull = family.mass.as_array()[lane] / (distance * distance + units.softening_squared);
        pulls += pull & lane_mask(!(1 << lane));
    }
    let mut felt = pulls;
    for body in outsiders {
        let [x, y] = family.offsets_from((body.position - units.origin) / units.length);
        let distance = (x * x + y * y).sqrt() + family.radius;
        felt += (body.mass.abs() / units.mass).min(HEAVIEST) as f32 / (distance * distance + units.softening_squared);
    }
    family.sensitivity = 1.0 / felt;
    for (cell, pull) in cells.families[index].iter().zip(pulls.to_array()).filter(|(cell, _)| cell.family != 0) {
        share.entry(cell.family as usize).sensitivity = f32x4::splat(pull);
    }
}

/// Fills a family whose children are done, and its blocks, from `next_block` on.
#[inline(never)]
fn summarize_family(cells: &Cells, index: usize, mut next_block: usize, share: &mut Share<Family>) {
    *share.entry(index) = Family::default();
    for (lane, &cell) in cells.families[index].iter().enumerate().filter(|(_, cell)| cell.len() > 0) {
        let summary = if cell.family == 0 {
            share.entry(index).blocks[lane] = (next_block as u32, cell.lanes() as u32);
            let blocks = share.entry(index).leaf(lane).blocks();
            next_block = blocks.end;
            pack_leaf(cell, &cells.bodies[cell.range()], share.blocks(blocks))
        } else {
            share.entry(cell.family as usize).summary()
        };
        share.entry(index).set(lane, summary);
    }
}

/// Puts a leaf's bodies in its `blocks`. A crowd on one point becomes a single body.
fn pack_leaf(cell: Cell, bodies: &[Body], blocks: &mut [Block]) -> Summary {
    let (centre, mass) = centre_of_mass(bodies[0].position, bodies.iter().map(|body| (body.position, body.mass.abs())));
    let net = if cell.is_point() { bodies.iter().fold(f64::MIN_POSITIVE, |net, body| net + body.mass) } else { 0.0 };
    let crowd = [Body { mass: net, ..bodies[0] }];
    let mut farthest = f32x4::ZERO;
    for (four, block) in if cell.is_point() { &crowd } else { bodies }.chunks(4).zip(&mut *blocks) {
        // A spare lane is a massless copy of the last body.
        let body = |lane: usize| &four[lane.min(four.len() - 1)];
        let x = f32x4::from(from_fn(|lane| (body(lane).position.x - centre.x) as f32));
        let y = f32x4::from(from_fn(|lane| (body(lane).position.y - centre.y) as f32));
        let mass = f32x4::from(from_fn(|lane| body(lane).mass as f32)) & lane_mask((1 << four.len()) - 1);
        let squared = x * x + y * y;
        farthest = squared.simd_gt(farthest).select(squared, farthest);
        *block = Block { x, y, mass, pull: [f32x4::ZERO; 2] };
    }
    let radius = greatest(farthest).sqrt();
    let (scale, per_mass) = (inverse(radius), inverse(mass));
    let mut moments = Moments::default();
    for block in blocks {
        moments.add_points(block.x * scale, block.y * scale, block.mass * per_mass);
    }
    Summary { centre, radius, mass, moments }
}

/// The centre and the sum of the masses, reckoned from a point among them.
fn centre_of_mass(among: DVec2, parts: impl Iterator<Item = (DVec2, f64)>) -> (DVec2, f32) {
    let (mut moment, mut sum) = (DVec2::ZERO, f64::MIN_POSITIVE);
    for (position, mass) in parts {
        moment += (position - among) * mass;
        sum += mass;
    }
    (among + moment / sum, sum as f32)
}

fn greatest(lanes: f32x4) -> f32 {
    lanes.to_array().into_iter().fold(0.0, |most, value| if value > most { value } else { most })
}

/// Zero for a size or mass too small to divide by.
pub(super) fn inverse(value: f32) -> f32 {
    if value >= f32::MIN_POSITIVE { 1.0 / value } else { 0.0 }
}
