//! How finely links need a step divided.
//!
//! Every substep costs a pass of collisions, so accuracy gets only as many as the scene's size affords. Stability
//! always gets what it needs.

use super::network::Network;
use crate::{
    balls::Balls,
    scene::{Collisions, Settings},
};

const MOST_SUBSTEPS: f64 = 32.0;
/// What accuracy gets even in the largest scene.
const FEWEST_AFFORDED: f64 = 4.0;
/// The work that accuracy may ask for in a step, in units of one ball's substep.
const BUDGET: f64 = 16384.0;
/// Up to this many balls, substeps are cheap enough to keep ready for an impact.
const FEW_BALLS: usize = 32;

/// The phase, in radians, that a spring may pass in a substep. Its frequency is then off by phase² / 24.
const ACCURATE_PHASE: f64 = 0.025;
/// Verlet is stable up to 2, but impacts feed energy to a spring well before that.
const STABLE_PHASE: f64 = 0.5;
/// The angle that a rod may turn through in a substep. A swing loses energy as the cube of it.
const TURN: f64 = 0.025;
/// The phase of a small swing under gravity that may pass in a substep. Its period is off by phase² / 12.
const SWING_PHASE: f64 = 0.07;
/// The same for the sideways shiver of light balls on a taut chain, which need only be stable.
const SHIVER_PHASE: f64 = 0.5;

/// Whether substeps can be short enough for a spring of this rate.
pub(super) fn can_follow(rate: f64, dt: f64) -> bool {
    rate * dt <= STABLE_PHASE * MOST_SUBSTEPS
}

pub(super) fn longest_span(network: &Network, balls: &Balls, settings: &Settings) -> f64 {
    let mut work = (balls.len() + network.supple.len()) as f64;
    // In substeps per unit of time.
    let mut wanted = if network.has_stiff_springs { f64::INFINITY } else { network.supple_rate / ACCURATE_PHASE };
    let blow = likely_blow(balls, settings);
    for truss in &network.trusses {
        let rates = truss.rates(&network.tethers, balls, settings.gravity.length(), blow);
        wanted = wanted.max(rates.turn / TURN).max(rates.swing / SWING_PHASE).max(rates.shiver / SHIVER_PHASE);
        work += truss.work();
    }
    let afforded = (BUDGET / work).clamp(FEWEST_AFFORDED, MOST_SUBSTEPS).floor() / settings.dt;
    1.0 / wanted.min(afforded).max(network.supple_rate / STABLE_PHASE)
}

/// A rod that is struck at rest would spend the rest of a long substep flying straight, and lose energy by it.
fn likely_blow(balls: &Balls, settings: &Settings) -> f64 {
    if balls.len() > FEW_BALLS || settings.collisions == Collisions::None {
        return 0.0;
    }
    balls.velocity.iter().map(|velocity| velocity.length_squared()).fold(0.0, f64::max).sqrt()
}
