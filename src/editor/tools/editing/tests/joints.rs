use glam::dvec2;

use super::{Kind, assert_near, assert_unstrained, car, draw, stroke, take};
use crate::{
    kit::{BOX, mouse, play, rewind, saved, stage, steps},
    model::{JointKind, Thing},
    stage::state::Stage,
    world::World,
};

fn falling() -> Stage {
    stage(&format!(r#"{BOX}, "gravity": [0, -9.81]"#))
}

fn place(world: &World, id: u32) -> glam::DVec2 {
    world.body(id).unwrap().position
}

#[test]
fn a_click_joins_the_two_things_there_or_one_to_the_world_and_a_second_changes_the_joint() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Box, &[[1.0, 1.0], [3.0, 2.0]]);
    draw(&mut stage, Kind::Box, &[[2.5, 1.2], [5.0, 1.7]]);
    draw(&mut stage, Kind::Hinge, &[[2.8, 1.4]]);
    let world = draw(&mut stage, Kind::Hinge, &[[2.04, 1.53]]);
    let ends: Vec<_> = world.joints().map(|joint| (joint.a, joint.b)).collect();
    assert_eq!(ends, [(Thing::Body(1), Some(Thing::Body(0))), (Thing::Body(0), None)]);
    assert_near(world.joint_ends(0).unwrap()[1], [2.8, 1.4]);
    assert_near(world.joint_ends(1).unwrap()[1], [2.0, 1.5]);
    for (tool, kind, is_motor) in [
        (Kind::Weld, JointKind::Weld, false),
        (Kind::Motor, JointKind::Hinge, true),
        (Kind::Hinge, JointKind::Hinge, false),
    ] {
        let world = draw(&mut stage, tool, &[[2.6, 1.6]]);
        let joint = world.joint(0).unwrap();
        assert_eq!((world.joints().len(), joint.kind, joint.motor.is_some()), (2, kind, is_motor));
    }
    stroke(&mut stage, &[[7.0, 5.0]]);
    assert!(stage.editor.refusal.take().unwrap().problem().contains("nothing to join"));
}

#[test]
fn a_wheel_whose_hub_misses_the_chassis_is_still_hinged_to_it_at_the_hub() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Wheel, &[[2.3, 1.85], [2.7, 1.85]]);
    draw(&mut stage, Kind::Box, &[[1.0, 2.0], [4.0, 2.6]]);
    for tool in [Kind::Hinge, Kind::Motor] {
        let world = draw(&mut stage, tool, &[[2.3, 1.55]]);
        let joint = world.joint(0).unwrap();
        assert_eq!((world.joints().len(), joint.a, joint.b), (1, Thing::Body(0), Some(Thing::Body(1))));
        assert_near(world.joint_ends(0).unwrap()[1], [2.3, 1.85]);
    }
}

#[test]
fn a_car_stands_still_then_goes_the_way_of_the_arrow_and_up_a_ramp_and_replays_bit_for_bit() {
    let mut stage = car();
    draw(&mut stage, Kind::Wall, &[[3.6, 0.0], [8.0, 2.0]]);
    steps(&mut stage, 30);
    assert!((place(&stage.editor.session.world(), 0).x - 2.0).abs() < 0.01);
    assert!(stage.hold_key("ArrowRight", true));
    steps(&mut stage, 130);
    let (top, time, text) =
        (place(&stage.editor.session.world(), 0), stage.editor.session.world().time(), saved(&stage));
    assert!(top.x > 5.5 && top.y > 1.3, "{top}");
    steps(&mut stage, 1);
    stage.hold_key("ArrowRight", false);
    stage.hold_key("ArrowLeft", true);
    steps(&mut stage, 100);
    let chassis = stage.editor.session.world().body(0).unwrap();
    assert!(chassis.position.x < top.x - 2.0 && chassis.angle.abs() < 0.6, "{chassis:?}");
    rewind(&mut stage, time);
    assert_eq!(saved(&stage), text);
}

#[test]
fn a_joint_that_is_made_in_mid_run_has_its_machine_start_as_it_stood() {
    let mut stage = falling();
    draw(&mut stage, Kind::Plank, &[[2.0, 4.0], [4.0, 4.0]]);
    draw(&mut stage, Kind::Hinge, &[[2.1, 4.0]]);
    steps(&mut stage, 20);
    let middle = place(&stage.editor.session.world(), 0);
    assert!(middle.y < 3.8);
    draw(&mut stage, Kind::Wheel, &[middle.into()]);
    draw(&mut stage, Kind::Weld, &[middle.into()]);
    assert_unstrained(&stage);
    assert_eq!(place(&stage.editor.session.start(), 0), middle);
}

