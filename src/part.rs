//! Any one thing in a world, whatever its kind. The work, undo, the inspector and the eraser know parts only through
//! this file, so a new kind of part joins them all by being listed here.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Edit, World,
    scene::{Ball, Emitter, Rod, SceneError, Settings, Spring, Wall, json},
};

/// Keys as a scene file has them.
pub(crate) type Keys = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// The settings, of which there is one, with the id 0.
    World,
    Ball,
    Wall,
    Spring,
    Rod,
    Emitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PartId {
    pub kind: Kind,
    pub id: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Part {
    World(Settings),
    Ball(Ball),
    Wall(Wall),
    Spring(Spring),
    Rod(Rod),
    Emitter(Emitter),
}

impl Kind {
    /// Each comes after the kinds that it can hold.
    pub const ALL: [Self; 6] = [Self::World, Self::Ball, Self::Wall, Self::Spring, Self::Rod, Self::Emitter];

    pub fn with(self, id: u32) -> PartId {
        PartId { kind: self, id }
    }

    /// Every part of this kind, by ascending id.
    pub fn parts(self, world: &World) -> Box<dyn Iterator<Item = (PartId, Part)> + '_> {
        let named = move |id: Option<u32>, part| (self.with(id.unwrap_or_default()), part);
        match self {
            Self::World => Box::new([named(None, Part::World(world.settings().clone()))].into_iter()),
            Self::Ball => Box::new(world.balls().map(move |ball| named(ball.id, Part::Ball(ball)))),
            Self::Wall => Box::new(world.walls().map(move |wall| named(wall.id, Part::Wall(wall)))),
            Self::Spring => Box::new(world.springs().map(move |spring| named(spring.id, Part::Spring(spring)))),
            Self::Rod => Box::new(world.rods().map(move |rod| named(rod.id, Part::Rod(rod)))),
            Self::Emitter => Box::new(world.emitters().map(move |emitter| named(emitter.id, Part::Emitter(emitter)))),
        }
    }
}

impl PartId {
    pub fn read(self, world: &World) -> Option<Part> {
        match self.kind {
            Kind::Ball => world.ball(self.id).map(Part::Ball),
            kind => kind.parts(world).find(|(id, _)| *id == self).map(|(_, part)| part),
        }
    }

    /// The edit that removes it. The settings cannot be removed.
    pub fn removal(self) -> Option<Edit> {
        Some(match self.kind {
            Kind::World => return None,
            Kind::Ball => Edit::RemoveBall(self.id),
            Kind::Wall => Edit::RemoveWall(self.id),
            Kind::Spring => Edit::RemoveSpring(self.id),
            Kind::Rod => Edit::RemoveRod(self.id),
            Kind::Emitter => Edit::RemoveEmitter(self.id),
        })
    }
}

impl Part {
    /// One that is left out is at its default.
    pub fn keys(&self) -> Keys {
        json::read(&json::write(self)).expect("a part is written as an object")
    }

    /// The ids of the balls that it joins, if it is a link.
    pub fn held_balls(&self) -> Option<[u32; 2]> {
        match *self {
            Self::Spring(Spring { a, b, .. }) | Self::Rod(Rod { a, b, .. }) => Some([a, b]),
            Self::World(_) | Self::Ball(_) | Self::Wall(_) | Self::Emitter(_) => None,
        }
    }

    /// With a JSON merge patch applied.
    pub fn patched(&self, patch: &Keys) -> Result<Self, SceneError> {
        let patch = Value::Object(patch.clone());
        Ok(match self {
            Self::World(settings) => Self::World(json::patched(settings, patch)?),
            Self::Ball(ball) => Self::Ball(json::patched(ball, patch)?),
            Self::Wall(wall) => Self::Wall(json::patched(wall, patch)?),
            Self::Spring(spring) => Self::Spring(json::patched(spring, patch)?),
            Self::Rod(rod) => Self::Rod(json::patched(rod, patch)?),
            Self::Emitter(emitter) => Self::Emitter(json::patched(emitter, patch)?),
        })
    }

    /// The edit that puts it in the place of the part of its kind with this id.
    pub fn replacement(self, id: u32) -> Edit {
        match self {
            Self::World(settings) => Edit::Settings(settings),
            Self::Ball(ball) => Edit::SetBall(id, ball),
            Self::Wall(wall) => Edit::SetWall(id, wall),
            Self::Spring(spring) => Edit::SetSpring(id, spring),
            Self::Rod(rod) => Edit::SetRod(id, rod),
            Self::Emitter(emitter) => Edit::SetEmitter(id, emitter),
        }
    }
}
