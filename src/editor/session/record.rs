//! The sandbox's session remembers: it can reset, rewind, undo and redo.
//!
//! A world's words and looks stand outside time. Editing them is not recorded, and going back keeps them.

use std::{mem::discriminant, rc::Rc};

use super::{
    Author, Session,
    history::{Checkpoint, History, Undone},
    snapshot::Snapshot,
    timeline::{Mark, Standing, Timeline},
};
use crate::{Edit, World, render::trails::Trails, scene::SceneError};

pub(super) struct Record {
    /// What Reset returns to.
    start: Snapshot,
    pub timeline: Timeline,
    history: History,
    /// The moment that a replay is on its way to.
    goal: Option<Mark>,
}

impl Record {
    pub fn new(world: &World) -> Self {
        let start = Snapshot::of(world);
        Self { timeline: Timeline::new(&start), start, history: History::default(), goal: None }
    }
}

/// Going forward.
impl Session {
    /// Takes a step that plays for `seconds`, and returns whether to pause.
    pub fn step(&mut self, seconds: f64) -> bool {
        self.branch();
        self.refresh_lab();
        let world = &mut *self.world.borrow_mut();
        world.step();
        let pause = self.lab.stepped(world);
        self.record.timeline.stepped(world, seconds);
        pause
    }

    pub fn edit(&mut self, author: Author, edit: Edit) -> Result<Option<u32>, SceneError> {
        if matches!(edit, Edit::About(_)) {
            return self.world.borrow_mut().apply(edit).inspect(|_| self.edits += 1);
        }
        let begins_action = author != Author::Page && self.record.history.open_to != Some(author);
        let before = begins_action.then(|| self.checkpoint());
        let added = self.world.borrow_mut().apply(edit.clone())?;

        let releases = if self.cut_future() { self.releases() } else { Vec::new() };
        if let Some(before) = before {
            self.record.history.begin(before);
            self.record.history.open_to = Some(author);
        }
        self.set_up_experiment(&edit);
        let kind = discriminant(&edit);
        self.record.timeline.edited(&self.world.borrow(), edit);
        self.release(releases.into_iter().filter(|release| discriminant(release) != kind));
        self.edits += u32::from(author != Author::Page);
        self.lab.edited(&mut self.world.borrow_mut());
        Ok(added)
    }

    pub fn refresh_lab(&mut self) {
        self.lab.refresh(&self.world.borrow());
    }

    /// Goes on from the world's own save, as whoever opens that will: a save leaves out the forces within a pile.
    pub fn reload(&mut self) -> Result<(), SceneError> {
        let loaded = World::new(self.world().scene())?;
        self.cut_future();
        let world = &mut *self.world.borrow_mut();
        *world = loaded;
        self.record.timeline.reloaded(world);
        self.lab.forked(world);
        Ok(())
    }

    /// With the lab open, whatever is changed before the run begins is part of its start. A hand that holds is not.
    fn set_up_experiment(&mut self, edit: &Edit) {
        let is_held = matches!(edit, Edit::Carry { .. } | Edit::Brush(_) | Edit::Steer { .. });
        if self.lab.is_open() && !is_held && self.world().time() == self.start().time() {
            self.record.start = Snapshot::of(&self.world.borrow());
        }
    }

    /// Lets the next edit begin a new step for undo.
    pub fn end_action(&mut self) {
        self.record.history.open_to = None;
    }

    /// If the world has been rewound, starts a new future from where it is. Returns whether it had been.
    pub fn branch(&mut self) -> bool {
        let rewound = self.cut_future();
        if rewound {
            self.release(self.releases());
        }
        rewound
    }

    fn cut_future(&mut self) -> bool {
        let Record { timeline, history, goal, .. } = &mut self.record;
        *goal = None;
        let rewound = timeline.has_future();
        if rewound {
            history.forget_from(&timeline.now());
            timeline.cut(&timeline.now());
            self.lab.forked(&mut self.world.borrow_mut());
        }
        rewound
    }

    /// The edits that let go of whatever was held at this moment of the past: that hand is gone.
    fn releases(&self) -> Vec<Edit> {
        let carried = self.standing().carried.and_then(|id| Some((id, self.world().ball(id)?.velocity)));
        let carried = carried.map(|(id, velocity)| Edit::Release { id, velocity });
        carried.into_iter().chain([Edit::Brush(None), Edit::Steer { turn: 0.0, thrust: 0.0 }]).collect()
    }

