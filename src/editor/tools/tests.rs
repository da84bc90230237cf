use glam::{DVec2, dvec2};

use super::forecast;
use crate::{
    editor::pointer::Pointer,
    kit::{BOX, mouse, play, stage},
    model::Ball,
    stage::state::Stage,
};

fn ball(stage: &Stage, id: u32) -> Ball {
    stage.editor.session.world().ball(id).unwrap()
}

fn count(stage: &Stage) -> usize {
    stage.editor.session.world().count()
}

fn with_a_ball() -> Stage {
    stage(&format!(r#"{BOX}, "balls": [{{"position": [2, 3], "radius": 0.5, "mass": 3, "restitution": 0.25}}]"#))
}

#[test]
fn a_click_adds_one_ball_at_rest_made_like_the_others() {
    let mut stage = with_a_ball();
    stage.press(mouse(600.0, 100.0, 0.0), false);
    stage.release(mouse(602.0, 101.0, 0.1));
    let added = ball(&stage, 1);
    assert_eq!((count(&stage), added.position, added.velocity), (2, dvec2(6.0, 5.0), DVec2::ZERO));
    assert_eq!(added.restitution, 0.25);
    assert!((added.mass.unwrap() / (added.radius * added.radius) - 12.0).abs() < 1e-12);
}

#[test]
fn a_drag_launches_along_itself_however_long_the_aiming_takes() {
    let mut stage = stage(BOX);
    stage.press(mouse(100.0, 500.0, 0.0), false);
    stage.drag(mouse(150.0, 480.0, 0.1));
    play(&mut stage, 0.1, 60);
    stage.release(mouse(200.0, 450.0, 1.1));
    assert_eq!((count(&stage), ball(&stage, 0).velocity), (1, dvec2(4.0, 2.0)));
}

#[test]
fn holding_pours_at_a_steady_rate_until_the_release() {
    let mut stage = stage(BOX);
    stage.press(mouse(400.0, 300.0, 0.0), false);
    play(&mut stage, 0.0, 60);
    stage.release(mouse(400.0, 300.0, 1.0));
    play(&mut stage, 1.0, 30);
    // One at 0.35 s, then one every 0.06 s.
    assert_eq!(count(&stage), 11);
}

#[test]
fn a_carried_ball_comes_to_the_pointer_and_leaves_at_its_speed() {
    let mut stage = with_a_ball();
    stage.press(mouse(220.0, 300.0, 0.0), false);
    stage.drag(mouse(420.0, 200.0, 0.1));
    play(&mut stage, 0.1, 60);
    assert!(ball(&stage, 0).position.abs_diff_eq(dvec2(4.0, 4.0), 0.01));
    for move_index in 0..10 {
        stage.drag(mouse(420.0 + 5.0 * f64::from(move_index), 200.0, 1.1 + f64::from(move_index) / 60.0));
    }
    stage.release(mouse(470.0, 200.0, 1.1 + 10.0 / 60.0));
    assert!(ball(&stage, 0).velocity.abs_diff_eq(dvec2(3.0, 0.0), 1e-9));
    assert_eq!(count(&stage), 1);
}

#[test]
fn a_ball_dragged_while_paused_moves_at_once() {
    let mut stage = with_a_ball();
    stage.press(mouse(200.0, 300.0, 0.0), false);
    stage.release(mouse(500.0, 100.0, 0.1));
    let moved = ball(&stage, 0);
    assert_eq!((moved.position, moved.velocity), (dvec2(5.0, 5.0), DVec2::ZERO));
}

#[test]
fn a_pinch_zooms_about_the_fingers_and_adds_nothing() {
    let mut stage = stage(BOX);
    let finger = |id, x| Pointer { id, coarse: true, ..mouse(x, 300.0, 0.0) };
    stage.press(finger(1, 100.0), false);
    stage.press(finger(2, 200.0), false);
    stage.drag(finger(2, 300.0));
    stage.release(finger(2, 300.0));
    stage.release(finger(1, 100.0));
    let camera = stage.editor.camera();
    assert_eq!((camera.project(dvec2(1.0, 3.0)).x, camera.project(dvec2(2.0, 3.0)).x), (100.0, 300.0));
    assert_eq!(count(&stage), 0);
}

#[test]
fn the_forecast_of_a_throw_is_its_parabola() {
    let stage = stage(r#""gravity": [0, -10], "balls": [{"position": [1, 1], "radius": 0.5}]"#);
    let thrown = Ball { velocity: dvec2(3.0, 4.0), ..Ball::new(DVec2::ZERO, 0.1) };
    let after_a_second = forecast::path(&stage.editor.session.world(), thrown).nth(59).unwrap();
    assert!(after_a_second.abs_diff_eq(dvec2(3.0, 4.0 - 5.0), 1e-9));
}

#[test]
fn a_flick_after_holding_still_throws_at_the_speed_of_the_flick() {
    let mut stage = with_a_ball();
    stage.press(mouse(200.0, 300.0, 0.0), false);
    play(&mut stage, 0.0, 120);
    for move_index in 1..=3 {
        stage.drag(mouse(200.0 + 30.0 * f64::from(move_index), 300.0, 2.0 + f64::from(move_index) / 30.0));
    }
    stage.release(mouse(290.0, 300.0, 2.1));
    assert!(ball(&stage, 0).velocity.abs_diff_eq(dvec2(9.0, 0.0), 1e-9));
}

#[test]
fn a_click_chooses_a_moving_ball_and_leaves_it_moving() {
    let mut stage = stage(&format!(r#"{BOX}, "balls": [{{"position": [2, 3], "velocity": [1, 0], "radius": 0.5}}]"#));
    stage.press(mouse(200.0, 300.0, 0.0), false);
    play(&mut stage, 0.0, 6);
    stage.release(mouse(202.0, 301.0, 0.1));
    assert_eq!((stage.editor.chosen, ball(&stage, 0).velocity), (Some(0), DVec2::X));
}
