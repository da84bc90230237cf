//! What happens when two things meet: they bounce, or come to rest on each other.
//!
//! An impact follows Poisson's law. It is first *compressed* until nothing approaches, together with the contacts and the
//! joints that bear the two. The normal impulses are then repeated, times the restitution. Friction has its share of both
//! phases, and so cannot add energy, as it can under Newton's law.

use glam::DVec2;

use super::{
    Rigid, Setting,
    closing::Closing,
    contact::Contact,
    islands::{Island, Relaxation},
    joints::{Bench, Purpose},
    motion::{Motion, Speed},
    mover::{NONE, Role, Who, Working},
    pairs::{Pair, State, weight},
    row::{FRICTION, IMPULSE, LEAST, PRELOAD, Row},
    time_of_impact::{is_meeting, noise},
};
use crate::{
    collision::lossiness,
    geometry::Manifold,
    math::{clamp, greater, lesser},
    model::Collisions,
    tuning::{
        impacts::LEAST_PRESSING,
        rigid::{
            ARRIVAL, BEARING, CLOSED, DULL, IMPACT_REACH, IMPACT_SETTLED, IMPACT_WORK, LIVELY, MOST_BUMPS, MOST_CUT,
            MOST_HITS, NEAR, PARTED,
        },
    },
};

/// One bounce, for the log.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub who: [Who; 2],
    pub point: DVec2,
    /// From the first towards the second.
    pub normal: DVec2,
    pub speed: f64,
    pub before: [Speed; 2],
    pub after: [Speed; 2],
}

/// What an impact, or the mending of a mechanism, reaches.
#[derive(Debug, Default)]
pub(super) struct Reach {
    pub movers: Vec<u32>,
    pub mechanisms: Vec<u32>,
    pairs: Vec<u32>,
    /// For each contact: the speeds of its levers before the impact.
    speeds: Vec<[f64; 4]>,
}

impl Rigid {
    fn restitution(&self, pair: &Pair) -> f64 {
        if self.would_merge(pair) { 0.0 } else { pair.restitution(&self.things) }
    }

    /// The speed that a pair's sides add to their parting.
    #[inline(always)]
    pub(super) fn bump(&self, pair: &Pair) -> f64 {
        let quirks = &self.things.quirks;
        let may_bump = quirks.is_in_use() && !self.would_merge(pair);
        if may_bump { quirks.bump(pair.movers[0]) + quirks.bump(pair.movers[1]) } else { 0.0 }
    }

    /// How many impacts a pair's sides have had in the interval. A large thing may be struck by any number of others.
    fn hits(&self, pair: &Pair) -> u32 {
        let sides = self.things.sides(pair.movers);
        sides.iter().filter(|side| side.is_pushable()).fold(u32::MAX, |fewest, side| fewest.min(side.hits))
    }

    pub(super) fn would_merge(&self, pair: &Pair) -> bool {
        self.collisions == Collisions::Merge
            && self.things.sides(pair.movers).iter().all(|side| matches!(side.who, Who::Ball(_)))
    }

    /// Whether a point closes too fast to be the start of a rest. A rebound at speed v lasts 2v/a, and one that would not
    /// last a step is none. `load` is what the point has been bearing.
    pub(super) fn is_sudden(&self, pair: &Pair, closing: Closing, load: f64) -> bool {
        let (sides, restitution) = (self.things.sides(pair.movers), self.restitution(pair));
        // In a pile, weight is passed on in every direction.
        let is_pile = |island: &Island| {
            island.is_crowd || (restitution < LIVELY && island.members.len() > 1 && island.mechanisms.is_empty())
        };
        let is_wedged = pair.movers.iter().any(|&side| self.island_of(side).is_some_and(is_pile));
        let pressing =
            greater(greater(closing.pressing, load), if is_wedged { 1.0 } else { LEAST_PRESSING } * weight(sides));
        let (hits, bump) = (self.hits(pair), self.bump(pair));
        if bump > 0.0 {
            let rebound = restitution * greater(closing.speed, 0.0) + bump;
            return 2.0 * rebound > pressing * self.dt * lossiness(1.0) && hits < MOST_BUMPS[1] && self.budget > 0;
        }
        let has_collapsed = restitution < 1.0 && f64::from(hits) * lossiness(restitution) > MOST_HITS;
        // A disc that rolls over a seam skims the corner there.
        let skimming = (32.0 * ARRIVAL * pair.size * closing.pressing.abs()).sqrt() + noise(&self.things, pair);
        let resting = greater(pressing * self.dt * lossiness(restitution), skimming);
        greater(2.0 * restitution, 1.0) * closing.speed > resting && !has_collapsed && self.budget > 0
    }

