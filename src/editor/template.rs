//! Where the balls that the user adds come from.

use glam::DVec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::{
    model::{Ball, Color},
    world::World,
};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "sandbox", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stuff {
    pub restitution: f64,
    pub friction: f64,
    pub rolling: f64,
    /// Mass over area.
    pub density: f64,
}

impl Stuff {
    /// That of the world's newest loose ball, which suits its units.
    pub fn of(world: &World) -> Self {
        let balls = &world.balls;
        let newest = balls.slots_by_id().filter(|&slot| !balls.is_pinned(slot)).last();
        let model = newest.and_then(|slot| world.ball(balls.id[slot])).unwrap_or_else(|| Ball::new(DVec2::ZERO, 1.0));
        let Ball { restitution, friction, rolling, mass, .. } = model;
        Self { restitution, friction, rolling, density: mass.map_or(1.0, |mass| mass / model.area()) }
    }
}

/// What the user has asked for in new balls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order {
    /// In pixels.
    pub radius: Option<f64>,
    /// Its density is a multiple of the scene's.
    pub material: Option<(Stuff, Color)>,
}

pub(crate) struct Template {
    pub order: Order,
    random: Pcg32,
    /// The latest colour's place in the palette.
    hue: usize,
}

impl Template {
    pub fn new(world: &World, order: Order) -> Self {
        Self { order, random: Pcg32::seed_from_u64(world.settings.seed), hue: 0 }
    }

    /// `usual` is what the scene's own balls are made of.
    pub fn ball(&self, usual: Stuff, position: DVec2, radius: f64) -> Ball {
        let ordered = self.order.material.map(|(stuff, _)| Stuff { density: stuff.density * usual.density, ..stuff });
        let Stuff { restitution, friction, rolling, density } = ordered.unwrap_or(usual);
        let ball = Ball::new(position, radius);
        Ball { mass: Some(density * ball.area()), restitution, friction, rolling, ..ball }
    }

    /// In pixels: the one ordered, or else any in `range`.
    pub fn radius(&mut self, range: [f64; 2]) -> f64 {
        self.order.radius.unwrap_or_else(|| self.between(range))
    }

    /// That of the material ordered, or else any of the palette's but the one before.
    pub fn color(&mut self) -> Color {
        let count = Color::PALETTE.len();
        self.hue = (self.hue + 1 + self.random.next_u32() as usize % (count - 1)) % count;
        self.order.material.map_or(Color::PALETTE[self.hue], |(_, color)| color)
    }

    pub fn between(&mut self, [low, high]: [f64; 2]) -> f64 {
        low + (high - low) * f64::from(self.random.next_u32()) / f64::from(u32::MAX)
    }
}
