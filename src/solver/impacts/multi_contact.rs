//! A multi-contact impact: the normal impulse of a blow, and how it spreads.
//!
//! A ball that bears on others, or is held by rods, answers an impact together with them. The set of those that take
//! part grows outward from the two sides, through the contacts and rods that the blow reaches. They are first brought to
//! where nothing approaches anything (Gauss–Seidel), and restitution then carries that change further. With rigid
//! supports this is Newton's law; and because the change is scaled by its own energy, an elastic impact keeps the energy
//! and no impact gains any, however early the solve is cut off.

use glam::DVec2;

use super::strike::push_pair;
use crate::{
    collision::{Other, lossiness},
    math::{greater, lesser},
    rigid::Manner,
    solver::{constraints::Bodies, context::Context, flight::State},
    tuning::impacts::{DULL_PRICE, FEW_ROWS, MOST_MEMBERS, MOST_WORK, MOST_WORK_IF_RIGID, SETTLED},
};

/// The member that stands for everything that cannot move.
const FIXED: usize = 0;

/// Two sides part at `restitution` times their speed of approach, and at `bump` more.
#[derive(Clone, Copy)]
pub(super) struct Rebound {
    pub restitution: f64,
    pub bump: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    slot: usize,
    inverse_mass: f64,
    before: DVec2,
    velocity: DVec2,
    /// Whether its own contacts and rods are among the rows.
    grown: bool,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    members: [usize; 2],
    normal: DVec2,
    mass: f64,
    impulse: f64,
    /// Zero for a contact, and minus infinity for a rod, which can pull.
    least: f64,
    /// The speed of approach that it leaves: zero, but for a stiff spring, which goes on ringing as it was, and for a
    /// bumper.
    ringing: f64,
    /// What its second member stands for.
    other: Other,
}

#[derive(Debug, Default)]
pub(in crate::solver) struct MultiContact {
    members: Vec<Member>,
    /// The impact's own comes first.
    rows: Vec<Row>,
    has_rods: bool,
    /// Whether anything fixed takes part.
    anchored: bool,
    /// The linkages that have more balls than there was room for.
    cut_short: Vec<u32>,
    supports: Vec<(Other, DVec2)>,
    /// The slots whose paths the latest impact has changed.
    pub moved: Vec<usize>,
}

impl MultiContact {
    fn join(&mut self, members: [usize; 2], other: Other, normal: DVec2, least: f64) {
        let mass = 1.0 / (self.members[members[0]].inverse_mass + self.members[members[1]].inverse_mass);
        self.anchored |= members.contains(&FIXED);
        self.rows.push(Row { members, normal, mass, impulse: 0.0, least, ringing: 0.0, other });
    }

    /// One iteration from the far rows to the impact. Returns the largest change of speed.
    fn relax(&mut self) -> f64 {
        let mut largest = 0.0;
        for row in self.rows.iter_mut().rev() {
            let [a, b] = row.members;
            let approach = (self.members[a].velocity - self.members[b].velocity).dot(row.normal) - row.ringing;
            let wanted = row.impulse + approach * row.mass;
            let change = if wanted > row.least { wanted } else { row.least } - row.impulse;
            row.impulse += change;
            for (member, change) in [(a, -change), (b, change)] {
                let member = &mut self.members[member];
                member.velocity += row.normal * (change * member.inverse_mass);
            }
            if change.abs() > largest * row.mass {
                largest = change.abs() / row.mass;
            }
        }
        largest
    }

    /// Where it is a spring's ringing that brings two things together, to keep that up would add energy. Returns
    /// whether the ringing had to go.
    fn stop_ringing(&mut self) -> bool {
        let must_stop = self.rows.iter().any(|row| row.ringing != 0.0) && self.least_energy() < 0.9;
        self.rows.iter_mut().filter(|_| must_stop).for_each(|row| row.ringing = 0.0);
        must_stop
    }

    /// How many times the change Δ found so far leaves the least energy: `−v·Δ / Δ·Δ`, in products weighted by mass.
    /// That is 1 once the solve is complete.
    fn least_energy(&self) -> f64 {
        let balls = &self.members[1..];
        // Any frame gives the same when momentum is kept, and a member's own keeps the most digits.
        let frame = if self.anchored { DVec2::ZERO } else { balls[0].before };
        let (along, square) = balls.iter().fold((0.0, 0.0), |(along, square), member| {
            let change = member.velocity - member.before;
            (
                along - change.dot(member.before - frame) / member.inverse_mass,
                square + change.length_squared() / member.inverse_mass,
            )
        });
        if square > 0.0 { along / square } else { 1.0 }
    }