#[test]
fn a_rope_catches_on_a_peg_that_it_is_led_over_and_comes_off_when_led_back() {
    let mut stage = falling();
    draw(&mut stage, Kind::Pin, &[[4.0, 5.0]]);
    draw(&mut stage, Kind::Box, &[[2.5, 2.0], [3.5, 3.0]]);
    draw(&mut stage, Kind::Box, &[[4.8, 2.3], [5.2, 2.7]]);
    let [start, above, end] = [[3.0, 2.5], [4.0, 5.6], [5.0, 2.5]];
    for (path, over) in [
        (vec![start, above, end], 1),
        (vec![start, [4.0, 5.0], end], 1),
        (vec![start, above, [5.0, 5.0], above, [3.0, 4.0], end], 0),
    ] {
        let rope = draw(&mut stage, Kind::Rope, &path).joint(0).unwrap();
        assert_eq!((rope.over, rope.b), (vec![dvec2(4.0, 5.0); over], Some(Thing::Body(1))));
        stage.undo();
    }
    draw(&mut stage, Kind::Rope, &[start, above, end]);
    steps(&mut stage, 20);
    let world = stage.editor.session.world();
    assert!(place(&world, 0).y < 2.3 && place(&world, 1).y > 2.55);
}

#[test]
fn a_rope_runs_round_the_rim_of_a_wheel_and_its_free_ends_get_bobs() {
    let mut stage = falling();
    draw(&mut stage, Kind::Wheel, &[[4.0, 4.0], [4.5, 4.0]]);
    draw(&mut stage, Kind::Hinge, &[[4.0, 4.0]]);
    let world = draw(&mut stage, Kind::Rope, &[[3.5, 2.0], [3.3, 4.8], [4.7, 4.8], [4.5, 1.0]]);
    let rope = world.joint(1).unwrap();
    assert_eq!((rope.a, rope.b, rope.over.len()), (Thing::Ball(0), Some(Thing::Ball(1)), 2));
    assert_near(rope.over[0], [3.5, 4.0]);
    assert_near(rope.over[1], [4.5, 4.0]);
}

#[test]
fn a_spring_and_a_rod_end_on_a_body_where_they_were_drawn_and_on_the_world() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Box, &[[1.0, 1.0], [3.0, 2.0]]);
    draw(&mut stage, Kind::Spring, &[[2.0, 5.0], [2.03, 1.52]]);
    let world = draw(&mut stage, Kind::Rod, &[[2.8, 1.8], [5.8, 5.8]]);
    let (spring, rod) = (world.joint(0).unwrap(), world.joint(1).unwrap());
    assert_near(dvec2(spring.length.unwrap(), rod.length.unwrap()), [3.5, 5.0]);
    assert!((spring.stiffness.unwrap() / 2.0 - std::f64::consts::TAU * std::f64::consts::TAU).abs() < 1e-9);
    assert_eq!((spring.b, rod.b, world.count()), (None, None, 0));
}

#[test]
fn geared_wheels_get_axles_and_turn_against_each_other_as_their_radii_say() {
    let mut stage = falling();
    draw(&mut stage, Kind::Wheel, &[[2.0, 3.0], [2.5, 3.0]]);
    draw(&mut stage, Kind::Wheel, &[[4.0, 3.0], [5.0, 3.0]]);
    draw(&mut stage, Kind::Gear, &[[2.0, 3.0], [4.0, 3.0]]);
    draw(&mut stage, Kind::Motor, &[[2.0, 3.3]]);
    stage.hold_key("ArrowRight", true);
    steps(&mut stage, 60);
    let world = stage.editor.session.world();
    assert_eq!(world.joints().len(), 3);
    assert!(dvec2(world.body(0).unwrap().spin, world.body(1).unwrap().spin).abs_diff_eq(dvec2(-2.0, 1.0), 1e-3));
}

