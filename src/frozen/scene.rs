//! The scene format of the first release. [`engine`] has the types that go on growing.
//!
//! Reading a text with a later key, such as `bodies`, is an error that names the key.

use glam::DVec2;
use serde_json::{Map, Value};

use super::convert::{Frozen, defaults, enums, structs};
use crate::engine;
pub use crate::engine::{Color, Orbit, Range, SceneError, VERSION, limits};

structs! {
    Scene = Default::default(); {
        schema: Option<String>, version: u32, name: Option<String>, description: Option<String>, note: Option<String>,
        view: View, lab: Option<Map<String, Value>>, dt: f64, seed: u64, gravity: DVec2, drag: Drag,
        attraction: Option<Attraction>, collisions: Collisions, bounds: Option<Bounds>, balls: Vec<Ball>,
        fills: Vec<Fill>, walls: Vec<Wall>, springs: Vec<Spring>, rods: Vec<Rod>, emitters: Vec<Emitter>,
        starts: Vec<Start>, time: f64, impacts: u64, next_ids: NextIds,
    }

    #[derive(Copy, Eq)]
    NextIds = Default::default(); {
        ball: u32, wall: u32, spring: u32, rod: u32, emitter: u32,
    }

    About = Default::default(); {
        name: Option<String>, description: Option<String>, note: Option<String>, view: View,
        lab: Option<Map<String, Value>>,
    }

    #[derive(Copy)]
    View = Default::default(); {
        min: Option<DVec2>, max: Option<DVec2>, bounds_follow_window: bool, follow: Option<u32>, trails: bool,
        color_by: ColorBy, speed: Option<f64>,
    }

    Start = engine::Start::new("", Map::new()); {
        name: String, patch: Map<String, Value>,
    }

    Settings = Default::default(); {
        dt: f64, seed: u64, gravity: DVec2, drag: Drag, attraction: Option<Attraction>, collisions: Collisions,
        bounds: Option<Bounds>,
    }

    #[derive(Copy)]
    Drag = Default::default(); {
        linear: f64, quadratic: f64, braking: f64,
    }

    #[derive(Copy)]
    Attraction = engine::Attraction::new(0.0); {
        g: f64, softening: f64,
    }

    #[derive(Copy)]
    Bounds = engine::Bounds::new(DVec2::ZERO, DVec2::ZERO); {
        min: DVec2, max: DVec2, edges: Edges, restitution: Option<f64>, friction: Option<f64>,
    }

    #[derive(Copy, Eq)]
    Edges = Default::default(); {
        left: EdgeMode, right: EdgeMode, bottom: EdgeMode, top: EdgeMode,
    }

    Ball = engine::Ball::new(DVec2::ZERO, 0.0); {
        id: Option<u32>, name: Option<Box<str>>, position: DVec2, radius: f64, velocity: DVec2, spin: f64, angle: f64,
        mass: Option<f64>, inertia: f64, restitution: f64, friction: f64, rolling: f64, pinned: bool,
        lifetime: Option<f64>, color: Option<Color>, cycle: f32, fade: f32, steering: Option<Box<Steering>>,
        home: Option<Box<Home>>, emitter: Option<u32>,
    }

    #[derive(Copy)]
    Steering = engine::Steering::new(0.0, 0.0); {
        thrust: f64, turn: f64,
    }

    #[derive(Copy)]
    Home = engine::Home::new(DVec2::ZERO); {
        position: DVec2, velocity: DVec2,
    }

    #[derive(Copy)]
    Wall = Default::default(); {
        id: Option<u32>, from: DVec2, to: DVec2, restitution: Option<f64>, friction: Option<f64>, hidden: bool,
    }

    #[derive(Copy)]
    Spring = Default::default(); {
        id: Option<u32>, a: u32, b: u32, stiffness: f64, length: Option<f64>, damping: f64,
    }

    #[derive(Copy)]
    Rod = Default::default(); {
        id: Option<u32>, a: u32, b: u32, length: Option<f64>,
    }

    Emitter = engine::Emitter::new(DVec2::ZERO, 0.0, engine::Recipe::new(Range::default())); {
        id: Option<u32>, position: DVec2, to: Option<DVec2>, size: DVec2, rate: f64, cap: Option<u32>, ball: Recipe,
        wait: f64, drawn: u64,
    }

    Recipe = engine::Recipe::new(Range::default()); {
        radius: Range, mass: Option<Range>, velocity: DVec2, speed: Range, direction: Range, spin: Range, inertia: f64,
        restitution: f64, friction: f64, rolling: f64, pinned: bool, lifetime: Option<Range>, colors: Vec<Color>,
        blend: bool, cycle: f32, fade: f32,
    }

    Fill = engine::Fill::new(engine::Recipe::new(Range::default())); {
        grid: Option<Grid>, scatter: Option<Scatter>, disc: Option<Disc>, ring: Option<Ring>, ball: Recipe,
        links: Option<Mesh>,
    }

    #[derive(Copy)]
    Grid = engine::Grid::new(0, 0, 0.0); {
        from: DVec2, columns: u32, rows: u32, spacing: f64, hex: bool, jitter: f64,
    }

    #[derive(Copy)]
    Scatter = engine::Scatter::new(DVec2::ZERO, DVec2::ZERO, 0); {
        min: DVec2, max: DVec2, count: u32,
    }

    #[derive(Copy)]
    Disc = engine::Disc::new(0.0, 0); {
        center: DVec2, radius: f64, hole: f64, count: u32, falloff: Option<f64>, orbit: Option<Orbit>,
    }

    #[derive(Copy)]
    Ring = engine::Ring::new(0.0, 0); {
        center: DVec2, radius: f64, count: u32,
    }

    #[derive(Copy)]
    Mesh = Default::default(); {
        stiffness: Option<f64>, damping: f64, braced: bool,
    }
}

enums! {
    ColorBy { Ball, Speed, Mass }
    Collisions { Bounce, None, Merge }
    EdgeMode { Bounce, Wrap, Remove, Respawn, Open }
}

defaults!(Scene, NextIds, About, View, Settings, Drag, Edges, Wall, Spring, Rod, Mesh);

impl Scene {
    /// Reads JSON text. [`World::new`](crate::World::new) checks that its values make sense.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        Self::whole(&engine::Scene::parse(text)?)
    }

    /// The scene as JSON text, with every number exact.
    pub fn to_json(&self) -> String {
        self.thaw().to_json()
    }

    /// The scene as its start of that name changes it.
    pub fn start(&self, name: &str) -> Result<Self, SceneError> {
        Self::whole(&self.thaw().start(name)?)
    }

    /// What holds for the whole world.
    pub fn settings(&self) -> Settings {
        let Self { dt, seed, gravity, drag, attraction, collisions, bounds, .. } = *self;
        Settings { dt, seed, gravity, drag, attraction, collisions, bounds }
    }
}

impl Edges {
    /// The same mode on every edge.
    pub fn all(mode: EdgeMode) -> Self {
        Self { left: mode, right: mode, bottom: mode, top: mode }
    }
}

impl Ball {
    /// A ball with every other key at its default.
    pub fn new(position: DVec2, radius: f64) -> Self {
        Self::freeze(&engine::Ball::new(position, radius))
    }
}

impl Emitter {
    /// A point source with no cap.
    pub fn new(position: DVec2, rate: f64, ball: Recipe) -> Self {
        Self::freeze(&engine::Emitter::new(position, rate, ball.thaw()))
    }
}

impl Recipe {
    /// A recipe with every other key at its default.
    pub fn new(radius: Range) -> Self {
        Self::freeze(&engine::Recipe::new(radius))
    }
}
