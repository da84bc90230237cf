//! A program written against the first release, where it compiles and passes too. Never change it to fit the crate.
//!
//! cargo-semver-checks sees names come and go. This also holds the types of fields and results, and what serde makes.

#![cfg(not(target_arch = "wasm32"))]

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use carom::{
    Brush, DVec2, Edit, Energy, Impact, Scene, SceneError, Side, Struck, Totals, Warning, World,
    scene::{
        About, Attraction, Ball, Bounds, Collisions, Color, ColorBy, Disc, Drag, EdgeMode, Edges, Emitter, Fill, Grid,
        Home, Mesh, NextIds, Orbit, Range, Recipe, Ring, Rod, Scatter, Settings, Spring, Start, Steering, VERSION,
        View, Wall, limits,
    },
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

/// What the first release writes for `every_key`.
const EVERY_KEY: &str = include_str!("fixtures/format-1.every-key.json");

fn xy(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

fn object(value: Value) -> Map<String, Value> {
    serde_json::from_value(value).unwrap()
}

#[rustfmt::skip]
fn every_key() -> Scene {
    let range = |low: f64| Range { low, high: low + 1.0 };
    let recipe = Recipe {
        radius: range(1.0), mass: Some(range(2.0)), velocity: xy(3.0, 4.0), speed: range(5.0), direction: range(6.0),
        spin: range(7.0), inertia: 0.4, restitution: 0.5, friction: 0.6, rolling: 0.7, pinned: true,
        lifetime: Some(range(8.0)), colors: vec![Color([1, 2, 3])], blend: true, cycle: 9_f32, fade: 10_f32,
    };
    let ball = Ball {
        id: Some(1_u32), name: Some(Box::<str>::from("ship")), position: xy(2.0, 3.0), radius: 4.0,
        velocity: xy(5.0, 6.0), spin: 7.0, angle: 8.0, mass: Some(9.0), inertia: 0.4, restitution: 0.5, friction: 0.6,
        rolling: 0.7, pinned: true, lifetime: Some(10.0), color: Some(Color([4, 5, 6])), cycle: 11_f32, fade: 12_f32,
        steering: Some(Box::new(Steering { thrust: 13.0, turn: 14.0 })),
        home: Some(Box::new(Home { position: xy(15.0, 16.0), velocity: xy(17.0, 18.0) })), emitter: Some(19_u32),
    };
    let fill = Fill {
        grid: Some(Grid { from: xy(1.0, 2.0), columns: 3_u32, rows: 4_u32, spacing: 5.0, hex: true, jitter: 6.0 }),
        scatter: Some(Scatter { min: xy(7.0, 8.0), max: xy(9.0, 10.0), count: 11_u32 }),
        disc: Some(Disc {
            center: xy(12.0, 13.0), radius: 15.0, hole: 14.0, count: 16_u32, falloff: Some(17.0),
            orbit: Some(Orbit::Clockwise),
        }),
        ring: Some(Ring { center: xy(18.0, 19.0), radius: 20.0, count: 21_u32 }),
        ball: Recipe::new(0.5.into()),
        links: Some(Mesh { stiffness: Some(22.0), damping: 23.0, braced: true }),
    };
    let edges = Edges { left: EdgeMode::Wrap, right: EdgeMode::Remove, bottom: EdgeMode::Respawn, top: EdgeMode::Open };
    Scene {
        schema: Some(String::from("here")), version: VERSION, name: Some(String::from("name")),
        description: Some(String::from("description")), note: Some(String::from("note")),
        view: View {
            min: Some(xy(1.0, 2.0)), max: Some(xy(3.0, 4.0)), bounds_follow_window: true, follow: Some(5_u32),
            trails: true, color_by: ColorBy::Mass, speed: Some(6.0),
        },
        lab: Some(object(json!({"open": true}))), dt: 0.25, seed: 7_u64, gravity: xy(8.0, 9.0),
        drag: Drag { linear: 10.0, quadratic: 11.0, braking: 12.0 },
        attraction: Some(Attraction { g: 13.0, softening: 14.0 }), collisions: Collisions::Merge,
        bounds: Some(Bounds { min: xy(1.0, 2.0), max: xy(3.0, 4.0), edges, restitution: Some(0.1), friction: Some(0.2) }),
        balls: vec![ball, Ball::new(xy(1.0, 2.0), 3.0)], fills: vec![fill],
        walls: vec![Wall {
            id: Some(1_u32), from: xy(2.0, 3.0), to: xy(4.0, 5.0), restitution: Some(0.6), friction: Some(0.7),
            hidden: true,
        }],
        springs: vec![Spring { id: Some(1_u32), a: 2_u32, b: 3_u32, stiffness: 4.0, length: Some(5.0), damping: 6.0 }],
        rods: vec![Rod { id: Some(1_u32), a: 2_u32, b: 3_u32, length: Some(4.0) }],
        emitters: vec![Emitter {
            id: Some(1_u32), position: xy(2.0, 3.0), to: Some(xy(4.0, 5.0)), size: xy(6.0, 7.0), rate: 8.0,
            cap: Some(9_u32), ball: recipe, wait: 0.5, drawn: 10_u64,
        }],
        starts: vec![Start { name: String::from("slow"), patch: object(json!({"dt": 0.125})) }],
        time: 15.0, impacts: 16_u64,
        next_ids: NextIds { ball: 17_u32, wall: 18_u32, spring: 19_u32, rod: 20_u32, emitter: 21_u32 },
    }
}

#[test]
fn a_scene_with_every_key_is_written_and_read_as_it_was() {
    let scene = every_key();
    assert_eq!(scene.to_json(), EVERY_KEY.trim());
    assert_eq!(serde_json::to_string(&scene).unwrap(), EVERY_KEY.trim());
    assert_eq!(Scene::parse(EVERY_KEY).unwrap(), scene);
    assert_eq!(serde_json::from_str::<Scene>(EVERY_KEY).unwrap(), scene);
    assert_eq!(scene.start("slow").unwrap(), Scene { dt: 0.125, ..scene });

    let settings = json!({
        "dt": 1.0 / 60.0, "seed": 0, "gravity": [0.0, 0.0], "drag": {"linear": 0.0, "quadratic": 0.0, "braking": 0.0},
        "attraction": null, "collisions": "bounce", "bounds": null,
    });
    assert_eq!(json!(Settings::default()), settings);
    assert_eq!(json!(About::default()), json!({"view": {}}));
    assert!(serde_json::from_value::<Ball>(json!({"position": [0, 0], "radius": 1, "size": 2})).is_err());

    let error: SceneError = Scene::parse(r#"{"version": 1, "balls": [{"position": [0, 0]}]}"#).unwrap_err();
    assert_eq!((error.place(), error.problem()), ("balls[0]", "missing key `radius`"));
}

#[test]
fn a_world_takes_every_edit_and_shows_it() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut world = World::new(Scene::default())?;
    let wall = Wall { from: xy(-9.0, -9.0), to: xy(9.0, -9.0), ..Wall::default() };
    let spring = Spring { a: 0, b: 1, stiffness: 1.0, ..Spring::default() };
    let rod = Rod { a: 0, b: 1, ..Rod::default() };
    let emitter = Emitter::new(xy(0.0, 9.0), 1.0, Recipe::new(0.1.into()));
    let settings = Settings { gravity: xy(0.0, -1.0), ..world.settings().clone() };
    let about = About { name: Some("Two".into()), description: None, note: None, view: View::default(), lab: None };
    assert_eq!(world.apply(Edit::AddBall(Ball::new(xy(0.0, 0.0), 0.5)))?, Some(0));
    for edit in [
        Edit::AddBall(Ball::new(xy(2.0, 0.0), 0.5)),
        Edit::SetBall(1, Ball { color: Some(Color([1, 2, 3])), ..Ball::new(xy(3.0, 0.0), 0.5) }),
        Edit::AddWall(wall),
        Edit::SetWall(0, Wall { hidden: true, ..wall }),
        Edit::AddSpring(spring),
        Edit::SetSpring(0, Spring { damping: 2.0, ..spring }),
        Edit::AddRod(rod),
        Edit::SetRod(0, Rod { length: Some(3.0), ..rod }),
        Edit::AddEmitter(emitter.clone()),
        Edit::SetEmitter(0, Emitter { rate: 2.0, ..emitter }),
        Edit::Settings(settings.clone()),
        Edit::About(about.clone()),
        Edit::Material { restitution: Some(1.0), friction: None },
        Edit::Carry { id: 0, target: xy(0.0, 1.0) },
        Edit::Release { id: 0, velocity: xy(0.0, 4.0) },
        Edit::Brush(Some(Brush { center: xy(0.0, 0.0), radius: 1.0, strength: 1.0 })),
        Edit::Steer { turn: 1.0, thrust: 0.0 },
    ] {
        world.apply(edit)?;
    }
    assert!(world.apply(Edit::Settings(Settings { dt: -1.0, ..settings })).is_err());

    let shown: (&Settings, &About) = (world.settings(), world.about());
    assert_eq!(shown, (&settings, &about));
    let Settings { dt: _, seed: _, gravity, drag: _, attraction: _, collisions: _, bounds: _ } =
        world.scene().settings();
    assert_eq!(gravity, xy(0.0, -1.0));
    assert_eq!((world.count(), world.balls().len(), world.shade(1)), (2, 2, Some([1, 2, 3, 255])));
    assert_eq!(world.ball(0).map(|ball| (ball.velocity, ball.restitution)), Some((xy(0.0, 4.0), 1.0)));
    assert_eq!(world.walls().collect::<Vec<Wall>>(), [Wall { id: Some(0), hidden: true, ..wall }]);
    assert_eq!(world.springs().map(|spring: Spring| spring.damping).collect::<Vec<_>>(), [2.0]);
    assert_eq!(world.rods().collect::<Vec<Rod>>(), [Rod { id: Some(0), length: Some(3.0), ..rod }]);
    assert_eq!(world.emitters().map(|emitter: Emitter| emitter.rate).collect::<Vec<_>>(), [2.0]);

    world.step();
    assert_eq!(world.save(), world.scene().to_json());
    assert_eq!(World::new(Scene::parse(&world.save())?)?.scene(), world.scene());

    for edit in [Edit::RemoveWall(0), Edit::RemoveSpring(0), Edit::RemoveRod(0), Edit::RemoveEmitter(0)] {
        world.apply(edit)?;
    }
    assert_eq!(world.walls().len() + world.springs().len() + world.rods().len() + world.emitters().len(), 0);
    world.apply(Edit::RemoveBall(0))?;
    assert_eq!(world.ball(0), None);
    world.apply(Edit::Clear)?;
    assert_eq!(world.count(), 0);
    Ok(())
}

#[test]
fn an_impact_names_a_ball_and_one_of_three_things_struck() {
    let ball = |x, speed| Ball { velocity: xy(speed, 0.0), restitution: 1.0, ..Ball::new(xy(x, 0.0), 0.5) };
    let (min, max) = (xy(-2.0, -2.0), xy(9.0, 2.0));
    let mut world = World::new(Scene {
        balls: vec![ball(0.0, 1.0), ball(2.0, 0.0)],
        walls: vec![Wall { from: xy(3.5, -1.0), to: xy(3.5, 1.0), ..Wall::default() }],
        bounds: Some(Bounds { min, max, edges: Edges::all(EdgeMode::Bounce), restitution: None, friction: None }),
        ..Scene::default()
    })
    .unwrap();
    world.log_impacts(9_usize);
    while world.time() < 6.0 {
        world.step();
    }

    let impacts: Vec<Impact> = world.take_impacts();
    let struck = impacts.iter().map(|impact| match (impact.ball, impact.struck) {
        (Side { id, .. }, Struck::Ball(other)) => format!("balls {} and {}", id.min(other.id), id.max(other.id)),
        (Side { id, .. }, Struck::Wall(wall)) => format!("ball {id} and wall {wall}"),
        (Side { id, .. }, Struck::Edge(edge)) => format!("ball {id} and the {edge} edge"),
    });
    let expected = ["balls 0 and 1", "ball 1 and wall 0", "balls 0 and 1", "ball 0 and the left edge"];
    assert_eq!(struck.collect::<Vec<_>>(), expected);
    let Impact { time, point, speed, .. } = impacts[1];
    assert!((time - 2.0).abs() + point.distance(xy(3.5, 0.0)) + (speed - 1.0).abs() < 1e-9);
    let written = json!(impacts[1]);
    assert_eq!((&written["ball"]["id"], &written["struck"]), (&json!(1), &json!({"wall": 0})));

    let (Totals { kinetic, impacts, .. }, Energy { translation, .. }) = (world.totals(), world.energy());
    assert_eq!((kinetic, impacts), (translation, 4_u64));
    assert_eq!(world.warnings(), &[] as &[Warning]);
}

#[test]
fn a_wall_that_is_moved_past_a_ball_leaves_it_be() {
    let wall = |x| Wall { from: xy(x, -1.0), to: xy(x, 1.0), ..Wall::default() };
    let scene = Scene { balls: vec![Ball::new(xy(0.0, 0.0), 0.5)], walls: vec![wall(-2.0)], ..Scene::default() };
    let mut world = World::new(scene).unwrap();
    world.step();
    world.apply(Edit::SetWall(0, wall(2.0))).unwrap();
    world.step();
    assert_eq!(world.ball(0).map(|ball| (ball.position, ball.velocity)), Some((DVec2::ZERO, DVec2::ZERO)));
}

/// This has only to compile.
#[allow(dead_code)]
fn shapes(collisions: Collisions, mode: EdgeMode, color_by: ColorBy, orbit: Orbit) {
    let (Collisions::Bounce | Collisions::None | Collisions::Merge) = collisions;
    let (EdgeMode::Bounce | EdgeMode::Wrap | EdgeMode::Remove | EdgeMode::Respawn | EdgeMode::Open) = mode;
    let (ColorBy::Ball | ColorBy::Speed | ColorBy::Mass) = color_by;
    let (Orbit::Counterclockwise | Orbit::Clockwise) = orbit;
    let _: (usize, f64, [f64; 2]) = (limits::BALLS, limits::LARGEST, limits::RADIUS);

    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn stored<T: PartialEq + Serialize + DeserializeOwned>() {}
    fn copied<T: Copy + Default + Eq>() {}
    plain::<(World, Edit, Scene, Settings, About, Brush, Impact, Struck, SceneError)>();
    stored::<(Scene, Settings, About, View, Start, Ball, Steering, Home, Wall, Spring, Rod, Emitter)>();
    stored::<(Recipe, Range, Fill, Grid, Scatter, Disc, Ring, Mesh, Orbit, Drag, Attraction, Bounds)>();
    stored::<(Collisions, EdgeMode, Edges, ColorBy, NextIds, Color)>();
    copied::<(Collisions, EdgeMode, Edges, ColorBy, NextIds)>();
}