    /// Applies the normal impulse of an impact, lists the balls that it moves, and returns it.
    #[inline]
    pub(super) fn push_apart(
        &mut self,
        cx: &mut Context,
        bodies: &mut Bodies,
        (slot, other): (usize, Other),
        normal: DVec2,
        rebound @ Rebound { restitution, bump }: Rebound,
    ) -> f64 {
        self.moved.clear();
        if other.balls_with(slot).any(|side| cx.flights[side].is_body()) {
            return self.spread(cx, bodies, (slot, other), normal, rebound);
        }
        let velocity = |slot: usize| cx.flights[slot].path.velocity_at(cx.now);
        let approach = (velocity(slot) - other.slot().map_or(DVec2::ZERO, velocity)).dot(normal);
        self.moved.extend(other.balls_with(slot).filter(|&side| cx.is_moving(side)));
        // A bump asks for the impulse of a faster approach.
        push_pair(cx, bodies, (slot, other), normal, greater(approach, 0.0) + bump / (1.0 + restitution), restitution)
    }

    fn spread(
        &mut self,
        cx: &mut Context,
        bodies: &mut Bodies,
        (slot, other): (usize, Other),
        normal: DVec2,
        Rebound { restitution, bump }: Rebound,
    ) -> f64 {
        self.members.clear();
        self.members.push(Member { grown: true, ..Member::default() });
        self.rows.clear();
        // A blow that reaches further than any before then seldom allocates.
        self.members.reserve(MOST_MEMBERS);
        self.rows.reserve(2 * MOST_MEMBERS);
        self.moved.reserve(MOST_MEMBERS);
        (self.has_rods, self.anchored) = (false, false);
        self.cut_short.clear();
        let sides = [Other::ball(slot), other].map(|side| self.member(cx, side, true).unwrap_or(FIXED));
        self.join(sides, other, normal, 0.0);
        // A bumper adds energy, so its speed of parting is solved for directly.
        let is_bump = bump > 0.0;
        if is_bump {
            let approach = (self.members[sides[0]].before - self.members[sides[1]].before).dot(normal);
            self.rows[0].ringing = -restitution * greater(approach, 0.0) - bump;
        }
        let approach = self.relax();

        // The larger island pays.
        let payer = *cx
            .sides(slot, other)
            .into_iter()
            .max_by_key(|side| bodies.member(side).belonging.size)
            .expect("two sides");
        let (mut work, mut left) = (0, *bodies.spreading(&payer));
        let is_affordable = left > 0;
        let is_dull_pile = lossiness(restitution) == 1.0 && bodies.member(&payer).weight > 0.0;
        let price = if is_dull_pile { DULL_PRICE } else { 1 };
        loop {
            for index in 1..self.members.len() {
                let member = self.members[index];
                if !member.grown && member.velocity != member.before {
                    self.grow(cx, bodies, index, restitution + bump > 0.0, left > 0);
                }
            }
            let rows = self.rows.len();
            (work, left) = (work + rows, left.saturating_sub(if rows > FEW_ROWS { price * rows } else { rows }));
            let most = match left {
                _ if !self.cut_short.is_empty() => 0,
                0 => 3 * rows,
                _ if rows <= FEW_ROWS || self.has_rods => MOST_WORK_IF_RIGID,
                _ => MOST_WORK,
            };
            if (self.relax() <= SETTLED * approach || work >= most) && (is_bump || !self.stop_ringing()) {
                break;
            }
        }

        self.cut_short.retain(|_| is_affordable);
        for place in (0..self.cut_short.len()).rev() {
            left = left.saturating_sub(self.reach_through(cx, self.cut_short[place]));
        }
        *bodies.spreading(&payer) = left;
        // Twice the change that leaves the least energy leaves what there was.
        let least = self.least_energy();
        let factor =
            if is_bump { 1.0 } else { greater(lesser(greater((1.0 + restitution) * least, 1.0), 2.0 * least), 0.0) };
        for (index, &Member { slot, before, velocity, grown, .. }) in self.members.iter().enumerate().skip(1) {
            if grown || velocity != before || sides.contains(&index) {
                bodies.kick(cx, slot, (velocity - before) * factor, 0.0);
                self.moved.push(slot);
            }
        }
        if cx.report.ledger.is_open {
            self.book(cx, sides, factor);
        }
        if cx.links.has_fragile() {
            self.book_links(cx, factor);
        }
        self.rows[0].impulse * factor
    }

