//! From the memory of one interval to its contacts and sleepers, and back.

use super::{
    Rigid, Setting,
    joints::Source,
    memory::{Cached, Company, Resident},
    motion::{Motion, Speed},
    mover::{Mover, Role, Who},
    pairs::{State, USUAL},
};
use crate::{
    math::greater,
    tuning::{
        rigid::{CALM_INTERVALS, CALMEST},
        sleep::UNFELT,
        threads::HEAVY_RUN,
    },
};

/// What is known of an island as the interval ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    /// Whether it rests on something fixed, or hangs from it.
    is_anchored: bool,
    /// Whether a motor, a hand or something driven acts on it.
    is_stirred: bool,
    /// Whether a body or a joint is part of it, or bears it. If not, its balls go back to their own solver.
    is_ours: bool,
    /// Its place among the sleepers, if it falls asleep.
    sleeper: Option<u32>,
}

impl Rigid {
    /// Has the movers of the sleeping islands stay where they are, unless the forces on them have changed.
    pub(super) fn lull(&mut self, setting: &Setting) {
        for number in 0..self.memory.sleepers.len() {
            let (sleeper, mut is_roused) = (&mut self.memory.sleepers[number], false);
            for resident in &sleeper.residents {
                let index = self.things.find(setting, resident.who).unwrap_or_default();
                let (mover, usual) = (&self.things.movers[index as usize], resident.pull);
                let unfelt = UNFELT * usual.bound(mover.reach);
                is_roused |= (mover.pull - usual).bound(mover.reach) > unfelt
                    || mover.motion.speed.bound(mover.reach) > unfelt * self.dt;
                is_roused |= !mover.is_pushable();
            }
            if is_roused {
                self.memory.awake.take_in(sleeper);
            }
            for resident in &sleeper.residents {
                let index = self.things.find(setting, resident.who).unwrap_or_default();
                let mover = &mut self.things.movers[index as usize];
                (mover.role, mover.island) = (Role::Asleep, number as u32);
                mover.set_motion(Motion::still(mover.motion.pose), self.end);
            }
        }
    }

    /// Wakes a sleeping island in the middle of an interval.
    pub(super) fn wake(&mut self, setting: &Setting, number: u32) {
        let Company { residents, contacts } = std::mem::take(&mut self.memory.sleepers[number as usize]);
        let known = self.strayed.len();
        for resident in residents {
            let index = self.things.find(setting, resident.who).unwrap_or_default();
            let mover = &mut self.things.movers[index as usize];
            (mover.role, mover.calm) = (Role::Free, 0);
            mover.set_motion(Motion { gain: mover.pull, clock: self.now, ..mover.motion }, self.end);
            self.strayed.push(index);
            self.changed.push(index);
        }
        contacts.iter().for_each(|&contact| self.ledger.note_woken(contact, self.now));
        contacts.into_iter().for_each(|contact| self.take_up(setting, contact));
        for place in known..self.strayed.len() {
            let mut next = self.things.movers[self.strayed[place] as usize].first_tie;
            while let Some(tie) = self.ties.list.get(next as usize) {
                next = tie.next_of(self.strayed[place]);
                self.join(tie.ends);
            }
        }
    }

    /// Makes a lasting contact again, unless a side of it has gone or changed.
    #[inline(always)]
    pub fn take_up(&mut self, setting: &Setting, contact @ Cached { who, pieces, feature, loads }: Cached) {
        let (Some(a), Some(b)) = (self.find(setting, who[0]), self.find(setting, who[1])) else { return };
        if !self.has_started {
            return self.pairs.remembered.add([[a, pieces[0]], [b, pieces[1]]], feature, loads);
        }
        self.resume(contact, [a, b]);
    }

    /// The same for these movers, in the middle of an interval.
    #[inline(never)]
    fn resume(&mut self, Cached { pieces, feature, loads, .. }: Cached, [a, b]: [u32; 2]) {
        let sides = self.things.sides([a, b]);
        let parts = [sides[0].parts.start.wrapping_add(pieces[0]), sides[1].parts.start.wrapping_add(pieces[1])];
        let is_whole = |side: usize| {
            sides[side].parts.contains(&parts[side]) && (sides[side].is_awake() || !sides[side].is_pushable())
        };
        if is_whole(0) && is_whole(1) && a != b && sides.iter().any(|side| side.is_awake()) {
            let known = self.pairs.find(&self.things, parts, feature);
            let index = known.unwrap_or_else(|| self.pairs.add(&self.things, parts, [a, b], feature));
            let pair = &mut self.pairs.list[index as usize];
            (pair.state, pair.loads) = (State::Resting, loads);
            self.join([a, b]);
        }
    }

