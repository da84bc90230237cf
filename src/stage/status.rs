//! What the page's controls show of the stage.

use serde::Serialize;

use super::{cursor, state::Stage, steering};
use crate::{
    editor::tools::editing::emitter::resting_notice,
    model::{Color, ColorBy, Thing},
    render::{framing::Viewpoint, tint::RAMP},
    world::World,
};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    rewound: bool,
    /// The serial of the work, and those of the works that undo and redo would return to.
    work: u32,
    undo: Option<u32>,
    redo: Option<u32>,
    /// Changes with whatever is built. Zero for a work as it was opened.
    revision: u32,
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    viewpoint: Viewpoint,
    chosen: Option<u32>,
    pointing: bool,
    /// Whether the keyboard's cursor is pressed.
    pressing: bool,
    attracting: bool,
    color_by: ColorBy,
    color_range: [f64; 2],
    color_ramp: [Color; RAMP.len()],
    edits: u32,
    balls: usize,
    /// Balls, bodies, walls, links and joints together.
    parts: usize,
    frames_per_second: f64,
    seconds_per_step: f64,
    lag: f64,
    trails: bool,
    following: Option<u32>,
    following_body: Option<u32>,
    steerable: bool,
    /// Whether an arrow key is held.
    steering: bool,
    ship: bool,
    /// Whether left, right, up and down each work a motor.
    arrows: [bool; 4],
    /// Whether the tool is part of the way through something that takes several presses.
    drafting: bool,
    selected: usize,
    building: Building,
    warnings: Vec<&'static str>,
}

/// How far a machine has come, which the hints go by.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Building {
    bodies: usize,
    joints: usize,
    /// Whether the newest body is held by no joint.
    loose: bool,
}

impl Building {
    fn of(world: &World) -> Self {
        let newest = world.bodies.centres.id.iter().max().map(|&id| Thing::Body(id));
        let loose = newest.is_some_and(|newest| !world.joints.list.iter().any(|joined| joined.holds(newest)));
        Self { bodies: world.bodies.len(), joints: world.joints.list.len(), loose }
    }
}

impl Status {
    pub fn of(stage: &Stage) -> Self {
        let editor = &stage.editor;
        let [earliest, latest] = editor.session.span();
        let [undo, redo] = editor.session.undo_and_redo();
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
            rewound: editor.session.is_rewound(),
            work: editor.session.work().serial,
            undo,
            redo,
            revision: editor.session.work().revision,
            viewpoint: editor.framing.viewpoint(),
            chosen: editor.chosen.filter(|&id| world.balls.slot(id).is_some()),
            pressing: stage.is_pressed(cursor::ID),
            pointing: stage.cursor.is_some(),
            attracting: world.settings.attraction.is_some(),
            color_by: world.about().view.color_by,
            color_range: stage.picture.tint.range,
            color_ramp: RAMP,
            edits: editor.session.edits,
            balls: world.count(),
            parts: [world.count(), world.bodies.len(), world.walls.len(), world.joints.list.len()]
                .iter()
                .sum::<usize>()
                + (world.springs().len() + world.rods().len()),
            frames_per_second: readings.frames_per_second,
            seconds_per_step: readings.seconds_per_step,
            lag: readings.lag,
            trails: world.about().view.trails,
            following: editor.framing.followed_ids()[0],
            following_body: editor.framing.followed_ids()[1],
            steerable: editor.is_steerable(),
            steering: stage.is_steering(),
            ship: editor.has_ship(),
            arrows: steering::in_use(&world),
            drafting: stage.tool.is_drafting(),
            selected: editor.selected().len(),
            building: Building::of(&world),
            warnings: world.warnings().iter().map(|warning| warning.message).chain(resting_notice(&world)).collect(),
        }
    }
}
