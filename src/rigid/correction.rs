//! Position correction: moves overlapping things apart and closes joints that have opened, and gives no speed.

use super::{
    Rigid,
    contact::Contact,
    islands::Relaxation,
    joints::{Bench, Purpose},
    motion::Speed,
    mover::{NONE, Role, Working},
    pairs::{State, weight},
    row::{LEAST, Row},
};
use crate::{
    geometry::Outline,
    math::{greater, lesser},
    tuning::{
        correction::RETURN,
        rigid::{
            CONTRADICTED, CORRECTION_ROUNDS, MENDING_COMPLIANCE, MENDING_ITERATIONS, MENDING_ROUNDS, MOST_SHIFT, OPEN,
            SHALLOW, SHALLOW_IN_CROWD,
        },
        threads::HEAVY_RUN,
    },
};

impl Rigid {
    /// Once every mover is at the end of its path.
    #[inline(never)]
    pub(super) fn correct(&mut self) {
        let mut overlaps = std::mem::take(&mut self.sighted);
        self.pairs.pass += 1;
        let mut lists = std::mem::take(&mut self.lists);
        let deep = lists.collect(0..self.pairs.list.len(), 2 * HEAVY_RUN, |run, deep| {
            let is_deep = |&index: &usize| self.pairs.list[index].depth > 0 && self.is_too_deep(index as u32);
            run.filter(is_deep).for_each(|index| deep.push(index as u32));
        });
        for &index in deep {
            let pair = &mut self.pairs.list[index as usize];
            let sides = self.things.sides(pair.movers).into_iter();
            let mut ties = sides.filter(|side| side.is_awake() && side.first_tie != NONE).peekable();
            if ties.peek().is_none() {
                pair.pass = self.pairs.pass;
                overlaps.push(index);
            }
            ties.for_each(|side| {
                self.ties.mechanisms[self.ties.list[side.first_tie as usize].mechanism as usize].is_buried = true
            });
        }
        self.lists = lists;
        // What is moved must not be moved into something fixed, which therefore has the last word.
        let count = overlaps.len();
        for place in 0..count {
            for mover in self.pairs.list[overlaps[place] as usize].movers {
                if self.things.movers[mover as usize].is_awake() {
                    self.pairs.gather(mover, &mut overlaps);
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
        self.sighted = overlaps;
        (0..self.ties.mechanisms.len()).for_each(|number| self.mend(number));
    }

    /// A crowd pushes its own overlaps back out, unless they are deep.
    fn is_too_deep(&self, index: u32) -> bool {
        let pair = &self.pairs.list[index as usize];
        let sides @ [a, b] = self.things.sides(pair.movers);
        let is_in_crowd = || pair.movers.iter().any(|&side| self.island_of(side).is_some_and(|island| island.is_crowd));
        let is_borne = pair.state != State::Watched && weight(sides) > 0.0 && !(a.placed | b.placed) && is_in_crowd();
        // What is all but through a one-way wall must not be snapped onto it.
        let is_one_way = || self.things.quirks.is_in_use() && self.things.quirks.one_way(pair).is_some();
        pair.depth > 0 && (!is_borne || f64::from(pair.depth) > 255.0 * SHALLOW_IN_CROWD) && !is_one_way()
    }

    /// The row that shifts a pair's sides: out of each other by up to `most` of their size, and never further in. It
    /// starts their working speeds, as shifts, from zero.
    fn shifting_row(&mut self, index: u32, most: f64) -> Option<Contact> {
        let (touch, motions) = self.pairs.update(&self.things, index, self.end);
        let pair = &self.pairs.list[index as usize];
        let (sides, allowed) = (self.things.sides(pair.movers), 0.5 * SHALLOW * pair.size);
        if touch.count == 0 || touch.gap > MOST_SHIFT * pair.size {
            return None;
        }
        let mut row =
            Row::new(&touch, sides, motions.map(|motion| motion.pose.position), [true, touch.count > 1]).frictionless();
        let is_edge =
            pair.parts.iter().any(|&part| self.things.parts[part as usize].piece.outline == Outline::HalfPlane);
        // What is far outside an edge comes back by a share of the way.
        let is_lost = is_edge && touch.gap < -2.0 * lesser(sides[0].reach, sides[1].reach);
        let share = if is_lost {
            RETURN * most / MOST_SHIFT
        } else {
            lesser(most * pair.size / greater(-touch.gap, allowed), 1.0)
        };
        for (place, point) in touch.points.iter().enumerate() {
            let depth = if is_lost { -touch.gap } else { -point.gap } - allowed;
            row.0[LEAST + place] = if depth > 0.0 { depth * share } else { depth };
        }
        for (mover, side) in pair.movers.into_iter().zip(sides) {
            self.working[mover as usize] = Working::of(side, Speed::default());
        }
        Some(Contact::new(row, index, pair))
    }

    fn separate(&mut self, index: u32) {
        if let Some(mut contact) = self.shifting_row(index, MOST_SHIFT / CORRECTION_ROUNDS as f64) {
            contact.solve(&mut self.working);
            contact.movers.into_iter().for_each(|mover| self.shift(mover, 1.0));
        }
    }

    /// Shifts a mover by `share` of its working speed, which is then spent.
    fn shift(&mut self, index: u32, share: f64) {
        let (shift, mover) =
            (std::mem::take(&mut self.working[index as usize].speed), &mut self.things.movers[index as usize]);
        if mover.is_awake() && shift != Speed::default() {
            (mover.motion.pose, mover.shifted) = (mover.motion.pose.moved(shift * share), true);
        }
    }

    /// Closes the joints of a mechanism, and moves it out of what it overlaps, by damped Gauss–Newton.
    fn mend(&mut self, number: usize) {
        let mechanism = &mut self.ties.mechanisms[number];
        let (node, is_buried) =
            (&self.things.movers[mechanism.nodes[0] as usize], std::mem::take(&mut mechanism.is_buried));
        let is_crowd = node.role == Role::Held && self.islands.list[node.island as usize].is_crowd;
        let closed = OPEN[usize::from(is_crowd)] * OPEN[usize::from(is_crowd)] * (mechanism.ties.len() as f64).sqrt();
        if node.role != Role::Held || (mechanism.gaping <= closed && !is_buried) {
            return;
        }
        let (mut compliances, mut allowed) = (&MENDING_COMPLIANCE[..], 1.0);
        for round in 0..MENDING_ROUNDS {
            let (before, is_digging) = (self.opening(number, 0.0), is_buried && round == 0);
            if (before <= closed && !is_digging) || allowed <= 0.0 {
                return;
            }
            let length = self.find_shifts(number, compliances[0], if is_digging { 0.5 * MOST_SHIFT } else { 0.0 });
            // Near a flat pose a step is long and gains little. A more compliant one then does better.
            let wanted = |share: f64| if compliances.len() > 1 { 1.0 - 0.5 * greater(share, 0.05) } else { 1.0 - 1e-4 };
            let is_good = |&share: &f64| {
                self.opening(number, share) < wanted(share) * before || (is_digging && length <= allowed)
            };
            match [1.0, 0.25].map(|share| share * lesser(allowed / length, 1.0)).into_iter().find(is_good) {
                Some(share) => {
                    allowed -= share * length;
                    (0..self.reach.movers.len()).for_each(|place| self.shift(self.reach.movers[place], share));
                }
                None if compliances.len() > 1 => compliances = &compliances[1..],
                None => return self.contradicted |= before > CONTRADICTED * CONTRADICTED,
            }
        }
    }

    /// Leaves in `working` the shifts of a mechanism and of what it touches, which are listed in `reach`. Returns the
    /// longest, over the most that a mover may be shifted in an interval.
    fn find_shifts(&mut self, number: usize, compliance: f64, most: f64) -> f64 {
        let mut near = std::mem::take(&mut self.found);
        self.pairs.pass += 1;
        self.contacts.clear();
        self.reach.movers.clone_from(&self.ties.mechanisms[number].nodes);
        for &node in &self.reach.movers {
            self.working[node as usize] = Working::of(&self.things.movers[node as usize], Speed::default());
            self.pairs.gather(node, &mut near);
        }
        for index in near.drain(..) {
            if !self.pairs.stays_clear(&self.things, index, self.end, MOST_SHIFT)
                && let Some(contact) = self.shifting_row(index, if self.is_too_deep(index) { most } else { 0.0 })
            {
                self.reach.movers.extend(contact.movers);
                self.contacts.push(contact);
            }
        }
        self.found = near;
        // What it touches may have joints of its own.
        self.reach.mechanisms.clear();
        for place in 0..self.reach.movers.len() {
            let mover = &self.things.movers[self.reach.movers[place] as usize];
            let other =
                self.ties.list.get(mover.first_tie as usize).filter(|_| mover.is_awake()).map(|tie| tie.mechanism);
            if let Some(other) = other.filter(|other| !self.reach.mechanisms.contains(other)) {
                self.reach.mechanisms.push(other);
                for &node in &self.ties.mechanisms[other as usize].nodes {
                    self.working[node as usize] = Working::of(&self.things.movers[node as usize], Speed::default());
                    self.reach.movers.push(node);
                }
            }
        }
        if !self.reach.mechanisms.contains(&(number as u32)) {
            self.reach.mechanisms.push(number as u32);
        }
        let Self { things, ties, working, contacts, .. } = self;
        let bench = &mut Bench { things, ties: &mut ties.list, working, period: self.period, dt: self.dt };
        let (mechanisms, chosen) = (&mut ties.mechanisms[..], &self.reach.mechanisms[..]);
        chosen.iter().for_each(|&number| {
            mechanisms[number as usize].prepare(bench, Purpose::Mending { now: self.end, compliance })
        });
        let settled = 0.1 * SHALLOW * things.movers[self.reach.movers[0] as usize].size;
        Relaxation { contacts, mechanisms, chosen, settled, iterations: MENDING_ITERATIONS }.run(bench, None);
        self.reach.movers.iter().fold(0.0, |longest, &mover| {
            let (shift, size) = (working[mover as usize].speed, things.movers[mover as usize].size);
            greater(longest, greater(shift.linear.length() / size, 2.0 * shift.spin.abs()) / MOST_SHIFT)
        })
    }
}
