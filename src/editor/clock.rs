//! Turns the display's frames into fixed steps, and measures both. Times are real seconds.

/// The most time that one frame makes up for. A longer gap is a stall, and catching up would be a jump.
const LONGEST_FRAME: f64 = 0.1;
/// How long the readings are averaged for.
const READING_PERIOD: f64 = 0.5;

/// How the latest half second went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Readings {
    pub frames_per_second: f64,
    pub seconds_per_step: f64,
    /// The share of the steps owed that there was no time for.
    pub lag: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    seconds: f64,
    frames: f64,
    steps: f64,
    step_seconds: f64,
    steps_owed: f64,
    steps_dropped: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    /// Where the display is, in steps since the start of the latest one. Past 1, a step is due.
    phase: f64,
    last_frame: Option<f64>,
    tally: Tally,
    pub readings: Readings,
}

impl Default for Clock {
    fn default() -> Self {
        Self { phase: 1.0, last_frame: None, tally: Tally::default(), readings: Readings::default() }
    }
}

impl Clock {
    /// Opens the frame at `now`, and returns the time that it makes up for.
    pub fn begin_frame(&mut self, now: f64, steps_per_second: f64) -> f64 {
        let Some(last) = self.last_frame.replace(now) else { return 0.0 };
        let gap = (now - last).max(0.0);
        let elapsed = gap.min(LONGEST_FRAME);
        self.phase += elapsed * steps_per_second;
        self.tally.seconds += gap;
        self.tally.frames += 1.0;
        self.tally.steps_owed += gap * steps_per_second;
        self.tally.steps_dropped += (gap - elapsed) * steps_per_second;
        elapsed
    }

    pub fn step_is_due(&self) -> bool {
        self.phase > 1.0
    }

    pub fn count_step(&mut self, seconds: f64) {
        self.phase -= 1.0;
        self.tally.steps += 1.0;
        self.tally.step_seconds += seconds;
    }

    /// Drops the steps still due, so that time slows on a busy machine and no debt builds up.
    pub fn end_frame(&mut self) {
        self.tally.steps_dropped += (self.phase - 1.0).max(0.0);
        self.phase = self.phase.min(1.0);
        if self.tally.seconds >= READING_PERIOD {
            let tally = std::mem::take(&mut self.tally);
            self.readings = Readings {
                frames_per_second: tally.frames / tally.seconds,
                seconds_per_step: tally.step_seconds / tally.steps.max(1.0),
                lag: tally.steps_dropped / tally.steps_owed,
            };
        }
    }

    /// How far through the latest step the picture should be, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.phase
    }

    /// Has the next frame take so many steps more.
    pub fn owe(&mut self, steps: f64) {
        self.phase += steps;
    }

    /// Lets the time until the next frame pass uncounted.
    pub fn suspend(&mut self) {
        self.last_frame = None;
    }

    /// Stops at the end of the latest step, so that the picture is the world's true state.
    pub fn stop(&mut self) {
        self.suspend();
        self.phase = 1.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a frame that has room for `most` steps, and returns how many it took.
    fn frame(clock: &mut Clock, now: f64, most: u32) -> u32 {
        clock.begin_frame(now, 60.0);
        let mut steps = 0;
        while clock.step_is_due() && steps < most {
            clock.count_step(0.002);
            steps += 1;
        }
        clock.end_frame();
        steps
    }

    #[test]
    fn the_time_shown_is_real_time_at_any_refresh_rate() {
        for hertz in [30, 60, 144] {
            let (mut clock, mut steps) = (Clock::default(), 0);
            for index in 0..=3 * hertz {
                let now = f64::from(index) / f64::from(hertz);
                steps += frame(&mut clock, now, u32::MAX);
                let shown = (f64::from(steps) - 1.0 + clock.blend()) / 60.0;
                assert!((shown - now).abs() < 1e-9, "{hertz} Hz shows {shown} at {now}");
            }
            assert!((clock.readings.frames_per_second - f64::from(hertz)).abs() < 1e-6);
            assert_eq!(clock.readings.lag, 0.0);
        }
    }

    #[test]
    fn time_spent_suspended_is_not_made_up() {
        let mut clock = Clock::default();
        frame(&mut clock, 0.0, u32::MAX);
        clock.suspend();
        assert_eq!(frame(&mut clock, 100.0, u32::MAX), 0);
    }

    #[test]
    fn a_stall_is_made_up_for_a_tenth_of_a_second_at_most() {
        let mut clock = Clock::default();
        frame(&mut clock, 0.0, u32::MAX);
        assert_eq!(frame(&mut clock, 100.0, u32::MAX), 6);
    }

    #[test]
    fn a_machine_with_room_for_a_third_of_the_steps_lags_by_two_thirds() {
        let mut clock = Clock::default();
        for index in 0..=40 {
            frame(&mut clock, f64::from(index) / 20.0, 1);
        }
        assert!((clock.readings.lag - 2.0 / 3.0).abs() < 1e-9);
        assert!((clock.readings.seconds_per_step - 0.002).abs() < 1e-12);
    }
}
