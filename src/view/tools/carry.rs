//! Carrying a ball, and throwing it.

use std::collections::VecDeque;

use glam::DVec2;

use super::{Bench, Gesture, Pointer};
use crate::{Edit, scene::Ball};

/// A throw has the pointer's mean velocity over its last so many real seconds.
const THROW_WINDOW: f64 = 0.1;

pub(super) struct Carry {
    id: u32,
    /// From the pointer to the ball's centre.
    grip: DVec2,
    /// The pointer's latest moves, and one from before the window.
    recent: VecDeque<Pointer>,
    /// Where the world has been told to take the ball.
    target: Option<DVec2>,
}

impl Carry {
    pub fn begin(bench: &mut Bench, (id, grip): (u32, DVec2), pointer: Pointer) -> Box<dyn Gesture> {
        bench.chosen = Some(id);
        Box::new(Self { id, grip, recent: VecDeque::from([pointer]), target: None })
    }

    fn latest(&self) -> Pointer {
        self.recent[self.recent.len() - 1]
    }

    fn place(&self, bench: &Bench) -> DVec2 {
        bench.camera().unproject(self.latest().pixel) + self.grip
    }

    /// The ball, unless it has merged or left meanwhile.
    fn ball(&self, bench: &Bench) -> Option<Ball> {
        bench.session.world().ball(self.id)
    }

    fn let_go(&self, bench: &mut Bench, velocity: DVec2) {
        if self.target.is_some() && self.ball(bench).is_some() {
            bench.edit(Edit::Release { id: self.id, velocity });
        }
    }
}

impl Gesture for Carry {
    fn drag(&mut self, bench: &mut Bench, pointer: Pointer) {
        let moved = pointer.pixel != self.latest().pixel;
        self.recent.push_back(pointer);
        while self.recent.get(1).is_some_and(|next| pointer.time - next.time >= THROW_WINDOW) {
            self.recent.pop_front();
        }
        // No step will bring the ball along while paused, so it is put there.
        if moved
            && !bench.playing
            && let Some(ball) = self.ball(bench)
        {
            bench.edit(Edit::SetBall(self.id, Ball { position: self.place(bench), ..ball }));
        }
    }

    fn hold(&mut self, bench: &mut Bench, _seconds: f64) {
        let target = self.place(bench);
        if self.ball(bench).is_some() && self.target.replace(target) != Some(target) {
            bench.edit(Edit::Carry { id: self.id, target });
        }
    }

    fn release(mut self: Box<Self>, bench: &mut Bench, pointer: Pointer) {
        if bench.playing {
            self.hold(bench, 0.0);
        }
        let first = self.recent[0];
        let pixels_a_second = (pointer.pixel - first.pixel) / (pointer.time - first.time).max(THROW_WINDOW / 4.0);
        self.let_go(bench, bench.velocity_of(pixels_a_second));
    }

    fn cancel(self: Box<Self>, bench: &mut Bench) {
        self.let_go(bench, DVec2::ZERO);
    }
}
