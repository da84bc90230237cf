//! What belongs to the work and what to the run.

use glam::dvec2;

use crate::{
    editor::world_settings::{SettingChange, WorldSettings},
    kit::{BOX, act, mouse, play, rewind, saved, stage, steps, wall},
    model::{About, Ball, Rod},
    stage::state::Stage,
    world::{Edit, World},
};

/// Playing, half a second into the fall of two balls.
fn in_mid_run() -> Stage {
    let mut stage = stage(&format!(
        r#"{BOX}, "name": "Fall", "gravity": [0, -10], "balls": [{{"position": [2, 5], "radius": 0.2}},
        {{"position": [3, 5], "velocity": [2, 0], "radius": 0.2}}]"#
    ));
    stage.set_playing(true);
    steps(&mut stage, 30);
    stage
}

fn run(stage: &Stage) -> World {
    stage.editor.session.world().clone()
}

fn start(stage: &Stage) -> World {
    stage.editor.session.start()
}

fn ball_at(x: f64, y: f64) -> Ball {
    Ball::new(dvec2(x, y), 0.2)
}

fn rod(a: u32, b: u32) -> Edit {
    Edit::AddRod(Rod { a, b, ..Rod::default() })
}

/// Builds a wall at each of these heights, half a second apart.
fn shelves(stage: &mut Stage, heights: &[f64]) {
    for &y in heights {
        act(stage, wall([6.0, y], [7.0, y]));
        steps(stage, 30);
    }
}

fn heights(world: &World) -> Vec<f64> {
    world.walls().map(|wall| wall.from.y).collect()
}

#[track_caller]
fn assert_rods_fit(world: &World) {
    for Rod { a, b, length, .. } in world.rods() {
        let distance = world.ball(a).unwrap().position.distance(world.ball(b).unwrap().position);
        assert!((distance / length.unwrap() - 1.0).abs() < 1e-6, "{distance} for {length:?}");
    }
}

#[test]
fn a_ball_thrown_in_play_belongs_to_the_run_and_one_placed_in_a_pause_to_the_work() {
    let mut stage = in_mid_run();
    act(&mut stage, Edit::AddBall(ball_at(5.0, 5.0)));
    assert_eq!(stage.editor.session.work().revision, 0);
    stage.set_playing(false);
    act(&mut stage, Edit::AddBall(ball_at(6.0, 5.0)));
    steps(&mut stage, 10);
    stage.reset();
    let places: Vec<_> = run(&stage).balls().map(|ball| (ball.id.unwrap(), ball.position.to_array())).collect();
    assert_eq!((run(&stage).time(), places), (0.0, vec![(0, [2.0, 5.0]), (1, [3.0, 5.0]), (3, [6.0, 5.0])]));
}

#[test]
fn a_link_takes_its_balls_into_the_work_as_they_stand() {
    let mut stage = in_mid_run();
    let thrown = act(&mut stage, Edit::AddBall(ball_at(5.0, 5.0))).unwrap();
    let peg = act(&mut stage, Edit::AddBall(Ball { pinned: true, ..ball_at(4.0, 5.5) })).unwrap();
    act(&mut stage, rod(0, 1));
    steps(&mut stage, 10);
    act(&mut stage, rod(peg, thrown));
    steps(&mut stage, 10);
    act(&mut stage, rod(1, thrown));
    assert_eq!((start(&stage).count(), start(&stage).rods().len()), (4, 3));
    assert_rods_fit(&start(&stage));
}

#[test]
fn a_second_pendulum_on_a_peg_leaves_the_first_as_it_started() {
    let mut stage = in_mid_run();
    let peg = act(&mut stage, Edit::AddBall(Ball { pinned: true, ..ball_at(4.0, 5.5) })).unwrap();
    act(&mut stage, rod(peg, 0));
    let first = start(&stage).ball(0);
    steps(&mut stage, 10);
    act(&mut stage, rod(peg, 1));
    assert_eq!(start(&stage).ball(0), first);
}

#[test]
fn a_peg_that_is_carried_in_play_starts_where_it_was_put_with_its_pendulum() {
    let mut stage = in_mid_run();
    let peg = act(&mut stage, Edit::AddBall(Ball { pinned: true, ..ball_at(4.0, 5.0) })).unwrap();
    act(&mut stage, rod(peg, 0));
    stage.press(mouse(400.0, 100.0, 0.0), false);
    stage.drag(mouse(500.0, 100.0, 0.1));
    play(&mut stage, 0.1, 60);
    stage.release(mouse(500.0, 100.0, 1.1));
    assert!(start(&stage).ball(peg).unwrap().position.abs_diff_eq(dvec2(5.0, 5.0), 0.01));
    assert_rods_fit(&start(&stage));
}

#[test]
fn a_change_to_a_ball_in_mid_run_changes_only_that_of_its_start() {
    let mut stage = in_mid_run();
    stage.set_playing(false);
    let moving = run(&stage).ball(1).unwrap();
    act(&mut stage, Edit::SetBall(1, Ball { mass: Some(9.0), position: dvec2(1.0, 1.0), ..moving }));
    let Ball { mass, position, velocity, .. } = start(&stage).ball(1).unwrap();
    assert_eq!((mass, position, velocity), (Some(9.0), dvec2(1.0, 1.0), dvec2(2.0, 0.0)));
}

#[test]
fn settings_changed_in_mid_run_outlast_a_reset_and_keep_their_ranges() {
    let mut stage = in_mid_run();
    for change in [SettingChange::Gravity(25.0), SettingChange::Bounce(0.2)] {
        change.apply(&mut stage.editor);
    }
    let shown = format!("{:?}", WorldSettings::of(&stage.editor));
    stage.reset();
    assert_eq!((run(&stage).settings.gravity.y, run(&stage).ball(0).unwrap().restitution), (-25.0, 0.2));
    assert_eq!(format!("{:?}", WorldSettings::of(&stage.editor)), shown);
}

