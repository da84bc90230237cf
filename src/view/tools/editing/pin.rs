//! Pins a ball or frees it. On an empty spot it adds a peg.

use glam::DVec2;

use crate::{
    Edit,
    scene::{Ball, Color},
    view::{
        bench::Bench,
        tools::{Gesture, Pointer, Tool},
    },
};

/// A peg's, in pixels.
pub(super) const RADIUS: f64 = 7.0;
const COLOR: Color = Color([0x8a, 0x99, 0xa8]);

pub(super) struct PinTool;

impl Tool for PinTool {
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Pinning { ball: bench.ball_under(pointer).map(|(id, _)| id), start: pointer.pixel }))
    }
}

/// It acts on the release, since a press may yet turn into a pinch.
struct Pinning {
    ball: Option<u32>,
    start: DVec2,
}

impl Gesture for Pinning {
    fn drag(&mut self, _bench: &mut Bench, _pointer: Pointer) {}

    fn release(self: Box<Self>, bench: &mut Bench, _pointer: Pointer) {
        bench.chosen = match self.ball {
            Some(id) => toggle(bench, id),
            None => add(bench, bench.camera().unproject(self.start)),
        };
    }
}

fn toggle(bench: &mut Bench, id: u32) -> Option<u32> {
    let ball = bench.session.world().ball(id)?;
    bench.edit(Edit::SetBall(id, Ball { pinned: !ball.pinned, velocity: DVec2::ZERO, spin: 0.0, ..ball }));
    Some(id)
}

/// A contact takes the smaller of two coefficients, so a peg with high ones leaves each ball its own.
pub(super) fn add(bench: &mut Bench, position: DVec2) -> Option<u32> {
    let ball = bench.supply.ball(position, RADIUS / bench.camera().scale);
    bench.edit(Edit::AddBall(Ball { pinned: true, restitution: 1.0, friction: 1.0, color: Some(COLOR), ..ball }))
}
