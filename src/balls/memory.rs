//! What a save holds of the balls beyond their scene: how they lie in memory, and the solver's marks on them.

use glam::DVec2;

use super::{Balls, Coasting, GONE, Rest};
use crate::{
    model::limits::LARGEST,
    tape::{Reader, Writer, require},
    tuning::sleep::CALM_CHECKS,
};

/// The marks of a ball take so many bits, and its `calm` those above.
const FLAGS: usize = 6;

impl Balls {
    pub fn remember(&self, tape: &mut Writer, gravity: DVec2) {
        let Self {
            by_id,
            dormant,
            rest,
            coasting,
            acceleration,
            // The scene has these.
            id: _,
            position: _,
            velocity: _,
            spin: _,
            angle: _,
            radius: _,
            mass: _,
            inverse_mass: _,
            material: _,
            look: _,
            shimmer: _,
            lifetime: _,
            home: _,
            emitter: _,
            rare: _,
            // A step sets these before it reads them.
            previous: _,
            pull: _,
            moved: _,
            remapped: _,
            is_reordered: _,
            // These only say when to build again what follows from the rest.
            revision: _,
            arrangement: _,
            has_extras: _,
            has_quirks: _,
        } = self;
        let mut next = 0;
        for &(_, slot) in by_id {
            tape.near(slot, std::mem::replace(&mut next, slot + 1));
        }
        tape.count(*dormant);
        let mut before = 0;
        for slot in 0..self.len() {
            // The sleepers list their own balls, `linked` follows from the links, and `supported` from the solver of bodies.
            let (Rest { island, calm, held, clear, caged }, Coasting { linked: _, supported: _, stopped, borne }) =
                (rest[slot], coasting[slot]);
            // The forces pass over a dormant ball, so one that is or may become so wakes with what they last gave it.
            let is_idle = slot < *dormant || (clear && (island != 0 || self.is_pinned(slot)));
            let is_forced = is_idle && acceleration[slot] != gravity;
            let flags: [bool; FLAGS] = [held, clear, caged, is_idle && stopped, is_idle && borne, is_forced];
            let marks = flags.iter().rfold(u32::from(calm), |marks, &flag| marks << 1 | u32::from(flag));
            tape.whole(marks ^ std::mem::replace(&mut before, marks));
            if is_forced {
                tape.vector(acceleration[slot], gravity);
            }
        }
    }

    /// For balls that lie in the order of their ids, as a scene leaves them.
    pub fn recall(&mut self, tape: &mut Reader, gravity: DVec2) -> Option<()> {
        let (mut order, mut next) = (vec![GONE; self.len()], 0);
        for rank in 0..self.len() as u32 {
            let slot = tape.near(next)?;
            require(std::mem::replace(order.get_mut(slot as usize)?, rank) == GONE)?;
            next = slot + 1;
        }
        self.reorder(&mut order);
        self.dormant = tape.below(self.len() + 1)?;
        self.acceleration.fill_from(0, gravity);
        let mut marks = 0;
        for slot in 0..self.len() {
            marks ^= tape.whole()?;
            require(marks >> FLAGS <= CALM_CHECKS.into())?;
            let [held, clear, caged, stopped, borne, is_forced]: [bool; FLAGS] =
                std::array::from_fn(|bit| marks >> bit & 1 == 1);
            self.rest[slot] = Rest { island: 0, calm: (marks >> FLAGS) as u8, held, clear, caged };
            self.coasting[slot] = Coasting { linked: false, supported: false, stopped, borne };
            if is_forced {
                self.acceleration[slot] = tape.vector(gravity).filter(is_acceleration)?;
            }
        }
        Some(())
    }
}

/// Whether the forces of a scene that keeps to the limits could give it.
pub(crate) fn is_acceleration(vector: &DVec2) -> bool {
    vector.abs().max_element() <= LARGEST * LARGEST
}
