use glam::DVec2;

use crate::{
    balls::Balls,
    forces::Span,
    links::Links,
    scene::{Settings, Wall},
};

/// What a ball touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Partner {
    /// By id.
    Ball(u32),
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
    pub ball: u32,
    pub partner: Partner,
    pub point: DVec2,
    /// The speed of approach along the normal.
    pub speed: f64,
    pub masses: [f64; 2],
    pub before: [Motion; 2],
    pub after: [Motion; 2],
}

/// What became of the balls in a drift.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// Every bounce so far.
    pub impacts: u64,
    /// Impacts are added to `log` while it is shorter than this.
    pub log_limit: usize,
    pub log: Vec<Impact>,
    /// The slots `(gone, survivor)` of each merger in the latest drift, in order.
    pub mergers: Vec<(u32, u32)>,
    /// Set when a drift had more impacts than it could take one by one.
    pub strained: bool,
}

/// What the balls move among.
#[derive(Clone, Copy)]
pub(crate) struct Arena<'a> {
    pub settings: &'a Settings,
    pub walls: &'a [Wall],
    pub links: &'a Links,
    pub newborn: &'a [(u32, f64)],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    pub report: Report,
}

impl Solver {
    /// Moves every ball through one substep.
    pub fn drift(&mut self, balls: &mut Balls, _arena: Arena, span: Span) {
        let h = span.duration;
        for slot in 0..balls.len() {
            if !balls.is_pinned(slot) {
                balls.position[slot] += (balls.velocity[slot] + balls.acceleration[slot] * (0.5 * h)) * h;
                balls.velocity[slot] += balls.acceleration[slot] * h;
                balls.angle[slot] += balls.spin[slot] * h;
            }
        }
    }
    /// To be called before the ball in `slot` is changed, moved or removed: wakes whatever rests with it.
    pub fn disturb(&mut self, _balls: &mut Balls, _slot: usize) {}
    /// To be called after a wall or a setting has changed.
    pub fn rearrange(&mut self, _balls: &mut Balls) {}
    /// Follows balls to their new slots.
    pub fn follow(&mut self, _moved: &[u32]) {}
    /// Now and then, brings neighbours together in memory.
    pub fn tidy(&mut self, _balls: &mut Balls) {}
}
