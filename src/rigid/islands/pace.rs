//! How an island is solved, and in how many substeps. Only the island itself decides that.

use crate::{
    math::{clamp, greater, lesser},
    rigid::{
        Rigid,
        joints::Rates,
        pairs::{Pairs, State},
        things::Things,
    },
    tuning::islands::LIKE_MASSES,
    tuning::rigid::{
        COARSE_TURN, DULL, FALL_TIME, LARGEST_HEAP, LARGEST_SMALL, MOST_UNLIKE, OUTGROWN_TURN, SHIVER, SUBSTEP_WORK,
        SUBSTEPS, THRIFT, TURN, UNLIKE_WORK, WHIPPING_TURN, WHIRL,
    },
};

/// What some lasting contacts ask of their island.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burden {
    contacts: f64,
    /// The sum of their weights over their sizes.
    fall: f64,
    /// The inverse masses of the lightest and the heaviest that rest on each other.
    lightest: f64,
    heaviest: f64,
}

impl Burden {
    const NONE: Self = Self { contacts: 0.0, fall: 0.0, lightest: 0.0, heaviest: f64::INFINITY };

    /// For the pairs with these `indices`.
    fn of(indices: &[u32], pairs: &Pairs, things: &Things) -> Self {
        let pairs = indices.iter().map(|&index| &pairs.list[index as usize]);
        pairs.filter(|pair| pair.state == State::Resting).fold(Self::NONE, |sum, pair| {
            let [a, b] = things.sides(pair.movers);
            let mut own = Self { contacts: 1.0, fall: greater(a.weight, b.weight) / pair.size, ..Self::NONE };
            if a.is_pushable() & b.is_pushable() {
                (own.lightest, own.heaviest) =
                    (greater(a.inverse_mass, b.inverse_mass), lesser(a.inverse_mass, b.inverse_mass));
            }
            sum.with(own)
        })
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self {
            contacts: self.contacts + other.contacts,
            fall: self.fall + other.fall,
            lightest: greater(self.lightest, other.lightest),
            heaviest: lesser(self.heaviest, other.heaviest),
        }
    }
}

impl Rigid {
    /// Whether an island that has listed its pairs has too many contacts to settle exactly.
    pub(super) fn is_crowd(&self, index: u32) -> bool {
        let island = &self.islands.list[index as usize];
        if island.members.len() > LARGEST_SMALL[0] {
            return true;
        }
        let (mut contacts, mut is_heap) = (0, island.mechanisms.is_empty());
        for pair in island.crowd.watched.iter().map(|&pair| &self.pairs.list[pair as usize]) {
            if pair.state == State::Resting {
                let [a, b] = self.things.sides(pair.movers).map(|side| side.inverse_mass);
                let are_alike = a * b == 0.0 || greater(a, b) < LIKE_MASSES * lesser(a, b);
                (contacts, is_heap) = (contacts + 1, is_heap && are_alike && pair.restitution(&self.things) < DULL);
            }
        }
        contacts > if is_heap { LARGEST_HEAP } else { LARGEST_SMALL[1] }
    }

    /// Has a whirling island take shorter substeps for the rest of the interval, if its turning or its tensions have
    /// outgrown them, as they do when a whip cracks.
    #[inline(never)]
    pub(super) fn quicken(&mut self, index: u32) {
        let (island, mut rates) = (&self.islands.list[index as usize], Rates::default());
        for mechanism in island.mechanisms.iter().map(|&number| &self.ties.mechanisms[number as usize]) {
            mechanism.follow_tensions(&mut self.ties.list);
            mechanism.raise(&mut rates, &self.ties.list, &self.things);
        }
        let wanted = self.dt * greater(rates.shiver / SHIVER[0], rates.motion / OUTGROWN_TURN);
        let most = lesser(2.0 * SUBSTEP_WORK[2] / island.members.len() as f64, 2.0 * SUBSTEPS[2]);
        if wanted * island.substep > self.dt {
            let substeps = greater(lesser(2.0 * wanted, most), self.dt / island.substep);
            self.divide(index, substeps, rates);
        }
    }

