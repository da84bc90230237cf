//! Tells a tape that is whole, and a scene that nobody has changed since it was saved. Words and looks do not count, and
//! neither does how the JSON is laid out.

use crate::{
    balls::{Extras, Material},
    links::{Rod, Spring},
    model::{Body, Joint, Region, Wall, json},
    tape::unsigned_zero,
    world::World,
};

/// FNV-1a, a word at a time.
struct Hash(u64);

impl Hash {
    fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    }

    #[inline(never)]
    fn numbers(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|&number| self.word(unsigned_zero(number)));
    }

    /// JSON text, without the signs of its zeros.
    fn text(&mut self, mut text: &[u8]) {
        while let [byte, rest @ ..] = text {
            if !matches!(text, [b'-', b'0', b'.', b'0', b',' | b']' | b'}', ..]) {
                self.word((*byte).into());
            }
            text = rest;
        }
    }
}

impl World {
    /// A hash of `tape`, and of all in the scene that a contact, a sleeper or a tension depends on.
    pub(super) fn seal(&self, tape: &[u8]) -> u64 {
        let (Self { settings, balls, walls, links, .. }, mut hash) = (self, Hash(0xcbf2_9ce4_8422_2325));
        hash.text(json::write(settings).as_bytes());
        hash.numbers(&[self.time()]);
        for slot in balls.slots_by_id() {
            let (position, velocity) = (balls.position[slot], balls.velocity[slot]);
            let Material { inertia, restitution, friction, rolling } = balls.material[slot];
            hash.numbers(&[balls.id[slot].into(), position.x, position.y, velocity.x, velocity.y, balls.spin[slot]]);
            hash.numbers(&[balls.radius[slot], balls.inverse_mass[slot], inertia, restitution, friction, rolling]);
            let extras @ &Extras { force, torque, air, charge, gravity_scale, bump, static_friction, layers } =
                balls.extras(slot);
            if *extras != Extras::NONE {
                hash.numbers(&[
                    force.x,
                    force.y,
                    torque,
                    air.linear,
                    air.quadratic,
                    charge,
                    static_friction.unwrap_or(-1.0),
                ]);
                hash.numbers(&layers.map(f64::from));
            }
            if extras.has_quirks() {
                hash.numbers(&[gravity_scale, bump, air.spin]);
            }
        }
        for &Wall {
            id: _,
            from,
            to,
            restitution,
            friction,
            static_friction,
            bump,
            one_way,
            hidden: _,
            color: _,
            data: _,
        } in walls
        {
            hash.numbers(&[from.x, from.y, to.x, to.y, restitution.unwrap_or(-1.0), friction.unwrap_or(-1.0)]);
            hash.numbers(static_friction.as_slice());
            if bump != 0.0 || one_way {
                hash.numbers(&[bump, one_way.into()]);
            }
        }
        self.regions
            .iter()
            .for_each(|region| hash.text(json::write(&Region { data: None, ..region.clone() }).as_bytes()));
        for &Spring { id: _, a, b, length, stiffness, damping, breaks_at, trim: _ } in links.springs() {
            hash.numbers(&[a.into(), b.into(), length, stiffness, damping]);
            hash.numbers(breaks_at.as_slice());
        }
        for &Rod { id: _, a, b, length, breaks_at, trim: _ } in links.rods() {
            hash.numbers(&[a.into(), b.into(), length]);
            hash.numbers(breaks_at.as_slice());
        }
        for slot in self.bodies.centres.slots_by_id() {
            let body = Body { id: Some(self.bodies.centres.id[slot]), home: None, ..self.bodies.describe(slot).bare() };
            hash.text(json::write(&body).as_bytes());
        }
        for joint in self.joints() {
            hash.text(json::write(&Joint { color: None, hidden: false, data: None, ..joint }).as_bytes());
        }
        tape.iter().for_each(|&byte| hash.word(byte.into()));
        hash.0
    }
}
