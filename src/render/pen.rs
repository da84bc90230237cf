//! Makes marks from places in the world and sizes in pixels.
//!
//! Shapes are cut down to the screen while still in `f64`, so that `f32` holds them at any zoom.

use glam::{DVec2, Vec2};

use super::{
    camera::Camera,
    marks::{Color, Mark, Shape},
};

/// The largest radius in pixels whose outline `f32` still places well within a pixel.
pub(super) const LARGEST_RADIUS: f64 = 1e6;

pub(crate) struct Pen<'a> {
    pub camera: &'a Camera,
    marks: &'a mut Vec<Mark>,
}

impl<'a> Pen<'a> {
    pub(super) fn new(camera: &'a Camera, marks: &'a mut Vec<Mark>) -> Self {
        Self { camera, marks }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, width: f64, color: Color) {
        let (from, to) = (self.camera.project(from), self.camera.project(to));
        if let Some((from, to)) = clip(from, to, DVec2::splat(-width), self.camera.size + width) {
            self.add(Shape::Line { from: from.as_vec2(), to: to.as_vec2(), width: width as f32 }, color);
        }
    }

    pub fn dot(&mut self, center: DVec2, radius: f64, color: Color) {
        if let Some((center, radius)) = visible_circle(self.camera, self.camera.project(center), radius) {
            self.add(Shape::Dot { center, radius }, color);
        }
    }

    pub fn ring(&mut self, center: DVec2, radius: f64, width: f64, color: Color) {
        if let Some((center, outer)) = visible_circle(self.camera, self.camera.project(center), radius + width / 2.0) {
            let width = width as f32;
            self.add(Shape::Ring { center, radius: outer - width / 2.0, width }, color);
        }
    }

    pub fn triangle(&mut self, corners: [DVec2; 3], color: Color) {
        self.add(Shape::Triangle(corners.map(|corner| self.camera.project(corner).as_vec2())), color);
    }

    pub(super) fn add(&mut self, shape: Shape, color: Color) {
        self.marks.push(Mark { shape, color });
    }
}

/// The circle about the pixel `center`, if any of it may be on the screen.
#[inline(always)]
pub(super) fn visible_circle(camera: &Camera, center: DVec2, radius: f64) -> Option<(Vec2, f32)> {
    let half = camera.size / 2.0;
    let offset = center - half;
    if !offset.abs().cmplt(half + (radius + 1.0)).all() {
        return None;
    }
    if radius <= LARGEST_RADIUS {
        return Some((center.as_vec2(), radius as f32));
    }
    // A smaller circle with the same nearest point looks the same.
    let distance = (offset.length() - (radius - LARGEST_RADIUS)).max(0.0);
    Some(((half + offset.normalize_or_zero() * distance).as_vec2(), LARGEST_RADIUS as f32))
}

/// The part of a segment inside a box (Liang and Barsky).
fn clip(from: DVec2, to: DVec2, min: DVec2, max: DVec2) -> Option<(DVec2, DVec2)> {
    let along = to - from;
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if along[axis] != 0.0 {
            let (low, high) = ((min[axis] - from[axis]) / along[axis], (max[axis] - from[axis]) / along[axis]);
            enter = enter.max(low.min(high));
            leave = leave.min(low.max(high));
        } else if !(min[axis]..=max[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (enter <= leave).then(|| (from + along * enter, from + along * leave))
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, vec2};

    use super::*;

    const CAMERA: Camera = Camera { center: DVec2::ZERO, scale: 1.0, size: dvec2(200.0, 100.0) };

    #[test]
    fn a_line_is_cut_to_the_screen_and_one_that_misses_it_is_dropped() {
        let mut marks = Vec::new();
        let mut pen = Pen::new(&CAMERA, &mut marks);
        pen.line(dvec2(-1e9, 10.0), dvec2(1e9, 10.0), 2.0, [0; 4]);
        pen.line(dvec2(-1e9, 60.0), dvec2(1e9, 60.0), 2.0, [0; 4]);
        pen.line(dvec2(90.0, 200.0), dvec2(300.0, 0.0), 2.0, [0; 4]);
        let [Mark { shape: Shape::Line { from, to, .. }, .. }] = marks[..] else { panic!("{marks:?}") };
        assert!(from.abs_diff_eq(vec2(-2.0, 40.0), 1e-3) && to.abs_diff_eq(vec2(202.0, 40.0), 1e-3));
    }

    #[test]
    fn the_surface_of_a_planet_stays_where_it_is() {
        let (center, radius) = visible_circle(&CAMERA, dvec2(100.0, 70.5 + 1e12), 1e12).unwrap();
        assert_eq!(center.y - radius, 70.5);
    }
}
