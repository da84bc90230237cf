//! Rods and stiff springs, solved directly as one block, so that a heavy end does not stretch a chain.
//!
//! The directions in the matrix always come from one pose of the balls, and the errors that it is asked to mend are
//! measured along them. Otherwise rods to spare would contradict each other, and answer with vast tensions.

use glam::DVec2;

use super::{
    Node,
    row::Row,
    system::{Coupling, System},
};
use crate::{
    links::loads::book,
    tuning::links::{TOLERANCE, WILD},
};

#[derive(Clone, Debug)]
pub(super) struct Block {
    /// Its couplings follow the linkage's first rows.
    pub system: System,
    /// By node: the velocity that the block gives it over the substep, which is the next one's first guess.
    gains: Vec<DVec2>,
    /// The length of that substep.
    substep: f64,
    /// By node: its velocity after the block's latest answer. Empty until the substep has a matrix.
    answered: Vec<DVec2>,
    /// By node: the part of its motion that the tensions have yet to take account of.
    untallied: Vec<DVec2>,
    is_tallied: bool,
    /// By row: the mean direction that the matrix was made for.
    directions: Vec<DVec2>,
}

impl Block {
    /// `None` if the rows are too tangled.
    pub fn new(nodes: &[Node], rows: &[Row]) -> Option<Self> {
        let ends: Vec<_> = rows.iter().map(|row| row.nodes).collect();
        let system = System::new(nodes.iter().map(|node| node.mass).collect(), &ends)?;
        let (gains, directions) = (vec![DVec2::ZERO; nodes.len()], vec![DVec2::ZERO; rows.len()]);
        Some(Self {
            system,
            untallied: gains.clone(),
            is_tallied: true,
            gains,
            substep: 1.0,
            answered: Vec::new(),
            directions,
        })
    }

    pub fn len(&self) -> usize {
        self.system.couplings.len()
    }

    pub fn forget(&mut self) {
        self.gains.fill(DVec2::ZERO);
    }

    /// Opens a substep of length `h` with the accelerations of the last.
    pub fn warm_start(&mut self, nodes: &mut [Node], h: f64) {
        let scale = h / std::mem::replace(&mut self.substep, h);
        for (node, gain) in nodes.iter_mut().zip(&mut self.gains) {
            *gain *= scale;
            node.velocity += *gain;
        }
        self.answered.clear();
    }

    /// Answers the velocities as they stand. With `may_turn`, or at first, that is a step of Newton's method; otherwise
    /// the links keep their directions. Returns the squares of the step's size, and of all that the block gives.
    pub fn improve(&mut self, nodes: &mut [Node], rows: &mut [Row], may_turn: bool) -> [f64; 2] {
        let (h, is_guess) = (self.substep, self.answered.is_empty());
        let is_new = is_guess || (may_turn && self.has_turned(nodes, rows));
        if is_new {
            self.tally(rows);
            for ((row, coupling), direction) in
                rows.iter_mut().zip(&mut self.system.couplings).zip(&mut self.directions)
            {
                *direction = linearize(row, coupling, row.shift(nodes, h), h, is_guess);
            }
            self.system.factor();
            self.system.motion.iter_mut().zip(&self.gains).for_each(|(motion, &gain)| *motion = -gain);
            self.answered.clear();
            self.answered.extend(nodes.iter().map(|node| node.velocity));
        } else if nodes.iter().map(|node| &node.velocity).eq(&self.answered) {
            return [0.0; 2];
        } else {
            for ((motion, node), &answered) in self.system.motion.iter_mut().zip(&*nodes).zip(&self.answered) {
                *motion = node.velocity - answered;
            }
        }
        self.system.solve(is_new);
        self.is_tallied = false;
        let (mut change, mut size) = (0.0, 0.0);
        let states = nodes.iter_mut().zip(&mut self.gains).zip(&mut self.answered).zip(&mut self.untallied);
        for ((((node, gain), answered), untallied), &motion) in states.zip(&self.system.motion) {
            let step = (*answered - node.velocity) + motion;
            node.velocity += step;
            (*gain, *answered, *untallied) = (*gain + step, node.velocity, *untallied + motion);
            (change, size) = (change + step.length_squared(), size + gain.length_squared());
        }
        [change, size]
    }