    /// Takes the event of a pair. If a side is a visitor, it only returns that ball's slot, which must then be adopted.
    #[inline(never)]
    pub(super) fn meet(&mut self, setting: &Setting, index: u32) -> Option<usize> {
        self.budget = self.budget.saturating_sub(2);
        let (touch, motions) = self.pairs.update(&self.things, index, self.now);
        let pair = &self.pairs.list[index as usize];
        let movers = pair.movers;
        let mut fastest: Option<(usize, Closing)> = None;
        for (place, point) in touch.points().iter().enumerate().filter(|(_, point)| point.gap <= CLOSED * pair.size) {
            let closing = Closing::at(&touch, point, &motions);
            if is_meeting(closing, noise(&self.things, pair), pair.size)
                && fastest.is_none_or(|(_, known)| closing.speed > known.speed)
            {
                fastest = Some((place, closing));
            }
        }
        let Some((place, closing)) = fastest else {
            if self.budget > 0 {
                self.predict_from(index, self.now.next_up());
            }
            return None;
        };
        for (role, who, island) in self.things.sides(movers).map(|side| (side.role, side.who, side.island)) {
            match (role, who) {
                (Role::Visitor, Who::Ball(slot)) => return Some(slot as usize),
                (Role::Asleep, _) => {
                    self.wake(setting, island);
                    return None;
                }
                _ => {}
            }
        }

        let is_sudden = self.is_sudden(pair, closing, pair.loads[place].into());
        let bump = if is_sudden { self.bump(pair) } else { 0.0 };
        let is_trapped = bump > 0.0 && self.hits(pair) >= MOST_BUMPS[0];
        let restitution = if is_sudden && !is_trapped { self.restitution(pair) } else { 0.0 };
        self.strained |= is_trapped;
        self.strained |= self.budget == 0 && self.restitution(pair) == 1.0;
        if self.would_merge(pair) {
            self.mergers.push(self.things.sides(movers).map(|side| side.who));
        }
        if closing.speed > 0.0 || bump > 0.0 {
            self.strike(movers, Some((index, &touch, &motions)), NONE, restitution, bump);
        }
        for mover in movers {
            self.things.movers[mover as usize].hits += 1;
        }
        if is_sudden {
            let (sides, before) = (self.things.sides(movers), motions.map(|motion| motion.speed));
            let (who, after) = (sides.map(|side| side.who), sides.map(|side| side.motion.speed_at(self.now)));
            let point = touch.points[place].at;
            self.blow = Some(Blow { who, point, normal: touch.normal, speed: closing.speed, before, after });
        }
        if restitution + bump == 0.0 {
            let pair = &mut self.pairs.list[index as usize];
            (pair.state, pair.wanted) =
                (if pair.state == State::Packed { State::Packed } else { State::Resting }, [true; 2]);
            // It bears a token load until it is next solved, and so passes on the next blow.
            pair.loads[place] = pair.loads[place].max(1e-30);
            self.join(movers);
        }
        None
    }

    /// A rope goes taut.
    pub(super) fn snap(&mut self, index: u32) {
        let ([_, speed], tie) = (self.stretch(index, self.now), &self.ties.list[index as usize]);
        self.budget = self.budget.saturating_sub(2);
        if tie.is_snapping(speed, weight(self.things.sides(tie.ends)), self.dt) {
            self.strike(tie.ends, None, index, if self.budget > 0 { tie.restitution } else { 0.0 }, 0.0);
        }
    }

