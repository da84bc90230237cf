//! What a save holds of a sleeping island. It sets the pace at which the island wakes.

use super::Island;
use crate::{
    model::limits,
    tape::{Reader, Writer, require},
};

impl Island {
    pub fn remember(&self, tape: &mut Writer) {
        let Self { size, contacts, anchored, fall, lightest, heaviest, link_work, answering, link_rate, least_rate } =
            *self;
        for whole in [size, contacts, anchored.into()] {
            tape.whole(whole);
        }
        // A spring may want an infinite rate, which gives the same pace as the highest finite one.
        for number in [fall, lightest, heaviest, link_work, answering, link_rate.min(f64::MAX), least_rate] {
            tape.number(number, 0.0);
        }
    }

    pub fn recall(tape: &mut Reader) -> Option<Self> {
        let (size, contacts, anchored) = (tape.below(limits::BALLS + 1)? as u32, tape.whole()?, tape.below(2)? == 1);
        let mut numbers = [0.0; 7];
        for number in &mut numbers {
            *number = tape.number(0.0).filter(|&number| number >= 0.0)?;
        }
        let [fall, lightest, heaviest, link_work, answering, link_rate, least_rate] = numbers;
        require(size > 0 && 0.0 < heaviest && heaviest <= lightest)?;
        Some(Self { size, contacts, anchored, fall, lightest, heaviest, link_work, answering, link_rate, least_rate })
    }
}
