//! What a tool works on: the running world, and the way it is seen.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{
    clock::Clock,
    pointer::Pointer,
    room,
    session::{Author, Occasion, Session},
    template::{Order, Template},
};
#[cfg(feature = "sandbox")]
use super::{linkage::Linkage, motor::Pace, snapping::Modifiers};
#[cfg(feature = "sandbox")]
use crate::part::PartId;
use crate::{
    bodies::Joined,
    model::{Ball, SceneError, Thing},
    render::{
        camera::{Camera, Rect},
        framing::Framing,
        moment::Moment,
        trails::Trails,
    },
    space::Period,
    world::{Edit, World},
};

/// Unless a scene names its speed, a `dt` in this range is taken to be in seconds and plays in real time. Any other
/// plays at the usual count of steps a second.
const REAL_TIME_STEPS: RangeInclusive<f64> = 0.001..=0.1;
const USUAL_STEP_RATE: f64 = 60.0;
/// By how many pixels a finger may miss a ball.
const FINGER_SLACK: f64 = 4.0;
/// A body is at least this easy to hit, however thin it is.
const BODY_SLACK: f64 = 3.0;
/// Up to this many loose balls are each worth keeping out from behind a panel.
const FEW_BALLS: usize = 10;
/// The margin around what is kept out from behind a panel, over its size.
const FOCUS_MARGIN: f64 = 0.1;

pub(crate) struct Editor {
    pub session: Session,
    pub framing: Framing,
    /// Empty unless the view asks for them.
    pub trails: Trails,
    pub clock: Clock,
    pub template: Template,
    pub playing: bool,
    /// How many times faster than its own pace the scene plays.
    pub speed: f64,
    /// The id of the ball last touched or made.
    pub chosen: Option<u32>,
    /// In order. One may be missing at this moment of the run.
    #[cfg(feature = "sandbox")]
    pub selection: Vec<PartId>,
    /// By keys, and by the tool's options.
    #[cfg(feature = "sandbox")]
    pub held: Modifiers,
    #[cfg(feature = "sandbox")]
    pub latched: Modifiers,
    /// Why the latest edit was refused, until the user has been told.
    pub refusal: Option<SceneError>,
}

impl Editor {
    pub fn new(world: World) -> Self {
        let mut framing = Framing::new(&world, DVec2::ONE);
        framing.follow_as_written(&world);
        Self {
            framing,
            trails: Trails::default(),
            clock: Clock::default(),
            template: Template::new(&world, Order::default()),
            playing: false,
            speed: 1.0,
            chosen: None,
            #[cfg(feature = "sandbox")]
            selection: Vec::new(),
            #[cfg(feature = "sandbox")]
            held: Modifiers::default(),
            #[cfg(feature = "sandbox")]
            latched: Modifiers::default(),
            refusal: None,
            session: Session::new(world),
        }
    }

    /// To be called when the session has taken up another scene.
    pub fn begin_scene(&mut self) {
        let world = self.session.world();
        self.framing.fit(&world);
        self.framing.follow_as_written(&world);
        self.template = Template::new(&world, self.template.order);
        drop(world);
        (self.trails, self.chosen, self.speed) = (Trails::default(), None, 1.0);
        #[cfg(feature = "sandbox")]
        self.selection.clear();
        self.clock.stop();
        self.frame_box();
    }

    /// Sizes are in pixels. The screen may be only a part of the room.
    pub fn resize(&mut self, screen: DVec2, room: DVec2) {
        let (screen, room) = (screen.max(DVec2::ONE), Some(room).filter(|room| room.min_element() >= 1.0));
        self.framing.resize(screen, room.unwrap_or(screen));
        self.session.set_room(room);
        self.frame_box();
    }

    /// Keeps the camera on a box that follows the window, which another moment of the run may have had otherwise.
    pub fn track_box(&mut self) {
        if room::following_box(&self.session.world()).is_some_and(|now| now != self.framing.home) {
            self.frame_box();
        }
    }

    fn frame_box(&mut self) {
        let world = self.session.world();
        if let Some(home) = room::following_box(&world) {
            self.framing.set_box(home, if cfg!(feature = "sandbox") { focus(&world) } else { Some(home) });
        }
    }

    pub fn camera(&self) -> Camera {
        self.framing.camera
    }

