//! The end of an interval.

use glam::DVec2;

use super::{
    Rigid, Setting,
    joints::{Progress, Source},
    motion::Motion,
    mover::{Mover, Role},
};
use crate::{parallel, tuning::threads::HEAVY_RUN};

impl Rigid {
    /// Ends the interval, and gives the bodies and the joints their new state.
    #[inline(never)]
    pub fn finish(&mut self, setting: &mut Setting) {
        self.now = self.end;
        parallel::runs_of(HEAVY_RUN, &mut self.things.movers, |_, movers| {
            let is_loose = |mover: &&mut Mover| !matches!(mover.role, Role::Fixed | Role::Asleep | Role::Held);
            movers.iter_mut().filter(is_loose).for_each(|mover| mover.land(self.end));
        });
        for index in 0..self.islands.used as u32 {
            if !self.islands.list[index as usize].members.is_empty() {
                let end = self.end;
                self.each_member(index, |member| member.mover.land(end));
                self.kick(index);
                self.unpack(index);
                // While they are in the cache.
                for place in 0..self.islands.list[index as usize].mechanisms.len() {
                    self.keep_forces(setting, self.islands.list[index as usize].mechanisms[place] as usize);
                }
            }
        }
        self.changed.clear();
        self.strayed.clear();

        if self.ledger.is_whole {
            self.book_overlaps();
        }
        self.spent -= self.budget as u64;
        (0..self.ties.mechanisms.len()).for_each(|number| self.keep_forces(setting, number));
        self.correct();
        self.settle();
        self.memory.mark(setting.balls, setting.bodies, true);
        self.strained |= std::mem::take(&mut self.grid.crowded);
        let centres = &mut setting.bodies.centres;
        for (slot, mover) in
            self.things.movers[..centres.len()].iter().enumerate().filter(|(_, mover)| mover.role != Role::Fixed)
        {
            let Motion { pose, speed, .. } = mover.motion;
            (centres.position[slot], centres.angle[slot]) = (pose.position, pose.angle);
            centres.rest[slot].clear = !(mover.placed && mover.shifted);
            if mover.is_pushable() {
                (centres.velocity[slot], centres.spin[slot]) = (speed.linear, speed.spin);
            }
        }
    }

    /// Gives the joints of a mechanism that has been at work their forces, and winches their lengths.
    #[inline(never)]
    fn keep_forces(&mut self, setting: &mut Setting, number: usize) {
        let mechanism = &mut self.ties.mechanisms[number];
        if mechanism.progress != Progress::Working {
            return;
        }
        mechanism.progress = Progress::Done;
        let per_step = 1.0 / self.dt;
        for place in 0..mechanism.ties.len() {
            let index = self.ties.mechanisms[number].ties[place];
            let tie = &mut self.ties.list[index as usize];
            tie.play = None;
            tie.load(tie.forces);
            let Source::Joint(place) = tie.source else { continue };
            let joined = &mut setting.joints.list[place as usize];
            let earlier = if setting.offset > 0.0 { joined.reaction } else { DVec2::ZERO };
            (joined.forces, joined.reaction) = (tie.forces, earlier + tie.impulse * per_step);
            if tie.kind.has_ends() && tie.motor.is_some() {
                let ([value, _], tie) = (self.stretch(index, self.end), &mut self.ties.list[index as usize]);
                tie.wind(self.end, value);
                joined.joint.length = Some(tie.length);
            }
        }
    }
}
