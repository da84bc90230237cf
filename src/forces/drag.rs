use super::Span;
use crate::{balls::Balls, scene::Settings};

pub(crate) fn open(_balls: &mut Balls, _settings: &Settings, _span: Span) {}
pub(crate) fn close(_balls: &mut Balls, _settings: &Settings, _span: Span) {}
