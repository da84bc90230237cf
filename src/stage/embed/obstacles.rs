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
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Obstacle {
    pub center: DVec2,
    pub size: DVec2,
    pub corner_radius: f64,
    /// Changes when the page has shifted it, as by scrolling, rather than that it has moved.
    pub footing: f64,
}

/// A page that scrolls as a whole moves nothing.
impl PartialEq for Obstacle {
    fn eq(&self, other: &Self) -> bool {
        (self.center, self.size, self.corner_radius) == (other.center, other.size, other.corner_radius)
    }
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

/// All in the world's units.
#[derive(Default)]
pub(crate) struct Obstacles {
    /// Where the page has them.
    wanted: Vec<Obstacle>,
    /// Where their walls stand, which is about a step behind while they move.
    placed: Vec<Obstacle>,
    /// The time of the world, and the camera, when the page was last measured.
    seen: Option<(f64, Camera)>,
    /// Whether they have moved since the step before this frame.
    are_moving: bool,
    wall_ids: Vec<u32>,
}

impl Obstacles {
    /// Takes in where the page has `obstacles`, which are in pixels. Returns whether that disturbs the world.
    ///
    /// The walls of one that moves travel there in the steps to come, and push and throw. Otherwise they are built anew.
    pub fn aim(&mut self, editor: &mut Editor, obstacles: &[Obstacle]) -> bool {
        let wanted: Vec<_> = obstacles.iter().map(|obstacle| obstacle.in_world(editor)).collect();
        let (standing, time, camera) = (self.standing_walls(editor), editor.session.world().time(), editor.camera());
        let (seen, are_whole) = (self.seen.replace((time, camera)), standing.len() == self.wall_ids.len());
        self.are_moving = wanted != self.wanted || (self.are_moving && seen.is_some_and(|(then, _)| then == time));
        let travels = |(from, to): (&Obstacle, &Obstacle)| {
            from.footing == to.footing
                && from.center.distance(to.center) * camera.scale < LEAP * camera.size.max_element()
                && from.walls().count() == to.walls().count()
        };
        let is_steady = are_whole && editor.playing && seen.is_some_and(|(_, then)| then == camera);
        let is_astray = wanted != self.placed || !are_whole;
        if is_astray
            && !(is_steady && wanted.len() == self.wanted.len() && self.wanted.iter().zip(&wanted).all(travels))
        {
            for id in standing {
                editor.edit_as(Author::Page, Edit::RemoveWall(id));
            }
            let walls = wanted.iter().flat_map(|obstacle| obstacle.walls());
            self.wall_ids = walls.filter_map(|wall| editor.edit_as(Author::Page, Edit::AddWall(wall))).collect();
            self.placed.clone_from(&wanted);
        }
        self.wanted = wanted;
        self.evict(editor) || is_astray
    }

    /// Sends the walls on their way through the step that is due, and returns whether any has a way to go.
    ///
    /// The step ends with them where the page had them as it began, so they keep the page's speed at any rate of frames.
    pub fn approach(&mut self, editor: &mut Editor) -> bool {
        if self.placed == self.wanted {
            return false;
        }
        let left = if self.are_moving { 1.0 - 1.0 / editor.clock.blend().max(1.0) } else { 0.0 };
        let toward = |from: DVec2, to: DVec2| to + (from - to) * left;
        for (&id, goal) in self.wall_ids.iter().zip(self.wanted.iter().flat_map(|obstacle| obstacle.walls())) {
            let ends =
                editor.session.world().walls.iter().find(|wall| wall.id == Some(id)).map(|wall| [wall.from, wall.to]);
            if let Some([from, to]) = ends.filter(|&ends| ends != [goal.from, goal.to]) {
                let wall = Wall { from: toward(from, goal.from), to: toward(to, goal.to), ..goal };
                editor.edit_as(Author::Page, Edit::SetWall(id, wall));
            }
        }
        for (placed, &wanted) in self.placed.iter_mut().zip(&self.wanted) {
            *placed = Obstacle {
                center: toward(placed.center, wanted.center),
                size: toward(placed.size, wanted.size),
                ..wanted
            };
        }
        true
    }

    /// A script may have removed some.
    fn standing_walls(&self, editor: &Editor) -> Vec<u32> {
        let world = editor.session.world();
        world.walls.iter().filter_map(|wall| wall.id).filter(|id| self.wall_ids.binary_search(id).is_ok()).collect()
    }

