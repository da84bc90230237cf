//! Carrying a ball or a body, and throwing it.

use std::collections::VecDeque;

use glam::DVec2;

use super::gesture::Gesture;
use crate::{
    editor::{pointer::Pointer, state::Editor},
    model::Thing,
    world::Edit,
};

/// A throw has the pointer's mean velocity over its last so many real seconds.
const THROW_WINDOW: f64 = 0.1;
/// A pointer that has been silent for all of that time was lying still, and its first move is taken to last this long.
const FIRST_MOVE: f64 = 1.0 / 30.0;
/// A press that is shorter than this, and stays put, only chooses the ball.
const LONGEST_CLICK: f64 = 0.25;

pub(crate) struct Carry {
    thing: Thing,
    /// From the pointer to a ball's centre, or the point of a body's frame that is held.
    grip: DVec2,
    /// The pointer's latest moves, and one from before the window.
    recent: VecDeque<Pointer>,
    start: DVec2,
    /// Real seconds of holding still until the thing is taken. A drag takes it at once.
    wait: f64,
    /// Where the world has been told to take it.
    target: Option<DVec2>,
}

impl Carry {
    pub fn begin(editor: &mut Editor, (thing, grip): (Thing, DVec2), pointer: Pointer) -> Box<dyn Gesture> {
        if let Thing::Ball(id) = thing {
            editor.chosen = Some(id);
        }
        Box::new(Self {
            thing,
            grip,
            recent: VecDeque::from([pointer]),
            start: pointer.pixel,
            wait: LONGEST_CLICK,
            target: None,
        })
    }

    fn latest(&self) -> Pointer {
        self.recent[self.recent.len() - 1]
    }

    /// A point of the thing's own frame, and where that belongs.
    fn place(&self, editor: &Editor) -> (DVec2, DVec2) {
        let point = editor.camera().unproject(self.latest().pixel);
        if matches!(self.thing, Thing::Ball(_)) { (DVec2::ZERO, point + self.grip) } else { (self.grip, point) }
    }

    /// It may have merged or left meanwhile.
    fn is_there(&self, editor: &Editor) -> bool {
        editor.session.world().mass_of(self.thing).is_some()
    }

    /// A body keeps the speed that the hand gave it.
    fn let_go(&self, editor: &mut Editor, velocity: DVec2) {
        if self.target.is_some() && self.is_there(editor) {
            editor.edit(match self.thing {
                Thing::Ball(id) => Edit::Release { id, velocity },
                Thing::Body(id) => Edit::ReleaseBody(id),
            });
        }
    }
}

impl Gesture for Carry {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        let latest = self.latest();
        let moved = pointer.pixel != latest.pixel;
        if moved && pointer.time - latest.time > THROW_WINDOW {
            self.recent = VecDeque::from([Pointer { time: pointer.time - FIRST_MOVE, ..latest }]);
        }
        self.recent.push_back(pointer);
        if pointer.has_left(self.start) {
            self.wait = 0.0;
        }
        while self.recent.get(1).is_some_and(|next| pointer.time - next.time >= THROW_WINDOW) {
            self.recent.pop_front();
        }
        // No step will bring it along while paused, so it is put there.
        if moved && !editor.playing && self.wait <= 0.0 {
            let (grip, target) = self.place(editor);
            editor.move_thing(self.thing, grip, target);
        }
    }

    fn hold(&mut self, editor: &mut Editor, seconds: f64) {
        self.wait -= seconds;
        if self.wait > 0.0 {
            return;
        }
        let (grip, target) = self.place(editor);
        if self.is_there(editor) && self.target.replace(target) != Some(target) {
            editor.edit(match self.thing {
                Thing::Ball(id) => Edit::Carry { id, target },
                Thing::Body(id) => Edit::CarryBody { id, grip, target },
            });
        }
    }

    fn release(mut self: Box<Self>, editor: &mut Editor, pointer: Pointer) {
        if editor.playing {
            self.hold(editor, 0.0);
        }
        let first = self.recent[0];
        let pixels_a_second = (pointer.pixel - first.pixel) / (pointer.time - first.time).max(THROW_WINDOW / 4.0);
        self.let_go(editor, editor.velocity_of(pixels_a_second));
    }

    fn cancel(self: Box<Self>, editor: &mut Editor) {
        self.let_go(editor, DVec2::ZERO);
    }
}
