//! An emitter at work.

use super::dice::Dice;
use crate::model::{Ball, Emitter};

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub id: u32,
    pub emitter: Emitter,
    /// How many of its balls are in the world.
    pub living: u32,
}

impl Source {
    pub fn is_full(&self) -> bool {
        self.emitter.cap.is_some_and(|cap| self.living >= cap)
    }

    /// Its next ball, and the dice that it came from.
    pub fn draw(&mut self, seed: u64) -> (Ball, Dice) {
        let Emitter { position, to, size, drawn, .. } = self.emitter;
        self.emitter.drawn += 1;
        let mut dice = Dice::new(&[seed, self.id.into(), drawn]);
        let along = to.map_or(position, |to| position + (to - position) * dice.share());
        let position = along + dice.around(size);
        (Ball { position, emitter: Some(self.id), ..dice.ball(&self.emitter.ball) }, dice)
    }
}
