//! Balls that springs and rods join, as one constraint for the solver to iterate with its contacts.
//!
//! Through a substep each link holds a constant force along its mean direction. A rod's keeps its length, and a
//! spring's follows its mean stretch. Such forces do no false work and exert no torque, however long the substep (an
//! energy–momentum method: Simo and Tarnow, 1992; Gonzalez, 1996). Afterwards the velocities lose their part along the
//! rods, as in RATTLE, and any error in length is taken out by position alone, so that it gives no speed.

mod block;
mod conservation;
mod lone_rod;
mod restore;
mod row;
mod system;

use glam::DVec2;

pub(super) use self::row::Law;
use self::{block::Block, row::Row, system::GROUND};
use super::{loads::book, tether::Tether};
use crate::{
    balls::Balls,
    math::{clamp, greater, lesser},
    space::Period,
    tuning::{islands::LINK_WORK, links::*},
};

/// A ball that is free to move. The solver sets its motion before a substep opens or closes, and reads it afterwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub slot: u32,
    pub position: DVec2,
    /// Its velocity as the substep opened.
    pub start: DVec2,
    /// Its velocity at the substep's end: with the links, and as it would be without them.
    pub velocity: DVec2,
    pub unlinked: DVec2,
    pub mass: f64,
    inverse_mass: f64,
    /// Where it was as the substep opened, and the force that the links gave it through that substep.
    origin: DVec2,
    force: DVec2,
}

/// What else has acted on a linkage in a substep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Touched {
    #[default]
    Not,
    Elastically,
    Lossily,
}

#[derive(Clone, Debug)]
pub(crate) struct Linkage {
    /// The first stands for every pinned ball.
    nodes: Vec<Node>,
    /// Rods and stiff springs, and from `hard` on the soft springs.
    rows: Vec<Row>,
    hard: usize,
    /// The rate of the quickest soft spring.
    soft_rate: f64,
    /// Solves the hard rows, unless they are a lone rod or too tangled.
    block: Option<Box<Block>>,
    has_springs: bool,
    grounded: bool,
    mass: f64,
    /// The length of the latest substep.
    substep: f64,
    pub touched: Touched,
    converged: bool,
    /// The energy that the springs would hold if the substep that is open did no work.
    allowance: Option<f64>,
    /// What its springs hold that no force gave them, and that its motion has yet to pay for in this interval.
    debt: f64,
}

impl Linkage {
    /// Of these links, each with the index of its tether, in a world whose step is `dt`.
    pub(super) fn new(links: &[(u32, Law)], tethers: &[Tether], balls: &Balls, dt: f64) -> Self {
        // Nodes go by id, so that the order of sums does not depend on where balls lie in memory.
        let mut ends = Vec::new();
        for Tether { ends: ids, slots, .. } in links.iter().map(|&(tether, _)| tethers[tether as usize]) {
            ends.extend((0..2).filter(|&end| !balls.is_pinned(slots[end])).map(|end| (ids[end], slots[end] as u32)));
        }
        ends.sort_unstable();
        ends.dedup();
        let node_of = |id| ends.binary_search_by_key(&id, |&(id, _)| id).map_or(GROUND, |rank| rank as u32 + 1);
        let mut nodes = vec![Node { mass: 1.0, ..Node::default() }];
        nodes.extend(ends.iter().map(|&(_, slot)| {
            let inverse_mass = balls.inverse_mass[slot as usize];
            Node { slot, mass: 1.0 / inverse_mass, inverse_mass, ..Node::default() }
        }));
        let mass: f64 = nodes[1..].iter().map(|node| node.mass).sum();

        let row = |&(tether, law): &(u32, Law)| {
            let [a, b] = tethers[tether as usize].inverse_masses(balls);
            let most = MOST_RIGIDITY / a.max(b);
            Row {
                tether,
                nodes: tethers[tether as usize].ends.map(node_of),
                law,
                is_rigid: law.rate * dt > RIGID_PHASE,
                rigidity: if law.is_rod() { most.min(RIGIDITY * mass) } else { most },
                inverse_mass: a + b,
                anchor: DVec2::ZERO,
                offset: DVec2::ZERO,
                length: 0.0,
                stiffness: 0.0,
                slope: 0.0,
                deadness: f64::from(law.is_rod()),
                tension: 0.0,
                impulse: DVec2::ZERO,
            }
        };
        // A factor costs more than many sweeps, so a spring is soft if enough substeps for that can be afforded.
        let softest = SOFT_PHASE * clamp(LINK_WORK / (nodes.len() + links.len()) as f64, 2.0, MOST_SOFT_SUBSTEPS);
        let of_kind = |hard| links.iter().filter(move |(_, law)| (law.rate * dt > softest) == hard).map(row);
        let mut rows: Vec<_> = of_kind(true).collect();
        let hard = rows.len();
        let is_lone_rod = hard == 1 && rows[0].law.is_rod();
        let block = (hard > 0 && !is_lone_rod).then(|| Block::new(&nodes, &rows).map(Box::new)).flatten();
        row::interleave(of_kind(false).collect(), nodes.len(), &mut rows);
        let has_springs = rows.iter().any(|row| !row.law.is_rod());
        let grounded = rows.iter().any(|row| row.nodes.contains(&GROUND));
        let soft_rate = rows[hard..].iter().fold(0.0, |rate, row| greater(rate, row.law.rate));
        let (substep, touched) = (dt, Touched::Not);
        Self {
            nodes,
            rows,
            hard,
            soft_rate,
            block,
            has_springs,
            grounded,
            mass,
            substep,
            touched,
            converged: false,
            allowance: None,
            debt: 0.0,
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes[1..]
    }

    #[inline(always)]
    pub fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes[1..]
    }

