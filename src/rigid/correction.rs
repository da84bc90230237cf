//! Position correction: moves overlapping things apart, and gives no speed.

use super::{
    Rigid,
    motion::Speed,
    mover::Working,
    pairs::{State, measure, weight},
    row::{Contact, LEAST, Row},
};
use crate::{
    geometry::Outline,
    math::{greater, lesser},
    tuning::{
        correction::RETURN,
        rigid::{CORRECTION_ROUNDS, MOST_SHIFT, SHALLOW, SHALLOW_IN_CROWD},
    },
};

impl Rigid {
    /// Once every mover is at the end of its path.
    #[inline(never)]
    pub(super) fn correct(&mut self) {
        let mut overlaps = std::mem::take(&mut self.found);
        self.pairs.pass += 1;
        for index in 0..self.pairs.list.len() {
            let pair = &self.pairs.list[index];
            if pair.depth == 0 {
                continue;
            }
            let sides @ [a, b] = self.things.sides(pair.movers);
            let is_in_crowd =
                || pair.movers.iter().any(|&side| self.island_of(side).is_some_and(|island| island.is_crowd));
            let is_borne =
                pair.state != State::Watched && weight(sides) > 0.0 && !(a.placed | b.placed) && is_in_crowd();
            if !is_borne || f64::from(pair.depth) > 255.0 * SHALLOW_IN_CROWD {
                self.pairs.list[index].pass = self.pairs.pass;
                overlaps.push(index as u32);
            }
        }
        // What is moved must not be moved into something fixed, which therefore has the last word.
        let count = overlaps.len();
        for place in 0..count {
            for mover in self.pairs.list[overlaps[place] as usize].movers {
                if self.things.movers[mover as usize].is_awake() {
                    self.pairs.gather(&self.things, mover, &mut overlaps);
                }
            }
        }
        for _ in 0..CORRECTION_ROUNDS {
            for (place, &index) in overlaps.iter().enumerate() {
                let is_grounded =
                    self.things.sides(self.pairs.list[index as usize].movers).iter().any(|side| !side.is_pushable());
                if place < count || is_grounded {
                    self.separate(index);
                }
            }
        }
        overlaps.clear();
        self.found = overlaps;
    }

    fn separate(&mut self, index: u32) {
        let pair = &self.pairs.list[index as usize];
        let motions = pair.motions(&self.things, self.end);
        let touch = measure(&self.things, pair, [motions[0].pose, motions[1].pose], &mut self.pairs.room);
        let (sides, allowed) = (self.things.sides(pair.movers), 0.5 * SHALLOW * pair.size);
        if touch.count == 0 || touch.gap >= -allowed {
            return;
        }
        let is_edge =
            pair.parts.iter().any(|&part| self.things.parts[part as usize].piece.outline == Outline::HalfPlane);
        let mut row =
            Row::new(&touch, sides, motions.map(|motion| motion.pose.position), [true, touch.count > 1]).frictionless();
        let reach = lesser(sides[0].reach, sides[1].reach);
        // What is far outside an edge comes back by a share of the way, without turning.
        let is_lost = is_edge && touch.gap < -2.0 * reach;
        let most = MOST_SHIFT * pair.size / CORRECTION_ROUNDS as f64;
        let share = lesser(most / -touch.gap, 1.0);
        (0..2).for_each(|place| row.0[LEAST + place] = (-touch.points[place].gap - allowed) * share);
        pair.movers
            .into_iter()
            .zip(sides)
            .for_each(|(mover, side)| self.working[mover as usize] = Working::of(side, Speed::default()));
        Contact::new(row, index, pair).solve(&mut self.working);
        for (mover, sign) in pair.movers.into_iter().zip([-1.0, 1.0]) {
            let (mut shift, mover) = (self.working[mover as usize].speed, &mut self.things.movers[mover as usize]);
            if is_lost {
                shift = Speed {
                    linear: touch.normal * (sign * RETURN * greater(-touch.gap, 0.0) / CORRECTION_ROUNDS as f64),
                    spin: 0.0,
                };
            }
            if mover.is_awake() {
                (mover.motion.pose, mover.shifted) = (mover.motion.pose.moved(shift), true);
            }
        }
    }
}
