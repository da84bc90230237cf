//! The kick of a large island, which is quick: its contacts are measured once in an interval, coloured so that no two of
//! a colour share a mover, and solved four at a time in `f32`, a fixed number of times.

use glam::DVec2;
use wide::f32x4;

use super::Tick;
use crate::{
    collision::lossiness,
    geometry::Manifold,
    math::{greater, lesser, set_bits},
    rigid::{
        Rigid,
        joints::Bench,
        motion::Speed,
        mover::{Mover, Role},
        pairs::{Loads, State, approach, weight},
        row::{IMPULSE, LEAST, Row, Sides, lay_out},
    },
    tuning::rigid::{
        CROWD_BENDS, CROWD_ITERATIONS, CROWD_WORK, DULL, FASTEST_RECOVERY, FRESH_CONTACTS, LIVELY, NEAR, RECOVERY, SLOP,
    },
};

/// Contacts with what cannot be pushed take the last colours, so that they have the last word.
const GROUND_COLORS: u32 = !0 << 24 & !(1 << SPARE_COLOR);
/// A contact that finds no colour free has a batch to itself.
const SPARE_COLOR: usize = 31;

#[derive(Clone, Copy, Debug)]
struct Batch {
    row: Row<f32x4>,
    /// What each point's gap would be, were its sides back where the interval found them.
    gaps: [f32x4; 2],
    /// How deep it may sink, and how fast it may push back from further down.
    slop: f32x4,
    recovery: f32x4,
    movers: [[u32; 4]; 2],
    pairs: [u32; 4],
    lanes: usize,
    rolls: bool,
}

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// The pairs that have no row, some of them twice.
    pub watched: Vec<u32>,
    colors: Vec<Vec<Batch>>,
    /// A bit for each colour in use.
    in_use: u32,
    contacts: usize,
    /// The movers in its rows that cannot be pushed, and yet move.
    driven: Vec<u32>,
    /// How long the impulses in its rows took.
    duration: f64,
}

#[inline(always)]
fn pack(Speed { linear, spin }: Speed) -> f32x4 {
    f32x4::from_array([linear.x as f32, linear.y as f32, spin as f32, 0.0])
}

#[inline(always)]
fn unpack(packed: f32x4) -> Speed {
    // Adding zero makes every zero positive, so that targets that choose differently between the two still agree.
    let [x, y, spin, _] = (packed + 0.0).to_array();
    Speed { linear: DVec2::new(x.into(), y.into()), spin: spin.into() }
}

/// How far it has moved and turned in the interval, by `time`.
#[inline(always)]
fn travel(mover: &Mover, time: f64) -> Speed {
    let pose = mover.motion.pose;
    Speed { linear: pose.position, spin: pose.angle } - mover.start + mover.motion.shift_at(time)
}

impl Batch {
    #[inline(always)]
    fn gather(&self, packed: &[f32x4]) -> Sides<f32x4> {
        let side = |[a, b, c, d]: [u32; 4]| {
            let [x, y, spin, _] =
                f32x4::transpose([packed[a as usize], packed[b as usize], packed[c as usize], packed[d as usize]]);
            [x, y, spin]
        };
        [side(self.movers[0]), side(self.movers[1])]
    }

    #[inline(always)]
    fn scatter(&self, packed: &mut [f32x4], sides: Sides<f32x4>) {
        for ([a, b, c, d], [x, y, spin]) in self.movers.into_iter().zip(sides) {
            [packed[a as usize], packed[b as usize], packed[c as usize], packed[d as usize]] =
                f32x4::transpose([x, y, spin, spin]);
        }
    }
}

impl Crowd {
    /// The batch that is to take a contact between movers that have these colours.
    #[inline(always)]
    fn batch_for(&mut self, taken: u32, is_grounded: bool, ground: u32) -> (u32, &mut Batch) {
        let allowed = if is_grounded { GROUND_COLORS } else { !GROUND_COLORS };
        let color = (allowed & !taken | 1 << SPARE_COLOR).trailing_zeros();
        if self.colors.is_empty() {
            self.colors.resize(SPARE_COLOR + 1, Vec::new());
        }
        let batches = &mut self.colors[color as usize];
        if color as usize == SPARE_COLOR || batches.last().is_none_or(|batch| batch.lanes == 4) {
            let (zero, movers) = (f32x4::ZERO, [[ground; 4]; 2]);
            let row = Row([zero; _]);
            batches.push(Batch {
                row,
                gaps: [zero; 2],
                slop: zero,
                recovery: zero,
                movers,
                pairs: [0; 4],
                lanes: 0,
                rolls: false,
            });
        }
        (self.in_use, self.contacts) = (self.in_use | 1 << color, self.contacts + 1);
        (1 << color, batches.last_mut().expect("it has just been made"))
    }

