//! Bounds the impacts of a step.

use crate::{collision::lossiness, math::clamp, tuning::impacts::*};

/// The impacts that are left to a step, beyond each ball's own few. Each kind has its own, so that one ball that is stuck
/// does not spoil the bounces of the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// Inelastic balls can strike each other endlessly in a finite time (McNamara and Young, 1992), so those that run
    /// out stay in contact, which is where their impacts were leading.
    inelastic: usize,
    /// Elastic impacts never collapse, but a light ball under a heavy one may need very many.
    elastic: usize,
    /// A ball with no room to move would need them without end.
    jammed: usize,
    /// One that is trapped at a bumper needs ever more of them.
    bumped: usize,
}

/// What becomes of two things that meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Bounce,
    /// They stay in contact.
    Rest,
    /// They keep their velocities, and bounce in the next interval.
    Wait,
}

/// Whether the impact that brings a ball to so many `hits` in an interval is one of its own few.
#[inline(always)]
pub(super) fn is_free(hits: u8, restitution: f64, is_short: bool) -> bool {
    let [fewest, most] = FREE_HITS.map(f64::from);
    hits <= FREE_HITS[0] || !is_short && f64::from(hits) <= clamp(fewest / lossiness(restitution), fewest, most)
}

impl Budget {
    pub fn new(balls: usize) -> Self {
        Self {
            inelastic: 600 + balls / 16,
            elastic: 400_000 + 8 * balls,
            jammed: 4000 + balls,
            bumped: 600 + balls / 16,
        }
    }

    /// For the impact that brings a ball to so many `hits` in an interval. `is_short` says that the step has few tests
    /// of neighbours left.
    pub fn ask(&mut self, hits: u8, restitution: f64, is_jammed: bool, is_short: bool) -> Verdict {
        if is_free(hits, restitution, is_short) {
            return Verdict::Bounce;
        }
        let (left, otherwise) = match (restitution < 1.0, is_jammed && !is_short) {
            (true, _) => (&mut self.inelastic, Verdict::Rest),
            (false, false) => (&mut self.elastic, Verdict::Wait),
            (false, true) => (&mut self.jammed, Verdict::Rest),
        };
        if *left == 0 || is_short {
            return otherwise;
        }
        *left -= 1;
        Verdict::Bounce
    }

    /// The same, for an impact with a bumper.
    pub fn ask_for_bump(&mut self, hits: u8, is_short: bool) -> Verdict {
        if hits > FREE_HITS[usize::from(!is_short)] {
            if self.bumped == 0 || is_short {
                return Verdict::Wait;
            }
            self.bumped -= 1;
        }
        Verdict::Bounce
    }

    /// How many inelastic impacts are left.
    pub fn inelastic(&self) -> usize {
        self.inelastic
    }

    /// Has one of those, which has `moved` so many balls, count as several.
    pub fn charge(&mut self, moved: usize) {
        self.inelastic = self.inelastic.saturating_sub(moved / BALLS_PER_IMPACT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict_once_spent(restitution: f64, is_jammed: bool) -> (Budget, Verdict) {
        let mut budget = Budget::new(10);
        let last = std::iter::repeat_with(|| budget.ask(u8::MAX, restitution, is_jammed, false))
            .find(|&verdict| verdict != Verdict::Bounce);
        (budget, last.unwrap())
    }

    #[test]
    fn only_an_elastic_ball_with_room_to_move_waits() {
        assert_eq!(verdict_once_spent(0.5, false).1, Verdict::Rest);
        assert_eq!(verdict_once_spent(1.0, true).1, Verdict::Rest);
        assert_eq!(verdict_once_spent(1.0, false).1, Verdict::Wait);
    }

    #[test]
    fn a_jammed_ball_leaves_the_others_their_bounces() {
        let (mut budget, _) = verdict_once_spent(1.0, true);
        assert_eq!(budget.ask(u8::MAX, 1.0, false, false), Verdict::Bounce);
        assert_eq!(budget.ask(1, 1.0, true, true), Verdict::Bounce);
    }
}
