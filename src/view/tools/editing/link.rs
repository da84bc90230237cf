//! Joins two balls with a spring or a rod. An end on an empty spot gets a pin; two such ends make a pendulum.

use std::f64::consts::TAU;

use glam::DVec2;

use super::pin;
use crate::{
    Edit,
    scene::{Ball, Rod, Spring},
    view::{
        bench::Bench,
        moment::Moment,
        picture::{Picture, Theme},
        tools::{Gesture, Pointer, Tool},
    },
};

/// A new spring swings so many times a real second, whatever its balls weigh.
const FREQUENCY: f64 = 1.0;
/// Over critical damping.
const DAMPING_RATIO: f64 = 0.03;
/// In pixels.
const BOB_RADIUS: f64 = 18.0;

#[derive(Clone, Copy)]
pub(super) enum LinkTool {
    Spring,
    Rod,
}

impl Tool for LinkTool {
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let from = End::under(bench, pointer);
        Some(Box::new(Linking { tool: *self, start: pointer.pixel, from, pointer }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Ball(u32),
    Spot(DVec2),
}

impl End {
    fn under(bench: &Bench, pointer: Pointer) -> Self {
        bench.ball_under(pointer).map_or(Self::Spot(bench.camera().unproject(pointer.pixel)), |(id, _)| Self::Ball(id))
    }

    /// Its centre, and its radius in pixels. None if its ball has gone.
    fn circle(self, bench: &Bench) -> Option<(DVec2, f64)> {
        let world = bench.session.world();
        match self {
            Self::Spot(point) => Some((point, pin::RADIUS)),
            Self::Ball(id) => world.balls.slot(id).map(|slot| {
                (
                    Moment::new(&world, bench.clock.blend()).position(slot),
                    world.balls.radius[slot] * bench.camera().scale,
                )
            }),
        }
    }

    /// The id of its ball, which `make` adds if there is none.
    fn ball(self, bench: &mut Bench, make: fn(&mut Bench, DVec2) -> Option<u32>) -> Option<u32> {
        match self {
            Self::Ball(id) => Some(id),
            Self::Spot(point) => make(bench, point),
        }
    }
}

struct Linking {
    tool: LinkTool,
    start: DVec2,
    from: End,
    pointer: Pointer,
}

impl Linking {
    fn join(&self, bench: &mut Bench) -> Option<u32> {
        let to = End::under(bench, self.pointer);
        if to == self.from || !self.pointer.has_left(self.start) || self.from.circle(bench).is_none() {
            return None;
        }
        let a = self.from.ball(bench, pin::add)?;
        let b = to.ball(bench, if matches!(self.from, End::Spot(_)) { add_bob } else { pin::add })?;
        bench.edit(match self.tool {
            LinkTool::Spring => Edit::AddSpring(spring(bench, a, b)?),
            LinkTool::Rod => Edit::AddRod(Rod { a, b, ..Rod::default() }),
        })
    }
}

fn add_bob(bench: &mut Bench, position: DVec2) -> Option<u32> {
    let ball = bench.supply.ball(position, bench.supply.order.radius.unwrap_or(BOB_RADIUS) / bench.camera().scale);
    let color = Some(bench.supply.color());
    bench.chosen = bench.edit(Edit::AddBall(Ball { color, ..ball }));
    bench.chosen
}

/// With the reduced mass m, k = m·ω² and c = 2·ζ·m·ω.
fn spring(bench: &Bench, a: u32, b: u32) -> Option<Spring> {
    let balls = &bench.session.world().balls;
    let (first, second) = (balls.slot(a)?, balls.slot(b)?);
    let yielding = balls.inverse_mass[first] + balls.inverse_mass[second];
    let mass = if yielding > 0.0 { 1.0 / yielding } else { balls.mass[first].min(balls.mass[second]) };
    let rate = TAU * FREQUENCY / bench.second();
    Some(Spring {
        a,
        b,
        stiffness: mass * rate * rate,
        damping: 2.0 * DAMPING_RATIO * mass * rate,
        ..Spring::default()
    })
}

impl Gesture for Linking {
    fn drag(&mut self, _bench: &mut Bench, pointer: Pointer) {
        self.pointer = pointer;
    }

    fn release(self: Box<Self>, bench: &mut Bench, _pointer: Pointer) {
        self.join(bench);
    }

    fn draw(&self, bench: &Bench, theme: &Theme, picture: &mut Picture) {
        let camera = bench.camera();
        let [Some(from), Some(to)] = [self.from, End::under(bench, self.pointer)].map(|end| end.circle(bench)) else {
            return;
        };
        let mut pen = picture.pen_over(&camera);
        pen.line(from.0, to.0, 2.0, theme.accent);
        for (center, radius) in [from, to] {
            pen.ring(center, radius + 2.0, 2.0, theme.accent);
        }
    }
}
