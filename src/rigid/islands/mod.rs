//! Islands: the movers that lasting contacts and ties join. Each takes substeps of its own.
//!
//! A substep is a leapfrog. A *kick* gives the forces of an instant their due, from the middle of one drift to the middle
//! of the next, and the first and the last kick of an interval last half as long.

mod batches;
mod crowd;
mod forming;
mod gathering;
mod members;
mod pace;
mod review;
mod small;
mod tiles;

pub(super) use self::small::Relaxation;
use self::{
    batches::Crowd,
    members::{Member, is_most},
    pace::Burden,
    tiles::Tile,
};
use super::{
    Rigid,
    events::Kind,
    joints::{Bench, Purpose},
    motion::{Motion, Speed},
    mover::{Role, Working},
};
use crate::{disjoint_sets::DisjointSets, math::greater, parallel::Parts, tuning::rigid::REVIEW_DRIFTS};

/// One kick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    pub now: f64,
    /// Half of the drift before it, and the whole of the one after it.
    pub lag: f64,
    pub drift: f64,
    /// `lag`, and half of `drift`.
    pub duration: f64,
    /// The length of the drift that the island wants. An impact may leave it a far shorter one.
    pub substep: f64,
}

impl Tick {
    pub fn middle(&self) -> f64 {
        self.now + 0.5 * self.drift
    }

    /// The time in which a gap may be closed.
    pub fn horizon(&self) -> f64 {
        if self.drift > 0.0 { greater(self.drift, 0.05 * self.substep) } else { self.substep }
    }

    /// Whether its drift is long enough to tell how joints curve.
    pub fn has_long_drift(&self) -> bool {
        self.drift >= self.horizon()
    }

    /// Its duration, unless that is so short that its impulses say little of the forces.
    pub fn telling(&self) -> Option<f64> {
        (self.duration > 0.1 * self.substep).then_some(self.duration)
    }
}

#[derive(Debug, Default)]
pub(super) struct Island {
    /// None, once it has joined another.
    pub members: Vec<u32>,
    pub mechanisms: Vec<u32>,
    /// When its next kick is due.
    pub until: f64,
    /// Goes up with every kick, and whenever one is called off.
    pub version: u32,
    /// Whether its paths end now, so that the next kick begins anew.
    pub is_cut: bool,
    pub is_crowd: bool,
    /// How many times the usual work its unlike masses call for.
    unlikeness: f64,
    /// Whether its links turn so fast that a guess of how its joints curve will not do.
    is_whirling: bool,
    lag: f64,
    /// Zero until its first kick.
    substep: f64,
    drifts_left: f64,
    pub crowd: Crowd,
    /// The kick whose paths a small island is on, with its entries in the ledger.
    pub latest: Option<(Tick, std::ops::Range<usize>)>,
}

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// Those from `used` on are kept for their memory.
    pub list: Vec<Island>,
    pub used: usize,
    /// The places below `used` that are free again.
    vacant: Vec<u32>,
    sets: DisjointSets,
    /// Those sets, joined where they all but touch.
    heaps: DisjointSets,
    /// By mover: the island that it began the interval in.
    of_movers: Vec<u32>,
    burdens: Parts<Vec<Burden>>,
    /// By part, and how many reviews have made them.
    tiles: Vec<Tile>,
    reviews: u64,
}

impl Islands {
    pub fn clear(&mut self) {
        self.used = 0;
        self.vacant.clear();
    }

    fn add(&mut self) -> u32 {
        let index = self.vacant.pop().unwrap_or(self.used as u32);
        self.used = self.used.max(index as usize + 1);
        self.list.resize_with(self.list.len().max(self.used), Island::default);
        let island = &mut self.list[index as usize];
        island.members.clear();
        island.mechanisms.clear();
        island.crowd.watched.clear();
        (island.is_cut, island.is_crowd, island.latest) = (false, false, None);
        index
    }
}

impl Rigid {
    #[inline(always)]
    pub(super) fn island_of(&self, mover: u32) -> Option<&Island> {
        let mover = &self.things.movers[mover as usize];
        (mover.role == Role::Held).then(|| &self.islands.list[mover.island as usize])
    }

