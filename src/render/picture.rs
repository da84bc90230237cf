//! What to draw, as plain data in CSS pixels. A painter draws it in order, and knows nothing of worlds.

use super::{
    camera::Camera,
    dust::Dust,
    marks::{Color, Disc, Mark},
    pen::Pen,
    sprites::Sprite,
    tint::Tint,
};

/// Against the plain balls.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Under,
    Over,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub background: Color,
    pub tint: Tint,
    pub under: Vec<Mark>,
    pub dust: Dust,
    pub balls: Vec<Disc>,
    pub over: Vec<Mark>,
    pub sprites: Vec<Sprite>,
}

impl Picture {
    /// Starts afresh on a plain background.
    pub fn clear(&mut self, background: Color) {
        self.background = background;
        self.under.clear();
        self.balls.clear();
        self.over.clear();
        self.sprites.clear();
    }

    pub(super) fn marks(&mut self, layer: Layer) -> &mut Vec<Mark> {
        match layer {
            Layer::Under => &mut self.under,
            Layer::Over => &mut self.over,
        }
    }

    pub(super) fn pen<'a>(&'a mut self, layer: Layer, camera: &'a Camera) -> Pen<'a> {
        Pen::new(camera, self.marks(layer))
    }

    /// A pen for marks behind the balls.
    pub fn pen_under<'a>(&'a mut self, camera: &'a Camera) -> Pen<'a> {
        self.pen(Layer::Under, camera)
    }

    /// A pen for marks in front of the balls.
    pub fn pen_over<'a>(&'a mut self, camera: &'a Camera) -> Pen<'a> {
        self.pen(Layer::Over, camera)
    }
}
