//! A histogram of the speeds of balls and bodies, and the one that a gas of the same energy would settle to.
//!
//! In a plane, Maxwell's law leaves a ball of mass m faster than v with the chance exp(−mv²/2kT), and kT is the mean
//! kinetic energy of the centres. Balls of mixed mass share one temperature, and their laws add up.

use serde::Serialize;

use super::subject::Subject;
use crate::world::World;

/// The axis reaches this many times the root-mean-square speed, beyond which lies about one ball in 8,000.
const REACH: f64 = 3.0;
const FEWEST_BINS: usize = 8;
const MOST_BINS: usize = 40;
const CURVE_POINTS: usize = 61;
/// The curve is summed over a sample of at most this many masses.
const MOST_MASSES: usize = 256;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Speeds {
    pub bin_width: f64,
    /// The balls in each bin, from zero speed up.
    pub counts: Vec<u32>,
    /// How many Maxwell's law puts in each.
    pub expected: Vec<f64>,
    /// The law as a smooth curve, in balls per bin, at even steps from zero to the end of the last bin.
    pub curve: Vec<f64>,
}

impl Speeds {
    /// Of all that is free to move. Empty while none does.
    pub fn of(world: &World) -> Self {
        let free = || Subject::free(world);
        let count = free().count();
        let energy: f64 = free().map(|each| 0.5 * each.mass() * each.velocity().length_squared()).sum();
        if energy == 0.0 {
            return Self::default();
        }
        let temperature = energy / count as f64;
        // For each mass, 1 over its mean squared speed.
        let sample = free().step_by(count.div_ceil(MOST_MASSES));
        let sharpness: Vec<f64> = sample.map(|each| each.mass() / (2.0 * temperature)).collect();
        let mean =
            |law: &dyn Fn(f64) -> f64| sharpness.iter().map(|&each| law(each)).sum::<f64>() / sharpness.len() as f64;

        let bins = count.isqrt().clamp(FEWEST_BINS, MOST_BINS);
        let reach = REACH * mean(&|sharpness| 1.0 / sharpness).sqrt();
        let bin_width = reach / bins as f64;
        let mut counts = vec![0; bins];
        for each in free() {
            if let Some(bin) = counts.get_mut((each.velocity().length() / bin_width) as usize) {
                *bin += 1;
            }
        }
        let faster = |speed: f64| count as f64 * mean(&|sharpness| libm::exp(-sharpness * speed * speed));
        let density = |speed: f64| mean(&|sharpness| 2.0 * sharpness * speed * libm::exp(-sharpness * speed * speed));
        let speed_at = |point: usize| reach * point as f64 / (CURVE_POINTS - 1) as f64;
        Self {
            bin_width,
            counts,
            expected: (0..bins)
                .map(|bin| faster(bin as f64 * bin_width) - faster((bin + 1) as f64 * bin_width))
                .collect(),
            curve: (0..CURVE_POINTS).map(|point| count as f64 * bin_width * density(speed_at(point))).collect(),
        }
    }
}
