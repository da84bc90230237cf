//! The world of the first release. It can be given only balls, so it has nothing else to give back.

use glam::DVec2;
use serde::Serialize;

use super::{
    Edit,
    convert::Frozen,
    scene::{About, Ball, Emitter, Rod, Scene, Settings, Spring, Wall},
};
use crate::engine::{self, Energy, SceneError, Side, Totals, Warning};

/// [`engine::World`], for the scenes of the first release. `into` gives the engine's own, to go on with.
#[derive(Clone, Debug)]
pub struct World {
    engine: engine::World,
    // Copies, to lend.
    settings: Settings,
    about: About,
}

impl From<World> for engine::World {
    fn from(world: World) -> Self {
        world.engine
    }
}

impl World {
    /// Starts a scene, or says what is wrong with it.
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        let engine = engine::World::new(scene.thaw())?;
        Ok(Self { settings: Frozen::freeze(engine.settings()), about: Frozen::freeze(engine.about()), engine })
    }

    /// Goes on by `dt`.
    pub fn step(&mut self) {
        self.engine.step();
    }

    /// Makes a change, and returns the id of what it added, if anything. A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<u32>, SceneError> {
        let changes_about = matches!(edit, Edit::About(_));
        let moves_walls = matches!(edit, Edit::SetWall(..) | Edit::Settings(_));
        let id = self.engine.apply(edit.thaw())?;
        if moves_walls {
            // In the first release a wall or an edge that is moved is there at once, and throws nothing.
            self.engine.apply(engine::Edit::Place)?;
            self.settings = Frozen::freeze(self.engine.settings());
        }
        if changes_about {
            self.about = Frozen::freeze(self.engine.about());
        }
        Ok(id)
    }

    /// The simulated time so far.
    pub fn time(&self) -> f64 {
        self.engine.time()
    }

    /// How many balls there are.
    pub fn count(&self) -> usize {
        self.engine.count()
    }

    /// What holds for the whole world.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The world's words and looks.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// The ball with this id, with its `id`, `mass` and `color` spelled out.
    pub fn ball(&self, id: u32) -> Option<Ball> {
        Frozen::freeze(&self.engine.ball(id))
    }

    /// Every ball, as [`ball`](Self::ball) gives it.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = Ball> + '_ {
        self.engine.balls().map(|ball| Ball::freeze(&ball))
    }

    /// Every wall.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = Wall> + '_ {
        self.engine.walls().map(|wall| Wall::freeze(&wall))
    }

    /// Every spring.
    pub fn springs(&self) -> impl ExactSizeIterator<Item = Spring> + '_ {
        self.engine.springs().map(|spring| Spring::freeze(&spring))
    }

    /// Every rod.
    pub fn rods(&self) -> impl ExactSizeIterator<Item = Rod> + '_ {
        self.engine.rods().map(|rod| Rod::freeze(&rod))
    }

    /// Every emitter.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = Emitter> + '_ {
        self.engine.emitters().map(|emitter| Emitter::freeze(&emitter))
    }

    /// The red, green, blue and opacity that the ball with this id shows now, as its colour cycles and fades.
    pub fn shade(&self, id: u32) -> Option<[u8; 4]> {
        self.engine.shade(id)
    }

    /// Energy, momentum and the count of bounces.
    pub fn totals(&self) -> Totals {
        self.engine.totals()
    }

    /// The energy, by kind.
    pub fn energy(&self) -> Energy {
        self.engine.energy()
    }

    /// Each way in which a step has fallen short so far, the latest last. Empty while all is well.
    pub fn warnings(&self) -> &[Warning] {
        self.engine.warnings()
    }

    /// From now on, keeps up to `cap` impacts for [`take_impacts`](Self::take_impacts). Zero switches the log off.
    pub fn log_impacts(&mut self, cap: usize) {
        self.engine.log_impacts(cap);
    }

    /// The impacts since the last call, in order of time. Those past the cap were counted, but not kept.
    pub fn take_impacts(&mut self) -> Vec<Impact> {
        self.engine.take_impacts().into_iter().filter_map(Impact::freeze).collect()
    }

    /// The world as it is now. Fills have become the balls and links that they made.
    pub fn scene(&self) -> Scene {
        Scene::freeze(&self.engine.scene())
    }

    /// [`scene`](Self::scene) as JSON text, with every number exact.
    pub fn save(&self) -> String {
        self.engine.scene().to_json()
    }
}

/// One bounce, in a world with no bodies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Impact {
    /// The exact time.
    pub time: f64,
    /// Where the two touched.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub point: DVec2,
    /// Their speed of approach along the normal.
    pub speed: f64,
    /// The ball that struck.
    pub ball: Side,
    /// What it struck.
    pub struck: Struck,
}

/// What a ball struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Struck {
    /// Another ball.
    Ball(Side),
    /// The wall with this id.
    Wall(u32),
    /// The `"left"`, `"right"`, `"bottom"` or `"top"` edge.
    Edge(&'static str),
}

impl Impact {
    fn freeze(engine::Impact { time, point, speed, ball, struck, .. }: engine::Impact) -> Option<Self> {
        let struck = match struck {
            engine::Struck::Ball(side) => Struck::Ball(side),
            engine::Struck::Wall(id) => Struck::Wall(id),
            engine::Struck::Edge(edge) => Struck::Edge(edge),
            _ => return None,
        };
        Some(Self { time, point, speed, ball: ball?, struck })
    }
}
