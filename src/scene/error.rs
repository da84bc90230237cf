//! A refusal, and the place that it is about.

/// Why a scene or an edit was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{}{problem}", if place.is_empty() { "" } else { ": " })]
pub struct SceneError {
    place: String,
    problem: String,
}

impl SceneError {
    #[cold]
    pub(crate) fn new(place: &str, problem: impl Into<String>) -> Self {
        Self { place: place.into(), problem: problem.into() }
    }

    pub(crate) fn missing(kind: &str, id: u32) -> Self {
        Self::new("", format!("no {kind} has the id {id}"))
    }

    /// The path to the value at fault, such as `balls[3].radius`; empty when the fault is in the whole.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What is wrong there.
    pub fn problem(&self) -> &str {
        &self.problem
    }

    #[cold]
    pub(crate) fn within(mut self, key: &str) -> Self {
        self.place = if self.place.is_empty() { key.into() } else { format!("{key}.{}", self.place) };
        self
    }

    #[cold]
    pub(crate) fn within_item(self, list: &str, index: usize) -> Self {
        self.within(&format!("{list}[{index}]"))
    }
}
