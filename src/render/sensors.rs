//! A sensor: a dashed beam, or a pane of tinted glass, which lights up while something is in it. Sizes are in pixels.

use glam::DVec2;

use super::{
    marks::{Color, faded},
    pen::Pen,
};
use crate::{geometry::Form, model};

const USUAL: Color = [0x2f, 0xc4, 0x9a, 0xff];
const DASH: f64 = 9.0;
const MOST_DASHES: f64 = 400.0;
/// The radius of the lamp at each end of a beam.
const LAMP: f64 = 3.5;

/// `own` is its colour in the scene. The form's frame is at `origin`, and turned by the unit vector `turn`.
pub(crate) fn draw(form: &Form, (origin, turn): (DVec2, DVec2), own: Color, is_lit: bool, pen: &mut Pen) {
    let color = if own[..3] == model::Color::SCENERY.0 { USUAL } else { own };
    let is_beam = |piece: &crate::geometry::Piece| piece.count == 2 && piece.round == 0.0;
    if !form.pieces.iter().all(is_beam) {
        let opacity = if form.area > 0.0 { [0.18, 0.42] } else { [0.5, 1.0] }[usize::from(is_lit)];
        return pen.coat(form, origin, turn, [0.0; 2], faded(color, opacity));
    }
    for ends in form.corners.chunks_exact(2) {
        let [from, to] = [0, 1].map(|end| origin + turn.rotate(ends[end].point));
        let dashes = (from.distance(to) * pen.camera.scale / DASH).ceil();
        if is_lit || dashes > MOST_DASHES {
            pen.line(from, to, if is_lit { 3.0 } else { 1.0 }, color);
        } else {
            let at = |dash: u32, share: f64| from.lerp(to, (f64::from(dash) + share) / dashes);
            (0..dashes as u32).for_each(|dash| pen.line(at(dash, 0.3), at(dash, 0.7), 1.5, color));
        }
        [from, to].into_iter().for_each(|end| pen.dot(end, LAMP, color));
    }
}
