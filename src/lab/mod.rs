//! The lab's instruments: they measure a run and draw over it, and never change it.

pub(crate) mod archive;
mod arrows;
pub(crate) mod face;
pub(crate) mod impacts;
pub(crate) mod orbit;
pub(crate) mod orders;
pub(crate) mod overlays;
pub(crate) mod peaks;
pub(crate) mod progress;
pub(crate) mod recorder;
pub(crate) mod recording;
pub(crate) mod sample;
pub(crate) mod speeds;
pub(crate) mod subject;
#[cfg(test)]
mod tests;