    /// Puts those of two movers that are awake in one island, and returns it. The smaller joins the larger.
    pub(super) fn join(&mut self, movers: [u32; 2]) -> u32 {
        let size = |mover| self.island_of(mover).map_or(0, |island| island.members.len());
        let [first, second] = if size(movers[0]) >= size(movers[1]) { movers } else { [movers[1], movers[0]] };
        let index = if size(first) > 0 { self.things.movers[first as usize].island } else { self.islands.add() };
        for mover in [first, second] {
            self.take_into(index, mover);
        }
        if !self.islands.list[index as usize].is_crowd {
            self.cut(index);
        }
        index
    }

    /// Has an island take in a mover that is free, or all of the island that holds it.
    fn take_into(&mut self, index: u32, mover: u32) {
        let other = self.things.movers[mover as usize].island;
        match self.things.movers[mover as usize].role {
            Role::Free => self.enlist(index, mover),
            Role::Held if other != index => {
                self.amend_kick(other);
                self.unpack(other);
                let mut members = std::mem::take(&mut self.islands.list[other as usize].members);
                members.drain(..).for_each(|member| self.enlist(index, member));
                let island = &mut self.islands.list[other as usize];
                (island.members, island.version) = (members, island.version.wrapping_add(1));
                self.islands.vacant.push(other);
            }
            _ => {}
        }
    }

    fn enlist(&mut self, index: u32, member: u32) {
        let was_in_crowd = self.island_of(member).is_some_and(|island| island.is_crowd);
        let (island, mover) = (&mut self.islands.list[index as usize], &mut self.things.movers[member as usize]);
        (mover.role, mover.island) = (Role::Held, index);
        island.members.push(member);
        if self.now < self.end {
            mover.catch_up(self.now)
        } else {
            mover.land(self.end)
        }
        if !was_in_crowd {
            mover.solved_at = self.now;
        }
        if island.is_crowd && !island.is_cut {
            // It coasts until the next kick, which makes up for the forces that it has missed.
            mover.set_motion(Motion { gain: Speed::default(), ..mover.motion }, self.end);
            self.changed.push(member);
            self.list_pairs(member);
        }
        for tie in self.ties.of(&self.things, member) {
            let number = self.ties.list[tie as usize].mechanism;
            let island = &mut self.islands.list[index as usize];
            if island.mechanisms.last() != Some(&number) {
                island.mechanisms.push(number);
            }
        }
    }

    /// Ends an island's paths now, and has it take its next kick at once.
    pub(super) fn cut(&mut self, index: u32) {
        self.amend_kick(index);
        let island = &mut self.islands.list[index as usize];
        if std::mem::replace(&mut island.is_cut, true) {
            return;
        }
        for &member in &island.members {
            let mover = &mut self.things.movers[member as usize];
            mover.catch_up(self.now);
            if !island.is_crowd {
                mover.solved_at = self.now;
            }
        }
        (island.until, island.version) = (self.now, island.version.wrapping_add(1));
        self.budget = self.budget.saturating_sub(island.members.len());
        self.events.push(self.now, Kind::Tick, index, island.version);
    }

    /// Gives an island its next kick, which at the end of the interval is its last.
    #[inline(never)]
    pub(super) fn kick(&mut self, index: u32) {
        let (now, left) = (self.now, self.end - self.now);
        // As an interval begins or ends, all are there already.
        if now > 0.0 && left > 0.0 {
            self.each_member(index, |member| member.mover.catch_up(now));
        }
        if self.islands.list[index as usize].is_cut {
            self.begin_anew(index);
        }
        match self.islands.list[index as usize] {
            Island { substep: 0.0, .. } => self.pace(index),
            Island { is_whirling: true, drifts_left, .. } if left > 0.0 && drifts_left % REVIEW_DRIFTS == 0.0 => {
                self.quicken(index)
            }
            _ => {}
        }
        let island = &mut self.islands.list[index as usize];
        let (lag, drift) = (island.lag, if left > 0.0 { left / island.drifts_left } else { 0.0 });
        let tick = Tick { now, lag, drift, duration: lag + 0.5 * drift, substep: island.substep };
        (island.lag, island.drifts_left) = (0.5 * drift, island.drifts_left - 1.0);
        (island.until, island.version) =
            (if island.drifts_left > 0.0 { now + drift } else { self.end }, island.version.wrapping_add(1));
        if island.until < self.end {
            self.events.push(island.until, Kind::Tick, index, island.version);
        }
        if tick.duration > 0.0 {
            let (is_crowd, known) = (island.is_crowd, self.ledger.pushes.len());
            if is_crowd {
                self.kick_crowd(index, tick)
            } else {
                self.kick_small(index, tick)
            }
            if self.ledger.is_open {
                self.book_kick(index, tick);
            }
            self.islands.list[index as usize].latest = (!is_crowd).then_some((tick, known..self.ledger.pushes.len()));
        }
    }

