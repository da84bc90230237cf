//! Random sessions, held against a model that knows only what has been built.

use glam::{DVec2, dvec2};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::{
    editor::{selection::motion::Motion, world_settings::SettingChange},
    geometry::heading,
    kit::{act, mouse, rewind, stage, steps},
    model::{Ball, Joint, JointKind, Thing},
    render::camera::Rect,
    stage::{parcel::packing::Packing, state::Stage},
    world::{Edit, World},
};

const PIT: &str = r#""gravity": [0, -8], "bounds": {"min": [0, 0], "max": [8, 6]}, "view": {"boundsFollowWindow": true},
    "fills": [{"scatter": {"min": [0, 0], "max": [8, 1], "count": 6}, "ball": {"radius": 0.1}}]"#;
const ROOMS: [DVec2; 4] = [dvec2(800.0, 600.0), dvec2(390.0, 740.0), dvec2(844.0, 340.0), dvec2(1366.0, 715.0)];

#[derive(Clone, Debug, Default, PartialEq)]
struct Built {
    gravity: f64,
    walls: Vec<[DVec2; 2]>,
    emitters: Vec<DVec2>,
    /// The peg, and where the bob starts.
    pendulums: Vec<[DVec2; 2]>,
    /// Each has a name, and starts here.
    placed: Vec<DVec2>,
    /// Planks that are hinged to the world: the hinge, and where the plank's middle starts.
    levers: Vec<[DVec2; 2]>,
}

impl Built {
    fn in_world(world: &World) -> Self {
        let place = |id| world.ball(id).unwrap().position;
        Self {
            gravity: -world.settings.gravity.y,
            walls: world.walls().map(|wall| [wall.from, wall.to]).collect(),
            emitters: world.emitters().map(|emitter| emitter.position).collect(),
            pendulums: world.rods().map(|rod| [place(rod.a), place(rod.b)]).collect(),
            placed: world.balls().filter(|ball| ball.name.is_some()).map(|ball| ball.position).collect(),
            levers: world
                .joints()
                .map(|joint| [joint.fixing.unwrap().b, world.frame_of(Some(joint.a)).unwrap().origin])
                .collect(),
        }
    }

    /// What stays the same through a run.
    fn at_any_moment(mut self) -> Self {
        self.pendulums.iter_mut().chain(&mut self.levers).for_each(|[_, bob]| *bob = DVec2::ZERO);
        self.placed.fill(DVec2::ZERO);
        self
    }
}

struct Trial {
    stage: Stage,
    random: Pcg32,
    room: DVec2,
    built: Built,
    /// What was built before each edit that can be undone, and after each that can be redone.
    done: Vec<Built>,
    undone: Vec<Built>,
    /// At most this many of the steps for undo are throws, and resets that dropped them.
    plays: u32,
}

impl Trial {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn share(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / f64::from(u32::MAX)
    }

    /// Anywhere on the screen that no ball or body is.
    fn empty_spot(&mut self) -> DVec2 {
        loop {
            let pixel = self.stage.editor.camera().size * dvec2(self.share(), self.share());
            if self.stage.editor.grip_under(mouse(pixel.x, pixel.y, 0.0)).is_none() {
                return pixel;
            }
        }
    }

    /// Drags a tool across the screen, and returns the two ends.
    fn stroke(&mut self, tool: &str) -> [DVec2; 2] {
        self.stage.take_up(serde_json::from_value(json!({ "tool": tool })).unwrap());
        let camera = self.stage.editor.camera();
        let (from, to) = loop {
            let (from, to) = (self.empty_spot(), self.empty_spot());
            // Clear of what the tools would snap to.
            let world = self.stage.editor.session.world();
            let mut ends = world.walls().flat_map(|wall| [wall.from, wall.to]).map(|end| camera.project(end));
            if (to - from).abs().min_element() > 40.0 && ends.all(|end| end.distance(from).min(end.distance(to)) > 12.0)
            {
                break (from, to);
            }
        };
        self.stage.press(mouse(from.x, from.y, 0.0), false);
        self.stage.release(mouse(to.x, to.y, 1.0));
        [from, to].map(|pixel| camera.unproject(pixel))
    }

    fn build(&mut self) {
        self.done.push(self.built.clone());
        self.undone.clear();
        match self.below(10) {
            0 | 1 => {
                let ends = self.stroke("wall");
                self.built.walls.push(ends);
            }
            2 => {
                let ends = self.stroke("rod");
                self.built.pendulums.push(ends);
            }
            3 => {
                let [position, _] = self.stroke("emitter");
                self.built.emitters.push(position);
            }
            4 => {
                let position = self.stage.editor.camera().unproject(self.empty_spot());
                self.stage.set_playing(false);
                act(&mut self.stage, Edit::AddBall(Ball { name: Some("Placed".into()), ..Ball::new(position, 0.1) }));
                self.built.placed.push(position);
            }
            5 if !self.built.walls.is_empty() => {
                let index = self.below(self.built.walls.len());
                let id = self.stage.editor.session.start().walls[index].id.unwrap();
                act(&mut self.stage, Edit::RemoveWall(id));
                self.built.walls.remove(index);
            }
            7 | 8 => self.add_lever(),
            9 if !self.built.levers.is_empty() => self.move_lever(),
            _ => {
                // A setting cannot be changed to the value that it has, which in the past may be another.
                let taken = [self.built.gravity, -self.stage.editor.session.world().settings.gravity.y];
                self.built.gravity = [2.0, 4.0, 8.0].into_iter().find(|gravity| !taken.contains(gravity)).unwrap();
                self.stage.editor.act(|editor| SettingChange::Gravity(self.built.gravity).apply(editor));
            }
        }
    }

