//! Finding the pairs, and keeping their events true to the movers' paths.

use wide::f64x2;

use super::{
    Rigid, Setting,
    closing::Closing,
    events::Kind,
    mover::{Leash, Mover, Part, Role, Who},
    pairs::{State, can_meet},
    things::Things,
};
use crate::{
    collision::{Circle, Kind as Collider, time_to_cover},
    geometry::{Outline, Rectangle, unturned},
    math::{greater, lesser, paired, unpaired},
    tuning::{
        broad_phase::{FEW_MOVING, TESTS, TESTS_PER_BALL},
        intervals::SAMPLE,
        rigid::{BULKY, SLOW_TURN},
    },
};

/// `retain` with no branch, which would be mispredicted.
#[inline(always)]
fn keep(pairs: &mut Vec<(u32, u32)>, is_kept: impl Fn(usize, usize) -> bool) {
    let mut kept = 0;
    for index in 0..pairs.len() {
        let pair @ (a, b) = pairs[index];
        (pairs[kept], kept) = (pair, kept + usize::from(is_kept(a as usize, b as usize)));
    }
    pairs.truncate(kept);
}

impl Rigid {
    /// The bound of a part.
    #[inline(always)]
    pub fn bound(&self, part: u32) -> Circle {
        let part = &self.things.parts[part as usize];
        self.things.movers[part.mover as usize].bound(&part.piece)
    }

    /// What the share `rank` of a sample of the listed parts stay below. None may be negative, so that they sort as their
    /// bits do.
    pub(super) fn quantile(&self, rank: f64, measure: impl Fn(u32) -> f64) -> f64 {
        let (mut sample, count) = ([0; SAMPLE], self.listed.min(SAMPLE));
        let sample = &mut sample[..count];
        (0..count).for_each(|place| {
            sample[place] = measure((place as u64 * self.listed as u64 / count as u64) as u32).to_bits()
        });
        f64::from_bits(*sample.select_nth_unstable(((count - 1) as f64 * rank) as usize).1)
    }

    /// Gives every mover so far its leash, and lists its parts in the grid. `ball` is the radius of a typical ball.
    pub(super) fn list_parts(&mut self, ball: f64) {
        if self.listed == 0 {
            return;
        }
        let typical = lesser(self.quantile(0.5, |part| self.things.parts[part as usize].piece.reach), ball);
        let (mut low, mut high) = (f64x2::splat(f64::MAX), f64x2::splat(f64::MIN));
        let Self { things: Things { movers, parts, .. }, listed, outlines, bounds, kin, seekers, end, .. } = self;
        outlines.clear();
        bounds.clear();
        kin.clear();
        seekers.clear();
        for (index, Part { piece, mover: own }) in (0..).zip(&parts[..*listed]) {
            let mover = &mut movers[*own as usize];
            if index == mover.parts.start {
                // A leash that bounds its turning too lets its neighbours be tested against its outline.
                if (mover.reach > BULKY * typical) | (mover.motion.speed.spin.abs() * *end < SLOW_TURN) {
                    mover.leash.arm = mover.arm;
                }
                mover.leash_along(mover.motion, *end);
            }
            let Leash { pose, arm, slack } = mover.leash;
            let round = if arm < mover.arm { f64::INFINITY } else { piece.round + slack };
            let outline = Rectangle { round, ..piece.rectangle(pose.position, pose.turn) };
            let bound = Circle { centre: outline.centre, radius: piece.reach + slack };
            (low, high) =
                (low.fast_min(paired(bound.centre) - bound.radius), high.fast_max(paired(bound.centre) + bound.radius));
            outlines.push(outline);
            bounds.push(bound);
            kin.push([*own, mover.partners[0], mover.partners[1]]);
            if !matches!(mover.role, Role::Asleep | Role::Fixed) {
                seekers.push(index);
            }
        }
        self.extent = [unpaired(low), unpaired(high)];
        let [narrow, wide] = [0.25, 0.95].map(|rank| self.quantile(rank, |part| self.bounds[part as usize].radius));
        self.grid.begin(0..self.listed, lesser(1.12 * wide, 4.0 * narrow), unpaired(high - low), self.period);
        self.grid.allowance = TESTS + TESTS_PER_BALL * self.listed;
        self.bounds.iter().enumerate().for_each(|(index, &bound)| self.grid.stage(index, bound));
        self.grid.sort();
    }

