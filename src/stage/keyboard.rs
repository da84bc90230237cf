//! The stage without a pointer: a cursor that keys move and press, and a chosen ball or a selection that they
//! nudge.

use glam::DVec2;

use super::{cursor::ID, state::Stage};
use crate::{
    editor::{
        pointer::Pointer,
        selection::{frame, motion::Motion},
        snapping::ANGLE_STEP,
        state::Editor,
    },
    model::{Ball, Thing},
    part::Kind,
    world::Edit,
};

/// In pixels.
const STRIDE: f64 = 16.0;
const NUDGE: f64 = 8.0;
/// Pixels a second.
const PUSH: f64 = 150.0;
/// The factor by which a key resizes the selection.
const GROWTH: f64 = 1.1;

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

    /// Selects the next part, or the one before, and puts the cursor on it.
    fn select_next(&mut self, forward: bool) {
        let mut parts = self.editor.selectable(None);
        // What was built comes before a crowd of balls.
        parts.sort_by_key(|id| id.kind == Kind::Ball);
        if !forward {
            parts.reverse();
        }
        let after = parts.iter().rposition(|id| self.editor.selection.contains(id)).map_or(0, |place| place + 1);
        let next = parts.get(after).or(parts.first()).copied();
        self.editor.select(next);
        let middle = next.and_then(|id| frame::middle(&self.editor.session.world(), id));
        middle.into_iter().for_each(|middle| self.put_cursor(self.editor.camera().project(middle)));
    }

    /// Chooses the ball with the next id, or the one before, and puts the cursor on it.
    pub fn choose_next(&mut self, forward: bool) {
        if self.tool.selects() {
            self.let_go();
            return self.select_next(forward);
        }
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
        if self.tool.selects() {
            let shift = self.editor.camera().unproject_offset(way * NUDGE);
            return self.command(|editor| editor.move_selection(|_| Motion::shifting(shift)));
        }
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

    /// Turns the selection by so many steps, counter-clockwise, and grows it by so many.
    pub fn transform(&mut self, turns: f64, growths: f64) {
        let stretch = DVec2::splat(libm::pow(GROWTH, growths));
        self.command(|editor| {
            editor.move_selection(|pivot| Motion { stretch, ..Motion::turning(pivot, turns * ANGLE_STEP) })
        });
    }

    /// Adds copied parts at the cursor or the mouse, or else in the middle, and selects them.
    pub fn paste(&mut self, text: &str) {
        let camera = self.editor.camera();
        let place = self.cursor.or(self.hover).map_or(camera.center, |pointer| camera.unproject(pointer.pixel));
        self.command(|editor| editor.refusal = editor.paste(text, place).err());
    }

    /// Works on the selection, once any drag of it has ended.
    pub fn command<T>(&mut self, command: impl FnOnce(&mut Editor) -> T) -> T {
        if !self.is_idle() {
            self.let_go();
        }
        command(&mut self.editor)
    }

    pub fn remove_chosen(&mut self) {
        if self.tool.selects() {
            self.command(Editor::remove_selection);
        } else if let Some((id, _)) = chosen(&self.editor) {
            self.editor.act(|editor| editor.edit(Edit::RemoveBall(id)));
        }
    }
}

fn chosen(editor: &Editor) -> Option<(u32, Ball)> {
    editor.chosen.and_then(|id| Some((id, editor.session.world().ball(id)?)))
}
