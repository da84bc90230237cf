//! Writes the [ledger](super::ledger) of this solver, while that is open, and keeps the impulses of joints true.

use glam::DVec2;

use super::{
    Rigid,
    islands::Tick,
    joints::Tie,
    ledger::{Jolt, Ledger, Manner, Push},
    pairs::Pair,
    row::{FRICTION, Row},
    things::Things,
};

impl Ledger {
    /// Books what a pair's row has done with these `impulses`, from `time` on.
    fn book(&mut self, things: &Things, pair: &Pair, row: &Row<f64>, impulses: [f64; 4], time: f64, manner: Manner) {
        let ([a, b], load) = (things.sides(pair.movers), impulses[0] + impulses[1]);
        if self.wants([a.who, b.who]) && (load > 0.0 || manner == Manner::Landing) {
            let (normal, arms) = row.bearing(if load > 0.0 { impulses[1] / load } else { 0.0 });
            let impulse = DVec2::new(load, impulses[FRICTION]) / (a.inverse_mass + b.inverse_mass);
            self.pushes.push(Push { sides: [a.who, b.who], arms, normal, impulse, time: self.offset + time, manner });
        }
    }
}

impl Rigid {
    /// The kick that an island has just had.
    #[cold]
    pub(super) fn book_kick(&mut self, island: u32, tick: Tick) {
        let Self { ledger, things, pairs, contacts, islands, .. } = self;
        let mut book = |pair: u32, row: &Row<f64>| {
            let (time, manner) = (tick.now - tick.lag, Manner::Load(tick.duration));
            ledger.book(things, &pairs.list[pair as usize], row, row.impulses(), time, manner);
        };
        match &mut islands.list[island as usize] {
            island if island.is_crowd => island.crowd.visit_rows(None, &mut |pair, row, _| book(pair, row)),
            _ => contacts.iter().for_each(|contact| book(contact.pair, &contact.row)),
        }
    }

    #[inline(always)]
    pub(super) fn each_tie(&mut self, island: u32, visit: impl Fn(&mut Tie)) {
        for &number in &self.islands.list[island as usize].mechanisms {
            self.ties.mechanisms[number as usize].ties.iter().for_each(|&tie| visit(&mut self.ties.list[tie as usize]));
        }
    }

    /// To be called as an island's paths are cut short. They have held the forces of its latest kick until now, and not
    /// until the middle of the drift, as its impulses were booked.
    pub(super) fn amend_kick(&mut self, island: u32) {
        let Some((tick, pushes)) = self.islands.list[island as usize].latest.take() else { return };
        let duration = tick.duration + (self.now - tick.middle());
        let share = duration / tick.duration;
        self.each_tie(island, |tie| tie.impulse += std::mem::take(&mut tie.kicked) * (share - 1.0));
        for push in &mut self.ledger.pushes[pushes] {
            (push.impulse, push.manner) = (push.impulse * share, Manner::Load(duration));
        }
    }

    /// An impact, of which this `share` is about to be applied to `movers`. If its first contact is the one that was
    /// `struck`, that says whether it bounces.
    #[cold]
    pub(super) fn book_impact(&mut self, movers: &[u32], share: f64, struck: Option<bool>) {
        let Self { ledger, things, pairs, contacts, working, now, .. } = self;
        for (index, contact) in contacts.iter().enumerate() {
            let manner = match struck.filter(|_| index == 0) {
                Some(true) => Manner::Bounce,
                Some(false) => Manner::Landing,
                None => Manner::Load(0.0),
            };
            let impulses =
                std::array::from_fn(|lever| (contact.row.impulses()[lever] + contact.earlier[lever]) * share);
            ledger.book(things, &pairs.list[contact.pair as usize], &contact.row, impulses, *now, manner);
        }
        for &index in movers {
            let (mover, time) = (&things.movers[index as usize], ledger.offset + *now);
            let motion = mover.motion.at(*now);
            let (pose, before) = (motion.pose.coordinates(), motion.speed);
            let after = before + (working[index as usize].speed - before) * share;
            ledger.note_jolt(Jolt { who: mover.who, time, pose, before, after });
        }
    }

    /// The things that have been put inside each other, which touch with no load.
    #[cold]
    pub(super) fn book_overlaps(&mut self) {
        for pair in self.pairs.list.iter().filter(|pair| pair.depth > 0) {
            let [a, b] = self.things.sides(pair.movers);
            if a.placed | b.placed {
                self.ledger.note_touch([a.who, b.who], 0.0);
            }
        }
    }
}
