//! Any one thing in a world, whatever its kind. The work, undo, the inspector and the eraser know parts only through
//! this file, so a new kind of part joins them all by being listed here.

mod target;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(crate) use self::target::Target;
use crate::{
    model::{Ball, Body, Emitter, Joint, Region, Rod, SceneError, Settings, Spring, Thing, Wall, json},
    render::camera::Rect,
    world::{Edit, World},
};

/// Keys as a scene file has them.
pub(crate) type Keys = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// The settings, of which there is one, with the id 0.
    World,
    Ball,
    Wall,
    Spring,
    Rod,
    Emitter,
    Body,
    Joint,
    Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    Body(Body),
    Joint(Joint),
    Region(Region),
}

impl Kind {
    /// Each comes after the kinds that it can hold.
    pub const ALL: [Self; 9] = [
        Self::World,
        Self::Ball,
        Self::Body,
        Self::Wall,
        Self::Spring,
        Self::Rod,
        Self::Joint,
        Self::Emitter,
        Self::Region,
    ];
    /// The kinds that hold things together.
    pub const LINKS: [Self; 3] = [Self::Spring, Self::Rod, Self::Joint];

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
            Self::Body => Box::new(world.bodies().map(move |body| named(body.id, Part::Body(body)))),
            Self::Joint => Box::new(world.joints().map(move |joint| named(joint.id, Part::Joint(joint)))),
            Self::Region => Box::new(world.regions().map(move |region| named(region.id, Part::Region(region)))),
        }
    }
}

impl From<Thing> for PartId {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Ball(id) => Kind::Ball.with(id),
            Thing::Body(id) => Kind::Body.with(id),
        }
    }
}

impl PartId {
    /// Itself, if it is a ball or a body.
    pub fn thing(self) -> Option<Thing> {
        match self.kind {
            Kind::Ball => Some(Thing::Ball(self.id)),
            Kind::Body => Some(Thing::Body(self.id)),
            _ => None,
        }
    }

    pub fn read(self, world: &World) -> Option<Part> {
        match self.kind {
            Kind::Ball => world.ball(self.id).map(Part::Ball),
            Kind::Body => world.body(self.id).map(Part::Body),
            Kind::Joint => world.joint(self.id).map(Part::Joint),
            Kind::Wall => {
                let index = world.walls.binary_search_by_key(&Some(self.id), |wall| wall.id).ok()?;
                Some(Part::Wall(world.walls[index].clone()))
            }
            Kind::Spring => {
                let index = world.links.springs().binary_search_by_key(&self.id, |spring| spring.id).ok()?;
                world.springs().nth(index).map(Part::Spring)
            }
            Kind::Rod => {
                let index = world.links.rods().binary_search_by_key(&self.id, |rod| rod.id).ok()?;
                world.rods().nth(index).map(Part::Rod)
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
            Kind::Body => Edit::RemoveBody(self.id),
            Kind::Joint => Edit::RemoveJoint(self.id),
            Kind::Region => Edit::RemoveRegion(self.id),
        })
    }
}

impl Part {
    /// One that is left out is at its default.
    pub fn keys(&self) -> Keys {
        json::read(&json::write(self)).expect("a part is written as an object")
    }

    /// The ids of the balls that it joins, if it is one of `springs` or `rods`.
    pub fn held_balls(&self) -> Option<[u32; 2]> {
        match *self {
            Self::Spring(Spring { a, b, .. }) | Self::Rod(Rod { a, b, .. }) => Some([a, b]),
            _ => None,
        }
    }

    /// The things that it holds, if it is a link or a joint.
    pub fn held(&self) -> Vec<Thing> {
        match self {
            Self::Joint(joint) => [joint.a].into_iter().chain(joint.b).collect(),
            part => part.held_balls().into_iter().flatten().map(Thing::Ball).collect(),
        }
    }

    /// The position and the angle of a ball or a body.
    pub fn pose(&self) -> Option<(DVec2, f64)> {
        match *self {
            Self::Ball(Ball { position, angle, .. }) | Self::Body(Body { position, angle, .. }) => {
                Some((position, angle))
            }
            _ => None,
        }
    }

