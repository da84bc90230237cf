//! Introduces the neighbours as an interval opens, a stripe of the grid at a time. A stripe only reads the world.

use std::ops::Range;

use super::{Candidate, Event, Meeting, Predictor, overlap, time_of_impact, version};
use crate::{
    collision::{Other, Toll},
    math::read_ahead,
    parallel::{self, Parts},
    solver::{
        constraints::Bodies,
        context::{Context, Overlap},
        flight::State,
    },
};

/// Pairs are fetched this many at a time.
const READ_AHEAD: usize = 96;

/// What has been found in some rows.
#[derive(Debug, Default)]
pub(in crate::solver) struct Stripe {
    pub rows: Range<usize>,
    /// These are left for the caller to queue.
    pub events: Vec<Event>,
    candidates: Vec<(Candidate, [u8; 2])>,
    overlaps: Vec<Overlap>,
    by_adopted: Vec<[u32; 2]>,
    pairs: Vec<(u32, u32)>,
    toll: Toll,
}

impl Predictor {
    /// Takes note of every pair of neighbours. The impacts of those in `stripes` of this `height` are left there, in order
    /// of place. With `few_moving`, only the balls that move look for theirs, and no stripes are made.
    #[inline(never)]
    pub fn pair(
        &mut self,
        cx: &mut Context,
        bodies: &Bodies,
        stripes: &mut Parts<Stripe>,
        height: usize,
        few_moving: bool,
    ) {
        let grid = &mut self.neighbours.active;
        grid.sort();
        let (rows, view) = (if !few_moving && grid.may_sweep() { grid.rows() } else { 0 }, &*cx);
        parallel::each(stripes.take(rows.div_ceil(height)).zip(parallel::cut(0..rows, height)), |(stripe, rows)| {
            let mut pairs = std::mem::take(&mut stripe.pairs);
            stripe.events.clear();
            stripe.toll = grid.sweep(rows.clone(), &mut pairs, &mut |pairs| stripe.introduce(view, bodies, pairs));
            (stripe.rows, stripe.pairs) = (rows, pairs);
        });
        stripes.iter_mut().for_each(|stripe| self.take_in(cx, stripe));

        let mut rest = std::mem::take(&mut self.scattered);
        let mut pairs = std::mem::take(&mut rest.pairs);
        self.neighbours.find_pairs(cx, few_moving, &mut pairs);
        rest.introduce(cx, bodies, &mut pairs);
        self.take_in(cx, &mut rest);
        rest.events.drain(..).for_each(|event| self.events.add(event));
        self.scattered = Stripe { pairs, ..rest };
    }

    fn take_in(&mut self, cx: &mut Context, stripe: &mut Stripe) {
        self.neighbours.active.charge(stripe.toll);
        stripe.candidates.drain(..).for_each(|(candidate, groups)| self.list(candidate, groups));
        cx.overlaps.append(&mut stripe.overlaps);
        self.by_adopted.append(&mut stripe.by_adopted);
    }
}

impl Stripe {
    #[inline(never)]
    fn introduce(&mut self, cx: &Context, bodies: &Bodies, pairs: &mut [(u32, u32)]) {
        for pairs in pairs.chunks_mut(READ_AHEAD) {
            for &(slot, second) in sift(cx, bodies, pairs) {
                let (slot, other) = (slot as usize, Other::ball(second as usize));
                match Meeting::of(cx, bodies, slot, second as usize) {
                    Meeting::Never => continue,
                    Meeting::Adopted(pair) => {
                        self.by_adopted.push(pair);
                        continue;
                    }
                    Meeting::Candidate { core } => {
                        self.candidates.push(Candidate::of(cx, slot, other, core));
                        if core {
                            continue;
                        }
                    }
                    Meeting::Foreseeable => {
                        let [own, its] = cx.sides(slot, other);
                        if let Some(time) = time_of_impact::of_balls(cx.moment(), own, its, 0.0, cx.end) {
                            self.events.push(Event::new(time, slot, other, version(cx, slot, other)));
                        }
                    }
                }
                if let Some(overlap) = overlap(cx, slot, other) {
                    self.overlaps.push(overlap);
                }
            }
        }
    }
}

/// Drops the pairs that plainly do not meet, or are plainly in contact. The verdict takes no branch.
#[inline(always)]
fn sift<'a>(cx: &Context, bodies: &Bodies, pairs: &'a mut [(u32, u32)]) -> &'a [(u32, u32)] {
    let (flights, near, mut kept) = (&*cx.flights, cx.period.nearness(), 0);
    read_ahead(pairs.iter().map(|&(a, b)| flights[a as usize].sample() ^ flights[b as usize].sample()));
    for index in 0..pairs.len() {
        let (first, second) = pairs[index];
        let (own, its) = (&flights[first as usize], &flights[second as usize]);
        let wanted = if own.is_body() | its.is_body() {
            !(its.is_body() & bodies.plainly_in_contact(own, Other::ball(second as usize)))
        } else {
            let is_adopted = (own.state == State::Adopted) | (its.state == State::Adopted);
            is_adopted | !own.path.plainly_misses(&its.path, cx.end, near)
        };
        pairs[kept] = (first, second);
        kept += usize::from(wanted);
    }
    &pairs[..kept]
}
