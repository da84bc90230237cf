use crate::{balls::Balls, forces::Span, scene::Settings};

#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    /// The slots born in this substep, each with the time into it at which its flight begins.
    pub newborn: Vec<(u32, f64)>,
}

impl Population {
    pub fn emit(&mut self, _balls: &mut Balls, _settings: &Settings, _step_start: f64, _span: Span) {}
    /// Wraps and respawns balls, and lists in `leaving` the slots of those whose time or place is up.
    pub fn retire(&mut self, _balls: &mut Balls, _settings: &Settings, _now: f64, _leaving: &mut Vec<u32>) {}
}
