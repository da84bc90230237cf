mod fields;
mod joints;
mod mixtures;
mod selecting;
mod shapes;

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{
    choice::Kind,
    choice::{Choice, Material, Size},
    emitter::resting_notice,
    wall::WallTool,
};
use crate::{
    editor::pointer::Pointer,
    kit::{BOX, mouse, play, stage},
    model::JointKind,
    stage::state::Stage,
    world::World,
};

fn holding(tool: Kind, keys: &str) -> Stage {
    let mut stage = stage(keys);
    stage.take_up(Choice { tool, ..Choice::default() });
    stage
}

fn take(stage: &mut Stage, tool: Kind) {
    stage.take_up(Choice { tool, ..Choice::default() });
}

/// Takes up `tool`, and makes a stroke with it that must not be refused.
#[track_caller]
fn draw(stage: &mut Stage, tool: Kind, points: &[[f64; 2]]) -> World {
    take(stage, tool);
    let world = stroke(stage, points);
    assert_eq!(stage.editor.refusal, None);
    world
}

#[track_caller]
fn assert_near(actual: DVec2, expected: [f64; 2]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-7), "{actual} is not {expected:?}");
}

/// Paused, on the floor: a chassis of 2 by 0.5, which is body 0, and two wheels on motors at x = 1.4 and 2.6.
fn car() -> Stage {
    let mut stage = stage(&format!(r#"{BOX}, "gravity": [0, -9.81]"#));
    draw(&mut stage, Kind::Box, &[[1.0, 0.3], [3.0, 0.8]]);
    for x in [1.4, 2.6] {
        draw(&mut stage, Kind::Wheel, &[[x, 0.3], [x + 0.3, 0.3]]);
    }
    for x in [1.5, 2.7] {
        draw(&mut stage, Kind::Motor, &[[x, 0.4]]);
    }
    stage
}

/// Every hinge and weld holds, in the run and at the start.
#[track_caller]
fn assert_unstrained(stage: &Stage) {
    for world in [stage.editor.session.world().clone(), stage.editor.session.start()] {
        for joint in world.joints().filter(|joint| matches!(joint.kind, JointKind::Hinge | JointKind::Weld)) {
            let [a, b] = world.joint_ends(joint.id.unwrap()).unwrap();
            assert!(a.distance(b) < 1e-3, "{joint:?} is {} apart at {}", a.distance(b), world.time());
        }
    }
}

/// Presses at the first point, passes through the rest and releases. Returns the world that leaves.
fn stroke(stage: &mut Stage, points: &[[f64; 2]]) -> World {
    let camera = stage.editor.camera();
    let pointers: Vec<_> =
        points.iter().map(|&point| camera.project(point.into())).map(|at| mouse(at.x, at.y, 0.0)).collect();
    stage.press(pointers[0], false);
    pointers[1..].iter().for_each(|&pointer| stage.drag(pointer));
    stage.release(pointers[pointers.len() - 1]);
    stage.editor.session.world().clone()
}

#[test]
fn a_straight_wall_is_levelled_and_joined_and_a_click_draws_none() {
    let mut stage = holding(Kind::Wall, BOX);
    stroke(&mut stage, &[[1.0, 1.0], [2.0, 4.0], [5.0, 1.05]]);
    stroke(&mut stage, &[[3.0, 3.0], [3.02, 3.0]]);
    let world = stroke(&mut stage, &[[5.05, 1.05], [7.0, 3.0]]);
    let ends: Vec<_> = world.walls().map(|wall| [wall.from.to_array(), wall.to.to_array()]).collect();
    assert_eq!(ends, [[[1.0, 1.0], [5.0, 1.0]], [[5.0, 1.0], [7.0, 3.0]]]);
}

#[test]
fn a_freehand_wall_is_an_unbroken_chain_that_one_undo_removes() {
    let mut stage = stage(BOX);
    stage.take_up(Choice { tool: Kind::Wall, stroke: WallTool::Freehand, ..Choice::default() });
    let walls = stroke(&mut stage, &[[1.0, 3.0], [2.0, 2.0], [2.01, 2.0], [3.0, 2.0], [4.0, 3.0]]).walls;
    assert_eq!(walls.len(), 3);
    assert!(walls.windows(2).all(|pair| pair[0].to == pair[1].from));
    stage.undo();
    assert!(stage.editor.session.world().walls.is_empty());
}

#[test]
fn a_new_spring_swings_once_a_second_in_any_units() {
    for (dt, second) in [(0.01, 1.0), (100.0, 6000.0)] {
        let balls =
            r#"[{"position": [2, 3], "radius": 0.5, "mass": 3}, {"position": [6, 3], "radius": 0.5, "mass": 6}]"#;
        let mut stage = holding(Kind::Spring, &format!(r#"{BOX}, "dt": {dt}, "balls": {balls}"#));
        let spring = stroke(&mut stage, &[[2.1, 3.0], [6.0, 3.2]]).springs().next().unwrap();
        assert_eq!((spring.a, spring.b, spring.length), (0, 1, Some(4.0)));
        assert!((TAU * (2.0 / spring.stiffness).sqrt() / second - 1.0).abs() < 1e-12);
    }
}

#[test]
fn a_rod_hangs_a_bob_from_whatever_is_held_and_a_loose_ball_from_a_peg() {
    let mut stage = holding(Kind::Rod, &format!(r#"{BOX}, "balls": [{{"position": [1, 1], "radius": 0.2}}]"#));
    stroke(&mut stage, &[[1.0, 1.0], [1.0, 3.0]]);
    stroke(&mut stage, &[[4.0, 5.0], [4.0, 3.0]]);
    stroke(&mut stage, &[[4.0, 3.0], [4.1, 3.0]]);
    stroke(&mut stage, &[[4.0, 3.0], [7.0, 3.0]]);
    let world = stroke(&mut stage, &[[2.0, 5.0], [4.0, 5.0]]);
    assert_eq!(world.balls().map(|ball| ball.pinned).collect::<Vec<_>>(), [false, true, true, false, false, false]);
    assert_eq!(
        world.rods().map(|rod| (rod.a, rod.b, rod.length.unwrap())).collect::<Vec<_>>(),
        [(0, 1, 2.0), (2, 3, 2.0), (3, 4, 3.0), (5, 2, 2.0)]
    );
}

/// Paused, with the grab tool: a peg at (4, 5), and bobs that hang 1 and 2 below it.
fn double_pendulum() -> Stage {
    let balls = r#"{"position": [4, 5], "radius": 0.1, "pinned": true}, {"position": [4, 4], "radius": 0.1}, {"position": [4, 3], "radius": 0.1}"#;
    holding(Kind::Grab, &format!(r#"{BOX}, "balls": [{balls}], "rods": [{{"a": 0, "b": 1}}, {{"a": 1, "b": 2}}]"#))
}

/// In the run, and at the start.
#[track_caller]
fn assert_pose(stage: &Stage, lengths: [f64; 2], (id, place): (usize, [f64; 2])) {
    for world in [stage.editor.session.world().clone(), stage.editor.session.start()] {
        let at = &world.balls.position;
        assert!(dvec2(at[0].distance(at[1]), at[1].distance(at[2])).abs_diff_eq(lengths.into(), 1e-7), "{at:?}");
        assert!(at[id].abs_diff_eq(place.into(), 0.02), "{at:?}");
    }
}

#[test]
fn a_bob_that_is_dragged_while_paused_goes_as_far_as_its_rods_allow_and_a_peg_takes_them_along() {
    let mut stage = double_pendulum();
    stroke(&mut stage, &[[4.0, 3.0], [5.0, 4.0]]);
    assert_pose(&stage, [1.0; 2], (2, [5.0, 4.0]));
    stroke(&mut stage, &[[5.0, 4.0], [7.9, 5.0]]);
    assert_pose(&stage, [1.0; 2], (2, [6.0, 5.0]));
    stroke(&mut stage, &[[4.0, 5.0], [1.0, 2.0]]);
    assert_pose(&stage, [1.0; 2], (2, [3.0, 2.0]));
}

#[test]
fn a_typed_length_moves_the_bob_and_a_typed_place_keeps_the_lengths() {
    let mut stage = double_pendulum();
    let mut retype = |part, changes: serde_json::Value| stage.retype(part, changes.as_object().unwrap(), true);
    retype(crate::part::Kind::Rod.with(0), serde_json::json!({"length": 2})).unwrap();
    retype(crate::part::Kind::Ball.with(2), serde_json::json!({"position": {"0": 5.5}})).unwrap();
    let refusal = retype(crate::part::Kind::Ball.with(2), serde_json::json!({"position": {"0": 7.5}})).unwrap_err();
    assert!(refusal.problem().contains("out of reach"));
    let place = stage.editor.session.world().balls.position[2];
    assert_pose(&stage, [2.0, 1.0], (2, [5.5, place.y]));
    assert_eq!(place.x, 5.5);
}

#[test]
fn a_pinch_with_the_eraser_erases_nothing_and_a_tap_does() {
    let finger = |id, x, time| Pointer { id, coarse: true, ..mouse(x, 300.0, time) };
    // The first finger lies still for long, or slides before the second is down.
    for (slide, delay) in [(3.0, 2.0), (30.0, 0.1)] {
        let mut stage = holding(Kind::Eraser, &format!(r#"{BOX}, "balls": [{{"position": [3, 3], "radius": 0.5}}]"#));
        stage.press(finger(1, 300.0, 0.0), false);
        stage.drag(finger(1, 300.0 + slide, 0.05));
        play(&mut stage, 0.0, 3);
        stage.press(finger(2, 500.0, delay), false);
        stage.release(finger(2, 500.0, 3.0));
        stage.release(finger(1, 300.0 + slide, 3.0));
        assert_eq!((stage.editor.session.start().count(), stage.editor.session.undo_and_redo()), (1, [None; 2]));
        stage.press(finger(1, 300.0, 4.0), false);
        stage.release(finger(1, 300.0, 4.1));
        assert_eq!(stage.editor.session.world().count(), 0);
    }
}

#[test]
fn an_emitter_that_has_stopped_says_why() {
    let mut stage = holding(Kind::Emitter, &format!(r#"{BOX}, "dt": 0.1, "collisions": "none""#));
    assert_eq!(resting_notice(&stroke(&mut stage, &[[4.0, 3.0]])), None);
    crate::kit::steps(&mut stage, 400);
    let world = stage.editor.session.world();
    assert!(resting_notice(&world).unwrap().contains(&world.count().to_string()));
}

#[test]
fn a_fast_stroke_erases_all_that_it_crosses_and_nothing_else() {
    let balls = [[1, 1], [1, 5], [2, 1], [2, 5], [5, 3]].map(|at| format!(r#"{{"position": {at:?}, "radius": 0.2}}"#));
    let keys = format!(
        r#"{BOX}, "balls": [{}], "springs": [{{"a": 0, "b": 1, "stiffness": 1}}],
        "rods": [{{"a": 2, "b": 3}}, {{"a": 0, "b": 2}}, {{"a": 3, "b": 4}}],
        "walls": [{{"from": [3, 1], "to": [3, 5]}}, {{"from": [4, 1], "to": [4, 2]}}],
        "emitters": [{{"position": [6, 3], "rate": 1, "ball": {{"radius": 0.1}}}}]"#,
        balls.join(",")
    );
    let mut stage = holding(Kind::Eraser, &keys);
    let world = stroke(&mut stage, &[[0.5, 3.0], [7.0, 3.0]]);
    assert_eq!(
        [world.count(), world.springs().len(), world.rods().len(), world.walls.len(), world.emitters().len()],
        [4, 0, 1, 1, 0]
    );
    assert!(stage.editor.refusal.is_none());
}

#[test]
fn steel_is_seven_times_as_dense_as_rubber() {
    let mut stage = stage(BOX);
    for (material, x) in [(Material::Rubber, 2.0), (Material::Steel, 5.0)] {
        stage.take_up(Choice { material, size: Size::Large, ..Choice::default() });
        stroke(&mut stage, &[[x, 3.0]]);
    }
    let balls = &stage.editor.session.world().balls;
    assert_eq!(balls.radius, [0.4, 0.4]);
    assert!((balls.mass[1] / balls.mass[0] - 7.0).abs() < 1e-12);
}

#[test]
fn an_orbit_is_a_circle_about_a_pinned_sun_or_a_moving_one_either_way_round() {
    for (sun, softening, end, sense) in
        [(r#""pinned": true"#, 0.0, 0.0, 1.0), (r#""velocity": [3, 1]"#, 30.0, -40.0, -1.0)]
    {
        let keys = format!(
            r#""dt": 0.25, "view": {{"min": [-200, -150], "max": [200, 150]}}, "attraction": {{"G": 1, "softening": {softening}}},
            "balls": [{{"position": [0, 0], "radius": 10, "mass": 1000, {sun}}}]"#
        );
        let mut world = stroke(&mut holding(Kind::Orbit, &keys), &[[100.0, 0.0], [100.0, end]]);
        assert_eq!((world.balls.velocity[1] - world.balls.velocity[0]).y.signum(), sense);
        for _ in 0..900 {
            world.step();
            assert!((world.balls.position[0].distance(world.balls.position[1]) / 100.0 - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn an_orbit_outside_a_pair_goes_round_both() {
    let keys = r#""view": {"min": [-200, -150], "max": [200, 150]}, "attraction": {"G": 1}, "balls": [
        {"position": [0, 1], "radius": 0.5, "mass": 400}, {"position": [0, -1], "radius": 0.5, "mass": 400},
        {"position": [0, 0], "radius": 0.5, "mass": 100}]"#;
    let world = stroke(&mut holding(Kind::Orbit, keys), &[[100.0, 0.0]]);
    assert!(world.balls.velocity[3].abs_diff_eq(dvec2(0.0, (900.0_f64 / 100.0).sqrt()), 1e-3));
}

#[test]
fn the_brush_pulls_only_while_it_is_held() {
    let mut stage = holding(Kind::Brush, &format!(r#"{BOX}, "balls": [{{"position": [3, 3], "radius": 0.1}}]"#));
    stage.press(mouse(400.0, 300.0, 0.0), false);
    play(&mut stage, 0.0, 5);
    stage.release(mouse(400.0, 300.0, 0.1));
    let velocity = stage.editor.session.world().balls.velocity[0];
    play(&mut stage, 0.1, 5);
    assert!(velocity.x > 0.0 && velocity.y == 0.0);
    assert_eq!(stage.editor.session.world().balls.velocity[0], velocity);
}

#[test]
fn the_keyboard_draws_a_wall_and_a_pointer_breaks_off_its_stroke() {
    let mut stage = holding(Kind::Wall, BOX);
    stage.toggle_cursor(0.0);
    stage.move_cursor(dvec2(10.0, 0.0), 0.0);
    stage.toggle_cursor(0.0);
    stage.move_cursor(DVec2::Y * 5.0, 0.0);
    stage.toggle_cursor(0.0);
    stage.move_cursor(DVec2::Y * 5.0, 0.0);
    let world = stroke(&mut stage, &[[1.0, 1.0]]);
    assert_eq!(
        world.walls().map(|wall| (wall.from, wall.to)).collect::<Vec<_>>(),
        [(dvec2(4.0, 3.0), dvec2(5.6, 3.0))]
    );
}