    /// Pairs the listed parts with each other, and with walls and edges.
    #[inline(never)]
    pub(super) fn pair_listed(&mut self, setting: &mut Setting) {
        if self.listed == 0 {
            return;
        }
        let (mut near, seekers) = (std::mem::take(&mut self.near), std::mem::take(&mut self.seekers));
        let are_few = seekers.len() * FEW_MOVING < self.listed;
        if !are_few && self.grid.may_sweep() {
            let mut few = Vec::new();
            let toll = self.grid.sweep(0..self.grid.rows(), &mut few, &mut |few| near.append(few));
            self.grid.charge(toll);
        }
        self.grid.find_pairs(are_few.then_some(&seekers), &mut near);
        if !self.ties.list.is_empty() {
            keep(&mut near, |a, b| {
                let ([_, first, second], [other, ..]) = (self.kin[a], self.kin[b]);
                (first != other) & (second != other)
            });
        }
        self.sift(&mut near);
        near.drain(..).for_each(|(a, b)| self.introduce_new([a.min(b), a.max(b)]));
        if setting.settings.bounds.is_some() || !setting.walls.is_empty() {
            seekers.iter().for_each(|&part| self.pair_with_scenery(setting, part));
        }
        (self.near, self.seekers) = (near, seekers);
    }

    /// Keeps those pairs of listed parts whose outlines can meet.
    #[inline(never)]
    fn sift(&self, near: &mut Vec<(u32, u32)>) {
        keep(near, |a, b| {
            let (own, mut its) = (&self.outlines[a], self.outlines[b]);
            if self.period.wraps() {
                its.centre -= self.period.laps(its.centre - own.centre);
            }
            own.least_gap(&its) <= 0.0
        });
    }

    fn pair_with_scenery(&mut self, setting: &mut Setting, part: u32) {
        if self.things.movers[self.things.parts[part as usize].mover as usize].is_pushable() {
            setting.colliders.search(self.bound(part), |other| self.others.push(other));
        }
        while let Some(other) = self.others.pop() {
            let who = match other.kind() {
                Collider::Wall(index) => Who::Wall(index as u32),
                Collider::Edge(side) | Collider::Ball(side) => Who::Edge(side as u32),
            };
            if let Some(mover) = self.find(setting, who) {
                self.introduce([part, self.things.movers[mover as usize].parts.start]);
            }
        }
    }

    /// Gives a mover that has strayed a new leash, and has it look for its neighbours, but for balls.
    pub(super) fn search(&mut self, setting: &mut Setting, mover: u32) {
        self.things.movers[mover as usize].renew_leash(self.now, self.end);
        let mut sighted = std::mem::take(&mut self.sighted);
        for part in self.things.movers[mover as usize].parts.clone() {
            let bound = self.bound(part);
            if (part as usize) < self.listed {
                self.grid.replace(part as usize, bound, &mut sighted);
                self.extent =
                    [self.extent[0].min(bound.centre - bound.radius), self.extent[1].max(bound.centre + bound.radius)];
            } else {
                self.find_parts(bound, &mut sighted);
            }
            sighted.drain(..).for_each(|other| self.introduce([part.min(other), part.max(other)]));
            self.pair_with_scenery(setting, part);
        }
        self.sighted = sighted;
    }

    /// Adds to `found` the listed parts that may reach into the bound of a ball.
    #[inline(always)]
    pub fn find_parts(&mut self, bound: Circle, found: &mut Vec<u32>) {
        let [low, high] = self.extent;
        let is_near = ((bound.centre + bound.radius).cmpge(low) & (bound.centre - bound.radius).cmple(high)).all();
        if self.listed > 0 && (is_near || self.period.wraps()) {
            self.grid.find(self.listed, bound, found);
        }
    }

    /// False only if a part cannot reach into `circle` while it keeps to its leash.
    #[inline(always)]
    pub fn may_reach(&self, part: u32, circle: Circle) -> bool {
        let part = &self.things.parts[part as usize];
        let mover = &self.things.movers[part.mover as usize];
        if part.piece.reach < BULKY * circle.radius || (mover.leash.arm < mover.arm && mover.role != Role::Fixed) {
            return true;
        }
        let (pose, middle) = (mover.leash.pose, mover.bound(&part.piece).centre);
        let centre = unturned(pose.turn, middle + self.period.shortest(circle.centre - middle) - pose.position);
        part.piece.figure(&self.things.corners).nearest(centre).distance
            <= circle.radius + part.piece.round + mover.leash.slack
    }

    /// Takes note of two parts whose bounds overlap.
    pub(super) fn introduce(&mut self, parts: [u32; 2]) {
        self.note(parts, false);
    }

    /// The same, for two that cannot have met in this interval.
    fn introduce_new(&mut self, parts: [u32; 2]) {
        self.note(parts, true);
    }