    /// Applies an impact to two movers: at a `contact`, which has these motions, or else through a `snapping` rope.
    fn strike(
        &mut self,
        movers: [u32; 2],
        contact: Option<(u32, &Manifold, &[Motion; 2])>,
        snapping: u32,
        restitution: f64,
        bump: f64,
    ) {
        // A bumper is as lively as can be.
        let (is_bump, rebound) = (bump > 0.0, restitution);
        let restitution = if is_bump { 1.0 } else { restitution };
        let is_in_crowd = movers.iter().any(|&side| self.island_of(side).is_some_and(|island| island.is_crowd));
        let is_rough = (is_in_crowd && restitution < DULL) || self.budget == 0;
        let mut reach = std::mem::take(&mut self.reach);
        self.contacts.clear();
        self.pairs.pass += 1;
        reach.movers.clear();
        reach.mechanisms.clear();
        reach.speeds.clear();
        movers.into_iter().for_each(|mover| self.involve(&mut reach, mover));
        if let Some((index, touch, motions)) = contact {
            self.pairs.list[index as usize].pass = self.pairs.pass;
            self.add_contact(&mut reach, index, touch, motions, CLOSED);
        }
        // It adds energy, so its speed of parting is solved for directly.
        for place in 0..if is_bump { 2 } else { 0 } {
            self.contacts[0].row.0[LEAST + place] = rebound * greater(-reach.speeds[0][place], 0.0) + bump;
        }
        self.spread(&mut reach, IMPACT_REACH[usize::from(!is_rough)]);
        self.budget = self.budget.saturating_sub(self.contacts.len());

        let stake = match reach.speeds.first().filter(|_| contact.is_some()) {
            Some(speeds) => greater(greater(-speeds[0], -speeds[1]), if is_bump { bump } else { f64::MIN }),
            None => self.stretch(snapping, self.now)[1],
        };
        let is_dull_pile = restitution < DULL && reach.mechanisms.is_empty();
        let work = IMPACT_WORK[if is_rough {
            0
        } else if is_in_crowd || is_dull_pile {
            1
        } else {
            2
        }];
        let iterations = (work / self.contacts.len().max(1)).max(3);
        let share = self.find_impulses(&reach, snapping, if is_bump { 0.0 } else { restitution }, stake, iterations);
        let share = if is_bump { 1.0 } else { share };
        if self.ledger.is_open {
            self.book_impact(&reach.movers, share, contact.map(|_| restitution > 0.0));
        }
        for &number in &reach.mechanisms {
            self.ties.mechanisms[number as usize].book(&mut self.ties.list, share, None);
        }
        for &mover in &reach.movers {
            let before = self.things.movers[mover as usize].motion.speed_at(self.now);
            let change = (self.working[mover as usize].speed - before) * share;
            if change != Speed::default() || movers.contains(&mover) {
                self.jolt(mover, change, restitution);
            }
        }
        self.reach = reach;
    }

    fn involve(&mut self, reach: &mut Reach, index: u32) {
        let mover = &mut self.things.movers[index as usize];
        if mover.reached != self.pairs.pass {
            mover.reached = self.pairs.pass;
            self.working[index as usize] = Working::of(mover, mover.motion.speed_at(self.now));
            reach.movers.extend(mover.is_pushable().then_some(index));
        }
    }

    /// Adds those points of a pair that are within this fraction of its size.
    fn add_contact(&mut self, reach: &mut Reach, index: u32, touch: &Manifold, motions: &[Motion; 2], widest: f64) {
        let pair = &self.pairs.list[index as usize];
        let wanted = [0, 1].map(|place| place < touch.count && touch.points[place].gap <= widest * pair.size);
        let row = Row::new(touch, self.things.sides(pair.movers), motions.map(|motion| motion.pose.position), wanted);
        let mut contact = Contact::new(row, index, pair);
        contact.movers.into_iter().for_each(|mover| self.involve(reach, mover));
        let speeds = contact.speeds(&self.working);
        if self.things.holding.is_in_use() {
            self.hold_through_impact(&mut contact, speeds[FRICTION]);
        }
        // What bears the two is not to be corrected here, but only kept from closing faster.
        if !self.contacts.is_empty() || widest > CLOSED {
            (0..2).for_each(|place| contact.row.0[LEAST + place] = lesser(speeds[place], 0.0));
        }
        reach.speeds.push(speeds);
        self.contacts.push(contact);
    }

    /// Adds the mechanisms of the movers that are reached, and up to `most` of the contacts that bear them. What they
    /// merely touch takes its turn afterwards, as in Newton's cradle.
    fn spread(&mut self, reach: &mut Reach, most: usize) {
        let mut next = 0;
        while let Some(&mover) = reach.movers.get(next) {
            next += 1;
            let mut tie = self.things.movers[mover as usize].first_tie;
            while let Some(found) = self.ties.list.get(tie as usize) {
                let (number, ends) = (found.mechanism, found.ends);
                tie = found.next_of(mover);
                if !reach.mechanisms.contains(&number) {
                    reach.mechanisms.push(number);
                }
                ends.into_iter().for_each(|end| self.involve(reach, end));
            }
            if self.contacts.len() < most && self.things.movers[mover as usize].role == Role::Held {
                self.pairs.gather(mover, &mut reach.pairs);
            }
            while let Some(index) = reach.pairs.pop() {
                let pair = &self.pairs.list[index as usize];
                let is_lively = pair.restitution(&self.things) >= LIVELY;
                let least = if is_lively { BEARING * weight(self.things.sides(pair.movers)) } else { 0.0 };
                let bears = f64::from(pair.loads[0] + pair.loads[1]) > least;
                if bears && matches!(pair.state, State::Resting | State::Packed) {
                    let (touch, motions) = self.pairs.update(&self.things, index, self.now);
                    self.add_contact(reach, index, &touch, &motions, PARTED);
                }
            }
        }
    }

