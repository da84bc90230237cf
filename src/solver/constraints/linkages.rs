//! Springs and rods inside the contact iteration: after each pass over the contacts, a linkage answers as one block
//! (as in Lacoursière's split solver, 2007). It has the last word, so a rod never stretches to please a contact.

use glam::DVec2;

use super::{
    group::{Belonging, Group},
    rows::GROUND,
    struts::Strut,
};
use crate::{
    collision::Path,
    links::Linkage,
    solver::{context::Context, flight::Flight},
    tuning::{
        contacts::TURNING,
        links::{MOST_ITERATIONS, SHORTEST_SHARE, STRUT_TURN},
    },
};

/// A linkage in a group. Its nodes are the bodies from `first` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Joined {
    pub index: u32,
    first: u32,
    count: u32,
}

#[inline(always)]
fn take_motion(linkage: &mut Linkage, flights: &[Flight], now: f64) {
    for node in linkage.nodes_mut() {
        let path = &flights[node.slot as usize].path;
        (node.position, node.velocity) = (path.position_at(now), path.velocity_at(now));
    }
}

impl Group {
    pub fn linked_count(&self) -> usize {
        self.linkages.iter().map(|joined| joined.count as usize).sum()
    }

    #[inline(never)]
    pub fn add_linkage(&mut self, cx: &mut Context, index: u32, belonging: Belonging) {
        let (count, size) = (cx.links.linkages()[index as usize].nodes().len() as u32, f64::from(belonging.size));
        let joined = Joined { index, first: self.members.len() as u32, count };
        let strut = (TURNING * size * size >= STRUT_TURN).then(|| self.as_strut(cx, joined)).flatten();
        for node in 0..count as usize {
            let slot = cx.links.linkages()[index as usize].nodes()[node].slot;
            self.add_body(cx, slot as usize, belonging, strut.is_none());
        }
        match strut {
            Some(strut) => {
                self.rows.add_strut(strut);
                self.struts.push(joined);
            }
            None => self.linkages.push(joined),
        }
    }

    /// The row that can stand for a linkage, if that is a lone rod which hardly turns.
    #[inline(always)]
    fn as_strut(&self, cx: &mut Context, joined: Joined) -> Option<Strut> {
        // A strut keeps no account of its impulses.
        if cx.links.has_fragile() && cx.links.begins_fragile(joined.index) {
            return None;
        }
        let linkage = cx.links.linkage_mut(joined.index);
        if cx.now > 0.0 {
            take_motion(linkage, cx.flights, cx.now);
        }
        let (nodes, axis, acceleration) = linkage.hand_over_rod(STRUT_TURN / cx.end)?;
        let bodies = nodes.map(|node| node.map_or(GROUND, |node| joined.first + node));
        Some(Strut { bodies, axis, impulse: -acceleration * self.substep })
    }

    /// Closes a linkage's last substep, and leaves its nodes where the balls are now.
    #[inline(always)]
    fn close(&self, cx: &mut Context, joined: Joined) {
        let (linkage, sums) = cx.links.linkage_with_sums(joined.index);
        take_motion(linkage, cx.flights, cx.now);
        linkage.close(self.members[joined.first as usize].weight * self.substep, sums);
    }

    /// Opens the next, of length `h`, under the contacts' last impulses.
    #[inline(always)]
    fn open(&self, cx: &mut Context, joined: Joined, h: f64) {
        self.close(cx, joined);
        let (linkage, share, mut is_pressed) = (cx.links.linkage_mut(joined.index), h / self.substep, false);
        for (node, body) in linkage.nodes_mut().iter_mut().zip(joined.first..) {
            let gain = self.rows.gain(body);
            is_pressed |= gain != DVec2::ZERO;
            node.start = node.velocity;
            node.unlinked = node.start + cx.balls.acceleration[node.slot as usize] * h + gain * share;
        }
        linkage.open(h);
        if is_pressed {
            linkage.disturb();
            // Contacts that found their push unanswered would let go of their load.
            linkage.answer();
        } else {
            linkage.solve(MOST_ITERATIONS);
        }
    }

