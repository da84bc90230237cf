//! Gathers encounters into subsystems, the worthiest first, for as long as each is worth the work.
//!
//! A subsystem is integrated on its own steps. Its *active* members pull on every member. Its *passive* ones are light
//! bodies that are there only for the sake of a dominant mass: their pulls on each other are left with the far field,
//! so a sun with many comets costs in proportion to their number.

use std::{collections::BinaryHeap, f64::consts::TAU, ops::Range};

use super::{
    criterion::Outlook,
    encounters::{Encounter, Encounters, MOST_PARTIES},
    field::Field,
};
use crate::{
    disjoint_sets::DisjointSets,
    math::{greater, lesser},
    tuning::attraction::{
        COMMON_WORK, LONGEST_SWEEP, PASS_SWEEP, RIDING_ALLOWANCE, SUMS_AT_LEAST, SUMS_PER_SWEEP, UNSTEADY_ERROR,
        WORK_MARGIN, WORK_PER_PARTICLE,
    },
};

#[derive(Debug)]
pub(super) struct Subsystem {
    /// Its part of `Subsystems::members`, with the active ones first.
    pub members: Range<usize>,
    pub active: usize,
    /// The work that its integration may take.
    pub work: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub rank: usize,
    /// Among the parties to encounters.
    pub place: usize,
    /// Whether its path turns by over a radian in the substep, so that no parabola resembles it.
    pub winding: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Role {
    #[default]
    Outside,
    Passive,
    Active,
}

/// A subsystem as it grows.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    active: f64,
    passive: f64,
    /// How many times its quickest pull changes by about itself in the substep.
    sweep: f64,
    /// That of its worthiest encounter.
    worth: f64,
}

impl Tally {
    /// The estimated work of integrating it.
    fn work(self) -> f64 {
        let pairs = self.active * (0.5 * (self.active - 1.0) + self.passive);
        (pairs + WORK_PER_PARTICLE * (self.active + self.passive)) * (SUMS_AT_LEAST + SUMS_PER_SWEEP * self.sweep)
    }

    fn with(self, other: Self) -> Self {
        Self {
            active: self.active + other.active,
            passive: self.passive + other.passive,
            sweep: greater(self.sweep, other.sweep),
            worth: greater(self.worth, other.worth),
        }
    }
}

/// A party to encounters. Only the `tally` of a set's root counts.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    role: Role,
    winding: bool,
    tally: Tally,
}

#[derive(Debug, Default)]
pub(super) struct Subsystems {
    pub list: Vec<Subsystem>,
    pub members: Vec<Member>,
    /// By rank.
    are_members: Vec<bool>,
    nodes: Vec<Node>,
    sets: DisjointSets,
    queue: BinaryHeap<(u64, usize)>,
}

/// The substep for which subsystems are formed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub duration: f64,
    pub dt: f64,
    /// As in `Surroundings`.
    pub steady: bool,
}

impl Subsystems {
    pub fn clear(&mut self) {
        self.list.clear();
        self.members.drain(..).for_each(|member| self.are_members[member.rank] = false);
        self.nodes.clear();
    }

    pub fn has(&self, rank: usize) -> bool {
        self.are_members.get(rank) == Some(&true)
    }

    /// Returns whether Verlet can follow, at least roughly, the encounters that are left to it.
    pub fn form(&mut self, encounters: &Encounters, outlooks: &[Outlook], field: &Field, terms: Terms) -> bool {
        let (Terms { duration, dt, steady }, Encounters { found: encounters, parties, .. }) = (terms, encounters);
        self.clear();
        self.make_room(field.slots.len());
        self.nodes.resize(outlooks.len(), Node::default());
        self.sets.reserve(self.nodes.capacity());
        (0..outlooks.len()).for_each(|place| self.sets.insert(place));
        for (index, encounter) in encounters.iter().enumerate() {
            let free = encounter.places.iter().all(|&place| outlooks[place].free >= duration);
            if free && (steady || encounter.error(duration) > UNSTEADY_ERROR) {
                // The bits of numbers that are never negative sort as they do.
                self.queue.push((encounter.worth(duration, dt).to_bits(), index));
            }
        }
        // Dominant pairs have an account of their own, so that a costly one does not crowd out the light balls.
        let (mut dominant_work, mut light_work) = (0.0, 0.0);
        while let Some((worth, index)) = self.queue.pop() {
            let (encounter, worth) = (&encounters[index], f64::from_bits(worth));
            let allowance = lesser(RIDING_ALLOWANCE * dominant_work, COMMON_WORK);
            let (work, most) = if field.is_dominant(encounter.ranks[1]) {
                (&mut dominant_work, worth)
            } else {
                (&mut light_work, worth + allowance)
            };
            if *work < most {
                *work += self.admit(encounter, field, duration, worth, most - *work);
            }
        }
        self.list_members(parties);

        encounters.iter().filter(|encounter| encounter.error(duration) > 1.0).all(|encounter| {
            let [a, b] = encounter.places;
            self.sets.root(a) == self.sets.root(b) && [a, b].iter().any(|&place| self.nodes[place].role == Role::Active)
        })
    }

