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
    rigid::{
        motion::{Pose, Speed},
        mover::{NONE, Working},
        things::Things,
    },
    space::Period,
    tuning::rigid::{COMPLIANCE, MENDING_COMPLIANCE, MOST_COUPLINGS, MOST_PIVOTS, SHIVER},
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
    /// What the lines' curving adds to their speeds over the substep.
    bend: DVec2,
    target: DVec2,
    give: DVec2,
    /// One where the speed is solved for, and zero where the impulse is known.
    solved: DVec2,
    impulse: DVec2,
    /// The speed that a unit of impulse gives each line.
    response: DVec2,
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
    fn coupling(&self, other: &Self, [own, its]: [usize; 2], working: &[Working]) -> Square {
        let Working { inverse_mass, inverse_moment, .. } = working[self.ends[own] as usize];
        let masked = |block: &Self, end: usize| block.gradients[end].map(|gradient| gradient * block.solved);
        Square::outer(&masked(self, own), &masked(other, its), [inverse_mass, inverse_mass, inverse_moment])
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
    /// The island that solves it.
    pub island: u32,
    blocks: Vec<Block>,
    /// For each line that is not fixed: twice its block's index, and its place in that.
    laws: Vec<(usize, Law)>,
    couplings: Vec<Coupling>,
    cholesky: Cholesky,
    is_factored: bool,
    least_pivots: Vec<f64>,
    unknowns: Vec<DVec2>,
}

impl Purpose {
    fn now(self) -> f64 {
        match self {
            Self::Substep(tick) => tick.now,
            Self::Impact { now, .. } | Self::Mending { now } => now,
        }
    }
}

#[inline(always)]
fn poses(things: &Things, tie: &Tie, now: f64) -> [Pose; 2] {
    let [a, b] = things.sides(tie.ends);
    [a.motion.pose_at(now), b.motion.pose_at(now)]
}

