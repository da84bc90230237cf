//! The normal impulse of an impact, and how it spreads.
//!
//! A ball that is pressed on others, or held by rods, answers an impact together with them. The *assembly* grows
//! outward from the two sides, through the contacts and rods that the blow reaches. Its balls are first brought to
//! where nothing approaches anything (Gauss–Seidel), and restitution then carries that change further. With rigid
//! supports this is Newton's law; and because the change is scaled by its own energy, an elastic impact keeps the energy
//! and no impact gains any, however early the solve is cut off.

use glam::DVec2;

use super::{drift::Drift, flights::State};
use crate::{collision::Other, math::greater};

/// The balls that one impact moves at the most: enough to outweigh the one that strikes.
const MOST_MEMBERS: usize = 32;
/// The rows that one impact may solve: more for a few rows, or for rods, whose answer can be exact.
const MOST_WORK: usize = 600;
const FEW_ROWS: usize = 8;
const MOST_WORK_IF_RIGID: usize = 12_000;
/// A pass that changes no speed by more than this fraction of the approach is the last.
const SETTLED: f64 = 1e-9;
/// The member that stands for everything that cannot move.
const FIXED: usize = 0;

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
}

#[derive(Debug, Default)]
pub(super) struct Assembly {
    members: Vec<Member>,
    /// The impact's own comes first.
    rows: Vec<Row>,
    has_rods: bool,
    supports: Vec<(Other, DVec2)>,
    /// The slots whose paths the latest impact has changed.
    pub moved: Vec<usize>,
}

impl Assembly {
    fn join(&mut self, members: [usize; 2], normal: DVec2, least: f64) {
        let mass = 1.0 / (self.members[members[0]].inverse_mass + self.members[members[1]].inverse_mass);
        self.rows.push(Row { members, normal, mass, impulse: 0.0, least });
    }