    pub fn step(&mut self) {
        // Slow motion does not shorten the timeline's reach.
        if self.session.step(1.0 / (self.steps_per_second() * self.speed.max(1.0))) {
            self.playing = false;
        }
        let world = self.session.world();
        if world.about().view.trails {
            self.trails.extend(&world, 1.0 / self.camera().scale);
        }
    }

    /// Makes an edit for the user, and returns the id of what it added.
    pub fn edit(&mut self, edit: Edit) -> Option<u32> {
        self.edit_as(Author::User, edit)
    }

    pub fn edit_as(&mut self, author: Author, edit: Edit) -> Option<u32> {
        let outcome = self.try_edit(author, !self.playing, edit);
        self.noting_refusal(outcome)
    }

    fn noting_refusal(&mut self, outcome: Result<Option<u32>, SceneError>) -> Option<u32> {
        outcome.unwrap_or_else(|refusal| {
            self.refusal = Some(refusal);
            None
        })
    }

    /// With `placing`, a loose ball that is added or changed belongs to the work.
    pub fn try_edit(&mut self, author: Author, placing: bool, edit: Edit) -> Result<Option<u32>, SceneError> {
        // A wall or an edge that the user puts somewhere is simply there. Only `sweep` has it travel.
        let is_put = author == Author::User && matches!(edit, Edit::SetWall(..) | Edit::Settings(_));
        let added = self.pass_on(author, placing, edit)?;
        if cfg!(feature = "sandbox") && is_put {
            self.pass_on(Author::Page, false, Edit::Place)?;
        }
        Ok(added)
    }

    fn pass_on(&mut self, author: Author, placing: bool, edit: Edit) -> Result<Option<u32>, SceneError> {
        let (seen, had_trails) = (self.camera().seen(), self.session.world().about().view.trails);
        let added = self.session.edit(Occasion { author, placing, seen }, edit)?;
        let world = self.session.world();
        if had_trails != world.about().view.trails {
            self.trails = Trails::default();
        }
        let grown = room::following_box(&world).filter(|&now| now != self.framing.home && seen.within(now) == seen);
        if let Some(grown) = grown.filter(|_| author == Author::User) {
            self.framing.grow_box(grown);
        }
        Ok(added)
    }

    /// One of the material that the user has asked for.
    pub fn new_ball(&self, position: DVec2, radius: f64) -> Ball {
        self.template.ball(self.session.stuff(), position, radius)
    }

    /// At the scene's own pace.
    pub fn steps_per_second(&self) -> f64 {
        let world = self.session.world();
        let dt = world.settings.dt;
        let speed = world.about().view.speed.or(REAL_TIME_STEPS.contains(&dt).then_some(1.0));
        speed.map_or(USUAL_STEP_RATE, |speed| speed / dt)
    }

    /// The simulated time that passes in a real second, at the scene's own pace.
    pub fn second(&self) -> f64 {
        self.session.world().settings.dt * self.steps_per_second()
    }

    /// The velocity of what is seen to cover `pixels` in a second.
    pub fn velocity_of(&self, pixels: DVec2) -> DVec2 {
        self.camera().unproject_offset(pixels) / self.second()
    }

    /// Puts a ball's centre, or `grip` in a body's frame, at `target`, without a step. In the sandbox, its rods and
    /// joints hold.
    pub fn move_thing(&mut self, thing: Thing, grip: DVec2, target: DVec2) {
        let world = self.session.world();
        #[cfg(feature = "sandbox")]
        let edits = Linkage::of(&world, thing).and_then(|linkage| Some(linkage.dragged(grip, target)?.edits(&world)));
        #[cfg(not(feature = "sandbox"))]
        let edits = match thing {
            Thing::Ball(id) => world.ball(id).map(|ball| [Edit::SetBall(id, Ball { position: target, ..ball })]),
            Thing::Body(id) => world.body(id).map(|mut body| {
                body.position = target - crate::geometry::heading(body.angle).rotate(grip);
                [Edit::SetBody(id, body)]
            }),
        };
        drop(world);
        for edit in edits.into_iter().flatten() {
            let outcome = self.try_edit(Author::User, true, edit);
            self.noting_refusal(outcome);
        }
    }

    pub fn has_ship(&self) -> bool {
        Moment::new(&self.session.world(), 1.0).ships().next().is_some()
    }

    /// Whether the arrow keys work a ship or a motor.
    pub fn is_steerable(&self) -> bool {
        let is_keyed = |joined: &Joined| joined.joint.motor.is_some_and(|motor| motor.keys.is_some());
        self.has_ship() || self.session.world().joints.list.iter().any(is_keyed)
    }

