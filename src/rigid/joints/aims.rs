//! What each line of a mechanism is to do in a kick, an impact or a mending.
//!
//! A substep is SHAKE (Ryckaert, Ciccotti and Berendsen, 1977): the impulses act along the lines as they lie now, and are
//! such that the joints still hold once the things have moved. That is symplectic, so energy does not drift.

use glam::DVec2;
use wide::f64x2;

use super::{
    Mechanism,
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

impl Mechanism {
    /// Measures the lines, and finds what each is to do. The nodes must have their working speeds.
    #[inline(never)]
    pub fn prepare(&mut self, bench: &mut Bench, purpose: Purpose) {
        let compliance = if let Purpose::Mending { compliance, .. } = purpose { compliance } else { COMPLIANCE[1] };
        self.laws.clear();
        let tick = if let Purpose::Substep(tick) = purpose { Some(tick) } else { None };
        let drifting = tick.filter(|tick| tick.drift > 0.0);
        let (is_closing, per_horizon) =
            (tick.is_some() && drifting.is_none(), drifting.map_or(0.0, |tick| 1.0 / tick.horizon()));
        self.bending = drifting.map_or(0.0, |tick| tick.substep);
        // The first guess of how the lines curve is from the things' paths. A plain hinge that turns little has it at once.
        let drift = drifting.filter(|tick| tick.has_long_drift()).map_or(0.0, |tick| tick.drift);
        let mut is_bent = true;
        let (mut gaping, mut is_factored) = (if is_closing { 0.0 } else { f64::INFINITY }, self.is_factored);
        let (mut next, now, things, period) = (0, purpose.now(), bench.things, bench.period);
        while let Some(block) = self.blocks.get_mut(next) {
            let (tie, sides @ [a, b]) = (&mut bench.ties[block.tie as usize], things.sides(block.ends));
            if !(a.is_pushable() & b.is_pushable()) {
                let end = usize::from(a.is_pushable());
                bench.working[block.ends[end] as usize].speed = purpose.speed_of(sides[end]);
            }
            let advanced;
            let poses = if (a.motion.clock == now) & (b.motion.clock == now) {
                [&a.motion.pose, &b.motion.pose]
            } else {
                advanced = poses(things, tie, now);
                advanced.each_ref()
            };
            let (arms, apart) = tie.reach(poses, period);
            if tie.kept.is_none() {
                tie.take_up_play(poses[1].turn, apart);
            }
            if !block.is_plain {
                next = self.prepare_tie(bench, next, purpose, compliance);
                (gaping, is_factored, is_bent) = (f64::INFINITY, false, false);
                continue;
            }
            let values = apart - poses[1].turn.rotate(tie.play.unwrap_or_default());
            let ends = [&bench.working[block.ends[0] as usize], &bench.working[block.ends[1] as usize]];
            let spins = [paired(arms[0].perp()), paired(-(arms[1] + apart).perp())];
            let turning = spins[0] * spins[0] * ends[0].inverse_moment + spins[1] * spins[1] * ends[1].inverse_moment;
            let give = (turning + (ends[0].inverse_mass + ends[1].inverse_mass)) * block.compliance(compliance);
            // The last kick of one interval and the first of the next find a mechanism in the same pose.
            let kept = |new: f64x2, old: &mut DVec2| new.simd_eq(paired(std::mem::replace(old, unpaired(new))));
            let [own, its] = &mut block.gradients;
            is_factored &=
                (kept(spins[0], &mut own[2]) & kept(spins[1], &mut its[2]) & kept(give, &mut block.give)).all();
            (block.values, block.impulse) = (values, DVec2::ZERO);
            tie.kept.get_or_insert_default();
            block.error = values * per_horizon;
            block.bend = block.error;
            block.target = match purpose {
                Purpose::Substep(_) => DVec2::ZERO,
                Purpose::Impact { .. } => block.speed(bench.working),
                Purpose::Mending { .. } => -values,
            };
            if drift > 0.0 {
                let spin = |end: &Mover| end.motion.speed_at(now + 0.5 * drift).spin;
                let angles = f64x2::from([spin(a), spin(b)]) * drift;
                is_bent &= are_small(angles);
                block.bend += block.curving(angles) * per_horizon;
            } else if is_closing {
                let reach = greater(a.reach, b.reach);
                gaping += apart.length_squared() / (reach * reach);
            }
            next += 1;
        }
        (self.gaping, self.is_factored) = (gaping, is_factored);
        for (line, law) in &self.laws {
            let block = &mut self.blocks[line / 2];
            block.give[line % 2] += law.give;
            block.obey(line % 2, law, bench.working);
        }
        if drift > 0.0 && !is_bent {
            self.bend(bench, now, drift, true);
        }
    }

    /// Prepares the blocks of any tie, from the `first` on, and returns the index of the next.
    #[inline(never)]
    fn prepare_tie(&mut self, bench: &mut Bench, mut first: usize, purpose: Purpose, compliance: f64) -> usize {
        let index = self.blocks[first].tie;
        let (tie, now) = (&mut bench.ties[index as usize], purpose.now());
        let (sides, lines) = (bench.things.sides(tie.ends), tie.measure(&poses(bench.things, tie, now), bench.period));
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
