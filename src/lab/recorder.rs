//! Measures the run as it goes. The session tells it all that happens, but nothing of a replay.

use super::{
    face::Face,
    impacts::{self, Impacts},
    orders::{Orders, is_small},
    recording::Recording,
    subject::Subject,
};
use crate::{part::PartId, world::World};

#[derive(Default)]
pub(crate) struct Lab {
    pub recording: Recording,
    pub impacts: Impacts,
    /// Goes up when another recording begins.
    pub(super) takes: u32,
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
        self.orders.open && self.orders.pause_at_impacts && !world.latest_impacts().is_empty()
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
        let is_wanted = self.orders.open || is_small(world);
        world.watch_impacts(if is_wanted { impacts::MOST_IMPACTS } else { 0 });
        self.revision = self.revision.wrapping_add(1);
    }
}
