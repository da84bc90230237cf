//! Who makes an edit, and how.

use crate::render::camera::Rect;

/// Undo takes back a run of edits by one author as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Author {
    User,
    Script,
    /// Edits that only keep the world in line with the page and the held keys. They build nothing, and undo passes over
    /// them.
    Page,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "sandbox"), allow(dead_code, reason = "only the sandbox keeps a work"))]
pub(crate) struct Occasion {
    pub author: Author,
    /// Whether a loose ball is placed, and so belongs to the work, or is thrown, and belongs to the run.
    pub placing: bool,
    /// What is on the screen.
    pub seen: Rect,
}
