//! Edges, walls and links. Widths are in pixels.

use glam::{DVec2, dvec2};

use super::{
    marks::{Color, Theme, faded},
    moment::Moment,
    pen::Pen,
};
use crate::{
    links::Trim,
    model::{Bounds, EdgeMode},
};

const WALL_WIDTH: f64 = 2.5;
/// Of the faint band along a one-way wall's solid side.
const FACE_WIDTH: f64 = 4.0;
const EDGE_WIDTH: f64 = 2.0;
pub(super) const ROD_WIDTH: f64 = 2.0;
const SPRING_WIDTH: f64 = 1.5;
/// How many dashes make an edge that balls pass through.
const DASHES: u32 = 40;
const BENDS: u32 = 14;
/// A spring with less room than this between its balls is drawn straight.
const SHORTEST_COIL: f64 = 28.0;

pub(crate) fn draw(moment: Moment, theme: &Theme, pen: &mut Pen) {
    let world = moment.world;
    if let Some(bounds) = world.settings.bounds {
        edges(bounds, theme.line, pen);
    }
    for wall in world.walls.iter().filter(|wall| !wall.hidden) {
        let color = moment.paint(&wall.color).unwrap_or(theme.ink);
        if let Some(facing) = wall.facing() {
            let offset = facing * (0.5 * (WALL_WIDTH + FACE_WIDTH) / pen.camera.scale);
            pen.line(wall.from + offset, wall.to + offset, FACE_WIDTH, faded(color, 0.25));
        }
        pen.line(wall.from, wall.to, WALL_WIDTH, color);
    }
    let color_of = |trim: &Trim| moment.paint(&trim.color).unwrap_or(faded(theme.ink, 0.7));
    for rod in world.links.rods().iter().filter(|rod| !rod.trim.hidden) {
        let color = color_of(&rod.trim);
        link(moment, [rod.a, rod.b], |[from, to], _| pen.line(from, to, ROD_WIDTH, color));
    }
    for spring in world.links.springs().iter().filter(|spring| !spring.trim.hidden) {
        let color = color_of(&spring.trim);
        link(moment, [spring.a, spring.b], |ends, radii| {
            coil(ends, radii, (0.4 * radii[0].max(radii[1]) * pen.camera.scale).clamp(3.0, 9.0), color, pen);
        });
    }
}

/// An edge lies just outside the box, so that a box that fills the screen shows none.
fn edges(Bounds { min, max, edges, .. }: Bounds, color: Color, pen: &mut Pen) {
    let outward = EDGE_WIDTH / 2.0 / pen.camera.scale;
    let (min, max) = (min - outward, max + outward);
    let corners = [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)];
    for (side, mode) in [edges.bottom, edges.right, edges.top, edges.left].into_iter().enumerate() {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        match mode {
            EdgeMode::Open => {}
            EdgeMode::Bounce => pen.line(from, to, EDGE_WIDTH, color),
            EdgeMode::Wrap | EdgeMode::Remove | EdgeMode::Respawn => {
                let dashes = (f64::from(DASHES) * from.distance(to) / (max - min).max_element()).ceil();
                for dash in (0..dashes as u32).map(f64::from) {
                    let at = |share: f64| from.lerp(to, (dash + share) / dashes);
                    pen.line(at(0.25), at(0.75), EDGE_WIDTH, color);
                }
            }
        }
    }
}

/// Calls `draw` with the centres and radii of two balls: once, or for each side of a seam that lies between them.
fn link(moment: Moment, ids: [u32; 2], mut draw: impl FnMut([DVec2; 2], [f64; 2])) {
    let balls = &moment.world.balls;
    let [Some(a), Some(b)] = ids.map(|id| balls.slot(id)) else { return };
    let (from, to, radii) = (moment.position(a), moment.position(b), [balls.radius[a], balls.radius[b]]);
    let laps = moment.period.laps(to - from);
    draw([from, to - laps], radii);
    if laps != DVec2::ZERO {
        draw([from + laps, to], radii);
    }
}

/// A spring between balls of these radii, which swings by `swing` pixels to either side.
pub(super) fn coil([from, to]: [DVec2; 2], radii: [f64; 2], swing: f64, color: Color, pen: &mut Pen) {
    let (along, scale) = ((to - from).normalize_or_zero(), pen.camera.scale);
    let mut last = from;
    if (from.distance(to) - radii[0] - radii[1]) * scale >= SHORTEST_COIL {
        let (start, end) = (from + along * radii[0], to - along * radii[1]);
        let swing = along.perp() * swing / scale;
        let straight = |share: f64| start.lerp(end, 0.1 + 0.8 * share);
        let side = |bend: u32| if bend.is_multiple_of(2) { swing } else { -swing };
        let bends = (0..BENDS).map(|bend| straight((f64::from(bend) + 0.5) / f64::from(BENDS)) + side(bend));
        for point in [straight(0.0)].into_iter().chain(bends).chain([straight(1.0)]) {
            pen.line(std::mem::replace(&mut last, point), point, SPRING_WIDTH, color);
        }
    }
    pen.line(last, to, SPRING_WIDTH, color);
}
