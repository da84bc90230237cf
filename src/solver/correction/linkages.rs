//! Position correction for balls that links join.

use glam::DVec2;

use super::Correction;
use crate::{
    balls::Balls,
    collision::Circle,
    links::Linkage,
    math::clamp,
    solver::{context::Context, islands::weight},
    tuning::correction::*,
};

impl Correction {
    /// To be called for each linkage that has moved, once overlaps have been corrected.
    #[inline]
    pub fn mend_linkage(&mut self, cx: &mut Context, index: u32) {
        if cx.links.linkages()[index as usize].has_springs() {
            self.spare_springs(cx, index);
        }
        self.restore_lengths(cx, index);
        if let Some(share) = cx.links.linkages()[index as usize].unearned_stretch() {
            self.slacken(cx, index, share);
        }
    }

    /// Takes a `share` of their stretch from stiff springs.
    #[cold]
    fn slacken(&mut self, cx: &mut Context, index: u32, share: f64) {
        cx.links.linkage_mut(index).restore_lengths(share);
        for node in 0..cx.links.linkages()[index as usize].nodes().len() {
            let node = cx.links.linkages()[index as usize].nodes()[node];
            self.carry(cx, node.slot as usize, node.position);
        }
    }

    /// Brings a linkage's rods back to their lengths, as far as walls and the rods themselves allow.
    #[inline]
    fn restore_lengths(&mut self, cx: &mut Context, index: u32) {
        let linkage = cx.links.linkage_mut(index);
        let radius = cx.balls.radius[linkage.nodes()[0].slot as usize];
        let place = |linkage: &mut Linkage, balls: &Balls| {
            linkage.nodes_mut().iter_mut().for_each(|node| node.position = balls.position[node.slot as usize]);
            linkage.misfit(radius)
        };
        let Some(first) = place(linkage, cx.balls) else { return };
        linkage.nodes_mut().iter_mut().for_each(|node| node.velocity = cx.balls.velocity[node.slot as usize]);
        let (mut last, mut made, angular_momentum) = (first, -linkage.stored_energy(), linkage.angular_momentum());
        let (mut is_restored, mut lifted, mut setbacks) = (false, 0.0, 0);
        self.note_positions(linkage);
        for _ in 0..clamp(RESTORING_WORK / linkage.work(), RESTORING_ROUNDS[0], RESTORING_ROUNDS[1]) as u32 {
            cx.links.linkage_mut(index).restore_lengths(0.0);
            for node in 0..cx.links.linkages()[index as usize].nodes().len() {
                let node = cx.links.linkages()[index as usize].nodes()[node];
                let (slot, from) = (node.slot as usize, cx.balls.position[node.slot as usize]);
                self.carry(cx, slot, node.position);
                lifted -= node.mass * cx.balls.acceleration[slot].dot(cx.balls.position[slot] - from);
            }
            let linkage = cx.links.linkage_mut(index);
            let misfit = place(linkage, cx.balls).unwrap_or(0.0);
            setbacks += 1;
            if misfit < STALLED * last {
                (made, last, is_restored, setbacks) = (made + std::mem::take(&mut lifted), misfit, misfit == 0.0, 0);
                self.note_positions(linkage);
            }
            if is_restored || setbacks == MOST_SETBACKS {
                break;
            }
        }
        if setbacks > 0 {
            // Rods that cannot all be met would otherwise wander for ever.
            let linkage = cx.links.linkage_mut(index);
            linkage
                .nodes()
                .iter()
                .zip(&self.best)
                .for_each(|(node, &best)| cx.balls.position[node.slot as usize] = best);
            place(linkage, cx.balls);
        }
        if last > STRAINED * STRAINED * radius * radius && self.unshift(cx, index, last) {
            made = -cx.links.linkages()[index as usize].stored_energy();
        }
        // The solver's own error must give no energy. A greater one that can be mended is an edit, which may.
        let is_edit = is_restored && first >= MOST_SHIFT * MOST_SHIFT * radius * radius;
        let linkage = cx.links.linkage_mut(index);
        linkage.realign((!is_edit).then_some(made), angular_momentum);
        linkage.nodes().iter().for_each(|node| cx.balls.velocity[node.slot as usize] = node.velocity);
    }

