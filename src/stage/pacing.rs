//! The steps of a frame. They are taken one by one, so that the page can run code between them. Times are real seconds.

use super::{sound::Showing, state::Stage};

/// A frame starts no further step after spending this long on steps, so the page stays responsive.
const STEP_BUDGET: f64 = 0.012;

/// A step that takes longer than this holds up the page's answer to a press.
#[cfg(feature = "sandbox")]
const HEAVY_STEP: f64 = 0.05;
/// For how long such steps wait after one: enough for the rest of a click, and for its outcome to be painted.
#[cfg(feature = "sandbox")]
const RIGHT_OF_WAY: f64 = 0.25;

/// Lets the user's presses go ahead of heavy steps.
#[derive(Default)]
pub(crate) struct Courtesy {
    latest_step: f64,
    waits_until: f64,
}

impl Courtesy {
    #[cfg(feature = "sandbox")]
    pub fn give_way(&mut self, now: f64) {
        if self.latest_step > HEAVY_STEP {
            self.waits_until = now + RIGHT_OF_WAY;
        }
    }
}

/// What the stopwatch read as a frame's steps began, and after the latest.
pub(crate) struct Laps {
    /// The frame's own time.
    now: f64,
    began: f64,
    latest: f64,
}

impl Stage {
    /// Opens the frame at `now`, if time passes in it. `stopwatch` reads the real time.
    pub fn begin_frame(&mut self, now: f64, stopwatch: &dyn Fn() -> f64) -> Option<Laps> {
        if !self.editor.playing {
            return None;
        }
        #[cfg(feature = "sandbox")]
        if self.editor.session.goal().is_some() {
            return None;
        }
        let editor = &mut self.editor;
        let elapsed = editor.clock.begin_frame(now, editor.steps_per_second() * editor.speed);
        if let Some(gesture) = &mut self.pointers.gesture {
            gesture.hold(editor, elapsed);
        }
        let began = stopwatch();
        Some(Laps { now, began, latest: began })
    }

    pub fn has_step(&self, laps: &Laps) -> bool {
        let has_time = laps.latest - laps.began < STEP_BUDGET && laps.latest >= self.courtesy.waits_until;
        self.editor.playing && self.editor.clock.step_is_due() && has_time
    }

    pub fn take_step(&mut self, laps: &mut Laps, stopwatch: &dyn Fn() -> f64) {
        let editor = &mut self.editor;
        if self.obstacles.approach(editor) {
            self.rest.end();
        }
        self.ear.attune(&mut editor.session.share().borrow_mut());
        editor.step();
        self.rest.watch(&editor.session.world(), editor.camera().scale);
        let before = std::mem::replace(&mut laps.latest, stopwatch());
        editor.clock.count_step(laps.latest - before);
        self.courtesy.latest_step = laps.latest - before;
        let usual_length = 1.0 / editor.steps_per_second();
        let length = usual_length / editor.speed;
        let showing = Showing { end: laps.now + (1.0 - editor.clock.blend()) * length, length, usual_length };
        self.ear.listen(&editor.session.world(), &editor.camera(), showing);
    }

    pub fn end_frame(&mut self) {
        self.editor.clock.end_frame();
        if !self.editor.playing {
            self.editor.clock.stop();
        }
    }

    /// Whether further frames would all show the same.
    pub fn is_at_rest(&self) -> bool {
        self.rest.is_reached() && self.is_idle() && self.editor.trails.are_spent()
    }

    /// Counts the whole steps of `seconds` at rest, and returns the time that those stand for.
    pub fn wait(&mut self, seconds: f64) -> f64 {
        let rate = self.editor.steps_per_second() * self.editor.speed;
        let steps = (seconds * rate).floor().max(0.0);
        self.editor.session.share().borrow_mut().wait(steps);
        steps / rate
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crate::kit::{BOX, frame, play, stage};

    fn time_after_a_second(keys: &str) -> f64 {
        let mut stage = stage(keys);
        play(&mut stage, 0.0, 60);
        let world = stage.editor.session.world();
        world.time() - (1.0 - stage.editor.clock.blend()) * world.settings.dt
    }

    #[test]
    fn a_scene_plays_in_real_time_unless_it_is_in_other_units_or_names_its_speed() {
        assert!((time_after_a_second(r#""dt": 0.004"#) - 1.0).abs() < 1e-9);
        assert!((time_after_a_second(r#""dt": 3600"#) - 60.0 * 3600.0).abs() < 1e-3);
        assert!((time_after_a_second(r#""dt": 0.5, "view": {"speed": 7}"#) - 7.0).abs() < 1e-9);
    }

    #[test]
    #[cfg(feature = "sandbox")]
    fn only_heavy_steps_wait_after_a_press_and_only_for_a_moment() {
        for (cost, steps) in [(0.02, [2.0, 3.0]), (0.1, [1.0, 2.0])] {
            let (mut stage, watch) = (stage(BOX), Cell::new(0.0));
            let stopwatch = || watch.replace(watch.get() + cost);
            play(&mut stage, 0.0, 0);
            frame(&mut stage, 0.1, &stopwatch);
            stage.courtesy.give_way(watch.get());
            let taken = [0.2, 0.6].map(|now| {
                watch.set(now);
                frame(&mut stage, now, &stopwatch);
                (60.0 * stage.editor.session.world().time()).round()
            });
            assert_eq!(taken, steps);
        }
    }

    #[test]
    fn a_frame_stops_stepping_when_its_budget_is_spent() {
        let (mut stage, watch) = (stage(BOX), Cell::new(0.0));
        play(&mut stage, 0.0, 0);
        frame(&mut stage, 0.1, &|| watch.replace(watch.get() + 0.007));
        assert_eq!(stage.editor.session.world().time(), 2.0 / 60.0);
    }
}
