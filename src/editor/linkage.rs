//! Moving linked balls while time stands still, so that every rod keeps its length.
//!
//! The rods are relaxed one after another, as in position-based dynamics (Müller et al. 2007). Springs just stretch.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use crate::{
    model::Ball,
    space::Period,
    world::{Edit, World},
};

/// A rod fits when it is within this share of the longest one's length.
const FIT: f64 = 1e-9;
/// How many times a rod may be relaxed, over all rods, before a pose is given up as out of reach.
const MOST_RELAXATIONS: usize = 300_000;
/// The rounds in which a dragged ball is drawn towards the pointer.
const PULLS: usize = 40;

#[derive(Clone, Copy)]
struct Joint {
    position: DVec2,
    /// 1 along each axis on which it may move, and otherwise 0.
    freedom: DVec2,
}

/// The balls that rods join to one ball, up to and with the pegs that hold them.
pub(crate) struct Linkage {
    ids: Vec<u32>,
    /// The first is that of the ball itself.
    joints: Vec<Joint>,
    /// The places of its ends in `joints`, and its length.
    rods: Vec<([usize; 2], f64)>,
    period: Period,
}

impl Linkage {
    pub fn of(world: &World, id: u32) -> Option<Self> {
        let all = world.links.rods();
        let at: BTreeSet<_> =
            all.iter().enumerate().flat_map(|(index, rod)| [(rod.a, index), (rod.b, index)]).collect();
        let (mut ids, mut places, mut rods) = (vec![id], BTreeMap::from([(id, 0)]), BTreeMap::new());
        let mut joints: Vec<Joint> = Vec::new();
        while let Some(&id) = ids.get(joints.len()) {
            let Ball { position, pinned, .. } = world.ball(id)?;
            let leads_on = !pinned || joints.is_empty();
            joints.push(Joint { position, freedom: if pinned { DVec2::ZERO } else { DVec2::ONE } });
            for &(_, index) in at.range((id, 0)..=(id, usize::MAX)).filter(|_| leads_on) {
                let ends = [all[index].a, all[index].b].map(|end| {
                    *places.entry(end).or_insert_with(|| {
                        ids.push(end);
                        ids.len() - 1
                    })
                });
                rods.insert(index, (ends, all[index].length));
            }
        }
        Some(Self {
            ids,
            joints,
            rods: rods.into_values().collect(),
            period: Period::of(world.settings.bounds.as_ref()),
        })
    }

    /// Brings the ball as near to `target` as its rods allow. A linkage that no other peg holds comes along whole.
    pub fn dragged(mut self, target: DVec2) -> Option<Self> {
        let shift = target - self.joints[0].position;
        if self.joints[1..].iter().all(|joint| joint.freedom != DVec2::ZERO) {
            self.joints.iter_mut().for_each(|joint| joint.position += shift);
            return Some(self);
        }
        for _ in 0..PULLS.min(1 + MOST_RELAXATIONS / self.rods.len()) {
            self.joints[0].position = target;
            self.relax();
        }
        self.fitted()
    }

    /// Fits the rods while the ball stays as it is along the axes where `freedom` is 0.
    pub fn fitted_with(mut self, freedom: DVec2) -> Option<Self> {
        let joint = &mut self.joints[0];
        joint.freedom *= freedom;
        // A rod that lies along the held axis could turn either way. It turns down, or to the left.
        let longest = self.rods.iter().fold(0.0, |longest: f64, &(_, length)| longest.max(length));
        if joint.freedom.x != joint.freedom.y {
            joint.position -= joint.freedom * (1e-3 * longest);
        }
        self.fitted()
    }

    /// None if the rods cannot all have their lengths.
    pub fn fitted(mut self) -> Option<Self> {
        let longest = self.rods.iter().fold(0.0, |longest: f64, &(_, length)| longest.max(length));
        let extent = self.joints.iter().fold(0.0, |extent: f64, joint| extent.max(joint.position.abs().max_element()));
        let rounds = 1 + MOST_RELAXATIONS / self.rods.len().max(1);
        (0..rounds).any(|_| self.relax() <= FIT * longest + 4.0 * f64::EPSILON * extent).then_some(self)
    }

    /// Gives each rod its length in turn, and returns the worst misfit that it found.
    fn relax(&mut self) -> f64 {
        let mut worst: f64 = 0.0;
        for &([a, b], length) in &self.rods {
            let (first, second) = (self.joints[a], self.joints[b]);
            let offset = self.period.shortest(second.position - first.position);
            let (along, misfit) = (offset.normalize_or(DVec2::NEG_Y), offset.length() - length);
            let yielding = (first.freedom + second.freedom).dot(along * along);
            worst = worst.max(misfit.abs());
            if yielding > 0.0 {
                // A rod that is almost square to the way its ball may move must not fling it off.
                let reach = misfit.abs().max(length) / yielding.sqrt();
                let correction = along * (misfit / yielding).clamp(-reach, reach);
                self.joints[a].position += first.freedom * correction;
                self.joints[b].position -= second.freedom * correction;
            }
        }
        worst
    }

    /// The edits that put the balls of `world` where the linkage has them.
    pub fn edits(&self, world: &World) -> Vec<Edit> {
        let edit = |(&id, &Joint { position, .. }): (&u32, &Joint)| {
            let ball = world.ball(id).filter(|ball| ball.position != position)?;
            Some(Edit::SetBall(id, Ball { position, ..ball }))
        };
        self.ids.iter().zip(&self.joints).filter_map(edit).collect()
    }
}
