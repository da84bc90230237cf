//! Forces and torques that act through the next step only.

use glam::DVec2;

use super::fields::accelerate;
use crate::{
    balls::Balls,
    bodies::Bodies,
    model::Thing,
    tape::{Reader, Writer},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Nudge {
    /// It may have left since.
    pub thing: Thing,
    /// At the centre of mass.
    pub force: DVec2,
    pub torque: f64,
}

/// In the order in which they were asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nudges(pub Vec<Nudge>);

impl Nudges {
    /// To be called as a step begins. The solvers read a ball's torque from the ball itself.
    pub fn begin_step(&self, balls: &mut Balls) {
        self.each_twisted(balls, |twist, torque| *twist += torque);
    }

    /// Adds them to what the constant forces and torques have given.
    pub fn open(&self, balls: &mut Balls, bodies: &mut Bodies) {
        for &Nudge { thing, force, torque } in &self.0 {
            let (centres, rigids, id) = match thing {
                Thing::Ball(id) => (&mut *balls, &mut [][..], id),
                Thing::Body(id) => (&mut bodies.centres, &mut bodies.rigid[..], id),
            };
            if let Some(slot) = centres.slot(id) {
                accelerate(centres, slot, force * centres.inverse_mass[slot]);
                rigids.get_mut(slot).into_iter().for_each(|rigid| rigid.net_torque += torque);
            }
        }
    }

    pub fn end_step(&mut self, balls: &mut Balls) {
        self.each_twisted(balls, |twist, _| *twist = 0.0);
        self.0.clear();
    }

    fn each_twisted(&self, balls: &mut Balls, visit: fn(&mut f64, f64)) {
        for nudge in self.0.iter().filter(|nudge| nudge.torque != 0.0) {
            if let Thing::Ball(id) = nudge.thing
                && let Some(slot) = balls.slot(id)
            {
                visit(balls.twist_mut(slot), nudge.torque);
            }
        }
    }

    /// Hands those of ball id `gone` to `survivor`, which has absorbed it.
    pub fn follow(&mut self, gone: u32, survivor: u32) {
        for nudge in self.0.iter_mut().filter(|nudge| nudge.thing == Thing::Ball(gone)) {
            nudge.thing = Thing::Ball(survivor);
        }
    }

    /// They take up the rest of the tape, which has no trace of them if there are none.
    pub fn remember(&self, tape: &mut Writer) {
        for &Nudge { thing, force, torque } in &self.0 {
            let (kind, id) = match thing {
                Thing::Ball(id) => (1, id),
                Thing::Body(id) => (2, id),
            };
            tape.whole(kind);
            tape.whole(id);
            tape.vector(force, DVec2::ZERO);
            tape.number(torque, 0.0);
        }
    }

    pub fn recall(&mut self, tape: &mut Reader) -> Option<()> {
        while !tape.is_spent() {
            let thing = [Thing::Ball, Thing::Body][tape.below(3)?.checked_sub(1)?](tape.whole()?);
            self.0.push(Nudge { thing, force: tape.vector(DVec2::ZERO)?, torque: tape.number(0.0)? });
        }
        Some(())
    }
}
