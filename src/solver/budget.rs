//! Bounds the impacts of a step.

use crate::{math::clamp, tuning::impacts::*};

/// The impacts that are left to a step, beyond each ball's own few. Each kind has its own, so that one ball that is stuck
/// does not spoil the bounces of the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// Inelastic balls can strike each other endlessly in a finite time (McNamara and Young, 1992), so those that run
    /// out stay in contact, which is where their impacts were leading.
    inelastic: usize,
    /// Elastic impacts never collapse, but a light ball under a heavy one may need very many.
    elastic: usize,
    /// A ball with no room to move would need them without end.
    jammed: usize,
}

/// About the share of its energy that a bounce loses, kept from falling to zero.
pub(super) fn lossiness(restitution: f64) -> f64 {
    clamp(4.0 * (1.0 - restitution), LIVELIEST, 1.0)
}

impl Budget {
    pub fn new(balls: usize) -> Self {
        Self { inelastic: 600 + balls / 16, elastic: 400_000 + 8 * balls, jammed: 4000 + balls }
    }

    /// Whether a ball may have the impact that brings it to so many `hits` in an interval.
    pub fn allows(&mut self, hits: u8, restitution: f64, is_jammed: bool) -> bool {
        let [fewest, most] = FREE_HITS.map(f64::from);
        if f64::from(hits) <= clamp(fewest / lossiness(restitution), fewest, most) {
            return true;
        }
        let left = match (restitution < 1.0, is_jammed) {
            (true, _) => &mut self.inelastic,
            (false, false) => &mut self.elastic,
            (false, true) => &mut self.jammed,
        };
        left.checked_sub(1).map(|rest| *left = rest).is_some()
    }
}
