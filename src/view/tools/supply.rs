//! Where the balls that the user adds come from.

use glam::DVec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::{
    World,
    scene::{Ball, Color},
};

pub(crate) struct Supply {
    pub restitution: f64,
    pub friction: f64,
    pub rolling: f64,
    /// Mass over area.
    pub density: f64,
    random: Pcg32,
    /// The latest colour's place in the palette.
    hue: usize,
}

impl Supply {
    /// Balls made of the same stuff as the world's newest loose one, so that they suit its units.
    pub fn like(world: &World) -> Self {
        let balls = &world.balls;
        let newest = balls.slots_by_id().filter(|&slot| !balls.is_pinned(slot)).last();
        let model = newest.and_then(|slot| world.ball(balls.id[slot])).unwrap_or_else(|| Ball::new(DVec2::ZERO, 1.0));
        Self {
            restitution: model.restitution,
            friction: model.friction,
            rolling: model.rolling,
            density: model.mass.map_or(1.0, |mass| mass / model.area()),
            random: Pcg32::seed_from_u64(world.settings.seed),
            hue: 0,
        }
    }

    pub fn ball(&self, position: DVec2, radius: f64) -> Ball {
        let Self { restitution, friction, rolling, density, .. } = *self;
        let ball = Ball::new(position, radius);
        Ball { mass: Some(density * ball.area()), restitution, friction, rolling, ..ball }
    }

    /// Any of the palette's colours but the one before.
    pub fn color(&mut self) -> Color {
        let count = Color::PALETTE.len();
        self.hue = (self.hue + 1 + self.random.next_u32() as usize % (count - 1)) % count;
        Color::PALETTE[self.hue]
    }

    pub fn between(&mut self, [low, high]: [f64; 2]) -> f64 {
        low + (high - low) * f64::from(self.random.next_u32()) / f64::from(u32::MAX)
    }
}
