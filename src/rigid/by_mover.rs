//! A list by mover of something that few worlds have.

use super::{Setting, mover::Who};

pub(super) trait Rarity {
    /// False only if no thing in the world has it.
    fn may_occur(setting: &Setting) -> bool;

    fn of(setting: &Setting, who: Who) -> Self;
}

/// It stays empty in a world that has none.
#[derive(Debug, Default)]
pub(super) struct ByMover<T>(Vec<T>);

impl<T: Rarity> ByMover<T> {
    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, mover: u32) -> Option<&T> {
        self.0.get(mover as usize)
    }

    /// Starts an interval, with the bodies and the fixed world.
    pub fn open(&mut self, setting: &Setting) {
        self.0.clear();
        if T::may_occur(setting) {
            let movers = (0..setting.bodies.len() as u32).map(Who::Body).chain([Who::default()]);
            self.0.extend(movers.map(|who| T::of(setting, who)));
        }
    }

    /// Takes note of the next mover.
    #[inline(always)]
    pub fn add(&mut self, setting: &Setting, who: Who) {
        if self.is_in_use() {
            self.0.push(T::of(setting, who));
        }
    }
}