    /// One pass from the far rows to the impact. Returns the largest change of speed.
    fn relax(&mut self) -> f64 {
        let mut largest = 0.0;
        for row in self.rows.iter_mut().rev() {
            let [a, b] = row.members;
            let approach = (self.members[a].velocity - self.members[b].velocity).dot(row.normal);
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

    /// How many times over to apply the change found so far. Without restitution, the least energy lies at
    /// `−v·Δ / Δ·Δ` times the change Δ, in products weighted by mass; that is 1 once the solve is complete.
    fn rebound(&self, restitution: f64) -> f64 {
        let balls = &self.members[1..];
        let anchored = self.rows.iter().any(|row| row.members.contains(&FIXED));
        // Any frame gives the same when momentum is kept, and a member's own keeps the most digits.
        let frame = if anchored { DVec2::ZERO } else { balls[0].before };
        let (along, square) = balls.iter().fold((0.0, 0.0), |(along, square), member| {
            let change = member.velocity - member.before;
            (
                along - change.dot(member.before - frame) / member.inverse_mass,
                square + change.length_squared() / member.inverse_mass,
            )
        });
        if square > 0.0 { ((1.0 + restitution) * along / square).max(1.0) } else { 1.0 }
    }
}

impl Drift<'_> {
    /// Applies the normal impulse of an impact, lists the balls that it moves, and returns it.
    #[inline]
    pub fn push_apart(&mut self, slot: usize, other: Other, normal: DVec2, restitution: f64) -> f64 {
        self.work.assembly.moved.clear();
        let supported = |slot: usize| {
            let flight = &self.work.flights[slot];
            flight.is_held() || (flight.state == State::Moving && self.arena.links.rods_at(slot).next().is_some())
        };
        if supported(slot) || other.slot().is_some_and(supported) {
            return self.push_assembly(slot, other, normal, restitution);
        }
        let velocity = |slot: usize| self.work.flights[slot].path.velocity_at(self.now);
        let approach = (velocity(slot) - other.slot().map_or(DVec2::ZERO, velocity)).dot(normal);
        let sides = other.balls_with(slot);
        self.work.assembly.moved.extend(sides.filter(|&side| self.work.flights[side].state == State::Moving));
        self.push_pair(slot, other, normal, greater(approach, 0.0), restitution)
    }

    /// Applies and returns the normal impulse between two things that nothing else holds.
    #[inline(always)]
    pub fn push_pair(&mut self, slot: usize, other: Other, normal: DVec2, approach: f64, restitution: f64) -> f64 {
        let (own, its) =
            (self.balls.inverse_mass[slot], other.slot().map_or(0.0, |other| self.balls.inverse_mass[other]));
        let impulse = (1.0 + restitution) * approach / (own + its);
        self.kick(slot, normal * (-impulse * own), 0.0);
        if let Some(second) = other.slot() {
            self.kick(second, normal * (impulse * its), 0.0);
        }
        impulse
    }

    fn push_assembly(&mut self, slot: usize, other: Other, normal: DVec2, restitution: f64) -> f64 {
        let assembly = &mut self.work.assembly;
        assembly.members.clear();
        assembly.members.push(Member { grown: true, ..Member::default() });
        assembly.rows.clear();
        assembly.has_rods = false;
        let sides = [Other::ball(slot), other].map(|side| self.member(side, true).unwrap_or(FIXED));
        self.work.assembly.join(sides, normal, 0.0);
        let approach = self.work.assembly.relax();

        let mut work = 0;
        loop {
            for index in 1..self.work.assembly.members.len() {
                let member = self.work.assembly.members[index];
                if !member.grown && member.velocity != member.before {
                    self.grow(index, restitution > 0.0);
                }
            }
            let (assembly, budget) = (&mut self.work.assembly, &mut self.solver.budget);
            let rows = assembly.rows.len();
            let purse = if assembly.has_rods { &mut budget.rods } else { &mut budget.assembly };
            (work, *purse) = (work + rows, purse.saturating_sub(rows));
            let most = match *purse {
                0 => 3 * rows,
                _ if rows <= FEW_ROWS || assembly.has_rods => MOST_WORK_IF_RIGID,
                _ => MOST_WORK,
            };
            if assembly.relax() <= SETTLED * approach || work >= most {
                break;
            }
        }

        let factor = self.work.assembly.rebound(restitution);
        for index in 1..self.work.assembly.members.len() {
            let Member { slot, before, velocity, grown, .. } = self.work.assembly.members[index];
            if grown || velocity != before || sides.contains(&index) {
                self.kick(slot, (velocity - before) * factor, 0.0);
                self.work.assembly.moved.push(slot);
            }
        }
        self.work.assembly.rows[0].impulse * factor
    }

    /// The member for `other`, which joins if it is `welcome` and there is room.
    fn member(&mut self, other: Other, welcome: bool) -> Option<usize> {
        let Some(slot) = other.slot().filter(|&slot| self.work.flights[slot].state == State::Moving) else {
            return Some(FIXED);
        };
        let members = &mut self.work.assembly.members;
        (1..members.len()).find(|&index| members[index].slot == slot).or_else(|| {
            (welcome && members.len() <= MOST_MEMBERS).then(|| {
                let velocity = self.work.flights[slot].path.velocity_at(self.now);
                let inverse_mass = self.balls.inverse_mass[slot];
                members.push(Member { slot, inverse_mass, before: velocity, velocity, grown: false });
                members.len() - 1
            })
        })
    }

    /// Adds the rows of a member that the blow has reached.
    fn grow(&mut self, index: usize, bouncing: bool) {
        let slot = self.work.assembly.members[index].slot;
        self.work.assembly.members[index].grown = true;
        let affordable = self.solver.budget.assembly > 0;
        let join = |drift: &mut Self, other, normal, least, welcome| {
            // A grown member has brought this row already.
            if let Some(member) = drift.member(other, welcome)
                && (member == FIXED || !drift.work.assembly.members[member].grown)
            {
                drift.work.assembly.join([index, member], normal, least);
            }
        };
        let links = self.arena.links;
        for (other, seams) in links.rods_at(slot) {
            let position = |slot: usize| self.work.flights[slot].path.position_at(self.now);
            if let Some(normal) = (position(other) - position(slot) + seams).try_normalize()
                && self.work.flights[other].state != State::Gone
            {
                join(self, Other::ball(other), normal, f64::NEG_INFINITY, true);
                self.work.assembly.has_rods = true;
            }
        }
        let mut supports = std::mem::take(&mut self.work.assembly.supports);
        self.supports(slot, bouncing && affordable, &mut supports);
        for (other, normal) in supports.drain(..) {
            join(self, other, normal, 0.0, affordable);
        }
        self.work.assembly.supports = supports;
    }
}
