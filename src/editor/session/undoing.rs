//! Reset, Clear, undo and redo.

use std::rc::Rc;

use super::{
    history::{Checkpoint, Undone},
    occasion::Author,
    recorded::Session,
    snapshot::Snapshot,
    timeline::Standing,
};
use crate::{
    editor::{
        room::following_box,
        work::{Footing, Work},
    },
    lab::orders::without_lesson,
    model::{About, Bounds, Scene, Settings, View},
    world::{Edit, World},
};

impl Session {
    /// The world that `reset` gives. It has been through its own save, so whoever opens that gets the same run.
    pub fn start(&self) -> World {
        let mut start = World::clone(&self.work.start());
        start.apply(Edit::About(self.world().about().clone())).expect("the run has these words and looks");
        if let Some(refit) = self.refit_of(&start) {
            refit.apply(&mut start);
        }
        start.as_saved()
    }

    /// Plays the work from its start. That is a step for undo only if it throws away something that the user did.
    pub fn reset(&mut self) {
        self.return_to_present();
        if self.is_improvised() {
            self.history.begin(self.checkpoint());
        } else {
            self.history.drop_runs(self.work.serial);
        }
        self.restart();
    }

    /// Makes the moment on show the work's start.
    pub fn start_here(&mut self) {
        self.branch();
        let start = Rc::new(self.world().clone());
        let frame = self.work.footing.frame.or(following_box(&start));
        let mut work = Work::new(self.work.serial, start, Footing { frame, ..self.work.footing.clone() });
        work.revision = self.stamp();
        self.begin(work);
    }

    /// Begins a new work, with the same settings and nothing in it, that is first shown as `view` says.
    pub fn clear(&mut self, view: View) {
        self.return_to_present();
        let (world, footing) = (self.world(), self.work.footing.clone());
        // The box may have grown to hold what was built.
        let first = footing.first_settings.bounds.filter(|_| view.bounds_follow_window);
        let shrunk = |now: Bounds| first.map_or(now, |first| Bounds { min: first.min, max: first.max, ..now });
        let settings = Settings { bounds: world.settings.bounds.map(shrunk), ..world.settings.clone() };
        let about = About { view, lab: world.about().lab.clone().map(without_lesson), ..About::default() };
        drop(world);
        let empty = World::new(Scene::empty(settings, about)).expect("the run has these settings");
        let work = Work::new(self.stamp(), Rc::new(empty), Footing { frame: None, ..footing });
        self.begin(work);
    }

    /// Puts `work` in the place of the present one, as a step for undo.
    fn begin(&mut self, work: Work) {
        self.history.begin(self.checkpoint());
        self.restore(Checkpoint { work, run: None });
    }

    fn restart(&mut self) {
        let start = Snapshot(Rc::new(self.start()));
        self.travel(|_, world| world.clone_from(&start.0));
        self.timeline.restart(Standing::default(), &start);
        self.end_action();
        self.lab.reset(&mut self.world.borrow_mut());
    }

    /// The serials of the works that `undo` and `redo` would return to, where there is something to return to.
    pub fn undo_and_redo(&self) -> [Option<u32>; 2] {
        self.history.next().map(|checkpoint| Some(checkpoint?.work.serial))
    }

    /// Returns to the moment before the latest action, wherever the timeline stands.
    pub fn undo(&mut self) {
        let Some(before) = self.history.pop_done() else { return };
        self.return_to_present();
        let after = self.checkpoint();
        let events = before.run.as_ref().and_then(|(_, mark)| self.timeline.cut(mark));
        if events.is_none() {
            self.restart_timeline(&before);
        }
        self.history.push_undone(Undone { before: before.clone(), after, events });
        self.restore(before);
    }

    /// Undoes for good what the user's present gesture has done.
    pub fn take_back_open_action(&mut self) {
        if self.history.open_to == Some(Author::User) {
            self.undo();
            self.history.pop_undone();
        }
    }

    /// Returns to the moment of the latest `undo`.
    pub fn redo(&mut self) {
        let Some(Undone { before, after, events }) = self.history.pop_undone() else { return };
        self.return_to_present();
        // The work that a Clear leaves may have been given other words since.
        let before = if after.work.serial == self.work.serial { before } else { self.checkpoint() };
        match (events, &before.run, &after.run) {
            (Some(events), Some((_, mark)), Some((end, _))) if self.timeline.cut(mark).is_some() => {
                self.timeline.splice(events, end);
            }
            _ => self.restart_timeline(&after),
        }
        self.history.push_done(before);
        self.restore(after);
    }

    /// For a checkpoint that is not on the timeline.
    fn restart_timeline(&mut self, checkpoint: &Checkpoint) {
        if let Some((world, mark)) = &checkpoint.run {
            self.timeline.restart(mark.standing, world);
            self.lab.forget();
        }
    }

    fn restore(&mut self, Checkpoint { work, run }: Checkpoint) {
        if work.serial != self.work.serial {
            // Each work has its own words and looks.
            let about = run.as_ref().map_or_else(|| work.start(), |(world, _)| Rc::clone(&world.0)).about().clone();
            self.world.borrow_mut().apply(Edit::About(about)).expect("a world had these words and looks");
        }
        self.work = work;
        self.edits += 1;
        let Some((snapshot, _)) = run else { return self.restart() };
        self.travel(|_, world| world.clone_from(&snapshot.0));
        self.end_action();
        self.lab.forked(&mut self.world.borrow_mut());
        self.release();
        self.fit_room();
        self.lab.moved(&mut self.world.borrow_mut());
    }
}
