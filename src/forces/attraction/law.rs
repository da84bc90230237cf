//! The pull of one mass on another.
//!
//! Where edges wrap, a ball pulls from its nearest image (the minimum-image convention). The potential is then
//! continuous everywhere, and has a ridge at half the period, where two images are equally near.

use glam::DVec2;

use crate::{model::Settings, space::Period, tuning::attraction::RIDGE};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Law {
    pub g: f64,
    pub softening: f64,
    pub period: Period,
    /// The middle of the box.
    pub middle: DVec2,
}

impl Law {
    /// None if nothing attracts.
    pub fn of(settings: &Settings) -> Option<Self> {
        let attraction = settings.attraction.filter(|attraction| attraction.g != 0.0)?;
        Some(Self::new(attraction.g, attraction.softening, settings))
    }

    /// Coulomb's law, under which like charges repel. None if it is off.
    pub fn of_charges(settings: &Settings) -> Option<Self> {
        let coulomb = settings.coulomb.filter(|coulomb| coulomb.k != 0.0)?;
        Some(Self::new(-coulomb.k, coulomb.softening, settings))
    }

    fn new(g: f64, softening: f64, settings: &Settings) -> Self {
        Self {
            g,
            softening,
            period: Period::of(settings.bounds.as_ref()),
            middle: settings.bounds.map_or(DVec2::ZERO, |bounds| bounds.min.midpoint(bounds.max)),
        }
    }

    /// The image of `position` that lies in the box.
    #[inline(always)]
    pub fn in_box(&self, position: DVec2) -> DVec2 {
        if self.period.wraps() { position - self.period.laps(position - self.middle) } else { position }
    }

    /// `R² = |offset|² + softening²`.
    #[inline(always)]
    pub fn softened(&self, offset: DVec2) -> f64 {
        offset.length_squared() + self.softening * self.softening
    }

    /// The pull of a unit of `G·m` at `offset`; zero for two masses on one point with no softening.
    #[inline(always)]
    pub fn field(&self, offset: DVec2) -> DVec2 {
        let offset = self.period.shortest(offset);
        let squared = self.softened(offset);
        let cubed = squared * squared.sqrt();
        let field = offset * if cubed >= f64::MIN_POSITIVE { 1.0 / cubed } else { 0.0 };
        if self.period.wraps() { field * self.fade(offset, RIDGE) } else { field }
    }

    /// The share of the pull that is left along each axis, at the shortest `offset`. It falls to zero on the ridge, over
    /// a `width` in periods, so that neither of two equally near images is favoured.
    pub fn fade(&self, offset: DVec2, width: f64) -> DVec2 {
        let along = |offset: f64, size: f64| {
            let (room, band) = (0.5 * size - offset.abs(), width * size);
            if size > 0.0 && room < band { room / band } else { 1.0 }
        };
        DVec2::new(along(offset.x, self.period.0.x), along(offset.y, self.period.0.y))
    }
}
