//! How tables and graphs show a ball.

use serde::{Deserialize, Serialize};

use crate::{model::Color, world::World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Face {
    pub id: u32,
    pub name: Option<Box<str>>,
    pub color: Color,
}

impl Face {
    pub fn of(world: &World, slot: usize) -> Self {
        let balls = &world.balls;
        let name = balls.rare[slot].as_ref().and_then(|rare| rare.name.clone());
        Self { id: balls.id[slot], name, color: balls.look[slot].color }
    }
}