    fn release(&mut self, releases: impl IntoIterator<Item = Edit>) {
        let world = &mut *self.world.borrow_mut();
        for edit in releases {
            if world.apply(edit.clone()).is_ok() {
                self.record.timeline.edited(world, edit);
            }
        }
    }
}

/// Rewinding.
impl Session {
    /// The earliest and the latest time on the timeline.
    pub fn span(&self) -> [f64; 2] {
        self.record.timeline.span()
    }

    pub fn is_rewound(&self) -> bool {
        self.record.timeline.has_future()
    }

    pub fn standing(&self) -> Standing {
        self.record.timeline.now().standing
    }

    /// Sets out for the step nearest to `time`. `catch_up` gets there.
    pub fn seek(&mut self, time: f64) {
        self.record.goal = Some(self.record.timeline.nearest(time));
        self.end_action();
    }

    /// The time that a replay has yet to reach.
    pub fn goal(&self) -> Option<f64> {
        self.record.goal.map(|goal| goal.time)
    }

    /// Replays towards the goal for as long as `may_go_on`.
    pub fn catch_up(&mut self, may_go_on: &dyn Fn() -> bool) {
        let Some(goal) = self.record.goal else { return };
        self.travel(|world, record| {
            while record.goal.is_some() {
                record.goal.take_if(|_| record.timeline.approach(&goal, world));
                if !may_go_on() {
                    break;
                }
            }
        });
        self.lab.moved(&mut self.world.borrow_mut());
    }

    /// Lets `go` turn the world into that of another moment.
    fn travel(&mut self, go: impl FnOnce(&mut World, &mut Record)) {
        self.refresh_lab();
        self.show_trails(self.trails.is_some());
        let world = &mut *self.world.borrow_mut();
        let about = world.about().clone();
        go(world, &mut self.record);
        world.apply(Edit::About(about)).expect("the world had these words and looks");
        // They have been heard once already.
        world.take_impacts();
    }

    pub fn show_trails(&mut self, on: bool) {
        self.trails = on.then(Trails::default);
    }
}

/// Reset, undo and redo.
impl Session {
    pub fn start(&self) -> &World {
        &self.record.start.0
    }

    /// Changes what `reset` returns to.
    pub fn amend_start(&mut self, amend: impl FnOnce(&mut World)) {
        amend(Rc::make_mut(&mut self.record.start.0));
    }

    /// Returns to the start, as an action that can be undone.
    pub fn reset(&mut self) {
        self.record.history.forget_from(&self.record.timeline.now());
        self.record.history.begin(self.checkpoint());
        self.travel(|world, record| {
            world.clone_from(&record.start.0);
            record.timeline.restart(Standing::default(), &record.start);
            record.goal = None;
        });
        self.lab.reset(&mut self.world.borrow_mut());
    }

    pub fn can_undo(&self) -> bool {
        self.record.history.can_undo(&self.record.timeline.now())
    }

    pub fn can_redo(&self) -> bool {
        self.record.history.can_redo()
    }

    /// Returns to the moment before the latest action.
    pub fn undo(&mut self) {
        if !self.can_undo() {
            return;
        }
        self.cut_future();
        let Some(before) = self.record.history.pop_done() else { return };
        let after = self.checkpoint();
        let events = self.record.timeline.cut(&before.mark);
        if events.is_none() {
            self.record.timeline.restart(before.mark.standing, &before.world);
            self.lab.forget();
        }
        self.record.history.push_undone(Undone { before: before.clone(), after, events });
        self.restore(before);
    }

    /// Returns to the moment of the latest `undo`.
    pub fn redo(&mut self) {
        let Some(Undone { before, after, events }) = self.record.history.pop_undone() else { return };
        self.cut_future();
        let timeline = &mut self.record.timeline;
        match events.filter(|_| timeline.cut(&before.mark).is_some()) {
            Some(events) => timeline.splice(events, &after.world),
            None => {
                timeline.restart(after.mark.standing, &after.world);
                self.lab.forget();
            }
        }
        self.record.history.push_done(before);
        self.restore(after);
    }

    fn checkpoint(&self) -> Checkpoint {
        let Record { start, timeline, .. } = &self.record;
        Checkpoint { world: Snapshot::of(&self.world()), start: start.clone(), mark: timeline.now() }
    }

    fn restore(&mut self, checkpoint: Checkpoint) {
        self.travel(|world, _| world.clone_from(&checkpoint.world.0));
        self.record.start = checkpoint.start;
        self.end_action();
        self.edits += 1;
        self.lab.forked(&mut self.world.borrow_mut());
        self.release(self.releases());
        self.lab.edited(&mut self.world.borrow_mut());
    }
}
