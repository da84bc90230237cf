//! Distances in a world whose edges may wrap.

use glam::DVec2;

use crate::model::{Bounds, EdgeMode};

/// The box's size along each axis that wraps, and zero along the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Period(pub DVec2);

impl Period {
    pub fn of(bounds: Option<&Bounds>) -> Self {
        Self(bounds.map_or(DVec2::ZERO, |bounds| {
            let size = bounds.max - bounds.min;
            let along = |mode, size| if mode == EdgeMode::Wrap { size } else { 0.0 };
            DVec2::new(along(bounds.edges.left, size.x), along(bounds.edges.bottom, size.y))
        }))
    }

    #[inline]
    pub fn wraps(self) -> bool {
        // By their bits, since a comparison of floats takes a branch for NaN.
        self.0.x.to_bits() | self.0.y.to_bits() != 0
    }

    /// Two points that are nearer than this are no nearer across any seam.
    pub fn nearness(self) -> f64 {
        0.5 * DVec2::select(self.0.cmpgt(DVec2::ZERO), self.0, DVec2::INFINITY).min_element()
    }

    /// The whole number of periods that lies nearest to `offset`.
    #[inline]
    pub fn laps(self, offset: DVec2) -> DVec2 {
        let along = |offset: f64, size: f64| if size > 0.0 { size * (offset / size).round_ties_even() } else { 0.0 };
        DVec2::new(along(offset.x, self.0.x), along(offset.y, self.0.y))
    }

    /// `offset` taken the short way round.
    #[inline]
    pub fn shortest(self, offset: DVec2) -> DVec2 {
        if self.wraps() { offset - self.laps(offset) } else { offset }
    }
}