    /// Keeps what the next interval needs, and puts the islands that have stayed calm to sleep. The contacts of balls
    /// that have nothing more to do with bodies are left in `returned`.
    #[inline(never)]
    pub(super) fn settle(&mut self) {
        let mut outlooks = std::mem::take(&mut self.outlooks);
        outlooks.clear();
        outlooks.resize(self.islands.used, Outlook::default());
        // Contacts between two bodies of an island tell nothing more.
        let is_outer =
            |mover: u32| mover >= self.things.ground || self.things.movers[mover as usize].role != Role::Held;
        let outer = self.lists.collect(0..self.pairs.list.len(), 4 * HEAVY_RUN, |run, outer| {
            for (pair, index) in self.pairs.list[run.clone()].iter().zip(run) {
                if (is_outer(pair.movers[0]) | is_outer(pair.movers[1]))
                    && pair.state == State::Resting
                    && pair.is_loaded()
                {
                    outer.push(index as u32);
                }
            }
        });
        let mut note = |movers: [u32; 2], is_ours: bool, is_stirred: bool| {
            let sides = self.things.sides(movers);
            if let Some(held) = sides.iter().find(|side| side.role == Role::Held) {
                let outlook = &mut outlooks[held.island as usize];
                for side in sides {
                    outlook.is_anchored |= side.role == Role::Fixed;
                    outlook.is_stirred |= is_stirred || side.role == Role::Driven;
                    outlook.is_ours |= is_ours || matches!(side.who, Who::Body(_)) || side.role == Role::Driven;
                }
            }
        };
        outer.for_each(|&index| note(self.pairs.list[index as usize].movers, false, false));
        for tie in self.ties.outer.iter().map(|&index| &self.ties.list[index as usize]) {
            let is_stirred = tie.source == Source::Hand || tie.is_running(self.dt);
            note(tie.ends, !matches!(tie.source, Source::Link(_)), is_stirred);
        }
        self.memory.sleepers.retain(|sleeper| !sleeper.residents.is_empty());
        outlooks.iter_mut().enumerate().for_each(|(index, outlook)| self.settle_island(index, outlook));

        let Self { pairs, things, islands, lasting, .. } = self;
        let steps = (self.end / self.dt) as f32;
        let contacts = lasting.collect(0..pairs.list.len(), 2 * HEAVY_RUN, |run, contacts| {
            for pair in pairs.list[run].iter().filter(|pair| pair.state == State::Resting && pair.is_loaded()) {
                let sides = things.sides(pair.movers);
                let Some(held) = sides.iter().find(|side| side.role == Role::Held) else { continue };
                let loads = pair.yielded(if islands.list[held.island as usize].is_crowd { steps } else { 0.0 });
                if (loads[0] + loads[1] + loads[2] + loads[3] + loads[USUAL]).is_finite() {
                    let pieces = [pair.parts[0] - sides[0].parts.start, pair.parts[1] - sides[1].parts.start];
                    let who = [sides[0].who, sides[1].who];
                    contacts.push((held.island, Cached { who, pieces, feature: pair.feature, loads }));
                }
            }
        });
        for &(island, contact) in contacts {
            let list = match outlooks[island as usize] {
                Outlook { is_ours: false, .. } => &mut self.returned,
                Outlook { sleeper: Some(number), .. } => &mut self.memory.sleepers[number as usize].contacts,
                _ => &mut self.memory.awake.contacts,
            };
            list.push(contact);
        }
        self.outlooks = outlooks;
    }

    fn settle_island(&mut self, index: usize, outlook: &mut Outlook) {
        let island = &self.islands.list[index];
        let calmest = if outlook.is_anchored { CALMEST[usize::from(island.is_crowd)] * self.dt } else { 0.0 };
        let members = || island.members.iter().map(|&member| &self.things.movers[member as usize]);
        outlook.is_ours =
            outlook.is_ours || members().any(|mover| matches!(mover.who, Who::Body(_)) || mover.pull.spin != 0.0);
        if island.members.is_empty() || !outlook.is_ours {
            return;
        }
        let is_calm = |mover: &Mover| {
            let moved = (mover.motion.pose.coordinates() - mover.start).bound(mover.reach) / self.end;
            greater(mover.motion.speed.bound(mover.reach), moved) <= calmest * mover.weight
        };
        let calm = match !outlook.is_stirred && members().all(is_calm) {
            true => members().fold(u8::MAX, |calm, mover| calm.min(mover.calm)).saturating_add(1),
            false => 0,
        };
        if calm >= CALM_INTERVALS {
            outlook.sleeper = Some(self.memory.sleepers.len() as u32);
            self.memory.sleepers.push(Company::default());
        }
        let company =
            outlook.sleeper.map_or(&mut self.memory.awake, |number| &mut self.memory.sleepers[number as usize]);
        for &member in &island.members {
            let (mover, mut pull) = (&mut self.things.movers[member as usize], Speed::default());
            if outlook.sleeper.is_some() {
                (mover.motion.speed, pull) = (Speed::default(), mover.pull);
            }
            // A body's mover need not be fetched.
            let who = if member < self.things.ground { Who::Body(member) } else { mover.who };
            company.residents.push(Resident { who, calm, pull });
        }
    }
}
