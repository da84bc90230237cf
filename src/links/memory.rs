//! What a save holds of the links beyond their scene: each one's tension, and its way round a wrapping world.

use glam::DVec2;

use super::{Links, network::Network, tether::Tether};
use crate::{
    balls::Balls,
    model::Settings,
    space::Period,
    tape::{Reader, Writer, require},
};

impl Links {
    pub fn remember(&self, tape: &mut Writer, balls: &Balls, settings: &Settings) {
        // No rod is `inherited` between steps, and a linkage takes up all its state from the balls and the tethers.
        let Self { springs, rods, inherited: _, network } = self;
        let (period, fresh) = (Period::of(settings.bounds.as_ref()), Network::default());
        let mut guesses = fresh.tether_all(springs, rods, balls, period).into_iter();
        for Tether { id: _, ends: _, slots: _, offset, tension } in network.tether_all(springs, rods, balls, period) {
            tape.number(tension, 0.0);
            if let Some(guess) = period.wraps().then(|| guesses.next()).flatten() {
                // Only whole laps of the offset are ever read. Adding zero drops the sign of a zero.
                tape.vector(period.laps(offset - guess.offset) + 0.0, DVec2::ZERO);
            }
        }
    }

    /// For links that have taken no step, once the sleepers have been recalled.
    pub fn recall(&mut self, tape: &mut Reader, balls: &Balls, settings: &Settings) -> Option<()> {
        self.update(balls, settings);
        let wraps = self.network.period.wraps();
        for Tether { tension, offset, .. } in &mut self.network.tethers {
            *tension = tape.number(0.0)?;
            if wraps {
                *offset += tape.vector(DVec2::ZERO)?;
            }
        }
        // A linkage sleeps as one.
        let island = |slot: u32| balls.rest[slot as usize].island;
        require(
            self.linkages().iter().all(|linkage| linkage.nodes().is_sorted_by(|a, b| island(a.slot) == island(b.slot))),
        )
    }
}
