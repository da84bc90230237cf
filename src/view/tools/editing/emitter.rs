//! Places a source of balls. A drag aims it; a click lets its balls fall.

use glam::DVec2;

use crate::{
    Edit,
    scene::{Ball, Emitter, Range, Recipe},
    view::{
        bench::Bench,
        picture::{Picture, Theme, markers},
        tools::{Gesture, Pointer, Tool, ball::LAUNCH_GAIN, forecast},
    },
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

pub(super) struct EmitterTool;

impl Tool for EmitterTool {
    fn press(&mut self, _bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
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
    fn sample(&self, bench: &Bench) -> Ball {
        let camera = bench.camera();
        let least = LEAST_SPEED / camera.scale / bench.second();
        let down = bench.session.world().settings.gravity.normalize_or(DVec2::NEG_Y);
        let velocity = self.drag.map_or(down * least, |drag| bench.velocity_of(drag * LAUNCH_GAIN));
        let radius = bench.supply.order.radius.unwrap_or(RADIUS) / camera.scale;
        Ball { velocity: velocity.clamp_length_min(least), ..bench.supply.ball(camera.unproject(self.start), radius) }
    }

    fn emitter(&self, bench: &Bench) -> Emitter {
        let Ball { position, velocity, radius, mass, restitution, friction, rolling, .. } = self.sample(bench);
        let (speed, aim) = (velocity.length(), libm::atan2(velocity.y, velocity.x));
        let recipe = Recipe {
            mass: mass.map(Range::from),
            speed: speed.into(),
            direction: Range { low: aim - SPREAD, high: aim + SPREAD },
            restitution,
            friction,
            rolling,
            colors: bench.supply.order.material.map(|(_, color)| color).into_iter().collect(),
            ..Recipe::new(radius.into())
        };
        let rate = (MOST_RATE / bench.second()).min(speed / (SPACING * radius));
        Emitter { cap: Some(CAP), ..Emitter::new(position, rate, recipe) }
    }
}

impl Gesture for Aiming {
    fn drag(&mut self, _bench: &mut Bench, pointer: Pointer) {
        self.drag = pointer.has_left(self.start).then(|| pointer.pixel - self.start);
    }

    fn release(self: Box<Self>, bench: &mut Bench, _pointer: Pointer) {
        bench.edit(Edit::AddEmitter(self.emitter(bench)));
    }

    fn draw(&self, bench: &Bench, theme: &Theme, picture: &mut Picture) {
        let camera = bench.camera();
        let mut pen = picture.pen_over(&camera);
        markers::emitter(&self.emitter(bench), theme.accent, &mut pen);
        forecast::draw(bench, self.sample(bench), theme.ink, &mut pen);
    }
}
