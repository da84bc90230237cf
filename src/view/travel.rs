//! Taking the stage to another moment: reset, undo, redo and the timeline.

use super::{session::Session, stage::Stage, tools::Stuff};

/// Real seconds. A longer replay goes on over the following frames.
const REPLAY_BUDGET: f64 = 0.04;

impl Stage {
    /// Returns to the scene as it was loaded, and leaves the camera where it is.
    pub fn reset(&mut self) {
        self.go(Session::reset);
    }

    pub fn undo(&mut self) {
        self.go(Session::undo);
    }

    pub fn redo(&mut self) {
        self.go(Session::redo);
    }

    fn go(&mut self, go: fn(&mut Session)) {
        self.let_go();
        go(&mut self.bench.session);
        self.arrive();
        self.follow_room();
    }

    /// Pauses, and sets out for the step nearest to `time`.
    pub fn seek(&mut self, time: f64) {
        self.let_go();
        self.set_playing(false);
        self.bench.session.seek(time);
    }

    /// Replays for a while towards the time sought. `stopwatch` reads the real time in seconds.
    pub fn catch_up(&mut self, stopwatch: &dyn Fn() -> f64) {
        let began = stopwatch();
        self.bench.session.catch_up(&|| stopwatch() - began < REPLAY_BUDGET);
        self.arrive();
    }

    /// Readies a rewound world to play on, and returns whether it can yet.
    pub(super) fn resume(&mut self) -> bool {
        let ready = self.bench.session.goal().is_none();
        if ready && self.bench.session.branch() {
            self.follow_room();
        }
        ready
    }

    /// New balls are again made of what they were made of at this moment.
    fn arrive(&mut self) {
        let bench = &mut self.bench;
        bench.clock.stop();
        let (first, standing) = (Stuff::of(bench.session.start()), bench.session.standing());
        bench.supply.stuff = Stuff {
            restitution: standing.restitution.unwrap_or(first.restitution),
            friction: standing.friction.unwrap_or(first.friction),
            ..first
        };
    }
}
