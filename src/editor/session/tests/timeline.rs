use glam::dvec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::editor::session::{
    snapshot::{Snapshot, footprint},
    timeline::Timeline,
};
use crate::{
    editor::world_settings::{SettingChange, WorldSettings},
    forces::controls::Brush,
    kit::{BOX, SCREEN, mouse, play, rewind, saved, stage, steps, world},
    model::{About, Ball, Thing},
    stage::state::Stage,
    world::{Column, Edit},
};

/// Inelastic impacts, resting contacts and an emitter: nothing here can be run backwards.
fn pit_keys() -> String {
    format!(
        r#"{BOX}, "gravity": [0, -10], "balls": [{{"position": [2, 3], "radius": 0.5}}],
        "emitters": [{{"position": [4, 5], "rate": 4, "cap": 12, "ball": {{"radius": [0.2, 0.4], "speed": 3}}}}]"#
    )
}

fn time(stage: &Stage) -> f64 {
    stage.editor.session.world().time()
}

fn can_undo(stage: &Stage) -> bool {
    stage.editor.session.undo_and_redo()[0].is_some()
}

fn add(stage: &mut Stage, x: f64) {
    stage.editor.act(|editor| editor.edit(Edit::AddBall(Ball::new(dvec2(x, 5.5), 0.2))));
}

#[test]
fn whatever_is_done_the_timeline_gives_back_each_moment_of_the_run() {
    for seed in 0..6 {
        let (mut stage, mut random) = (stage(&pit_keys()), Pcg32::seed_from_u64(seed));
        // The run as it stands, and as it stood before each action that can be undone or redone.
        let mut run = vec![(0.0, saved(&stage))];
        let (mut done, mut undone) = (Vec::new(), Vec::new());
        for _ in 0..60 {
            let x = 1.0 + f64::from(random.next_u32() % 600) / 100.0;
            match random.next_u32() % 6 {
                0 | 1 => {
                    done.push(run.clone());
                    undone.clear();
                    add(&mut stage, x);
                    *run.last_mut().unwrap() = (time(&stage), saved(&stage));
                }
                2 if !done.is_empty() => {
                    undone.push((done.last().unwrap().clone(), run));
                    run = done.pop().unwrap();
                    stage.undo();
                }
                3 if !undone.is_empty() => {
                    let (before, after) = undone.pop().unwrap();
                    done.push(before);
                    run = after;
                    stage.redo();
                }
                _ => (0..random.next_u32() % 40).for_each(|_| {
                    stage.editor.step();
                    run.push((time(&stage), saved(&stage)));
                }),
            }
            assert_eq!(saved(&stage), run[run.len() - 1].1);
            for (time, text) in [&run[random.next_u32() as usize % run.len()], &run[run.len() - 1]] {
                rewind(&mut stage, *time);
                assert_eq!(&saved(&stage), text, "seed {seed} at {time}");
            }
        }
    }
}

#[test]
fn a_shared_run_goes_on_as_an_unshared_one_does_for_its_sender_and_its_receiver() {
    let (mut sender, mut unshared) = (stage(&pit_keys()), world(&pit_keys()));
    steps(&mut sender, 310);
    let text = saved(&sender);
    let mut receiver = stage(BOX);
    receiver.load(crate::world::World::load(&text).unwrap());
    (0..370).for_each(|_| unshared.step());
    for stage in [&mut sender, &mut receiver] {
        steps(stage, 60);
        assert_eq!(saved(stage), unshared.save());
    }
    receiver.reset();
    assert_eq!(saved(&receiver), text);
}

#[test]
fn playing_on_from_the_past_drops_the_throws_that_were_to_come() {
    let (mut stage, mut twin) = (stage(&pit_keys()), world(&pit_keys()));
    steps(&mut stage, 100);
    stage.set_playing(true);
    add(&mut stage, 6.0);
    steps(&mut stage, 100);
    rewind(&mut stage, 1.0);
    steps(&mut stage, 90);
    (0..150).for_each(|_| twin.step());
    assert_eq!(saved(&stage), twin.save());
    assert_eq!((stage.editor.session.span(), can_undo(&stage)), ([0.0, 2.5], false));
}

#[test]
fn a_refused_edit_keeps_the_future_and_adds_no_step_for_undo() {
    let mut stage = stage(&pit_keys());
    steps(&mut stage, 60);
    rewind(&mut stage, 0.5);
    stage.editor.act(|editor| editor.edit(Edit::RemoveBall(99)));
    assert_eq!((stage.editor.session.span(), can_undo(&stage)), ([0.0, 1.0], false));
}

