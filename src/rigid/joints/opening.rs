//! The ties that an interval begins with. They are kept from the one before, as far as that gives the same.

use glam::DVec2;

use super::{Progress, Source, Tie, Ties, is_needed};
use crate::{
    model::Thing,
    rigid::{Setting, mover::Mover, things::Things},
};

impl Ties {
    /// Starts an interval with the joints.
    #[inline(never)]
    pub fn open(&mut self, setting: &Setting, things: &mut Things) {
        let revisions = [setting.joints.revision, setting.bodies.centres.revision];
        let kept = self.made.filter(|made| made.0 == revisions).map_or(0, |made| made.1);
        let is_whole = kept == setting.joints.list.len()
            && self.list[kept..].iter().all(|tie| matches!(tie.source, Source::Link(_)));
        self.list.truncate(kept);
        self.outer.retain(|&place| (place as usize) < kept);
        self.mechanisms.iter_mut().for_each(|mechanism| mechanism.progress = Progress::Idle);
        (self.planned, self.unchanged) = (0, kept);
        self.has_lively_ropes &= kept > 0;
        if !(is_whole && self.renew_outer(setting, things)) {
            self.link_anew(setting, things);
        }
        self.made = Some((revisions, self.list.len()));
    }

    /// Where every joint has its tie, and the bodies still list those. Returns whether their lists hold.
    fn renew_outer(&mut self, setting: &Setting, things: &mut Things) -> bool {
        for index in 0..self.outer.len() {
            let place = self.outer[index] as usize;
            let Tie { ends, next, .. } = self.list[place];
            if !self.list[place].is_fit(things) {
                if !self.renew(setting, things, place, place, true) || self.list[place].ends != ends {
                    return false;
                }
                self.list[place].next = next;
            }
            // All movers but those of bodies are new.
            for (end, mover) in ends.into_iter().enumerate() {
                if mover >= things.ground {
                    self.link_end(things, place, end);
                }
            }
        }
        true
    }

    fn link_anew(&mut self, setting: &Setting, things: &mut Things) {
        things.movers.iter_mut().for_each(Mover::untie);
        self.outer.clear();
        let mut next = 0;
        for index in 0..setting.joints.list.len() {
            let kept = self.list.get(next).filter(|tie| tie.source == Source::Joint(index as u32));
            if kept.is_some_and(|tie| tie.is_fit(things)) || self.renew(setting, things, index, next, kept.is_some()) {
                self.link(things, next);
                next += 1;
            }
        }
    }

    /// Makes the tie of the joint at `index` anew, at this `place`. Returns whether it is to have one.
    #[inline(never)]
    fn renew(&mut self, setting: &Setting, things: &mut Things, index: usize, place: usize, is_kept: bool) -> bool {
        let joined = &setting.joints.list[index];
        let mut end = |thing| match thing {
            None => (things.ground, DVec2::ZERO),
            Some(Thing::Ball(id)) => {
                (things.ball(setting, setting.balls.slot(id).expect("joints are pruned")), DVec2::ZERO)
            }
            Some(Thing::Body(id)) => {
                let slot = setting.bodies.centres.slot(id).expect("joints are pruned");
                (slot as u32, setting.bodies.rigid[slot].centre)
            }
        };
        let ((a, own), (b, its)) = (end(Some(joined.joint.a)), end(joined.joint.b));
        let throttle = joined.joint.motor.map_or(0.0, |motor| setting.controls.throttle(motor.keys));
        let (tie, is_needed) = (Tie::of_joint(joined, index, [a, b], [own, its], throttle), is_needed(things, [a, b]));
        self.has_lively_ropes |= tie.restitution > 0.0;
        if is_needed || is_kept {
            self.unchanged = self.unchanged.min(place);
        }
        match (is_needed, is_kept) {
            (true, true) => self.list[place] = tie,
            (true, false) => {
                self.list.truncate(place);
                self.list.push(tie);
            }
            (false, true) => self.list.truncate(place),
            (false, false) => {}
        }
        is_needed
    }
}

impl Tie {
    /// Whether it serves again as it is. A ball may have another mover by now, and a motor another speed.
    fn is_fit(&self, things: &Things) -> bool {
        self.ends[0].max(self.ends[1]) <= things.ground && self.motor.is_none()
    }
}
