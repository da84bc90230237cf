//! What undo and redo return to. Each keeps a whole world, so that taking an edit back takes back all that came of it.

use std::collections::VecDeque;

use super::{
    Author,
    snapshot::Snapshot,
    timeline::{Event, Mark},
};

/// Past this, the oldest actions are forgotten. The latest never is.
const MOST_BYTES: usize = 128_000_000;

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub world: Snapshot,
    /// What Reset returned to then.
    pub start: Snapshot,
    pub mark: Mark,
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

    pub fn can_undo(&self, now: &Mark) -> bool {
        self.done.front().is_some_and(|before| before.mark.serial < now.serial)
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Forgets the actions that were yet to come at `now`.
    pub fn forget_from(&mut self, now: &Mark) {
        self.done.retain(|before| before.mark.serial < now.serial);
        self.open_to = None;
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
        events.map(Event::bytes).chain(checkpoints.map(|checkpoint| checkpoint.world.bytes())).sum()
    }
}