    /// Applies the last kick's impulses again, and finds how fast each gap may close.
    #[inline(never)]
    fn warm_up(&mut self, speeds: &mut [f32x4], travels: &[f32x4], tick: Tick, dt: f64) {
        let recovery = if tick.drift > 0.0 { RECOVERY / dt } else { 0.0 };
        let [scale, per_horizon, recovery] =
            [tick.duration / self.duration, 1.0 / tick.horizon(), recovery].map(|x| f32x4::splat(x as f32));
        self.duration = tick.duration;
        for color in set_bits(self.in_use.into()) {
            for batch in &mut self.colors[color] {
                let opened = batch.row.speeds(&batch.gather(travels));
                for point in 0..2 {
                    let gap = batch.gaps[point] + opened[point];
                    let pushing = ((-gap - batch.slop) * recovery).fast_min(batch.recovery).fast_max(f32x4::ZERO);
                    batch.row.0[LEAST + point] = pushing - gap.fast_max(f32x4::ZERO) * per_horizon;
                }
                batch.row.0[IMPULSE..IMPULSE + 4].iter_mut().for_each(|impulse| *impulse *= scale);
                let mut sides = batch.gather(speeds);
                batch.row.apply(&mut sides, batch.row.impulses(), batch.rolls);
                batch.scatter(speeds, sides);
            }
        }
    }

    #[inline(never)]
    fn iterate(&mut self, speeds: &mut [f32x4]) {
        for color in set_bits(self.in_use.into()) {
            for batch in &mut self.colors[color] {
                let mut sides = batch.gather(speeds);
                batch.row.solve(&mut sides, batch.rolls);
                batch.scatter(speeds, sides);
            }
        }
    }
}

impl Rigid {
    pub(super) fn kick_crowd(&mut self, index: u32, tick: Tick) {
        let is_fresh = self.islands.list[index as usize].crowd.contacts <= FRESH_CONTACTS;
        if is_fresh {
            self.unpack(index);
            self.islands.list[index as usize].crowd.duration = tick.duration;
        }
        self.review_crowd(index, tick);
        self.open_kick(index, tick);
        self.solve_crowd(index, tick);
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
        let bends = if *is_whirling && tick.drift >= tick.horizon() { CROWD_BENDS } else { 0 };
        let bench = &mut Bench { things, ties: &mut ties.list, working, period: self.period, dt: self.dt };
        if crowd.contacts == 0 {
            for &number in &*mechanisms {
                let mechanism = &mut ties.mechanisms[number as usize];
                mechanism.solve(bench.working);
                for _ in 0..bends {
                    mechanism.bend(bench, tick.now, tick.drift, false);
                    mechanism.solve(bench.working);
                }
            }
            return;
        }
        let working = &mut *bench.working;
        for &mover in &crowd.driven {
            working[mover as usize].speed = things.movers[mover as usize].motion.speed_at(tick.middle());
        }
        for mover in members.iter().chain(&crowd.driven).map(|&mover| mover as usize) {
            (speeds[mover], travels[mover]) =
                (pack(working[mover].speed), pack(travel(&things.movers[mover], tick.now)));
        }
        crowd.warm_up(speeds, travels, tick, self.dt);
        let most = if mechanisms.is_empty() {
            CROWD_WORK / crowd.contacts
        } else {
            CROWD_WORK / (crowd.contacts + 16 * members.len())
        };
        // The last kick of an interval moves nothing.
        let fewest =
            if tick.drift > 0.0 && mechanisms.is_empty() { CROWD_ITERATIONS[0] } else { CROWD_ITERATIONS[0] / 2 };
        let most = most.clamp(fewest, (CROWD_ITERATIONS[1] as f64 * unlikeness.sqrt()) as usize);
        for iteration in 0..=most {
            if iteration > 0 {
                crowd.iterate(speeds);
            }
            for &number in &*mechanisms {
                let (mechanism, working) = (&mut ties.mechanisms[number as usize], &mut *bench.working);
                let is_pushed = |&node: &u32| {
                    speeds[node as usize].to_array()[..3] != pack(working[node as usize].speed).to_array()[..3]
                };
                if iteration <= bends || mechanism.nodes.iter().any(is_pushed) {
                    mechanism
                        .nodes
                        .iter()
                        .for_each(|&node| working[node as usize].speed = unpack(speeds[node as usize]));
                    if (1..=bends).contains(&iteration) {
                        mechanism.bend(bench, tick.now, tick.drift, false);
                    }
                    mechanism.solve(bench.working);
                    mechanism
                        .nodes
                        .iter()
                        .for_each(|&node| speeds[node as usize] = pack(bench.working[node as usize].speed));
                }
            }
        }
        members.iter().for_each(|&member| bench.working[member as usize].speed = unpack(speeds[member as usize]));
    }

