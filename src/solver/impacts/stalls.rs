//! The last resort for an elastic crowd with more impacts than a step can take: its balls wait where they are for the
//! rest of the interval, and keep their velocities. The crowd then runs slow, but keeps its energy and its momentum.

use glam::DVec2;

use crate::{
    collision::Path,
    solver::{context::Context, flight::State},
};

#[derive(Debug, Default)]
pub(in crate::solver) struct Stalls {
    slots: Vec<u32>,
}

impl Stalls {
    /// Has a ball in flight wait. It must look for its neighbours afterwards.
    pub fn stall(&mut self, cx: &mut Context, slot: usize) {
        let flight = &mut cx.flights[slot];
        let path = flight.path.at(cx.now);
        // Nothing reads a ball's own entry while it has a path.
        cx.balls.velocity[slot] = path.velocity;
        flight.path = Path { velocity: DVec2::ZERO, acceleration: DVec2::ZERO, ..path };
        flight.state = State::Stalled;
        self.slots.push(slot as u32);
    }

    /// To be called when the interval has run out.
    pub fn resume_all(&mut self, cx: &mut Context) {
        self.slots.drain(..).for_each(|slot| resume(cx, slot as usize));
    }
}

/// Has a ball go on, if it was waiting.
pub(in crate::solver) fn resume(cx: &mut Context, slot: usize) {
    let flight = &mut cx.flights[slot];
    if flight.state == State::Stalled {
        let (velocity, acceleration) = (cx.balls.velocity[slot], cx.balls.acceleration[slot]);
        (flight.path, flight.state) = (Path { velocity, acceleration, clock: cx.now, ..flight.path }, State::Moving);
    }
}
