//! Which of a crowd's pairs get a row.

use glam::DVec2;

use super::Tick;
use crate::{
    collision::lossiness,
    geometry::Manifold,
    lots::Lots,
    math::{greater, lesser},
    rigid::{
        Rigid,
        closing::{Closing, approach},
        mover::{Mover, Role},
        pairs::{State, weight},
        row::{MASS, ROLLING, Row},
    },
    tuning::rigid::{DULL, FASTEST_RECOVERY, FEWEST_TILED, LIVELY, LOT_MOVERS, NEAR, SLOP},
};

/// Whether two things of a crowd meet at this `speed` with no bounce to speak of. `fall` is what their weight gives in a step.
#[inline(always)]
pub(super) fn is_gentle(restitution: f64, is_resting: bool, speed: f64, fall: f64) -> bool {
    (is_resting && restitution < LIVELY) || restitution * speed <= 2.0 * fall * lossiness(restitution)
}

impl Rigid {
    /// Has a crowd look again at the pairs of one of its members.
    pub(in crate::rigid) fn list_pairs(&mut self, member: u32) {
        let crowd = &mut self.islands.list[self.things.movers[member as usize].island as usize].crowd;
        let known = crowd.watched.len();
        self.pairs.pass += 1;
        self.pairs.gather(member, &mut crowd.watched);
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
    pub(super) fn review_crowd(&mut self, index: u32, tick: Tick) {
        self.cut_into_lots(index);
        if tick.now == 0.0 && self.islands.list[index as usize].crowd.watched.len() >= FEWEST_TILED {
            self.review_tiles(index);
        }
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

    /// Chooses the lots of a crowd, unless it has rows already.
    fn cut_into_lots(&mut self, index: u32) {
        let super::Island { members, crowd, .. } = &mut self.islands.list[index as usize];
        if crowd.contacts() == 0 {
            let span = |place: usize| {
                let [a, b] = self.pairs.list[crowd.watched[place] as usize].movers;
                a.abs_diff(b) as usize
            };
            let count = Lots::wanted(members.len(), LOT_MOVERS, crowd.watched.len(), &span);
            let highest = if count > 0 { members.iter().max() } else { None };
            crowd.cut_into(Lots::new(count, highest.map_or(0, |&member| member as usize + 1)));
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
        // After the last kick nothing moves, so what bears no load needs no row.
        let is_idle = left == 0.0 && !pair.is_loaded();
        if !may_join || is_idle || (!is_resting && self.pairs.stays_clear(&self.things, index, self.end, NEAR)) {
            return true;
        }
        let (weight, near) = (weight(sides), NEAR * pair.size);
        let (fall, is_calm) = (weight * left * left, is_inner && !sides[0].struck && !sides[1].struck);
        if !is_resting && self.pairs.least_gap(&self.things, index, tick.now, self.end) - fall > near {
            return self.pairs.list[index as usize].part(is_calm);
        }
        let (touch, motions) = self.pairs.update(&self.things, index, tick.now);
        let pair = &mut self.pairs.list[index as usize];
        let (restitution, mut fastest, mut soonest) = (pair.restitution(&self.things), 0.0, f64::INFINITY);
        for point in touch.points() {
            let speed = greater(approach(touch.normal, point.at, &motions), 0.0);
            let gap = point.gap - speed * left - fall;
            (fastest, soonest) = (if gap < 0.0 { greater(fastest, speed) } else { fastest }, lesser(soonest, gap));
        }
        if soonest > near {
            return pair.part(is_calm);
        }
        let (pair, is_pile) = (&self.pairs.list[index as usize], restitution < DULL && sides[other].role != Role::Free);
        let bumps = self.bump(pair) > 0.0 && self.is_sudden(pair, Closing { speed: fastest, pressing: 0.0 }, 0.0);
        if bumps || !(is_pile || self.budget == 0 || is_gentle(restitution, is_resting, fastest, weight * self.dt)) {
            self.pairs.list[index as usize].state = State::Watched;
            return true;
        }
        let centres = [motions[0].pose.position, motions[1].pose.position];
        if !is_inner {
            self.take_into(island, movers[other]);
        }
        self.pack(island, index, &touch, centres, tick);
        false
    }

    #[inline(always)]
    fn pack(&mut self, island: u32, index: u32, touch: &Manifold, centres: [DVec2; 2], tick: Tick) {
        let (sides, now) = (self.things.sides(self.pairs.list[index as usize].movers), tick.now);
        let mut row = Row::new(touch, sides, centres, [true, touch.count > 1]);
        if self.things.holding.is_in_use() {
            self.hold(index, &mut row, tick, true);
        }
        let (pair, crowd) = (&mut self.pairs.list[index as usize], &mut self.islands.list[island as usize].crowd);
        let sides @ [a, b] = self.things.sides(pair.movers);
        for (side, mover) in sides.into_iter().zip(pair.movers) {
            if side.role == Role::Driven && !crowd.driven.iter().rev().take(4).any(|&known| known == mover) {
                crowd.driven.push(mover);
            }
        }
        row.load(pair.loads, crowd.duration);
        let gap = |point: usize| {
            let moved = |side: usize| sides[side].travel(now).at(touch.points[point].at - centres[side]);
            touch.points[point].gap - if now > 0.0 { touch.normal.dot(moved(1) - moved(0)) } else { 0.0 }
        };
        let recovery = if a.placed | b.placed { 0.0 } else { FASTEST_RECOVERY * weight(sides) * self.dt };
        let rest = [gap(0), gap(1), SLOP * pair.size, recovery];
        let (lanes, lane) = crowd.seat(&mut self.things.movers, &mut self.pairs, index, row.0[MASS + ROLLING] > 0.0);
        let (first, last) = lanes.numbers().split_at_mut(row.0.len());
        first.iter_mut().zip(&row.0).for_each(|(numbers, &value)| numbers[lane % 4] = value as f32);
        last.iter_mut().zip(rest).for_each(|(numbers, value)| numbers[lane % 4] = value as f32);
    }

    /// Takes a crowd's rows apart. Their pairs keep the loads, and are watched.
    #[inline(never)]
    pub(in crate::rigid) fn unpack(&mut self, index: u32) {
        let crowd = &mut self.islands.list[index as usize].crowd;
        if crowd.contacts() > 0 {
            crowd.unseat(&mut self.pairs);
            self.each_member(index, |member| member.mover.colors = 0);
        }
    }
}