    /// Has a crowd look again at the pairs of one of its members.
    pub(in crate::rigid) fn list_pairs(&mut self, member: u32) {
        let crowd = &mut self.islands.list[self.things.movers[member as usize].island as usize].crowd;
        let known = crowd.watched.len();
        self.pairs.pass += 1;
        self.pairs.gather(&self.things, member, &mut crowd.watched);
        for pair in &crowd.watched[known..] {
            let state = &mut self.pairs.list[*pair as usize].state;
            *state = if *state == State::Dropped { State::Watched } else { *state };
        }
    }

    /// Has the crowds at either side of a pair watch it.
    pub(in crate::rigid) fn tell_crowds(&mut self, index: u32) {
        for side in
            self.things.sides(self.pairs.list[index as usize].movers).into_iter().filter(|side| side.role == Role::Held)
        {
            let island = &mut self.islands.list[side.island as usize];
            if island.is_crowd {
                island.crowd.watched.push(index);
            }
        }
    }

    /// Gives a row to each watched pair that rests, or could meet with no bounce to speak of.
    #[inline(never)]
    fn review_crowd(&mut self, index: u32, tick: Tick) {
        let (mut next, mut kept, size) = (0, 0, self.islands.list[index as usize].members.len());
        self.pairs.pass += 1;
        let pass = self.pairs.pass;
        while let Some(&number) = self.islands.list[index as usize].crowd.watched.get(next) {
            next += 1;
            let pair = &mut self.pairs.list[number as usize];
            let is_new = std::mem::replace(&mut pair.pass, pass) != pass
                && matches!(pair.state, State::Watched | State::Resting);
            if is_new && self.review_pair(index, number, tick) {
                self.islands.list[index as usize].crowd.watched[kept] = number;
                kept += 1;
            }
        }
        self.islands.list[index as usize].crowd.watched.truncate(kept);
        if self.islands.list[index as usize].members.len() != size || tick.lag > 0.0 {
            self.sort_mechanisms(index);
        }
    }

    /// Returns whether it is still to be watched.
    #[inline(always)]
    fn review_pair(&mut self, island: u32, index: u32, tick: Tick) -> bool {
        let (pair, left) = (&self.pairs.list[index as usize], self.end - tick.now);
        let (movers, is_resting, sides) = (pair.movers, pair.state == State::Resting, self.things.sides(pair.movers));
        let is_member = |side: &Mover| side.role == Role::Held && side.island == island;
        let (other, is_inner) = (usize::from(is_member(sides[0])), is_member(sides[0]) & is_member(sides[1]));
        let size = |index: u32| self.islands.list[index as usize].members.len();
        let may_join = match sides[other].role {
            Role::Held => size(sides[other].island) <= size(island),
            Role::Free | Role::Driven | Role::Fixed => true,
            Role::Asleep | Role::Visitor | Role::Gone => false,
        };
        if !may_join || (!is_resting && self.pairs.stays_clear(&self.things, index, self.end, NEAR)) {
            return true;
        }
        let (touch, motions) = self.pairs.update(&self.things, index, tick.now);
        let pair = &mut self.pairs.list[index as usize];
        let (weight, restitution) = (weight(sides), pair.restitution(&self.things));
        let (mut fastest, mut soonest) = (0.0, f64::INFINITY);
        for point in touch.points() {
            let speed = greater(approach(touch.normal, point.at, &motions), 0.0);
            let gap = point.gap - speed * left - weight * left * left;
            (fastest, soonest) = (if gap < 0.0 { greater(fastest, speed) } else { fastest }, lesser(soonest, gap));
        }
        if soonest > NEAR * pair.size {
            let is_calm = is_inner && !sides[0].struck && !sides[1].struck;
            (pair.state, pair.loads) = (if is_calm { State::Dropped } else { State::Watched }, Loads::default());
            pair.version += 1;
            return !is_calm;
        }
        let is_dull = restitution * fastest <= 2.0 * weight * self.dt * lossiness(restitution)
            || (restitution < DULL && sides[other].role != Role::Free)
            || self.budget == 0
            || (is_resting && restitution < LIVELY);
        if !is_dull {
            pair.state = State::Watched;
            return true;
        }
        let centres = [motions[0].pose.position, motions[1].pose.position];
        if !is_inner {
            self.take_into(island, movers[other]);
        }
        self.pack(island, index, &touch, centres, tick.now);
        false
    }

