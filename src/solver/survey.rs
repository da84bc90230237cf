//! Sizes up a drift from a sample of the balls: how large a cell, how many slices, how many ticks.

use glam::DVec2;

use crate::{
    balls::Balls,
    scene::{Collisions, Settings},
    space::Period,
};

const SAMPLE: usize = 64;
/// So few balls are cheaper to test in pairs than to slice for.
const FEW: usize = 16;
const MOST_SLICES: f64 = 32.0;
/// A tick is short enough that a ball falls this fraction of its radius in it, within the bounds below.
const FALL_PER_TICK: f64 = 1.5e-4;
const TICKS_PER_STEP: [f64; 2] = [8.0, 40.0];
/// Beyond this many balls, where no single path is studied, a step takes this fraction of those ticks.
const MANY: usize = 1000;
const THRIFT: f64 = 0.625;

#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    /// The median radius.
    pub radius: f64,
    /// The radius of envelope that the grid's cells should fit.
    pub reach: f64,
    pub extent: DVec2,
    /// Fast balls in a crowd would all be each other's neighbours, so their drift is cut into slices this long.
    pub slice: f64,
    pub slices: u32,
    /// The ticks in a slice.
    pub ticks: u32,
    /// Whether the balls are so many that no single one is studied.
    pub thrifty: bool,
}

impl Survey {
    /// There must be at least one ball.
    pub fn of(balls: &Balls, settings: &Settings, duration: f64) -> Self {
        let count = balls.len().min(SAMPLE);
        let slots = || (0..count).map(|index| (index as u64 * balls.len() as u64 / count as u64) as usize);
        let mut buffer = [0.0; SAMPLE];
        let mut quantiles = |measure: &dyn Fn(usize) -> f64, fractions: [f64; 2]| {
            let values = &mut buffer[..count];
            values.iter_mut().zip(slots()).for_each(|(value, slot)| *value = measure(slot));
            values.sort_unstable_by(f64::total_cmp);
            fractions.map(|fraction| values[((count - 1) as f64 * fraction).round() as usize])
        };
        let mut range = |measure: &dyn Fn(usize) -> f64| {
            let [low, high] = quantiles(measure, [0.0, 1.0]);
            1.1 * (high - low)
        };
        let extent = DVec2::new(range(&|slot| balls.position[slot].x), range(&|slot| balls.position[slot].y));
        let [small, radius] = quantiles(&|slot| balls.radius[slot], [0.25, 0.5]);
        let [_, speed] = quantiles(&|slot| balls.velocity[slot].length(), [0.0, 0.75]);
        let [_, weight] = quantiles(&|slot| balls.acceleration[slot].length(), [0.0, 0.75]);

        let spacing = (extent.element_product() / balls.len() as f64).sqrt().max(2.0 * radius);
        let in_crowd = balls.len() > FEW && settings.collisions != Collisions::None;
        let for_crowd = if in_crowd { speed * duration / spacing } else { 0.0 };
        let slices = for_crowd.max(laps(balls, settings, duration)).max(1.0).ceil().min(MOST_SLICES);
        let slice = duration / slices;

        let envelope =
            |slot: usize| balls.radius[slot] + 0.5 * slice * (balls.velocity[slot].length() + weight * slice);
        let [narrow, wide] = quantiles(&envelope, [0.25, 0.95]);
        // Cells fit nearly every ball, unless that would crowd them with small ones; the large then cover several.
        let mean_square = slots().map(|slot| envelope(slot).min(wide)).map(|r| r * r).sum::<f64>() / count as f64;
        let reach = (1.12 * wide).min((4.0 * narrow).max(0.4 * mean_square.sqrt()));

        let per_step =
            (settings.dt * (0.5 * weight / (FALL_PER_TICK * small)).sqrt()).clamp(TICKS_PER_STEP[0], TICKS_PER_STEP[1]);
        let thrifty = balls.len() > MANY;
        let thrift = if thrifty { THRIFT } else { 1.0 };
        // Rounding must not add a tick.
        let ticks = (per_step * thrift * slice / settings.dt - 1e-6).ceil() as u32;
        Self { radius, reach, extent, slice, slices: slices as u32, ticks: ticks.max(1), thrifty }
    }
}

/// How many slices keep every ball within half a lap of a wrapping world.
fn laps(balls: &Balls, settings: &Settings, duration: f64) -> f64 {
    let period = Period::of(settings.bounds.as_ref());
    if !period.wraps() {
        return 0.0;
    }
    let fastest = balls.velocity.iter().fold(DVec2::ZERO, |fastest, velocity| fastest.max(velocity.abs()));
    DVec2::select(period.0.cmpgt(DVec2::ZERO), 2.0 * duration * fastest / period.0, DVec2::ZERO).max_element()
}
