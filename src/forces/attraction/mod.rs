use super::Span;
use crate::{
    balls::Balls,
    scene::{Settings, Wall},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Attractor {}

impl Attractor {
    /// The longest substep that keeps attraction accurate, `elapsed` into the step.
    pub fn longest_span(&mut self, _balls: &mut Balls, _settings: &Settings, _walls: &[Wall], _elapsed: f64) -> f64 {
        f64::INFINITY
    }
    pub fn open(&mut self, _balls: &mut Balls, _settings: &Settings, _span: Span) {}
    pub fn close(&mut self, _balls: &mut Balls, _settings: &Settings, _span: Span) {}
    /// Whether work has been cut short since the last call.
    pub fn take_strain(&mut self) -> bool {
        false
    }
}

pub(crate) fn potential(_balls: &Balls, _settings: &Settings) -> f64 {
    0.0
}
