//! What lies under the pointer, or along its stroke.

use glam::DVec2;

use super::{figure, pointer::Pointer, state::Editor};
use crate::{
    model::Thing,
    part::{Kind, PartId},
    render::{markers, moment::Moment},
};

/// By how many pixels a mouse, and a finger, may miss a line.
const SLACK: [f64; 2] = [6.0, 14.0];
/// The radius of the mark of a hinge, in pixels.
const HINGE_RADIUS: f64 = 3.0;

pub(crate) fn slack(pointer: Pointer) -> f64 {
    SLACK[usize::from(pointer.coarse)]
}

impl Editor {
    /// An emitter comes first, as there is mostly a ball in its mouth; then a hinge, which lies on its things; then a
    /// thing, which hides what is behind it.
    pub fn part_under(&self, pointer: Pointer) -> Option<PartId> {
        let (stroke, reach) = ([pointer.pixel; 2], slack(pointer));
        let fixture = self.fixtures_along(stroke, reach).first().copied();
        (fixture.filter(|part| part.kind == Kind::Emitter))
            .or_else(|| self.joints_along(stroke, reach, false).pop())
            .or_else(|| self.grip_under(pointer).map(|(thing, _)| thing.into()))
            .or(fixture)
    }

    /// The smallest region round a point of the world, of those that have corners.
    pub fn region_at(&self, point: DVec2) -> Option<PartId> {
        let world = self.session.world();
        let around = Kind::Region.parts(&world).filter_map(|(id, part)| Some((id, part.extent()?)));
        let areas = around
            .filter(|(_, extent)| extent.contains(point))
            .map(|(id, extent)| (id, extent.size().element_product()));
        areas.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// Every ball and body under the pointer, the topmost first.
    pub fn things_under(&self, pointer: Pointer) -> Vec<Thing> {
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, point) = (Moment::new(&world, self.clock.blend()), camera.unproject(pointer.pixel));
        let slack = if pointer.coarse { SLACK[0] / camera.scale } else { 0.0 };
        let balls = world.balls.slots_by_id().filter(|&slot| {
            moment.period.shortest(moment.position(slot) - point).length() <= world.balls.radius[slot] + slack
        });
        let mut things: Vec<Thing> = self.bodies_under(pointer).into_iter().map(|(id, _)| Thing::Body(id)).collect();
        things.extend(balls.map(|slot| Thing::Ball(world.balls.id[slot])));
        things.reverse();
        things
    }

    /// The joints within `reach` of `stroke`, both in pixels: those that have two ends, or those that have one place.
    pub fn joints_along(&self, stroke: [DVec2; 2], reach: f64, with_ends: bool) -> Vec<PartId> {
        let (world, camera) = (self.session.world(), self.camera());
        let stroke = stroke.map(|end| camera.unproject(end));
        let reach = (reach + if with_ends { 0.0 } else { HINGE_RADIUS }) / camera.scale;
        let joints = world.joints.list.iter().filter(|joined| figure::is_line(joined.kind()) == with_ends);
        let ids = joints.map(|joined| Kind::Joint.with(joined.id()));
        ids.filter(|&id| figure::of(id, &world).iter().any(|line| touches(line, stroke, reach))).collect()
    }

