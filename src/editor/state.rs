//! What a tool works on: the running world, and the way it is seen.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{
    clock::Clock,
    pointer::Pointer,
    session::{Author, Session},
    template::{Order, Template},
};
use crate::{
    Edit, World,
    render::{camera::Camera, framing::Framing, moment::Moment},
    scene::SceneError,
};

/// Unless a scene names its speed, a `dt` in this range is taken to be in seconds and plays in real time. Any other
/// plays at the usual count of steps a second.
const REAL_TIME_STEPS: RangeInclusive<f64> = 0.001..=0.1;
const USUAL_STEP_RATE: f64 = 60.0;
/// By how many pixels a finger may miss a ball.
const FINGER_SLACK: f64 = 4.0;

pub(crate) struct Editor {
    pub session: Session,
    pub framing: Framing,
    pub clock: Clock,
    pub template: Template,
    pub playing: bool,
    /// How many times faster than its own pace the scene plays.
    pub speed: f64,
    /// The id of the ball last touched or made.
    pub chosen: Option<u32>,
    /// Why the latest edit was refused, until the user has been told.
    pub refusal: Option<SceneError>,
}

impl Editor {
    pub fn new(world: World) -> Self {
        Self {
            framing: Framing::new(&world, DVec2::ONE),
            clock: Clock::default(),
            template: Template::new(&world, Order::default()),
            playing: false,
            speed: 1.0,
            chosen: None,
            refusal: None,
            session: Session::new(world),
        }
    }

    pub fn load(&mut self, world: World) {
        self.framing = Framing::new(&world, self.camera().size);
        self.clock.stop();
        self.template = Template::new(&world, self.template.order);
        self.chosen = None;
        self.speed = 1.0;
        self.session.load(world);
    }

    pub fn camera(&self) -> Camera {
        self.framing.camera
    }

    pub fn step(&mut self) {
        // Slow motion does not shorten the timeline's reach.
        if self.session.step(1.0 / (self.steps_per_second() * self.speed.max(1.0))) {
            self.playing = false;
        }
        self.session.extend_trails(1.0 / self.camera().scale);
    }

    /// Makes an edit for the user, and returns the id of what it added.
    pub fn edit(&mut self, edit: Edit) -> Option<u32> {
        self.edit_as(Author::User, edit)
    }

    pub fn edit_as(&mut self, author: Author, edit: Edit) -> Option<u32> {
        self.session.edit(author, edit).unwrap_or_else(|refusal| {
            self.refusal = Some(refusal);
            None
        })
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

    pub fn has_ship(&self) -> bool {
        Moment::new(&self.session.world(), 1.0).ships().next().is_some()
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

    /// Follows the chosen ball, or else the newest.
    pub fn follow(&mut self, on: bool) {
        let world = self.session.world();
        let chosen = self.chosen.filter(|&id| world.balls.slot(id).is_some());
        self.framing.following = chosen.or_else(|| world.balls.id.iter().copied().max()).filter(|_| on);
    }
}
