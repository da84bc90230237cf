//! A [`Tool`] answers a press with a [`Gesture`], which lasts until the release.

use serde::Deserialize;

use crate::{
    editor::{pointer::Pointer, state::Editor},
    render::{marks::Theme, picture::Picture},
};

/// What the page lets the pointer do.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Actions {
    pub add: bool,
    pub carry: bool,
    pub zoom: bool,
}

pub(crate) trait Tool {
    /// The gesture that this press begins, if it means anything.
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>>;
}

pub(crate) trait Gesture {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer);

    /// Called at each frame while the world plays, with the real time since the last.
    fn hold(&mut self, _editor: &mut Editor, _seconds: f64) {}

    /// Follows a last `drag` to the same place.
    fn release(self: Box<Self>, _editor: &mut Editor, _pointer: Pointer) {}

    /// Takes the place of `release` when the gesture is cut short.
    fn cancel(self: Box<Self>, _editor: &mut Editor) {}

    fn draw(&self, _editor: &Editor, _theme: &Theme, _picture: &mut Picture) {}
}
