//! Finds the pairs that an interval begins with.

use glam::DVec2;
use wide::f64x2;

use super::{
    Rigid, Setting,
    mover::{Leash, Mover, Part, Role},
    pairs::Made,
    things::Things,
};
use crate::{
    collision::{Circle, Toll},
    geometry::Rectangle,
    math::{lesser, paired, unpaired},
    parallel::{self, front},
    sample::Sample,
    tuning::{
        broad_phase::{FEW_MOVING, TESTS, TESTS_PER_BALL},
        rigid::{BULKY, SLOW_TURN},
        threads::HEAVY_RUN,
    },
};

/// A listed part, for as long as it keeps to the leash that it began the interval with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    /// What holds it, if its leash bounds its turning; and what does in any case.
    outline: Rectangle,
    reach: f64,
    /// Its mover, and that mover's partners.
    kin: [u32; 3],
}

impl Listed {
    const BLANK: Self = Self {
        outline: Rectangle { centre: DVec2::ZERO, axis: DVec2::ZERO, half: DVec2::ZERO, round: 0.0 },
        reach: 0.0,
        kin: [0; 3],
    };

    #[inline(always)]
    fn bound(&self) -> Circle {
        Circle { centre: self.outline.centre, radius: self.reach }
    }
}

/// What is found of a run of movers.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// Of a box that holds their parts.
    corners: [f64x2; 2],
    /// Those of the parts that move.
    seekers: Vec<u32>,
}

impl Survey {
    const NOWHERE: [f64x2; 2] = [f64x2::from_array([f64::MAX; 2]), f64x2::from_array([f64::MIN; 2])];

    /// Gives each mover its leash until `end`, and fills in the `outlines` of its `parts`, which count from the `first`.
    #[inline(never)]
    fn take(
        &mut self,
        movers: &mut [Mover],
        (parts, first): (&[Part], usize),
        outlines: &mut [Listed],
        typical: f64,
        end: f64,
    ) {
        let ([mut low, mut high], listed) = (Self::NOWHERE, first + outlines.len());
        for mover in movers.iter_mut().filter(|mover| !mover.parts.is_empty() && (mover.parts.start as usize) < listed)
        {
            // A leash that bounds its turning too lets its neighbours be tested against its outline.
            if (mover.reach > BULKY * typical) | (mover.motion.speed.spin.abs() * end < SLOW_TURN) {
                mover.leash.arm = mover.arm;
            }
            mover.leash_along(mover.motion, end);
            let (Leash { pose, arm, slack }, moves) = (mover.leash, !matches!(mover.role, Role::Asleep | Role::Fixed));
            for index in mover.parts.clone() {
                let Part { piece, mover: own } = &parts[index as usize];
                let round = if arm < mover.arm { f64::INFINITY } else { piece.round + slack };
                let outline = Rectangle { round, ..piece.rectangle(pose.position, pose.turn) };
                let (centre, reach) = (paired(outline.centre), piece.reach + slack);
                outlines[index as usize - first] =
                    Listed { outline, reach, kin: [*own, mover.partners[0], mover.partners[1]] };
                (low, high) = (low.fast_min(centre - reach), high.fast_max(centre + reach));
                if moves {
                    self.seekers.push(index);
                }
            }
        }
        self.corners = [low, high];
    }
}

/// What has been found in some rows of the grid.
#[derive(Debug, Default)]
pub(super) struct Stripe {
    near: Vec<(u32, u32)>,
    made: Made,
    toll: Toll,
}

/// `retain` with no branch, which would be mispredicted.
#[inline(always)]
fn keep(pairs: &mut Vec<(u32, u32)>, is_kept: impl Fn(usize, usize) -> bool) {
    let mut kept = 0;
    for index in 0..pairs.len() {
        let pair @ (a, b) = pairs[index];
        (pairs[kept], kept) = (pair, kept + usize::from(is_kept(a as usize, b as usize)));
    }
    pairs.truncate(kept);
}

