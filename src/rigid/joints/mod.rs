//! Joints, the links of adopted balls, and hands, as the solver sees them.

mod law;
mod mechanism;
mod tie;
mod upkeep;

use glam::DVec2;

pub(crate) use self::tie::Source;
pub(super) use self::{
    law::Purpose,
    mechanism::{Bench, Mechanism},
    tie::Tie,
    upkeep::Rates,
};
use super::{
    Setting,
    mover::{NONE, Who},
    things::Things,
};
use crate::{
    disjoint_sets::DisjointSets,
    forces::controls::Grip,
    math::greater,
    model::{JointKind, Thing},
    tuning::rigid::GRIP,
};

#[derive(Debug, Default)]
pub(super) struct Ties {
    pub list: Vec<Tie>,
    pub mechanisms: Vec<Mechanism>,
    /// How many of the ties have their mechanisms.
    planned: usize,
    /// All that those mechanisms depend on: for each tie, its ends, which can be pushed, and its count of lines.
    structure: Vec<[u32; 3]>,
    sets: DisjointSets,
}

impl Ties {
    /// Starts an interval with the joints.
    pub fn open(&mut self, setting: &Setting, things: &mut Things) {
        self.list.clear();
        self.planned = 0;
        for (index, joined) in setting.joints.list.iter().enumerate() {
            let [(a, own), (b, its)] = [Some(joined.joint.a), joined.joint.b].map(|thing| match thing {
                None => (things.ground, DVec2::ZERO),
                Some(Thing::Ball(id)) => {
                    (things.ball(setting, setting.balls.slot(id).expect("joints are pruned")), DVec2::ZERO)
                }
                Some(Thing::Body(id)) => {
                    let slot = setting.bodies.centres.slot(id).expect("joints are pruned");
                    (slot as u32, setting.bodies.rigid[slot].centre)
                }
            });
            let throttle = joined.joint.motor.map_or(0.0, |motor| setting.controls.throttle(motor.keys));
            self.add(things, Tie::of_joint(joined, index, [a, b], [own, its], throttle));
        }
    }

    /// Has a hand hold the body in `slot`, and all that is joined to it.
    pub fn add_hand(&mut self, setting: &Setting, things: &mut Things, slot: usize, grip: Grip) {
        let (mut mass, mut reached) = (0.0, vec![slot as u32]);
        let mut next = 0;
        while let Some(&mover) = reached.get(next).filter(|_| next < 64) {
            (mass, next) = (mass + 1.0 / things.movers[mover as usize].inverse_mass, next + 1);
            for end in self.of(things, mover).flat_map(|index| self.list[index as usize].ends) {
                if things.movers[end as usize].is_pushable() && !reached.contains(&end) {
                    reached.push(end);
                }
            }
        }
        let (mover, dt) = (&things.movers[slot], setting.settings.dt);
        let mut tie = Tie::new(JointKind::Hinge, Source::Hand, [slot as u32, things.ground], 0.0);
        tie.anchors = [grip.point - setting.bodies.rigid[slot].centre, grip.target];
        // With no weight, a hand still has the strength to move a thing by its own reach in a few steps.
        tie.motor = Some([0.0, mass * greater(GRIP * mover.weight, 0.05 * mover.reach / (dt * dt))]);
        self.add(things, tie);
    }

    /// A tie between things that cannot be pushed is left out.
    pub fn add(&mut self, things: &mut Things, mut tie: Tie) {
        if things.sides(tie.ends).iter().any(|end| end.is_pushable()) {
            let index = self.list.len() as u32;
            tie.ends
                .into_iter()
                .for_each(|end| things.movers[end as usize].is_guided |= things.movers[end as usize].is_pushable());
            tie.next = tie.ends.map(|end| std::mem::replace(&mut things.movers[end as usize].first_tie, index));
            self.list.push(tie);
        }
    }

    /// The indices of a mover's ties.
    #[inline(always)]
    pub fn of(&self, things: &Things, mover: u32) -> impl Iterator<Item = u32> + use<'_> {
        let first = Some(things.movers[mover as usize].first_tie).filter(|&first| first != NONE);
        std::iter::successors(first, move |&index| {
            Some(self.list[index as usize].next_of(mover)).filter(|&next| next != NONE)
        })
    }

    /// Whether a tie keeps two movers from colliding. A rod between two balls' centres alone decides how near they are.
    #[inline(always)]
    pub fn keeps_apart(&self, things: &Things, [a, b]: [u32; 2]) -> bool {
        let sides = things.sides([a, b]);
        let (mover, other) = if sides[0].is_pushable() { (a, b) } else { (b, a) };
        let are_balls = || sides.iter().all(|side| matches!(side.who, Who::Ball(_)));
        self.of(things, mover).map(|index| &self.list[index as usize]).any(|tie| {
            let is_strut =
                || tie.kind == JointKind::Rod && tie.anchors == [DVec2::ZERO; 2] && tie.motor.is_none() && are_balls();
            tie.ends.contains(&other) && (tie.kind.stops_collisions() || is_strut())
        })
    }

    /// Gives the new ties their mechanisms, and returns the index of the first of them. The mechanisms of the interval
    /// before are kept, if they still fit.
    pub fn plan(&mut self, things: &Things) -> usize {
        let first = std::mem::replace(&mut self.planned, self.list.len());
        let structure = |tie: &Tie| {
            let [a, b] = things.sides(tie.ends).map(|end| u32::from(end.is_pushable()));
            [tie.ends[0], tie.ends[1], a + 2 * b + 4 * tie.lines() as u32]
        };
        let mut known = if first == 0 { 0 } else { self.mechanisms.len() };
        if first > 0 || !self.list.iter().map(structure).eq(self.structure.iter().copied()) {
            self.mechanisms.truncate(known);
            self.structure.truncate(first);
            self.structure.extend(self.list[first..].iter().map(structure));
            self.connect(things, first);
        }
        while let Some(mechanism) = self.mechanisms.get_mut(known) {
            mechanism.ties.iter().for_each(|&tie| self.list[tie as usize].mechanism = known as u32);
            (mechanism.island, known) = (NONE, known + 1);
        }
        first
    }

    /// Nothing passes through what cannot be pushed.
    fn connect(&mut self, things: &Things, first: usize) {
        let nodes = |tie: &Tie| {
            let [a, b] = tie.ends.map(|end| end as usize);
            [if things.movers[a].is_pushable() { a } else { b }, if things.movers[b].is_pushable() { b } else { a }]
        };
        self.sets.reserve(things.movers.len());
        self.list[first..].iter().flat_map(nodes).for_each(|node| self.sets.insert(node));
        self.list[first..].iter().map(nodes).for_each(|[a, b]| self.sets.join(a, b));
        let root = |index: usize| (self.sets.root(nodes(&self.list[index])[0]) as u32, index as u32);
        let mut rooted: Vec<(u32, u32)> = (first..self.list.len()).map(root).collect();
        rooted.sort_unstable();
        for group in rooted.chunk_by(|a, b| a.0 == b.0) {
            let group: Vec<u32> = group.iter().map(|&(_, index)| index).collect();
            // The parts of a tangle take turns.
            let mut waiting = vec![&group[..]];
            while let Some(list) = waiting.pop() {
                match Mechanism::plan(list, &self.list, things) {
                    Some(mechanism) => self.mechanisms.push(mechanism),
                    None => waiting.extend(<[_; 2]>::from(list.split_at(list.len() / 2))),
                }
            }
        }
    }
}
