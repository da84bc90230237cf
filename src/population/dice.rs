//! Seeded draws. Each of an emitter's balls has dice of its own, so a save need only count the draws.

use glam::DVec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::{
    geometry::heading,
    model::{Ball, Body, Color, Paint, Range, Recipe},
};

pub(crate) struct Dice(Pcg32);

impl Dice {
    /// Dice that depend on every one of `keys`.
    pub fn new(keys: &[u64]) -> Self {
        let stir = |mut dice: Pcg32, key: &u64| Pcg32::seed_from_u64(dice.next_u64() ^ key);
        Self(keys.iter().fold(Pcg32::new(0, 0), stir))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn within(&mut self, range: Range) -> f64 {
        range.low + (range.high - range.low) * self.share()
    }

    /// A point in a box of this size around the origin.
    pub fn around(&mut self, size: DVec2) -> DVec2 {
        size * (DVec2::new(self.share(), self.share()) - 0.5)
    }

    /// A ball at the origin.
    pub fn ball(&mut self, recipe: &Recipe) -> Ball {
        Ball {
            radius: self.within(recipe.radius),
            mass: recipe.mass.map(|mass| self.within(mass)),
            velocity: recipe.velocity + heading(self.within(recipe.direction)) * self.within(recipe.speed),
            spin: self.within(recipe.spin),
            lifetime: recipe.lifetime.map(|lifetime| self.within(lifetime)),
            color: Some(self.color(recipe)),
            ..recipe.shared()
        }
    }

    /// The body that a recipe with shapes makes in place of a `ball` that was drawn from it.
    pub fn body(&mut self, recipe: &Recipe, ball: Ball) -> Body {
        let angle = self.within(recipe.angle);
        Body { angle, ..recipe.body(ball) }
    }

    fn color(&mut self, recipe: &Recipe) -> Paint {
        let count = if recipe.colors.is_empty() { Color::PALETTE.len() } else { recipe.colors.len() };
        let pick = |index: usize| recipe.colors.get(index).cloned().unwrap_or_else(|| Color::PALETTE[index].into());
        if !recipe.blend || count == 1 {
            return pick((self.share() * count as f64) as usize);
        }
        let place = self.share() * (count - 1) as f64;
        let plain = |index| pick(index).plain().expect("a recipe that blends has plain colours");
        plain(place as usize).blend(plain(place as usize + 1), place - place.floor()).into()
    }
}
