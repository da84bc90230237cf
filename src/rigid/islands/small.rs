//! The kick of a small island, which is exact: its contacts are measured anew, and solved in `f64` until they settle.

use super::Tick;
use crate::{
    math::{greater, lesser},
    rigid::{
        Rigid,
        closing::{Closing, curving},
        contact::Contact,
        joints::{Bench, Mechanism},
        mover::Role,
        pairs::{Loads, State, weight},
        row::{LEAST, Row},
    },
    tuning::rigid::{CLOSED, MOST_BENDS, PARTED, SETTLED, SHALLOW, SMALL_ITERATIONS},
};

/// Gauss–Seidel over contacts and whole mechanisms, hurried along by conjugate directions (Silcowitz-Hansen, Niebe and
/// Erleben, 2010), which is what carries a load between unlike masses.
pub(in crate::rigid) struct Relaxation<'a> {
    pub contacts: &'a mut [Contact],
    pub mechanisms: &'a mut [Mechanism],
    /// The indices of those that take part.
    pub chosen: &'a [u32],
    /// It ends once no speed changes by more than this, or after so many iterations.
    pub settled: f64,
    pub iterations: usize,
}

impl Relaxation<'_> {
    fn solve_mechanisms(&mut self, bench: &mut Bench) -> f64 {
        self.chosen.iter().fold(0.0, |amiss, &number| greater(amiss, self.mechanisms[number as usize].solve(bench)))
    }

    /// In a `drift`, the mechanisms also find anew how their lines curve.
    #[inline(never)]
    pub fn run(&mut self, bench: &mut Bench, drift: Option<Tick>) {
        let (mut before, mut bent) = (0.0, if drift.is_some() { f64::INFINITY } else { 0.0 });
        self.solve_mechanisms(bench);
        for iteration in 1..=self.iterations {
            let squared: f64 = self.contacts.iter_mut().map(|contact| contact.solve(bench.working)).sum();
            let is_last = squared <= self.settled * self.settled || iteration == self.iterations;
            let share = if squared < before && !is_last { squared / before } else { 0.0 };
            for contact in &mut *self.contacts {
                contact.hurry(bench.working, share);
            }
            before = squared;
            if let Some(tick) = drift.filter(|_| bent > self.settled && iteration <= MOST_BENDS) {
                let bend = |bent, &number: &u32| {
                    greater(bent, self.mechanisms[number as usize].bend(bench, tick.now, tick.drift, false))
                };
                bent = self.chosen.iter().fold(0.0, bend);
            } else {
                bent = 0.0;
            }
            let is_disturbed = squared > 0.0 || bent > self.settled || self.chosen.len() > 1;
            let amiss = if is_disturbed { self.solve_mechanisms(bench) } else { 0.0 };
            if is_last && amiss <= self.settled {
                break;
            }
        }
    }
}

impl Rigid {
    pub(super) fn kick_small(&mut self, index: u32, tick: Tick) {
        let mut found = std::mem::take(&mut self.found);
        let (island, mut stake) = (&self.islands.list[index as usize], 0.0);
        self.pairs.pass += 1;
        for &member in &island.members {
            self.pairs.gather(member, &mut found);
            let mover = &self.things.movers[member as usize];
            stake = greater(stake, mover.weight * tick.substep + 0.01 * mover.motion.speed.bound(mover.reach));
        }
        self.open_kick(index, tick);
        self.contacts.clear();
        found.iter().for_each(|&pair| self.review(index, pair, tick));

        self.contacts.iter().for_each(|contact| contact.apply(&mut self.working, contact.row.impulses()));
        self.relax_small(index, tick, stake);
        if self.things.holding.is_in_use() && self.revise_holds(index) {
            self.relax_small(index, tick, stake);
        }
        if let Some(duration) = tick.telling() {
            for contact in &self.contacts {
                let loads = &mut self.pairs.list[contact.pair as usize].loads;
                *loads = Loads::default();
                loads
                    .iter_mut()
                    .zip(contact.row.impulses())
                    .for_each(|(load, impulse)| *load = (impulse / duration) as f32 + 0.0);
            }
        }
        self.each_tie(index, |tie| tie.kicked = tie.impulse);
        self.close_kick(index, tick);
        self.each_tie(index, |tie| tie.kicked = tie.impulse - tie.kicked);
        found.drain(..).filter(|_| tick.drift > 0.0).for_each(|pair| self.predict(pair));
        self.found = found;
    }

    fn relax_small(&mut self, index: u32, tick: Tick, stake: f64) {
        let Self { things, ties, working, contacts, .. } = self;
        let (mechanisms, chosen) = (&mut ties.mechanisms[..], &self.islands.list[index as usize].mechanisms[..]);
        let bench = &mut Bench { things, ties: &mut ties.list, working, period: self.period, dt: self.dt };
        let [fewest, per_contact, most] = SMALL_ITERATIONS;
        let for_masses = (fewest as f64 * self.islands.list[index as usize].unlikeness) as usize;
        let iterations = for_masses.max(most.min(per_contact * contacts.len()));
        let drift = Some(tick).filter(|_| tick.has_long_drift());
        Relaxation { contacts, mechanisms, chosen, settled: SETTLED * stake, iterations }.run(bench, drift);
    }

    /// Gives a pair a row if it is a lasting contact of this island.
    fn review(&mut self, island: u32, index: u32, tick: Tick) {
        let pair = &self.pairs.list[index as usize];
        let sides = self.things.sides(pair.movers);
        let is_within =
            sides.iter().all(|side| !side.is_pushable() || (side.role == Role::Held && side.island == island));
        if !is_within || (pair.state != State::Resting && self.pairs.stays_clear(&self.things, index, tick.now, CLOSED))
        {
            return;
        }
        let (touch, motions) = self.pairs.update(&self.things, index, tick.now);
        let pair = &self.pairs.list[index as usize];
        let (mut wanted, mut least, mut is_closed) = ([false; 2], [0.0; 2], false);
        let (centres, speeds) =
            (motions.map(|motion| motion.pose.position), motions.map(|motion| motion.speed_at(tick.middle())));
        for (place, point) in touch.points().iter().enumerate() {
            let load = f64::from(pair.loads[place]);
            wanted[place] = !self.is_sudden(pair, Closing::at(&touch, point, &motions), load);
            is_closed |= wanted[place] && point.gap <= if load > 0.0 { PARTED } else { CLOSED } * pair.size;
            // Only a load can take back the speed with which an overlap is undone.
            let most = if load > 0.0 && tick.drift > 0.0 { 0.1 * weight(sides) * tick.substep } else { 0.0 };
            let recovery = lesser(lesser(-point.gap, SHALLOW * pair.size) / tick.horizon(), most);
            least[place] = recovery - 0.5 * tick.drift * curving(&touch, point, centres, speeds);
        }
        let pair = &mut self.pairs.list[index as usize];
        if !is_closed {
            (pair.state, pair.loads) = (State::Watched, Loads::default());
            return;
        }
        (pair.state, pair.wanted) = (State::Resting, wanted);
        let mut row = Row::new(&touch, sides, centres, wanted);
        row.0[LEAST..LEAST + 2].copy_from_slice(&least);
        row.load(pair.loads, tick.duration);
        if self.things.holding.is_in_use() {
            self.hold(index, &mut row, tick, false);
        }
        let pair = &self.pairs.list[index as usize];
        self.contacts.push(Contact::new(row, index, pair));
        for (side, speed) in
            pair.movers.into_iter().zip(speeds).filter(|&(side, _)| !self.things.movers[side as usize].is_pushable())
        {
            self.working[side as usize].speed = speed;
        }
    }
}