    /// For all that a world of `count` balls may come to need.
    fn make_room(&mut self, count: usize) {
        let room = count.min(MOST_PARTIES);
        self.are_members.resize(count, false);
        self.nodes.reserve(room);
        self.members.reserve(room);
        self.list.reserve(room / 2);
        self.queue.reserve(MOST_PARTIES);
    }

    /// Joins the pair unless that adds more work than is `spare`, and returns the work that it adds.
    fn admit(&mut self, encounter: &Encounter, field: &Field, duration: f64, worth: f64, spare: f64) -> f64 {
        let ([heavy, light], are_dominant) = (encounter.places, encounter.ranks.map(|rank| field.is_dominant(rank)));
        // A pass is quick only briefly, and many laps are taken as one ellipse.
        let closest = (encounter.fall + encounter.pass).sqrt() * duration;
        let passes = 1.0 + encounter.mean_motion * duration / TAU;
        let sweep = lesser(lesser(closest, passes * PASS_SWEEP), LONGEST_SWEEP);

        let [a, b] = [self.sets.root(heavy), self.sets.root(light)];
        let [first, second] = [self.nodes[a].tally, if a == b { Tally::default() } else { self.nodes[b].tally }];
        let mut tally = first.with(second).with(Tally { sweep, worth, ..Tally::default() });
        let rides = are_dominant == [true, false] && self.nodes[light].role != Role::Active;
        let roles = [(heavy, Role::Active), (light, if rides { Role::Passive } else { Role::Active })];
        for (place, role) in roles {
            let gain = |kind| f64::from(i8::from(role == kind) - i8::from(self.nodes[place].role == kind));
            tally.active += gain(Role::Active);
            tally.passive += gain(Role::Passive);
        }
        let added = tally.work() - first.work() - second.work();
        if added > spare {
            return 0.0;
        }
        for (place, role) in roles {
            self.nodes[place].role = role;
            self.nodes[place].winding |= sweep > 1.0 && encounter.error(duration) > 1.0;
        }
        self.sets.join(a, b);
        self.nodes[self.sets.root(a)].tally = tally;
        added
    }

    fn list_members(&mut self, parties: &[u32]) {
        let mut whole_worth = 0.0;
        for place in 0..self.nodes.len() {
            let Node { role, tally, .. } = self.nodes[place];
            if role != Role::Outside {
                let root = self.sets.root(place);
                whole_worth += if root == place { tally.worth } else { 0.0 };
                // The queue gives the greatest first.
                self.queue.push(((root as u64) << 1 | u64::from(role == Role::Active), !place));
            }
        }
        while let Some(&(key, _)) = self.queue.peek() {
            let (tally, start) = (self.nodes[(key >> 1) as usize].tally, self.members.len());
            for _ in 0..(tally.active + tally.passive) as usize {
                let place = !self.queue.pop().expect("every member is queued").1;
                let rank = parties[place] as usize;
                self.are_members[rank] = true;
                self.members.push(Member { rank, place, winding: self.nodes[place].winding });
            }
            let work = greater(WORK_MARGIN * tally.work(), tally.worth * tally.worth / whole_worth);
            self.list.push(Subsystem { members: start..self.members.len(), active: tally.active as usize, work });
        }
    }
}
