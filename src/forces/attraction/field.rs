//! The whole pull on every ball.
//!
//! The few *dominant* masses are summed directly against everything, so their pulls are exact however many balls there
//! are. The light rest pull on each other directly or through the tree, whichever is cheaper.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::DVec2;

use super::{Body, direct, law::Law, tree::Tree};
use crate::{
    balls::Balls,
    math::greater,
    parallel::{self, Parts},
    tuning::{
        attraction::{DOMINANT_SHARE, MOST_DOMINANT, TREE_BREAKS_EVEN},
        threads::{LIGHT_RUN, SUM_RUN},
    },
};

/// Balls are taken by *rank*, their place in the order of the ids, so that no sum depends on how the slots are arranged.
#[derive(Debug, Default)]
pub(super) struct Field {
    pub law: Law,
    /// These three are by rank.
    pub bodies: Vec<Body>,
    pub slots: Vec<usize>,
    pub pull: Vec<DVec2>,
    /// By slot of a ball.
    pub ranks: Vec<u32>,
    /// The dominant bodies, and then the light ones. Empty if none is dominant.
    sorted: Vec<Body>,
    dominant_count: usize,
    /// A body is dominant if it is heavier than this.
    cut: f64,
    light_mass: f64,
    pub heaviest_light: f64,
    tree: Tree,
    /// For sums.
    masses: Parts<Vec<(f64, f64)>>,
    heavy: Parts<Vec<Body>>,
    on_dominant: Parts<Vec<DVec2>>,
}

impl Field {
    /// Follows the balls, and sums the pulls again unless every place and mass is as it was.
    pub fn update(&mut self, balls: &Balls, law: Law) {
        self.update_with(balls, &Balls::default(), law);
    }

    /// The same, with the `centres` of bodies ranked after the balls.
    pub fn update_with(&mut self, balls: &Balls, centres: &Balls, law: Law) {
        if self.read(balls, centres, law) {
            self.sum(law);
        }
    }

    /// The same for the charges of the balls in `slots`, which are their ranks. A pull is then the electric field.
    pub fn update_charges(&mut self, balls: &Balls, slots: &[usize], law: Law) {
        if self.read_charges(balls, slots, law) {
            self.sum(law);
        }
    }

    fn sum(&mut self, law: Law) {
        let active = self.sort();
        let sorted = if self.sorted.is_empty() { &self.bodies } else { &self.sorted };
        if active == sorted.len() {
            self.pull.clear();
            self.pull.resize(active, DVec2::ZERO);
            return direct::add_pulls(sorted, active, law, &mut self.pull);
        }
        self.pull.resize(sorted.len(), DVec2::ZERO);
        let (dominant, light) = sorted.split_at(active);
        let outweigh = dominant.iter().map(|body| body.mass.abs()).sum::<f64>() > self.light_mass;
        self.tree.pull(light, if outweigh { dominant } else { &[] }, law, &mut self.pull);
        if dominant.is_empty() {
            return;
        }
        let runs = self.bodies.chunks(SUM_RUN).zip(self.pull.chunks_mut(SUM_RUN));
        parallel::each(self.on_dominant.take(runs.len()).zip(runs), |(sums, (bodies, pulls))| {
            sums.clear();
            sums.extend(dominant.iter().map(|body| direct::exchange_with_light(body, bodies, self.cut, law, pulls)));
        });
        for sums in self.on_dominant.iter() {
            dominant.iter().zip(sums).for_each(|(body, &sum)| self.pull[body.index as usize] += sum);
        }
        direct::add_pulls(dominant, active, law, &mut self.pull);
    }

    pub fn potential(balls: &Balls, centres: &Balls, law: Law) -> f64 {
        let mut field = Self::default();
        field.read(balls, centres, law);
        field.binding(law)
    }

    pub fn potential_of_charges(balls: &Balls, slots: &[usize], law: Law) -> f64 {
        let mut field = Self::default();
        field.read_charges(balls, slots, law);
        field.binding(law)
    }

    fn binding(&mut self, law: Law) -> f64 {
        let active = self.sort();
        let light = &self.sorted()[active..];
        direct::potential(self.sorted(), active, law)
            + if light.is_empty() { 0.0 } else { Tree::default().potential(light, law) }
    }

    pub fn dominant(&self) -> &[Body] {
        &self.sorted[..self.dominant_count]
    }

