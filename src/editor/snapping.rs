//! Lining things up: with each other, with the edges, and with round angles and lengths.

use std::f64::consts::PI;

use glam::DVec2;

use super::{figure, state::Editor};
use crate::{
    part::{Kind, PartId},
    render::{
        camera::Rect,
        marks::{Color, faded},
        pen::Pen,
    },
};

/// How far a point jumps to a guide, in pixels.
const REACH: f64 = 6.0;
/// Angles snap to multiples of this, from within `ANGLE_REACH` of one.
pub(crate) const ANGLE_STEP: f64 = PI / 12.0;
const ANGLE_REACH: f64 = PI / 60.0;
/// Lengths snap to a round step of at least so many pixels.
const LENGTH_STEP: f64 = 4.0;
/// With more guides than these parts give, every place would be near one.
const MOST_PARTS: usize = 60;

/// The upright and the level lines that points snap to. There are none while snapping is off.
#[derive(Default)]
pub(crate) struct Guides {
    lines: [Vec<f64>; 2],
    reach: f64,
}

/// The jump to the nearest guide along each axis, and where that guide is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Snap {
    pub shift: DVec2,
    lines: [Option<f64>; 2],
}

impl Guides {
    /// The edges, the ends of walls, and the sides and middles of the things on the screen, unless they `move`.
    pub fn of(editor: &Editor, moves: impl Fn(PartId) -> bool) -> Self {
        let (world, camera) = (editor.session.world(), editor.camera());
        let mut guides = Self { reach: REACH / camera.scale, ..Self::default() };
        let (balls, centres, seen) = (&world.balls, &world.bodies.centres, camera.seen());
        let is_landmark = |slot| balls.is_pinned(slot) || balls.len() <= MOST_PARTS / 4;
        let pegs = (0..balls.len()).filter(|&slot| is_landmark(slot) && seen.contains(balls.position[slot]));
        let bodies = (0..centres.len()).filter(|&slot| seen.contains(centres.position[slot]));
        let walls =
            world.walls.iter().filter(|wall| !wall.hidden && (seen.contains(wall.from) || seen.contains(wall.to)));
        let parts = (bodies.map(|slot| Kind::Body.with(centres.id[slot])))
            .chain(walls.filter_map(|wall| Some(Kind::Wall.with(wall.id?))))
            .chain(pegs.map(|slot| Kind::Ball.with(balls.id[slot])));
        let extents = parts.filter(|&id| !moves(id)).filter_map(|id| figure::bounds(figure::of(id, &world).concat()));
        let edges = world.settings.bounds.map(|bounds| Rect { min: bounds.min, max: bounds.max });
        let points = edges.into_iter().flat_map(|edges| [edges.min, edges.max]);
        for point in points.chain(extents.take(MOST_PARTS).flat_map(landmarks)) {
            guides.add(point);
        }
        guides
    }

    pub fn add(&mut self, point: DVec2) {
        (0..2).for_each(|axis| self.lines[axis].push(point[axis]));
    }

    /// What brings one of `points` onto a guide.
    pub fn snap(&self, editor: &Editor, points: &[DVec2]) -> Snap {
        let mut snap = Snap::default();
        for axis in (0..2).filter(|_| editor.snaps()) {
            let jumps = self.lines[axis].iter().flat_map(|&line| points.iter().map(move |at| (line - at[axis], line)));
            let nearest = jumps.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
            if let Some((jump, line)) = nearest.filter(|(jump, _)| jump.abs() <= self.reach) {
                (snap.shift[axis], snap.lines[axis]) = (jump, Some(line));
            }
        }
        snap
    }

    /// `point` on the guides that it is near.
    pub fn place(&self, editor: &Editor, point: DVec2) -> (DVec2, Snap) {
        let snap = self.snap(editor, &[point]);
        (DVec2::from([0, 1].map(|axis| snap.lines[axis].unwrap_or(point[axis]))), snap)
    }
}

/// The points of an extent that line up with others.
pub(crate) fn landmarks(extent: Rect) -> [DVec2; 3] {
    [extent.min, extent.center(), extent.max]
}

impl Snap {
    pub fn holds(self, axis: usize) -> bool {
        self.lines[axis].is_some()
    }

    pub fn draw(self, color: Color, pen: &mut Pen) {
        let Rect { min, max } = pen.camera.seen();
        let upright = self.lines[0].map(|x| [min.with_x(x), max.with_x(x)]);
        for [from, to] in upright.into_iter().chain(self.lines[1].map(|y| [min.with_y(y), max.with_y(y)])) {
            pen.line(from, to, 1.0, faded(color, 0.35));
        }
    }
}

/// The keys that are held with the pointer, and the options that stand in for them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modifiers {
    /// Shift: a click adds to the selection.
    pub adding: bool,
    /// Alt: nothing snaps.
    pub free: bool,
}

impl Editor {
    pub fn is_adding(&self) -> bool {
        self.held.adding || self.latched.adding
    }

    pub fn snaps(&self) -> bool {
        !(self.held.free || self.latched.free)
    }

    pub fn snapped_angle(&self, angle: f64) -> f64 {
        let round = (angle / ANGLE_STEP).round() * ANGLE_STEP;
        if self.snaps() && (angle - round).abs() <= ANGLE_REACH { round } else { angle }
    }

    /// The nearest multiple of 1, 2 or 5 times a power of ten that the zoom can tell apart, but not zero.
    pub fn snapped_length(&self, length: f64) -> f64 {
        if !self.snaps() {
            return length;
        }
        let least = LENGTH_STEP / self.camera().scale;
        let exponent = libm::log10(least).floor();
        // Dividing by a whole number gives the nearest `f64` to a decimal.
        let decimal = |digits: f64| match libm::pow(10.0, exponent.abs()) {
            power if exponent < 0.0 => digits / power,
            power => digits * power,
        };
        let digit = [1.0, 2.0, 5.0].into_iter().find(|&digit| decimal(digit) >= least).unwrap_or(10.0);
        decimal(digit * (length / decimal(digit)).round().max(1.0))
    }
}
