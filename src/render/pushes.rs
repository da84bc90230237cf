//! Marks that show the builder of a scene which things have a force or a torque of their own. Sizes are in pixels.

use glam::{DVec2, dvec2};

use super::{
    forms,
    markers::arrowhead,
    marks::{Color, Disc},
    moment::Moment,
    pen::Pen,
};
use crate::geometry::heading;

const LENGTH: f64 = 26.0;
const HEAD: f64 = 8.0;
const GAP: f64 = 3.0;
const WIDTH: f64 = 2.0;
/// The largest radius of the curved arrow of a torque.
const CURL: f64 = 34.0;

pub(crate) fn draw(moment: Moment, color: Color, pen: &mut Pen) {
    let (balls, bodies) = (&moment.world.balls, &moment.world.bodies);
    for slot in 0..if balls.has_extras { balls.len() } else { 0 } {
        let (extras, radius) = (balls.extras(slot), balls.radius[slot]);
        mark(moment.position(slot), radius, (extras.force, extras.torque), &|_| radius, color, pen);
    }
    for (slot, rigid) in
        bodies.rigid.iter().enumerate().filter(|(_, rigid)| rigid.force != DVec2::ZERO || rigid.torque != 0.0)
    {
        let (center, angle) = moment.pose(slot);
        let behind = |way: DVec2| -forms::extent(&rigid.form, rigid.centre, angle - libm::atan2(way.y, way.x)).min.x;
        mark(center, bodies.centres.radius[slot], (rigid.force, rigid.torque), &behind, color, pen);
    }
}

/// An arrow that pushes from `behind` the thing, and one that curls round it. Neither says how hard.
fn mark(
    center: DVec2,
    reach: f64,
    (force, torque): (DVec2, f64),
    behind: &dyn Fn(DVec2) -> f64,
    color: Color,
    pen: &mut Pen,
) {
    let pixel = 1.0 / pen.camera.scale;
    if reach < f64::from(Disc::DETAILED_RADIUS) * pixel {
        return;
    }
    if let Some(way) = force.try_normalize() {
        let tip = center - way * (behind(way) + GAP * pixel);
        arrow(tip - way * (LENGTH * pixel), tip, color, pen);
    }
    if torque != 0.0 {
        let (radius, side) = ((reach + 2.0 * GAP * pixel).min(CURL * pixel), heading(0.7));
        pen.arc(center, radius, [dvec2(side.y, side.x), DVec2::Y, dvec2(-side.y, side.x)], WIDTH, color);
        let end = dvec2(-side.y * torque.signum(), side.x);
        arrowhead(center + end * radius, end.perp() * (HEAD * pixel * torque.signum()), color, pen);
    }
}

pub(crate) fn arrow(from: DVec2, to: DVec2, color: Color, pen: &mut Pen) {
    let head = (to - from).normalize_or_zero() * (HEAD / pen.camera.scale);
    pen.line(from, to - head, WIDTH, color);
    arrowhead(to - head, head, color, pen);
}