    /// Whether it is a ball or a body that nothing can push.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Ball(ball) => ball.pinned,
            Self::Body(body) => body.pinned || body.driven || body.shake.is_some(),
            _ => false,
        }
    }

    /// Where it is, if it has a place of its own.
    pub fn extent(&self) -> Option<Rect> {
        match self {
            Self::World(_) | Self::Spring(_) | Self::Rod(_) => None,
            Self::Ball(Ball { position, .. }) | Self::Body(Body { position, .. }) => {
                Some(Rect::around(*position, DVec2::ZERO))
            }
            Self::Joint(joint) => {
                let anchor = joint.fixing.filter(|_| joint.b.is_none()).map(|fixing| fixing.b);
                joint.over.iter().copied().chain(anchor).map(|point| Rect::between(point, point)).reduce(Rect::union)
            }
            Self::Region(region) => region.corners().map(|[min, max]| Rect::between(min, max)),
            Self::Wall(wall) => Some(Rect::between(wall.from, wall.to)),
            Self::Emitter(emitter) => Some(Rect::between(emitter.position, emitter.to.unwrap_or(emitter.position))),
        }
    }

    /// The JSON merge patch that turns it into `other`.
    pub fn patch_to(&self, other: &Self) -> Keys {
        difference(&self.keys(), other.keys())
    }

    pub fn patched(&self, patch: &Keys) -> Result<Self, SceneError> {
        let patch = Value::Object(patch.clone());
        Ok(match self {
            Self::World(settings) => Self::World(json::patched(settings, patch)?),
            Self::Ball(ball) => Self::Ball(json::patched(ball, patch)?),
            Self::Wall(wall) => Self::Wall(json::patched(wall, patch)?),
            Self::Spring(spring) => Self::Spring(json::patched(spring, patch)?),
            Self::Rod(rod) => Self::Rod(json::patched(rod, patch)?),
            Self::Emitter(emitter) => Self::Emitter(json::patched(emitter, patch)?),
            Self::Body(body) => Self::Body(json::patched(body, patch)?),
            Self::Joint(joint) => Self::Joint(json::patched(joint, patch)?),
            Self::Region(region) => Self::Region(json::patched(region, patch)?),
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
            Self::Body(body) => Edit::AddBody(body),
            Self::Joint(joint) => Edit::AddJoint(joint),
            Self::Region(region) => Edit::AddRegion(region),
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
            Self::Body(body) => Edit::SetBody(id, body),
            Self::Joint(joint) => Edit::SetJoint(id, joint),
            Self::Region(region) => Edit::SetRegion(id, region),
        }
    }
}

/// Every link and joint.
pub(crate) fn links(world: &World) -> impl Iterator<Item = (PartId, Part)> {
    Kind::LINKS.into_iter().flat_map(|kind| kind.parts(world))
}

pub(crate) fn is_linked(world: &World, thing: Thing) -> bool {
    let holds = |link: Part| link.held_balls().is_some_and(|ends| ends.map(Thing::Ball).contains(&thing));
    world.joints.list.iter().any(|joined| joined.holds(thing))
        || [Kind::Spring, Kind::Rod].into_iter().flat_map(|kind| kind.parts(world)).any(|(_, link)| holds(link))
}

pub(crate) fn is_fixed(world: &World, thing: Thing) -> bool {
    PartId::from(thing).read(world).is_some_and(|part| part.is_fixed())
}

fn difference(old: &Keys, new: Keys) -> Keys {
    let mut patch: Keys =
        old.keys().filter(|&key| !new.contains_key(key)).map(|key| (key.clone(), Value::Null)).collect();
    for (key, value) in new.into_iter().filter(|(key, value)| old.get(key) != Some(value)) {
        let change = match (old.get(&key), value) {
            (Some(Value::Object(old)), Value::Object(new)) if key != "data" => Value::Object(difference(old, new)),
            (_, value) => value,
        };
        patch.insert(key, change);
    }
    patch
}
