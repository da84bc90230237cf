//! Ties that share movers, solved together by a sparse factor, so that they hold any ratio of masses.

use glam::DVec2;
use wide::f64x2;

use super::{Bench, block::Block, law::Law, tie::Tie};
use crate::{
    cholesky::{Cholesky, Order},
    math::{greater, lesser, paired, unpaired},
    model::JointKind,
    rigid::{mover::Working, things::Things},
    tuning::rigid::{BENDING_WORK, MOST_COUPLED_SPRINGS, MOST_COUPLINGS, MOST_PIVOTS},
};

/// Two blocks that share a mover: that of the factor's row first, each with which of its ends that is.
#[derive(Clone, Copy, Debug)]
struct Coupling {
    blocks: [u32; 2],
    ends: [u8; 2],
    place: u32,
}

/// How far a mechanism has come in an interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rigid) enum Progress {
    /// Its ties are as an earlier one left them.
    Idle,
    Working,
    /// Its joints have been given their forces.
    Done,
}

#[derive(Debug)]
pub(in crate::rigid) struct Mechanism {
    pub progress: Progress,
    pub ties: Vec<u32>,
    /// The movers that can be pushed.
    pub nodes: Vec<u32>,
    /// The ends that cannot.
    pub(super) fixtures: Vec<u32>,
    /// The nodes that have rows in a crowd.
    pub touched: Vec<u32>,
    /// The sum of the squares of how far its hinges were open at its closing kick, each over its things' reach. It is
    /// infinite if there are other ties, or before that kick.
    pub gaping: f64,
    /// Whether one of its nodes is to be moved out of something.
    pub is_buried: bool,
    pub(super) blocks: Vec<Block>,
    /// For each line that is not fixed: twice its block's index, and its place in that.
    pub(super) laws: Vec<(usize, Law)>,
    couplings: Vec<Coupling>,
    cholesky: Cholesky,
    pub(super) is_factored: bool,
    /// The length of the substep through which it follows its curves. It is zero if it does not, or has given that up.
    pub(super) bending: f64,
    least_pivots: Vec<f64>,
    unknowns: Vec<DVec2>,
}

