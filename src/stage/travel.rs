//! Taking the stage to another moment: reset, clear, undo, redo and the timeline.

use super::state::Stage;
use crate::{
    editor::{
        derived::typed,
        session::{Author, Session},
    },
    model::{SceneError, View},
    part::{Keys, PartId},
    render::{camera::Rect, trails::Trails},
};

/// Real seconds. A longer replay goes on over the following frames.
const REPLAY_BUDGET: f64 = 0.04;

/// None of these moves the camera.
impl Stage {
    pub fn reset(&mut self) {
        self.go(Session::reset);
    }

    pub fn start_here(&mut self) {
        self.go(Session::start_here);
    }

    /// Begins a new work.
    pub fn clear(&mut self) {
        let world = self.editor.session.world();
        let mut view = View { follow: None, follow_body: None, ..world.about().view };
        // An empty world without bounds has no scale of its own.
        if world.settings.bounds.is_none() {
            let Rect { min, max } = self.editor.framing.home;
            (view.min, view.max) = (Some(min), Some(max));
        }
        drop(world);
        self.go(|session| session.clear(view));
        self.editor.chosen = None;
        self.editor.selection.clear();
    }

    pub fn undo(&mut self) {
        self.go(Session::undo);
    }

    pub fn redo(&mut self) {
        self.go(Session::redo);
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

    /// Changes some keys of a part. A change to the start takes the run back there, and pauses it. One for now is made
    /// as if in play, so a loose ball's start stays. One that is refused changes nothing.
    pub fn retype(&mut self, part: PartId, changes: &Keys, at_start: bool) -> Result<(), SceneError> {
        if at_start && !self.editor.is_at_start() {
            typed(part, &self.editor.session.work().start(), changes, self.editor.pace())?;
            self.reset();
            self.set_playing(false);
        }
        let edits = typed(part, &self.editor.session.world(), changes, self.editor.pace())?;
        // Whatever a rod moves must start there too, or the rod would start stretched.
        let placing = self.editor.is_at_start() || edits.len() > 1;
        // A locked lesson offers only the values that it leaves open.
        let was_locked = self.editor.session.lab.lock(false);
        let outcome = self.editor.act(|editor| {
            edits.into_iter().try_for_each(|edit| editor.try_edit(Author::User, placing, edit).map(drop))
        });
        self.editor.session.lab.lock(was_locked);
        outcome
    }

    fn go(&mut self, go: impl FnOnce(&mut Session)) {
        self.let_go();
        go(&mut self.editor.session);
        self.arrive();
    }

    fn arrive(&mut self) {
        self.editor.clock.stop();
        self.editor.trails = Trails::default();
        self.editor.track_box();
    }
}