    /// Books what the impact has asked of the links.
    #[cold]
    fn book_links(&self, cx: &mut Context, factor: f64) {
        for row in self.rows.iter().filter(|row| row.least < 0.0) {
            if let Some(second) = row.other.slot() {
                cx.links.book_blow(self.members[row.members[0]].slot, second, row.normal * (-row.impulse * factor));
            }
        }
        for &index in &self.cut_short {
            let (linkage, sums) = cx.links.linkage_with_sums(index);
            linkage.book_passed_on(factor, sums);
        }
    }

    /// Books what the impact has done beyond its own two `sides`.
    #[cold]
    fn book(&self, cx: &mut Context, sides: [usize; 2], factor: f64) {
        for row in self.rows[1..].iter().filter(|row| row.least == 0.0 && row.impulse > 0.0) {
            let (slot, impulse) = (self.members[row.members[0]].slot, DVec2::X * (row.impulse * factor));
            cx.book(slot, row.other, row.normal, impulse, Manner::Load(0.0));
        }
        for (_, member) in self.members.iter().enumerate().skip(1).filter(|(index, _)| !sides.contains(index)) {
            cx.book_jolt(member.slot, member.before);
        }
    }

    /// Spreads the change in some of a linkage's balls over all of them, and returns how many those are. The rebound
    /// then makes up for the mass that this adds.
    #[cold]
    fn reach_through(&mut self, cx: &mut Context, index: u32) -> usize {
        let (known, members) = (self.members.len().min(MOST_MEMBERS + 1), &mut self.members);
        let mut jolts = [(usize::MAX, DVec2::ZERO); MOST_MEMBERS + 1];
        (1..known)
            .for_each(|index| jolts[index] = (members[index].slot, members[index].velocity - members[index].before));
        let find = |slot: usize| jolts[..known].iter().position(|&(member, _)| member == slot);
        let linkage = cx.links.linkage_mut(index);
        self.anchored |= linkage.is_grounded();
        let count = linkage.nodes().len();
        for (slot, change) in linkage.pass_on(|slot| jolts[find(slot).unwrap_or(FIXED)].1).into_iter().flatten() {
            let before = cx.flights[slot].path.velocity_at(cx.now);
            let inverse_mass = cx.balls.inverse_mass[slot];
            let member = Member { slot, inverse_mass, before, velocity: before + change, grown: false };
            match find(slot) {
                Some(index) => members[index] = member,
                None => members.push(member),
            }
        }
        count
    }

    /// The member for `other`, which joins if it is `welcome` and there is room.
    fn member(&mut self, cx: &Context, other: Other, welcome: bool) -> Option<usize> {
        let Some(slot) = other.slot().filter(|&slot| cx.is_moving(slot)) else { return Some(FIXED) };
        let members = &mut self.members;
        (1..members.len()).find(|&index| members[index].slot == slot).or_else(|| {
            (welcome && members.len() <= MOST_MEMBERS).then(|| {
                let (velocity, inverse_mass) = (cx.flights[slot].path.velocity_at(cx.now), cx.balls.inverse_mass[slot]);
                members.push(Member { slot, inverse_mass, before: velocity, velocity, grown: false });
                members.len() - 1
            })
        })
    }

    /// Adds the rows of a member that the blow has reached. Its supports join only if that is `affordable`.
    fn grow(&mut self, cx: &Context, bodies: &mut Bodies, index: usize, bouncing: bool, affordable: bool) {
        let slot = self.members[index].slot;
        self.members[index].grown = true;
        let join = |this: &mut Self, other, normal, least, welcome| {
            // A grown member has brought this row already.
            let member = this.member(cx, other, welcome);
            if let Some(member) = member.filter(|&member| member == FIXED || !this.members[member].grown) {
                this.join([index, member], other, normal, least);
            }
            member.is_some()
        };
        for (other, seams, is_rod) in cx.links.rigid_at(slot, cx.balls) {
            let position = |slot: usize| cx.flights[slot].path.position_at(cx.now);
            if let Some(normal) = (position(other) - position(slot) + seams).try_normalize()
                && cx.flights[other].state != State::Gone
            {
                let known = self.rows.len();
                let has_room = join(self, Other::ball(other), normal, f64::NEG_INFINITY, true);
                if let Some(row) = self.rows.get_mut(known).filter(|_| !is_rod) {
                    row.ringing = (self.members[index].before - self.members[row.members[1]].before).dot(normal);
                }
                let linkage = cx.links.linkage_at(slot).filter(|index| !has_room && !self.cut_short.contains(index));
                self.cut_short.extend(linkage);
                self.has_rods = true;
            }
        }
        let mut supports = std::mem::take(&mut self.supports);
        bodies.supports(cx, slot, bouncing && affordable, &mut supports);
        for (other, normal) in supports.drain(..) {
            join(self, other, normal, 0.0, affordable);
        }
        self.supports = supports;
    }
}