    /// Puts a linkage's balls back where they landed, and returns true, if its rods had less than this `misfit` there.
    #[cold]
    fn unshift(&mut self, cx: &mut Context, index: u32, misfit: f64) -> bool {
        let linkage = cx.links.linkage_mut(index);
        self.note_positions(linkage);
        for node in linkage.nodes_mut() {
            node.position = cx.flights[node.slot as usize].path.position_at(cx.end);
        }
        let fitted_better = linkage.misfit(0.0).unwrap_or(0.0) < misfit;
        for (node, &shifted) in linkage.nodes_mut().iter_mut().zip(&self.best) {
            node.position = if fitted_better { node.position } else { shifted };
            cx.balls.position[node.slot as usize] = node.position;
        }
        linkage.misfit(0.0);
        fitted_better
    }

    #[inline(always)]
    fn note_positions(&mut self, linkage: &Linkage) {
        self.best.clear();
        self.best.extend(linkage.nodes().iter().map(|node| node.position));
    }

    /// Moves a ball to `target`, or a little towards it if a wall may be in the way.
    fn carry(&mut self, cx: &mut Context, slot: usize, target: DVec2) {
        let (from, radius) = (std::mem::replace(&mut cx.balls.position[slot], target), cx.balls.radius[slot]);
        let distance = from.distance(target);
        if distance > SLIGHT * radius {
            cx.balls.rest[slot].clear &= distance < MOST_SHIFT * radius;
            let mut is_open = true;
            cx.colliders.search(Circle { centre: from, radius: radius + distance }, |_| is_open = false);
            if !is_open {
                // It may go back to where it landed, even if that is inside a wall: rods outrank overlaps.
                self.confine(cx, slot, cx.flights[slot].path.position_at(cx.end));
            }
        }
    }

    /// Takes back as much of the balls' shifts as would strain their springs harder than their weight does: a stiff one
    /// would turn that into great speed. A free linkage moves as a whole instead.
    #[inline(never)]
    fn spare_springs(&mut self, cx: &mut Context, index: u32) {
        let (linkage, balls, dt) = (cx.links.linkage_mut(index), &*cx.balls, cx.arena.settings.dt);
        let landed = |slot: u32| cx.flights[slot as usize].path.position_at(cx.end);
        if linkage.nodes().iter().all(|node| balls.position[node.slot as usize] == landed(node.slot)) {
            return;
        }
        let (mut mass, mut moment, mut allowed) = (0.0, DVec2::ZERO, 0.0);
        self.moves.clear();
        for node in linkage.nodes() {
            let (slot, shift) = (node.slot as usize, balls.position[node.slot as usize] - landed(node.slot));
            let lift = weight(balls, slot, cx.arena.settings) + LEAST_LIFT * balls.radius[slot] / (dt * dt);
            (mass, moment) = (mass + node.mass, moment + shift * node.mass);
            allowed += node.mass * lift * shift.length();
            self.moves.push([landed(node.slot), shift]);
        }
        let whole = if linkage.is_grounded() { DVec2::ZERO } else { moment / mass };
        let place = |[landed, shift]: [DVec2; 2], share: f64| landed + whole.lerp(shift, share);
        let radius = balls.radius[linkage.nodes()[0].slot as usize];
        let mut stored = |share: f64| {
            linkage.nodes_mut().iter_mut().zip(&self.moves).for_each(|(node, &own)| node.position = place(own, share));
            if linkage.misfit(radius).is_some() {
                linkage.restore_lengths(0.0);
                linkage.misfit(radius);
            }
            linkage.stored_energy()
        };
        let before = stored(0.0);
        let share = SHARES.into_iter().find(|&share| stored(share) - before <= share * allowed).unwrap_or(0.0);
        for node in (0..self.moves.len()).filter(|_| share < 1.0) {
            let slot = cx.links.linkages()[index as usize].nodes()[node].slot as usize;
            cx.balls.position[slot] = self.moves[node][0];
            self.carry(cx, slot, place(self.moves[node], share));
        }
    }
}
