//! Balls among bodies.
//!
//! A ball that comes near is a *visitor*: its own solver moves it, and tells this one its path. Once it touches a body, or
//! an adopted ball, it is *adopted*, with all that it rests on or is linked to. It goes back when that island holds no body.

use std::ops::Range;

use glam::DVec2;

use super::{
    Rigid, Setting,
    joints::{Source, Tie},
    motion::{Motion, Pose, Speed},
    mover::{Role, Who},
};
use crate::{collision::Path, geometry::heading, links::Link, model::JointKind};

/// An adopted ball as the interval ends.
pub(crate) struct Leaver {
    pub slot: usize,
    pub position: DVec2,
    pub angle: f64,
    pub speed: Speed,
    /// Whether it is still being eased out of an overlap.
    pub is_buried: bool,
}

impl Rigid {
    /// The slots of the balls that have visited in this interval.
    pub fn visitors(&self) -> &[u32] {
        &self.visitors
    }

    /// Whether a mover has yet to look for its neighbours, or to have its impacts predicted.
    #[inline(always)]
    pub fn has_news(&self) -> bool {
        !(self.changed.is_empty() && self.strayed.is_empty())
    }

    /// Adds to `slots` those of the balls that must be adopted as the interval opens.
    pub fn claims(&self, slots: &mut Vec<u32>) {
        for mover in &self.things.movers[self.things.ground as usize..] {
            if let (Who::Ball(slot), true) = (mover.who, mover.is_pushable()) {
                slots.push(slot);
            }
        }
    }

    #[inline(always)]
    pub fn knows(&self, slot: usize) -> bool {
        self.things.known_ball(slot).is_some()
    }

    /// Takes note of the path of a ball that is not adopted, and returns its mover.
    pub fn visit(&mut self, setting: &Setting, slot: usize, path: &Path) -> u32 {
        // One that has merged is another ball.
        if self.things.known_ball(slot).is_some_and(|known| self.things.movers[known as usize].reach != path.radius) {
            self.dismiss(slot);
        }
        let is_new = !self.knows(slot);
        let index = self.find(setting, Who::Ball(slot as u32)).unwrap_or_default();
        let mover = &mut self.things.movers[index as usize];
        if mover.role == Role::Visitor {
            let motion = Motion::along(path);
            let (old, jump) = (mover.motion, mover.motion.pose_at(path.clock).position.distance(path.position));
            if is_new || old.clock != path.clock || old.speed != motion.speed || old.gain != motion.gain {
                mover.set_motion(motion, self.end);
                (mover.odometer, mover.leash.pose) = (mover.odometer + jump, motion.pose);
                self.changed.push(index);
            }
            self.visitors.extend(is_new.then_some(slot as u32));
        }
        index
    }

    /// Forgets a visitor that has merged into another ball.
    pub fn dismiss(&mut self, slot: usize) {
        if let Some(mover) = self.things.forget_ball(slot) {
            self.things.movers[mover as usize].role = Role::Gone;
            self.changed.push(mover);
        }
    }

    /// Pairs a part with the mover of a ball.
    pub fn greet(&mut self, part: u32, ball: u32) {
        self.introduce([part, self.things.movers[ball as usize].parts.start]);
    }

    /// Pairs two adopted balls.
    pub fn greet_adopted(&mut self, slots: [u32; 2]) {
        if let [Some(own), Some(its)] = slots.map(|slot| self.part_of(slot as usize)) {
            self.introduce([own, its]);
        }
    }

    /// The part of an adopted ball.
    pub fn part_of(&self, slot: usize) -> Option<u32> {
        self.things.known_ball(slot).map(|mover| self.things.movers[mover as usize].parts.start)
    }

    /// Takes over a ball that has this `path` from now on, and this spin.
    pub fn adopt(&mut self, setting: &Setting, slot: usize, path: &Path, spin: f64) {
        let index = self.find(setting, Who::Ball(slot as u32)).unwrap_or_default();
        let mover = &mut self.things.movers[index as usize];
        if mover.role == Role::Visitor {
            let mut motion = Motion { gain: mover.pull, ..Motion::along(path) };
            let (angle, known) = (setting.balls.angle[slot] + spin * path.clock, mover.motion.pose);
            let turn = if angle == known.angle { known.turn } else { heading(angle) };
            (motion.pose, motion.speed.spin) = (Pose { position: path.position, angle, turn }, spin);
            mover.set_motion(motion, self.end);
            mover.role = Role::Free;
            self.changed.push(index);
        }
        self.strayed.push(index);
    }

    /// Takes over a spring or a rod of adopted balls. [`Self::bind_adopted`] must follow.
    pub fn adopt_link(&mut self, setting: &Setting, link: Link) {
        let ends = link.slots.map(|slot| self.find(setting, Who::Ball(slot as u32)).unwrap_or_default());
        let kind = if link.spring.is_some() { JointKind::Spring } else { JointKind::Rod };
        let mut tie = Tie::new(kind, Source::Link(link.index), ends, link.length);
        [tie.stiffness, tie.damping] = link.spring.unwrap_or_default();
        tie.load([-link.tension, 0.0, 0.0]);
        self.ties.add(&mut self.things, tie);
    }

    /// Puts the ends of links that were adopted in the middle of an interval in islands.
    pub fn bind_adopted(&mut self) {
        if !self.has_started {
            return;
        }
        for index in self.ties.plan(&self.things)..self.ties.list.len() {
            let ends = self.ties.list[index].ends;
            if self.things.sides(ends).iter().any(|end| end.is_awake()) {
                self.join(ends);
            }
        }
    }

    /// Has the next mover that has strayed look for its neighbours. Returns its parts, which must be shown the balls
    /// near them, and its slot if it is a ball itself.
    pub fn search_next(&mut self, setting: &mut Setting) -> Option<(Range<u32>, Option<usize>)> {
        if !self.changed.is_empty() && self.has_started {
            self.renew_changed();
        }
        let index = self.strayed.pop()?;
        self.search(setting, index);
        let mover = &self.things.movers[index as usize];
        Some((mover.parts.clone(), if let Who::Ball(slot) = mover.who { Some(slot as usize) } else { None }))
    }

    /// The adopted balls, once the interval has ended.
    pub fn leavers(&self) -> impl Iterator<Item = Leaver> {
        self.things.movers[self.things.ground as usize..].iter().filter_map(|mover| match (mover.who, mover.role) {
            (Who::Ball(slot), Role::Free | Role::Held | Role::Asleep) => {
                let Motion { pose, speed, .. } = mover.motion;
                let is_buried = mover.placed && mover.shifted;
                Some(Leaver { slot: slot as usize, position: pose.position, angle: pose.angle, speed, is_buried })
            }
            _ => None,
        })
    }

    /// The index and the tension of each adopted link, and the impulse that it has given its first end.
    pub fn tensions(&self) -> impl Iterator<Item = (u32, f64, DVec2)> {
        self.ties.list.iter().filter_map(|tie| {
            if let Source::Link(index) = tie.source { Some((index, 0.0 - tie.forces[0], tie.impulse)) } else { None }
        })
    }
}