    /// Leaves the speeds after the impact in `working`, and returns the share of that change which is to be applied.
    fn find_impulses(&mut self, reach: &Reach, snapping: u32, restitution: f64, stake: f64, iterations: usize) -> f64 {
        let Self { things, ties, working, contacts, now, .. } = self;
        let (mechanisms, chosen) = (&mut ties.mechanisms[..], &reach.mechanisms[..]);
        let bench = &mut Bench { things, ties: &mut ties.list, working, period: self.period, dt: self.dt };
        chosen
            .iter()
            .for_each(|&number| mechanisms[number as usize].prepare(bench, Purpose::Impact { now: *now, snapping }));
        let mut relaxation = Relaxation { contacts, mechanisms, chosen, settled: IMPACT_SETTLED * stake, iterations };
        relaxation.run(bench, None);
        if snapping != NONE {
            return 1.0 + restitution;
        }

        let has_friction = restitution > 0.0 && relaxation.contacts.iter().any(|contact| contact.row.has_friction());
        if has_friction {
            for (contact, before) in relaxation.contacts.iter_mut().zip(&reach.speeds) {
                let [first, second, friction, rolling] = contact.row.impulses();
                contact.apply(bench.working, [first * restitution, second * restitution, 0.0, 0.0]);
                contact.earlier = [first * (1.0 + restitution), second * (1.0 + restitution), friction, rolling];
                contact.row.0[IMPULSE..IMPULSE + 4].fill(0.0);
                (contact.row.0[PRELOAD], contact.trend) = ((first + second) * restitution, [0.0; 4]);
                // A point that was opening and has been thrown back is an impact of its own.
                (0..2).filter(|&place| before[place] > 1e-6 * stake).for_each(|place| contact.row.drop_point(place));
            }
            relaxation.run(bench, None);
        }
        // A share s of the change adds the energy s·work + s²·square/2, beyond what is done by things that are driven.
        let (mut work, mut square) = (0.0, 0.0);
        for (contact, before) in relaxation.contacts.iter().zip(&reach.speeds) {
            let ([a, b], impulses) = (things.sides(contact.movers), contact.row.impulses());
            let sum: f64 = (0..4).map(|lever| (impulses[lever] + contact.earlier[lever]) * before[lever]).sum();
            work += sum / (a.inverse_mass + b.inverse_mass);
        }
        for &mover in &reach.movers {
            let Working { speed, inverse_mass, inverse_moment } = bench.working[mover as usize];
            let change = speed - things.movers[mover as usize].motion.speed_at(*now);
            square += change.linear.length_squared() / inverse_mass + change.spin * change.spin / inverse_moment;
        }
        // This share leaves the least energy, and twice that leaves what there was. It is 1 for a finished compression.
        let least = if square > 0.0 { clamp(-work / square, 0.0, 4.0) } else { 1.0 };
        lesser(if has_friction { 1.0 } else { greater((1.0 + restitution) * least, 1.0) }, 2.0 * least)
    }

    /// Changes a mover's speed now.
    fn jolt(&mut self, index: u32, change: Speed, restitution: f64) {
        let is_in_crowd = self.island_of(index).map(|island| (island.is_crowd, island.until));
        let mover = &mut self.things.movers[index as usize];
        let motion = mover.motion.at(self.now);
        mover.set_motion(
            Motion { speed: motion.speed + change, ..motion },
            is_in_crowd.map_or(self.end, |(_, until)| until),
        );
        let (jolt, size, island) = (change.bound(mover.arm), mover.size, mover.island);
        match is_in_crowd {
            None => self.changed.push(index),
            // A crowd's rows wait for its next kick.
            Some((true, _))
                if restitution < LIVELY
                    || self.islands.list[island as usize].members.len() > MOST_CUT
                    || self.budget == 0 =>
            {
                self.changed.push(index);
                if jolt * (self.end - self.now) > NEAR * size {
                    mover.struck = true;
                    self.list_pairs(index);
                }
            }
            Some(_) => self.cut(island),
        }
    }
}