impl Rigid {
    /// Gives every mover so far its leash, and lists its parts in the grid. `ball` is the radius of a typical ball.
    pub(super) fn list_parts(&mut self, ball: f64) {
        if self.listed == 0 {
            return;
        }
        let typical = Sample::of(&(0..self.listed), &|part| self.things.parts[part].piece.reach).quantile(0.5);
        let typical = lesser(typical, ball);
        let (Things { movers, parts, .. }, count, end) = (&mut self.things, self.listed, self.end);
        self.outlines.resize(count, Listed::BLANK);
        let (length, mut outlines, mut first) =
            (parallel::run_length(movers.len(), HEAVY_RUN), &mut self.outlines[..], 0);
        let runs =
            self.surveys.take(movers.len().div_ceil(length)).zip(movers.chunks_mut(length)).map(|(survey, movers)| {
                // Parts lie in the order of their movers.
                let end = movers
                    .iter()
                    .rfind(|mover| !mover.parts.is_empty())
                    .map_or(first, |last| count.min(last.parts.end as usize));
                let start = std::mem::replace(&mut first, end);
                (survey, movers, start, front(&mut outlines, end - start))
            });
        parallel::each(runs, |(survey, movers, first, outlines)| {
            survey.take(movers, (parts, first), outlines, typical, end)
        });
        let [mut low, mut high] = Survey::NOWHERE;
        self.seekers.clear();
        for survey in self.surveys.iter_mut() {
            (low, high) = (low.fast_min(survey.corners[0]), high.fast_max(survey.corners[1]));
            self.seekers.append(&mut survey.seekers);
        }
        self.extent = [unpaired(low), unpaired(high)];
        let reaches = Sample::of(&(0..count), &|part| self.outlines[part].reach);
        let (narrow, wide) = (reaches.quantile(0.25), reaches.quantile(0.95));
        self.grid.begin(0..count, lesser(1.12 * wide, 4.0 * narrow), unpaired(high - low), self.period);
        self.grid.allowance = TESTS + TESTS_PER_BALL * count;
        parallel::each(self.grid.stagers(parallel::run_length(count, 2 * HEAVY_RUN)), |mut stager| {
            stager.slots().for_each(|part| stager.stage(part, self.outlines[part].bound()));
        });
        self.grid.sort();
    }

    /// Pairs the listed parts with each other, and with walls and edges.
    #[inline(never)]
    pub(super) fn pair_listed(&mut self, setting: &mut Setting) {
        if self.listed == 0 {
            return;
        }
        let (mut stripes, are_few) = (std::mem::take(&mut self.stripes), self.seekers.len() * FEW_MOVING < self.listed);
        let rows = if !are_few && self.grid.may_sweep() { self.grid.rows() } else { 0 };
        let height = rows.div_ceil(self.listed.div_ceil(parallel::run_length(self.listed, HEAVY_RUN / 2))).max(1);
        let last = rows.div_ceil(height);
        parallel::each(stripes.take(last + 1).zip(parallel::cut(0..rows, height)), |(stripe, rows)| {
            stripe.toll = self.grid.sweep(rows, &mut stripe.near, &mut |near| self.make_pairs(near, &mut stripe.made));
        });
        stripes.iter().take(last).for_each(|stripe| self.grid.charge(stripe.toll));
        let Stripe { near, made, .. } = &mut stripes[last];
        self.grid.find_pairs(are_few.then_some(&self.seekers), near);
        self.make_pairs(near, made);
        self.pairs.add_all(&mut stripes, |stripe| &mut stripe.made);
        self.stripes = stripes;

        if setting.settings.bounds.is_some() || !setting.walls.is_empty() {
            let (mut lists, colliders) = (std::mem::take(&mut self.lists), &*setting.colliders);
            let near = lists.collect(0..self.seekers.len(), 2 * HEAVY_RUN, |places, near| {
                let is_near = |&&part: &&u32| !colliders.is_clear(self.outlines[part as usize].bound());
                self.seekers[places].iter().filter(is_near).for_each(|&part| near.push(part));
            });
            near.for_each(|&part| self.pair_with_scenery(setting, part));
            self.lists = lists;
        }
    }

    /// Adds to `pairs` those of the listed parts that are `near`, and whose outlines can meet. It empties that list.
    #[inline(never)]
    fn make_pairs(&self, near: &mut Vec<(u32, u32)>, pairs: &mut Made) {
        if !self.ties.list.is_empty() {
            keep(near, |a, b| {
                let ([_, first, second], [other, ..]) = (self.outlines[a].kin, self.outlines[b].kin);
                (first != other) & (second != other)
            });
        }
        keep(near, |a, b| {
            let (own, mut its) = (&self.outlines[a].outline, self.outlines[b].outline);
            if self.period.wraps() {
                its.centre -= self.period.laps(its.centre - own.centre);
            }
            own.least_gap(&its) <= 0.0
        });
        for (a, b) in near.drain(..) {
            let parts = [a.min(b), a.max(b)];
            let movers = parts.map(|part| self.outlines[part as usize].kin[0]);
            (0..self.features(parts))
                .for_each(|feature| pairs.push(self.pairs.make(&self.things, parts, movers, feature)));
        }
    }
}
