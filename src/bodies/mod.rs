//! Every body's state, and the joints.
//!
//! A body's centre of mass is kept as a ball is, in a [`Balls`] of its own. Gravity, drag, the brush, open edges and
//! lifetimes then act on bodies through the code that they have for balls.

mod joints;

use std::{f64::consts::TAU, sync::Arc};

use glam::DVec2;

pub(crate) use self::joints::{Frame, Joined, Joints};
use crate::{
    balls::{Balls, GONE, Row, layer_bits, layer_numbers},
    geometry::{Form, heading},
    model::{Ball, Body, SceneError, Shake, limits},
    tape::{Reader, require},
};

/// What a body has that a ball has not.
#[derive(Clone, Debug)]
pub(crate) struct Rigid {
    /// Clones of a world share it.
    pub form: Arc<Form>,
    /// Where the origin of its frame is. Its centre follows from this and its angle, so that a scene holds both exactly.
    pub origin: DVec2,
    /// Its centre in that frame: the centroid, or the origin of a driven body.
    pub centre: DVec2,
    pub moment: f64,
    /// Whether those were given, and so stay as they are when the shapes change.
    pub has_own_mass: bool,
    pub has_own_moment: bool,
    pub driven: bool,
    pub shake: Option<Shake>,
    /// A bit for its own layer, and one for each that it ignores.
    pub layers: [u32; 2],
    pub force: DVec2,
    pub torque: f64,
    /// That torque and the liquid's, held constant through a drift.
    pub net_torque: f64,
    pub sensor: bool,
    /// Its angle at the start of the step, for drawing between steps.
    pub previous_angle: f64,
}

impl Rigid {
    /// Whether it moves, whatever it meets.
    pub fn is_driven(&self) -> bool {
        self.driven || self.shake.is_some()
    }

    /// What its shake adds to its position at `time`.
    pub fn shaken(&self, time: f64) -> DVec2 {
        self.shake.map_or(DVec2::ZERO, |Shake { amplitude, period }| amplitude * heading(TAU * (time / period)).y)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    /// A centre's radius holds the whole body. A driven body's counts as pinned, and yet has a velocity and a spin.
    pub centres: Balls,
    /// By the slots of `centres`.
    pub rigid: Vec<Rigid>,
    pub next_id: u32,
}

/// A body that has passed its checks.
pub(crate) struct Fitted {
    centre: Ball,
    rigid: Rigid,
}

impl Fitted {
    pub fn new(mut body: Body) -> Result<Self, SceneError> {
        body.check()?;
        let form = Form::new(std::mem::take(&mut body.shapes))?;
        let Body { position, angle, velocity, spin, restitution, friction, driven, shake, force, torque, .. } = body;
        let is_driven = driven || shake.is_some();
        let centre = if is_driven { DVec2::ZERO } else { form.centroid };
        let mass = body.mass.or(Some(form.area).filter(|&area| area > 0.0));
        if mass.is_none() && !is_driven && !body.pinned {
            return Err(SceneError::new(
                "mass",
                "is needed, since the shapes have no area; or make it pinned or driven",
            ));
        }
        let Body { name, lifetime, color, cycle, fade, home, emitter, .. } = body;
        let Body { image, emoji, text, order, hidden, data, .. } = body;
        let plain = Ball::new(position + heading(angle).rotate(centre), form.reach_from(centre));
        let Body { air, static_friction, bump, gravity_scale, .. } = body;
        let plain = Ball { air, static_friction, bump, gravity_scale, ..plain };
        let (pinned, moving) =
            (body.pinned || is_driven, Ball { velocity, spin, angle, mass, restitution, friction, ..plain });
        let color = color.or(pinned.then_some(crate::model::Color::SCENERY.into()));
        let moving = Ball { image, emoji, text, order, hidden, data, ..moving };
        let ball = Ball { name, pinned, lifetime, color, cycle, fade, home, emitter, ..moving };
        ball.check()?;
        let rigid = Rigid {
            origin: position,
            centre,
            moment: body.moment.unwrap_or(mass.unwrap_or(0.0) * form.gyration),
            has_own_mass: body.mass.is_some(),
            has_own_moment: body.moment.is_some(),
            form: Arc::new(form),
            layers: layer_bits(body.layer, &body.ignores),
            driven,
            shake,
            force,
            torque,
            net_torque: torque,
            sensor: body.sensor,
            previous_angle: angle,
        };
        Ok(Self { centre: ball, rigid })
    }

    fn into_row(self, id: u32, seed: u64) -> (Row, Rigid) {
        let Ball { velocity, spin, mass, .. } = self.centre;
        let mut row = Row::new(id, self.centre, seed);
        row.mass = mass.unwrap_or(0.0);
        if self.rigid.is_driven() {
            (row.velocity, row.spin) = (velocity, spin);
        }
        (row, self.rigid)
    }
}

impl Bodies {
    pub fn len(&self) -> usize {
        self.rigid.len()
    }

    pub fn has_room(&self) -> bool {
        self.len() < limits::BODIES && self.next_id <= limits::ID
    }

    /// Adds a body under the next id, and returns its slot.
    pub fn add(&mut self, body: Fitted, seed: u64) -> usize {
        let (row, rigid) = body.into_row(self.next_id, seed);
        self.next_id += 1;
        self.rigid.push(rigid);
        self.centres.push(row)
    }

