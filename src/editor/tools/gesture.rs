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

    /// What it shows between presses. `hover` is a mouse or the keyboard's cursor, unless a gesture is under way.
    #[cfg(feature = "sandbox")]
    fn draw(&self, _editor: &Editor, _hover: Option<Pointer>, _theme: &Theme, _picture: &mut Picture) {}

    /// Whether that changes as `hover` moves.
    #[cfg(feature = "sandbox")]
    fn follows_pointer(&self) -> bool {
        false
    }

    /// Whether it is part of the way through something that takes several presses, which `abandon` drops.
    #[cfg(feature = "sandbox")]
    fn is_drafting(&self) -> bool {
        false
    }

    #[cfg(feature = "sandbox")]
    fn abandon(&mut self) {}

    /// Whether it works on the selection, and so needs Shift for itself.
    #[cfg(feature = "sandbox")]
    fn selects(&self) -> bool {
        false
    }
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
