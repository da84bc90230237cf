//! Joints, the links of adopted balls, and hands, as the solver sees them.

mod aims;
mod block;
mod gauges;
mod law;
mod mechanism;
mod opening;
mod tie;

pub(crate) use self::tie::Source;
pub(super) use self::{
    aims::Bench,
    gauges::Rates,
    law::Purpose,
    mechanism::{Mechanism, Progress},
    tie::Tie,
};
use super::{Setting, mover::NONE, things::Things};
use crate::{
    disjoint_sets::DisjointSets, forces::controls::Grip, math::greater, model::JointKind, tuning::rigid::GRIP,
};

#[derive(Debug, Default)]
pub(super) struct Ties {
    pub list: Vec<Tie>,
    pub mechanisms: Vec<Mechanism>,
    /// The ties that have a motor, or an end that is not a free body. Only those decide whether an island may sleep.
    pub outer: Vec<u32>,
    pub has_lively_ropes: bool,
    /// How many of the ties have their mechanisms.
    planned: usize,
    /// All that those mechanisms depend on: for each tie, its ends, which can be pushed, its count of lines and its kind.
    structure: Vec<[u32; 3]>,
    sets: DisjointSets,
    /// The revisions of the joints and the bodies that the first ties were made for, and how many those are.
    made: Option<([u64; 2], usize)>,
    /// How many of the first are as they were when they were last planned.
    unchanged: usize,
}

/// A tie between things that cannot be pushed is left out.
fn is_needed(things: &Things, ends: [u32; 2]) -> bool {
    things.sides(ends).iter().any(|side| side.is_pushable())
}

impl Ties {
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

    pub fn add(&mut self, things: &mut Things, tie: Tie) {
        if is_needed(things, tie.ends) {
            self.list.push(tie);
            self.link(things, self.list.len() - 1);
        }
    }

    /// Lists a tie with its ends.
    fn link(&mut self, things: &mut Things, index: usize) {
        let tie = &self.list[index];
        let [a, b] = things.sides(tie.ends);
        if tie.motor.is_some() | (tie.ends[0].max(tie.ends[1]) >= things.ground) | !(a.is_pushable() & b.is_pushable())
        {
            self.outer.push(index as u32);
        }
        (0..2).for_each(|end| self.link_end(things, index, end));
    }

    fn link_end(&mut self, things: &mut Things, index: usize, end: usize) {
        let tie = &mut self.list[index];
        let (keeps_apart, mover) =
            (tie.keeps_apart(things.sides(tie.ends)), &mut things.movers[tie.ends[end] as usize]);
        tie.next[end] = std::mem::replace(&mut mover.first_tie, index as u32);
        if keeps_apart {
            mover.has_more_partners |= mover.partners[1] != NONE;
            mover.partners = [tie.ends[1 - end], mover.partners[0]];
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

    /// Whether a tie keeps two movers from colliding.
    #[inline(always)]
    pub fn keeps_apart(&self, things: &Things, movers @ [a, b]: [u32; 2]) -> bool {
        let sides = things.sides(movers);
        let is_listed = |tie: &Tie| tie.ends.contains(&b) && tie.keeps_apart(sides);
        sides[0].partners.contains(&b) | sides[1].partners.contains(&a)
            || (sides[0].has_more_partners & sides[1].has_more_partners
                && self.of(things, a).any(|index| is_listed(&self.list[index as usize])))
    }

    /// Gives the new ties their mechanisms, and returns the index of the first of them. The mechanisms of the interval
    /// before are kept, if they still fit.
    pub fn plan(&mut self, things: &Things) -> usize {
        let first = std::mem::replace(&mut self.planned, self.list.len());
        let structure = |tie: &Tie| {
            let [a, b] = things.sides(tie.ends);
            [
                tie.ends[0],
                tie.ends[1],
                u32::from(a.is_pushable())
                    + 2 * u32::from(b.is_pushable())
                    + 4 * (tie.lines() as u32 + 4 * tie.kind as u32),
            ]
        };
        let mut known = if first == 0 { 0 } else { self.mechanisms.len() };
        let is_alike =
            |(tie, known): (&Tie, &[u32; 3])| structure(tie).into_iter().zip(*known).all(|(new, old)| new == old);
        let is_as_long = first == 0 && self.list.len() == self.structure.len();
        if is_as_long && self.unchanged == self.list.len() {
            return first;
        }
        if !is_as_long || !self.list.iter().zip(&self.structure).skip(self.unchanged).all(is_alike) {
            self.mechanisms.truncate(known);
            self.structure.truncate(first);
            self.structure.extend(self.list[first..].iter().map(structure));
            self.connect(things, first);
        }
        while let Some(mechanism) = self.mechanisms.get_mut(known) {
            mechanism.ties.iter().for_each(|&tie| self.list[tie as usize].mechanism = known as u32);
            known += 1;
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
        let is_essential = self.find_branches(things, first);
        for group in rooted.chunk_by(|a, b| a.0 == b.0) {
            let group: Vec<u32> = group.iter().map(|&(_, index)| index).collect();
            // The parts of a tangle take turns.
            let mut waiting = vec![&group[..]];
            while let Some(list) = waiting.pop() {
                match Mechanism::plan(list, &self.list, things, &is_essential) {
                    Some(mechanism) => self.mechanisms.push(mechanism),
                    None => waiting.extend(<[_; 2]>::from(list.split_at(list.len() / 2))),
                }
            }
        }
    }

    /// By tie, from the `first` on: whether it goes when the loose ends of the graph are cut off, one after the other.
    fn find_branches(&self, things: &Things, first: usize) -> Vec<bool> {
        // By mover: how many ties it has left, and the exclusive or of their indices, which names the last.
        let (mut left, mut is_branch) = (vec![(0_u32, 0); things.movers.len()], vec![false; self.list.len()]);
        let ties = || (first..).zip(&self.list[first..]).filter(|(_, tie)| tie.kind != JointKind::Spring);
        for (index, end) in ties().flat_map(|(index, tie)| tie.ends.map(|end| (index, end as usize))) {
            left[end] = (left[end].0 + 1, left[end].1 ^ index);
        }
        for mut end in ties().flat_map(|(_, tie)| tie.ends.map(|end| end as usize)) {
            while let (1, index) = left[end]
                && things.movers[end].is_pushable()
            {
                let [a, b] = self.list[index].ends;
                (left[end].0, is_branch[index], end) = (0, true, (a ^ b) as usize ^ end);
                left[end] = (left[end].0 - 1, left[end].1 ^ index);
            }
        }
        is_branch
    }
}
