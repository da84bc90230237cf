//! Places a source of balls. A drag aims it; a click lets its balls fall.

use glam::DVec2;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::{
            ball::LAUNCH_GAIN,
            forecast,
            gesture::{Gesture, Tool},
        },
    },
    model::{Ball, Emitter, Range, Recipe},
    render::{markers, marks::Theme, picture::Picture},
    world::{Edit, World},
};

/// In pixels, unless a size has been ordered.
const RADIUS: f64 = 7.0;
/// Pixels a second.
const LEAST_SPEED: f64 = 120.0;
/// Balls a second. There are fewer where each would not clear the next by `SPACING` radii.
const MOST_RATE: f64 = 12.0;
const SPACING: f64 = 2.5;
/// Radians either side of the aim.
const SPREAD: f64 = 0.06;
/// How many of its balls may be alive, so that it does not fill a box to bursting.
const CAP: u32 = 200;
const RESTING: &str =
    "An emitter rests while 200 of its balls are alive. Erase some, or set Edges to Remove under World.";

/// Says why, once one of this tool's emitters has stopped.
pub(crate) fn resting_notice(world: &World) -> Option<&'static str> {
    world.has_full_emitter(CAP).then_some(RESTING)
}

pub(super) struct EmitterTool;

impl Tool for EmitterTool {
    fn press(&mut self, _editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Aiming { start: pointer.pixel, drag: None }))
    }
}

/// In pixels.
struct Aiming {
    start: DVec2,
    drag: Option<DVec2>,
}

impl Aiming {
    /// A ball like those that the emitter will make.
    fn sample(&self, editor: &Editor) -> Ball {
        let camera = editor.camera();
        let least = LEAST_SPEED / camera.scale / editor.second();
        let down = editor.session.world().settings.gravity.normalize_or(DVec2::NEG_Y);
        let velocity = self.drag.map_or(down * least, |drag| editor.velocity_of(drag * LAUNCH_GAIN));
        let radius = editor.template.order.radius.unwrap_or(RADIUS) / camera.scale;
        Ball { velocity: velocity.clamp_length_min(least), ..editor.new_ball(camera.unproject(self.start), radius) }
    }

    fn emitter(&self, editor: &Editor) -> Emitter {
        let Ball { position, velocity, radius, mass, restitution, friction, rolling, .. } = self.sample(editor);
        let (speed, aim) = (velocity.length(), libm::atan2(velocity.y, velocity.x));
        let recipe = Recipe {
            mass: mass.map(Range::from),
            speed: speed.into(),
            direction: Range { low: aim - SPREAD, high: aim + SPREAD },
            restitution,
            friction,
            rolling,
            colors: editor.template.order.material.map(|(_, color)| color.into()).into_iter().collect(),
            ..Recipe::new(radius.into())
        };
        let rate = (MOST_RATE / editor.second()).min(speed / (SPACING * radius));
        Emitter { cap: Some(CAP), ..Emitter::new(position, rate, recipe) }
    }
}

impl Gesture for Aiming {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.drag = pointer.has_left(self.start).then(|| pointer.pixel - self.start);
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        editor.edit(Edit::AddEmitter(self.emitter(editor)));
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let mut pen = picture.pen_over(&camera);
        markers::emitter(&self.emitter(editor), theme.accent, &mut pen);
        forecast::draw(editor, self.sample(editor), theme.ink, &mut pen);
    }
}
