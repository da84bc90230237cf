//! What the tests of the stage, the editor, the lab and the picture share.

use glam::{DVec2, dvec2};

use crate::{
    editor::{pointer::Pointer, tools::gesture::Actions},
    model::{Scene, Wall},
    stage::state::Stage,
    world::{Edit, World},
};

/// A box that fills the test screen at 100 pixels to a unit.
pub const BOX: &str = r#""bounds": {"min": [0, 0], "max": [8, 6]}, "view": {"min": [0, 0], "max": [8, 6]}"#;
pub const SCREEN: DVec2 = dvec2(800.0, 600.0);

/// The world of a scene with these `keys`.
pub fn world(keys: &str) -> World {
    World::new(Scene::parse(&format!(r#"{{"version": 1, {keys}}}"#)).unwrap()).unwrap()
}

/// A paused stage on which the pointer may do everything.
pub fn stage(keys: &str) -> Stage {
    let mut stage = Stage::new(world(keys), Actions { add: true, carry: true, zoom: true });
    stage.editor.resize(SCREEN, SCREEN);
    stage
}

pub fn mouse(x: f64, y: f64, time: f64) -> Pointer {
    Pointer { id: 1, pixel: dvec2(x, y), time, coarse: false }
}

/// Plays from the real time `start`, for `frames` at 60 Hz.
pub fn play(stage: &mut Stage, start: f64, frames: u32) {
    stage.set_playing(true);
    for index in 0..=frames {
        frame(stage, start + f64::from(index) / 60.0, &|| 0.0);
    }
}

/// Takes the steps that the frame at `now` owes.
pub fn frame(stage: &mut Stage, now: f64, stopwatch: &dyn Fn() -> f64) {
    if let Some(mut laps) = stage.begin_frame(now, stopwatch) {
        while stage.has_step(&laps) {
            stage.take_step(&mut laps, stopwatch);
        }
        stage.end_frame();
    }
}

pub fn saved(stage: &Stage) -> String {
    stage.editor.session.world().save()
}

pub fn steps(stage: &mut Stage, count: u32) {
    (0..count).for_each(|_| stage.editor.step());
}

#[cfg(feature = "sandbox")]
pub fn rewind(stage: &mut Stage, time: f64) {
    stage.seek(time);
    stage.catch_up(&|| 0.0);
}

/// Makes an edit that is a step for undo, and returns the id of what it added.
#[cfg(feature = "sandbox")]
pub fn act(stage: &mut Stage, edit: Edit) -> Option<u32> {
    let added = stage.editor.act(|editor| editor.edit(edit));
    assert_eq!(stage.editor.refusal, None);
    added
}

pub fn wall(from: [f64; 2], to: [f64; 2]) -> Edit {
    Edit::AddWall(Wall { from: from.into(), to: to.into(), ..Default::default() })
}
