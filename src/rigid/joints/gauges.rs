//! How fast a mechanism changes, how far its joints are open, and when its ropes go taut.

use wide::f64x2;

use super::{Mechanism, Source, Tie};
use crate::{
    math::{greater, lesser, paired, sums, unpaired},
    model::JointKind,
    rigid::{Rigid, events::Kind, motion::Speed, mover::Mover, things::Things},
    tuning::rigid::SHIVER,
};

/// Angular frequencies that a substep has to follow.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::rigid) struct Rates {
    /// Of turning, and of springs.
    pub motion: f64,
    /// With which tensions make links shiver.
    pub shiver: f64,
}

impl Mechanism {
    /// A tension makes a light link swing about its line. Where a `substep` cannot follow that, the link has the inertia
    /// at which it can for the rest of the interval, and keeps its angular momentum (after Andrews, Teichmann and Kry, 2017).
    pub fn calm_shiver(&self, ties: &[Tie], things: &mut Things, substep: f64) {
        let scale = 2.0 * (substep / SHIVER[1]) * (substep / SHIVER[1]);
        for tie in self.ties.iter().map(|&index| &ties[index as usize]) {
            for (end, anchor) in tie.ends.into_iter().zip(tie.anchors) {
                let mover = &mut things.movers[end as usize];
                let excess = scale * mover.inverse_moment * (tie.tension_squared * anchor.length_squared()).sqrt();
                if excess > 1.0 {
                    (mover.inverse_moment, mover.motion.speed.spin) =
                        (mover.inverse_moment / excess, mover.motion.speed.spin / excess);
                }
            }
        }
    }

    /// Brings the tensions up to date, but for those in loops, whose forces may hold a stress that does nothing.
    pub fn follow_tensions(&self, ties: &mut [Tie]) {
        for block in self.blocks.iter().filter(|block| block.is_essential) {
            let tie = &mut ties[block.tie as usize];
            tie.load(tie.forces);
        }
    }

    /// Raises `rates` to its own.
    #[inline(never)]
    pub fn raise(&self, rates: &mut Rates, ties: &[Tie], things: &Things) {
        // The square of the first rate, and the fourth power of the second: of the ties, and of their ends.
        let (mut motion, mut shiver, mut motions, mut shivers) = (0.0, 0.0, f64x2::ZERO, f64x2::ZERO);
        for tie in self.ties.iter().map(|&index| &ties[index as usize]) {
            let ([a, b], tension) = (things.sides(tie.ends), 4.0 * tie.tension_squared);
            let both = |of: fn(&Mover) -> f64| f64x2::from([of(a), of(b)]);
            let ([own, its], turning) = (tie.anchors.map(paired), both(|end| end.inverse_moment));
            let (arms, spins, reaches) =
                (sums(own * own, its * its), both(|end| end.motion.speed.spin), both(|end| end.reach));
            let least_arms = if tie.kind == JointKind::Slider { f64x2::splat(-1.0) } else { reaches * reaches * 1e-12 };
            motions = motions.fast_max(arms.simd_gt(least_arms) & (spins * spins));
            shivers = shivers.fast_max(turning * tension * arms * turning);
            if tie.kind.has_ends() {
                let response = unpaired(both(|end| end.inverse_mass) + arms * turning).element_sum();
                let [along, own, its] = tie.measure(&[a.motion.pose, b.motion.pose], things.period);
                let leg = |length: f64, end: &Mover| if end.is_pushable() { length } else { f64::INFINITY };
                let shortest =
                    if tie.pulleys.is_some() { lesser(leg(own.value, a), leg(its.value, b)) } else { along.value };
                let per_length = 1.0 / greater(shortest, 0.1 * greater(a.reach, b.reach));
                let across =
                    [along.linear[0].perp_dot(a.motion.speed.linear), along.linear[1].perp_dot(b.motion.speed.linear)];
                let turning = per_length
                    * if tie.pulleys.is_some() {
                        greater(across[0].abs(), across[1].abs())
                    } else {
                        across[0] + across[1]
                    };
                motion = greater(motion, greater(turning * turning, tie.stiffness * response));
                shiver = greater(shiver, tension * (response * per_length) * (response * per_length));
            }
        }
        let (motion, shiver) =
            (greater(motion, unpaired(motions).max_element()), greater(shiver, unpaired(shivers).max_element()));
        *rates =
            Rates { motion: greater(rates.motion, motion.sqrt()), shiver: greater(rates.shiver, shiver.sqrt().sqrt()) };
    }
}

impl Rigid {
    /// The sum of the squares of how far a mechanism's joints are open, each over its things' reach, once its nodes have
    /// been shifted by `share` of their working speeds.
    pub(in crate::rigid) fn opening(&self, number: usize, share: f64) -> f64 {
        let mut sum = 0.0;
        for tie in self.ties.mechanisms[number].ties.iter().map(|&index| &self.ties.list[index as usize]) {
            let sides = self.things.sides(tie.ends);
            let poses = [0, 1].map(|end| match sides[end].motion.pose_at(self.now) {
                pose if share > 0.0 && sides[end].is_pushable() => {
                    pose.moved(self.working[tie.ends[end] as usize].speed * share)
                }
                pose => pose,
            });
            let per_reach = 1.0 / greater(sides[0].reach, sides[1].reach);
            for (index, line) in tie.measure(&poses, self.period).iter().enumerate().take(tie.lines()) {
                let error = match tie.kind {
                    _ if index < tie.fixed_lines() => line.value - tie.length,
                    JointKind::Rope if index == 0 => greater(line.value - tie.length, 0.0),
                    _ if (index > 0 && tie.kind.has_ends()) || tie.source == Source::Hand => 0.0,
                    _ => greater(greater(tie.limits.x - line.value, line.value - tie.limits.y), 0.0),
                };
                let error = if tie.is_angle(index) { error } else { error * per_reach };
                sum += error * error;
            }
        }
        sum
    }

    /// What a rod's or a rope's length measures at `time`, and how fast that grows.
    pub(in crate::rigid) fn stretch(&self, index: u32, time: f64) -> [f64; 2] {
        let tie = &self.ties.list[index as usize];
        let [a, b] = self.things.sides(tie.ends).map(|end| end.motion.at(time));
        let [line, ..] = tie.measure(&[a.pose, b.pose], self.period);
        let rate = |end: usize, speed: Speed| line.linear[end].dot(speed.linear) + line.spin[end] * speed.spin;
        [line.value, rate(0, a.speed) + rate(1, b.speed)]
    }

    /// Queues the time at which each slack rope of a mechanism snaps taut, if it does `until` then.
    pub(in crate::rigid) fn predict_snaps(&mut self, mechanism: u32, until: f64, version: u32) {
        for place in 0..self.ties.mechanisms[mechanism as usize].ties.len() {
            let index = self.ties.mechanisms[mechanism as usize].ties[place];
            let tie = &self.ties.list[index as usize];
            if tie.restitution == 0.0 || tie.forces[0] != 0.0 {
                continue;
            }
            let (mut time, [value, _]) = (until, self.stretch(index, until));
            if value > tie.length {
                for _ in 0..3 {
                    let [value, speed] = self.stretch(index, time);
                    time = lesser(greater(time - (value - tie.length) / speed, self.now), until);
                }
                self.events.push(time, Kind::Snap, index, version);
            }
        }
    }
}