    #[inline(never)]
    fn note(&mut self, parts: [u32; 2], is_new: bool) {
        let (own, its) = (&self.things.parts[parts[0] as usize], &self.things.parts[parts[1] as usize]);
        let (movers, pieces) = ([own.mover, its.mover], [&own.piece, &its.piece]);
        if own.mover == its.mover || !can_meet(self.things.sides(movers)) || self.ties.keeps_apart(&self.things, movers)
        {
            return;
        }
        // A visitor has no leash here, and has been tested by its own bound.
        if (own.piece.reach > BULKY * its.piece.reach) | (its.piece.reach > BULKY * own.piece.reach) {
            let [large, small] = if own.piece.reach > its.piece.reach { parts } else { [parts[1], parts[0]] };
            if self.things.sides(movers).iter().all(|side| side.role != Role::Visitor)
                && !self.may_reach(large, self.bound(small))
            {
                return;
            }
        }
        let corners = pieces[0].count.max(pieces[1].count) as u8;
        let has_arc = pieces.iter().any(|piece| matches!(piece.outline, Outline::Arc { .. }));
        for feature in 0..if has_arc && corners > 1 { corners + 1 } else { 1 } {
            let known = if is_new { None } else { self.pairs.find(&self.things, parts, feature) };
            if known.is_some_and(|index| self.pairs.list[index as usize].state != State::Dropped) {
                continue;
            }
            let index = match known {
                Some(index) => index,
                None => self.pairs.add(&mut self.things, parts, movers, feature),
            };
            if self.has_started {
                self.pairs.list[index as usize].state = State::Watched;
                self.tell_crowds(index);
                self.predict(index);
            }
        }
    }

    /// Until when a mover's path holds.
    #[inline(always)]
    fn horizon(&self, index: u32) -> f64 {
        let mover = &self.things.movers[index as usize];
        match mover.role {
            Role::Held => self.islands.list[mover.island as usize].until,
            Role::Driven => mover.solved_at,
            _ => self.end,
        }
    }

    #[inline(always)]
    pub(super) fn predict(&mut self, index: u32) {
        self.predict_from(index, self.now);
    }

    /// Queues a pair's next event, if it has one from `start` on while the paths of its sides hold.
    #[inline(never)]
    pub(super) fn predict_from(&mut self, index: u32, start: f64) {
        let pair = &mut self.pairs.list[index as usize];
        pair.version += 1;
        let (movers, state, wanted, version) = (pair.movers, pair.state, pair.wanted, pair.version);
        let (sides @ [a, b], is_loaded) = (self.things.sides(movers), pair.is_loaded());
        // A ball that is not yet born has its clock at its birth.
        let (start, end) = (
            greater(start, greater(a.motion.clock, b.motion.clock)),
            lesser(self.horizon(movers[0]), self.horizon(movers[1])),
        );
        if start >= end || !can_meet(sides) {
            return;
        }
        // What has been jolted could be through a wall before its row has a turn.
        let is_racing = |own: &Mover, its: &Mover| own.struck && !its.is_pushable();
        let state = if state == State::Packed && !is_loaded && (is_racing(a, b) || is_racing(b, a)) {
            State::Watched
        } else {
            state
        };
        let time = match state {
            State::Watched if self.pairs.stays_clear(&self.things, index, end, 0.0) => None,
            State::Watched if self.pairs.least_gap(&self.things, index, start, end) > 0.0 => None,
            State::Watched => self.pairs.time_of_impact(&self.things, index, start, end),
            // One corner rests, and the other comes down.
            State::Resting if wanted != [true; 2] => {
                let (touch, motions) = self.pairs.update(&self.things, index, start);
                touch.points().iter().zip(wanted).find(|(_, wanted)| !wanted).and_then(|(point, _)| {
                    let Closing { speed, pressing } = Closing::at(&touch, point, &motions);
                    Some(start + time_to_cover(greater(point.gap, 0.0), speed, pressing)?).filter(|&time| time <= end)
                })
            }
            _ => None,
        };
        if let Some(time) = time {
            self.events.push(time, Kind::Touch, index, version);
        }
    }

    /// Predicts the events of the movers whose paths have changed.
    pub(super) fn renew_changed(&mut self) {
        let mut found = std::mem::take(&mut self.found);
        self.pairs.pass += 1;
        while let Some(index) = self.changed.pop() {
            let mover = &self.things.movers[index as usize];
            if mover.role != Role::Visitor && !mover.is_leashed(self.horizon(index)) {
                self.strayed.push(index);
            }
            self.pairs.gather(&self.things, index, &mut found);
        }
        found.drain(..).for_each(|pair| self.predict(pair));
        self.found = found;
    }
}
