//! What lies under the pointer, or along its stroke.

use glam::DVec2;

use super::{pointer::Pointer, state::Editor};
use crate::part::{Kind, PartId};
use crate::render::{markers, moment::Moment};

/// By how many pixels a mouse, and a finger, may miss a line.
const SLACK: [f64; 2] = [6.0, 14.0];

impl Editor {
    /// An emitter comes first, as there is mostly a ball in its mouth; then a ball, which hides what is behind it.
    pub fn part_under(&self, pointer: Pointer) -> Option<PartId> {
        let fixture = self.fixtures_along([pointer.pixel; 2], SLACK[usize::from(pointer.coarse)]).first().copied();
        let ball = self.ball_under(pointer).map(|(id, _)| Kind::Ball.with(id));
        fixture.filter(|part| part.kind == Kind::Emitter).or(ball).or(fixture)
    }

    /// All within `reach` of `stroke`, both in pixels. Balls come last.
    pub fn parts_along(&self, stroke: [DVec2; 2], reach: f64) -> Vec<PartId> {
        let mut parts = self.fixtures_along(stroke, reach);
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, stroke) = (Moment::new(&world, self.clock.blend()), stroke.map(|end| camera.unproject(end)));
        let is_touched = |&slot: &usize| {
            let on_this_side = stroke[1] + moment.period.shortest(moment.position(slot) - stroke[1]);
            distance(on_this_side, stroke) <= reach / camera.scale + world.balls.radius[slot]
        };
        parts.extend((0..world.count()).filter(is_touched).map(|slot| Kind::Ball.with(world.balls.id[slot])));
        parts
    }

    fn fixtures_along(&self, stroke: [DVec2; 2], reach: f64) -> Vec<PartId> {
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
        (emitters.filter_map(|emitter| emitter.id.map(|id| Kind::Emitter.with(id))))
            .chain(walls.filter_map(|wall| wall.id.map(|id| Kind::Wall.with(id))))
            .chain(springs.map(|spring| Kind::Spring.with(spring.id)))
            .chain(rods.map(|rod| Kind::Rod.with(rod.id)))
            .collect()
    }
}

/// From a point to a segment.
fn distance(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let along = to - from;
    let share = if along == DVec2::ZERO { 0.0 } else { (point - from).dot(along) / along.length_squared() };
    point.distance(from + along * share.clamp(0.0, 1.0))
}

/// Between two segments.
fn gap(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    let parts = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
        let [first, second] = ends.map(|end| (to - from).perp_dot(end - from));
        first * second < 0.0
    };
    if parts(a, b) && parts(b, a) {
        return 0.0;
    }
    distance(a[0], b).min(distance(a[1], b)).min(distance(b[0], a)).min(distance(b[1], a))
}
