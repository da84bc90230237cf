//! A save's `solver` key: what a world carries from step to step that its scene does not show.
//!
//! The key is base64 of the layout's number, a seal, and a [tape](crate::tape). The seal is a hash of the tape and of the
//! scene that it belongs to. A world that has nothing to remember writes a tape of zeros, which is left out.

mod seal;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Edit, World};
use crate::tape::{Reader, Writer, require};

/// Goes up when a release changes what the tape holds. A key of another layout is ignored.
const LAYOUT: u8 = 2;

/// What stands between the rest of a save and the base64.
pub(crate) const OPENING: &str = ",\"solver\":\"";

impl World {
    /// The world as a save holds it: the hands that carry balls are the player's, and have let go.
    pub(crate) fn released(&self) -> Cow<'_, Self> {
        let mut world = Cow::Borrowed(self);
        for id in self.controls.carried() {
            if let Some(slot) = self.balls.slot(id) {
                let release = Edit::Release { id, velocity: self.balls.velocity[slot] };
                assert!(world.to_mut().apply(release).is_ok(), "what is held can be let go");
            }
        }
        world
    }

    /// Of a world that is [`released`](Self::released), if it has anything to remember.
    pub(crate) fn tape(&self) -> Option<Vec<u8>> {
        let Self {
            balls,
            bodies,
            joints,
            departures,
            nudges,
            links,
            solver,
            clock,
            settings,
            // The scene has these, or they follow from it.
            walls: _,
            regions: _,
            about: _,
            population: _,
            next_ids: _,
            marked: _,
            // These hold nothing between steps that bears on the next.
            attractor: _,
            body_attractor: _,
            fields: _,
            sweeps: _,
            leaving: _,
            strays: _,
            // These belong to whoever runs the world.
            controls: _,
            log: _,
            queries: _,
            warnings: _,
        } = self;
        let mut tape = Writer::default();
        clock.remember(&mut tape);
        balls.remember(&mut tape, settings.gravity);
        solver.remember(&mut tape, settings.gravity, clock.as_loaded().steps());
        links.remember(&mut tape, balls, settings);
        bodies.centres.remember(&mut tape, settings.gravity);
        joints.remember(&mut tape);
        solver.rigid.memory.remember(&mut tape, settings.gravity);
        departures.remember(&mut tape);
        nudges.remember(&mut tape);
        tape.finish()
    }

    /// A world that has just been started from a scene, as it was when it wrote `tape`. Nothing, if no world could have.
    pub(super) fn recalling(mut self, tape: &[u8]) -> Option<Self> {
        let Self { balls, bodies, joints, departures, walls, links, solver, clock, settings, .. } = &mut self;
        let tape = &mut Reader::new(tape);
        clock.recall(tape)?;
        balls.recall(tape, settings.gravity)?;
        solver.recall(tape, balls, settings.gravity)?;
        links.recall(tape, balls, settings)?;
        bodies.recall(tape, settings.gravity)?;
        joints.recall(tape)?;
        solver.rigid.memory.recall(tape, [bodies.len(), balls.len()], settings.gravity)?;
        solver.rigid.memory.mark(balls, bodies, true);
        departures.recall(tape, walls.len())?;
        self.nudges.recall(tape)?;
        Some(self)
    }

    /// The bytes of the key that holds this world's `tape`.
    pub(crate) fn sealed(&self, tape: &[u8]) -> Vec<u8> {
        [&[LAYOUT][..], &self.seal(tape).to_le_bytes(), tape].concat()
    }

    /// The value of the key, if the world has anything to remember.
    pub(super) fn key(&self) -> Option<String> {
        let world = self.released();
        let bytes = world.sealed(&world.tape()?);
        // `encode` would bring the code and the tables that print a `Utf8Error` into the npm package.
        let mut digits = vec![0; 4 * bytes.len().div_ceil(3)];
        STANDARD.encode_slice(bytes, &mut digits).ok()?;
        String::from_utf8(digits).ok()
    }

    /// The tape in a `key`, if that is whole, of this layout, and was written for this very scene.
    pub(super) fn unsealed(&self, key: &str) -> Option<Vec<u8>> {
        let bytes = STANDARD.decode(key).ok()?;
        let (&[layout, ref seal @ ..], tape) = bytes.split_first_chunk::<9>()?;
        require(layout == LAYOUT && u64::from_le_bytes(*seal) == self.seal(tape))?;
        Some(tape.into())
    }
}
