//! Pins a ball or a body, or frees it. On an empty spot it adds a peg.

use glam::DVec2;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    model::{Ball, Body, Color, Thing},
    world::Edit,
};

/// A peg's, in pixels.
pub(super) const RADIUS: f64 = 7.0;
const COLOR: Color = Color([0x8a, 0x99, 0xa8]);

pub(super) struct PinTool;

impl Tool for PinTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Pinning { thing: editor.grip_under(pointer).map(|(thing, _)| thing), start: pointer.pixel }))
    }
}

/// It acts on the release, since a press may yet turn into a pinch.
struct Pinning {
    thing: Option<Thing>,
    start: DVec2,
}

impl Gesture for Pinning {
    fn drag(&mut self, _editor: &mut Editor, _pointer: Pointer) {}

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        editor.chosen = match self.thing {
            Some(Thing::Ball(id)) => toggle(editor, id),
            Some(Thing::Body(id)) => return toggle_body(editor, id),
            None => add(editor, editor.camera().unproject(self.start)),
        };
    }
}

fn toggle(editor: &mut Editor, id: u32) -> Option<u32> {
    let ball = editor.session.world().ball(id)?;
    editor.edit(Edit::SetBall(id, Ball { pinned: !ball.pinned, velocity: DVec2::ZERO, spin: 0.0, ..ball }));
    Some(id)
}

/// One that was driven is pinned where it stands. One with no area needs a mass to be freed, and is refused without.
fn toggle_body(editor: &mut Editor, id: u32) {
    let Some(body) = editor.session.world().body(id) else { return };
    let still = Body { velocity: DVec2::ZERO, spin: 0.0, driven: false, shake: None, ..body };
    editor.edit(Edit::SetBody(id, Body { pinned: !still.pinned, ..still }));
}

/// A contact takes the smaller of two coefficients, so a peg with high ones leaves each ball its own.
pub(super) fn add(editor: &mut Editor, position: DVec2) -> Option<u32> {
    let ball = editor.new_ball(position, RADIUS / editor.camera().scale);
    editor.edit(Edit::AddBall(Ball {
        pinned: true,
        restitution: 1.0,
        friction: 1.0,
        color: Some(COLOR.into()),
        ..ball
    }))
}
