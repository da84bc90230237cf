//! The stage without a pointer: a cursor that keys move and press, and a chosen ball that they nudge.

use glam::DVec2;

use super::{cursor::ID, state::Stage};
use crate::{
    editor::{pointer::Pointer, state::Editor},
    model::{Ball, Thing},
    world::Edit,
};

/// In pixels.
const STRIDE: f64 = 16.0;
const NUDGE: f64 = 8.0;
/// Pixels a second.
const PUSH: f64 = 150.0;

impl Stage {
    /// The cursor, which first shows in the middle.
    fn cursor(&mut self) -> Pointer {
        let size = self.editor.camera().size;
        let before = self.cursor.unwrap_or(Pointer { id: ID, pixel: size / 2.0, time: 0.0, coarse: false });
        *self.cursor.insert(Pointer { pixel: before.pixel.clamp(DVec2::ZERO, size), ..before })
    }

    /// `way` is in strides, with y down. `time` is the real one, in seconds, by which a throw is judged.
    pub fn move_cursor(&mut self, way: DVec2, time: f64) {
        let pixel = self.cursor_at(time).pixel + way * STRIDE;
        self.put_cursor(pixel);
    }

    fn cursor_at(&mut self, time: f64) -> Pointer {
        let cursor = Pointer { time, ..self.cursor() };
        *self.cursor.insert(cursor)
    }

    fn put_cursor(&mut self, pixel: DVec2) {
        self.cursor = Some(Pointer { pixel, ..self.cursor() });
        let cursor = self.cursor();
        self.drag(cursor);
    }

    /// Presses the tool at the cursor, or releases it.
    pub fn toggle_cursor(&mut self, time: f64) {
        let cursor = self.cursor_at(time);
        if self.is_pressed(ID) {
            self.release(cursor);
        } else if self.is_idle() {
            self.press(cursor, false);
        }
    }

    /// Chooses the ball with the next id, or the one before, and puts the cursor on it.
    pub fn choose_next(&mut self, forward: bool) {
        let world = self.editor.session.world();
        let ids = || world.balls.id.iter().copied();
        let next = match self.editor.chosen {
            chosen if forward => ids().filter(|&id| Some(id) > chosen).min().or_else(|| ids().min()),
            chosen => ids().filter(|&id| Some(id) < chosen).max().or_else(|| ids().max()),
        };
        let position = next.and_then(|id| world.ball(id)).map(|ball| ball.position);
        drop(world);
        self.editor.chosen = next;
        if let Some(position) = position {
            self.put_cursor(self.editor.camera().project(position));
        }
    }

    /// Pushes the chosen ball along `way`, with y down. One that is pinned or paused is moved instead.
    pub fn nudge(&mut self, way: DVec2) {
        self.cursor();
        let editor = &mut self.editor;
        let Some((id, mut ball)) = chosen(editor) else { return };
        if editor.playing && !ball.pinned {
            ball.velocity += editor.velocity_of(way * PUSH);
            editor.act(|editor| editor.edit(Edit::SetBall(id, ball)));
        } else {
            let target = ball.position + editor.camera().unproject_offset(way * NUDGE);
            editor.act(|editor| editor.move_thing(Thing::Ball(id), DVec2::ZERO, target));
        }
    }

    pub fn remove_chosen(&mut self) {
        if let Some((id, _)) = chosen(&self.editor) {
            self.editor.act(|editor| editor.edit(Edit::RemoveBall(id)));
        }
    }
}

fn chosen(editor: &Editor) -> Option<(u32, Ball)> {
    editor.chosen.and_then(|id| Some((id, editor.session.world().ball(id)?)))
}
