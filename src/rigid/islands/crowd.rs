//! The kick of a large island, which is quick: its contacts are measured once in an interval, and solved four at a time, a
//! fixed number of times.

use glam::DVec2;
use wide::f32x4;

use super::Tick;
use crate::{
    math::greater,
    rigid::{
        Rigid,
        joints::{Bench, Mechanism},
        motion::Speed,
        mover::Mover,
    },
    tuning::rigid::{BENT, CROWD_ITERATIONS, CROWD_WORK, FRESH_CONTACTS, MOST_BENDS, NUDGE},
};

#[inline(always)]
pub(super) fn pack(Speed { linear, spin }: Speed) -> f32x4 {
    f32x4::from_array([linear.x as f32, linear.y as f32, spin as f32, 0.0])
}

#[inline(always)]
pub(super) fn unpack(packed: f32x4) -> Speed {
    // Adding zero makes every zero positive, so that targets that choose differently between the two still agree.
    let [x, y, spin, _] = (packed + 0.0).to_array();
    Speed { linear: DVec2::new(x.into(), y.into()), spin: spin.into() }
}

/// A mover's `speed`, and how far it has moved in the interval.
#[inline(always)]
pub(super) fn packed(mover: &Mover, speed: Speed, tick: Tick) -> (f32x4, f32x4) {
    (pack(speed), if tick.now > 0.0 { pack(mover.travel(tick.now)) } else { f32x4::ZERO })
}

/// Solves a mechanism again, for how its joints curve at the speeds that it has come to.
fn follow_curves(mechanism: &mut Mechanism, bench: &mut Bench, tick: Tick) {
    let (mut first, unfelt) = (None, NUDGE * bench.things.movers[mechanism.nodes[0] as usize].weight * tick.substep);
    for _ in 0..MOST_BENDS {
        let change = mechanism.bend(bench, tick.now, tick.drift, false);
        mechanism.solve(bench);
        if change <= greater(BENT * *first.get_or_insert(change), unfelt) {
            return;
        }
    }
}

impl Rigid {
    pub(super) fn kick_crowd(&mut self, index: u32, tick: Tick) {
        let is_fresh = self.islands.list[index as usize].crowd.contacts() <= FRESH_CONTACTS;
        if is_fresh {
            self.unpack(index);
            self.islands.list[index as usize].crowd.duration = tick.duration;
        }
        self.review_crowd(index, tick);
        self.open_kick(index, tick);
        self.solve_crowd(index, tick);
        if self.things.holding.is_in_use() {
            self.revise_holds(index);
        }
        self.close_kick(index, tick);
        let watched = std::mem::take(&mut self.islands.list[index as usize].crowd.watched);
        watched.iter().filter(|_| tick.drift > 0.0).for_each(|&pair| self.predict(pair));
        self.islands.list[index as usize].crowd.watched = watched;
    }

    #[inline(never)]
    fn solve_crowd(&mut self, index: u32, tick: Tick) {
        let Self { things, ties, working, speeds, travels, .. } = self;
        let super::Island { members, mechanisms, crowd, unlikeness, is_whirling, .. } =
            &mut self.islands.list[index as usize];
        let is_bending = *is_whirling && tick.has_long_drift();
        let bench = &mut Bench { things, ties: &mut ties.list, working, period: self.period, dt: self.dt };
        if crowd.contacts() == 0 {
            for &number in &*mechanisms {
                let mechanism = &mut ties.mechanisms[number as usize];
                mechanism.solve(bench);
                if is_bending {
                    follow_curves(mechanism, bench, tick);
                }
            }
            return;
        }
        for index in crowd.driven.iter().map(|&mover| mover as usize) {
            let mover = &things.movers[index];
            bench.working[index].speed = mover.motion.speed_at(tick.middle());
            (speeds[index], travels[index]) = packed(mover, bench.working[index].speed, tick);
        }
        let has_rows = |&&member: &&u32| things.movers[member as usize].colors != 0;
        for &number in &*mechanisms {
            let Mechanism { nodes, touched, .. } = &mut ties.mechanisms[number as usize];
            touched.clear();
            touched.extend(nodes.iter().filter(has_rows));
            // Its warm start has changed their speeds.
            touched.iter().for_each(|&node| speeds[node as usize] = pack(bench.working[node as usize].speed));
        }
        crowd.warm_up(speeds, travels, tick, self.dt);
        let most = if mechanisms.is_empty() {
            CROWD_WORK / crowd.contacts()
        } else {
            CROWD_WORK / (crowd.contacts() + 16 * members.len())
        };
        // The last kick of an interval moves nothing.
        let fewest =
            if tick.drift > 0.0 && mechanisms.is_empty() { CROWD_ITERATIONS[0] } else { CROWD_ITERATIONS[0] / 2 };
        let most = most.clamp(fewest, (CROWD_ITERATIONS[1] as f64 * unlikeness.sqrt()) as usize);
        // The travels have served. That list now has the speeds that the mechanisms last left their nodes with.
        let solved = travels;
        for iteration in 0..=most {
            if iteration > 0 {
                crowd.iterate(speeds);
            }
            for &number in &*mechanisms {
                let mechanism = &mut ties.mechanisms[number as usize];
                let is_pushed = |&node: &u32| {
                    let Mover { weight, reach, .. } = things.movers[node as usize];
                    unpack(speeds[node as usize] - solved[node as usize]).bound(reach) > NUDGE * weight * tick.substep
                };
                if iteration == 0 || mechanism.touched.iter().any(is_pushed) {
                    for node in mechanism.touched.iter().map(|&node| node as usize) {
                        bench.working[node].speed = unpack(speeds[node]);
                    }
                    mechanism.solve(bench);
                    if is_bending && (iteration == 0 || iteration == most) {
                        follow_curves(mechanism, bench, tick);
                    }
                    for node in mechanism.touched.iter().map(|&node| node as usize) {
                        speeds[node] = pack(bench.working[node].speed);
                        solved[node] = speeds[node];
                    }
                }
            }
        }
    }
}
