//! Where a region lies, in a world whose edges may wrap.

use glam::DVec2;

use crate::{
    math::{greater, lesser},
    model::Region,
    space::Period,
};

/// A region's rectangle. It has no ends along an axis on which it is everywhere, or goes all the way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Zone {
    pub min: DVec2,
    pub max: DVec2,
    /// The origin, for one that is everywhere.
    pub middle: DVec2,
    pub period: Period,
}

impl Zone {
    pub fn of(region: &Region, period: Period) -> Self {
        let Some([min, max]) = region.corners() else {
            return Self {
                min: DVec2::NEG_INFINITY,
                max: DVec2::INFINITY,
                middle: DVec2::ZERO,
                period: Period::default(),
            };
        };
        let is_endless = period.0.cmpgt(DVec2::ZERO) & (max - min).cmpge(period.0);
        Self {
            min: DVec2::select(is_endless, DVec2::NEG_INFINITY, min),
            max: DVec2::select(is_endless, DVec2::INFINITY, max),
            middle: min.midpoint(max),
            period,
        }
    }

    /// The copy of `point`, across wrapping edges, that is nearest to it.
    pub fn near(&self, point: DVec2) -> DVec2 {
        point - self.period.laps(point - self.middle)
    }

    /// Its left and bottom edges belong to it, so that two regions side by side share no point.
    pub fn holds(&self, point: DVec2) -> bool {
        let point = self.near(point);
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// How far `point` is outside it along the worse axis; negative inside.
    pub fn clearance(&self, point: DVec2) -> f64 {
        let point = self.near(point);
        (self.min - point).max(point - self.max).max_element()
    }

    /// The share of the straight way from `start` by `travel` that lies in it.
    pub fn share_of(&self, start: DVec2, travel: DVec2) -> f64 {
        let (start, mut first, mut last) = (self.near(start), 0.0, 1.0);
        for axis in 0..2 {
            let (low, high, travel) = (self.min[axis] - start[axis], self.max[axis] - start[axis], travel[axis]);
            if travel != 0.0 {
                first = greater(first, lesser(low / travel, high / travel));
                last = lesser(last, greater(low / travel, high / travel));
            } else if low > 0.0 || high <= 0.0 {
                return 0.0;
            }
        }
        greater(last - first, 0.0)
    }
}
