//! The map between the world (any units, y up) and the screen (CSS pixels from the top left, y down).

use glam::DVec2;

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "sandbox", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn around(center: DVec2, size: DVec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What of it lies in `other`, or else the nearest edge of that.
    pub fn within(self, other: Self) -> Self {
        let nearest = |point: DVec2| point.max(other.min).min(other.max);
        Self { min: nearest(self.min), max: nearest(self.max) }
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Widened to both sides, or heightened from the same floor, to the proportions of `shape`.
    pub fn grown_to_shape(self, shape: DVec2) -> Self {
        let growth = (shape * (self.size() / shape).max_element() - self.size()).max(DVec2::ZERO);
        let aside = growth.x / 2.0;
        Self { min: self.min - DVec2::new(aside, 0.0), max: self.max + growth.with_x(aside) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The point of the world in the middle of the screen.
    pub center: DVec2,
    /// Pixels to a unit of length.
    pub scale: f64,
    /// The screen's size in pixels.
    pub size: DVec2,
}

/// Turns y over.
const FLIP: DVec2 = DVec2::new(1.0, -1.0);

impl Camera {
    /// The closest camera that shows all of `rect` on a screen of `size`.
    pub fn fitting(rect: Rect, size: DVec2) -> Self {
        Self { center: rect.center(), scale: (size / rect.size()).min_element(), size }
    }

    #[inline]
    pub fn project(&self, point: DVec2) -> DVec2 {
        (point - self.center) * (FLIP * self.scale) + self.size / 2.0
    }

    pub fn unproject(&self, pixel: DVec2) -> DVec2 {
        self.center + self.unproject_offset(pixel - self.size / 2.0)
    }

    pub fn unproject_offset(&self, pixels: DVec2) -> DVec2 {
        pixels * FLIP / self.scale
    }

    /// What is on the screen.
    pub fn seen(&self) -> Rect {
        Rect::between(self.unproject(DVec2::ZERO), self.unproject(self.size))
    }

    /// Moves what is shown by `pixels`.
    pub fn pan(&mut self, pixels: DVec2) {
        self.center -= self.unproject_offset(pixels);
    }

    /// Magnifies by `factor`, keeping what is at `pixel` there.
    pub fn zoom(&mut self, factor: f64, pixel: DVec2) {
        let held = self.unproject(pixel);
        self.scale *= factor;
        self.center = held - self.unproject_offset(pixel - self.size / 2.0);
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    fn camera() -> Camera {
        Camera::fitting(Rect { min: DVec2::ZERO, max: dvec2(4.0, 2.0) }, dvec2(800.0, 600.0))
    }

    #[test]
    fn a_fitted_box_touches_two_sides_with_y_up() {
        assert_eq!(camera().project(dvec2(0.0, 2.0)), dvec2(0.0, 100.0));
        assert_eq!(camera().project(dvec2(4.0, 0.0)), dvec2(800.0, 500.0));
        assert_eq!(camera().unproject(dvec2(200.0, 400.0)), dvec2(1.0, 0.5));
    }

    #[test]
    fn zooming_holds_the_point_under_the_pointer() {
        let (mut camera, pixel) = (camera(), dvec2(200.0, 400.0));
        camera.zoom(4.0, pixel);
        assert_eq!((camera.scale, camera.unproject(pixel)), (800.0, dvec2(1.0, 0.5)));
    }

    #[test]
    fn panning_moves_the_picture_with_the_hand() {
        let mut camera = camera();
        camera.pan(dvec2(50.0, 25.0));
        assert_eq!(camera.project(dvec2(2.0, 1.0)), dvec2(450.0, 325.0));
    }
}
