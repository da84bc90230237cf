//! Puts a new ball in a circular orbit. A click turns it counter-clockwise; a drag says which way.

use glam::DVec2;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::{
            ball::BallTool,
            gesture::{Gesture, Tool},
        },
    },
    model::{Attraction, Ball, Color},
    render::{
        markers,
        marks::{Theme, faded},
        picture::Picture,
    },
    space::Period,
    world::{Edit, World},
};

/// In pixels, unless a size has been ordered.
const RADII: [f64; 2] = [5.0, 9.0];
/// The most that a satellite weighs, over what it circles, so that it leaves other orbits alone.
const MASS_RATIO: f64 = 1e-4;
/// A ball that gives this share of all the pulls on a spot is circled alone.
const DOMINANCE: f64 = 0.5;

/// Where there is nothing to circle, it is the ball tool.
pub(super) struct OrbitTool(pub BallTool);

impl Tool for OrbitTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let (radius, color) = (editor.template.radius(RADII), editor.template.color());
        let placing = Placing { start: pointer.pixel, drag: DVec2::ZERO, radius, color };
        if editor.ball_under(pointer).is_some() || placing.satellite(editor).is_none() {
            return self.0.press(editor, pointer);
        }
        Some(Box::new(placing))
    }
}

/// What a spot would circle.
struct Primary {
    /// From the spot to its centre.
    offset: DVec2,
    velocity: DVec2,
    mass: f64,
    /// The acceleration towards it.
    pull: f64,
    /// Whether it is drawn towards its satellite in turn.
    yields: bool,
}

impl Primary {
    /// The ball that pulls hardest at `point`, or else the centre of mass of them all.
    fn at(world: &World, point: DVec2) -> Option<Self> {
        let Attraction { g, softening } = world.settings.attraction?;
        let (balls, period) = (&world.balls, Period::of(world.settings.bounds.as_ref()));
        let each = (0..balls.len()).map(|slot| {
            let (offset, mass) = (period.shortest(balls.position[slot] - point), balls.mass[slot]);
            let square = offset.length_squared() + softening * softening;
            let pull = g * mass * offset.length() / (square * square.sqrt());
            Self { offset, velocity: balls.velocity[slot], mass, pull, yields: !balls.is_pinned(slot) }
        });
        let strongest = each.clone().max_by(|a, b| a.pull.total_cmp(&b.pull))?;
        if strongest.pull >= DOMINANCE * each.clone().map(|one| one.pull).sum::<f64>() {
            return Some(strongest);
        }
        let sum = |term: fn(Self) -> DVec2| each.clone().map(term).sum::<DVec2>();
        let mass: f64 = balls.mass.iter().sum();
        let offset = sum(|one| one.offset * one.mass) / mass;
        let pull = sum(|one| one.offset.normalize_or_zero() * one.pull).dot(offset.normalize_or_zero());
        Some(Self { offset, velocity: sum(|one| one.velocity * one.mass) / mass, mass, pull, yields: true })
    }
}

/// Lengths are in pixels.
struct Placing {
    start: DVec2,
    drag: DVec2,
    radius: f64,
    color: Color,
}

impl Placing {
    /// The ball that letting go would add, and the way from it to the middle of its orbit.
    fn satellite(&self, editor: &Editor) -> Option<(Ball, DVec2)> {
        let camera = editor.camera();
        let ball = editor.new_ball(camera.unproject(self.start), self.radius / camera.scale);
        let primary = Primary::at(&editor.session.world(), ball.position).filter(|primary| primary.pull > 0.0)?;
        let mass = ball.mass?.min(MASS_RATIO * primary.mass);
        // v² = a·r, where a is the acceleration of the one relative to the other.
        let closing = primary.pull * if primary.yields { 1.0 + mass / primary.mass } else { 1.0 };
        let ahead = -primary.offset.perp().normalize();
        let sense = if ahead.dot(camera.unproject_offset(self.drag)) < 0.0 { -1.0 } else { 1.0 };
        let velocity = primary.velocity + ahead * (sense * (closing * primary.offset.length()).sqrt());
        Some((Ball { velocity, mass: Some(mass), color: Some(self.color.into()), ..ball }, primary.offset))
    }
}

impl Gesture for Placing {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.drag = if pointer.has_left(self.start) { pointer.pixel - self.start } else { DVec2::ZERO };
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        if let Some((ball, _)) = self.satellite(editor) {
            editor.chosen = editor.edit(Edit::AddBall(ball));
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let Some((ball, offset)) = self.satellite(editor) else { return };
        let camera = editor.camera();
        let (mut pen, [red, green, blue]) = (picture.pen_over(&camera), self.color.0);
        pen.ring(ball.position + offset, offset.length() * camera.scale, 1.5, faded(theme.ink, 0.4));
        pen.dot(ball.position, self.radius, [red, green, blue, 255]);
        let heading = ball.velocity.normalize_or_zero() / camera.scale;
        markers::arrowhead(ball.position + heading * (self.radius + 4.0), heading * 9.0, theme.accent, &mut pen);
    }
}
