use super::Span;
use crate::{balls::Balls, scene::Settings};

#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {}

impl Controls {
    pub fn open(&mut self, _balls: &mut Balls, _settings: &Settings, _span: Span) {}
}