    /// The id of each body under the pointer, the topmost last, and the pointer's place in its frame.
    pub fn bodies_under(&self, pointer: Pointer) -> Vec<(u32, DVec2)> {
        let (world, camera) = (self.session.world(), self.camera());
        let (bodies, period) = (&world.bodies, Period::of(world.settings.bounds.as_ref()));
        let slack = (BODY_SLACK + if pointer.coarse { FINGER_SLACK } else { 0.0 }) / camera.scale;
        let (mut found, mut pinned) = (Vec::new(), 0);
        for slot in bodies.centres.slots_by_id() {
            let centre = bodies.centres.position[slot];
            let offset = period.shortest(camera.unproject(pointer.pixel) - centre);
            if offset.length() <= bodies.centres.radius[slot] + slack {
                let grip = bodies.frame(slot).to_own(centre + offset);
                if bodies.rigid[slot].form.distance(grip) <= slack {
                    // What never moves is drawn behind the rest.
                    let is_behind = bodies.centres.is_pinned(slot) && !bodies.rigid[slot].is_driven();
                    found.insert(if is_behind { pinned } else { found.len() }, (bodies.centres.id[slot], grip));
                    pinned += usize::from(is_behind);
                }
            }
        }
        found
    }

    /// What a hand would take, and where: the way to a ball's centre, or the place in a body's frame.
    pub fn grip_under(&self, pointer: Pointer) -> Option<(Thing, DVec2)> {
        let ball = self.ball_under(pointer).map(|(id, grip)| (Thing::Ball(id), grip));
        ball.or_else(|| self.bodies_under(pointer).pop().map(|(id, grip)| (Thing::Body(id), grip)))
    }

    /// The id of the ball under the pointer, and the way from the pointer to its centre.
    pub fn ball_under(&self, pointer: Pointer) -> Option<(u32, DVec2)> {
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, point) = (Moment::new(&world, self.clock.blend()), camera.unproject(pointer.pixel));
        let slot = moment.ball_at(point, if pointer.coarse { FINGER_SLACK / camera.scale } else { 0.0 })?;
        Some((world.balls.id[slot], moment.position(slot) - point))
    }
}

#[cfg(feature = "sandbox")]
impl Editor {
    /// Makes what `edits` does one step for undo.
    pub fn act<T>(&mut self, edits: impl FnOnce(&mut Self) -> T) -> T {
        self.session.end_action();
        let result = edits(self);
        self.session.end_action();
        result
    }

    /// Makes an edit that builds, even while the world plays.
    pub fn place(&mut self, edit: Edit) -> Option<u32> {
        let outcome = self.try_edit(Author::User, true, edit);
        self.noting_refusal(outcome)
    }

    /// Likewise, but a wall that it moves in play pushes and throws what is in its way.
    pub fn sweep(&mut self, edit: Edit) {
        let outcome = match self.playing {
            true => self.pass_on(Author::User, true, edit),
            false => self.try_edit(Author::User, true, edit),
        };
        self.noting_refusal(outcome);
    }

    pub fn pace(&self) -> Pace {
        Pace { pixel: 1.0 / self.camera().scale, second: self.second() }
    }

    /// Follows a thing that is selected, or else the chosen ball, what a motor drives, or the newest thing.
    pub fn follow(&mut self, on: bool) {
        let (selected, world) = (self.selected().into_iter().find_map(PartId::thing), self.session.world());
        let chosen = self.chosen.filter(|&id| world.balls.slot(id).is_some()).map(Thing::Ball);
        let driven = world.joints.list.iter().find_map(|joined| joined.joint.motor?.keys.and(joined.joint.b));
        let [ball, body] = [&world.balls, &world.bodies.centres].map(|all| all.id.iter().copied().max());
        let newest = ball.map(Thing::Ball).or(body.map(Thing::Body));
        self.framing.following = selected.or(chosen).or(driven).or(newest).filter(|_| on);
    }
}

/// What a panel must not hide.
fn focus(world: &World) -> Option<Rect> {
    let few = world.balls().take(if world.count() <= FEW_BALLS { FEW_BALLS } else { 0 });
    let balls = few.map(|ball| Rect::around(ball.position, DVec2::splat(2.0 * ball.radius)));
    let extent = balls.chain(room::structure(world)).reduce(Rect::union)?;
    Some(Rect::around(extent.center(), extent.size() * (1.0 + FOCUS_MARGIN)))
}
