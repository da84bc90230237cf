//! How many intervals suit a gas, going by how often its balls have been struck.
//!
//! Each interval costs a sort of every ball. But a ball that is struck several times in one keeps predicting impacts that
//! never come, and undoes bounces that were taken ahead. That waste goes as the square of its impacts, so in `n` intervals
//! as `1/n`, and the best `n` is where the two costs are equal.

use super::flight::Flight;
use crate::{
    math::clamp,
    tuning::intervals::{BUSTLE_SAMPLE, FEWEST_BUSTLING, MOST_HITS, MOST_INTERVALS, WASTE_PER_PAIR},
};

/// The intervals for a step, from the `flights` of the latest, of which a step has `per_step`. An interval costs as much as
/// for so many `others` beside them.
pub(super) fn intervals(flights: &[Flight], others: usize, per_step: f64) -> u8 {
    if flights.len() < FEWEST_BUSTLING {
        return 1;
    }
    let stride = flights.len().div_ceil(BUSTLE_SAMPLE);
    // One that has come to rest on something is struck no more.
    let hits = flights
        .iter()
        .step_by(stride)
        .filter(|flight| flight.is_flying())
        .map(|flight| usize::from(flight.hits.min(MOST_HITS)));
    let pairs = stride * hits.map(|hits| hits * hits - hits).sum::<usize>() / 2;
    let waste = WASTE_PER_PAIR * pairs as f64 / (flights.len() + others) as f64;
    clamp(per_step * waste.sqrt() + 0.5, 1.0, MOST_INTERVALS) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `count` balls, of which one in `every` has been struck so many times.
    fn struck(count: usize, every: usize, hits: u8) -> Vec<Flight> {
        (0..count).map(|slot| Flight { hits: if slot % every == 0 { hits } else { 0 }, ..Flight::default() }).collect()
    }

    #[test]
    fn balls_that_are_struck_once_waste_nothing() {
        assert_eq!(intervals(&struck(1000, 1, 1), 0, 8.0), 1);
    }

    #[test]
    fn the_intervals_go_as_the_root_of_the_waste() {
        let best = (3.0 * WASTE_PER_PAIR).sqrt();
        assert_eq!(f64::from(intervals(&struck(1000, 1, 3), 0, 2.0)), (2.0 * best).round());
        assert_eq!(f64::from(intervals(&struck(1000, 1, 3), 3000, 2.0)), best.round());
    }

    #[test]
    fn a_few_trapped_balls_do_not_keep_a_step_divided() {
        let flights = struck(1000, 250, u8::MAX);
        assert_eq!((0..10).fold(32, |per_step, _| intervals(&flights, 0, per_step.into())), 1);
    }
}
