//! What to draw, as plain data in CSS pixels. A painter draws it in order, and knows nothing of worlds.

use super::{
    camera::Camera,
    marks::{Color, Disc, Mark},
    pen::Pen,
    tint::Tint,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub background: Color,
    pub tint: Tint,
    pub under: Vec<Mark>,
    pub balls: Vec<Disc>,
    pub over: Vec<Mark>,
}

impl Picture {
    /// Starts afresh on a plain background.
    pub fn clear(&mut self, background: Color) {
        self.background = background;
        self.under.clear();
        self.balls.clear();
        self.over.clear();
    }

    /// A pen for marks behind the balls.
    pub fn pen_under<'a>(&'a mut self, camera: &'a Camera) -> Pen<'a> {
        Pen::new(camera, &mut self.under)
    }

    /// A pen for marks in front of the balls.
    pub fn pen_over<'a>(&'a mut self, camera: &'a Camera) -> Pen<'a> {
        Pen::new(camera, &mut self.over)
    }
}
