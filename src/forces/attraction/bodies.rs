//! The attraction between bodies, and between bodies and balls. A body pulls, and is pulled, at its centre.
//!
//! It is velocity Verlet, in spans that are short for the closest pass. The balls' pull on each other is not in it.

use glam::DVec2;

use super::{field::Field, law::Law};
use crate::{
    balls::Balls,
    forces::Span,
    math::{greater, lesser},
    model::Settings,
    tuning::attraction::{BODY_SPANS, BODY_TURN, FEW_BODIES},
};

/// It holds nothing between spans but scratch memory.
#[derive(Debug, Default)]
pub(crate) struct BodyAttractor {
    /// By slot: the pulls on the balls and on the bodies, now and as the span opened.
    pulls: [Vec<DVec2>; 2],
    opening: [Vec<DVec2>; 2],
    fields: [Field; 2],
}

impl Clone for BodyAttractor {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl BodyAttractor {
    /// The longest span in which no body turns far round what attracts it.
    pub fn longest_span(balls: &Balls, centres: &Balls, settings: &Settings) -> f64 {
        let Some(law) = Law::of(settings).filter(|_| centres.len() <= FEW_BODIES) else { return f64::INFINITY };
        let (mut rate, mut total) = (0.0, 0.0);
        for_each_pair(balls, centres, |slot, (_, others), other| {
            let squared = law.softened(law.period.shortest(others.position[other] - centres.position[slot]));
            let pulling =
                |own: &Balls, slot, its: &Balls, other: usize| if own.is_pinned(slot) { 0.0 } else { its.mass[other] };
            let mass = pulling(centres, slot, others, other) + pulling(others, other, centres, slot);
            (rate, total) = (greater(rate, law.g.abs() * mass / (squared * squared.sqrt())), total + 1.0);
        });
        greater(BODY_TURN / rate.sqrt(), settings.dt / lesser(BODY_SPANS[0], greater(BODY_SPANS[1] / total, 1.0)))
    }

    fn sum(&mut self, balls: &Balls, centres: &Balls, law: Law) {
        for (pulls, count) in self.pulls.iter_mut().zip([balls.len(), centres.len()]) {
            pulls.clear();
            pulls.resize(count, DVec2::ZERO);
        }
        if centres.len() <= FEW_BODIES {
            return for_each_pair(balls, centres, |slot, (kind, others), other| {
                let field = law.field(others.position[other] - centres.position[slot]) * law.g;
                self.pulls[1][slot] += field * others.mass[other];
                self.pulls[kind][other] -= field * centres.mass[slot];
            });
        }
        // The pull of all, less that of the balls on each other.
        let [all, own] = &mut self.fields;
        all.update_with(balls, centres, law);
        own.update(balls, law);
        for (rank, (&slot, &pull)) in all.slots.iter().zip(&all.pull).enumerate() {
            self.pulls[usize::from(rank >= balls.len())][slot] = pull - own.pull.get(rank).copied().unwrap_or_default();
        }
    }

    pub fn open(&mut self, balls: &mut Balls, centres: &mut Balls, settings: &Settings) {
        let Some(law) = Law::of(settings).filter(|_| centres.len() > 0) else { return };
        self.sum(balls, centres, law);
        for (things, pulls) in [balls, centres].into_iter().zip(&self.pulls) {
            things.acceleration.spread().iter_mut().zip(pulls).for_each(|(acceleration, pull)| *acceleration += *pull);
        }
        std::mem::swap(&mut self.pulls, &mut self.opening);
    }

    /// The closing kick, which must come before any slot changes.
    pub fn close(&mut self, balls: &mut Balls, centres: &mut Balls, settings: &Settings, span: Span) {
        let Some(law) = Law::of(settings).filter(|_| centres.len() > 0) else { return };
        self.sum(balls, centres, law);
        for (kind, things) in [balls, centres].into_iter().enumerate() {
            for slot in (0..things.len()).filter(|&slot| things.inverse_mass[slot] > 0.0) {
                things.velocity[slot] += (self.pulls[kind][slot] - self.opening[kind][slot]) * (0.5 * span.duration);
            }
        }
    }
}

/// Visits each body with every ball, and with every body before it. The other's kind is 0 for a ball, and 1 for a body.
#[inline(always)]
fn for_each_pair<'a>(balls: &'a Balls, centres: &'a Balls, mut visit: impl FnMut(usize, (usize, &'a Balls), usize)) {
    for slot in 0..centres.len() {
        for (kind, others, count) in [(0, balls, balls.len()), (1, centres, slot)] {
            (0..count).for_each(|other| visit(slot, (kind, others), other));
        }
    }
}