impl Mechanism {
    /// Nothing, if the ties are too tangled for one factor.
    pub fn plan(list: &[u32], ties: &[Tie], things: &Things, is_essential: &[bool]) -> Option<Self> {
        let (mut blocks, mut meetings) = (Vec::new(), Vec::new());
        let is_spring = |tie: &Tie| tie.kind == JointKind::Spring;
        let has_loose = list.iter().filter(|&&index| is_spring(&ties[index as usize])).count() > MOST_COUPLED_SPRINGS;
        for (index, tie) in list.iter().map(|&index| (index, &ties[index as usize])) {
            for line in (0..tie.lines() as u8).step_by(2) {
                let pushable = (0..2).filter(|&end| things.movers[tie.ends[end] as usize].is_pushable());
                meetings.extend(pushable.map(|end| (tie.ends[end], 2 * blocks.len() as u32 + end as u32)));
                blocks.push(Block {
                    tie: index,
                    line,
                    is_plain: tie.is_plain(),
                    is_essential: is_essential[index as usize] && tie.kind.stops_collisions(),
                    ends: tie.ends,
                    moving: [[DVec2::X, DVec2::Y], [DVec2::NEG_X, DVec2::NEG_Y]],
                    solved: DVec2::ONE,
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
        let cholesky = Cholesky::plan(blocks.len(), &edges, Order::InTurns)?;
        for coupling in &mut couplings {
            coupling.place = cholesky.place_of(coupling.blocks);
            if !cholesky.is_in_row(coupling.blocks) {
                coupling.blocks.reverse();
                coupling.ends.reverse();
            }
        }
        let (least_pivots, unknowns) = (vec![0.0; blocks.len()], vec![DVec2::ZERO; blocks.len()]);
        let ends = blocks.iter().flat_map(|block| block.ends);
        let mut fixtures: Vec<u32> = ends.filter(|&end| !things.movers[end as usize].is_pushable()).collect();
        fixtures.dedup();
        let (ties, laws) = (list.into(), Vec::new());
        Some(Self {
            progress: Progress::Idle,
            fixtures,
            ties,
            touched: Vec::with_capacity(nodes.len()),
            nodes,
            gaping: 0.0,
            is_buried: false,
            blocks,
            laws,
            couplings,
            cholesky,
            is_factored: false,
            bending: 0.0,
            least_pivots,
            unknowns,
        })
    }

    #[inline(never)]
    fn factor(&mut self, working: &[Working]) {
        let (diagonal, below) = self.cholesky.blank();
        for ((block, square), least) in self.blocks.iter().zip(diagonal).zip(&mut self.least_pivots) {
            let pivots;
            (*square, pivots) = block.response(working);
            *least = lesser(pivots.x, pivots.y);
        }
        for &Coupling { blocks: [row, column], ends, place } in &self.couplings {
            let (row, column) = (&self.blocks[row as usize], &self.blocks[column as usize]);
            below[place as usize].add(row.coupling(column, [ends[0].into(), ends[1].into()], working));
        }
        self.cholesky.factor(&self.least_pivots);
        self.is_factored = true;
    }

    /// Corrects the impulses, so that every line keeps its law. Returns the largest speed that was amiss.
    #[inline(never)]
    pub fn solve(&mut self, bench: &mut Bench) -> f64 {
        let working = &mut *bench.working;
        let mut amiss = f64x2::ZERO;
        for pivot in 0..MOST_PIVOTS {
            if !self.is_factored {
                self.factor(working);
            }
            for (block, unknown) in self.blocks.iter().zip(&mut self.unknowns) {
                let lack = block.lack(working);
                (*unknown, amiss) = (unpaired(lack), amiss.fast_max(lack.abs()));
            }
            self.cholesky.solve(&mut self.unknowns);
            let mut work = f64x2::ZERO;
            for (block, &change) in self.blocks.iter_mut().zip(&self.unknowns) {
                block.push(working, change);
                work += paired(block.impulse) * paired(block.bend);
            }
            // Near a flat pose, the lines can follow their curves only by flinging the things. Holding their speeds alone
            // adds no energy, and the joints are closed afterwards.
            if self.bending > 0.0 && !self.can_afford(-0.5 * unpaired(work).element_sum(), bench.things) {
                self.blocks.iter_mut().for_each(|block| block.bend = DVec2::ZERO);
                self.bending = 0.0;
                return greater(unpaired(amiss).max_element(), self.solve(bench));
            }
            // To change a step and not solve again would leave the lines far from any law.
            if pivot + 1 == MOST_PIVOTS || !self.step_laws(working, 2 * pivot >= MOST_PIVOTS) {
                break;
            }
        }
        unpaired(amiss).max_element()
    }

    /// Whether `work` is little beside the nodes' kinetic energy, with what their weight would add to it in a substep.
    #[inline(always)]
    fn can_afford(&self, work: f64, things: &Things) -> bool {
        let mut left = work / BENDING_WORK;
        self.nodes.iter().map(|&node| &things.movers[node as usize]).any(|node| {
            let (speed, fall) = (node.motion.speed, node.weight * self.bending);
            left -= 0.5 * (speed.linear.length_squared() + fall * fall) / node.inverse_mass;
            left -= 0.5 * speed.spin * speed.spin / node.inverse_moment;
            left <= 0.0
        })
    }

    /// Moves each line to the step of its law that it belongs on, and returns whether any has moved. To move only the
    /// first is slower, but cannot go round in circles (Murty, 1974).
    fn step_laws(&mut self, working: &mut [Working], only_first: bool) -> bool {
        let mut moved = 0;
        for (line, law) in &mut self.laws {
            let (block, place) = (&self.blocks[*line / 2], *line % 2);
            let step = law.next_step((block.speed(working) + block.bend)[place], block.impulse[place]);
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
        let rate = duration.map(|duration| 1.0 / duration);
        for block in &self.blocks {
            let (tie, along) = (&mut ties[block.tie as usize], |axis: usize| block.moving[0][axis].dot(block.impulse));
            tie.impulse += times * if block.is_plain { block.impulse } else { DVec2::new(along(0), along(1)) };
            match rate.map(|rate| block.impulse * rate + 0.0) {
                Some(forces) if block.line == 0 => [tie.forces[0], tie.forces[1]] = forces.into(),
                Some(forces) => tie.forces[2] = forces.x,
                None => {}
            }
        }
    }
}
