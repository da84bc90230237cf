//! A great crowd of balls that are each a pixel at most, as one bitmap. A quad for each would swamp a weak GPU.

use glam::{DVec2, UVec2};

use super::marks::{Color, Disc};
use crate::math::{greater, nearest};

/// Any GPU draws this many discs, which move more smoothly than pixels do.
const MOST_DISCS: usize = 120_000;
/// In CSS pixels.
const LARGEST_RADIUS: f32 = 0.75;

#[derive(Clone, Debug, Default)]
pub(crate) struct Dust {
    pub size: UVec2,
    /// One for each CSS pixel, by rows from the top. Empty, if there is no dust.
    pub pixels: Vec<Color>,
}

impl Dust {
    /// Takes the smallest out of `balls`, if those are too many, for a picture of this `size`.
    pub(super) fn gather(&mut self, balls: &mut Vec<Disc>, size: DVec2) {
        self.pixels.clear();
        if balls.len() <= MOST_DISCS {
            return;
        }
        self.size = size.ceil().as_uvec2().max(UVec2::ONE);
        self.pixels.resize(self.size.element_product() as usize, [0; 4]);
        balls.retain(|ball| {
            let whole = |place: f32| nearest(greater(0.0, place.floor().into()));
            let (is_dust, pixel) =
                (ball.radius <= LARGEST_RADIUS, UVec2::from(ball.center.to_array().map(whole)).min(self.size - 1));
            if is_dust {
                self.pixels[(pixel.y * self.size.x + pixel.x) as usize] = ball.color;
            }
            !is_dust
        });
    }
}
