//! Simulated time, counted in whole steps so that it gathers no rounding error.

use crate::tape::{Reader, Writer, require};

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    /// The time from which steps are counted.
    origin: f64,
    steps: f64,
    dt: f64,
}

impl Clock {
    pub fn new(time: f64, dt: f64) -> Self {
        // Counting from zero wherever that gives this very time lets a saved world keep time with its original.
        let steps = (time / dt).round_ties_even();
        if steps * dt == time && steps + 1.0 > steps {
            Self { origin: 0.0, steps, dt }
        } else {
            Self { origin: time, steps: 0.0, dt }
        }
    }

    pub fn now(self) -> f64 {
        self.origin + self.steps * self.dt
    }

    pub fn tick(&mut self) {
        self.steps += 1.0;
    }

    #[cfg(any(target_arch = "wasm32", test))]
    pub fn skip(&mut self, steps: f64) {
        self.steps += steps;
    }

    pub fn set_dt(&mut self, dt: f64) {
        if dt != self.dt {
            *self = Self::new(self.now(), dt);
        }
    }

    /// The lowest bits of the count.
    pub fn steps(self) -> u32 {
        self.steps as u64 as u32
    }

    /// The clock of a scene that has only this one's time. After a change of `dt`, it may round differently.
    pub fn as_loaded(self) -> Self {
        Self::new(self.now(), self.dt)
    }

    pub fn remember(self, tape: &mut Writer) {
        let (Self { origin, steps, dt: _ }, usual) = (self, self.as_loaded());
        tape.number(origin + 0.0, usual.origin);
        tape.number(steps + 0.0, usual.steps);
    }

    pub fn recall(&mut self, tape: &mut Reader) -> Option<()> {
        let time = self.now();
        (self.origin, self.steps) = (tape.number(self.origin)?, tape.number(self.steps)?);
        require(self.now() == time && self.steps + 1.0 > self.steps)
    }
}
