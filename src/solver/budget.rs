//! Bounds the impacts of a step.

/// The work that is left to a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// Impacts beyond each ball's first few. Inelastic balls can strike each other endlessly in a finite time (McNamara
    /// and Young, 1992), so those that run out stay in contact, which is where their impacts were leading.
    pub inelastic: usize,
    /// Elastic impacts never collapse, and run out only when a ball is jammed.
    pub elastic: usize,
    /// Blows against the cores of balls that rest on walls.
    pub core: usize,
}

impl Budget {
    pub fn new(balls: usize) -> Self {
        Self { inelastic: 600 + balls / 16, elastic: 400_000 + 8 * balls, core: 1000 + balls }
    }
}

/// Takes one from `budget`, if it has any left.
pub(super) fn spend(budget: &mut usize) -> bool {
    budget.checked_sub(1).map(|left| *budget = left).is_some()
}
