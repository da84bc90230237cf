//! From the points that a hand passed through to shapes that a body can have. Lengths are in the points' own units.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::{
    editor::{
        figure::{angle_of, twice_area},
        picking::distance,
    },
    model::Shape,
};

/// A freehand shape has no more, which keeps it quick to collide.
const MOST_CORNERS: usize = 40;
/// A stroke is closed if its ends lie within this share of its length of each other.
const CLOSED: f64 = 0.2;
/// Of a stroke that crosses itself, a loop with less than this share of the largest one's area is a slip of the hand.
const SLIP: f64 = 0.1;
/// An arc bulges by at least this share of its chord.
const LEAST_BULGE: f64 = 0.08;

/// A solid shape for a stroke that closes or crosses itself, and a bent bar for any other.
pub(super) fn freehand(points: &[DVec2], mut tolerance: f64, thickness: f64) -> Vec<Shape> {
    let mut corners = simplified(points, tolerance);
    while corners.len() > MOST_CORNERS {
        tolerance *= 1.5;
        corners = simplified(points, tolerance);
    }
    let is_closed = comes_back(points) || crossing(&corners, false).is_some();
    if is_closed && corners.len() > 3 && corners[0].distance(corners[corners.len() - 1]) <= 4.0 * tolerance {
        corners.pop();
    }
    Some(solid(corners.clone(), thickness))
        .filter(|solid| is_closed && !solid.is_empty())
        .unwrap_or_else(|| bar(&corners, thickness))
}

/// A capsule for each step from one corner to the next.
pub(super) fn bar(corners: &[DVec2], thickness: f64) -> Vec<Shape> {
    corners.windows(2).map(|ends| Shape { round: thickness / 2.0, ..Shape::segment(ends[0], ends[1]) }).collect()
}

/// A polygon for each loop of a closed line, but for slips, slivers that are thinner than `thickness`, and loops
/// inside others.
pub(super) fn solid(corners: Vec<DVec2>, thickness: f64) -> Vec<Shape> {
    let (mut waiting, mut loops) = (vec![corners], Vec::new());
    while let Some(corners) = waiting.pop() {
        match crossing(&corners, true) {
            Some((first, second, point)) => waiting.extend([
                [&[point], &corners[first + 1..=second]].concat(),
                [&corners[..=first], &[point], &corners[second + 1..]].concat(),
            ]),
            None => loops.push((twice_area(&corners).abs(), corners)),
        }
    }
    loops.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (least, mut kept) = (SLIP * loops[0].0, Vec::<Shape>::new());
    for (area, corners) in loops {
        let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
        let is_worthwhile = area >= least && area > thickness * length(&corners) / 2.0;
        if is_worthwhile && !kept.iter().any(|outer| contains(&outer.polygon, middle)) {
            kept.push(Shape::polygon(corners));
        }
    }
    kept
}

/// The arc from the first point to the last that bulges as far as the stroke does; a ring if the stroke comes back.
pub(super) fn arc(points: &[DVec2], thickness: f64) -> Shape {
    let (first, last, round) = (points[0], points[points.len() - 1], thickness / 2.0);
    let farthest =
        |key: &dyn Fn(DVec2) -> f64| points.iter().copied().max_by(|&a, &b| key(a).total_cmp(&key(b))).unwrap_or(first);
    if comes_back(points) {
        let far = farthest(&|point| point.distance(first));
        return Shape { arc: Some(far.distance(first) / 2.0), at: first.midpoint(far), round, ..Shape::default() };
    }
    let (chord, middle) = (first.distance(last), first.midpoint(last));
    let mut normal = (last - first).perp() / chord;
    let height = normal.dot(farthest(&|point| normal.dot(point - first).abs()) - first);
    // A straight stroke sags.
    if if height.abs() > 1e-3 * chord { height < 0.0 } else { normal.y > 0.0 } {
        normal = -normal;
    }
    let bulge = height.abs().max(LEAST_BULGE * chord);
    let radius = bulge / 2.0 + chord * chord / (8.0 * bulge);
    let half = libm::atan2(chord / 2.0, radius - bulge);
    let from = (angle_of(normal) - half).rem_euclid(TAU);
    Shape { at: middle + normal * (bulge - radius), round, ..Shape::arc(radius, from, from + 2.0 * half) }
}

fn comes_back(points: &[DVec2]) -> bool {
    points[0].distance(points[points.len() - 1]) <= CLOSED * length(points)
}

fn length(points: &[DVec2]) -> f64 {
    points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// The fewest points that keep the line within `tolerance` of the stroke (Ramer, Douglas and Peucker).
fn simplified(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let (mut kept, mut from, mut ends) = (vec![points[0]], 0, vec![points.len() - 1]);
    while let Some(&to) = ends.last() {
        let offsets = (from + 1..to).map(|index| (distance(points[index], [points[from], points[to]]), index));
        match offsets.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(offset, _)| offset > tolerance) {
            Some((_, index)) => ends.push(index),
            None => {
                kept.push(points[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept
}

/// The first two sides that cross, by the corners that they start at, and where they do.
fn crossing(corners: &[DVec2], closed: bool) -> Option<(usize, usize, DVec2)> {
    let sides = corners.len() - usize::from(!closed);
    let side = |index: usize| (corners[index], corners[(index + 1) % corners.len()] - corners[index]);
    let mut pairs = (0..sides).flat_map(|first| (first + 2..sides).map(move |second| (first, second)));
    pairs.find_map(|(first, second)| {
        let ((start, along), (other, across)) = (side(first), side(second));
        let shares = [across, along].map(|way| (other - start).perp_dot(way) / along.perp_dot(across));
        let are_neighbours = closed && second - first + 1 == sides;
        (!are_neighbours && shares.iter().all(|share| (0.0..1.0).contains(share)))
            .then(|| (first, second, start + along * shares[0]))
    })
}

fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = sides
        .filter(|&(&a, &b)| (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y));
    crossed.count() % 2 == 1
}
