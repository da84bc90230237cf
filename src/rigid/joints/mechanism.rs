//! Ties that share movers, solved together by a sparse factor, so that they hold any ratio of masses.
//!
//! A substep is SHAKE (Ryckaert, Ciccotti and Berendsen, 1977): the impulses act along the lines as they lie now, and are
//! such that the joints still hold once the things have moved. That is symplectic, so energy does not drift.

use glam::DVec2;

use super::{
    law::{Law, Purpose, Reading},
    tie::{Line, Tie},
};
use crate::{
    cholesky::{Cholesky, Square},
    math::{greater, lesser},
    model::JointKind,
    rigid::{
        islands::Tick,
        motion::{Pose, Speed},
        mover::{Mover, Working},
        things::Things,
    },
    space::Period,
    tuning::rigid::{BENDING_WORK, COMPLIANCE, MOST_COUPLED_SPRINGS, MOST_COUPLINGS, MOST_PIVOTS, SHIVER},
};

/// What a mechanism works on.
pub(in crate::rigid) struct Bench<'a> {
    pub things: &'a Things,
    pub ties: &'a mut [Tie],
    pub working: &'a mut [Working],
    pub period: Period,
    pub dt: f64,
}

/// Two lines of a tie. Each `DVec2` holds a number for either.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    ends: [u32; 2],
    /// For each end: what its velocity along x, along y, and its spin add to the lines' speeds.
    gradients: [[DVec2; 3]; 2],
    values: DVec2,
    /// How fast they have to be brought back to what they measured as the interval began. With what their curving adds
    /// to their speeds over the substep, that makes `bend`.
    error: DVec2,
    bend: DVec2,
    target: DVec2,
    give: DVec2,
    /// One where the speed is solved for, and zero where the impulse is known.
    solved: DVec2,
    impulse: DVec2,
    /// For a spring that is left out of the factor, how many ties meet at its ends, and else zero. It answers that many
    /// times as gently, so that all of them together do not overshoot.
    crowding: f64,
}

impl Block {
    #[inline(always)]
    fn rate(&self, speeds: [Speed; 2]) -> DVec2 {
        let of = |[x, y, spin]: [DVec2; 3], speed: Speed| x * speed.linear.x + y * speed.linear.y + spin * speed.spin;
        of(self.gradients[0], speeds[0]) + of(self.gradients[1], speeds[1])
    }

    #[inline(always)]
    fn speeds(&self, working: &[Working]) -> [Speed; 2] {
        [working[self.ends[0] as usize].speed, working[self.ends[1] as usize].speed]
    }

    #[inline(always)]
    fn push(&mut self, working: &mut [Working], impulse: DVec2) {
        self.impulse += impulse;
        for (end, [x, y, spin]) in self.ends.into_iter().zip(self.gradients) {
            working[end as usize].push(DVec2::new(x.dot(impulse), y.dot(impulse)), spin.dot(impulse));
        }
    }

    /// What impulses along `other`'s solved lines do to its own, through the mover that is at these ends of theirs.
    #[inline(always)]
    fn coupling(&self, other: &Self, [own, its]: [usize; 2], working: &[Working], times: f64) -> Square {
        let Working { inverse_mass, inverse_moment, .. } = working[self.ends[own] as usize];
        let masked = |Self { gradients, solved, .. }: &Self, end: usize| {
            let [x, y, spin] = gradients[end & 1];
            [x * solved, y * solved, spin * solved]
        };
        Square::outer(
            &masked(self, own),
            &masked(other, its),
            [inverse_mass * times, inverse_mass * times, inverse_moment * times],
        )
    }

    fn obey(&mut self, line: usize, law: &Law, working: &mut [Working]) {
        self.solved[line] = f64::from(u8::from(law.demand().is_ok()));
        match law.demand() {
            Ok(speed) => self.target[line] = speed,
            Err(impulse) => self.push(working, DVec2::AXES[line] * (impulse - self.impulse[line])),
        }
    }
}

/// Two blocks that share a mover: that of the factor's row first, each with which of its ends that is.
#[derive(Clone, Copy, Debug)]
struct Coupling {
    blocks: [u32; 2],
    ends: [u8; 2],
    place: u32,
}