    /// Puts `body` in the place of the one in `slot`, under the same id.
    pub fn replace(&mut self, slot: usize, body: Fitted, seed: u64) {
        let (row, rigid) = body.into_row(self.centres.id[slot], seed);
        self.centres.replace(slot, row);
        self.rigid[slot] = rigid;
    }

    /// Gives the body in `slot` the name, looks and data of `body`, and leaves its motion alone.
    pub fn restyle(&mut self, slot: usize, body: Fitted, seed: u64) {
        self.centres.restyle(slot, body.into_row(self.centres.id[slot], seed).0);
    }

    /// Removes the bodies in `slots`, which it empties, and returns the new slot of each old one.
    pub fn remove(&mut self, slots: &mut Vec<u32>) -> &[u32] {
        let (count, moved) = (self.rigid.len(), self.centres.remove(slots));
        let mut left = 0;
        for (slot, &new) in moved[..count].iter().enumerate().filter(|(_, new)| **new != GONE) {
            self.rigid.swap(slot, new as usize);
            left += 1;
        }
        self.rigid.truncate(left);
        moved
    }

    /// For bodies that lie in the order of their ids, as a scene leaves them. [`Balls::remember`] has written the tape.
    pub fn recall(&mut self, tape: &mut Reader, gravity: DVec2) -> Option<()> {
        self.centres.recall(tape, gravity)?;
        let mut ordered = self.rigid.clone();
        self.centres.slots_by_id().zip(self.rigid.drain(..)).for_each(|(slot, rigid)| ordered[slot] = rigid);
        self.rigid = ordered;
        require(self.centres.dormant == 0)
    }

    pub fn begin_step(&mut self) {
        self.centres.previous.copy_from_slice(&self.centres.position);
        self.rigid
            .iter_mut()
            .zip(self.centres.angle.spread())
            .for_each(|(rigid, &mut angle)| rigid.previous_angle = angle);
    }

    /// Gives the centres the acceleration of gravity and of their own forces.
    pub fn open(&mut self, gravity: DVec2) {
        let Balls { acceleration, inverse_mass, .. } = &mut self.centres;
        for ((acceleration, inverse_mass), rigid) in
            acceleration.spread().iter_mut().zip(inverse_mass).zip(&mut self.rigid)
        {
            (*acceleration, rigid.net_torque) = (gravity + rigid.force * *inverse_mass, rigid.torque);
        }
        for slot in 0..if self.centres.has_quirks { self.len() } else { 0 } {
            let extra = self.centres.fall(slot, gravity) - gravity;
            self.centres.acceleration[slot] += extra;
        }
    }

    /// Has the origin of the body in `slot` follow its centre, which may have moved in this step.
    pub fn follow_centre(&mut self, slot: usize) {
        let (rigid, centres) = (&mut self.rigid[slot], &mut self.centres);
        let offset =
            if rigid.centre == DVec2::ZERO { DVec2::ZERO } else { heading(centres.angle[slot]).rotate(rigid.centre) };
        if centres.position[slot] != rigid.origin + offset {
            rigid.origin = centres.position[slot] - offset;
            centres.position[slot] = rigid.origin + offset;
        }
    }

    /// Puts the frame of the body in `slot` there. Returns whether that is a change.
    pub fn pose(&mut self, slot: usize, origin: DVec2, angle: f64) -> bool {
        let (rigid, centres) = (&mut self.rigid[slot], &mut self.centres);
        let is_change = (rigid.origin, centres.angle[slot]) != (origin, angle);
        if is_change {
            (rigid.origin, rigid.previous_angle, centres.angle[slot]) = (origin, angle, angle);
            centres.position[slot] = origin + heading(angle).rotate(rigid.centre);
        }
        is_change
    }

    pub fn frame(&self, slot: usize) -> Frame {
        Frame {
            origin: self.rigid[slot].origin,
            angle: self.centres.angle[slot],
            centre: self.rigid[slot].form.centroid,
        }
    }

    /// The body in `slot` as a scene would hold it, with its id and colour. Its mass and moment are spelled out only
    /// if they were given.
    pub fn describe(&self, slot: usize) -> Body {
        let (ball, rigid) = (self.centres.describe(slot), &self.rigid[slot]);
        let Ball { id, velocity, spin, angle, restitution, friction, lifetime, .. } = ball;
        let dressed = Body::new(DVec2::ZERO, Vec::new()).dressed_as(&ball);
        let &Rigid { origin: position, driven, shake, force, torque, .. } = rigid;
        let (layer, ignores) = layer_numbers(rigid.layers);
        Body {
            id,
            shapes: rigid.form.shapes.clone(),
            position,
            angle,
            velocity,
            spin,
            mass: ball.mass.filter(|_| rigid.has_own_mass),
            moment: rigid.has_own_moment.then_some(rigid.moment),
            restitution,
            friction,
            static_friction: ball.static_friction,
            sensor: rigid.sensor,
            air: ball.air,
            bump: ball.bump,
            gravity_scale: ball.gravity_scale,
            pinned: ball.pinned && !rigid.is_driven(),
            layer,
            ignores,
            driven,
            shake,
            force,
            torque,
            lifetime,
            home: ball.home.filter(|_| !ball.pinned),
            emitter: ball.emitter,
            ..dressed
        }
    }
}