    /// Puts outside each ball and body that an obstacle has closed around, or that was born in one. Returns whether there
    /// was any.
    fn evict(&self, editor: &mut Editor) -> bool {
        let mut edits = Vec::new();
        let world = editor.session.world();
        let room = world.settings.bounds.map(|bounds| Rect { min: bounds.min, max: bounds.max });
        for (is_body, list) in [(false, &world.balls), (true, &world.bodies.centres)] {
            for (slot, &here) in list.position.iter().enumerate() {
                if let Some(&obstacle) = self.placed.iter().find(|obstacle| obstacle.contains(here))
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
        let were_any = !edits.is_empty();
        for edit in edits {
            editor.edit_as(Author::Page, edit);
        }
        were_any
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

    fn with_ball_at(x: f64, y: f64) -> Stage {
        let ball = format!(r#"{{"position": [{x}, {y}], "radius": 0.25, "restitution": 0}}"#);
        let mut stage = stage(&format!(r#"{BOX}, "gravity": [0, -9], "balls": [{ball}]"#));
        aim(&mut stage, &[TABLE]);
        stage
    }

    fn aim(stage: &mut Stage, obstacles: &[Obstacle]) {
        stage.obstacles.aim(&mut stage.editor, obstacles);
    }

    fn height_after_a_while(stage: &mut Stage) -> f64 {
        play(stage, 0.0, 120);
        stage.editor.session.world().balls.position[0].y
    }

    #[test]
    fn a_ball_rests_on_an_obstacle_until_it_is_gone() {
        let mut stage = with_ball_at(4.0, 5.0);
        assert!((height_after_a_while(&mut stage) - 2.25).abs() < 0.01);
        aim(&mut stage, &[]);
        stage.set_playing(false);
        assert!((height_after_a_while(&mut stage) - 0.25).abs() < 0.01);
    }

    #[test]
    fn a_ball_inside_leaves_by_the_nearest_side_that_has_room() {
        assert_eq!(with_ball_at(4.0, 0.3).editor.session.world().balls.position[0], dvec2(4.0, 2.25));
    }

    /// The top speed of a ball that lay on the table, as that is raised at 3 m/s for a fifth of a second.
    fn speed_in_a_lift(hertz: u32, playing: bool, footing: impl Fn(f64) -> f64) -> f64 {
        let (mut stage, mut top) = (with_ball_at(4.0, 2.25), 0.0_f64);
        for time in (0..=hertz / 5).map(|index| f64::from(index) / f64::from(hertz)) {
            stage.editor.playing = playing;
            aim(
                &mut stage,
                &[Obstacle { center: TABLE.center - dvec2(0.0, 300.0 * time), footing: footing(time), ..TABLE }],
            );
            play(&mut stage, time, 0);
            top = top.max(stage.editor.session.world().balls.velocity[0].y);
        }
        top
    }

    #[test]
    fn an_obstacle_that_moves_throws_at_its_own_speed_at_any_rate_of_frames() {
        for hertz in [25, 30, 60, 75, 144] {
            let speed = speed_in_a_lift(hertz, true, |_| 0.0);
            assert!((speed - 3.0).abs() < 0.01, "{speed} at {hertz} Hz");
        }
    }

    #[test]
    fn one_that_is_scrolled_or_put_in_place_does_not() {
        assert!(speed_in_a_lift(60, true, |time| time) < 0.5);
        assert!(speed_in_a_lift(60, false, |_| 0.0) < 0.5);
    }

    #[test]
    fn a_body_inside_is_put_outside() {
        let mut stage =
            stage(&format!(r#"{BOX}, "bodies": [{{"position": [4, 1.5], "shapes": [{{"box": [0.6, 0.8]}}]}}]"#));
        aim(&mut stage, &[TABLE]);
        assert!(stage.editor.session.world().body(0).unwrap().position.abs_diff_eq(dvec2(4.0, 2.5), 1e-12));
    }

    #[test]
    fn walls_that_were_cleared_come_back() {
        let mut stage = with_ball_at(4.0, 5.0);
        stage.editor.edit(Edit::Clear);
        aim(&mut stage, &[TABLE]);
        assert_eq!(stage.editor.session.world().walls.len(), 4 * QUARTER.len());
    }
}
