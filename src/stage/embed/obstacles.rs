//! Boxes on the screen that balls and bodies cannot enter. Each is a ring of hidden walls.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, dvec2};

use crate::{
    editor::{session::Author, state::Editor},
    model::{Ball, Body, Wall},
    render::camera::{Camera, Rect},
    world::Edit,
};

/// Unit vectors round a quarter of a circle, 30° apart. Walls between them stray by 3% of the radius.
const QUARTER: [DVec2; 4] = [DVec2::X, dvec2(0.866, 0.5), dvec2(0.5, 0.866), DVec2::Y];
/// An obstacle that goes further than this share of the screen in one frame has jumped, and throws nothing.
const LEAP: f64 = 0.25;

/// A box with round corners, as the page lays it out.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Obstacle {
    pub center: DVec2,
    pub size: DVec2,
    pub corner_radius: f64,
    /// Changes when the page has shifted it, as by scrolling, rather than that it has moved.
    pub footing: f64,
}

impl Obstacle {
    /// From pixels to the world's units.
    fn in_world(self, editor: &Editor) -> Self {
        let camera = editor.camera();
        let corner_radius = self.corner_radius.min(self.size.min_element() / 2.0) / camera.scale;
        Self { center: camera.unproject(self.center), size: self.size / camera.scale, corner_radius, ..self }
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

    fn walls(self) -> impl Iterator<Item = Wall> {
        let outline = self.outline();
        let mut from = outline[outline.len() - 1];
        let walls = outline.into_iter().map(move |to| Wall {
            from: std::mem::replace(&mut from, to),
            to,
            hidden: true,
            ..Wall::default()
        });
        walls.filter(|wall| wall.from != wall.to)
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
    /// Where they were after the latest step, which is where their walls set out from in the next.
    stood: Vec<Obstacle>,
    /// The time of the world, and the camera, when they were placed.
    seen: Option<(f64, Camera)>,
    wall_ids: Vec<u32>,
}

impl Obstacles {
    /// Moves the walls to `obstacles`, which are in pixels. A world whose obstacles stay put is left asleep.
    ///
    /// Walls that are moved push and throw. Those that are built anew are simply there.
    pub fn place(&mut self, editor: &mut Editor, obstacles: &[Obstacle]) {
        let wanted: Vec<_> = obstacles.iter().map(|obstacle| obstacle.in_world(editor)).collect();
        let (standing, time, camera) = (self.standing_walls(editor), editor.session.world().time(), editor.camera());
        let seen = self.seen.replace((time, camera));
        if seen.is_none_or(|(then, _)| then != time) {
            self.stood.clone_from(&self.placed);
        }
        let are_whole = standing.len() == self.wall_ids.len();
        if wanted != self.placed || !are_whole {
            let travels = |(from, to): (&Obstacle, &Obstacle)| {
                from.footing == to.footing
                    && from.center.distance(to.center) * camera.scale < LEAP * camera.size.max_element()
                    && from.walls().count() == to.walls().count()
            };
            let is_steady = are_whole && editor.playing && seen.is_some_and(|(_, then)| then == camera);
            let moves = is_steady && wanted.len() == self.stood.len() && self.stood.iter().zip(&wanted).all(travels);
            let walls = wanted.iter().flat_map(|obstacle| obstacle.walls());
            if moves {
                for (id, wall) in standing.into_iter().zip(walls) {
                    editor.edit_as(Author::Page, Edit::SetWall(id, wall));
                }
            } else {
                for id in standing {
                    editor.edit_as(Author::Page, Edit::RemoveWall(id));
                }
                self.wall_ids = walls.filter_map(|wall| editor.edit_as(Author::Page, Edit::AddWall(wall))).collect();
                self.stood.clone_from(&wanted);
            }
            self.placed = wanted;
        }
        self.evict(editor);
    }

    /// A script may have removed some.
    fn standing_walls(&self, editor: &Editor) -> Vec<u32> {
        let world = editor.session.world();
        world.walls.iter().filter_map(|wall| wall.id).filter(|id| self.wall_ids.binary_search(id).is_ok()).collect()
    }

    /// Puts outside each ball and body that an obstacle has closed around, or that was born in one.
    fn evict(&self, editor: &mut Editor) {
        let mut edits = Vec::new();
        let world = editor.session.world();
        let room = world.settings.bounds.map(|bounds| Rect { min: bounds.min, max: bounds.max });
        for (is_body, list) in [(false, &world.balls), (true, &world.bodies.centres)] {
            for (slot, &here) in list.position.iter().enumerate() {
                let mut obstacles = self.placed.iter().zip(&self.stood);
                if let Some((&obstacle, _)) = obstacles.find(|(to, from)| to.contains(here) && from.contains(here))
                    && !list.is_pinned(slot)
                    && let Some(there) = self.way_out(obstacle, here, list.radius[slot], room)
                {
                    let id = list.id[slot];
                    edits.extend(match is_body {
                        false => world.ball(id).map(|ball| Edit::SetBall(id, Ball { position: there, ..ball })),
                        true => world
                            .body(id)
                            .map(|body| Edit::SetBody(id, Body { position: body.position + there - here, ..body })),
                    });
                }
            }
        }
        drop(world);
        for edit in edits {
            editor.edit_as(Author::Page, edit);
        }
    }

    /// The nearest place beside `obstacle` that is within `room` and in no other.
    fn way_out(&self, obstacle: Obstacle, here: DVec2, radius: f64, room: Option<Rect>) -> Option<DVec2> {
        let Rect { min, max } = Rect::around(obstacle.center, obstacle.size + 2.0 * radius);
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
    const TABLE: Obstacle =
        Obstacle { center: dvec2(400.0, 500.0), size: dvec2(400.0, 200.0), corner_radius: 20.0, footing: 0.0 };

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

    /// The speed of a ball that lay on the table, once that has been raised at 3 m/s for six steps.
    fn speed_after_a_lift(playing: bool, footing: impl Fn(f64) -> f64) -> f64 {
        let (mut stage, mut obstacles) = with_ball_at(4.0, 2.25);
        stage.set_playing(playing);
        for step in (1..=6).map(f64::from) {
            let raised = Obstacle { center: TABLE.center - dvec2(0.0, 5.0 * step), footing: footing(step), ..TABLE };
            obstacles.place(&mut stage.editor, &[raised]);
            stage.editor.step();
        }
        stage.editor.session.world().balls.velocity[0].y
    }

    #[test]
    fn an_obstacle_that_moves_throws_but_one_that_is_scrolled_or_put_in_place_does_not() {
        assert!((speed_after_a_lift(true, |_| 0.0) - 3.0).abs() < 0.01);
        assert!(speed_after_a_lift(true, |step| step) < 0.5);
        assert!(speed_after_a_lift(false, |_| 0.0) < 0.5);
    }

    #[test]
    fn a_body_inside_is_put_outside() {
        let mut stage =
            stage(&format!(r#"{BOX}, "bodies": [{{"position": [4, 1.5], "shapes": [{{"box": [0.6, 0.8]}}]}}]"#));
        Obstacles::default().place(&mut stage.editor, &[TABLE]);
        assert!(stage.editor.session.world().body(0).unwrap().position.abs_diff_eq(dvec2(4.0, 2.5), 1e-12));
    }

    #[test]
    fn walls_that_were_cleared_come_back() {
        let (mut stage, mut obstacles) = with_ball_at(4.0, 5.0);
        stage.editor.edit(Edit::Clear);
        obstacles.place(&mut stage.editor, &[TABLE]);
        assert_eq!(stage.editor.session.world().walls.len(), 4 * QUARTER.len());
    }
}
