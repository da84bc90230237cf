//! What the lab's panel is told at each frame.

use serde::Serialize;

use super::face::Face;

/// How far the measurements have come.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Progress<'a> {
    pub revision: u32,
    /// Goes up when another recording begins.
    pub take: u32,
    /// The row of the moment on show, or the last before it.
    pub row: usize,
    /// The impacts logged by that moment.
    pub impacts_so_far: usize,
    pub impacts: usize,
    pub most_impacts: usize,
    pub most_steps: usize,
    pub full: bool,
    pub at_start: bool,
    pub disturbed: bool,
    /// Whether the run holds edits that a reset would throw away.
    pub improvised: bool,
    /// Whether the recording reaches back to the start.
    pub whole: bool,
    /// The simulated time in a real second.
    pub second: f64,
    pub tracked: Vec<&'a Face>,
}