    #[inline(always)]
    fn pack(&mut self, island: u32, index: u32, touch: &Manifold, centres: [DVec2; 2], now: f64) {
        let (pair, crowd) = (&mut self.pairs.list[index as usize], &mut self.islands.list[island as usize].crowd);
        (pair.state, pair.version) = (State::Packed, pair.version + 1);
        let (sides @ [a, b], duration) = (self.things.sides(pair.movers), crowd.duration as f32);
        let is_grounded = !(a.is_pushable() & b.is_pushable());
        for (side, mover) in sides.into_iter().zip(pair.movers).filter(|_| is_grounded) {
            if side.role == Role::Driven && !crowd.driven.iter().rev().take(4).any(|&known| known == mover) {
                crowd.driven.push(mover);
            }
        }
        let (color, batch) = crowd.batch_for(a.colors | b.colors, is_grounded, self.things.ground);
        let (lane, has_two) = (batch.lanes % 4, touch.count > 1);
        let set = |values: &mut f32x4, value: f64| values.as_mut_array()[lane] = value as f32;
        let rolls = lay_out(touch, sides, centres, [true, has_two], |place, value| set(&mut batch.row.0[place], value));
        for (lever, is_used) in [true, has_two, true, rolls].into_iter().enumerate() {
            batch.row.0[IMPULSE + lever].as_mut_array()[lane] =
                if is_used { pair.loads[lever] * duration } else { 0.0 };
        }
        for (gaps, point) in batch.gaps.iter_mut().zip(&touch.points) {
            let moved = |side: usize| travel(sides[side], now).at(point.at - centres[side]);
            set(gaps, point.gap - if now > 0.0 { touch.normal.dot(moved(1) - moved(0)) } else { 0.0 });
        }
        set(&mut batch.slop, SLOP * pair.size);
        set(&mut batch.recovery, if a.placed | b.placed { 0.0 } else { FASTEST_RECOVERY * weight(sides) * self.dt });
        (batch.movers[0][lane], batch.movers[1][lane], batch.pairs[lane]) = (pair.movers[0], pair.movers[1], index);
        (batch.lanes, batch.rolls) = (lane + 1, batch.rolls | rolls);
        for mover in pair.movers {
            let mover = &mut self.things.movers[mover as usize];
            mover.colors |= if mover.is_pushable() { color } else { 0 };
        }
    }

    /// Takes a crowd's rows apart. Their pairs keep the loads, and are watched.
    #[inline(never)]
    pub(in crate::rigid) fn unpack(&mut self, index: u32) {
        let super::Island { members, crowd, .. } = &mut self.islands.list[index as usize];
        if crowd.contacts == 0 {
            return;
        }
        let rate = f32x4::splat((1.0 / crowd.duration) as f32);
        for color in set_bits(std::mem::take(&mut crowd.in_use).into()) {
            for batch in &crowd.colors[color] {
                let loads = f32x4::transpose(batch.row.impulses().map(|impulses| impulses * rate + 0.0));
                for (loads, &number) in loads.iter().zip(&batch.pairs).take(batch.lanes) {
                    let pair = &mut self.pairs.list[number as usize];
                    pair.loads[..4].copy_from_slice(loads.as_array());
                    pair.state = State::Resting;
                    crowd.watched.push(number);
                }
            }
            crowd.colors[color].clear();
        }
        members.iter().for_each(|&member| self.things.movers[member as usize].colors = 0);
        crowd.driven.clear();
        crowd.contacts = 0;
    }
}
