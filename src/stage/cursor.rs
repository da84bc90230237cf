//! The pointer that the keyboard moves.

use glam::DVec2;

use crate::{
    editor::{pointer::Pointer, state::Editor},
    render::{marks::Theme, moment::Moment, picture::Picture},
};

/// No browser gives a pointer this id.
pub(super) const ID: i32 = i32::MIN;
/// Where each arm of its cross begins and ends, in pixels.
const CROSS: [f64; 2] = [4.0, 12.0];

/// Draws the cursor, and a ring around the chosen ball.
pub(super) fn draw(cursor: Pointer, editor: &Editor, theme: &Theme, picture: &mut Picture) {
    let (world, camera) = (editor.session.world(), editor.camera());
    let mut pen = picture.pen_over(&camera);
    if let Some(slot) = editor.chosen.and_then(|id| world.balls.slot(id)) {
        let center = Moment::new(&world, editor.clock.blend()).position(slot);
        pen.ring(center, world.balls.radius[slot] * camera.scale + 3.0, 2.0, theme.accent);
    }
    for (width, color) in [(5.0, theme.background), (2.0, theme.ink)] {
        for arm in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            let [from, to] = CROSS.map(|length| camera.unproject(cursor.pixel + arm * length));
            pen.line(from, to, width, color);
        }
    }
}