    /// The mass and the count of the balls that a contact may have to move at once: none where only soft springs join
    /// them.
    pub fn rigid_part(&self) -> Option<(f64, usize)> {
        (self.hard > 0).then(|| (self.mass, self.nodes().len()))
    }

    /// The fewest substeps per unit of time in which its soft springs can be solved.
    pub fn least_rate(&self) -> f64 {
        self.soft_rate / SOFT_PHASE
    }

    /// Whether, in the open substep, its links hardly feel what contacts do.
    #[inline(always)]
    pub fn is_loose(&self) -> bool {
        self.hard == 0 && self.soft_rate * self.substep <= LOOSE_PHASE
    }

    #[inline(always)]
    pub fn has_springs(&self) -> bool {
        self.has_springs
    }

    /// Whether any link ends at a pinned ball.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether it is too tangled to solve exactly.
    pub fn is_strained(&self) -> bool {
        self.hard > 1 && self.block.is_none()
    }

    /// The tethers of the links that pass an impact on at once.
    pub(super) fn rigid_tethers(&self) -> impl Iterator<Item = u32> {
        self.rows[..self.hard].iter().filter(|row| row.is_rigid).map(|row| row.tether)
    }

    pub(super) fn follow(&mut self, tethers: &[Tether]) {
        for row in &self.rows {
            for (node, slot) in row.nodes.into_iter().zip(tethers[row.tether as usize].slots) {
                self.nodes[node as usize].slot = slot as u32;
            }
        }
    }

    /// The cost of a substep, in units of one ball's.
    pub fn work(&self) -> f64 {
        self.rows.len() as f64 + self.block.as_ref().map_or(0.0, |block| block.system.work() as f64 / PRODUCTS_PER_BALL)
    }

    /// Takes up the state of the balls and the tethers, at the start of an interval.
    pub(super) fn load(&mut self, tethers: &[Tether], balls: &Balls, period: Period) {
        for node in &mut self.nodes[1..] {
            (node.position, node.velocity) = (balls.position[node.slot as usize], balls.velocity[node.slot as usize]);
        }
        self.debt = 0.0;
        for row in &mut self.rows {
            let tether = &tethers[row.tether as usize];
            let pin =
                |end: usize| if row.nodes[end] == GROUND { balls.position[tether.slots[end]] } else { DVec2::ZERO };
            (row.anchor, row.tension) = (pin(1) - pin(0) + tether.seams(balls, period), tether.tension);
            row.measure(&self.nodes);
            row.stiffness = 0.0;
        }
        if let Some(block) = &mut self.block {
            block.retire();
        }
        // A linkage that wakes late opens no substep, and must then be as a new one is: a save holds only its tethers.
        (self.allowance, self.touched) = (None, Touched::Not);
    }

    /// Leaves in the tethers what the next interval needs.
    pub(super) fn store(&self, tethers: &mut [Tether]) {
        for row in &self.rows {
            let tether = &mut tethers[row.tether as usize];
            (tether.offset, tether.tension) = (row.offset, if row.tension.is_finite() { row.tension } else { 0.0 });
        }
    }

