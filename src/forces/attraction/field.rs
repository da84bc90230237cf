//! The whole pull on every ball.
//!
//! The few *dominant* masses are summed directly against everything, so their pulls are exact however many balls there
//! are. The light rest pull on each other directly or through the tree, whichever is cheaper.

use glam::DVec2;

use super::{Body, direct, law::Law, tree::Tree};
use crate::{
    balls::Balls,
    tuning::attraction::{DOMINANT_SHARE, MOST_DOMINANT, TREE_BREAKS_EVEN},
};

/// Balls are taken by *rank*, their place in the order of the ids, so that no sum depends on how the slots are arranged.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    pub law: Law,
    /// These three are by rank.
    pub bodies: Vec<Body>,
    pub slots: Vec<usize>,
    pub pull: Vec<DVec2>,
    /// The dominant bodies, and then the light ones.
    sorted: Vec<Body>,
    dominant_count: usize,
    /// A body is dominant if it is heavier than this.
    cut: f64,
    light_mass: f64,
    tree: Tree,
}

impl Field {
    /// Follows the balls, and sums the pulls again unless every place and mass is as it was.
    pub fn update(&mut self, balls: &Balls, law: Law) {
        if !self.read(balls, law) {
            return;
        }
        let active = self.sort();
        self.pull.clear();
        self.pull.resize(self.bodies.len(), DVec2::ZERO);
        if active < self.sorted.len() {
            let (dominant, light) = self.sorted.split_at(active);
            let outweigh = dominant.iter().map(|body| body.mass).sum::<f64>() > self.light_mass;
            self.tree.pull(light, if outweigh { dominant } else { &[] }, law, &mut self.pull);
        }
        direct::add_pulls(&self.sorted, active, law, &mut self.pull);
    }

    pub fn potential(balls: &Balls, law: Law) -> f64 {
        let mut field = Self::default();
        field.read(balls, law);
        let active = field.sort();
        let light = &field.sorted[active..];
        direct::potential(&field.sorted, active, law)
            + if light.is_empty() { 0.0 } else { field.tree.potential(light, law) }
    }

    pub fn dominant(&self) -> &[Body] {
        &self.sorted[..self.dominant_count]
    }

    pub fn light(&self) -> &[Body] {
        &self.sorted[self.dominant_count..]
    }

    pub fn is_dominant(&self, rank: usize) -> bool {
        self.bodies[rank].mass > self.cut
    }

    /// How far a ball of this mass stands out: its share of all the balls that are light, or no heavier than it is.
    /// That is near 1 for a planet among dust, and `1/n` for one of `n` alike.
    pub fn prominence(&self, mass: f64) -> f64 {
        let mut peers = self.light_mass;
        if mass > self.cut {
            peers += self.dominant().iter().map(|body| body.mass).filter(|&other| other <= mass).sum::<f64>();
        }
        mass / peers
    }

    /// Returns whether anything that the pulls depend on has changed.
    fn read(&mut self, balls: &Balls, law: Law) -> bool {
        let mut changed = self.law != law || self.bodies.len() != balls.len();
        self.law = law;
        self.slots.clear();
        self.slots.extend(balls.slots_by_id());
        self.bodies.resize(balls.len(), Body::default());
        for (rank, (body, &slot)) in self.bodies.iter_mut().zip(&self.slots).enumerate() {
            let now = Body::of(balls, slot, rank, &law);
            changed |= *body != now;
            *body = now;
        }
        changed
    }

    /// Puts the dominant bodies first, and returns how many bodies are to be summed directly. Each round takes those
    /// that stand out from what is left: a sun, then its planets, then their moons.
    fn sort(&mut self) -> usize {
        (self.cut, self.dominant_count) = (f64::INFINITY, 0);
        loop {
            let masses = self.bodies.iter().map(|body| body.mass);
            self.light_mass = masses.clone().filter(|&mass| mass <= self.cut).sum();
            let cut = DOMINANT_SHARE * self.light_mass;
            let count = masses.filter(|&mass| mass > cut).count();
            if count <= self.dominant_count || count > MOST_DOMINANT {
                break;
            }
            (self.cut, self.dominant_count) = (cut, count);
        }
        self.sorted.clear();
        if self.dominant_count == 0 {
            self.sorted.extend_from_slice(&self.bodies);
        } else {
            for dominant in [true, false] {
                self.sorted.extend(self.bodies.iter().filter(|body| (body.mass > self.cut) == dominant));
            }
        }
        if self.light().len() > TREE_BREAKS_EVEN { self.dominant_count } else { self.bodies.len() }
    }
}
