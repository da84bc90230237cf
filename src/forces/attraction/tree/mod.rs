//! The pull of many bodies on each other, in time proportional to their number.
//!
//! The method is Dehnen's (*A Hierarchical O(N) Force Calculation Algorithm*, 2002). Cells that are far apart act on
//! each other through Taylor expansions, both ways at once, which keeps momentum; close leaves act body by body. Four
//! siblings lie in the lanes of `f32` vectors, so one cell meets four others at a time. The tree is built afresh each
//! time, and so depends only on the bodies and their order.

mod agenda;
mod audit;
mod cells;
mod curve;
mod districts;
mod dividing;
mod expansion;
mod far;
mod fields;
mod near;
mod poles;
mod summary;
mod walk;
mod wrap;

use crate::tuning::attraction::{GOOD_ENOUGH, LOOSEST, MANY, MOST_TRIES, SMOOTH, TOLERANCE};

use glam::{DVec2, Vec2};
use wide::{f32x4, u32x4};

pub(super) use self::cells::Cells;
use self::{
    agenda::Agenda,
    audit::Audit,
    districts::Districts,
    expansion::Poles,
    fields::Fields,
    near::Block,
    summary::{Family, Units},
};
use super::{Body, law::Law};
use crate::{
    math,
    parallel::{self, Parts},
    tuning::threads::HEAVY_RUN,
};

/// Scratch memory: nothing in it outlasts a call.
#[derive(Debug, Default)]
pub(super) struct Tree {
    cells: Cells,
    districts: Districts,
    units: Units,
    /// These follow `cells.families`.
    families: Vec<Family>,
    fields: Vec<Fields>,
    /// Empty, unless some bodies are negative charges.
    poles: Vec<Poles>,
    blocks: Vec<Block>,
    agenda: Agenda,
    audit: Audit,
    /// Each body's entry in the list of pulls, and its pull, a district at a time.
    found: Vec<(u32, Vec2)>,
    /// For sums.
    masses: Parts<Vec<(f64, f64)>>,
    forces: Parts<(DVec2, f64)>,
}

impl Tree {
    /// Sets the entry of each body in `pull`, and the others to zero. The pulls of the `outsiders` are not
    /// summed, but where they are strong, the others need less care.
    pub fn pull(&mut self, bodies: &[Body], outsiders: &[Body], law: Law, pull: &mut [DVec2]) {
        self.build(bodies, outsiders, law);
        if outsiders.is_empty() && self.poles.is_empty() && law.softening >= SMOOTH * self.units.length {
            self.sum_smooth_pulls();
        } else {
            self.sum_pulls(TOLERANCE);
        }
        self.hand_out(law.g * self.units.mass / self.units.length / self.units.length, pull);
    }

    pub fn potential(&mut self, bodies: &[Body], law: Law) -> f64 {
        self.build(bodies, &[], law);
        let mut binding = self.sum_binding(TOLERANCE);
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

    fn build(&mut self, bodies: &[Body], outsiders: &[Body], law: Law) {
        self.cells.build(bodies);
        self.districts.plan(&self.cells);
        self.units = Units::of(&self.cells, law, &mut self.masses);
        self.summarize();
        self.poles.clear();
        if self.units.is_signed {
            self.summarize_poles();
        }
        self.share_tolerance(outsiders);
    }

    /// A smooth field has no rough spots for a sample to miss, so its error can be measured.
    fn sum_smooth_pulls(&mut self) {
        let mut tolerance = LOOSEST * (self.cells.bodies.len() as f32 / MANY).min(1.0).sqrt();
        self.sum_pulls(tolerance);
        for _ in 1..MOST_TRIES {
            let error = self.sample_error();
            if error <= GOOD_ENOUGH {
                break;
            }
            tolerance *= 0.25 * GOOD_ENOUGH / error;
            self.blocks.iter_mut().for_each(|block| block.pull = [f32x4::ZERO; 2]);
            self.sum_pulls(tolerance);
        }
        self.refine_weak(tolerance);
    }

    fn sum_pulls(&mut self, tolerance: f32) {
        self.fields.reserve(self.families.capacity().saturating_sub(self.fields.len()));
        self.fields.resize(self.families.len(), Fields::default());
        parallel::runs_of(HEAVY_RUN, &mut self.fields, |_, fields| fields.fill(Fields::default()));
        self.exchange_pulls(tolerance);
        self.pass_fields_down();
    }
}

/// The lanes whose bits are set.
fn set_bits(lanes: u32) -> impl Iterator<Item = usize> {
    math::set_bits(lanes.into()).map(|lane| lane % 4)
}

/// All ones in the lanes whose bits are set.
#[inline(always)]
fn lane_mask(lanes: u32) -> f32x4 {
    let bits = u32x4::from([1, 2, 4, 8]);
    bytemuck::cast((u32x4::splat(lanes) & bits).simd_eq(bits))
}
