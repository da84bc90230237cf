//! What lies under the pointer, or along its stroke.

use glam::DVec2;

use super::{bench::Bench, moment::Moment, picture::markers, tools::Pointer};

/// By how many pixels a mouse, and a finger, may miss a line.
const SLACK: [f64; 2] = [6.0, 14.0];

/// Something in the world, by its id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Thing {
    Emitter(u32),
    Wall(u32),
    Spring(u32),
    Rod(u32),
    Ball(u32),
}

impl Bench {
    /// An emitter comes first, as there is mostly a ball in its mouth; then a ball, which hides what is behind it.
    pub fn thing_under(&self, pointer: Pointer) -> Option<Thing> {
        let fixture = self.fixtures_along([pointer.pixel; 2], SLACK[usize::from(pointer.coarse)]).first().copied();
        let ball = self.ball_under(pointer).map(|(id, _)| Thing::Ball(id));
        fixture.filter(|thing| matches!(thing, Thing::Emitter(_))).or(ball).or(fixture)
    }

    /// All within `reach` of `stroke`, both in pixels. Balls come last.
    pub fn things_along(&self, stroke: [DVec2; 2], reach: f64) -> Vec<Thing> {
        let mut things = self.fixtures_along(stroke, reach);
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, stroke) = (Moment::new(&world, self.clock.blend()), stroke.map(|end| camera.unproject(end)));
        let is_touched = |&slot: &usize| {
            let on_this_side = stroke[1] + moment.period.shortest(moment.position(slot) - stroke[1]);
            distance(on_this_side, stroke) <= reach / camera.scale + world.balls.radius[slot]
        };
        things.extend((0..world.count()).filter(is_touched).map(|slot| Thing::Ball(world.balls.id[slot])));
        things
    }

    fn fixtures_along(&self, stroke: [DVec2; 2], reach: f64) -> Vec<Thing> {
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
        (emitters.filter_map(|emitter| emitter.id.map(Thing::Emitter)))
            .chain(walls.filter_map(|wall| wall.id.map(Thing::Wall)))
            .chain(springs.map(|spring| Thing::Spring(spring.id)))
            .chain(rods.map(|rod| Thing::Rod(rod.id)))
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