#[derive(Debug)]
pub(in crate::rigid) struct Mechanism {
    pub ties: Vec<u32>,
    /// The movers that can be pushed.
    pub nodes: Vec<u32>,
    /// The sum of the squares of how far its hinges were open when last measured, each over its things' reach. It is
    /// infinite if there are other ties.
    pub gaping: f64,
    blocks: Vec<Block>,
    /// For each line that is not fixed: twice its block's index, and its place in that.
    laws: Vec<(usize, Law)>,
    couplings: Vec<Coupling>,
    cholesky: Cholesky,
    is_factored: bool,
    /// The most work that following its curves may do in this kick. It is zero once that has been given up.
    allowance: f64,
    least_pivots: Vec<f64>,
    unknowns: Vec<DVec2>,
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

#[inline(always)]
fn poses(things: &Things, tie: &Tie, now: f64) -> [Pose; 2] {
    let [a, b] = things.sides(tie.ends);
    [a.motion.pose_at(now), b.motion.pose_at(now)]
}

/// The arms of a hinge, and how far it is open.
#[inline(always)]
fn hinge(tie: &Tie, [a, b]: [Pose; 2], period: Period) -> ([DVec2; 2], DVec2) {
    let arms = [a.turn.rotate(tie.anchors[0]), b.turn.rotate(tie.anchors[1])];
    (arms, period.shortest(a.position + arms[0] - (b.position + arms[1])))
}

impl Mechanism {
    /// Nothing, if the ties are too tangled for one factor.
    pub fn plan(list: &[u32], ties: &[Tie], things: &Things) -> Option<Self> {
        let (mut blocks, mut meetings) = (Vec::new(), Vec::new());
        let is_spring = |tie: &Tie| tie.kind == JointKind::Spring;
        let has_loose = list.iter().filter(|&&index| is_spring(&ties[index as usize])).count() > MOST_COUPLED_SPRINGS;
        for tie in list.iter().map(|&index| &ties[index as usize]) {
            for _ in 0..tie.lines().div_ceil(2) {
                let pushable = (0..2).filter(|&end| things.movers[tie.ends[end] as usize].is_pushable());
                meetings.extend(pushable.map(|end| (tie.ends[end], 2 * blocks.len() as u32 + end as u32)));
                blocks.push(Block {
                    ends: tie.ends,
                    crowding: f64::from(has_loose && is_spring(tie)),
                    ..Block::default()
                });
            }
        }
        meetings.sort_unstable();
        let (mut nodes, mut couplings, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for meeting in meetings.chunk_by(|a, b| a.0 == b.0) {
            nodes.push(meeting[0].0);
            for (index, &(_, own)) in meeting.iter().enumerate() {
                let block = &mut blocks[own as usize / 2];
                if block.crowding > 0.0 {
                    block.crowding = greater(block.crowding, meeting.len() as f64);
                    continue;
                }
                for &(_, its) in meeting[..index].iter().filter(|&&(_, its)| blocks[its as usize / 2].crowding == 0.0) {
                    couplings.push(Coupling {
                        blocks: [own / 2, its / 2],
                        ends: [own as u8 % 2, its as u8 % 2],
                        place: 0,
                    });
                    edges.push([own / 2, its / 2]);
                }
                if edges.len() > MOST_COUPLINGS * blocks.len() {
                    return None;
                }
            }
        }
        let cholesky = Cholesky::plan(blocks.len(), &edges)?;
        for coupling in &mut couplings {
            coupling.place = cholesky.place_of(coupling.blocks);
            if !cholesky.is_in_row(coupling.blocks) {
                coupling.blocks.reverse();
                coupling.ends.reverse();
            }
        }
        let (least_pivots, unknowns) = (vec![0.0; blocks.len()], vec![DVec2::ZERO; blocks.len()]);
        let (ties, laws) = (list.into(), Vec::new());
        Some(Self {
            ties,
            nodes,
            gaping: 0.0,
            blocks,
            laws,
            couplings,
            cholesky,
            is_factored: false,
            allowance: 0.0,
            least_pivots,
            unknowns,
        })
    }

    /// Measures the lines, and finds what each is to do. The nodes must have their working speeds.
    #[inline(never)]
    pub fn prepare(&mut self, bench: &mut Bench, purpose: Purpose) {
        let compliance = if let Purpose::Mending { compliance, .. } = purpose { compliance } else { COMPLIANCE };
        if let Purpose::Substep(tick) = purpose {
            self.ties.iter().for_each(|&index| calm_shiver(&bench.ties[index as usize], bench.working, tick.substep));
        }
        self.laws.clear();
        self.gaping = 0.0;
        self.allowance = match purpose {
            Purpose::Substep(tick) if tick.drift > 0.0 => BENDING_WORK * self.energy(bench, tick.substep),
            _ => 0.0,
        };
        let (mut first, now) = (0, purpose.now());
        let per_horizon = if let Purpose::Substep(tick @ Tick { drift: f64::MIN_POSITIVE.., .. }) = purpose {
            1.0 / tick.horizon()
        } else {
            0.0
        };
        for place in 0..self.ties.len() {
            let (index, things) = (self.ties[place], bench.things);
            let tie = &mut bench.ties[index as usize];
            let sides = things.sides(tie.ends);
            if !(sides[0].is_pushable() & sides[1].is_pushable()) {
                let end = usize::from(sides[0].is_pushable());
                bench.working[tie.ends[end] as usize].speed = purpose.speed_of(sides[end]);
            }
            if !tie.is_plain() {
                first = self.prepare_tie(bench, index, first, purpose, compliance);
                (self.gaping, self.is_factored) = (f64::INFINITY, false);
                continue;
            }
            let (block, (arms, values)) = (&mut self.blocks[first], hinge(tie, poses(things, tie, now), bench.period));
            let ends = [&bench.working[tie.ends[0] as usize], &bench.working[tie.ends[1] as usize]];
            let spins = [arms[0].perp(), -arms[1].perp()];
            let turning = spins[0] * spins[0] * ends[0].inverse_moment + spins[1] * spins[1] * ends[1].inverse_moment;
            let give = (turning + (ends[0].inverse_mass + ends[1].inverse_mass)) * compliance;
            // The last kick of one interval and the first of the next find a mechanism in the same pose.
            self.is_factored &=
                (spins[0] == block.gradients[0][2]) & (spins[1] == block.gradients[1][2]) & (give == block.give);
            block.gradients = [[DVec2::X, DVec2::Y, spins[0]], [DVec2::NEG_X, DVec2::NEG_Y, spins[1]]];
            (block.values, block.give, block.solved, block.impulse) = (values, give, DVec2::ONE, DVec2::ZERO);
            let [x, y, _] = *tie.kept.get_or_insert([values.x, values.y, 0.0]);
            block.error = (values - DVec2::new(x, y)) * per_horizon;
            block.bend = block.error;
            block.target = match purpose {
                Purpose::Substep(_) => DVec2::ZERO,
                Purpose::Impact { .. } => block.rate(block.speeds(bench.working)),
                Purpose::Mending { .. } => -values,
            };
            let reach = greater(sides[0].reach, sides[1].reach);
            (self.gaping, first) = (self.gaping + values.length_squared() / (reach * reach), first + 1);
        }
        for (line, law) in &self.laws {
            let block = &mut self.blocks[line / 2];
            block.give[line % 2] += law.give;
            block.obey(line % 2, law, bench.working);
        }
    }

    /// The nodes' kinetic energy, and what their weight would add to it in a `substep`.
    fn energy(&self, bench: &Bench, substep: f64) -> f64 {
        self.nodes.iter().fold(0.0, |sum, &node| {
            let Working { speed, inverse_mass, inverse_moment } = bench.working[node as usize];
            let fall = bench.things.movers[node as usize].weight * substep;
            sum + 0.5
                * ((speed.linear.length_squared() + fall * fall) / inverse_mass
                    + speed.spin * speed.spin / inverse_moment)
        })
    }

    /// Prepares the blocks of any tie, from the `first` on, and returns the index of the next.
    #[inline(never)]
    fn prepare_tie(
        &mut self,
        bench: &mut Bench,
        index: u32,
        mut first: usize,
        purpose: Purpose,
        compliance: f64,
    ) -> usize {
        let (tie, now) = (&mut bench.ties[index as usize], purpose.now());
        let (sides, lines) = (bench.things.sides(tie.ends), tie.measure(&poses(bench.things, tie, now), bench.period));
        let (kept, count, fixed) =
            (*tie.kept.get_or_insert(lines.map(|line| line.value)), tie.lines(), tie.fixed_lines());
        for start in (0..count).step_by(2) {
            let block = &mut self.blocks[first];
            let responses = block.set_lines(lines[start], lines[(start + 1).min(2)], bench.working);
            block.give = responses * compliance;
            let speed = match purpose {
                Purpose::Substep(tick) => block.rate(sides.map(|side| side.motion.speed_at(now - tick.lag))),
                _ => block.rate(block.speeds(bench.working)),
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
        if self.allowance == 0.0 {
            return 0.0;
        }
        let (mut blocks, mut change, rate) = (self.blocks.iter_mut(), 0.0, 1.0 / drift);
        for tie in self.ties.iter().map(|&index| &bench.ties[index as usize]) {
            let foretold = |end: u32| bench.things.movers[end as usize].motion.speed_at(now + 0.5 * drift);
            let speed = |end: u32| if is_foretold { foretold(end) } else { bench.working[end as usize].speed };
            let (speeds, [a, b]) = ([speed(tie.ends[0]), speed(tie.ends[1])], poses(bench.things, tie, now));
            let poses = [a.moved(speeds[0] * drift), b.moved(speeds[1] * drift)];
            let values = match tie.is_plain() {
                true => hinge(tie, poses, bench.period).1.extend(0.0).to_array(),
                false => tie.measure(&poses, bench.period).map(|line| line.value),
            };
            for (start, block) in (0..tie.lines()).step_by(2).zip(&mut blocks) {
                let values = DVec2::new(values[start], values[(start + 1).min(2)]);
                let mut bend = (values - block.values) * rate - block.rate(speeds);
                if tie.kind.has_ends() && tie.pulleys.is_none() {
                    // A spring acts on the speed of the instant, and so does the damper across a rod.
                    bend = DVec2::new(if tie.lines() == 1 { 0.0 } else { bend.x }, 0.0);
                }
                bend += block.error;
                change = greater(change, (bend - block.bend).abs().max_element());
                block.bend = bend;
            }
        }
        change
    }

    #[inline(never)]
    fn factor(&mut self, working: &[Working]) {
        let (diagonal, below) = self.cholesky.blank();
        for ((block, square), least) in self.blocks.iter().zip(diagonal).zip(&mut self.least_pivots) {
            let pivots = DVec2::select(block.solved.cmpgt(DVec2::ZERO), block.give, DVec2::splat(f64::MAX));
            *square = Square::from_columns(DVec2::X * pivots.x, DVec2::Y * pivots.y);
            let times = greater(block.crowding, 1.0);
            square.add(block.coupling(block, [0, 0], working, times));
            square.add(block.coupling(block, [1, 1], working, times));
            *least = lesser(pivots.x, pivots.y);
        }
        for &Coupling { blocks: [row, column], ends, place } in &self.couplings {
            let square = self.blocks[row as usize].coupling(
                &self.blocks[column as usize],
                [ends[0].into(), ends[1].into()],
                working,
                1.0,
            );
            below[place as usize].add(square);
        }
        self.cholesky.factor(&self.least_pivots);
        self.is_factored = true;
    }

    /// Corrects the impulses, so that every line keeps its law. Returns the largest speed that was amiss.
    #[inline(never)]
    pub fn solve(&mut self, working: &mut [Working]) -> f64 {
        let mut amiss = DVec2::ZERO;
        for pivot in 0..MOST_PIVOTS {
            if !self.is_factored {
                self.factor(working);
            }
            for (block, unknown) in self.blocks.iter().zip(&mut self.unknowns) {
                let speed = block.rate(block.speeds(working)) + block.bend + block.give * block.impulse;
                *unknown = (block.target - speed) * block.solved;
                amiss = amiss.max(unknown.abs());
            }
            self.cholesky.solve(&mut self.unknowns);
            let mut work = 0.0;
            for (block, &change) in self.blocks.iter_mut().zip(&self.unknowns) {
                block.push(working, change);
                work -= 0.5 * block.impulse.dot(block.bend);
            }
            // Near a flat pose, the lines can follow their curves only by flinging the things. Holding their speeds alone
            // adds no energy, and the joints are closed afterwards.
            if work > self.allowance && self.allowance > 0.0 {
                self.blocks.iter_mut().for_each(|block| block.bend = DVec2::ZERO);
                self.allowance = 0.0;
                return greater(amiss.max_element(), self.solve(working));
            }
            if !self.step_laws(working, 2 * pivot >= MOST_PIVOTS) {
                break;
            }
        }
        amiss.max_element()
    }

    /// Moves each line to the step of its law that it belongs on, and returns whether any has moved. To move only the
    /// first is slower, but cannot go round in circles (Murty, 1974).
    fn step_laws(&mut self, working: &mut [Working], only_first: bool) -> bool {
        let mut moved = 0;
        for (line, law) in &mut self.laws {
            let (block, place) = (&self.blocks[*line / 2], *line % 2);
            let step = law.next_step((block.rate(block.speeds(working)) + block.bend)[place], block.impulse[place]);
            if step != law.step && !(only_first && moved > 0) {
                (law.step, moved) = (step, moved + 1);
            }
        }
        if moved > 0 {
            self.laws.iter().for_each(|(line, law)| self.blocks[line / 2].obey(line % 2, law, working));
            self.is_factored = false;
        }
        moved > 0
    }

    /// Books the impulses, `times` over. Given how long they took, it keeps the forces too.
    pub fn book(&self, ties: &mut [Tie], times: f64, duration: Option<f64>) {
        let mut blocks = self.blocks.iter();
        for &index in &self.ties {
            let tie = &mut ties[index as usize];
            for (start, block) in (0..tie.lines()).step_by(2).zip(&mut blocks) {
                let [x, y, _] = block.gradients[0];
                tie.impulse += DVec2::new(x.dot(block.impulse), y.dot(block.impulse)) * times;
                if let Some(forces) = duration.map(|duration| block.impulse / duration + 0.0) {
                    tie.forces[start..].iter_mut().zip(forces.to_array()).for_each(|(force, new)| *force = new);
                }
            }
        }
    }
}

impl Block {
    /// Returns the speed that a unit of impulse gives each.
    fn set_lines(&mut self, first: Line, second: Line, working: &[Working]) -> DVec2 {
        let mut response = DVec2::ZERO;
        *self = Self {
            ends: self.ends,
            crowding: self.crowding,
            values: DVec2::new(first.value, second.value),
            ..Self::default()
        };
        for end in 0..2 {
            let ([own, its], mover) = ([first.linear[end], second.linear[end]], &working[self.ends[end] as usize]);
            let [x, y, spin] = [[own.x, its.x], [own.y, its.y], [first.spin[end], second.spin[end]]].map(DVec2::from);
            self.gradients[end] = [x, y, spin];
            response += (x * x + y * y) * mover.inverse_mass + spin * spin * mover.inverse_moment;
        }
        response
    }
}

/// A tension makes a light link swing about its line. Where a substep cannot follow that, the link is given the inertia
/// at which it can, and keeps its angular momentum (after Andrews, Teichmann and Kry, 2017).
#[inline(always)]
fn calm_shiver(tie: &Tie, working: &mut [Working], substep: f64) {
    let (tension, scale) = (tie.tension_squared(), 2.0 * (substep * substep) * (1.0 / (SHIVER[1] * SHIVER[1])));
    for end in 0..2 {
        let mover = &mut working[tie.ends[end] as usize];
        let excess = (scale * mover.inverse_moment)
            * tension
            * (scale * mover.inverse_moment)
            * tie.anchors[end].length_squared();
        if excess > 1.0 {
            let share = 1.0 / excess.sqrt();
            (mover.inverse_moment, mover.speed.spin) = (mover.inverse_moment * share, mover.speed.spin * share);
        }
    }
}
