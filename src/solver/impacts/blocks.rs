//! Takes a large gas's bounces a spatial block at a time, since in order of time each one would miss the cache.
//!
//! Every such bounce goes in the undo log first. When something turns out to reach a ball before a bounce that it has
//! made already, that bounce is undone, with all that followed from it. The result is that of the strict order, to the
//! bit, though impacts at one instant may swap places. Whatever is not a plain bounce waits for that order.

use super::free_bounce;
use crate::{
    model::Collisions,
    solver::{
        constraints::Bodies,
        context::Context,
        prediction::{Events, Predictor, read_for_impacts},
    },
    tuning::broad_phase::{BLOCK_PAIRS, BOUNCES_PER_SETBACK, FEWEST_BLOCKS},
};

#[derive(Debug, Default)]
pub(in crate::solver) struct Blocks {
    pairs: Vec<(u32, u32)>,
    /// The queue that is not in use: the block's own, or meanwhile the interval's.
    waiting: Events,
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
        let in_order = predictor.neighbours.find_pairs(cx, few_moving, &mut self.pairs);
        let (mut pairs, scattered) = self.pairs.split_at_mut(in_order);
        predictor.introduce_pairs(cx, bodies, scattered);
        if mostly_flying
            && cx.collisions == Collisions::Bounce
            && !self.strict
            && pairs.len() >= FEWEST_BLOCKS * BLOCK_PAIRS
        {
            predictor.undo_log.begin(cx.report);
            std::mem::swap(&mut self.waiting, &mut predictor.events);
            while !pairs.is_empty() && predictor.undo_log.setbacks * BOUNCES_PER_SETBACK <= predictor.undo_log.bounces()
            {
                let block;
                (block, pairs) = pairs.split_at_mut(pairs.len().min(BLOCK_PAIRS));
                take_block(cx, bodies, predictor, block, &mut self.waiting);
            }
            predictor.undo_log.open = false;
            std::mem::swap(&mut self.waiting, &mut predictor.events);
            predictor.call_back_candidates(cx, bodies);
        }
        predictor.introduce_pairs(cx, bodies, pairs);
    }

    /// Puts the blocks' bounces in the step's log.
    pub fn close(&mut self, cx: &mut Context, predictor: &mut Predictor) {
        predictor.undo_log.report(cx, &mut self.waiting);
    }
}

#[inline(never)]
fn take_block(
    cx: &mut Context,
    bodies: &mut Bodies,
    predictor: &mut Predictor,
    block: &mut [(u32, u32)],
    waiting: &mut Events,
) {
    predictor.events.begin(BLOCK_PAIRS, cx.end);
    let ends = [block[0].0, block[block.len() - 1].0];
    predictor.introduce_pairs(cx, bodies, block);
    let slots = predictor.events.slots();
    read_for_impacts(cx.balls, slots);
    predictor.neighbours.active.read_rows(ends, slots);
    while let Some(event) = predictor.next_event(cx, bodies, cx.end) {
        let (slot, second) = (event.slot as usize, event.other.slot());
        if predictor.is_exhausted(cx)
            || !second.is_some_and(|second| free_bounce::take(cx, bodies, predictor, slot, second))
        {
            waiting.push(event.time, slot, event.other, event.version);
            predictor.undo_log.setbacks += 1;
        }
    }
    cx.now = 0.0;
}