    /// The substeps per unit of time that would follow it closely, where the balls' weight is at most `gravity`.
    pub fn wanted_rate(&self, gravity: f64) -> f64 {
        let mut squared = 0.0;
        for row in &self.rows {
            if !row.is_rigid {
                squared = greater(squared, row.law.rate * row.law.rate * (1.0 / (SPRING_PHASE * SPRING_PHASE)));
            } else if !row.is_pin() {
                let per_length = 1.0 / row.law.length;
                let turn = row.across(&self.nodes, |node| node.velocity).length_squared() * per_length;
                let shiver = 2.0 * row.inverse_mass * row.tension.abs() * (1.0 / (SHIVER_PHASE * SHIVER_PHASE));
                let swing = gravity * (1.0 / (SWING_PHASE * SWING_PHASE));
                squared = greater(squared, greater(turn * (1.0 / (TURN * TURN)), greater(swing, shiver)) * per_length);
            }
        }
        squared.sqrt()
    }

    fn direct_rows(&self) -> usize {
        self.block.as_ref().map_or(0, |block| block.len())
    }

    /// Opens a substep of length `h`, once each node has its `start` and its `unlinked` velocity.
    #[inline]
    pub fn open(&mut self, h: f64) {
        for node in &mut self.nodes[1..] {
            (node.origin, node.velocity) = (node.position, node.unlinked);
        }
        let direct = self.direct_rows();
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.discretize(h, index >= self.hard);
            if index >= direct {
                row.impulse = row.axis() * (row.tension * h);
                row.apply(&mut self.nodes, row.impulse);
            }
        }
        if let Some(block) = &mut self.block {
            block.warm_start(&mut self.nodes, h);
        }
        (self.substep, self.touched, self.converged) = (h, Touched::Not, false);
    }

    /// What a blow does to each node, given by slot what it would do with no links. `None` unless a block can tell.
    pub fn pass_on(&mut self, jolt: impl Fn(usize) -> DVec2) -> Option<impl Iterator<Item = (usize, DVec2)>> {
        let slots = self.nodes[1..].iter().map(|node| node.slot as usize);
        let changes = self.block.as_mut()?.pass_on(slots.clone().map(jolt))?;
        Some(slots.zip(changes.iter().copied()))
    }

    /// Adds to `sums` the impulses of what it has just [passed on](Self::pass_on), `times` over.
    pub fn book_passed_on(&self, times: f64, sums: &mut [DVec2]) {
        self.block.iter().filter(|block| block.is_ready()).for_each(|block| block.book(&self.rows, false, times, sums));
    }

    /// Adds to `sums` the impulses of the substep that has just been committed.
    #[cold]
    pub fn book_substep(&self, sums: &mut [DVec2]) {
        for row in &self.rows {
            book(sums, row.tether, if row.is_pin() { row.impulse } else { row.axis() * (row.tension * self.substep) });
        }
    }

    /// To be called when contacts have changed the nodes' velocities.
    #[inline(always)]
    pub fn disturb(&mut self) {
        (self.touched, self.converged) = (Touched::Lossily, false);
    }

    /// Improves the velocities at the substep's end, up to `most` times over.
    #[inline]
    pub fn solve(&mut self, most: u32) {
        for _ in 0..most {
            if !self.converged {
                self.converged = self.improve(true);
            }
        }
    }

    /// Answers what contacts have just done. The block's links keep their directions until the substep is committed.
    #[inline]
    pub fn answer(&mut self) {
        if !self.converged {
            self.converged = self.improve(false) && self.is_lone_rod();
        }
    }

    /// Returns whether that changed too little to go on. Unless it `is_final`, loose springs are left as they are.
    #[inline(always)]
    fn improve(&mut self, is_final: bool) -> bool {
        let direct = self.direct_rows();
        let phase = self.soft_rate * self.substep;
        let last = if is_final || phase > LOOSE_PHASE { self.rows.len() } else { self.hard };
        let (hard, swept) = self.rows[..last].split_at_mut(direct);
        let [mut change, mut size] = [0.0; 2];
        for row in swept {
            let [own_change, own_size] = row.relax(&mut self.nodes, self.substep);
            (change, size) = (change + own_change, size + own_size);
        }
        if let Some(block) = &mut self.block {
            let [own_change, own_size] = block.improve(&mut self.nodes, hard, is_final);
            (change, size) = (change + own_change, size + own_size);
        }
        let rounding = f64::EPSILON * f64::EPSILON * self.nodes[1].velocity.length_squared();
        // Among soft springs, this bounds the share of that change which the next sweep would make.
        let left = if self.hard == 0 { lesser(0.5 * phase, 1.0) } else { 1.0 };
        left * left * change <= TOLERANCE * TOLERANCE * size + rounding
    }

    /// Settles on the velocities as they stand, from which the solver makes the paths.
    #[inline]
    pub fn commit(&mut self) {
        // However roughly a lone rod is solved, it does no work.
        let is_lone_rod = self.is_lone_rod();
        if is_lone_rod && self.touched == Touched::Lossily {
            self.allowance = None;
            return;
        }
        let h = self.substep;
        if self.touched != Touched::Not {
            self.solve(MOST_ITERATIONS);
        }
        if let Some(block) = &mut self.block {
            block.tally(&mut self.rows);
        }
        if self.block.is_some() || !(self.converged || is_lone_rod) {
            self.withhold_torque(h);
        }
        if !(self.converged || is_lone_rod) {
            self.withhold_energy();
        }
        for node in &mut self.nodes[1..] {
            node.force = (node.velocity - node.unlinked) * (node.mass / h);
        }
        self.allowance = Some(self.rows.iter().map(|row| row.stored_energy() - row.dissipation()).sum());
    }

    /// Closes the substep, if one is open, once each node has the position and the velocity that it has come to.
    /// `fall` is the speed that the balls' weight gives in one. Any jerk that this takes is added to `sums`.
    #[inline]
    pub fn close(&mut self, fall: f64, sums: &mut [DVec2]) {
        let gained = self.project(self.substep, fall, sums);
        if let Some(allowance) = self.allowance.take() {
            let (mut made, mut scale) = (gained - allowance, allowance.abs());
            for Node { force, position, origin, .. } in self.nodes() {
                (made, scale) = (made + force.dot(position - origin), scale + force.abs().dot(position.abs()));
            }
            // To repay rounding would keep it astir for ever.
            if (made + self.stored_energy()).abs() + self.debt > 8.0 * f64::EPSILON * scale {
                self.balance(made);
            }
        }
    }

    /// Measures the links, stops rods from stretching, and has heavily damped springs go on at their mean rate rather
    /// than ring about it. Returns the kinetic energy that this adds.
    #[inline]
    fn project(&mut self, h: f64, fall: f64, sums: &mut [DVec2]) -> f64 {
        let (is_open, direct, mut astir) = (self.allowance.is_some(), self.direct_rows(), false);
        let (mut gained, still) = (0.0, STILL[usize::from(!is_open)]);
        for (index, row) in self.rows.iter_mut().enumerate() {
            let (opened, opening_length) = (row.offset, row.length);
            row.measure(&self.nodes);
            if index >= self.hard {
                continue;
            }
            let (axis, relative) = (row.axis(), row.across(&self.nodes, |node| node.velocity));
            let mean = match (row.law.is_rod(), row.is_pin()) {
                (true, _) => DVec2::ZERO,
                _ if !is_open => relative,
                (_, true) => (row.offset - opened) / h,
                (_, false) => axis * ((row.length - opening_length) / h),
            };
            let excess = if row.is_pin() { relative - mean } else { axis * axis.dot(relative - mean) };
            match &mut self.block {
                Some(block) if index < direct => {
                    let coupling = &mut block.system.couplings[index];
                    let mass = if row.law.is_rod() { row.rigidity } else { row.slope * (0.5 * h * h) };
                    coupling.axis = axis;
                    coupling.along = if is_open || row.law.is_rod() { row.deadness * mass } else { 0.0 };
                    coupling.across = if row.is_pin() { coupling.along } else { 0.0 };
                    coupling.pull = excess * coupling.along;
                    let still = still * still * (relative.length_squared() + fall * fall);
                    astir |= coupling.along > 0.0 && excess.length_squared() > still;
                }
                _ if row.law.is_rod() => {
                    let impulse = excess * (1.0 / row.inverse_mass);
                    row.apply(&mut self.nodes, impulse);
                    book(sums, row.tether, impulse);
                    gained -= 0.5 * impulse.dot(excess);
                }
                _ => {}
            }
        }
        if let Some(block) = self.block.as_mut().filter(|_| astir) {
            for (node, &change) in self.nodes.iter_mut().zip(block.respond()) {
                (node.unlinked, node.velocity) = (node.velocity, node.velocity + change);
            }
            if !sums.is_empty() {
                block.book(&self.rows, true, 1.0, sums);
            }
            // The rods' great masses magnify rounding.
            self.withhold_torque(0.0);
            let gain =
                |node: &Node| 0.5 * node.mass * (node.velocity - node.unlinked).dot(node.velocity + node.unlinked);
            gained += self.nodes().iter().map(gain).sum::<f64>();
        }
        gained
    }
}
