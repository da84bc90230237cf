//! Taking the stage to another moment: reset, undo, redo and the timeline.

use super::state::Stage;
use crate::editor::{inspector, session::Session, template::Stuff};
use crate::{
    SceneError,
    part::{Keys, PartId},
};

/// Real seconds. A longer replay goes on over the following frames.
const REPLAY_BUDGET: f64 = 0.04;

impl Stage {
    /// Returns to the scene as it was loaded, and leaves the camera where it is.
    pub fn reset(&mut self) {
        self.go(Session::reset);
    }

    pub fn undo(&mut self) {
        self.go(Session::undo);
    }

    pub fn redo(&mut self) {
        self.go(Session::redo);
    }

    /// Changes some keys of a part. A change to the start takes the run back there, and pauses it. One that is refused
    /// changes nothing.
    pub fn retype(&mut self, part: PartId, changes: &Keys, at_start: bool) -> Result<(), SceneError> {
        if at_start && !self.editor.is_at_start() {
            let mut trial = self.editor.session.start().clone();
            trial.apply(inspector::typed(part, &trial, changes)?)?;
            self.reset();
            self.set_playing(false);
        }
        let edit = inspector::typed(part, &self.editor.session.world(), changes)?;
        self.editor.act(|editor| editor.edit(edit));
        self.editor.refusal.take().map_or(Ok(()), Err)
    }

    fn go(&mut self, go: fn(&mut Session)) {
        self.let_go();
        go(&mut self.editor.session);
        self.arrive();
        self.follow_room();
    }

    /// Pauses, and sets out for the step nearest to `time`.
    pub fn seek(&mut self, time: f64) {
        self.let_go();
        self.set_playing(false);
        self.editor.session.seek(time);
    }

    /// Replays for a while towards the time sought. `stopwatch` reads the real time in seconds.
    pub fn catch_up(&mut self, stopwatch: &dyn Fn() -> f64) {
        let began = stopwatch();
        self.editor.session.catch_up(&|| stopwatch() - began < REPLAY_BUDGET);
        self.arrive();
    }

    /// Readies a rewound world to play on, and returns whether it can yet.
    pub(super) fn resume(&mut self) -> bool {
        let ready = self.editor.session.goal().is_none();
        if ready && self.editor.session.branch() {
            self.follow_room();
        }
        ready
    }

    /// New balls are again made of what they were made of at this moment.
    fn arrive(&mut self) {
        let editor = &mut self.editor;
        editor.clock.stop();
        let (first, standing) = (Stuff::of(editor.session.start()), editor.session.standing());
        editor.template.stuff = Stuff {
            restitution: standing.restitution.unwrap_or(first.restitution),
            friction: standing.friction.unwrap_or(first.friction),
            ..first
        };
    }
}
