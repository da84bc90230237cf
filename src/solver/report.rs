//! What the solver tells its caller.

use glam::DVec2;

use crate::rigid::Ledger;

/// One side of an impact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Partner {
    /// By id.
    Ball(u32),
    Body(u32),
    /// By index.
    Wall(u32),
    /// Left, right, bottom, top: 0 to 3.
    Edge(u8),
}

/// One side's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub velocity: DVec2,
    pub spin: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    /// Since the step began.
    pub time: f64,
    /// A ball or a body.
    pub thing: Partner,
    pub partner: Partner,
    pub point: DVec2,
    /// From the thing towards what it struck.
    pub normal: DVec2,
    /// The speed of approach along the normal.
    pub speed: f64,
    /// A wall's or an edge's is zero.
    pub masses: [f64; 2],
    pub before: [Motion; 2],
    pub after: [Motion; 2],
    /// Whether it is a plain bounce of two balls in flight, of which the ledger knows nothing.
    pub is_free: bool,
}

/// What became of the balls in a drift.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// Every bounce so far.
    pub impacts: u64,
    /// Impacts are added to `log` while it is shorter than this.
    pub log_limit: usize,
    pub log: Vec<Impact>,
    pub ledger: Ledger,
    /// The slots `(gone, survivor)` of each merger in the latest drift, in order.
    pub mergers: Vec<(u32, u32)>,
    /// Set when a drift had more impacts than it could take one by one.
    pub strained: bool,
    /// Set when a linkage was too tangled to solve exactly.
    pub tangled: bool,
    /// Set when joints could not all be closed.
    pub contradicted: bool,
}

impl Report {
    /// Whether the next impact is to be logged.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.log.len() < self.log_limit
    }
}