    /// A plank and then its hinge, which are two edits.
    fn add_lever(&mut self) {
        self.stage.set_playing(false);
        self.stroke("plank");
        let plank = self.stage.editor.session.world().bodies().last().unwrap();
        let at = plank.position + heading(plank.angle) * (0.25 * plank.shapes[0].rectangle.unwrap().x);
        self.done.push(self.built.clone());
        let hinge = Joint { at: Some(at), ..Joint::new(JointKind::Hinge, Thing::Body(plank.id.unwrap()), None) };
        act(&mut self.stage, Edit::AddJoint(hinge));
        self.built.levers.push([at, plank.position]);
    }

    /// It then starts as it stands, with its hinge moved along.
    fn move_lever(&mut self) {
        let (index, editor) = (self.below(self.built.levers.len()), &mut self.stage.editor);
        let plank = editor.session.start().joints().nth(index).unwrap().a;
        let shift = (editor.camera().center - self.built.levers[index][0]) * 0.25;
        editor.select([plank.into()]);
        editor.move_selection(|_| Motion::shifting(shift));
        self.built.levers[index] =
            [self.built.levers[index][0] + shift, editor.session.world().frame_of(Some(plank)).unwrap().origin];
    }

    /// Undoes or redoes. The model goes back or on by one edit, unless the step was one that only played.
    fn step_history(&mut self, is_undo: bool) {
        let identity = |stage: &Stage| (stage.editor.session.work().serial, stage.editor.session.work().revision);
        let before = identity(&self.stage);
        let (from, to) = if is_undo { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        if is_undo {
            self.stage.undo()
        } else {
            self.stage.redo()
        }
        if identity(&self.stage) != before {
            to.push(std::mem::replace(&mut self.built, from.pop().expect("there is an edit to go through")));
        } else {
            assert!(from.is_empty() || self.plays > 0, "nothing happened");
        }
    }

    fn resize(&mut self) {
        self.room = ROOMS[self.below(ROOMS.len())];
        let beside_panel = self.room * dvec2([1.0, 0.72][self.below(2)], 1.0);
        self.stage.editor.resize(beside_panel, self.room);
    }

    fn reload(&mut self) {
        let parcel: String = Packing::of(&mut self.stage.editor).collect();
        self.stage = stage(PIT);
        self.resize();
        self.stage.unpack(&parcel).unwrap();
        (self.done, self.undone) = Default::default();
    }

    fn share_link(&mut self) {
        let text = self.stage.editor.session.start().save();
        let received = World::load(&text).unwrap();
        assert_eq!((Built::in_world(&received), received.save()), (self.built.clone(), text));
    }

    fn do_something(&mut self) {
        let [earliest, latest] = self.stage.editor.session.span();
        match self.below(20) {
            0..=4 => self.build(),
            5..=8 => {
                self.stage.set_playing(true);
                let count = 1 + self.below(20) as u32;
                steps(&mut self.stage, count);
            }
            9 | 10 => {
                let time = earliest + (latest - earliest) * self.share();
                rewind(&mut self.stage, time);
            }
            11 | 12 => self.step_history(true),
            13 => self.step_history(false),
            14 => self.stage.reset(),
            15 => self.resize(),
            16 => self.share_link(),
            17 => {
                self.stage.set_playing(true);
                self.stroke("ball");
                self.plays += 1;
                self.undone.clear();
            }
            _ => match self.below(3) {
                0 => self.reload(),
                1 => self.stage.editor.framing.zoom(0.8, DVec2::ZERO),
                _ => {
                    let empty = Built { gravity: self.built.gravity, ..Built::default() };
                    self.done.push(std::mem::replace(&mut self.built, empty));
                    self.undone.clear();
                    self.stage.clear();
                }
            },
        }
        self.stage.compose();
    }

    fn check(&self) {
        let session = &self.stage.editor.session;
        assert_eq!(self.stage.editor.refusal, None);
        let (start, moment) = (session.start(), session.continued().unwrap_or_else(|| session.world().clone()));
        assert_eq!(Built::in_world(&start), self.built);
        assert_eq!(Built::in_world(&moment).at_any_moment(), self.built.clone().at_any_moment());
        for world in [start, moment] {
            let lengths: Vec<_> = world.rods().map(|rod| rod.length.unwrap()).collect();
            assert_eq!(lengths, self.built.pendulums.iter().map(|[peg, bob]| peg.distance(*bob)).collect::<Vec<_>>());
            let bounds = world.settings.bounds.unwrap();
            let size = bounds.max - bounds.min;
            assert!((size.x / size.y * self.room.y / self.room.x - 1.0).abs() < 1e-3, "{size} in {}", self.room);
            let roomy = Rect::around(bounds.min.midpoint(bounds.max), size * 1.003);
            let pegs = self.built.pendulums.iter().map(|[peg, _]| peg);
            assert!(pegs.chain(&self.built.emitters).chain(&self.built.placed).all(|&place| roomy.contains(place)));
        }
    }
}

#[test]
fn nothing_built_is_ever_missing_or_bent() {
    for seed in 0..std::env::var("SEEDS").map_or(60, |seeds| seeds.parse().unwrap()) {
        println!("seed {seed}");
        let (random, built) = (Pcg32::seed_from_u64(seed), Built { gravity: 8.0, ..Built::default() });
        let mut trial =
            Trial { stage: stage(PIT), random, room: ROOMS[0], built, done: vec![], undone: vec![], plays: 0 };
        for _ in 0..120 {
            trial.do_something();
            trial.check();
        }
    }
}
