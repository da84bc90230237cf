//! The lab: measures the run as it goes. The session tells it all that happens, but nothing of a replay.

use super::{
    bench::Bench,
    picture::{Picture, Theme},
    tools::{Gesture, Pointer},
};
use crate::World;

#[derive(Default)]
pub(crate) struct Lab {}

impl Lab {
    /// A scene has been loaded.
    pub fn loaded(&mut self, _world: &mut World) {}

    /// The world is back at its start.
    pub fn reset(&mut self, _world: &mut World) {}

    /// Returns whether to pause.
    pub fn stepped(&mut self, _world: &mut World) -> bool {
        false
    }

    pub fn edited(&mut self, _world: &mut World) {}

    /// The world is now another moment of the same run, whose future still stands.
    pub fn moved(&mut self, _world: &mut World) {}

    /// A new future starts from this world, and whatever came at a later time is void.
    pub fn forked(&mut self, _world: &mut World) {}

    /// Follows the world's own picture.
    pub fn draw(&self, _bench: &Bench, _theme: &Theme, _picture: &mut Picture) {}

    /// The gesture that this press begins, if it is the lab's and not the tool's.
    pub fn press(_bench: &mut Bench, _pointer: Pointer) -> Option<Box<dyn Gesture>> {
        None
    }
}
