//! How fast a mechanism changes, when its ropes go taut, and how joints that have opened are closed.

use super::{Bench, Mechanism, Purpose, Source, Tie};
use crate::{
    math::{greater, lesser},
    model::JointKind,
    rigid::{
        Rigid,
        events::Kind,
        motion::{Motion, Pose, Speed},
        mover::{Mover, Working},
        things::Things,
    },
    tuning::rigid::{CONTRADICTED, MENDING_COMPLIANCE, MENDING_ROUNDS, MOST_SHIFT, OPEN},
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
    /// Raises `rates` to its own.
    #[inline(never)]
    pub fn raise(&self, rates: &mut Rates, ties: &[Tie], things: &Things) {
        // The square of the first rate, and the fourth power of the second.
        let (mut motion, mut shiver) = (0.0, 0.0);
        for tie in self.ties.iter().map(|&index| &ties[index as usize]) {
            let ([a, b], tension, mut response) = (things.sides(tie.ends), 4.0 * tie.tension_squared(), 0.0);
            for (end, anchor) in [(a, tie.anchors[0]), (b, tie.anchors[1])] {
                let (arm, spin) = (anchor.length_squared(), end.motion.speed.spin);
                if arm > 1e-12 * end.reach * end.reach || tie.kind == JointKind::Slider {
                    motion = greater(motion, spin * spin);
                }
                shiver = greater(shiver, tension * end.inverse_moment * arm * end.inverse_moment);
                response += end.inverse_mass + arm * end.inverse_moment;
            }
            if tie.kind.has_ends() {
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
        *rates =
            Rates { motion: greater(rates.motion, motion.sqrt()), shiver: greater(rates.shiver, shiver.sqrt().sqrt()) };
    }

    /// The sum of the squares of how far its joints are open, each over its things' reach, once the nodes have been
    /// shifted by `share` of their working speeds.
    fn opening(&self, bench: &Bench, now: f64, share: f64) -> f64 {
        let mut sum = 0.0;
        for tie in self.ties.iter().map(|&index| &bench.ties[index as usize]) {
            let sides = bench.things.sides(tie.ends);
            let pose = |end: usize| -> Pose {
                let pose = sides[end].motion.pose_at(now);
                if share > 0.0 && sides[end].is_pushable() {
                    pose.moved(bench.working[tie.ends[end] as usize].speed * share)
                } else {
                    pose
                }
            };
            let per_reach = 1.0 / greater(sides[0].reach, sides[1].reach);
            for (index, line) in tie.measure(&[pose(0), pose(1)], bench.period).iter().enumerate().take(tie.lines()) {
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
}

impl Rigid {
    /// Closes the joints of a mechanism by moving its things, which gain no speed from it: damped Gauss–Newton.
    pub(in crate::rigid) fn mend(&mut self, index: usize, is_crowd: bool) {
        let Self { things, ties, working, period, dt, now, .. } = self;
        let (mechanism, now) = (&mut ties.mechanisms[index], *now);
        let count = mechanism.ties.len() as f64;
        let (open, mut allowed) = (OPEN[usize::from(is_crowd)], 1.0);
        if mechanism.gaping <= open * open * count.sqrt() {
            return;
        }
        let mut compliances = &MENDING_COMPLIANCE[..];
        for _ in 0..MENDING_ROUNDS {
            let bench = &mut Bench { things, ties: &mut ties.list, working, period: *period, dt: *dt };
            let before = mechanism.opening(bench, now, 0.0);
            if before <= open * open * count.sqrt() || allowed <= 0.0 {
                return;
            }
            for &node in &mechanism.nodes {
                bench.working[node as usize] = Working::of(&things.movers[node as usize], Speed::default());
            }
            mechanism.prepare(bench, Purpose::Mending { now, compliance: compliances[0] });
            mechanism.solve(bench.working);
            let length = mechanism.nodes.iter().fold(0.0, |longest, &node| {
                let (shift, mover) = (bench.working[node as usize].speed, &things.movers[node as usize]);
                greater(longest, greater(shift.linear.length() / mover.size, 2.0 * shift.spin.abs()) / MOST_SHIFT)
            });
            let shares = [1.0, 0.25].map(|share| share * lesser(allowed / length, 1.0));
            // Near a flat pose the step is long and gains little. A more compliant one then does better.
            let wanted = |share: f64| if compliances.len() > 1 { 1.0 - 0.5 * share.max(0.05) } else { 1.0 - 1e-4 };
            let Some(share) =
                shares.into_iter().find(|&share| mechanism.opening(bench, now, share) < wanted(share) * before)
            else {
                compliances = &compliances[1..];
                if compliances.is_empty() {
                    return self.contradicted |= before > CONTRADICTED * CONTRADICTED;
                }
                continue;
            };
            allowed -= share * length;
            for &node in &mechanism.nodes {
                let mover = &mut things.movers[node as usize];
                mover.motion =
                    Motion { pose: mover.motion.pose.moved(working[node as usize].speed * share), ..mover.motion };
                mover.shifted = true;
            }
        }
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
