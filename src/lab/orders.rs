//! What the panel asks of the lab.

use glam::DVec2;
use serde::Deserialize;

use super::subject::Subject;
use crate::{
    part::{Keys, Kind, PartId},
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
    /// Whether to measure the loose balls as a gas.
    pub gas: bool,
    /// Whether to record the kinds of force in a scene of any size.
    pub forces: bool,
    /// What graphs and readings name, which is recorded in a scene of any size.
    pub watched: Vec<PartId>,
    /// Whether the user may change nothing but what is typed in the lab.
    pub locked: bool,
    /// The time at which to pause.
    pub stop_at: Option<f64>,
    /// What the inspector shows.
    pub part: Option<PartId>,
    pub pause_at_impacts: bool,
    pub free_body: bool,
    pub velocity: bool,
    pub momentum: bool,
    pub acceleration: bool,
    pub center_of_mass: bool,
    pub grid: bool,
    /// The time between strobe marks.
    pub strobe: Option<f64>,
    pub ruler: Option<[DVec2; 2]>,
    /// The end of one arm, the corner, and the end of the other.
    pub protractor: Option<[DVec2; 3]>,
    /// The beam of each photogate.
    pub gates: Vec<[DVec2; 2]>,
}

impl Orders {
    pub(super) fn chosen(&self) -> Option<PartId> {
        self.ball.map(|id| Kind::Ball.with(id)).or(self.body.map(|id| Kind::Body.with(id)))
    }

    /// The balls and bodies that are asked for by name.
    pub(super) fn followed<'a>(&self, world: &'a World) -> impl Iterator<Item = Subject<'a>> {
        self.chosen().into_iter().chain(self.watched.iter().copied()).filter_map(|id| Subject::of(world, id))
    }
}

/// A scene's `lab` for an empty stage. A lesson's makes sense only with its apparatus, so just the panel's state is kept.
pub(crate) fn without_lesson(mut lab: Keys) -> Keys {
    if ["inputs", "readings", "hidden", "locked", "stopAt", "noise"].iter().any(|&key| lab.contains_key(key)) {
        lab.retain(|key, _| key == "open" || key == "paused");
    }
    lab
}
