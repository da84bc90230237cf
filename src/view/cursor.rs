//! The stage without a pointer: a cursor that keys move and press, and a chosen ball that they nudge.

use glam::DVec2;

use super::{
    bench::Bench,
    moment::Moment,
    picture::{Picture, Theme},
    stage::Stage,
    tools::Pointer,
};
use crate::{Edit, scene::Ball};

/// No browser gives a pointer this id.
pub(super) const ID: i32 = i32::MIN;
/// In pixels.
const STRIDE: f64 = 16.0;
const NUDGE: f64 = 8.0;
const CROSS: [f64; 2] = [4.0, 12.0];
/// Pixels a second.
const PUSH: f64 = 150.0;

impl Stage {
    /// The cursor, which first shows in the middle.
    fn cursor(&mut self) -> Pointer {
        let size = self.bench.camera().size;
        let before = self.cursor.unwrap_or(Pointer { id: ID, pixel: size / 2.0, time: 0.0, coarse: false });
        // Its moves lie so far apart that it throws nothing.
        *self.cursor.insert(Pointer { pixel: before.pixel.clamp(DVec2::ZERO, size), time: before.time + 1e3, ..before })
    }

    /// `way` is in strides, with y down.
    pub fn move_cursor(&mut self, way: DVec2) {
        let pixel = self.cursor().pixel + way * STRIDE;
        self.put_cursor(pixel);
    }

    fn put_cursor(&mut self, pixel: DVec2) {
        self.cursor = Some(Pointer { pixel, ..self.cursor() });
        let cursor = self.cursor();
        self.drag(cursor);
    }

    /// Presses the tool at the cursor, or releases it.
    pub fn toggle_cursor(&mut self) {
        let cursor = self.cursor();
        if self.is_pressed(ID) {
            self.release(cursor);
        } else if self.is_idle() {
            self.press(cursor, false);
        }
    }

    pub fn hide_cursor(&mut self) {
        if self.is_pressed(ID) {
            self.let_go();
        }
        self.cursor = None;
    }

    /// Chooses the ball with the next id, or the one before, and puts the cursor on it.
    pub fn choose_next(&mut self, forward: bool) {
        let world = self.bench.session.world();
        let ids = || world.balls.id.iter().copied();
        let next = match self.bench.chosen {
            chosen if forward => ids().filter(|&id| Some(id) > chosen).min().or_else(|| ids().min()),
            chosen => ids().filter(|&id| Some(id) < chosen).max().or_else(|| ids().max()),
        };
        let position = next.and_then(|id| world.ball(id)).map(|ball| ball.position);
        drop(world);
        self.bench.chosen = next;
        if let Some(position) = position {
            self.put_cursor(self.bench.camera().project(position));
        }
    }

    /// Pushes the chosen ball along `way`, with y down. One that is pinned or paused is moved instead.
    pub fn nudge(&mut self, way: DVec2) {
        self.cursor();
        let bench = &mut self.bench;
        let Some((id, mut ball)) = chosen(bench) else { return };
        if bench.playing && !ball.pinned {
            ball.velocity += bench.velocity_of(way * PUSH);
        } else {
            ball.position += bench.camera().unproject_offset(way * NUDGE);
        }
        bench.act(|bench| bench.edit(Edit::SetBall(id, ball)));
    }

    pub fn remove_chosen(&mut self) {
        if let Some((id, _)) = chosen(&self.bench) {
            self.bench.act(|bench| bench.edit(Edit::RemoveBall(id)));
        }
    }
}

fn chosen(bench: &Bench) -> Option<(u32, Ball)> {
    bench.chosen.and_then(|id| Some((id, bench.session.world().ball(id)?)))
}

/// Draws the cursor, and a ring around the chosen ball.
pub(super) fn draw(cursor: Pointer, bench: &Bench, theme: &Theme, picture: &mut Picture) {
    let (world, camera) = (bench.session.world(), bench.camera());
    let mut pen = picture.pen_over(&camera);
    if let Some(slot) = bench.chosen.and_then(|id| world.balls.slot(id)) {
        let center = Moment::new(&world, bench.clock.blend()).position(slot);
        pen.ring(center, world.balls.radius[slot] * camera.scale + 3.0, 2.0, theme.accent);
    }
    for (width, color) in [(5.0, theme.background), (2.0, theme.ink)] {
        for arm in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            let [from, to] = CROSS.map(|length| camera.unproject(cursor.pixel + arm * length));
            pen.line(from, to, width, color);
        }
    }
}
