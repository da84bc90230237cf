//! The paths that balls and loose bodies have lately taken.

use std::collections::VecDeque;

use glam::DVec2;

use super::{moment::Moment, pen::Pen};
use crate::{balls::Balls, world::World};

/// In a larger crowd, only an even sample leaves trails.
const MOST_TRAILS: usize = 1000;
/// The points of all trails together, which bounds the cost of drawing them.
const MOST_POINTS: usize = 8000;
/// How many steps a point lasts.
const LIFE: u64 = 600;
/// The least gap between points, and the most width of a trail, in pixels.
const SPACING: f64 = 5.0;
const WIDTH: f64 = 2.5;

#[derive(Clone, Default)]
#[cfg_attr(feature = "sandbox", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Trails {
    /// Those of balls by ascending id, and then those of bodies.
    trails: Vec<Trail>,
    steps: u64,
}

#[derive(Clone)]
#[cfg_attr(feature = "sandbox", derive(serde::Serialize, serde::Deserialize))]
struct Trail {
    #[cfg_attr(feature = "sandbox", serde(default))]
    of_body: bool,
    id: u32,
    /// Where the ball was after the step before.
    head: DVec2,
    points: VecDeque<Point>,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "sandbox", derive(serde::Serialize, serde::Deserialize))]
struct Point {
    position: DVec2,
    step: u64,
    /// Whether the ball came here from the point before by moving, and not by a jump.
    joined: bool,
}

impl Trails {
    /// Follows a step of `world`, on a screen where a pixel is `pixel` long.
    pub fn extend(&mut self, world: &World, pixel: f64) {
        self.steps += 1;
        self.enlist(world);
        let step = self.steps;
        let longest = MOST_POINTS / self.trails.len().max(1);
        self.trails.retain_mut(|Trail { of_body, id, head, points }| {
            let balls = centres(world, *of_body);
            let Some(slot) = balls.slot(*id) else { return false };
            // The ball is drawn between `previous` and its position, so a point at the latter would run ahead of it.
            let (position, previous) = (balls.position[slot], balls.previous[slot]);
            let last = points.back().map(|point| point.position);
            let joined = std::mem::replace(head, position) == previous;
            if !joined || last.is_none_or(|last| last.distance(previous) >= SPACING * pixel) {
                points.push_back(Point { position: previous, step, joined });
            }
            while points.len() > longest || points.front().is_some_and(|point| point.step + LIFE < step) {
                points.pop_front();
            }
            true
        });
    }

    fn enlist(&mut self, world: &World) {
        let stride = (world.balls.len() + world.bodies.len()).div_ceil(MOST_TRAILS).max(1);
        for of_body in [false, true] {
            let list = centres(world, of_body);
            for slot in list.slots_by_id().step_by(stride).filter(|&slot| !(of_body && list.is_pinned(slot))) {
                let id = list.id[slot];
                if self.trails.len() < MOST_TRAILS
                    && let Err(place) =
                        self.trails.binary_search_by_key(&(of_body, id), |trail| (trail.of_body, trail.id))
                {
                    self.trails.insert(place, Trail { of_body, id, head: DVec2::NAN, points: VecDeque::new() });
                }
            }
        }
    }

    /// Whether none is left to fade away.
    pub fn are_spent(&self) -> bool {
        self.trails.iter().all(|trail| trail.points.len() <= 1)
    }

    /// A trail tapers towards its tail. Fading would show beads where its segments overlap.
    pub fn draw(&self, moment: Moment, pen: &mut Pen) {
        for trail in &self.trails {
            let balls = centres(moment.world, trail.of_body);
            let (Some(slot), Some(last)) = (balls.slot(trail.id), trail.points.back()) else { continue };
            let color = moment.color(balls, slot);
            let position = if trail.of_body { moment.pose(slot).0 } else { moment.position(slot) };
            let widest = (2.0 * balls.radius[slot] * pen.camera.scale).clamp(1.0, WIDTH);
            let joined = trail.head == balls.position[slot];
            let ends = trail.points.iter().copied().skip(1).chain([Point { position, joined, ..*last }]);
            for (index, (from, to)) in trail.points.iter().zip(ends).enumerate().filter(|(_, (_, to))| to.joined) {
                pen.line(from.position, to.position, widest * (index + 1) as f64 / trail.points.len() as f64, color);
            }
        }
    }
}

fn centres(world: &World, of_bodies: bool) -> &Balls {
    if of_bodies { &world.bodies.centres } else { &world.balls }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        kit::{play, stage},
        render::marks::Shape,
    };

    fn trail_lengths(keys: &str) -> Vec<f32> {
        let mut stage = stage(&format!(r#""view": {{"trails": true, "min": [0, 0], "max": [8, 6]}}, {keys}"#));
        play(&mut stage, 0.0, 60);
        let color = stage.editor.session.world().color(0);
        let trail = stage.compose().under.iter().filter(|mark| mark.color == color);
        let length = |shape| if let Shape::Line { from, to, .. } = shape { from.distance(to) } else { 0.0 };
        trail.map(|mark| length(mark.shape)).collect()
    }

    #[test]
    fn a_trail_is_as_long_as_the_path_taken() {
        let lengths = trail_lengths(r#""balls": [{"position": [1, 3], "velocity": [4, 0], "radius": 0.1}]"#);
        assert!((lengths.iter().sum::<f32>() - 400.0).abs() < 0.01);
    }

    #[test]
    fn a_trail_breaks_where_its_ball_jumps() {
        for edges in ["wrap", "respawn"] {
            let lengths = trail_lengths(&format!(
                r#""bounds": {{"min": [0, 0], "max": [8, 6], "edges": "{edges}"}},
                "balls": [{{"position": [6, 3], "velocity": [6, 0], "radius": 0.1}}]"#
            ));
            assert!(lengths.len() > 40 && lengths.iter().all(|&length| length < 10.01), "{edges}: {lengths:?}");
        }
    }

    #[test]
    fn the_trails_of_a_crowd_stay_within_their_budget() {
        let balls: Vec<_> =
            (0..3000).map(|i| format!(r#"{{"position": [{i}, 0], "velocity": [0, 9], "radius": 0.1}}"#)).collect();
        let mut world = crate::kit::world(&format!(r#""balls": [{}]"#, balls.join(",")));
        let mut trails = Trails::default();
        for _ in 0..20 {
            world.step();
            trails.extend(&world, 0.001);
        }
        assert_eq!(trails.trails.iter().map(|trail| trail.points.len()).sum::<usize>(), MOST_POINTS);
    }
}