#[test]
fn an_upright_slider_with_a_motor_holds_its_load_and_lifts_it_by_the_up_arrow() {
    let mut stage = falling();
    draw(&mut stage, Kind::Box, &[[1.0, 1.0], [2.0, 2.0]]);
    draw(&mut stage, Kind::Slider, &[[1.5, 1.5], [1.52, 0.5]]);
    draw(&mut stage, Kind::Motor, &[[1.5, 1.5]]);
    steps(&mut stage, 30);
    stage.hold_key("ArrowUp", true);
    steps(&mut stage, 60);
    let lifted = place(&stage.editor.session.world(), 0);
    assert!(lifted.abs_diff_eq(dvec2(1.5, 2.5), 0.03), "{lifted}");
}

#[test]
fn a_body_that_is_dragged_while_paused_goes_as_far_as_its_joints_allow() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Plank, &[[2.0, 4.0], [4.0, 4.0]]);
    draw(&mut stage, Kind::Plank, &[[3.8, 4.0], [5.8, 4.0]]);
    draw(&mut stage, Kind::Hinge, &[[2.1, 4.0]]);
    draw(&mut stage, Kind::Hinge, &[[3.9, 4.0]]);
    let world = draw(&mut stage, Kind::Grab, &[[5.7, 4.0], [5.0, 3.0], [3.5, 1.5]]);
    assert_unstrained(&stage);
    let tip = world.frame_of(Some(Thing::Body(1))).unwrap().to_world(dvec2(0.9, 0.0));
    assert!(tip.abs_diff_eq(dvec2(3.5, 1.5), 0.02), "{tip}");

    let mut stage = car();
    assert_near(place(&draw(&mut stage, Kind::Grab, &[[2.0, 0.7], [4.0, 3.7]]), 2), [4.6, 3.3]);
}

#[test]
fn a_carried_body_comes_to_the_pointer_and_a_rewound_run_lets_go_of_it() {
    let mut stage = falling();
    draw(&mut stage, Kind::Box, &[[1.0, 0.0], [2.0, 1.0]]);
    take(&mut stage, Kind::Grab);
    stage.set_playing(true);
    stage.press(mouse(150.0, 550.0, 0.0), false);
    stage.drag(mouse(400.0, 200.0, 0.1));
    play(&mut stage, 0.0, 90);
    assert!(place(&stage.editor.session.world(), 0).abs_diff_eq(dvec2(4.0, 4.0), 0.1));
    rewind(&mut stage, 1.2);
    steps(&mut stage, 30);
    assert!(place(&stage.editor.session.world(), 0).y < 3.2);
    assert_near(place(&stage.editor.session.start(), 0), [1.5, 0.5]);
}

#[test]
fn the_eraser_takes_a_hinge_alone_and_a_body_with_its_joints_and_the_pin_holds_a_body() {
    let mut stage = car();
    let world = draw(&mut stage, Kind::Eraser, &[[1.4, 0.3]]);
    assert_eq!((world.bodies.len(), world.joints().len()), (3, 1));
    assert!(draw(&mut stage, Kind::Pin, &[[2.0, 0.7]]).body(0).unwrap().pinned);
    draw(&mut stage, Kind::Eraser, &[[2.0, 2.0], [2.0, 0.7]]);
    let start = stage.editor.session.start();
    assert_eq!((start.bodies.len(), start.joints().len()), (2, 0));
}

#[test]
fn a_wall_that_is_dragged_in_play_throws_a_ball_and_one_that_is_put_there_does_not() {
    let keys = format!(
        r#"{BOX}, "walls": [{{"from": [1, 1], "to": [1, 5]}}], "balls": [{{"position": [1.3, 3], "radius": 0.1}}]"#
    );
    for (tool, is_playing) in [(Kind::Grab, true), (Kind::Select, true), (Kind::Grab, false), (Kind::Select, false)] {
        let mut stage = stage(&keys);
        steps(&mut stage, 1);
        stage.set_playing(is_playing);
        draw(&mut stage, tool, &[[1.0, 2.0], [1.6, 2.0]]);
        steps(&mut stage, 2);
        let (speed, text) = (stage.editor.session.world().balls.velocity[0].x, saved(&stage));
        assert_eq!(speed > 1.0, is_playing, "{speed}");
        for time in [0.0, 1.0] {
            steps(&mut stage, u32::from(time == 0.0));
            rewind(&mut stage, time * 0.05);
        }
        assert_eq!(saved(&stage), text);
        stage.reset();
        steps(&mut stage, 2);
        let world = stage.editor.session.world();
        assert_eq!((world.walls[0].from.x, world.balls.velocity[0].x), (1.6, 0.0));
    }
}
