//! Bounds the work of a step.

use super::{Solver, drift::Drift};

/// The tests of neighbours, and as many of walls, that a step may make: these, and `TESTS_PER_BALL` more for each ball.
/// Ordinary scenes need a few for each.
const TESTS: usize = 2_000_000;
const TESTS_PER_BALL: usize = 250;

/// The work that is left to a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// Impacts beyond each ball's first few. Inelastic balls can strike each other endlessly in a finite time (McNamara
    /// and Young, 1992), so those that run out are pressed together, which is where their impacts were leading.
    pub inelastic: usize,
    /// Elastic impacts never collapse, and run out only when a ball is jammed.
    pub elastic: usize,
    /// Blows against the cores of balls that are pressed on walls.
    pub core: usize,
    /// Rows that assemblies may solve: those with no rods, and those with some.
    pub assembly: usize,
    pub rods: usize,
}

/// Takes one from `purse`, if it has any left.
pub(super) fn spend(purse: &mut usize) -> bool {
    purse.checked_sub(1).map(|left| *purse = left).is_some()
}

impl Solver {
    pub(super) fn renew_budget(&mut self, balls: usize) {
        self.budget = Budget {
            inelastic: 600 + balls / 16,
            elastic: 400_000 + 8 * balls,
            core: 1000 + balls,
            assembly: (1500 + 4 * balls).min(6000),
            rods: 60_000,
        };
        self.workspace.grid.allowance = TESTS + TESTS_PER_BALL * balls;
        self.workspace.fixtures.allowance = self.workspace.grid.allowance;
    }
}

impl Drift<'_> {
    /// Whether the step can no longer afford to find out what a ball will meet.
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        (self.work.grid.allowance == 0) | (self.work.fixtures.allowance == 0)
    }
}
