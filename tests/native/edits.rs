//! Changing a running world, and the player's controls.

use carom::engine::{Ball, Brush, DVec2, Edit, Emitter, Recipe, Rod, Scene, Settings, Spring, Wall, World};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use crate::kit::*;

fn ball_at(x: f64) -> Ball {
    Ball::new(DVec2::new(x, 0.0), 0.25)
}

fn row_of_three() -> World {
    World::new(with!(Scene::default(), balls = [0.0, 2.0, 5.0].map(ball_at).into())).unwrap()
}

fn spring(a: u32, b: u32) -> Spring {
    Spring::new(a, b, 1.0)
}

#[test]
fn no_id_is_used_twice() {
    let mut world = row_of_three();
    world.apply(Edit::RemoveBall(2)).unwrap();
    assert_eq!(world.apply(Edit::AddBall(ball_at(9.0))), Ok(Some(3)));
    assert_eq!(ids(&world), [0, 1, 3]);
    world.apply(Edit::Clear).unwrap();
    let mut loaded = World::new(world.scene()).unwrap();
    assert_eq!(loaded.apply(Edit::AddBall(ball_at(9.0))), Ok(Some(4)));
}

#[test]
fn removing_a_ball_removes_its_links_and_no_others() {
    let mut world = row_of_three();
    for edit in [Edit::AddSpring(spring(0, 1)), Edit::AddSpring(spring(1, 2)), Edit::RemoveBall(0)] {
        world.apply(edit).unwrap();
    }
    assert_eq!(world.springs().collect::<Vec<_>>(), [with!(spring(1, 2), id = Some(1), length = Some(3.0))]);
}

#[test]
fn a_refused_edit_names_its_fault_and_changes_nothing() {
    let mut world = row_of_three();
    world.apply(Edit::AddEmitter(Emitter::new(DVec2::ZERO, 1000.0, Recipe::new(1.0.into())))).unwrap();
    let before = world.save();
    let refused = [
        (Edit::AddBall(with!(ball_at(1.0), mass = Some(0.0))), "mass"),
        (Edit::SetBall(1, ball_at(f64::NAN)), "position"),
        (Edit::RemoveBall(7), "no ball has the id 7"),
        (Edit::AddWall(with!(Wall::default(), restitution = Some(2.0))), "restitution"),
        (Edit::RemoveRod(0), "no rod has the id 0"),
        (Edit::AddSpring(spring(0, 9)), "b: no ball has the id 9"),
        (Edit::Settings(with!(Settings::default(), dt = -1.0)), "dt"),
        (Edit::Settings(with!(Settings::default(), dt = 1e3)), "emitters[0].rate"),
        (Edit::Material { restitution: Some(0.5), friction: Some(-1.0) }, "friction"),
        (Edit::Carry { id: 0, target: DVec2::INFINITY }, "target"),
        (Edit::Steer { turn: 2.0, thrust: 0.0 }, "turn"),
    ];
    for (edit, words) in refused {
        let message = world.apply(edit).unwrap_err().to_string();
        assert!(message.starts_with(words), "{message}");
        assert_eq!(world.save(), before);
    }
}

#[test]
fn a_new_setting_acts_from_the_next_step() {
    let mut world = row_of_three();
    run(&mut world, 200);
    world.apply(Edit::Settings(with!(Settings::default(), gravity = DVec2::new(0.0, -G)))).unwrap();
    run(&mut world, 60);
    assert_about(ball(&world, 0).position.y, -G / 2.0, 1e-12);
}

#[test]
fn a_carried_ball_comes_to_the_hand_without_overshoot_or_sag() {
    let mut world = start(json!({ "gravity": [0, -G], "balls": [{ "position": [0, 0], "radius": 0.1, "mass": 2 }] }));
    world.apply(Edit::Carry { id: 0, target: DVec2::new(3.0, 0.0) }).unwrap();
    let path = trace(&mut world, 60, |world| ball(world, 0).position);
    assert!(path.iter().all(|point| point.x <= 3.0 + 1e-12 && point.y == 0.0));
    assert_near(path[15].x, 3.0, 0.01);
    assert_eq!(ball(&world, 0).mass, Some(2.0));

    world.apply(Edit::Release { id: 0, velocity: DVec2::new(1.0, G) }).unwrap();
    run(&mut world, 60);
    assert_near(ball(&world, 0).position.distance(DVec2::new(4.0, G / 2.0)), 0.0, 1e-9);
}

#[test]
fn a_pinned_ball_can_be_carried_and_stays_pinned() {
    let mut world =
        start(json!({ "gravity": [0, -G], "balls": [{ "position": [0, 0], "radius": 1, "pinned": true }] }));
    world.apply(Edit::Carry { id: 0, target: DVec2::ONE }).unwrap();
    run(&mut world, 60);
    assert!(world.scene().balls[0].pinned);
    world.apply(Edit::Release { id: 0, velocity: DVec2::ONE }).unwrap();
    run(&mut world, 60);
    assert_near(ball(&world, 0).position.distance(DVec2::ONE), 0.0, 1e-9);
}

