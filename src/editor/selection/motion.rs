//! A move, a turn and a stretch, and what they make of one part.

use glam::DVec2;

use crate::{
    geometry::{heading, unturned},
    model::{Ball, Body, Emitter, Range, Region, Shape, Wall},
    part::Part,
};

/// A stretch and then a turn about `pivot`, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub pivot: DVec2,
    /// Its two factors differ only for a region, or one body that [`can_stretch`], along whose own axes they act.
    pub stretch: DVec2,
    /// The angle of those axes.
    pub axes: f64,
    pub turn: f64,
    pub shift: DVec2,
}

impl Motion {
    pub const NONE: Self = Self { pivot: DVec2::ZERO, stretch: DVec2::ONE, axes: 0.0, turn: 0.0, shift: DVec2::ZERO };

    pub fn shifting(shift: DVec2) -> Self {
        Self { shift, ..Self::NONE }
    }

    pub fn turning(pivot: DVec2, turn: f64) -> Self {
        Self { pivot, turn, ..Self::NONE }
    }

    pub fn stretching(pivot: DVec2, stretch: DVec2, axes: f64) -> Self {
        Self { pivot, stretch, axes, ..Self::NONE }
    }

    pub fn is_rigid(self) -> bool {
        self.stretch == DVec2::ONE
    }

    pub fn point(self, point: DVec2) -> DVec2 {
        if self.is_rigid() && self.turn == 0.0 {
            return point + self.shift;
        }
        let stretched = unturned(heading(self.axes), point - self.pivot) * self.stretch;
        self.pivot + heading(self.axes + self.turn).rotate(stretched) + self.shift
    }

    /// The motion of something that keeps its size, and is fixed at `point` to what moves by this one.
    pub fn carrying(self, point: DVec2) -> Self {
        if self.is_rigid() {
            self
        } else {
            Self { shift: self.point(point) - point, ..Self::turning(point, self.turn) }
        }
    }

    /// A thing keeps its density. Links and joints are left as they are, since they follow their things.
    pub fn part(self, part: Part) -> Part {
        let Self { stretch, turn, .. } = self;
        let (area, turned) = (stretch.x * stretch.y, |vector| heading(turn).rotate(vector));
        match part {
            Part::Ball(ball) => Part::Ball(Ball {
                position: self.point(ball.position),
                angle: ball.angle + turn,
                velocity: turned(ball.velocity),
                radius: ball.radius * stretch.x,
                mass: ball.mass.map(|mass| mass * area),
                home: None,
                ..ball
            }),
            Part::Body(body) => Part::Body(Body {
                position: self.point(body.position),
                angle: body.angle + turn,
                velocity: turned(body.velocity),
                shapes: body.shapes.iter().map(|shape| stretched(shape, stretch)).collect(),
                mass: body.mass.map(|mass| mass * area),
                moment: body.moment.map(|moment| moment * area * stretch.length_squared() / 2.0),
                home: None,
                ..body
            }),
            Part::Wall(wall) => Part::Wall(Wall { from: self.point(wall.from), to: self.point(wall.to), ..wall }),
            Part::Emitter(mut emitter) => {
                let (recipe, to) = (&mut emitter.ball, emitter.to.map(|to| self.point(to)));
                recipe.direction = Range { low: recipe.direction.low + turn, high: recipe.direction.high + turn };
                recipe.velocity = turned(recipe.velocity);
                let (position, size) = (self.point(emitter.position), emitter.size * stretch);
                Part::Emitter(Emitter { position, to, size, ..emitter })
            }
            // It stays upright, and only its field turns.
            Part::Region(region) => {
                let place = |corner: DVec2, other: DVec2| match turn == 0.0 {
                    true => self.point(corner),
                    false => self.point(corner.midpoint(other)) + (corner - other) * stretch / 2.0,
                };
                let (min, max) = region.corners().map(|[min, max]| (place(min, max), place(max, min))).unzip();
                Part::Region(Region { min, max, electric: turned(region.electric), ..region })
            }
            part => part,
        }
    }
}

/// Whether its width and its height can change each on its own.
pub(crate) fn can_stretch(body: &Body) -> bool {
    body.shapes.iter().all(|shape| shape.angle == 0.0 && shape.circle.is_none() && shape.arc.is_none())
}

fn stretched(shape: &Shape, stretch: DVec2) -> Shape {
    if stretch.x == stretch.y {
        return shape.scaled(stretch.x);
    }
    let points = |points: &[DVec2]| points.iter().map(|&point| point * stretch).collect();
    Shape {
        rectangle: shape.rectangle.map(|size| size * stretch),
        polygon: points(&shape.polygon),
        segment: points(&shape.segment),
        at: shape.at * stretch,
        ..*shape
    }
}
