//! Keeps the pairs, and their events, true to the movers' paths.

use super::{
    Rigid, Setting,
    closing::Closing,
    events::Kind,
    mover::{Mover, Role, Who},
    pairs::{State, can_meet},
};
use crate::{
    collision::{Circle, Kind as Collider, time_to_cover},
    geometry::{Outline, unturned},
    math::{greater, lesser},
    tuning::rigid::BULKY,
};

impl Rigid {
    /// The bound of a part.
    #[inline(always)]
    pub fn bound(&self, part: u32) -> Circle {
        let part = &self.things.parts[part as usize];
        self.things.movers[part.mover as usize].bound(&part.piece)
    }

    pub(super) fn pair_with_scenery(&mut self, setting: &mut Setting, part: u32) {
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

    /// How many pairs two parts whose bounds overlap are to have, each for a feature of its own.
    #[inline(always)]
    pub(super) fn features(&self, parts: [u32; 2]) -> u8 {
        let (own, its) = (&self.things.parts[parts[0] as usize], &self.things.parts[parts[1] as usize]);
        let (movers, pieces) = ([own.mover, its.mover], [&own.piece, &its.piece]);
        if own.mover == its.mover || !can_meet(self.things.sides(movers)) || self.ties.keeps_apart(&self.things, movers)
        {
            return 0;
        }
        // A visitor has no leash here, and has been tested by its own bound.
        if (own.piece.reach > BULKY * its.piece.reach) | (its.piece.reach > BULKY * own.piece.reach) {
            let [large, small] = if own.piece.reach > its.piece.reach { parts } else { [parts[1], parts[0]] };
            if self.things.sides(movers).iter().all(|side| side.role != Role::Visitor)
                && !self.may_reach(large, self.bound(small))
            {
                return 0;
            }
        }
        let corners = pieces[0].count.max(pieces[1].count) as u8;
        let has_arc = pieces.iter().any(|piece| matches!(piece.outline, Outline::Arc { .. }));
        if has_arc && corners > 1 { corners + 1 } else { 1 }
    }

    /// Takes note of two parts whose bounds overlap.
    #[inline(never)]
    pub(super) fn introduce(&mut self, parts: [u32; 2]) {
        let movers = parts.map(|part| self.things.parts[part as usize].mover);
        for feature in 0..self.features(parts) {
            let known = self.pairs.find(&self.things, parts, feature);
            if known.is_some_and(|index| self.pairs.list[index as usize].state != State::Dropped) {
                continue;
            }
            let index = match known {
                Some(index) => index,
                None => self.pairs.add(&self.things, parts, movers, feature),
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
            self.pairs.gather(index, &mut found);
        }
        found.drain(..).for_each(|pair| self.predict(pair));
        self.found = found;
    }
}