    /// Divides the rest of the interval as if a whole step had so many `substeps`.
    fn divide(&mut self, index: u32, substeps: f64, rates: Rates) {
        let (island, substep) = (&mut self.islands.list[index as usize], self.dt / substeps);
        for &number in island.mechanisms.iter().filter(|_| rates.shiver * substep > SHIVER[1]) {
            self.ties.mechanisms[number as usize].calm_shiver(&self.ties.list, &mut self.things, substep);
        }
        // Rounding must not add a substep.
        (island.substep, island.drifts_left) = (substep, greater(((self.end - self.now) / substep - 1e-6).ceil(), 1.0));
    }

    /// Chooses the substeps of an island that has listed its pairs.
    pub(super) fn pace(&mut self, index: u32) {
        let (island, mut rates) = (&self.islands.list[index as usize], Rates::default());
        let (size, [fewest, usual, most]) = (island.members.len() as f64, SUBSTEPS);
        for &number in &island.mechanisms {
            self.ties.mechanisms[number as usize].raise(&mut rates, &self.ties.list, &self.things);
        }
        let burdens = self.islands.burdens.map(&island.crowd.watched, |run| Burden::of(run, &self.pairs, &self.things));
        let Burden { contacts, fall, lightest, heaviest } = burdens.fold(Burden::NONE, |sum, &run| sum.with(run));
        for &index in island.crowd.watched.iter().take_while(|_| !island.is_crowd) {
            let pair = &self.pairs.list[index as usize];
            if pair.state == State::Resting {
                let ([a, b], size) = (self.things.sides(pair.movers), pair.size);
                let spins = [a, b].map(|side| if side.arm > 0.0 { side.motion.speed.spin.abs() } else { 0.0 });
                let sliding = (a.motion.speed.linear - b.motion.speed.linear).length();
                let [own, its] = self.pairs.radii(&self.things, index, self.now);
                let round_curve = sliding / greater((own + its).abs(), size);
                rates.motion = greater(rates.motion, greater(greater(spins[0], spins[1]), round_curve));
            }
        }
        // Each iteration passes on less of a load between unlike masses. In a crowd, substeps make up for that best.
        let unlikeness = clamp(lesser(lightest / heaviest / LIKE_MASSES, UNLIKE_WORK / contacts), 1.0, MOST_UNLIKE);
        let thrift =
            clamp(THRIFT[0] / contacts, THRIFT[1], 1.0) * if island.is_crowd { unlikeness.sqrt() } else { 1.0 };
        // A few contacts in a large mechanism bear no pile.
        let for_contacts = lesser(self.dt * (fall / greater(contacts, size)).sqrt() / FALL_TIME, usual) * thrift;
        let unasked = if island.mechanisms.is_empty() { 0.0 } else { lesser(SUBSTEP_WORK[0] / size, usual).floor() };
        let for_accuracy = lesser(self.dt * rates.motion / TURN, SUBSTEP_WORK[1] / size);
        let for_accuracy = greater(for_accuracy, lesser(self.dt * rates.motion / COARSE_TURN, SUBSTEP_WORK[2] / size));
        // A small island can afford a margin for a tension that grows, and one that whips needs it.
        let margin = if island.is_crowd && self.dt * rates.motion < WHIPPING_TURN { 1.0 } else { 2.0 };
        let for_stability = lesser(self.dt * rates.shiver / SHIVER[0] * margin, greater(SUBSTEP_WORK[2] / size, 4.0));
        let wanted = greater(greater(for_contacts, unasked), greater(for_accuracy, for_stability));
        let substeps = clamp((wanted - 0.1).ceil(), if island.is_crowd { 1.0 } else { fewest }, most);
        let island = &mut self.islands.list[index as usize];
        (island.unlikeness, island.is_whirling) = (unlikeness, self.dt * rates.motion > WHIRL * substeps);
        self.divide(index, substeps, rates);
    }
}
