//! A mouse, a pen or a finger.

use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub id: i32,
    pub pixel: DVec2,
    /// In real seconds.
    pub time: f64,
    /// Whether it is a finger.
    pub coarse: bool,
}

impl Pointer {
    /// Whether it has gone further from `start` than a hand slips during a click.
    pub fn has_left(&self, start: DVec2) -> bool {
        self.pixel.distance(start) > if self.coarse { 12.0 } else { 6.0 }
    }
}
