//! The neighbours whose impacts cannot be foreseen for a whole interval.

use super::{Event, Predictor, next_impact, version};
use crate::{
    collision::Other,
    parallel,
    solver::{constraints::Bodies, context::Context},
    tuning::{impacts::CORE_DEPTH, threads::HEAVY_RUN},
};

/// Two neighbours, of which at least one is a solver body, so that their impact is predicted anew at its every substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    slot: u32,
    other: Other,
    version: u32,
    /// Whether they are in persistent contact.
    core: bool,
}

impl Candidate {
    /// With the groups that are to list it: the same one twice, if there is but one.
    #[inline(always)]
    pub fn of(cx: &Context, slot: usize, other: Other, core: bool) -> (Self, [u8; 2]) {
        let [own, its] = cx.sides(slot, other);
        let group = if own.is_body() { own.group } else { its.group };
        let candidate = Self { slot: slot as u32, other, version: version(cx, slot, other), core };
        (candidate, [group, if its.is_body() { its.group } else { group }])
    }
}

/// What becomes of a run of candidates.
#[derive(Debug, Default)]
pub(super) struct Review {
    /// How many still stand. They have moved to its front.
    kept: usize,
    doubtful: Vec<u32>,
    events: Vec<Event>,
}

impl Review {
    /// For a substep that lasts until `end`.
    #[inline(never)]
    fn run(&mut self, cx: &Context, bodies: &Bodies, candidates: &mut [Candidate], end: f64) {
        self.doubtful.resize(candidates.len(), 0);
        let (flights, near, doubtful, mut kept, mut doubts) =
            (&*cx.flights, cx.period.nearness(), &mut self.doubtful[..], 0, 0);
        // The verdicts cannot be foreseen, so they are written down with no branch.
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let own = &flights[candidate.slot as usize];
            let (version, misses) = match candidate.other.slot() {
                Some(second) => (flights[second].version, own.path.plainly_misses(&flights[second].path, end, near)),
                None => {
                    let depth = CORE_DEPTH * f64::from(u8::from(candidate.core)) * own.path.radius;
                    (0, cx.colliders.plainly_misses(&own.path, candidate.other, depth, end))
                }
            };
            let current = candidate.version == own.version + version;
            (candidates[kept], doubtful[doubts]) = (candidate, kept as u32);
            kept += usize::from(current);
            doubts += usize::from(current & !misses);
        }
        self.kept = kept;
        for &index in &doubtful[..doubts] {
            let Candidate { slot, other, core, version } = candidates[index as usize];
            if let Some(time) = next_impact(cx, bodies, slot as usize, other, core) {
                self.events.push(Event::new(time, slot as usize, other, version));
            }
        }
    }
}

impl Predictor {
    #[inline(always)]
    pub(super) fn list(&mut self, candidate: Candidate, groups: [u8; 2]) {
        let [first, second] = groups.map(usize::from);
        if self.candidates.len() <= first.max(second) {
            self.candidates.resize(first.max(second) + 1, Vec::new());
        }
        self.candidates[first].push(candidate);
        if second != first {
            self.candidates[second].push(candidate);
        }
    }

    /// Undoes the bounces that balls have made ahead of their turn near a solver body, whose path is not known so far.
    pub fn call_back_candidates(&mut self, cx: &mut Context, bodies: &mut Bodies) {
        for group in 0..self.candidates.len() {
            for index in 0..self.candidates[group].len() {
                let Candidate { slot, other, .. } = self.candidates[group][index];
                self.call_back(cx, bodies, [slot as usize, other.slot().unwrap_or(slot as usize)]);
            }
        }
    }

    /// Predicts the impacts that a `group`'s paths lead to in the substep that lasts until `end`.
    pub fn review_candidates(&mut self, cx: &Context, bodies: &Bodies, group: usize, end: f64) {
        let (Some(candidates), grid) = (self.candidates.get_mut(group), &mut self.neighbours.active) else { return };
        grid.allowance = grid.allowance.saturating_sub(candidates.len() / 2);
        if grid.allowance == 0 {
            candidates.retain(|candidate| candidate.other.slot().is_none());
        }
        let (length, mut kept) = (parallel::run_length(candidates.len(), HEAVY_RUN), 0);
        let runs = self.reviews.take(candidates.len().div_ceil(length)).zip(candidates.chunks_mut(length));
        parallel::each(runs, |(review, candidates)| review.run(cx, bodies, candidates, end));
        for (run, review) in self.reviews.iter_mut().enumerate() {
            if kept < run * length {
                candidates.copy_within(run * length..run * length + review.kept, kept);
            }
            kept += review.kept;
            review.events.drain(..).for_each(|event| self.events.add(event));
        }
        candidates.truncate(kept);
    }
}
