//! The lab's instruments: they measure a run and draw over it, and never change it.

pub(crate) mod archive;
mod arrows;
mod course;
mod curve;
pub(crate) mod face;
pub(crate) mod fit;
mod forces;
mod free_body;
pub(crate) mod gas;
pub(crate) mod gates;
mod gauges;
mod guides;
pub(crate) mod impacts;
mod labels;
pub(crate) mod orbit;
pub(crate) mod orders;
pub(crate) mod overlays;
pub(crate) mod peaks;
pub(crate) mod progress;
pub(crate) mod quantity;
pub(crate) mod reading;
pub(crate) mod recorder;
pub(crate) mod recording;
pub(crate) mod sample;
pub(crate) mod speeds;
pub(crate) mod subject;
#[cfg(test)]
mod tests;
pub(crate) mod ties;
