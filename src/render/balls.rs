//! The balls, at each place where they show.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{camera::Camera, marks::Disc, moment::Moment, pen::visible_circle, picture::Picture, ships};

pub(crate) fn draw(moment: Moment, camera: &Camera, picture: &mut Picture) {
    let world = moment.world;
    picture.balls.reserve(world.balls.len());
    for slot in 0..world.balls.len() {
        draw_at(moment, slot, moment.position(slot), camera, picture);
    }
    if moment.period.wraps() {
        for slot in 0..world.balls.len() {
            let position = moment.position(slot);
            for shift in moment.copies(position, DVec2::splat(world.balls.radius[slot])).skip(1) {
                draw_at(moment, slot, position + shift, camera, picture);
            }
        }
    }
}

#[inline(always)]
fn draw_at(moment: Moment, slot: usize, position: DVec2, camera: &Camera, picture: &mut Picture) {
    let world = moment.world;
    if world.balls.steering(slot).is_some() {
        return ships::hull(moment, slot, position, &mut picture.pen_over(camera));
    }
    if let Some((center, radius)) =
        visible_circle(camera, camera.project(position), world.balls.radius[slot] * camera.scale)
    {
        let turn = if radius < Disc::DETAILED_RADIUS { 0.0 } else { (moment.angle(slot) / TAU).fract() as f32 };
        picture.balls.push(Disc { center, radius, turn, color: picture.tint.color(world, slot) });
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
