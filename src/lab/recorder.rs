//! Measures the run as it goes. The session tells it all that happens, but nothing of a replay.

use super::{
    face::Face,
    impacts::{self, Impacts},
    orders::{Orders, is_small},
    recording::Recording,
    subject::Subject,
};
use crate::{part::PartId, world::World};

/// A pressure needs all of a step's impacts, and not only those that the log has room for.
const MOST_GAS_IMPACTS: usize = 1_000_000;

#[derive(Default)]
pub(crate) struct Lab {
    pub recording: Recording,
    pub impacts: Impacts,
    /// Goes up when another recording begins.
    pub takes: u32,
    /// Goes up with every change to what has been measured.
    pub revision: u32,
    /// Whether the run has been edited since it left its start.
    pub disturbed: bool,
    pub(super) orders: Orders,
    /// Whether edits have outdated the present moment's row.
    outdated: bool,
    /// The run as it was before its future was cut off, until the next step: a redo may bring that future back.
    uncut: Option<(Recording, Impacts)>,
}

/// What the session tells it.
impl Lab {
    /// A scene has been loaded.
    pub fn loaded(&mut self, world: &mut World) {
        self.orders = Orders::default();
        self.reset(world);
    }

    /// The world is back at its start.
    pub fn reset(&mut self, world: &mut World) {
        self.forget();
        self.disturbed = false;
        self.moved(world);
    }

    /// What comes next is a moment of another run.
    pub fn forget(&mut self) {
        (self.recording, self.impacts, self.uncut, self.outdated) = Default::default();
        self.takes = self.takes.wrapping_add(1);
    }

    /// Returns whether to pause.
    pub fn stepped(&mut self, world: &mut World) -> bool {
        self.uncut = None;
        self.recording.add_row(world, &self.orders);
        self.impacts.collect(world);
        self.keep_watch(world);
        let is_due = |stop: f64| (-0.5..0.5).contains(&((world.time() - stop) / world.settings.dt));
        let has_struck = self.orders.pause_at_impacts && !world.latest_impacts().is_empty();
        self.orders.open && (has_struck || self.orders.stop_at.is_some_and(is_due))
    }

    /// In a large scene the measuring waits for `refresh`, or a script's many edits would each take a pass over all.
    pub fn edited(&mut self, world: &mut World) {
        self.disturbed |= self.recording.times().len() > 1;
        self.outdated = true;
        self.keep_watch(world);
        if is_small(world) {
            self.refresh(world);
        }
    }

    /// The recording is about to be read, or the world to leave this moment.
    pub fn refresh(&mut self, world: &World) {
        if std::mem::take(&mut self.outdated) {
            self.recording.retake_row(world, &self.orders);
        }
    }

    /// The world is now another moment of the same run, whose future still stands.
    pub fn moved(&mut self, world: &mut World) {
        self.outdated = false;
        self.recording.retake_row(world, &self.orders);
        self.keep_watch(world);
    }

    /// A new future starts from this world, and whatever came at a later time is void.
    pub fn forked(&mut self, world: &mut World) {
        let (time, end) = (world.time(), self.recording.times().last().copied());
        match &self.uncut {
            Some(uncut) if end < Some(time) => (self.recording, self.impacts) = uncut.clone(),
            None if end > Some(time) => self.uncut = Some((self.recording.clone(), self.impacts.clone())),
            _ => {}
        }
        self.recording.drop_after(time);
        self.impacts.drop_after(time);
        if self.recording.times().last() != Some(&time) && !self.recording.is_full() {
            self.forget();
        }
        self.moved(world);
    }
}

impl Lab {
    pub fn is_open(&self) -> bool {
        self.orders.open
    }

    pub fn draws_free_body(&self) -> bool {
        self.orders.free_body && self.orders.chosen().is_some()
    }

    pub fn is_locked(&self) -> bool {
        self.orders.locked
    }

    /// Returns whether it was locked.
    pub fn lock(&mut self, locked: bool) -> bool {
        std::mem::replace(&mut self.orders.locked, locked)
    }

    pub fn obey(&mut self, orders: Orders, world: &mut World) {
        self.orders = orders;
        self.moved(world);
    }

    /// How to show a ball or a body, which may be gone.
    pub fn face(&self, world: &World, id: PartId) -> Option<Face> {
        let present = Subject::of(world, id).map(Face::of);
        present.or_else(|| self.recording.faces().find(|face| face.id() == id).cloned())
    }

    fn keep_watch(&mut self, world: &mut World) {
        let most = if self.orders.gas { MOST_GAS_IMPACTS } else { impacts::MOST_IMPACTS };
        world.watch_impacts(if self.orders.open || is_small(world) { most } else { 0 });
        let wants_forces = self.orders.free_body || self.orders.forces || (self.orders.open && is_small(world));
        let things = self.recording.faces().filter_map(|face| face.id().thing()).filter(|_| wants_forces);
        world.watch_forces(&things.collect::<Vec<_>>());
        self.revision = self.revision.wrapping_add(1);
    }
}
