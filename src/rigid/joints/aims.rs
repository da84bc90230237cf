//! What each line of a mechanism is to do in a kick, an impact or a mending.
//!
//! A substep is SHAKE (Ryckaert, Ciccotti and Berendsen, 1977): the impulses act along the lines as they lie now, and are
//! such that the joints still hold once the things have moved. That is symplectic, so energy does not drift.

use glam::DVec2;
use wide::f64x2;

use super::{
    Mechanism, Progress,
    block::Block,
    law::{Law, Purpose, Reading},
    tie::Tie,
};
use crate::{
    math::{greater, paired, unpaired},
    rigid::{
        motion::{Pose, SMALL_TURN, Speed},
        mover::{Mover, Working},
        things::Things,
    },
    space::Period,
    tuning::rigid::COMPLIANCE,
};

/// What a mechanism works on.
pub(in crate::rigid) struct Bench<'a> {
    pub things: &'a Things,
    pub ties: &'a mut [Tie],
    pub working: &'a mut [Working],
    pub period: Period,
    pub dt: f64,
}

impl Purpose {
    /// The working speed of a mover that cannot be pushed.
    fn speed_of(self, mover: &Mover) -> Speed {
        match self {
            Self::Substep(tick) => mover.motion.speed_at(tick.middle()),
            Self::Impact { now, .. } => mover.motion.speed_at(now),
            Self::Mending { .. } => Speed::default(),
        }
    }

    fn now(self) -> f64 {
        match self {
            Self::Substep(tick) => tick.now,
            Self::Impact { now, .. } | Self::Mending { now, .. } => now,
        }
    }
}

#[inline(never)]
fn poses(things: &Things, tie: &Tie, now: f64) -> [Pose; 2] {
    let [a, b] = things.sides(tie.ends);
    [a.motion.pose_at(now), b.motion.pose_at(now)]
}

#[inline(always)]
fn are_small(angles: f64x2) -> bool {
    angles.abs().simd_lt(f64x2::splat(SMALL_TURN)).all()
}

/// What is the same for all the hinges of a mechanism. The `drift` is zero, unless it is long enough to follow their curves.
#[derive(Clone, Copy)]
struct Terms {
    now: f64,
    drift: f64,
    per_horizon: f64,
    compliance: f64,
}

/// What is found of a run of plain hinges.
struct Hinges {
    count: usize,
    /// As for a mechanism.
    gaping: f64,
    /// Whether their part of the matrix is as it was, and whether all turn so little that they know how they curve.
    are_as_before: bool,
    are_bent: bool,
}

/// Prepares the first `blocks`, as far as they are of plain hinges, to keep their speeds at zero.
#[inline(never)]
fn prepare_hinges(
    blocks: &mut [Block],
    bench: &mut Bench,
    Terms { now, drift, per_horizon, compliance }: Terms,
) -> Hinges {
    let (mut count, mut gaping, mut are_as_before, mut are_bent) = (0, 0.0, !f64x2::ZERO, true);
    let (things, ties, working, period) = (bench.things, &mut *bench.ties, &*bench.working, bench.period);
    for block in blocks.iter_mut().take_while(|block| block.is_plain) {
        let (tie, [a, b]) = (&mut ties[block.tie as usize], things.sides(block.ends));
        let advanced;
        let [own, its] = if (a.motion.clock == now) & (b.motion.clock == now) {
            [&a.motion.pose, &b.motion.pose]
        } else {
            advanced = poses(things, tie, now);
            advanced.each_ref()
        };
        let (arms, apart) = tie.reach([own, its], period);
        let values = match tie.kept {
            Some(_) => apart - its.turn.rotate(tie.play.unwrap_or_default()),
            None => {
                tie.take_up_play(its.turn, apart);
                tie.kept = Some([0.0; 3]);
                DVec2::ZERO
            }
        };
        let ends = [&working[block.ends[0] as usize], &working[block.ends[1] as usize]];
        let spins = [paired(arms[0].perp()), paired(-(arms[1] + apart).perp())];
        let turning = spins[0] * spins[0] * ends[0].inverse_moment + spins[1] * spins[1] * ends[1].inverse_moment;
        let give = (turning + (ends[0].inverse_mass + ends[1].inverse_mass)) * block.compliance(compliance);
        // The last kick of one interval and the first of the next find a mechanism in the same pose.
        let kept = |new: f64x2, old: &mut DVec2| new.simd_eq(paired(std::mem::replace(old, unpaired(new))));
        let [own, its] = &mut block.turning;
        are_as_before &= kept(spins[0], own) & kept(spins[1], its) & kept(give, &mut block.give);
        (block.values, block.impulse, block.target) = (values, DVec2::ZERO, DVec2::ZERO);
        block.error = values * per_horizon;
        block.bend = block.error;
        if drift > 0.0 {
            let spin = |end: &Mover| end.motion.speed_at(now + 0.5 * drift).spin;
            let angles = f64x2::from([spin(a), spin(b)]) * drift;
            are_bent &= are_small(angles);
            block.bend += block.curving(angles) * per_horizon;
        } else {
            let reach = greater(a.reach, b.reach);
            gaping += apart.length_squared() / (reach * reach);
        }
        count += 1;
    }
    Hinges { count, gaping, are_as_before: are_as_before.all(), are_bent }
}

