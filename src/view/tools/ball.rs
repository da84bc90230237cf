//! The opening tool. On an empty spot a click adds a ball, a drag launches one and holding pours; on a ball it carries.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::{Actions, Bench, Gesture, Pointer, Tool, carry::Carry, forecast};
use crate::{
    Edit,
    scene::{Ball, Color},
    view::picture::{Picture, Theme, faded},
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
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        if let Some(ball) = bench.ball_under(pointer) {
            return self.0.carry.then(|| Carry::begin(bench, ball, pointer));
        }
        let (radius, color) = (bench.supply.radius(RADII), bench.supply.color());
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
    fn ball(&self, bench: &Bench) -> Ball {
        let camera = bench.camera();
        let drag = if self.phase == Phase::Aiming { self.pixel - self.start } else { DVec2::ZERO };
        let ball = bench.supply.ball(camera.unproject(self.start), self.radius / camera.scale);
        Ball { velocity: bench.velocity_of(drag * LAUNCH_GAIN), color: Some(self.color), ..ball }
    }

    /// Adds the ball that left the spout `age` seconds ago.
    fn pour(&self, bench: &mut Bench, age: f64) {
        let (camera, second) = (bench.camera(), bench.second());
        let down = bench.session.world().settings.gravity.try_normalize();
        let (down, spread) = down.map_or((DVec2::NEG_Y, PI), |down| (down, POUR_SPREAD));
        let (sine, cosine) = libm::sincos(bench.supply.between([-spread, spread]));
        let velocity = down.rotate(dvec2(cosine, sine)) * POUR_SPEED / camera.scale / second;
        let radius = bench.supply.radius(POURED_RADII) / camera.scale;
        let ball = bench.supply.ball(camera.unproject(self.pixel) + velocity * age * second, radius);
        let color = Some(bench.supply.color());
        bench.edit(Edit::AddBall(Ball { velocity, color, ..ball }));
    }
}

impl Gesture for Adding {
    fn drag(&mut self, _bench: &mut Bench, pointer: Pointer) {
        self.pixel = pointer.pixel;
        if self.phase == Phase::Pressed && pointer.has_left(self.start) {
            self.phase = Phase::Aiming;
        }
    }

    fn hold(&mut self, bench: &mut Bench, seconds: f64) {
        if self.phase == Phase::Aiming {
            return;
        }
        // Once pouring, the spout keeps the world's time, or slow motion would clog it.
        self.wait -= if self.phase == Phase::Pouring { seconds * bench.speed } else { seconds };
        while self.wait <= 0.0 {
            self.phase = Phase::Pouring;
            self.pour(bench, -self.wait);
            self.wait +=
                POUR_INTERVAL * bench.supply.order.radius.map_or(1.0, |radius| (radius / POURED_RADII[1]).max(1.0));
        }
    }

    fn release(self: Box<Self>, bench: &mut Bench, _pointer: Pointer) {
        if self.phase != Phase::Pouring {
            bench.chosen = bench.edit(Edit::AddBall(self.ball(bench)));
        }
    }

    fn draw(&self, bench: &Bench, theme: &Theme, picture: &mut Picture) {
        if self.phase == Phase::Pouring {
            return;
        }
        let (ball, camera) = (self.ball(bench), bench.camera());
        let mut pen = picture.pen_over(&camera);
        let [red, green, blue] = self.color.0;
        pen.dot(ball.position, self.radius, faded([red, green, blue, 255], 0.6));
        pen.ring(ball.position, self.radius, 1.5, theme.accent);
        if self.phase == Phase::Aiming {
            forecast::draw(bench, ball, theme.ink, &mut pen);
        }
    }
}
