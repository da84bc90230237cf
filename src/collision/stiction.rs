//! Static friction: which of its two coefficients a lasting contact has.
//!
//! A solver knows one coefficient for each contact. It begins with the one that suits the slip, solves, and asks here
//! whether the contact has broken loose or come to a stop meanwhile. If so, it solves once more with the other.

use crate::tuning::fields::{AT_LIMIT, CURVED_SLIP, STUCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stiction {
    /// While it slides, and while it does not.
    coefficients: [f64; 2],
    is_stuck: bool,
    /// The latest speed of slip, and one that is too slow to tell from none.
    slip: f64,
    noise: f64,
}

/// How two sides move as their contact is taken up.
pub(crate) struct Rubbing {
    pub slip: f64,
    /// The speed of one centre against the other.
    pub passing: f64,
    /// The speed that the contact's load would give in a step.
    pub fall: f64,
    /// Whether it is solved too roughly for a slow slip to mean anything.
    pub is_rough: bool,
}

impl Stiction {
    /// Nothing, unless `holding` exceeds `sliding`.
    pub fn new(sliding: f64, holding: f64, rubbing: impl FnOnce() -> Rubbing) -> Option<Self> {
        (holding > sliding).then(|| {
            let Rubbing { slip, passing, fall, is_rough } = rubbing();
            let noise = STUCK[usize::from(is_rough)] * fall;
            Self {
                coefficients: [sliding, holding],
                is_stuck: slip.abs() <= noise + CURVED_SLIP * passing,
                slip,
                noise,
            }
        })
    }

    pub fn coefficient(&self) -> f64 {
        self.coefficients[usize::from(self.is_stuck)]
    }

    /// Takes the `slip` that a solve has left under these impulses. Returns whether it was solved with the wrong coefficient.
    pub fn revise(&mut self, slip: f64, normal: f64, friction: f64) -> bool {
        let (before, is_slipping) = (std::mem::replace(&mut self.slip, slip), slip.abs() > self.noise);
        let is_stuck = if self.is_stuck {
            let is_at_limit = friction.abs() >= (1.0 - AT_LIMIT) * self.coefficient() * normal;
            !(is_slipping && is_at_limit && slip.abs() >= before.abs())
        } else {
            // A slip that has turned round has passed through a stop.
            !is_slipping || slip * before < 0.0
        };
        std::mem::replace(&mut self.is_stuck, is_stuck) != is_stuck && slip != 0.0 && normal > 0.0
    }
}
