//! Liquids, and electric and magnetic fields. Sizes are in pixels.

use glam::{DVec2, dvec2};

use super::{
    camera::Rect,
    marks::{Color, Shape, faded},
    moment::Moment,
    pen::Pen,
};
use crate::model::Region;

/// They read on both themes.
const WATER: Color = [0x3a, 0x9b, 0xdc, 0xff];
const ELECTRIC: Color = [0xe0, 0x8a, 0x1e, 0xff];
const MAGNETIC: Color = [0x9a, 0x7c, 0xf0, 0xff];
/// About how far apart the signs of a field are, and half the size of one.
const SPACING: f64 = 58.0;
const ARROW: f64 = 11.0;
const SIGN: f64 = 6.0;
const WIDTH: f64 = 1.25;
const WATERLINE: f64 = 2.0;

/// Calls `draw` with each place where a region shows: all of it there, and what of that is to be seen.
fn each_showing(moment: Moment, region: &Region, pen: &mut Pen, draw: &dyn Fn(Rect, Rect, &mut Pen)) {
    let (seen, wraps) = (pen.camera.seen(), moment.period.0.cmpgt(DVec2::ZERO));
    let screen = Rect::around(seen.center(), seen.size() + SPACING / pen.camera.scale);
    let Some([min, max]) = region.corners() else {
        return draw(Rect { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY }, screen, pen);
    };
    let window = moment.world.settings.bounds.map_or(screen, |bounds| {
        let (min, max) = (DVec2::select(wraps, bounds.min, screen.min), DVec2::select(wraps, bounds.max, screen.max));
        Rect { min, max }.within(screen)
    });
    // What goes all the way round has no copies along that axis.
    let is_lapped = (max - min).cmplt(moment.period.0);
    for shift in moment.copies(min.midpoint(max), (max - min) / 2.0) {
        let whole = Rect { min: min + shift, max: max + shift };
        if (is_lapped | shift.cmpeq(DVec2::ZERO)).all() && whole.within(window).size().min_element() > 0.0 {
            draw(whole, whole.within(window), pen);
        }
    }
}

fn corners(Rect { min, max }: Rect) -> [DVec2; 4] {
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}

fn fill(area: Rect, color: Color, pen: &mut Pen) {
    let corners = corners(area).map(|corner| pen.camera.project(corner).as_vec2());
    pen.add(Shape::Quad { corners, reach: 0.0 }, color);
}

/// Hands `draw` those sides of `shown` that are the region's own, each with its outward direction.
fn each_side(whole: Rect, shown: Rect, mut draw: impl FnMut(DVec2, DVec2, DVec2)) {
    let (own, all) = (corners(shown), corners(whole));
    for (side, outward) in [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X].into_iter().enumerate() {
        if own[side][1 - side % 2] == all[side][1 - side % 2] {
            draw(own[side], own[(side + 1) % 4], outward);
        }
    }
}

/// It is drawn over the things, and so tints what of them is under.
pub(crate) fn liquid(moment: Moment, region: &Region, pen: &mut Pen) {
    if region.density == 0.0 {
        return;
    }
    let up = -moment.world.settings.gravity.normalize_or(DVec2::NEG_Y);
    each_showing(moment, region, pen, &|whole, shown, pen| {
        fill(shown, faded(WATER, if region.min.is_some() { 0.24 } else { 0.1 }), pen);
        each_side(whole, shown, |from, to, outward| {
            if outward.dot(up) > 0.5 {
                pen.line(from, to, WATERLINE, WATER);
            }
        });
    });
}

/// Arrows along an electric field, and dots or crosses for a magnetic one that points out of the screen or into it. A region
/// that holds nothing shows only its outline, in `ink`.
pub(crate) fn field(moment: Moment, region: &Region, ink: Color, pen: &mut Pen) {
    let (along, is_magnetic) = (region.electric.try_normalize(), region.magnetic != 0.0);
    let color = match (along, is_magnetic) {
        (_, true) => MAGNETIC,
        (Some(_), _) => ELECTRIC,
        _ if region.density > 0.0 => return,
        _ => faded(ink, 0.6),
    };
    each_showing(moment, region, pen, &|whole, shown, pen| {
        if region.min.is_some() {
            fill(shown, faded(color, 0.07), pen);
            each_side(whole, shown, |from, to, _| pen.line(from, to, 1.0, faded(color, 0.5)));
        }
        let pixel = 1.0 / pen.camera.scale;
        let fewest = dvec2(if along.is_some() && is_magnetic { 2.0 } else { 1.0 }, 1.0);
        let (origin, cell) = match region.min {
            Some(_) => (whole.min, whole.size() / (whole.size() / (SPACING * pixel)).round().max(fewest)),
            None => (DVec2::ZERO, DVec2::splat(SPACING * pixel)),
        };
        let first = ((shown.min - origin) / cell - 0.5).ceil();
        let counts = (((shown.max - origin) / cell - 0.5).floor() - first + 1.0).min(DVec2::splat(256.0)).as_uvec2();
        // Signs shrink to fit a small region, and two kinds take turns like the squares of a chessboard.
        let unit = pixel.min(cell.max_element() / (3.0 * ARROW));
        for index in 0..counts.x * counts.y {
            let place = first + dvec2((index % counts.x).into(), (index / counts.x).into());
            let (center, is_odd) = (origin + (place + 0.5) * cell, (place.x + place.y) % 2.0 != 0.0);
            match along.filter(|_| !(is_magnetic && is_odd)) {
                Some(along) => arrow(center, along * (ARROW * unit), faded(ELECTRIC, 0.7), pen),
                None if is_magnetic => sign(center, SIGN * unit, region.magnetic > 0.0, faded(MAGNETIC, 0.7), pen),
                None => {}
            }
        }
    });
}

fn arrow(center: DVec2, half: DVec2, color: Color, pen: &mut Pen) {
    let (neck, side) = (center + half * 0.4, half.perp() * 0.32);
    pen.line(center - half, neck, WIDTH, color);
    pen.triangle([center + half, neck + side, neck - side], color);
}

fn sign(center: DVec2, radius: f64, is_outward: bool, color: Color, pen: &mut Pen) {
    pen.ring(center, radius * pen.camera.scale, WIDTH, color);
    if is_outward {
        return pen.dot(center, 0.3 * radius * pen.camera.scale, color);
    }
    for arm in [dvec2(0.45, 0.45), dvec2(0.45, -0.45)] {
        pen.line(center - arm * radius, center + arm * radius, WIDTH, color);
    }
}
