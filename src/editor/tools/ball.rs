//! The opening tool. On an empty spot a click adds a ball, a drag launches one and holding pours; on a thing it carries.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::{
    carry::Carry,
    forecast,
    gesture::{Actions, Gesture, Tool},
};
use crate::{
    editor::{pointer::Pointer, state::Editor},
    model::{Ball, Color},
    render::{
        marks::{Theme, faded},
        picture::Picture,
    },
    world::Edit,
};

/// In pixels, so that a new ball suits the view in any units.
const RADII: [f64; 2] = [10.0, 26.0];
const POURED_RADII: [f64; 2] = [6.0, 11.0];
/// A launched ball covers the length of the drag this many times a second.
pub(super) const LAUNCH_GAIN: f64 = 4.0;
/// Real seconds of holding before the first ball pours, and between balls.
const POUR_DELAY: f64 = 0.35;
const POUR_INTERVAL: f64 = 0.06;
/// Pixels a second: enough for each ball to clear the spout before the next.
const POUR_SPEED: f64 = 2.0 * POURED_RADII[1] / POUR_INTERVAL;
/// Radians either side of straight down.
const POUR_SPREAD: f64 = 0.25;

pub(crate) struct BallTool(pub Actions);

impl Tool for BallTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        if let Some(grip) = editor.grip_under(pointer) {
            return self.0.carry.then(|| Carry::begin(editor, grip, pointer));
        }
        let (radius, color) = (editor.template.radius(RADII), editor.template.color());
        let adding = Adding {
            start: pointer.pixel,
            pixel: pointer.pixel,
            radius,
            color,
            phase: Phase::Pressed,
            wait: POUR_DELAY,
        };
        self.0.add.then(|| Box::new(adding) as _)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Pressed,
    Aiming,
    Pouring,
}

/// Lengths are in pixels.
struct Adding {
    start: DVec2,
    pixel: DVec2,
    radius: f64,
    color: Color,
    phase: Phase,
    /// Real seconds until a ball pours.
    wait: f64,
}

impl Adding {
    /// The ball that letting go would add.
    fn ball(&self, editor: &Editor) -> Ball {
        let camera = editor.camera();
        let drag = if self.phase == Phase::Aiming { self.pixel - self.start } else { DVec2::ZERO };
        let ball = editor.new_ball(camera.unproject(self.start), self.radius / camera.scale);
        Ball { velocity: editor.velocity_of(drag * LAUNCH_GAIN), color: Some(self.color.into()), ..ball }
    }

    /// Adds the ball that left the spout `age` seconds ago.
    fn pour(&self, editor: &mut Editor, age: f64) {
        let (camera, second) = (editor.camera(), editor.second());
        let down = editor.session.world().settings.gravity.try_normalize();
        let (down, spread) = down.map_or((DVec2::NEG_Y, PI), |down| (down, POUR_SPREAD));
        let (sine, cosine) = libm::sincos(editor.template.between([-spread, spread]));
        let velocity = down.rotate(dvec2(cosine, sine)) * POUR_SPEED / camera.scale / second;
        let radius = editor.template.radius(POURED_RADII) / camera.scale;
        let ball = editor.new_ball(camera.unproject(self.pixel) + velocity * age * second, radius);
        let color = Some(editor.template.color().into());
        editor.edit(Edit::AddBall(Ball { velocity, color, ..ball }));
    }
}

impl Gesture for Adding {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.pixel = pointer.pixel;
        if self.phase == Phase::Pressed && pointer.has_left(self.start) {
            self.phase = Phase::Aiming;
        }
    }

    fn hold(&mut self, editor: &mut Editor, seconds: f64) {
        if self.phase == Phase::Aiming {
            return;
        }
        // Once pouring, the spout keeps the world's time, or slow motion would clog it.
        self.wait -= if self.phase == Phase::Pouring { seconds * editor.speed } else { seconds };
        while self.wait <= 0.0 {
            self.phase = Phase::Pouring;
            self.pour(editor, -self.wait);
            self.wait +=
                POUR_INTERVAL * editor.template.order.radius.map_or(1.0, |radius| (radius / POURED_RADII[1]).max(1.0));
        }
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        if self.phase != Phase::Pouring {
            editor.chosen = editor.edit(Edit::AddBall(self.ball(editor)));
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        if self.phase == Phase::Pouring {
            return;
        }
        let (ball, camera) = (self.ball(editor), editor.camera());
        let mut pen = picture.pen_over(&camera);
        let [red, green, blue] = self.color.0;
        pen.dot(ball.position, self.radius, faded([red, green, blue, 255], 0.6));
        pen.ring(ball.position, self.radius, 1.5, theme.accent);
        if self.phase == Phase::Aiming {
            forecast::draw(editor, ball, theme.ink, &mut pen);
        }
    }
}
