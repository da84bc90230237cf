//! The balls, at each place where they show.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{
    camera::Camera,
    marks::{Disc, Mark, Shape, Theme},
    moment::Moment,
    pen::visible_circle,
    picture::{Layer, Picture},
    ships,
    sprites::{self, Canvas},
    things::{Rank, rank},
    tint::Tint,
};
use crate::geometry::heading;

/// Draws the balls that are no more than discs, and adds the rest to `ranked`.
pub(super) fn draw_plain(moment: Moment, camera: &Camera, picture: &mut Picture, ranked: &mut Vec<Rank>) {
    let balls = &moment.world.balls;
    picture.balls.reserve(balls.len());
    for slot in 0..balls.len() {
        if is_plain(moment, slot) {
            picture.balls.extend(disc(moment, slot, moment.position(slot), camera, picture.tint));
        } else {
            ranked.push(rank(balls.order(slot), true, balls.id[slot], slot));
        }
    }
    if moment.period.wraps() {
        for slot in (0..balls.len()).filter(|&slot| is_plain(moment, slot)) {
            let position = moment.position(slot);
            for shift in moment.copies(position, DVec2::splat(balls.radius[slot])).skip(1) {
                picture.balls.extend(disc(moment, slot, position + shift, camera, picture.tint));
            }
        }
    }
    picture.dust.gather(&mut picture.balls, camera.size);
}

#[inline(always)]
fn is_plain(moment: Moment, slot: usize) -> bool {
    let balls = &moment.world.balls;
    balls.steering(slot).is_none()
        && balls
            .dress(slot)
            .is_none_or(|dress| !dress.is_pictured() && dress.text.is_none() && dress.order == 0.0 && !dress.hidden)
}

#[inline(always)]
fn disc(moment: Moment, slot: usize, position: DVec2, camera: &Camera, tint: Tint) -> Option<Disc> {
    let balls = &moment.world.balls;
    let (center, radius) = visible_circle(camera, camera.project(position), balls.radius[slot] * camera.scale)?;
    let turn = if radius < Disc::DETAILED_RADIUS { 0.0 } else { (moment.angle(slot) / TAU).fract() as f32 };
    Some(Disc { center, radius, turn, color: tint.shown(balls, slot, moment.color(balls, slot)) })
}

pub(super) fn draw_dressed(
    moment: Moment,
    slot: usize,
    theme: &Theme,
    layer: Layer,
    camera: &Camera,
    picture: &mut Picture,
) {
    let balls = &moment.world.balls;
    let (dress, radius, position) = (balls.dress(slot), balls.radius[slot], moment.position(slot));
    let fill = picture.tint.shown(balls, slot, moment.color(balls, slot));
    for center in moment.copies(position, DVec2::splat(radius)).map(|shift| position + shift) {
        match dress {
            Some(dress) if dress.hidden => return,
            Some(dress) if dress.is_pictured() => {}
            _ if balls.steering(slot).is_some() => ships::hull(moment, slot, center, &mut picture.pen(layer, camera)),
            // Its words show how it turns, and need no dot.
            Some(dress) if dress.text.is_some() => picture.pen(layer, camera).dot(center, radius * camera.scale, fill),
            _ => {
                let shape = disc(moment, slot, center, camera, picture.tint).map(Shape::Disc);
                picture.marks(layer).extend(shape.map(|shape| Mark { shape, color: fill }));
            }
        }
        if let Some(dress) = dress {
            let on =
                Canvas { center, size: DVec2::splat(2.0 * radius), turn: heading(moment.angle(slot)), is_round: true };
            sprites::draw(dress, on, (fill, (fill[3] == 0).then_some(theme.ink)), layer, camera, picture);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use crate::kit::{BOX, stage};

    #[test]
    fn a_ball_on_the_corner_of_a_wrapping_box_shows_four_times() {
        let mut stage = stage(
            r#""bounds": {"min": [0, 0], "max": [8, 6], "edges": "wrap"}, "view": {"min": [0, 0], "max": [8, 6]},
            "balls": [{"position": [0.25, 5.75], "radius": 0.5}]"#,
        );
        let centers: Vec<_> = stage.compose().balls.iter().map(|disc| disc.center).collect();
        assert_eq!(centers, [vec2(25.0, 25.0), vec2(825.0, 625.0), vec2(25.0, 625.0), vec2(825.0, 25.0)]);
    }

    #[test]
    fn a_ball_far_from_the_origin_is_placed_to_a_fraction_of_a_pixel() {
        let mut stage = stage(
            r#""view": {"min": [1e9, 0], "max": [1000000008, 6]},
            "balls": [{"position": [1000000001.2345, 3], "radius": 0.5}]"#,
        );
        assert!(stage.compose().balls[0].center.abs_diff_eq(vec2(123.45, 300.0), 1e-3));
    }

    #[test]
    fn a_ship_is_not_a_disc() {
        let mut stage = stage(&format!(
            r#"{BOX}, "balls": [{{"position": [4, 3], "radius": 0.5, "steering": {{"thrust": 2, "turn": 3}}}}]"#
        ));
        let picture = stage.compose();
        assert!(picture.balls.is_empty() && !picture.over.is_empty());
    }
}