#[test]
fn a_new_future_lets_go_of_what_was_held_in_the_past() {
    let mut stage = stage(r#""view": {"min": [0, 0], "max": [8, 6]}, "balls": [{"position": [2, 3], "radius": 0.5}]"#);
    stage.editor.edit(Edit::Brush(Some(Brush { center: dvec2(4.0, 3.0), radius: 9.0, strength: 5.0 })));
    stage.set_playing(true);
    stage.press(mouse(200.0, 300.0, 0.0), false);
    stage.drag(mouse(600.0, 300.0, 0.1));
    play(&mut stage, 0.1, 30);
    stage.release(mouse(600.0, 300.0, 0.7));
    rewind(&mut stage, 3.0 / 60.0);
    let velocity = stage.editor.session.world().balls.velocity[0];
    steps(&mut stage, 3);
    assert!(velocity.x > 0.0);
    assert_eq!(stage.editor.session.world().balls.velocity[0], velocity);
}

#[test]
fn the_timeline_reaches_back_a_minute_of_play_at_any_speed() {
    for (speed, reach) in [(0.1, 60.0), (1.0, 60.0), (10.0, 600.0)] {
        let mut stage = stage(r#""balls": [{"position": [0, 0], "velocity": [1, 0], "radius": 1}]"#);
        stage.editor.speed = speed;
        steps(&mut stage, (2.0 * reach * 60.0) as u32);
        let [earliest, latest] = stage.editor.session.span();
        assert!((1.0..1.02).contains(&((latest - earliest) / reach)), "{earliest} to {latest} at {speed}");
    }
}

#[test]
fn short_of_memory_the_timeline_keeps_its_reach_with_fewer_snapshots() {
    let mut world = world(&pit_keys());
    let cap = 40 * footprint(&world);
    let mut timeline = Timeline::within(cap, &Snapshot::of(&world));
    let mut run = Vec::new();
    for _ in 0..1500 {
        world.step();
        timeline.stepped(&world, 1.0 / 60.0);
        assert!(timeline.bytes() <= cap);
        run.push((world.time(), world.save()));
    }
    for (time, text) in run.iter().step_by(211) {
        let goal = timeline.nearest(*time);
        while !timeline.approach(&goal, &mut world) {}
        assert_eq!(&world.save(), text);
    }
}

#[test]
fn a_world_too_large_for_the_memory_has_no_past() {
    let mut world = world(&pit_keys());
    let mut timeline = Timeline::within(footprint(&world) / 2, &Snapshot::of(&world));
    for _ in 0..100 {
        world.step();
        timeline.stepped(&world, 1.0 / 60.0);
    }
    assert_eq!(timeline.span(), [world.time(); 2]);
}

#[test]
fn a_long_replay_is_spread_over_frames_and_play_waits_for_it() {
    let mut stage = stage(&pit_keys());
    steps(&mut stage, 20);
    let (expected, watch) = (saved(&stage), std::cell::Cell::new(0.0));
    steps(&mut stage, 40);
    stage.seek(20.0 / 60.0);
    let mut frames = 0;
    while stage.editor.session.goal().is_some() {
        play(&mut stage, 0.0, 2);
        stage.catch_up(&|| watch.replace(watch.get() + 1.0));
        frames += 1;
    }
    // One for the snapshot, and one for each step.
    assert_eq!((frames, saved(&stage)), (21, expected));
}

#[test]
fn undoing_a_setting_puts_it_back_for_new_balls_too() {
    let mut stage = stage(BOX);
    let before = format!("{:?}", WorldSettings::of(&stage.editor));
    for change in [SettingChange::Bounce(0.3), SettingChange::Bounce(0.2), SettingChange::Gravity(3.0)] {
        change.apply(&mut stage.editor);
    }
    let after = format!("{:?}", WorldSettings::of(&stage.editor));
    stage.undo();
    assert_eq!(format!("{:?}", WorldSettings::of(&stage.editor)), before);
    stage.redo();
    assert_eq!(format!("{:?}", WorldSettings::of(&stage.editor)), after);
}

#[test]
fn words_and_looks_stand_outside_time() {
    let mut stage = stage(&pit_keys());
    steps(&mut stage, 60);
    rewind(&mut stage, 0.5);
    let about = About { note: Some("Watch the corner".into()), ..About::default() };
    stage.editor.edit(Edit::About(about.clone()));
    rewind(&mut stage, 0.0);
    assert_eq!((stage.editor.session.world().about(), stage.editor.session.span()), (&about, [0.0, 1.0]));
}

#[test]
fn turning_the_window_keeps_the_future_until_play_goes_on() {
    let mut stage = stage(r#""bounds": {"min": [0, 0], "max": [8, 6]}, "view": {"boundsFollowWindow": true}"#);
    steps(&mut stage, 60);
    rewind(&mut stage, 0.5);
    let turned = dvec2(SCREEN.y, SCREEN.x);
    stage.editor.resize(turned, turned);
    assert_eq!(stage.editor.session.span(), [0.0, 1.0]);
    steps(&mut stage, 1);
    assert!(stage.editor.session.world().settings.bounds.unwrap().max.abs_diff_eq(dvec2(6.0, 8.0), 1e-12));
    assert!(!can_undo(&stage));
}

#[test]
fn pushes_and_writes_are_replayed_and_build_nothing() {
    let (mut stage, thing) = (stage(&pit_keys()), Thing::Ball(0));
    let start = stage.editor.session.work().start().save();
    steps(&mut stage, 3);
    stage.editor.edit(Edit::Force { thing, force: dvec2(90.0, 0.0), point: Some(dvec2(2.0, 3.2)) });
    steps(&mut stage, 3);
    stage.editor.edit(Edit::Impulse { thing, impulse: dvec2(0.0, 1.0), point: None });
    stage.editor.edit(Edit::Write { column: Column::Positions, values: vec![6.0, 2.0], ids: Some(vec![0]) });
    steps(&mut stage, 3);
    let (then, was) = (time(&stage), saved(&stage));
    steps(&mut stage, 3);
    rewind(&mut stage, then);
    assert_eq!(saved(&stage), was);
    assert_eq!(stage.editor.session.work().start().save(), start);
}