    pub fn light(&self) -> &[Body] {
        &self.sorted()[self.dominant_count..]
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

    fn sorted(&self) -> &[Body] {
        if self.sorted.is_empty() { &self.bodies } else { &self.sorted }
    }

    /// Returns whether anything that the pulls depend on has changed.
    fn read(&mut self, balls: &Balls, centres: &Balls, law: Law) -> bool {
        let count = balls.len() + centres.len();
        let is_new = std::mem::replace(&mut self.law, law) != law || self.bodies.len() != count;
        let is_shuffled = self.slots.len() != count || self.ranks.len() != balls.len();
        let [changed, shuffled] = [is_new, is_shuffled].map(AtomicBool::new);
        self.slots.resize(count, 0);
        self.bodies.resize(count, Body::default());
        let length = parallel::run_length(count, LIGHT_RUN / 2);
        let runs = self.bodies.chunks_mut(length).zip(self.slots.chunks_mut(length));
        parallel::each(runs.zip(parallel::cut(0..count, length)), |((bodies, slots), ranks)| {
            let (mut is_changed, mut is_shuffled) = (false, false);
            for ((body, slot), rank) in bodies.iter_mut().zip(slots).zip(ranks) {
                let (list, place) = rank.checked_sub(balls.len()).map_or((balls, rank), |place| (centres, place));
                is_shuffled |= std::mem::replace(slot, list.slot_at_rank(place)) != *slot;
                is_changed |= std::mem::replace(body, Body::of(list, *slot, rank, &law)) != *body;
            }
            changed.fetch_or(is_changed, Relaxed);
            shuffled.fetch_or(is_shuffled, Relaxed);
        });
        if shuffled.into_inner() {
            self.ranks.resize(balls.len(), 0);
            self.slots[..balls.len()].iter().zip(0..).for_each(|(&slot, rank)| self.ranks[slot] = rank);
        }
        changed.into_inner()
    }

    fn read_charges(&mut self, balls: &Balls, slots: &[usize], law: Law) -> bool {
        let mut changed = std::mem::replace(&mut self.law, law) != law || self.bodies.len() != slots.len();
        self.bodies.resize(slots.len(), Body::default());
        for (rank, (body, &slot)) in self.bodies.iter_mut().zip(slots).enumerate() {
            let now = Body { mass: balls.extras(slot).charge, ..Body::of(balls, slot, rank, &law) };
            changed |= std::mem::replace(body, now) != now;
        }
        changed
    }

    /// Puts the dominant bodies first, and returns how many bodies are to be summed directly. Each round takes those
    /// that stand out from what is left: a sun, then its planets, then their moons.
    fn sort(&mut self) -> usize {
        (self.cut, self.dominant_count) = (f64::INFINITY, 0);
        loop {
            let add = |(sum, most): (f64, f64), (more, other): (f64, f64)| (sum + more, greater(most, other));
            let runs = self.masses.map(&self.bodies, |run| {
                let light = run.iter().map(|body| body.mass.abs()).filter(|&mass| mass <= self.cut);
                light.map(|mass| (mass, mass)).fold((0.0, 0.0), add)
            });
            (self.light_mass, self.heaviest_light) = runs.copied().fold((0.0, 0.0), add);
            let cut = DOMINANT_SHARE * self.light_mass;
            let bodies = if self.heaviest_light > cut { &self.bodies[..] } else { &[] };
            let heavy = self.heavy.collect(0..bodies.len(), LIGHT_RUN, move |run, heavy| {
                heavy.extend(bodies[run].iter().filter(|body| body.mass.abs() > cut));
            });
            let count = heavy.clone().count();
            if count <= self.dominant_count || count > MOST_DOMINANT {
                break;
            }
            (self.cut, self.dominant_count) = (cut, count);
            self.sorted.resize(bodies.len(), Body::default());
            self.sorted.iter_mut().zip(heavy).for_each(|(place, body)| *place = *body);
        }
        if self.dominant_count == 0 {
            self.sorted.clear();
        }
        let ((dominant, light), bodies, cut) =
            (self.sorted.split_at_mut(self.dominant_count), &self.bodies[..], self.cut);
        parallel::runs(light, |first, run| {
            let passed =
                dominant.iter().zip(0..).filter(|(body, before)| body.index as usize - before <= first).count();
            let light = bodies[first + passed..].iter().filter(|body| body.mass.abs() <= cut);
            run.iter_mut().zip(light).for_each(|(place, body)| *place = *body);
        });
        if self.light().len() > TREE_BREAKS_EVEN { self.dominant_count } else { self.bodies.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(masses: impl Iterator<Item = f64>) -> Field {
        let bodies = masses.zip(0..).map(|(mass, index)| Body { mass, index, ..Body::default() }).collect();
        let mut field = Field { bodies, ..Field::default() };
        field.sort();
        field
    }

    #[test]
    fn sun_planet_and_moon_stand_out_from_dust() {
        let field = sorted([1e-12; 1000].into_iter().chain([1e-3, 1.0, 1e-6]));
        assert_eq!(field.dominant().iter().map(|body| body.index).collect::<Vec<_>>(), [1000, 1001, 1002]);
        assert!(field.prominence(1e-6) > 0.99 && (field.prominence(1e-12) - 1e-3).abs() < 1e-12);
    }

    #[test]
    fn none_of_many_alike_stands_out() {
        let field = sorted([2.0; 100].into_iter());
        assert_eq!((field.dominant().len(), field.light().len(), field.prominence(2.0)), (0, 100, 0.01));
    }
}
