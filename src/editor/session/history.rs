//! What undo and redo return to. Each keeps the work and the whole run, so that taking an edit back takes back all that
//! came of it.

use std::collections::VecDeque;

use super::{
    occasion::Author,
    snapshot::Snapshot,
    timeline::{Event, Mark},
};
use crate::editor::work::Work;

/// Past this, the oldest actions are forgotten. The latest never is.
const MOST_BYTES: usize = 128_000_000;

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub work: Work,
    /// None stands for the work's start.
    pub run: Option<(Snapshot, Mark)>,
}

impl Checkpoint {
    /// A checkpoint at the start precedes every moment of the timeline.
    pub fn precedes(&self, mark: &Mark) -> bool {
        self.run.as_ref().is_none_or(|(_, own)| own.serial < mark.serial)
    }

    fn bytes(&self) -> usize {
        self.work.bytes() + self.run.as_ref().map_or(0, |(world, _)| world.bytes())
    }
}

/// An action that has been undone.
pub(super) struct Undone {
    pub before: Checkpoint,
    pub after: Checkpoint,
    /// What led from the one to the other, if the timeline reached back that far.
    pub events: Option<Vec<Event>>,
}

#[derive(Default)]
pub(super) struct History {
    /// The moment before each action, the latest last.
    done: VecDeque<Checkpoint>,
    undone: VecDeque<Undone>,
    /// Whose further edits join the latest action.
    pub open_to: Option<Author>,
}

impl History {
    /// Begins a new action, after which nothing can be redone.
    pub fn begin(&mut self, before: Checkpoint) {
        self.undone.clear();
        self.push_done(before);
    }

    pub fn push_done(&mut self, before: Checkpoint) {
        self.done.push_back(before);
        self.shrink();
    }

    pub fn push_undone(&mut self, undone: Undone) {
        self.undone.push_back(undone);
        self.shrink();
    }

    pub fn pop_done(&mut self) -> Option<Checkpoint> {
        self.done.pop_back()
    }

    pub fn pop_undone(&mut self) -> Option<Undone> {
        self.undone.pop_back()
    }

    /// What undo and redo would return to.
    pub fn next(&self) -> [Option<&Checkpoint>; 2] {
        [self.done.back(), self.undone.back().map(|undone| &undone.after)]
    }

    /// Takes out the actions that were yet to come at `now`, the earliest first.
    pub fn take_from(&mut self, now: &Mark) -> VecDeque<Checkpoint> {
        self.open_to = None;
        self.done.split_off(self.done.iter().rposition(|before| before.precedes(now)).map_or(0, |last| last + 1))
    }

    /// After a reset, has the actions that only built the work with this serial be undone and redone at its start.
    pub fn drop_runs(&mut self, serial: u32) {
        let only_built = |checkpoint: &Checkpoint| {
            checkpoint.work.serial == serial
                && checkpoint.run.as_ref().is_none_or(|(_, mark)| !mark.standing.improvised)
        };
        for before in self.done.iter_mut().rev().take_while(|before| only_built(before)) {
            before.run = None;
        }
        for undone in self.undone.iter_mut().rev().take_while(|undone| only_built(&undone.after)) {
            (undone.before.run, undone.after.run, undone.events) = (None, None, None);
        }
    }

    fn shrink(&mut self) {
        while self.bytes() > MOST_BYTES && self.done.len() + self.undone.len() > 1 {
            if self.done.pop_front().is_none() {
                self.undone.pop_front();
            }
        }
    }

    fn bytes(&self) -> usize {
        let events = self.undone.iter().flat_map(|undone| &undone.events).flatten();
        let checkpoints = self.done.iter().chain(self.undone.iter().flat_map(|undone| [&undone.before, &undone.after]));
        events.map(Event::bytes).chain(checkpoints.map(Checkpoint::bytes)).sum()
    }
}
