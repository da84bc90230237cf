//! Simulated time, counted in whole steps so that it gathers no rounding error.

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

    pub fn set_dt(&mut self, dt: f64) {
        if dt != self.dt {
            *self = Self::new(self.now(), dt);
        }
    }
}
