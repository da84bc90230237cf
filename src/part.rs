//! Any one thing in a world, whatever its kind. The work, undo, the inspector and the eraser know parts only through
//! this file, so a new kind of part joins them all by being listed here.

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    model::{Ball, Emitter, Rod, SceneError, Settings, Spring, Wall, json},
    render::camera::Rect,
    world::{Edit, World},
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
    /// The kinds that hold balls together.
    pub const LINKS: [Self; 2] = [Self::Spring, Self::Rod];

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
            Kind::Wall => {
                let index = world.walls.binary_search_by_key(&Some(self.id), |wall| wall.id).ok()?;
                Some(Part::Wall(world.walls[index]))
            }
            kind => kind.parts(world).find(|(id, _)| *id == self).map(|(_, part)| part),
        }
    }

    /// The edit that changes some of its keys in `world`, by a JSON merge patch.
    pub fn patch(self, world: &World, patch: &Keys) -> Result<Edit, SceneError> {
        let old = self.read(world).ok_or_else(|| SceneError::new("", "that part is no longer in the scene"))?;
        Ok(old.patched(patch)?.replacement(self.id))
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

    /// Where it is, if it has a place of its own.
    pub fn extent(&self) -> Option<Rect> {
        match self {
            Self::World(_) | Self::Spring(_) | Self::Rod(_) => None,
            Self::Ball(ball) => Some(Rect::around(ball.position, DVec2::ZERO)),
            Self::Wall(wall) => Some(Rect::between(wall.from, wall.to)),
            Self::Emitter(emitter) => Some(Rect::between(emitter.position, emitter.to.unwrap_or(emitter.position))),
        }
    }

    /// The JSON merge patch that turns it into `other`.
    pub fn patch_to(&self, other: &Self) -> Keys {
        difference(&self.keys(), other.keys())
    }

    fn patched(&self, patch: &Keys) -> Result<Self, SceneError> {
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

    /// The edit that adds it to a world.
    pub fn addition(self) -> Edit {
        match self {
            Self::World(settings) => Edit::Settings(settings),
            Self::Ball(ball) => Edit::AddBall(ball),
            Self::Wall(wall) => Edit::AddWall(wall),
            Self::Spring(spring) => Edit::AddSpring(spring),
            Self::Rod(rod) => Edit::AddRod(rod),
            Self::Emitter(emitter) => Edit::AddEmitter(emitter),
        }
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

/// The ids of the balls that each link holds.
pub(crate) fn links(world: &World) -> impl Iterator<Item = [u32; 2]> {
    Kind::LINKS.into_iter().flat_map(|kind| kind.parts(world)).filter_map(|(_, link)| link.held_balls())
}

pub(crate) fn is_linked(world: &World, ball: u32) -> bool {
    links(world).any(|ends| ends.contains(&ball))
}

fn difference(old: &Keys, new: Keys) -> Keys {
    let mut patch: Keys =
        old.keys().filter(|&key| !new.contains_key(key)).map(|key| (key.clone(), Value::Null)).collect();
    for (key, value) in new.into_iter().filter(|(key, value)| old.get(key) != Some(value)) {
        let change = match (old.get(&key), value) {
            (Some(Value::Object(old)), Value::Object(new)) => Value::Object(difference(old, new)),
            (_, value) => value,
        };
        patch.insert(key, change);
    }
    patch
}

/// What an edit acts on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    New(Kind),
    Changed(PartId),
    Removed(PartId),
    /// The id of a ball that a hand lets go of.
    Released(u32),
    Everything,
    /// No part: it moves a hand, say.
    Nothing,
}

impl Target {
    pub fn of(edit: &Edit) -> Self {
        match *edit {
            Edit::AddBall(_) => Self::New(Kind::Ball),
            Edit::SetBall(id, _) => Self::Changed(Kind::Ball.with(id)),
            Edit::RemoveBall(id) => Self::Removed(Kind::Ball.with(id)),
            Edit::AddWall(_) => Self::New(Kind::Wall),
            Edit::SetWall(id, _) => Self::Changed(Kind::Wall.with(id)),
            Edit::RemoveWall(id) => Self::Removed(Kind::Wall.with(id)),
            Edit::AddSpring(_) => Self::New(Kind::Spring),
            Edit::SetSpring(id, _) => Self::Changed(Kind::Spring.with(id)),
            Edit::RemoveSpring(id) => Self::Removed(Kind::Spring.with(id)),
            Edit::AddRod(_) => Self::New(Kind::Rod),
            Edit::SetRod(id, _) => Self::Changed(Kind::Rod.with(id)),
            Edit::RemoveRod(id) => Self::Removed(Kind::Rod.with(id)),
            Edit::AddEmitter(_) => Self::New(Kind::Emitter),
            Edit::SetEmitter(id, _) => Self::Changed(Kind::Emitter.with(id)),
            Edit::RemoveEmitter(id) => Self::Removed(Kind::Emitter.with(id)),
            Edit::Settings(_) => Self::Changed(Kind::World.with(0)),
            Edit::Release { id, .. } => Self::Released(id),
            Edit::Material { .. } | Edit::Clear => Self::Everything,
            Edit::About(_) | Edit::Carry { .. } | Edit::Brush(_) | Edit::Steer { .. } => Self::Nothing,
            _ => Self::Nothing,
        }
    }

    pub fn changed(self) -> Option<PartId> {
        if let Self::Changed(id) = self { Some(id) } else { None }
    }

    /// The part that is new or changed, after an edit that returned `added`.
    pub fn part(self, added: Option<u32>) -> Option<PartId> {
        if let Self::New(kind) = self { added.map(|id| kind.with(id)) } else { self.changed() }
    }
}
