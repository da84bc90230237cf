//! What the lab has measured, in the form that is stored with a work.

use serde::{Deserialize, Serialize};

use super::{
    impacts::Impacts,
    recorder::Lab,
    recording::{Layout, Recording},
};
use crate::world::World;

/// The most numbers that are stored of a recording that nobody is looking at.
const MOST_UNWATCHED: usize = 300_000;

/// All but the samples, which are a long list of numbers.
#[derive(Serialize, Deserialize)]
pub(crate) struct Index {
    recording: Layout,
    impacts: Impacts,
    disturbed: bool,
}

impl Lab {
    /// The measurements up to `time`, if they are worth storing.
    pub fn archive(&self, time: f64) -> Option<(Index, Vec<f64>)> {
        let layout = self.recording.layout_until(time);
        let numbers =
            (self.is_open() || layout.numbers() <= MOST_UNWATCHED).then(|| self.recording.numbers(&layout))?;
        let mut impacts = self.impacts.clone();
        impacts.drop_after(time);
        Some((Index { recording: layout, impacts, disturbed: self.disturbed }, numbers))
    }

    /// Takes back what `archive` gave, unless the two parts do not fit each other.
    pub fn restore(&mut self, index: Index, numbers: &[f64], world: &mut World) {
        if let Some(recording) = Recording::from_numbers(index.recording, numbers) {
            (self.recording, self.impacts, self.disturbed) = (recording, index.impacts, index.disturbed);
            self.moved(world);
        }
    }
}