impl Mechanism {
    /// Nothing, if the ties are too tangled for one factor.
    pub fn plan(list: &[u32], ties: &[Tie], things: &Things) -> Option<Self> {
        let (mut blocks, mut meetings) = (Vec::new(), Vec::new());
        for tie in list.iter().map(|&index| &ties[index as usize]) {
            for _ in 0..tie.lines().div_ceil(2) {
                let pushable = (0..2).filter(|&end| things.movers[tie.ends[end] as usize].is_pushable());
                meetings.extend(pushable.map(|end| (tie.ends[end], 2 * blocks.len() as u32 + end as u32)));
                blocks.push(Block { ends: tie.ends, ..Block::default() });
            }
        }
        meetings.sort_unstable();
        let (mut nodes, mut couplings, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for meeting in meetings.chunk_by(|a, b| a.0 == b.0) {
            nodes.push(meeting[0].0);
            for (index, &(_, own)) in meeting.iter().enumerate() {
                for &(_, its) in &meeting[..index] {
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
            island: NONE,
            blocks,
            laws,
            couplings,
            cholesky,
            is_factored: false,
            least_pivots,
            unknowns,
        })
    }

    /// Measures the lines, and finds what each is to do. The nodes must have their working speeds.
    #[inline(never)]
    pub fn prepare(&mut self, bench: &mut Bench, purpose: Purpose) {
        let Bench { things, ties, working, period, dt } = bench;
        let compliance = if let Purpose::Mending { .. } = purpose { MENDING_COMPLIANCE } else { COMPLIANCE };
        if let Purpose::Substep(tick) = purpose {
            self.ties.iter().for_each(|&index| calm_shiver(&ties[index as usize], working, tick.substep));
        }
        self.laws.clear();
        let (mut first, now) = (0, purpose.now());
        for &index in &self.ties {
            let tie = &mut ties[index as usize];
            let (sides, lines) = (things.sides(tie.ends), tie.measure(&poses(things, tie, now), *period));
            let kept = *tie.kept.get_or_insert(lines.map(|line| line.value));
            for (mover, end) in sides.into_iter().zip(tie.ends).filter(|(mover, _)| !mover.is_pushable()) {
                working[end as usize].speed = match purpose {
                    Purpose::Substep(tick) => mover.motion.speed_at(tick.middle()),
                    Purpose::Impact { .. } => mover.motion.speed_at(now),
                    Purpose::Mending { .. } => Speed::default(),
                };
            }
            let (count, fixed) = (tie.lines(), tie.fixed_lines());
            for start in (0..count).step_by(2) {
                let (block, [own, its]) = (&mut self.blocks[first], [lines[start], lines[(start + 1).min(2)]]);
                block.set_lines(own, its, working);
                block.give = block.response * compliance;
                let speed = match purpose {
                    Purpose::Substep(tick) if fixed < count => {
                        block.rate(sides.map(|side| side.motion.speed_at(now - tick.lag)))
                    }
                    Purpose::Impact { .. } => block.rate(block.speeds(working)),
                    _ => DVec2::ZERO,
                };
                for (place, line) in (start..count).take(2).enumerate() {
                    let (value, response) = (block.values[place], block.response[place]);
                    if line >= fixed {
                        let (reach, weight) =
                            (greater(sides[0].reach, sides[1].reach), greater(sides[0].weight, sides[1].weight));
                        let reading = Reading { value, speed: speed[place], response, reach, weight };
                        self.laws.push((2 * first + place, Law::of(tie, index, line, reading, purpose, *dt)));
                    } else if response > 0.0 {
                        block.solved[place] = 1.0;
                        block.target[place] = match purpose {
                            Purpose::Substep(tick) if tick.drift > 0.0 => (kept[line] - value) / tick.horizon(),
                            Purpose::Substep(_) => 0.0,
                            Purpose::Impact { .. } => speed[place],
                            Purpose::Mending { .. } => tie.length - value,
                        };
                    }
                }
                first += 1;
            }
        }
        for (line, law) in &self.laws {
            let block = &mut self.blocks[line / 2];
            block.give[line % 2] += law.give;
            block.obey(line % 2, law, working);
        }
        self.is_factored = false;
    }

    /// Finds how the lines curve in the next substep, if the things move at their working speeds, or else as their
    /// paths foretell. Returns by how much that has changed.
    #[inline(never)]
    pub fn bend(&mut self, bench: &Bench, now: f64, drift: f64, is_foretold: bool) -> f64 {
        let (mut blocks, mut change, rate) = (self.blocks.iter_mut(), 0.0, 1.0 / drift);
        for tie in self.ties.iter().map(|&index| &bench.ties[index as usize]) {
            let foretold = |end: u32| bench.things.movers[end as usize].motion.speed_at(now + 0.5 * drift);
            let speeds =
                tie.ends.map(|end| if is_foretold { foretold(end) } else { bench.working[end as usize].speed });
            let [a, b] = poses(bench.things, tie, now);
            let lines = tie.measure(&[a.moved(speeds[0] * drift), b.moved(speeds[1] * drift)], bench.period);
            for (start, block) in (0..tie.lines()).step_by(2).zip(&mut blocks) {
                let values = DVec2::new(lines[start].value, lines[(start + 1).min(2)].value);
                let mut bend = (values - block.values) * rate - block.rate(speeds);
                if tie.kind.has_ends() {
                    // A spring acts on the speed of the instant, and so does the damper across a rod.
                    bend = DVec2::new(if tie.lines() == 1 { 0.0 } else { bend.x }, 0.0);
                }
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
            square.add(block.coupling(block, [0, 0], working));
            square.add(block.coupling(block, [1, 1], working));
            *least = lesser(pivots.x, pivots.y);
        }
        for &Coupling { blocks: [row, column], ends, place } in &self.couplings {
            let square =
                self.blocks[row as usize].coupling(&self.blocks[column as usize], ends.map(usize::from), working);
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
            self.blocks.iter_mut().zip(&self.unknowns).for_each(|(block, &change)| block.push(working, change));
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
    #[inline(always)]
    fn set_lines(&mut self, first: Line, second: Line, working: &[Working]) {
        *self = Self { ends: self.ends, values: DVec2::new(first.value, second.value), ..Self::default() };
        for end in 0..2 {
            let ([own, its], mover) = ([first.linear[end], second.linear[end]], &working[self.ends[end] as usize]);
            let [x, y, spin] = [[own.x, its.x], [own.y, its.y], [first.spin[end], second.spin[end]]].map(DVec2::from);
            self.gradients[end] = [x, y, spin];
            self.response += (x * x + y * y) * mover.inverse_mass + spin * spin * mover.inverse_moment;
        }
    }
}

/// A tension makes a light link swing about its line. Where a substep cannot follow that, the link is given the inertia
/// at which it can, and keeps its angular momentum (after Andrews, Teichmann and Kry, 2017).
#[inline(always)]
fn calm_shiver(tie: &Tie, working: &mut [Working], substep: f64) {
    let wanted = 2.0 * tie.tension() * (substep * substep) * (1.0 / (SHIVER[1] * SHIVER[1]));
    for (end, anchor) in tie.ends.into_iter().zip(tie.anchors) {
        let mover = &mut working[end as usize];
        let excess = wanted * mover.inverse_moment;
        if excess * excess * anchor.length_squared() > 1.0 {
            let excess = excess * anchor.length();
            (mover.inverse_moment, mover.speed.spin) = (mover.inverse_moment / excess, mover.speed.spin / excess);
        }
    }
}