#[test]
fn a_carried_ball_shoves_others_aside_but_a_wall_stops_it() {
    let mut world = start(json!({
        "gravity": [0, -G], "bounds": { "min": [0, 0], "max": [20, 20] }, "walls": [{ "from": [8, 0], "to": [8, 20] }],
        "balls": [{ "position": [0.5, 0.3], "radius": 0.3 }],
        "fills": [{ "scatter": { "min": [1, 0], "max": [8, 5], "count": 60 }, "ball": { "radius": [0.2, 0.3] } }],
    }));
    run(&mut world, 400);
    for step in 0..240 {
        world.apply(Edit::Carry { id: 0, target: DVec2::new(0.5 + 0.1 * f64::from(step), 1.0) }).unwrap();
        world.step();
        assert!(world.balls().all(|ball| ball.position.x < 8.0 && ball.position.y > 0.0));
    }
    run(&mut world, 120);
    assert_near(ball(&world, 0).position.x, 7.7, 0.03);
    assert_near(ball(&world, 0).velocity.x, 0.0, 0.01);
}

#[test]
fn a_sleeping_ball_falls_when_its_wall_is_removed() {
    let shelf = json!({ "from": [-1, 0], "to": [1, 0] });
    let scene = json!({ "gravity": [0, -G], "walls": [shelf], "balls": [{ "position": [0, 0.5], "radius": 0.5 }] });
    let mut world = after(300, scene);
    world.apply(Edit::RemoveWall(0)).unwrap();
    run(&mut world, 60);
    assert_near(ball(&world, 0).position.y, 0.5 - G / 2.0, 0.005);
}

#[test]
fn a_brush_moves_only_the_balls_within_it() {
    for strength in [6.0, -6.0] {
        let mut world = row_of_three();
        world.apply(Edit::Brush(Some(Brush::new(DVec2::X, 2.0, strength)))).unwrap();
        world.step();
        let gain = 0.75 * strength * DT;
        for (id, speed) in [(0, gain), (1, -gain), (2, 0.0)] {
            assert_near(ball(&world, id).velocity.x, speed, 1e-12);
        }
    }
}

#[test]
fn a_ship_turns_and_then_thrusts_along_its_heading() {
    let ship = json!({ "position": [0, 0], "radius": 1, "steering": { "thrust": 4, "turn": std::f64::consts::PI } });
    let mut world = start(json!({ "balls": [ship, { "position": [9, 0], "radius": 1 }] }));
    for (turn, thrust, steps) in [(1.0, 0.0, 30), (0.0, 1.0, 60), (0.0, 0.0, 60)] {
        world.apply(Edit::Steer { turn, thrust }).unwrap();
        run(&mut world, steps);
    }
    assert_near(ball(&world, 0).position.distance(DVec2::new(0.0, 2.0 + 4.0)), 0.0, 1e-9);
    assert_eq!(ball(&world, 1).position, DVec2::new(9.0, 0.0));
}

fn any_edit() -> impl Strategy<Value = Edit> {
    (0..16, 0..6u32, 0..6u32, -4.0..4.0f64, -4.0..4.0f64).prop_map(|(kind, a, b, x, y)| {
        let point = DVec2::new(x, y);
        let lifetime = Some(y.abs() / 8.0).filter(|_| b == 0);
        let ball = with!(Ball::new(point, 0.3), pinned = b == 1, lifetime, velocity = point.perp());
        match kind {
            0..3 => Edit::AddBall(ball),
            3 => Edit::SetBall(a, ball),
            4 => Edit::RemoveBall(a),
            5 => Edit::AddWall(Wall::new(point, point.perp())),
            6 => Edit::RemoveWall(a),
            7 => Edit::AddSpring(spring(a, b)),
            8 => Edit::AddRod(Rod::new(a, b)),
            9 => Edit::SetSpring(0, spring(a, b)),
            10 => Edit::AddEmitter(with!(Emitter::new(point, 50.0, Recipe::new(0.2.into())), cap = Some(b))),
            11 => Edit::RemoveEmitter(a),
            12 => Edit::Carry { id: a, target: point },
            13 => Edit::Release { id: a, velocity: point },
            14 => Edit::Brush(Some(Brush::new(point, 3.0, 5.0 * x))),
            _ => {
                let edges = ["bounce", "wrap", "remove", "respawn", "open", "bounce"][a as usize];
                let settings = json!({
                    "gravity": [0, 3.0 * y], "drag": { "linear": b % 2, "braking": a % 2 },
                    "collisions": (["bounce", "none", "merge"][b as usize % 3]),
                    "attraction": (b > 3).then(|| json!({ "G": 1, "softening": 0.1 })),
                    "bounds": { "min": [-3, -3], "max": [3, 3], "edges": edges },
                });
                Edit::Settings(serde_json::from_value(settings).unwrap())
            }
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_run_of_edits_stays_finite_and_saves_whole(edits in prop::collection::vec(any_edit(), 1..40)) {
        let mut world = row_of_three();
        for edit in edits {
            let before = world.save();
            if world.apply(edit).is_err() {
                prop_assert_eq!(world.save(), before);
            }
            run(&mut world, 3);
            prop_assert!(world.warnings().iter().all(|warning| warning.kind != carom::engine::WarningKind::Runaway));
        }
        let loaded = World::load(&world.save()).unwrap();
        prop_assert_eq!(loaded.save(), world.save());
        let mut copy = world.clone();
        run(&mut copy, 10);
        run(&mut world, 10);
        prop_assert_eq!(copy.save(), world.save());
    }
}