    fn begin_anew(&mut self, index: u32) {
        self.unpack(index);
        self.sort_mechanisms(index);
        let island = &mut self.islands.list[index as usize];
        self.pairs.pass += 1;
        island.crowd.watched.clear();
        for &member in &island.members {
            self.pairs.gather(member, &mut island.crowd.watched);
        }
        self.begin(index);
    }

    /// Makes an island that has listed its pairs ready for its first kick.
    fn begin(&mut self, index: u32) {
        let is_crowd = self.is_crowd(index);
        let island = &mut self.islands.list[index as usize];
        island.is_crowd = is_crowd;
        island.is_cut = false;
        (island.lag, island.until, island.substep) = (0.0, self.now, 0.0);
    }

    /// Each mechanism was listed by many of its nodes.
    fn sort_mechanisms(&mut self, index: u32) {
        let mechanisms = &mut self.islands.list[index as usize].mechanisms;
        mechanisms.sort_unstable();
        mechanisms.dedup();
    }

    /// Gives the members the speeds that the forces alone would leave them with, and prepares the mechanisms.
    #[inline(never)]
    fn open_kick(&mut self, index: u32, tick: Tick) {
        self.each_member(index, |Member { mover, working, speed: in_rows, travel }| {
            let speed = mover.motion.speed_at(mover.solved_at) + mover.pull * (tick.middle() - mover.solved_at);
            *working = Working::of(mover, speed);
            // Those that have no rows in a crowd keep their speeds in `f64`.
            if mover.colors != 0 {
                (*in_rows, *travel) = crowd::packed(mover, speed, tick);
            }
        });
        let Self { things, ties, working, islands, .. } = self;
        let island = &islands.list[index as usize];
        let bench = &mut Bench { things, ties: &mut ties.list, working, period: self.period, dt: self.dt };
        for &number in &island.mechanisms {
            ties.mechanisms[number as usize].prepare(bench, Purpose::Substep(tick));
        }
    }

    /// Gives the members their paths through the drift, from their working speeds.
    #[inline(never)]
    fn close_kick(&mut self, index: u32, tick: Tick) {
        let Island { until, is_crowd, version, .. } = self.islands.list[index as usize];
        self.find_strayed(index, |Member { mover, working, speed: in_rows, .. }| {
            if mover.colors != 0 {
                working.speed = crowd::unpack(*in_rows);
            }
            let speed = working.speed;
            if tick.drift == 0.0 {
                mover.motion.speed = speed;
                return false;
            }
            // A crowd's kicks are too rough to tell the speed of an instant from.
            let duration = tick.middle() - mover.solved_at;
            let is_leashed = if is_crowd || duration <= 0.0 {
                mover.coast(speed, until)
            } else {
                let gain = (speed - mover.motion.speed_at(mover.solved_at)) * (1.0 / duration);
                mover.set_motion(Motion { speed: speed - gain * (0.5 * tick.drift), gain, ..mover.motion }, until);
                mover.is_leashed(until)
            };
            mover.solved_at = tick.middle();
            !is_leashed
        });
        for place in 0..self.islands.list[index as usize].mechanisms.len() {
            let number = self.islands.list[index as usize].mechanisms[place];
            self.ties.mechanisms[number as usize].book(&mut self.ties.list, 1.0, tick.telling());
            if self.ties.has_lively_ropes {
                self.predict_snaps(number, until, version);
            }
        }
    }
}