    /// All within `reach` of `stroke`, both in pixels. Things come last, after the joints that go with them.
    pub fn parts_along(&self, stroke: [DVec2; 2], reach: f64) -> Vec<PartId> {
        let mut parts = self.fixtures_along(stroke, reach);
        parts.extend(self.joints_along(stroke, reach, false));
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, stroke) = (Moment::new(&world, self.clock.blend()), stroke.map(|end| camera.unproject(end)));
        let is_touched = |&slot: &usize| {
            let on_this_side = stroke[1] + moment.period.shortest(moment.position(slot) - stroke[1]);
            distance(on_this_side, stroke) <= reach / camera.scale + world.balls.radius[slot]
        };
        parts.extend((0..world.count()).filter(is_touched).map(|slot| Kind::Ball.with(world.balls.id[slot])));
        let (centres, reach) = (&world.bodies.centres, reach / camera.scale);
        let near = (0..centres.len()).filter(|&slot| {
            let on_this_side = stroke[1] + moment.period.shortest(centres.position[slot] - stroke[1]);
            distance(on_this_side, stroke) <= reach + centres.radius[slot]
        });
        let touched = near.filter(|&slot| {
            let (frame, id) = (world.bodies.frame(slot), Kind::Body.with(centres.id[slot]));
            let stroke = stroke.map(|end| end + moment.period.laps(centres.position[slot] - stroke[1]));
            stroke.iter().any(|&end| world.bodies.rigid[slot].form.distance(frame.to_own(end)) <= reach)
                || figure::of(id, &world).iter().any(|line| touches(line, stroke, reach))
        });
        parts.extend(touched.map(|slot| Kind::Body.with(centres.id[slot])));
        parts
    }

    fn fixtures_along(&self, stroke: [DVec2; 2], reach: f64) -> Vec<PartId> {
        let joints = self.joints_along(stroke, reach, true);
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, stroke) = (Moment::new(&world, self.clock.blend()), stroke.map(|end| camera.unproject(end)));
        let pixels_to = |segment| gap(stroke, segment) * camera.scale;
        let touches_link = |ends: [u32; 2]| {
            let [Some(a), Some(b)] = ends.map(|id| world.balls.slot(id).map(|slot| moment.position(slot))) else {
                return false;
            };
            // Across a seam, it shows on both sides.
            let laps = moment.period.laps(b - a);
            pixels_to([a, b - laps]).min(pixels_to([a + laps, b])) <= reach
        };
        let emitters = world.emitters().filter(|emitter| {
            pixels_to([emitter.position, emitter.to.unwrap_or(emitter.position)]) <= reach + markers::EMITTER_RADIUS
        });
        let walls = world.walls().filter(|wall| pixels_to([wall.from, wall.to]) <= reach);
        let springs = world.links.springs().iter().filter(|spring| touches_link([spring.a, spring.b]));
        let rods = world.links.rods().iter().filter(|rod| touches_link([rod.a, rod.b]));
        let is_outlined =
            |&id: &PartId| figure::of(id, &world).iter().any(|line| touches(line, stroke, reach / camera.scale));
        let regions = Kind::Region.parts(&world).map(|(id, _)| id).filter(is_outlined);
        (emitters.filter_map(|emitter| emitter.id.map(|id| Kind::Emitter.with(id))))
            .chain(walls.filter_map(|wall| wall.id.map(|id| Kind::Wall.with(id))))
            .chain(springs.map(|spring| Kind::Spring.with(spring.id)))
            .chain(rods.map(|rod| Kind::Rod.with(rod.id)))
            .chain(joints)
            .chain(regions)
            .collect()
    }
}

/// Whether `stroke` comes within `reach` of a line through these points, which may be only one.
fn touches(line: &[DVec2], stroke: [DVec2; 2], reach: f64) -> bool {
    line.iter().zip(&line[usize::from(line.len() > 1)..]).any(|(&from, &to)| gap(stroke, [from, to]) <= reach)
}

/// From a point to a segment.
pub(crate) fn distance(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let along = to - from;
    let share = if along == DVec2::ZERO { 0.0 } else { (point - from).dot(along) / along.length_squared() };
    point.distance(from + along * share.clamp(0.0, 1.0))
}

/// Between two segments.
pub(crate) fn gap(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    let parts = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
        let [first, second] = ends.map(|end| (to - from).perp_dot(end - from));
        first * second < 0.0
    };
    if parts(a, b) && parts(b, a) {
        return 0.0;
    }
    distance(a[0], b).min(distance(a[1], b)).min(distance(b[0], a)).min(distance(b[1], a))
}
