//! One link as a constraint: its law over a substep, and its solution on its own.

use glam::DVec2;

use super::Node;

/// A spring's law. A rod has no stiffness, and in effect a vast damping.
#[derive(Clone, Copy, Debug)]
pub(in crate::links) struct Law {
    pub length: f64,
    pub stiffness: f64,
    pub damping: f64,
    /// Bounds how fast it swings or decays, in radians per unit of time. A rod's is infinite.
    pub rate: f64,
}

impl Law {
    pub fn rod(length: f64) -> Self {
        Self { length, stiffness: 0.0, damping: 0.0, rate: f64::INFINITY }
    }

    #[inline(always)]
    pub fn is_rod(&self) -> bool {
        self.rate == f64::INFINITY
    }
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub tether: u32,
    pub nodes: [u32; 2],
    pub law: Law,
    /// Whether it is a rod, or a spring too quick for any substep.
    pub is_rigid: bool,
    /// The most mass that it resists with.
    pub rigidity: f64,
    /// The sum of its ends' inverse masses.
    pub inverse_mass: f64,
    /// What the offset has beyond the difference of the nodes' positions: pinned ends, and the seams that it crosses.
    pub anchor: DVec2,
    /// From the first end to the second as the substep opened, and the length of that.
    pub offset: DVec2,
    pub length: f64,
    /// Through the substep, `tension = stiffness · opening stretch + slope · growth in length`.
    pub stiffness: f64,
    pub slope: f64,
    /// From 0 for a link that keeps its energy to 1 for one whose ringing dies within the substep.
    pub deadness: f64,
    pub tension: f64,
    /// What it has given its first end in this substep, if it is a pin or is solved on its own.
    pub impulse: DVec2,
}

impl Row {
    /// The second end's value less the first's.
    #[inline(always)]
    pub fn across(&self, nodes: &[Node], value: impl Fn(&Node) -> DVec2) -> DVec2 {
        value(&nodes[self.nodes[1] as usize]) - value(&nodes[self.nodes[0] as usize])
    }

    /// A link of no length has no direction, so it holds its ends together in all of them.
    pub fn is_pin(&self) -> bool {
        self.law.length == 0.0
    }

    #[inline(always)]
    pub fn measure(&mut self, nodes: &[Node]) {
        self.offset = self.across(nodes, |node| node.position) + self.anchor;
        self.length = self.offset.length();
    }

    /// Ends on one point part along x.
    #[inline(always)]
    pub fn axis(&self) -> DVec2 {
        if self.length > 0.0 { self.offset * (1.0 / self.length) } else { DVec2::X }
    }

    /// Sets the law for a substep of length `h`. A spring pulls with its mean stretch (the midpoint rule), which keeps
    /// its energy at any stiffness. Heavy damping would make that rule ring, and so turns it towards backward Euler.
    #[inline(always)]
    pub fn discretize(&mut self, h: f64, is_soft: bool) {
        let steepest = 2.0 * self.rigidity / (h * h);
        if self.law.is_rod() {
            self.slope = steepest;
            return;
        }
        let Law { stiffness, damping, .. } = self.law;
        let decay = if is_soft { 0.0 } else { damping * self.inverse_mass * h };
        self.deadness = 1.0 - 1.0 / (1.0 + decay * decay);
        let slope = 0.5 * (1.0 + self.deadness) * stiffness + damping / h;
        (self.stiffness, self.slope) =
            if slope > steepest { (stiffness * (steepest / slope), steepest) } else { (stiffness, slope) };
    }

    /// How the offset changes over a substep of length `h`, as the velocities stand.
    #[inline(always)]
    pub fn shift(&self, nodes: &[Node], h: f64) -> DVec2 {
        self.across(nodes, |node| node.start + node.velocity) * (0.5 * h)
    }

    /// The link's mean direction over a substep that changes its offset by `shift`, and the sum of its two lengths.
    /// The direction is nearly a unit vector, and its product with `shift` is exactly the growth in length.
    #[inline(always)]
    pub fn direction(&self, shift: DVec2) -> (DVec2, f64) {
        let after = if self.law.is_rod() { self.length } else { (self.offset + shift).length() };
        let lengths = crate::math::greater(self.length + after, f64::EPSILON * self.law.length + f64::MIN_POSITIVE);
        ((2.0 * self.offset + shift) * (1.0 / lengths), lengths)
    }

    /// The tension that the stretch at the substep's opening gives.
    #[inline(always)]
    pub fn preload(&self) -> f64 {
        self.stiffness * (self.length - self.law.length)
    }

    pub fn stored_energy(&self) -> f64 {
        0.5 * self.preload() * (self.length - self.law.length)
    }

    /// What damping takes over the substep, as solved.
    pub fn dissipation(&self) -> f64 {
        if self.slope == 0.0 {
            return 0.0;
        }
        let growth = (self.tension - self.preload()) / self.slope;
        (self.slope - 0.5 * self.stiffness) * growth * growth
    }

    #[inline(always)]
    pub fn apply(&self, nodes: &mut [Node], impulse: DVec2) {
        let [a, b] = self.nodes.map(|node| node as usize);
        nodes[a].velocity += impulse * nodes[a].inverse_mass;
        nodes[b].velocity -= impulse * nodes[b].inverse_mass;
    }

    /// Solves this link alone, as one step of Gauss–Seidel. Returns the squares of the change in its ends' relative
    /// speed, and of all that it has changed that speed by.
    #[inline(always)]
    pub fn relax(&mut self, nodes: &mut [Node], h: f64) -> [f64; 2] {
        let (shift, reach) = (self.shift(nodes, h), 0.5 * h * self.inverse_mass);
        let impulse = if self.is_pin() && self.law.is_rod() {
            self.impulse + shift / reach
        } else {
            let (direction, _) = self.direction(shift);
            let unpulled = direction.dot(shift + self.impulse * reach);
            self.tension =
                (self.preload() + self.slope * unpulled) / (1.0 + self.slope * reach * h * direction.length_squared());
            direction * (self.tension * h)
        };
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        self.apply(nodes, change);
        [change, impulse].map(|impulse| (impulse * self.inverse_mass).length_squared())
    }
}

/// Appends the `soft` rows colour by colour, so that neighbours in a sweep seldom share one of the `nodes`, and the
/// processor can work on several at once.
pub(super) fn interleave(soft: Vec<Row>, nodes: usize, rows: &mut Vec<Row>) {
    let mut taken = vec![0_u16; nodes];
    let mut color_of = |row: &Row| {
        let color = (taken[row.nodes[0] as usize] | taken[row.nodes[1] as usize]).trailing_ones().min(u16::BITS - 1);
        row.nodes.iter().for_each(|&node| taken[node as usize] |= 1 << color);
        color
    };
    let colors: Vec<_> = soft.iter().map(&mut color_of).collect();
    for color in 0..u16::BITS {
        rows.extend(soft.iter().zip(&colors).filter(|&(_, &own)| own == color).map(|(row, _)| row.clone()));
    }
}