    /// Brings the rows' tensions up to date.
    pub fn tally(&mut self, rows: &mut [Row]) {
        if std::mem::replace(&mut self.is_tallied, true) {
            return;
        }
        let per_substep = 1.0 / self.substep;
        for (row, coupling) in rows.iter_mut().zip(&self.system.couplings) {
            let [a, b] = row.nodes.map(|node| self.untallied[node as usize]);
            if row.is_pin() {
                row.impulse += (b - a) * coupling.along;
            } else {
                row.tension += coupling.along * coupling.axis.dot(b - a) * per_substep;
            }
        }
        self.untallied.fill(DVec2::ZERO);
    }

    fn has_turned(&self, nodes: &[Node], rows: &[Row]) -> bool {
        rows.iter().zip(&self.directions).filter(|(row, _)| !row.is_pin()).any(|(row, &direction)| {
            row.direction(row.shift(nodes, self.substep)).0.distance_squared(direction) > TOLERANCE * TOLERANCE
        })
    }

    /// Between intervals it has no matrix.
    pub fn retire(&mut self) {
        self.forget();
        self.answered.clear();
    }

    /// The changes of velocity that follow, in the open substep, from the `jolts` that its nodes would have alone.
    pub fn pass_on(&mut self, jolts: impl Iterator<Item = DVec2>) -> Option<&[DVec2]> {
        self.is_ready().then(|| {
            self.system.motion[1..].iter_mut().zip(jolts).for_each(|(motion, jolt)| *motion = jolt);
            self.system.solve(false);
            &self.system.motion[1..]
        })
    }

    /// Whether a substep is open, with a matrix.
    pub fn is_ready(&self) -> bool {
        !self.answered.is_empty()
    }

    /// Books the impulses of the latest solution, `times` over: with the couplings' own pulls, if it `is_posed`.
    #[cold]
    pub fn book(&self, rows: &[Row], is_posed: bool, times: f64, sums: &mut [DVec2]) {
        for (row, coupling) in rows.iter().zip(&self.system.couplings) {
            let [a, b] = row.nodes.map(|node| self.system.motion[node as usize]);
            let stretch = if row.is_pin() { b - a } else { coupling.axis * coupling.axis.dot(b - a) };
            let pull = if is_posed { coupling.pull } else { DVec2::ZERO };
            book(sums, row.tether, (pull + stretch * coupling.along) * times);
        }
    }

    /// Solves the couplings as they have been posed, from no motion, and returns each node's.
    pub fn respond(&mut self) -> &[DVec2] {
        self.system.factor();
        self.system.motion.fill(DVec2::ZERO);
        self.system.solve(true);
        &self.system.motion
    }
}

/// Poses a link's impulse, linearised about a substep that changes its offset by `shift`. Returns its mean direction.
fn linearize(row: &mut Row, coupling: &mut Coupling, shift: DVec2, h: f64, is_guess: bool) -> DVec2 {
    let reach = 0.5 * h * h;
    let mass = row.slope * reach;
    if row.is_pin() {
        (coupling.axis, coupling.along, coupling.across) = (DVec2::X, mass, mass);
        coupling.pull = (row.offset * row.stiffness + shift * row.slope) * h;
        row.impulse = coupling.pull;
        return DVec2::ZERO;
    }
    // A stiff spring's force may reverse from one substep to the next, so that the guess throws its ends past each other.
    let is_wild = is_guess && shift.length_squared() > WILD * WILD * row.length * row.length;
    let (direction, lengths) = row.direction(if is_wild { DVec2::ZERO } else { shift });
    (coupling.axis, coupling.along) = (direction.normalize_or(DVec2::X), mass);
    // Tension resists a sideways move, as in a plucked string.
    coupling.across = crate::math::clamp(row.tension * reach / lengths, 0.0, mass);
    let lever = if row.law.is_rod() { coupling.axis } else { direction };
    // The tension that is yet to be relieved may be vast, so it acts along the axis that the matrix relieves it on.
    let tension = row.preload() + row.slope * lever.dot(shift);
    coupling.pull = (lever * row.tension + coupling.axis * (tension - row.tension)) * h;
    row.tension = tension;
    direction
}
