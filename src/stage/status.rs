//! What the page's controls show of the stage.

use serde::Serialize;

use super::state::Stage;
use crate::{
    render::tint::RAMP,
    scene::{Color, ColorBy},
};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    name: Option<String>,
    playing: bool,
    speed: f64,
    time: f64,
    dt: f64,
    earliest: f64,
    latest: f64,
    /// The time that a replay has yet to reach.
    goal: Option<f64>,
    can_undo: bool,
    can_redo: bool,
    chosen: Option<u32>,
    pointing: bool,
    attracting: bool,
    color_by: ColorBy,
    color_range: [f64; 2],
    color_ramp: [Color; RAMP.len()],
    edits: u32,
    balls: usize,
    frames_per_second: f64,
    seconds_per_step: f64,
    lag: f64,
    trails: bool,
    following: Option<u32>,
    steerable: bool,
    warnings: Vec<&'static str>,
}

impl Status {
    pub fn of(stage: &Stage) -> Self {
        let editor = &stage.editor;
        let [earliest, latest] = editor.session.span();
        let (world, readings) = (editor.session.world(), editor.clock.readings);
        Self {
            name: world.about().name.clone(),
            playing: editor.playing,
            speed: editor.speed,
            time: world.time(),
            dt: world.settings.dt,
            earliest,
            latest,
            goal: editor.session.goal(),
            can_undo: editor.session.can_undo(),
            can_redo: editor.session.can_redo(),
            chosen: editor.chosen.filter(|&id| world.balls.slot(id).is_some()),
            pointing: stage.cursor.is_some(),
            attracting: world.settings.attraction.is_some(),
            color_by: world.about().view.color_by,
            color_range: stage.picture.tint.range,
            color_ramp: RAMP,
            edits: editor.session.edits,
            balls: world.count(),
            frames_per_second: readings.frames_per_second,
            seconds_per_step: readings.seconds_per_step,
            lag: readings.lag,
            trails: editor.session.trails.is_some(),
            following: editor.framing.following,
            steerable: editor.has_ship(),
            warnings: world.warnings().iter().map(|warning| warning.message).collect(),
        }
    }
}
