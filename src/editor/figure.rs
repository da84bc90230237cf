//! The lines that stand for a part when it is picked, framed, snapped to or shown as selected.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use crate::{
    geometry::heading,
    model::{JointKind, Shape, Thing},
    part::{Part, PartId},
    render::{
        camera::Rect,
        marks::Color,
        pen::Pen,
        rims::{self, Wrap},
    },
    world::World,
};

/// The chords in a whole circle. A multiple of four, so that a circle's figure has its exact bounds.
const CHORDS: f64 = 64.0;

/// Points with straight lines between them. A closed line ends where it began, and a hinge's is one point.
pub(crate) type Line = Vec<DVec2>;

/// Whether a joint of this kind shows as a line, rather than as a mark in one place.
pub(crate) fn is_line(kind: JointKind) -> bool {
    !kind.stops_collisions()
}

/// Empty for a part that is gone.
pub(crate) fn of(id: PartId, world: &World) -> Vec<Line> {
    let centres = |things: Vec<Thing>| things.into_iter().filter_map(|thing| world.center_of(thing)).collect();
    match id.read(world) {
        None | Some(Part::World(_)) => Vec::new(),
        Some(Part::Ball(ball)) => vec![curve(ball.position, ball.radius, 0.0, TAU)],
        Some(Part::Body(body)) => body.shapes.iter().map(|shape| of_shape(shape, body.position, body.angle)).collect(),
        Some(Part::Wall(wall)) => vec![vec![wall.from, wall.to]],
        Some(Part::Region(region)) => {
            let outline = region.corners().map(|[min, max]| corners(Rect { min, max }));
            outline.map(|[a, b, c, d]| vec![a, b, c, d, a]).into_iter().collect()
        }
        Some(Part::Emitter(emitter)) => vec![[emitter.position].into_iter().chain(emitter.to).collect()],
        Some(Part::Joint(joint)) if joint.kind != JointKind::Gear => {
            let Some([from, to]) = world.joint_ends(id.id) else { return Vec::new() };
            vec![if joint.kind.has_ends() { of_rope(world, [from, to], &joint.over) } else { vec![from] }]
        }
        Some(link) => vec![centres(link.held())],
    }
}

/// From end to end through its fixed points, and round any wheels that those lie on.
pub(crate) fn of_rope(world: &World, [from, to]: [DVec2; 2], over: &[DVec2]) -> Line {
    let mut line = vec![from];
    for (leg, &point) in over.iter().enumerate() {
        line.push(point);
        if let Some(Wrap { center, radius, ways: [first, middle, _], is_clockwise }) =
            rims::wrap(world, from, over, leg)
        {
            let span = 2.0 * angle_between(first, middle).abs() * if is_clockwise { -1.0 } else { 1.0 };
            line.extend(curve(center, radius, angle_of(point - center), span));
        }
    }
    line.push(to);
    line
}

/// The outline of a shape in a frame that lies at `origin` and `angle`.
pub(crate) fn of_shape(shape: &Shape, origin: DVec2, angle: f64) -> Line {
    let (origin, angle) = (origin + heading(angle).rotate(shape.at), angle + shape.angle);
    if let Some(radius) = shape.circle {
        return curve(origin, radius + shape.round, 0.0, TAU);
    }
    let mut points = match (shape.arc, shape.rectangle) {
        (Some(radius), _) => {
            let from = shape.from.unwrap_or(0.0);
            let span = shape.to.map_or(TAU, |to| if to - from >= TAU { TAU } else { (to - from).rem_euclid(TAU) });
            return curve(origin, radius, angle + from, span);
        }
        (_, Some(size)) => corners(Rect::around(DVec2::ZERO, size)).into(),
        _ => [&shape.polygon[..], &shape.segment].concat(),
    };
    if shape.round > 0.0 {
        points = grown(points, shape.round);
    }
    let turn = heading(angle);
    points.iter().chain(points.first()).map(|&point| origin + turn.rotate(point)).collect()
}

/// The outline of a polygon or a segment that has grown by `round`.
fn grown(mut points: Line, round: f64) -> Line {
    points.dedup();
    if twice_area(&points) < 0.0 {
        points.reverse();
    }
    let count = points.len();
    let rim = |index: usize| {
        let [before, corner, after] = [count - 1, 0, 1].map(|step| points[(index + step) % count]);
        let (inward, onward) = (corner - before, after - corner);
        let turn = if count > 2 { angle_between(inward, onward) } else { TAU / count as f64 };
        curve(corner, round, angle_of(-inward.perp()), turn)
    };
    (0..count).flat_map(rim).collect()
}

/// Counter-clockwise from the angle `from`, or the other way if `span` is negative.
pub(crate) fn curve(centre: DVec2, radius: f64, from: f64, span: f64) -> Line {
    let count = (CHORDS * span.abs() / TAU).ceil().max(1.0);
    (0..=count as u32).map(|chord| centre + heading(from + span * f64::from(chord) / count) * radius).collect()
}

/// Counter-clockwise from the bottom left.
pub(crate) fn corners(Rect { min, max }: Rect) -> [DVec2; 4] {
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}

pub(crate) fn bounds(points: impl IntoIterator<Item = DVec2>) -> Option<Rect> {
    points.into_iter().map(|point| Rect::between(point, point)).reduce(Rect::union)
}

/// Positive for corners that run counter-clockwise.
pub(crate) fn twice_area(corners: &[DVec2]) -> f64 {
    corners.windows(2).map(|side| (side[0] - corners[0]).perp_dot(side[1] - corners[0])).sum()
}

pub(crate) fn angle_of(way: DVec2) -> f64 {
    libm::atan2(way.y, way.x)
}

/// The turn from one direction to another, from −π to π.
pub(crate) fn angle_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}

/// `width` is in pixels.
pub(crate) fn draw(line: &[DVec2], width: f64, color: Color, pen: &mut Pen) {
    line.windows(2).for_each(|ends| pen.line(ends[0], ends[1], width, color));
}
