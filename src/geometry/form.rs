//! What follows from a body's shapes alone.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::{Corner, Piece, heading, mass::Moments, polygon};
use crate::{
    math::greater,
    model::{Check, SceneError, Shape, limits},
};

/// A body's shapes, cut into pieces. All is in the body's own frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    pub shapes: Vec<Shape>,
    pub pieces: Vec<Piece>,
    pub corners: Vec<Corner>,
    /// Where shapes overlap, each counts in full.
    pub area: f64,
    pub centroid: DVec2,
    /// The moment of inertia about the centroid, for a unit of mass.
    pub gyration: f64,
}

/// Mass lies on the areas, or along the lines if there is no area.
#[derive(Default)]
struct Spread {
    areas: Moments,
    lines: Moments,
}

impl Form {
    pub fn new(shapes: Vec<Shape>) -> Result<Self, SceneError> {
        Check::count("shapes", shapes.len() as u64, limits::SHAPES)?;
        let (mut form, mut spread) = (Self::default(), Spread::default());
        let origin = shapes.first().ok_or_else(|| SceneError::new("shapes", "needs at least one shape"))?.at;
        for (index, shape) in shapes.iter().enumerate() {
            let added = shape.check().and_then(|()| form.add(shape, origin, &mut spread));
            added.map_err(|error| error.within_item("shapes", index))?;
        }
        let Moments { size, first, second } = if spread.areas.size > 0.0 { spread.areas } else { spread.lines };
        let offset = first / size;
        (form.area, form.centroid, form.shapes) = (spread.areas.size, origin + offset, shapes);
        let reach = form.reach_from(form.centroid);
        Check::RADIUS.number("", reach).map_err(|error| error.within("their size").within("shapes"))?;
        // A symmetric shape has its centroid on its origin, and not a rounding error away.
        if form.centroid.length() < 16.0 * f64::EPSILON * reach {
            form.centroid = DVec2::ZERO;
        }
        // Rounding may have left nothing of a small shape that lies far from its origin.
        form.gyration = greater(second / size - offset.length_squared(), f64::EPSILON * reach * reach);
        Ok(form)
    }

    /// The radius of the circle round `point` that holds it all.
    pub fn reach_from(&self, point: DVec2) -> f64 {
        self.pieces.iter().fold(0.0, |reach, piece| greater(reach, piece.centre.distance(point) + piece.reach))
    }

    /// How far `point` lies outside it; negative inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        let distances =
            self.pieces.iter().map(|piece| piece.figure(&self.corners).nearest(point).distance - piece.round);
        distances.fold(f64::INFINITY, f64::min)
    }

    /// Moments are taken about `origin`, which is near.
    fn add(&mut self, shape: &Shape, origin: DVec2, spread: &mut Spread) -> Result<(), SceneError> {
        let (turn, round) = (heading(shape.angle), shape.round);
        if let Some(radius) = shape.arc {
            return self.add_arc(shape, radius, origin, spread);
        }
        let outline = match (shape.rectangle, &shape.segment[..]) {
            (Some(size), _) => {
                [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|sign| size * DVec2::from(sign)).into()
            }
            (_, &[from, to]) if from != to => vec![from, to],
            (_, &[from, _]) if round > 0.0 => vec![from],
            (_, [_, _]) => return Err(SceneError::new("segment", "must have two different ends")),
            _ if shape.circle.is_some() => vec![DVec2::ZERO],
            _ => polygon::tidied(&shape.polygon)?,
        };
        let placed =
            |points: &[DVec2], at: DVec2| points.iter().map(|&point| at + turn.rotate(point)).collect::<Vec<_>>();
        let (round, near) = (round + shape.circle.unwrap_or(0.0), placed(&outline, shape.at - origin));
        match near[..] {
            [centre] => spread.areas.add_sector(centre, round, DVec2::X, PI, 1.0),
            [from, to] if round == 0.0 => spread.lines.add_line(from, to),
            _ => spread.areas.add_polygon(&near, round),
        }
        polygon::split(outline, |part| {
            self.pieces.push(Piece {
                is_rectangle: shape.rectangle.is_some(),
                ..Piece::hull(&placed(part, shape.at), round, &mut self.corners)
            })
        });
        Ok(())
    }

    fn add_arc(&mut self, shape: &Shape, radius: f64, origin: DVec2, spread: &mut Spread) -> Result<(), SceneError> {
        let (from, round, centre) = (shape.from.unwrap_or(0.0), shape.round, shape.at - origin);
        let span = shape.to.map_or(TAU, |to| to - from);
        if span == 0.0 {
            return Err(SceneError::new("to", "must differ from `from`"));
        }
        let half = if span >= TAU { PI } else { 0.5 * (span - TAU * (span / TAU).ceil() + TAU) };
        let middle = heading(shape.angle + from + half);
        let reach = if half < PI { heading(half) } else { DVec2::NEG_X };
        let corner = Corner { point: shape.at, normal: middle };
        self.pieces.push(Piece::arc(corner, radius, reach, round, &mut self.corners));
        if round > 0.0 {
            spread.areas.add_sector(centre, radius + round, middle, half, 1.0);
            spread.areas.add_sector(centre, greater(radius - round, 0.0), middle, half, -1.0);
        } else {
            spread.lines.add_curve(centre, radius, middle, half);
        }
        for side in [-1.0, 1.0].into_iter().filter(|_| half < PI) {
            let outward = middle.rotate(reach * DVec2::new(1.0, side));
            let end = Piece::hull(&[shape.at + outward * radius], round, &mut self.corners);
            self.pieces.push(Piece { size: self.pieces[self.pieces.len() - 1].size, ..end });
            spread.areas.add_sector(centre + outward * radius, round, outward.perp() * side, 0.5 * PI, 1.0);
        }
        Ok(())
    }
}