    /// Finishes the solve, and gives the balls their paths through the substep.
    #[inline(always)]
    fn commit(&mut self, cx: &mut Context, joined: Joined, h: f64) {
        let (linkage, sums) = cx.links.linkage_with_sums(joined.index);
        linkage.commit();
        if !sums.is_empty() {
            linkage.book_substep(sums);
        }
        cx.report.tangled |= linkage.is_strained();
        let per_h = 1.0 / h;
        for (node, body) in linkage.nodes().iter().zip(joined.first..) {
            let (path, gain) = (&mut cx.flights[node.slot as usize].path, node.velocity - node.start);
            *path = Path {
                position: node.position,
                velocity: node.start,
                acceleration: gain * per_h,
                clock: cx.now,
                ..*path
            };
            let margin = self.members[body as usize].margin;
            let room = margin.radius - gain.abs().element_sum() * (0.125 * h);
            let ends = [node.position, node.position + (node.start + 0.5 * gain) * h];
            if room < 0.0 || ends.iter().any(|end| end.distance_squared(margin.centre) > room * room) {
                self.strayed.push(node.slot);
            }
        }
    }

    #[inline(never)]
    pub fn open_linkages(&self, cx: &mut Context) {
        self.linkages.iter().for_each(|&joined| self.open(cx, joined, self.substep));
    }

    /// Gives the rows the velocities that the links have found.
    #[inline(never)]
    pub fn show_linkages(&mut self, cx: &Context) {
        for joined in &self.linkages {
            for (node, body) in cx.links.linkages()[joined.index as usize].nodes().iter().zip(joined.first..) {
                self.rows.set_velocity(body, node.velocity);
            }
        }
    }

    /// Has the linkages that are `loose`, or those that are not, answer what the contacts have done to them.
    #[inline(never)]
    pub fn iterate_linkages(&mut self, cx: &mut Context, loose: bool) {
        for joined in &self.linkages {
            let (linkage, mut is_pushed) = (cx.links.linkage_mut(joined.index), false);
            if linkage.is_loose() != loose {
                continue;
            }
            for (node, body) in linkage.nodes_mut().iter_mut().zip(joined.first..) {
                let push = self.rows.added_to(body, node.velocity);
                is_pushed |= push != DVec2::ZERO;
                (node.velocity, node.unlinked) = (node.velocity + push, node.unlinked + push);
            }
            if is_pushed {
                linkage.disturb();
            }
            linkage.answer();
            for (node, body) in linkage.nodes().iter().zip(joined.first..) {
                self.rows.set_velocity(body, node.velocity);
            }
        }
    }

    #[inline(never)]
    pub fn commit_linkages(&mut self, cx: &mut Context) {
        for index in 0..self.linkages.len() {
            let joined = self.linkages[index];
            // A linked body's gain is that of its contacts alone.
            for (node, body) in cx.links.linkages()[joined.index as usize].nodes().iter().zip(joined.first..) {
                let free = node.start + cx.balls.acceleration[node.slot as usize] * self.substep;
                self.rows.set_gain(body, node.unlinked - free);
            }
            self.commit(cx, joined, self.substep);
        }
    }

    /// Takes the linkages from the `first` on, which have just joined, through what is left of the substep.
    pub fn catch_up(&mut self, cx: &mut Context, first: usize) {
        let h = self.until - cx.now;
        if h <= SHORTEST_SHARE * self.substep {
            return;
        }
        for index in first..self.linkages.len() {
            self.open(cx, self.linkages[index], h);
            self.commit(cx, self.linkages[index], h);
        }
    }

    pub fn finish_linkages(&self, cx: &mut Context) {
        for &joined in &self.linkages {
            self.close(cx, joined);
            for node in cx.links.linkages()[joined.index as usize].nodes() {
                cx.flights[node.slot as usize].path.velocity = node.velocity;
            }
            cx.links.store(joined.index);
        }
        for (number, joined) in self.struts.iter().enumerate() {
            // One that has left for another group has left its row behind, with bodies that no ball follows.
            if self.holds(&cx.flights[self.members[joined.first as usize].slot as usize], joined.first) {
                cx.links.linkage_mut(joined.index).take_back_rod(-self.rows.struts.impulse(number) / self.substep);
                cx.links.store(joined.index);
            }
        }
    }
}
