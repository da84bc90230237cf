//! A refusal, and the place that it is about.

/// Why a scene or an edit was refused.
// One pointer wide, since hundreds of checks hand it on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}{}", .0.place, if .0.place.is_empty() { "" } else { ": " }, .0.problem)]
pub struct SceneError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    place: String,
    problem: String,
}

impl SceneError {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(place: &str, problem: impl Into<String>) -> Self {
        Self(Box::new(Fault { place: place.into(), problem: problem.into() }))
    }

    pub(crate) fn missing(kind: &str, id: u32) -> Self {
        Self::new("", format!("no {kind} has the id {id}"))
    }

    /// The path to the value at fault, such as `balls[3].radius`; empty when the fault is in the whole.
    pub fn place(&self) -> &str {
        &self.0.place
    }

    /// What is wrong there.
    pub fn problem(&self) -> &str {
        &self.0.problem
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn within(mut self, key: &str) -> Self {
        let dot = if matches!(self.place().as_bytes(), [] | [b'[', ..]) { "" } else { "." };
        self.0.place = format!("{key}{dot}{}", self.place());
        self
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn within_item(self, list: &str, index: usize) -> Self {
        self.within(&format!("{list}[{index}]"))
    }
}
