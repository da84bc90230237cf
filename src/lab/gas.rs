//! The loose balls as a gas: its temperature, the area that holds it, and its pressure on that area's sides.
//!
//! In a plane, kT is the mean kinetic energy of a centre, and pressure is a force over a length, so that P·A = N·kT.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{impacts::sides, quantity::Quantity, subject::Subject};
use crate::{
    geometry::{Outline, heading},
    model::EdgeMode,
    part::Kind,
    world::World,
};

/// A ring is taken as so many chords.
const CHORDS: u32 = 128;
/// A side still holds the gas if this share of it has got past.
const STRAYS: f64 = 0.02;

fn molecules(world: &World) -> impl Iterator<Item = Subject<'_>> + Clone {
    Subject::free(world).filter(|each| !each.is_body())
}

fn mean(world: &World, term: impl Fn(Subject) -> f64) -> f64 {
    molecules(world).map(term).sum::<f64>() / molecules(world).count() as f64
}

/// kT. NaN where there is no loose ball.
pub(crate) fn temperature(world: &World) -> f64 {
    mean(world, |each| 0.5 * each.mass() * each.velocity().length_squared())
}

/// The pressure is that of the latest step's impacts.
pub(super) fn measure(world: &World) -> [(Quantity, f64); 5] {
    let corners = container(world).unwrap_or_default();
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (a - corners[0], b - corners[0]));
    let area = 0.5 * edges().map(|(a, b)| a.perp_dot(b)).sum::<f64>();
    let perimeter: f64 = edges().map(|(a, b)| a.distance(b)).sum();
    let mut impulse = 0.0;
    for impact in world.latest_impacts() {
        let mut balls = sides(impact).filter(|&(kind, _)| kind == Kind::Ball);
        if let (Some((_, side)), None) = (balls.next(), balls.next()) {
            impulse += side.mass * side.velocity_after.distance(side.velocity_before);
        }
    }
    let held = |value: f64| if area > 0.0 { value } else { f64::NAN };
    [
        (Quantity::Pressure, held(impulse / (perimeter * world.settings.dt))),
        (Quantity::Area, held(area)),
        (Quantity::Temperature, temperature(world)),
        (Quantity::MeanSpeed, mean(world, |each| each.velocity().length())),
        (Quantity::RmsSpeed, mean(world, |each| each.velocity().length_squared()).sqrt()),
    ]
}

/// The convex polygon round the gas, counter-clockwise: what is left of the plane once each side that has the gas all
/// before it, the nearest first, has cut away what lies behind it. None if that is open.
fn container(world: &World) -> Option<Vec<DVec2>> {
    let places: Vec<DVec2> = molecules(world).map(Subject::position).collect();
    let middle = Some(places.iter().sum::<DVec2>() / places.len() as f64).filter(|middle| middle.is_finite())?;
    let mut sides: Vec<[DVec2; 2]> = solid_sides(world).into_iter().map(|side| side.map(|end| end - middle)).collect();
    let distance = |&[a, b]: &[DVec2; 2]| a.lerp(b, (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0)).length();
    sides.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let far = 2.0 * sides.iter().flatten().map(|end| end.abs().max_element()).reduce(f64::max)?;
    let mut corners = [[-far, -far], [far, -far], [far, far], [-far, far]].map(DVec2::from).to_vec();
    let mut cuts: Vec<[DVec2; 2]> = Vec::new();
    for [a, b] in sides {
        let side = if a.perp_dot(b) > 0.0 { [a, b] } else { [b, a] };
        let seen = cuts.iter().fold(side.to_vec(), |rest, &cut| clipped(&rest, cut));
        let is_seen = seen.iter().any(|end| end.distance(seen[0]) > 1e-9 * far);
        let mut strays = places.iter().filter(|&&place| depth(side, place - middle) < 0.0);
        if is_seen && strays.nth((STRAYS * places.len() as f64) as usize).is_none() {
            corners = clipped(&corners, side);
            cuts.push(side);
        }
    }
    corners.iter().all(|corner| corner.abs().max_element() < 0.75 * far).then_some(corners)
}

/// Positive to the left of the line.
fn depth([a, b]: [DVec2; 2], point: DVec2) -> f64 {
    (b - a).perp_dot(point - a)
}

/// The part of a polygon that lies to the left of a line (Sutherland and Hodgman).
fn clipped(corners: &[DVec2], line: [DVec2; 2]) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [before, after] = [from, to].map(|end| depth(line, end));
        kept.extend((before > 0.0).then_some(from));
        kept.extend(((before > 0.0) != (after > 0.0)).then(|| from.lerp(to, before / (before - after))));
    }
    kept
}

/// Those of the walls, of the edges that bounce, and of every body.
fn solid_sides(world: &World) -> Vec<[DVec2; 2]> {
    let mut sides: Vec<[DVec2; 2]> = world.walls().map(|wall| [wall.from, wall.to]).collect();
    if let Some(bounds) = world.settings.bounds {
        let (min, max, edges) = (bounds.min, bounds.max, bounds.edges);
        let [above, beside] = [dvec2(min.x, max.y), dvec2(max.x, min.y)];
        let all = [
            (edges.left, [min, above]),
            (edges.right, [beside, max]),
            (edges.bottom, [min, beside]),
            (edges.top, [above, max]),
        ];
        sides.extend(all.into_iter().filter(|&(mode, _)| mode == EdgeMode::Bounce).map(|(_, side)| side));
    }
    for (slot, rigid) in world.bodies.rigid.iter().enumerate() {
        let frame = world.bodies.frame(slot);
        for piece in &rigid.form.pieces {
            let (figure, round) = (piece.figure(&rigid.form.corners), piece.round);
            let mut add = |side: [DVec2; 2]| sides.push(side.map(|end| frame.to_world(end)));
            if let (Outline::Arc { radius, opening }, centre) = (piece.outline, figure.corners[0]) {
                let way = |chord: u32| heading(TAU * f64::from(chord) / f64::from(CHORDS));
                let chords = (0..CHORDS).filter(|&chord| way(chord).dot(centre.normal) >= opening - 1e-9);
                chords.for_each(|chord| add([chord, chord + 1].map(|end| centre.point + way(end) * (radius - round))));
            } else {
                for (index, corner) in figure.corners.iter().enumerate() {
                    add([corner.point, figure.corners[figure.after(index)].point]
                        .map(|end| end + corner.normal * round));
                }
            }
        }
    }
    sides.retain(|[a, b]| a != b);
    sides
}
