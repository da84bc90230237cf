//! Reading and typing the properties of one part of a scene, at the start of the run or as it is now.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Edit, World,
    scene::{SceneError, json},
    view::{bench::Bench, picking::Thing, stage::Stage, tools::Pointer},
};

/// How many parts of each kind are offered in a list. The rest are chosen on the stage.
const LISTED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// The settings.
    World,
    Ball,
    Wall,
    Spring,
    Rod,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub kind: Kind,
    pub id: u32,
}

impl Part {
    /// The world itself, and the first parts of each kind.
    pub fn list(world: &World) -> Vec<Self> {
        let mut parts = vec![Self { kind: Kind::World, id: 0 }];
        let mut add =
            |kind, ids: &mut dyn Iterator<Item = u32>| parts.extend(ids.take(LISTED).map(|id| Self { kind, id }));
        add(Kind::Ball, &mut world.balls.slots_by_id().map(|slot| world.balls.id[slot]));
        add(Kind::Wall, &mut world.walls().filter_map(|wall| wall.id));
        add(Kind::Spring, &mut world.springs().filter_map(|spring| spring.id));
        add(Kind::Rod, &mut world.rods().filter_map(|rod| rod.id));
        parts
    }

    pub fn under(bench: &Bench, pointer: Pointer) -> Option<Self> {
        let (kind, id) = match bench.thing_under(pointer)? {
            Thing::Ball(id) => (Kind::Ball, id),
            Thing::Wall(id) => (Kind::Wall, id),
            Thing::Spring(id) => (Kind::Spring, id),
            Thing::Rod(id) => (Kind::Rod, id),
            Thing::Emitter(_) => return None,
        };
        Some(Self { kind, id })
    }

    /// Its keys as a scene has them. One that is left out is zero, false or not given.
    pub fn properties(self, world: &World) -> Option<Map<String, Value>> {
        let id = Some(self.id);
        let text = match self.kind {
            Kind::World => json::write(world.settings()),
            Kind::Ball => json::write(&world.ball(self.id)?),
            Kind::Wall => json::write(&world.walls().find(|wall| wall.id == id)?),
            Kind::Spring => json::write(&world.springs().find(|spring| spring.id == id)?),
            Kind::Rod => json::write(&world.rods().find(|rod| rod.id == id)?),
        };
        let mut properties: Map<String, Value> = json::read(&text).ok()?;
        if let Some(ball) = world.ball(self.id).filter(|_| self.kind == Kind::Ball) {
            let usual = [("inertia", ball.inertia), ("restitution", ball.restitution), ("friction", ball.friction)];
            properties.extend(usual.map(|(key, value)| (key.into(), value.into())));
        }
        Some(properties)
    }

    /// The edit that changes some of its keys.
    fn edit(self, world: &World, changes: &Map<String, Value>) -> Result<Edit, SceneError> {
        let old = self.properties(world).ok_or_else(|| SceneError::new("", "is no longer in the scene"))?;
        let new = json::write(&json::patched(&old, Value::Object(changes.clone()))?);
        Ok(match self.kind {
            Kind::World => Edit::Settings(json::read(&new)?),
            Kind::Ball => Edit::SetBall(self.id, json::read(&new)?),
            Kind::Wall => Edit::SetWall(self.id, json::read(&new)?),
            Kind::Spring => Edit::SetSpring(self.id, json::read(&new)?),
            Kind::Rod => Edit::SetRod(self.id, json::read(&new)?),
        })
    }
}

impl Bench {
    pub fn is_at_start(&self) -> bool {
        self.session.world().time() == self.session.start().time()
    }

    /// Calls `look` with the world at the start of the run, or as it is now.
    pub fn inspect<T>(&self, at_start: bool, look: impl FnOnce(&World) -> T) -> T {
        if at_start && !self.is_at_start() { look(self.session.start()) } else { look(&self.session.world()) }
    }

    /// Makes the present the start: Reset returns here, and the recording begins here.
    pub fn start_here(&mut self) {
        // An edit that changes nothing gives undo the old start to return to.
        let settings = self.session.world().settings().clone();
        self.act(|bench| bench.edit(Edit::Settings(settings)));
        let world = self.session.share();
        self.session.amend_start(|start| start.clone_from(&world.borrow()));
        self.session.lab.reset(&mut world.borrow_mut());
    }
}

impl Stage {
    /// Changes some keys of a part. A change to the start takes the run back there, and pauses it. One that is refused
    /// changes nothing.
    pub fn retype(&mut self, part: Part, changes: &Map<String, Value>, at_start: bool) -> Result<(), SceneError> {
        if at_start && !self.bench.is_at_start() {
            let mut trial = self.bench.session.start().clone();
            trial.apply(part.edit(&trial, changes)?)?;
            self.reset();
            self.set_playing(false);
        }
        let edit = part.edit(&self.bench.session.world(), changes)?;
        self.bench.act(|bench| bench.edit(edit));
        self.bench.refusal.take().map_or(Ok(()), Err)
    }
}
