//! Boxes on the screen that balls cannot enter. Each is a ring of hidden walls.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, dvec2};

use crate::{
    editor::{session::Author, state::Editor},
    model::{Ball, Wall},
    render::camera::Rect,
    world::Edit,
};

/// Unit vectors round a quarter of a circle, 30° apart. Walls between them stray by 3% of the radius.
const QUARTER: [DVec2; 4] = [DVec2::X, dvec2(0.866, 0.5), dvec2(0.5, 0.866), DVec2::Y];

/// A box with round corners, as the page lays it out.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Obstacle {
    pub center: DVec2,
    pub size: DVec2,
    pub corner_radius: f64,
}

impl Obstacle {
    /// From pixels to the world's units.
    fn in_world(self, editor: &Editor) -> Self {
        let camera = editor.camera();
        let corner_radius = self.corner_radius.min(self.size.min_element() / 2.0) / camera.scale;
        Self { center: camera.unproject(self.center), size: self.size / camera.scale, corner_radius }
    }

    /// Counter-clockwise.
    fn outline(self) -> Vec<DVec2> {
        let (mut points, mut facing) = (Vec::new(), DVec2::X);
        for _ in 0..4 {
            let corner = self.center + (facing + facing.perp()) * (self.size / 2.0 - self.corner_radius);
            for direction in QUARTER {
                points.push(corner + facing.rotate(direction) * self.corner_radius);
            }
            facing = facing.perp();
        }
        points
    }

    fn contains(self, point: DVec2) -> bool {
        let past_corner = (point - self.center).abs() - (self.size / 2.0 - self.corner_radius);
        past_corner.max(DVec2::ZERO).length() <= self.corner_radius
    }
}

#[derive(Default)]
pub(crate) struct Obstacles {
    /// In the world's units.
    placed: Vec<Obstacle>,
    wall_ids: Vec<u32>,
}

impl Obstacles {
    /// Moves the walls to `obstacles`, which are in pixels. A world whose obstacles stay put is left asleep.
    pub fn place(&mut self, editor: &mut Editor, obstacles: &[Obstacle]) {
        let wanted: Vec<_> = obstacles.iter().map(|obstacle| obstacle.in_world(editor)).collect();
        let standing = self.standing_walls(editor);
        if wanted != self.placed || standing.len() != self.wall_ids.len() {
            for id in standing {
                editor.edit_as(Author::Page, Edit::RemoveWall(id));
            }
            self.placed = wanted;
            self.build_walls(editor);
        }
        self.evict(editor);
    }

    fn build_walls(&mut self, editor: &mut Editor) {
        self.wall_ids.clear();
        for obstacle in &self.placed {
            let outline = obstacle.outline();
            let mut from = outline[outline.len() - 1];
            for to in outline {
                if from != to {
                    self.wall_ids.extend(
                        editor.edit_as(Author::Page, Edit::AddWall(Wall { from, to, hidden: true, ..Wall::default() })),
                    );
                }
                from = to;
            }
        }
    }

    /// A script may have removed some.
    fn standing_walls(&self, editor: &Editor) -> Vec<u32> {
        let world = editor.session.world();
        world.walls.iter().filter_map(|wall| wall.id).filter(|id| self.wall_ids.binary_search(id).is_ok()).collect()
    }

    /// Puts outside each ball that an obstacle has closed around, or that was born in one.
    fn evict(&self, editor: &mut Editor) {
        for &obstacle in &self.placed {
            let count = editor.session.world().count();
            for slot in 0..count {
                let world = editor.session.world();
                if world.balls.inverse_mass[slot] == 0.0 || !obstacle.contains(world.balls.position[slot]) {
                    continue;
                }
                let id = world.balls.id[slot];
                let Some(ball) = world.ball(id) else { continue };
                let room = world.settings.bounds.map(|bounds| Rect { min: bounds.min, max: bounds.max });
                drop(world);
                if let Some(position) = self.way_out(obstacle, &ball, room) {
                    editor.edit_as(Author::Page, Edit::SetBall(id, Ball { position, ..ball }));
                }
            }
        }
    }

    /// The nearest place beside `obstacle` that is within `room` and in no other.
    fn way_out(&self, obstacle: Obstacle, ball: &Ball, room: Option<Rect>) -> Option<DVec2> {
        let (here, Rect { min, max }) =
            (ball.position, Rect::around(obstacle.center, obstacle.size + 2.0 * ball.radius));
        let is_free = |place: &DVec2| {
            room.is_none_or(|room| place.cmpgt(room.min).all() && place.cmplt(room.max).all())
                && !self.placed.iter().any(|other| other.contains(*place))
        };
        let ways = [here.with_y(max.y), here.with_x(min.x), here.with_x(max.x), here.with_y(min.y)];
        ways.into_iter().filter(is_free).min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        kit::{BOX, play, stage},
        stage::state::Stage,
    };

    /// From (2, 0) to (6, 2), on the floor of the box.
    const TABLE: Obstacle = Obstacle { center: dvec2(400.0, 500.0), size: dvec2(400.0, 200.0), corner_radius: 20.0 };

    fn with_ball_at(x: f64, y: f64) -> (Stage, Obstacles) {
        let ball = format!(r#"{{"position": [{x}, {y}], "radius": 0.25, "restitution": 0}}"#);
        let (mut stage, mut obstacles) =
            (stage(&format!(r#"{BOX}, "gravity": [0, -9], "balls": [{ball}]"#)), Obstacles::default());
        obstacles.place(&mut stage.editor, &[TABLE]);
        (stage, obstacles)
    }

    fn height_after_a_while(stage: &mut Stage) -> f64 {
        play(stage, 0.0, 120);
        stage.editor.session.world().balls.position[0].y
    }

    #[test]
    fn a_ball_rests_on_an_obstacle_until_it_is_gone() {
        let (mut stage, mut obstacles) = with_ball_at(4.0, 5.0);
        assert!((height_after_a_while(&mut stage) - 2.25).abs() < 0.01);
        obstacles.place(&mut stage.editor, &[]);
        stage.set_playing(false);
        assert!((height_after_a_while(&mut stage) - 0.25).abs() < 0.01);
    }

    #[test]
    fn a_ball_inside_leaves_by_the_nearest_side_that_has_room() {
        let (stage, _) = with_ball_at(4.0, 0.3);
        assert_eq!(stage.editor.session.world().balls.position[0], dvec2(4.0, 2.25));
    }

    #[test]
    fn walls_that_were_cleared_come_back() {
        let (mut stage, mut obstacles) = with_ball_at(4.0, 5.0);
        stage.editor.edit(Edit::Clear);
        obstacles.place(&mut stage.editor, &[TABLE]);
        assert_eq!(stage.editor.session.world().walls.len(), 4 * QUARTER.len());
    }
}
