//! Takes a large gas's bounces a spatial block at a time, since in order of time each one would miss the cache, and no
//! two could be taken at once.
//!
//! Every such bounce goes in the undo log first. When something turns out to reach a ball before a bounce that it has
//! made already, that bounce is undone, with all that followed from it. The result is that of the strict order, to the
//! bit, though impacts at one instant may swap places. Whatever is not a plain bounce waits for that order.
//!
//! Blocks make up *bands*, which share no ball. What those put off at their borders is taken in a second round, whose
//! bands run from the middle of one to the middle of the next.

use std::ops::Range;

use super::band::{Band, Desk, Outside, middle};
use crate::{
    collision::{Toll, key_of_row},
    model::Collisions,
    parallel::{self, Keyed, Parts},
    solver::{
        constraints::Bodies,
        context::Context,
        prediction::{Events, Predictor, Stripe},
    },
    tuning::{
        broad_phase::{BAND_EVENTS, BAND_ROWS, BLOCK_BALLS, BLOCK_ROWS, FEWEST_IN_BLOCKS, MOST_BANDS, RESERVE},
        threads::HEAVY_RUN,
    },
};

#[derive(Debug, Default)]
pub(in crate::solver) struct Blocks {
    /// Each is a block.
    stripes: Parts<Stripe>,
    /// The stripes of each band of the first round.
    bands: Vec<Range<usize>>,
    /// By round, and then by band.
    desks: [Parts<Desk>; 2],
    /// For sorting the log.
    queue: Events,
    /// Has every impact wait for its turn: the slow way, against which the blocks are tested.
    pub strict: bool,
}

impl Blocks {
    /// Introduces every pair of neighbours to the `predictor`, and takes the bounces that need not wait.
    pub fn open(
        &mut self,
        cx: &mut Context,
        bodies: &mut Bodies,
        predictor: &mut Predictor,
        few_moving: bool,
        mostly_flying: bool,
    ) {
        let (count, rows) = (cx.balls.active().len().max(1), predictor.neighbours.active.rows());
        let is_gas = mostly_flying && cx.collisions == Collisions::Bounce && !self.strict && count >= FEWEST_IN_BLOCKS;
        let height = match is_gas {
            true => (rows * BLOCK_BALLS / count).max(BLOCK_ROWS),
            false => rows.div_ceil(count.div_ceil(parallel::run_length(count, HEAVY_RUN))),
        };
        predictor.pair(cx, bodies, &mut self.stripes, height, few_moving);
        let events: usize = self.stripes.iter().map(|stripe| stripe.events.len()).sum();
        if !is_gas || events < BAND_EVENTS || predictor.is_short(cx) {
            return self
                .stripes
                .iter()
                .flat_map(|stripe| &stripe.events)
                .for_each(|&event| predictor.events.add(event));
        }
        self.plan_bands(events, rows);
        predictor.undo_log.logged = cx.report.log.len();
        (0..2).for_each(|round| self.take_round(cx, predictor, round));
        let [first, second] = &self.desks;
        let outermost = [&first[0].deferred[0], &first[first.len() - 1].deferred[1]];
        for events in outermost.into_iter().chain(second.iter().flat_map(|desk| &desk.deferred)) {
            events.iter().for_each(|&event| predictor.events.add(event));
        }
        predictor.call_back_candidates(cx, bodies);
    }

    /// Gives the bands about equal shares of the `events`. Their number is a power of two, as that of threads often is.
    fn plan_bands(&mut self, events: usize, rows: usize) {
        let count = 1 << (rows / BAND_ROWS).min(events / BAND_EVENTS).clamp(1, MOST_BANDS).ilog2();
        let (mut first, mut taken) = (0, 0);
        self.bands.clear();
        for (index, stripe) in self.stripes.iter().enumerate() {
            taken += stripe.events.len();
            let is_due = taken + stripe.events.len() / 2 > events / count * (self.bands.len() + 1);
            let is_wide = stripe.rows.end - self.stripes[first].rows.start >= BAND_ROWS / 2;
            if (is_due && is_wide && self.bands.len() + 1 < count) || stripe.rows.end == rows {
                self.bands.push(std::mem::replace(&mut first, index + 1)..index + 1);
            }
        }
    }

    #[inline(never)]
    fn take_round(&mut self, cx: &mut Context, predictor: &mut Predictor, round: usize) {
        let Self { stripes, bands, desks: [first_desks, second_desks], .. } = self;
        let [first_pages, second_pages] = &mut predictor.undo_log.pages;
        let none = (Parts::default(), Parts::default());
        let (desks, pages, first_desks, first_round) = match round {
            0 => (first_desks, first_pages, &none.0, &none.1),
            _ => (second_desks, second_pages, &*first_desks, &*first_pages),
        };
        let rows_of = |band: usize| stripes[bands[band].start].rows.start..stripes[bands[band].end - 1].rows.end;
        let (count, moment) = (bands.len() - round, cx.moment());
        let may_rub = cx.balls.material.common().is_none_or(|material| material.friction > 0.0);
        let mut spins = may_rub.then(|| std::mem::take(&mut cx.balls.spin));
        let neighbours = &mut predictor.neighbours;
        let allowance = neighbours.active.allowance / (2 * RESERVE * bands.len());
        let outside = &Outside {
            balls: cx.balls,
            colliders: cx.colliders,
            dormant: (neighbours.boundary() > 0).then_some(&neighbours.dormant),
            first_round,
            moment,
            offset: cx.offset,
            end: cx.end,
            is_logging: cx.report.has_room(),
        };

        let mut strip = neighbours.active.strip();
        let (first, keys) = (strip.first, strip.keys);
        let mut flights = Keyed::new(&mut cx.flights[first..], first, keys);
        let mut own_spins = spins.as_mut().map(|spins| Keyed::new(&mut spins.spread()[first..], first, keys));
        let mut take_below = |row: usize| {
            let key = key_of_row(row);
            (flights.take_below(key), own_spins.as_mut().map(|spins| spins.take_below(key)), strip.take_below(row))
        };
        take_below(round * middle(&rows_of(0)));
        let parts = desks.take(count).zip(pages.take(count)).enumerate().map(|(number, (desk, page))| {
            let top = if round == 0 { rows_of(number).end } else { middle(&rows_of(number + 1)) };
            let (flights, spins, strip) = take_below(top);
            (number, Band { outside, flights, spins, strip, page, desk })
        });
        parallel::each(parts, |(number, mut band)| {
            band.page.begin(round, number);
            band.desk.deferred.iter_mut().for_each(Vec::clear);
            (band.desk.allowance, band.desk.undone) = (allowance, 0);
            if round == 0 {
                bands[number]
                    .clone()
                    .for_each(|index| band.take_block(stripes[index].rows.clone(), [&stripes[index].events, &[]]));
            } else {
                let border = rows_of(number).end;
                let events = [&first_desks[number].deferred[1][..], &first_desks[number + 1].deferred[0]];
                band.take_block(border.saturating_sub(2)..border, events);
            }
        });

        spins.into_iter().for_each(|spins| cx.balls.spin = spins);
        cx.report.impacts += pages.iter().map(|page| page.bounces() as u64).sum::<u64>();
        for desk in desks.iter() {
            cx.report.impacts -= desk.undone as u64;
            neighbours.active.charge(Toll { tests: allowance - desk.allowance, crowded: false });
        }
    }

    /// Puts the blocks' bounces in the step's log.
    pub fn close(&mut self, cx: &mut Context, predictor: &mut Predictor) {
        predictor.undo_log.report(cx, &mut self.queue);
    }
}
