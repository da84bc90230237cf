//! What the panel asks of the lab.

use glam::DVec2;
use serde::Deserialize;

use crate::{
    part::{Kind, PartId},
    world::World,
};

/// Up to this many balls and bodies, work on each costs nothing that can be felt, and is done unasked.
pub(super) const SMALL_SCENE: usize = 200;

pub(super) fn is_small(world: &World) -> bool {
    world.count() + world.bodies.len() <= SMALL_SCENE
}

/// What the panel asks the lab to measure and to draw.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Orders {
    /// Whether the panel is open.
    pub open: bool,
    /// The ball to record in a scene of any size.
    pub ball: Option<u32>,
    /// Or else the body.
    pub body: Option<u32>,
    /// Whether to record the world's totals in a scene of any size.
    pub totals: bool,
    /// What the inspector shows.
    pub part: Option<PartId>,
    pub pause_at_impacts: bool,
    pub velocity: bool,
    pub momentum: bool,
    pub acceleration: bool,
    pub center_of_mass: bool,
    pub grid: bool,
    /// The time between strobe marks.
    pub strobe: Option<f64>,
    pub ruler: Option<[DVec2; 2]>,
}

impl Orders {
    pub(super) fn chosen(&self) -> Option<PartId> {
        self.ball.map(|id| Kind::Ball.with(id)).or(self.body.map(|id| Kind::Body.with(id)))
    }
}
