//! What the pointer does. A [`Tool`] answers a press with a [`Gesture`], which lasts until the release.

mod ball;
mod carry;
#[cfg(feature = "sandbox")]
pub(crate) mod editing;
mod forecast;
mod pan;
mod supply;
#[cfg(test)]
mod tests;

use glam::DVec2;
use serde::Deserialize;

#[cfg(feature = "sandbox")]
pub(crate) use self::supply::Stuff;
pub(crate) use self::{
    ball::BallTool,
    pan::Pan,
    supply::{Order, Supply},
};
use super::{
    bench::Bench,
    picture::{Picture, Theme},
};

/// A mouse, a pen or a finger.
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
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>>;
}

pub(crate) trait Gesture {
    fn drag(&mut self, bench: &mut Bench, pointer: Pointer);

    /// Called at each frame while the world plays, with the real time since the last.
    fn hold(&mut self, _bench: &mut Bench, _seconds: f64) {}

    /// Follows a last `drag` to the same place.
    fn release(self: Box<Self>, _bench: &mut Bench, _pointer: Pointer) {}

    /// Takes the place of `release` when the gesture is cut short.
    fn cancel(self: Box<Self>, _bench: &mut Bench) {}

    fn draw(&self, _bench: &Bench, _theme: &Theme, _picture: &mut Picture) {}
}