impl Mechanism {
    /// Measures the lines, and finds what each is to do. The nodes must have their working speeds.
    #[inline(never)]
    pub fn prepare(&mut self, bench: &mut Bench, purpose: Purpose) {
        let compliance = if let Purpose::Mending { compliance, .. } = purpose { compliance } else { COMPLIANCE[1] };
        self.laws.clear();
        if self.progress == Progress::Idle {
            self.progress = Progress::Working;
            for &index in &self.ties {
                let tie = &mut bench.ties[index as usize];
                (tie.kept, tie.impulse) = (None, DVec2::ZERO);
            }
        }
        let tick = if let Purpose::Substep(tick) = purpose { Some(tick) } else { None };
        let drifting = tick.filter(|tick| tick.drift > 0.0);
        let (is_closing, per_horizon) =
            (tick.is_some() && drifting.is_none(), drifting.map_or(0.0, |tick| 1.0 / tick.horizon()));
        self.bending = drifting.map_or(0.0, |tick| tick.substep);
        // The first guess of how the lines curve is from the things' paths. A plain hinge that turns little has it at once.
        let drift = drifting.filter(|tick| tick.has_long_drift()).map_or(0.0, |tick| tick.drift);
        let mut is_bent = true;
        let (mut gaping, mut is_factored) = (if is_closing { 0.0 } else { f64::INFINITY }, self.is_factored);
        for index in self.fixtures.iter().map(|&mover| mover as usize) {
            bench.working[index].speed = purpose.speed_of(&bench.things.movers[index]);
        }
        let (mut next, terms) = (0, Terms { now: purpose.now(), drift, per_horizon, compliance });
        while next < self.blocks.len() {
            let hinges = prepare_hinges(&mut self.blocks[next..], bench, terms);
            for block in &mut self.blocks[next..][..hinges.count] {
                block.target = match purpose {
                    Purpose::Substep(_) => break,
                    Purpose::Impact { .. } => block.speed(bench.working),
                    Purpose::Mending { .. } => -block.values,
                };
            }
            (next, gaping) = (next + hinges.count, gaping + hinges.gaping);
            (is_factored, is_bent) = (is_factored & hinges.are_as_before, is_bent & hinges.are_bent);
            while self.blocks.get(next).is_some_and(|block| !block.is_plain) {
                next = self.prepare_tie(bench, next, purpose, compliance);
                (gaping, is_factored, is_bent) = (f64::INFINITY, false, false);
            }
        }
        (self.gaping, self.is_factored) = (gaping, is_factored);
        for (line, law) in &self.laws {
            let block = &mut self.blocks[line / 2];
            block.give[line % 2] += law.give;
            block.obey(line % 2, law, bench.working);
        }
        if drift > 0.0 && !is_bent {
            self.bend(bench, terms.now, drift, true);
        }
    }