#[test]
fn the_past_is_shown_as_it_was_and_plays_on_with_what_was_built_since() {
    let mut stage = in_mid_run();
    shelves(&mut stage, &[1.0, 2.0]);
    act(&mut stage, Edit::RemoveBall(0));
    let work = start(&stage).save();
    rewind(&mut stage, 0.25);
    assert_eq!((heights(&run(&stage)), run(&stage).count()), (vec![], 2));
    let mut continued = stage.editor.session.continued().unwrap();
    steps(&mut stage, 1);
    continued.step();
    assert_eq!((heights(&run(&stage)), run(&stage).count()), (vec![1.0, 2.0], 1));
    assert_eq!((saved(&stage), start(&stage).save()), (continued.save(), work));
}

#[test]
fn an_edit_in_the_past_keeps_the_later_changes_to_the_same_part() {
    let mut stage = in_mid_run();
    SettingChange::Air(2.0).apply(&mut stage.editor);
    rewind(&mut stage, 0.25);
    SettingChange::Gravity(3.0).apply(&mut stage.editor);
    for world in [run(&stage), start(&stage)] {
        assert_eq!((world.settings.drag.linear, world.settings.gravity.y), (2.0, -3.0));
    }
}

#[test]
fn undo_takes_back_one_edit_when_rewound_after_playing_on_and_after_a_reset() {
    let detours: [fn(&mut Stage); 3] = [
        |stage| rewind(stage, 0.25),
        |stage| {
            rewind(stage, 0.25);
            steps(stage, 5);
        },
        Stage::reset,
    ];
    for detour in detours {
        let mut stage = in_mid_run();
        shelves(&mut stage, &[1.0, 2.0, 3.0]);
        detour(&mut stage);
        for left in [2, 1, 0] {
            stage.undo();
            assert_eq!([run(&stage).walls.len(), start(&stage).walls.len()], [left; 2]);
        }
        (0..3).for_each(|_| stage.redo());
        assert_eq!([heights(&run(&stage)), heights(&start(&stage))], [[1.0, 2.0, 3.0]; 2]);
    }
}

#[test]
fn undo_when_rewound_takes_back_one_throw() {
    let mut stage = in_mid_run();
    for x in [5.0, 6.0, 7.0] {
        act(&mut stage, Edit::AddBall(ball_at(x, 5.0)));
        steps(&mut stage, 10);
    }
    rewind(&mut stage, 0.25);
    stage.undo();
    assert_eq!(run(&stage).count(), 4);
}

#[test]
fn a_reset_that_throws_a_ball_away_can_be_undone() {
    let mut stage = in_mid_run();
    act(&mut stage, Edit::AddBall(ball_at(5.0, 5.0)));
    let before = saved(&stage);
    stage.reset();
    stage.undo();
    assert_eq!(saved(&stage), before);
}

#[test]
fn clear_begins_another_work_and_undo_returns_to_the_first_with_its_words() {
    let mut stage = in_mid_run();
    shelves(&mut stage, &[1.0]);
    let noted = About { note: Some("Mine".into()), ..run(&stage).about().clone() };
    act(&mut stage, Edit::About(noted));
    let (before, serial) = (saved(&stage), stage.editor.session.work().serial);
    stage.clear();
    stage.reset();
    assert_eq!((run(&stage).count(), &run(&stage).about().name, run(&stage).settings.gravity.y), (0, &None, -10.0));
    assert_ne!(stage.editor.session.work().serial, serial);
    stage.undo();
    assert_eq!((saved(&stage), stage.editor.session.work().serial), (before, serial));
    assert_eq!(heights(&start(&stage)), [1.0]);
}

#[test]
fn a_new_start_can_be_undone() {
    let mut stage = in_mid_run();
    let (first, moment) = (start(&stage).save(), saved(&stage));
    stage.start_here();
    assert_eq!(start(&stage).save(), moment);
    stage.undo();
    assert_eq!((start(&stage).save(), saved(&stage)), (first, moment));
}

#[test]
fn a_shared_past_keeps_its_future_and_plays_on_as_its_save_does() {
    let mut stage = stage(&format!(
        r#"{BOX}, "gravity": [0, -10],
        "fills": [{{"scatter": {{"min": [0, 0], "max": [8, 3], "count": 80}}, "ball": {{"radius": 0.2}}}}]"#
    ));
    steps(&mut stage, 120);
    shelves(&mut stage, &[5.0]);
    rewind(&mut stage, 1.5);
    let (shown, mut received) =
        (saved(&stage), World::load(&stage.editor.session.continued().unwrap().save()).unwrap());
    assert_eq!((saved(&stage), stage.editor.session.span()), (shown, [0.0, 2.5]));
    steps(&mut stage, 60);
    (0..60).for_each(|_| received.step());
    assert_eq!(saved(&stage), received.save());
}

#[test]
fn thousands_of_edits_all_reach_the_start_and_undo_still_finds_the_one_before() {
    let mut stage = stage(BOX);
    shelves(&mut stage, &[1.0]);
    stage.editor.act(|editor| {
        for index in 0..5000 {
            editor.edit(wall([f64::from(index), 9.0], [0.0, 10.0]));
        }
    });
    assert_eq!(start(&stage).walls.len(), 5001);
    stage.undo();
    assert_eq!(heights(&start(&stage)), [1.0]);
}
