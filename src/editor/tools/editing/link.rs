//! Joins two balls with a spring or a rod. An end on an empty spot gets a peg, or a bob where there is something to hang it
//! from.

use std::f64::consts::TAU;

use glam::DVec2;

use super::pin;
use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    model::{Ball, Rod, Spring, Thing},
    part::is_linked,
    render::{marks::Theme, moment::Moment, picture::Picture},
    world::Edit,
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
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let from = End::under(editor, pointer);
        Some(Box::new(Linking { tool: *self, start: pointer.pixel, from, pointer }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Ball(u32),
    Spot(DVec2),
}

impl End {
    fn under(editor: &Editor, pointer: Pointer) -> Self {
        editor
            .ball_under(pointer)
            .map_or(Self::Spot(editor.camera().unproject(pointer.pixel)), |(id, _)| Self::Ball(id))
    }

    /// Its centre, and its radius in pixels. None if its ball has gone.
    fn circle(self, editor: &Editor) -> Option<(DVec2, f64)> {
        let world = editor.session.world();
        match self {
            Self::Spot(point) => Some((point, pin::RADIUS)),
            Self::Ball(id) => world.balls.slot(id).map(|slot| {
                (
                    Moment::new(&world, editor.clock.blend()).position(slot),
                    world.balls.radius[slot] * editor.camera().scale,
                )
            }),
        }
    }

    /// The id of its ball, which `make` adds if there is none.
    fn ball(self, editor: &mut Editor, make: fn(&mut Editor, DVec2) -> Option<u32>) -> Option<u32> {
        match self {
            Self::Ball(id) => Some(id),
            Self::Spot(point) => make(editor, point),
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
    fn join(&self, editor: &mut Editor) -> Option<u32> {
        let to = End::under(editor, self.pointer);
        if to == self.from || !self.pointer.has_left(self.start) || self.from.circle(editor).is_none() {
            return None;
        }
        let is_peg = |editor: &Editor, end| matches!(end, End::Ball(id) if editor.session.world().ball(id).is_some_and(|ball| ball.pinned));
        let a = self.from.ball(editor, if is_peg(editor, to) { add_bob } else { pin::add })?;
        let is_held = is_peg(editor, End::Ball(a)) || is_linked(&editor.session.world(), Thing::Ball(a));
        let b = to.ball(editor, if is_held { add_bob } else { pin::add })?;
        editor.edit(match self.tool {
            LinkTool::Spring => Edit::AddSpring(spring(editor, a, b)?),
            LinkTool::Rod => Edit::AddRod(Rod { a, b, ..Rod::default() }),
        })
    }
}

fn add_bob(editor: &mut Editor, position: DVec2) -> Option<u32> {
    let ball = editor.new_ball(position, editor.template.order.radius.unwrap_or(BOB_RADIUS) / editor.camera().scale);
    let color = Some(editor.template.color());
    editor.chosen = editor.place(Edit::AddBall(Ball { color, ..ball }));
    editor.chosen
}

/// With the reduced mass m, k = m·ω² and c = 2·ζ·m·ω.
fn spring(editor: &Editor, a: u32, b: u32) -> Option<Spring> {
    let balls = &editor.session.world().balls;
    let (first, second) = (balls.slot(a)?, balls.slot(b)?);
    let yielding = balls.inverse_mass[first] + balls.inverse_mass[second];
    let mass = if yielding > 0.0 { 1.0 / yielding } else { balls.mass[first].min(balls.mass[second]) };
    let rate = TAU * FREQUENCY / editor.second();
    Some(Spring {
        a,
        b,
        stiffness: mass * rate * rate,
        damping: 2.0 * DAMPING_RATIO * mass * rate,
        ..Spring::default()
    })
}

impl Gesture for Linking {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.pointer = pointer;
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        self.join(editor);
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let [Some(from), Some(to)] = [self.from, End::under(editor, self.pointer)].map(|end| end.circle(editor)) else {
            return;
        };
        let mut pen = picture.pen_over(&camera);
        pen.line(from.0, to.0, 2.0, theme.accent);
        for (center, radius) in [from, to] {
            pen.ring(center, radius + 2.0, 2.0, theme.accent);
        }
    }
}
