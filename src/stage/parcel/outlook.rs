//! How a moment was seen, and what had been measured by then.

use serde::{Deserialize, Serialize};

use crate::{
    lab::archive::Index,
    render::{camera::Rect, framing::Viewpoint, trails::Trails},
};

#[derive(Serialize, Deserialize)]
pub(super) struct Outlook {
    pub playing: bool,
    pub speed: f64,
    pub improvised: bool,
    pub chosen: Option<u32>,
    pub home: Rect,
    pub viewpoint: Viewpoint,
    pub trails: Trails,
    pub lab: Option<Index>,
}
