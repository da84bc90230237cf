//! The plus or minus on each charged ball. Sizes are in pixels.

use glam::DVec2;

use super::{
    marks::{Color, Disc},
    moment::Moment,
    pen::Pen,
};

/// It reads on every colour of the palette.
const ON_BALL: Color = [0x10, 0x16, 0x1d, 0xdd];
/// Half the width of a sign: as a share of the radius, at most, and beside a ball that has no room for one.
const SHARE: f64 = 0.33;
const WIDEST: f64 = 14.0;
const BESIDE: f64 = 3.0;
/// Among more charges than this, signs beside small balls would only clutter.
const FEW: usize = 60;

pub(crate) fn draw(moment: Moment, ink: Color, pen: &mut Pen) {
    let (balls, scale) = (&moment.world.balls, pen.camera.scale);
    let charged =
        || (0..if balls.has_extras { balls.len() } else { 0 }).filter(|&slot| balls.extras(slot).charge != 0.0);
    let are_few = charged().nth(FEW).is_none();
    for slot in charged().filter(|&slot| balls.dress(slot).is_none_or(|dress| !dress.hidden)) {
        let (position, radius) = (moment.position(slot), balls.radius[slot] * scale);
        let (offset, half, color) = match radius >= f64::from(Disc::DETAILED_RADIUS) {
            true => (0.0, (SHARE * radius).clamp(2.5, WIDEST), ON_BALL),
            false if are_few => (radius + BESIDE + 1.0, BESIDE, ink),
            false => continue,
        };
        for shift in moment.copies(position, DVec2::splat(balls.radius[slot])) {
            let center = position + shift + offset / scale;
            for arm in [DVec2::X, DVec2::Y].into_iter().take(1 + usize::from(balls.extras(slot).charge > 0.0)) {
                pen.line(center - arm * (half / scale), center + arm * (half / scale), (0.36 * half).max(1.25), color);
            }
        }
    }
}