    /// Prepares the blocks of any tie, from the `first` on, and returns the index of the next.
    #[inline(never)]
    fn prepare_tie(&mut self, bench: &mut Bench, mut first: usize, purpose: Purpose, compliance: f64) -> usize {
        let index = self.blocks[first].tie;
        let (tie, now) = (&mut bench.ties[index as usize], purpose.now());
        let poses = poses(bench.things, tie, now);
        if tie.kept.is_none() {
            tie.take_up_play(poses[1].turn, tie.reach(poses.each_ref(), bench.period).1);
        }
        let (sides, lines) = (bench.things.sides(tie.ends), tie.measure(&poses, bench.period));
        let (kept, count, fixed) =
            (*tie.kept.get_or_insert(lines.map(|line| line.value)), tie.lines(), tie.fixed_lines());
        for start in (0..count).step_by(2) {
            let block = &mut self.blocks[first];
            let responses = block.set_lines(lines[start], lines[(start + 1).min(2)], bench.working);
            block.give = responses * block.compliance(compliance);
            let speed = match purpose {
                Purpose::Substep(tick) => block.rate(sides.map(|side| side.motion.speed_at(now - tick.lag)).each_ref()),
                _ => block.speed(bench.working),
            };
            for (place, line) in (start..count).take(2).enumerate() {
                let (value, response) = (block.values[place], responses[place]);
                if line >= fixed {
                    let (reach, weight) =
                        (greater(sides[0].reach, sides[1].reach), greater(sides[0].weight, sides[1].weight));
                    let reach = if tie.pulleys.is_some() && line > 0 { sides[line - 1].reach } else { reach };
                    let reading = Reading { value, speed: speed[place], response, reach, weight };
                    self.laws.push((2 * first + place, Law::of(tie, index, line, reading, purpose, bench.dt)));
                } else if response > 0.0 {
                    block.solved[place] = 1.0;
                    block.target[place] = match purpose {
                        Purpose::Substep(tick) => {
                            block.error[place] =
                                if tick.drift > 0.0 { (value - kept[line]) / tick.horizon() } else { 0.0 };
                            block.bend = block.error;
                            0.0
                        }
                        Purpose::Impact { .. } => speed[place],
                        Purpose::Mending { .. } => tie.length - value,
                    };
                }
            }
            first += 1;
        }
        first
    }

    /// Finds how the lines curve in the next substep, if the things move at their working speeds, or else as their
    /// paths foretell. Returns by how much that has changed.
    #[inline(never)]
    pub fn bend(&mut self, bench: &Bench, now: f64, drift: f64, is_foretold: bool) -> f64 {
        if self.bending == 0.0 {
            return 0.0;
        }
        let (mut change, mut values, rate) = (f64x2::ZERO, [0.0; 3], 1.0 / drift);
        let speed = |end: u32| match is_foretold {
            true => bench.things.movers[end as usize].motion.speed_at(now + 0.5 * drift),
            false => bench.working[end as usize].speed,
        };
        for block in &mut self.blocks {
            let angles = f64x2::from([speed(block.ends[0]).spin, speed(block.ends[1]).spin]) * drift;
            let bend = if block.is_plain && are_small(angles) {
                block.curving(angles) * rate
            } else {
                let (tie, speeds) = (&bench.ties[block.tie as usize], block.ends.map(speed));
                if block.line == 0 {
                    let [a, b] = poses(bench.things, tie, now);
                    let poses = [a.moved(speeds[0] * drift), b.moved(speeds[1] * drift)];
                    values = tie.measure(&poses, bench.period).map(|line| line.value);
                }
                let values = if block.line == 0 { DVec2::new(values[0], values[1]) } else { DVec2::splat(values[2]) };
                let bend = (values - block.values) * rate - block.rate(speeds.each_ref());
                // A spring acts on the speed of the instant, and so does the damper across a rod.
                let is_straight = tie.kind.has_ends() && tie.pulleys.is_none();
                if is_straight { DVec2::new(if tie.lines() == 1 { 0.0 } else { bend.x }, 0.0) } else { bend }
            } + block.error;
            change = change.fast_max((paired(bend) - paired(block.bend)).abs());
            block.bend = bend;
        }
        unpaired(change).max_element()
    }
}
