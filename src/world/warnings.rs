//! Telling the caller when a step could not be taken exactly.

use std::mem::take;

use serde::Serialize;

use super::World;

/// A way in which steps have fallen short.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Warning {
    /// What happened.
    pub kind: WarningKind,
    /// The same, as a sentence to show.
    pub message: &'static str,
    /// The time at the end of the latest step in which it did.
    pub time: f64,
}

/// What fell short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WarningKind {
    /// There were more impacts than a step can take one by one.
    Impacts,
    /// A close pass needed more substeps than a step may take.
    Attraction,
    /// Springs or rods needed more work than a step may take.
    Links,
    /// A ball's position or speed was not finite, or past the limits.
    Runaway,
    /// An emitter found no room for a ball.
    Full,
    /// Joints contradict each other, and cannot all be closed.
    Joints,
}

impl WarningKind {
    fn message(self) -> &'static str {
        match self {
            Self::Impacts => "A step had too many impacts to take one by one, so some are approximate.",
            Self::Attraction => "A close pass was too quick for this step, so it is approximate.",
            Self::Links => "Some springs or rods are too stiff for this step, so they are approximate.",
            Self::Runaway => "A ball's position or speed grew past all limits, so it was stopped.",
            Self::Full => "The world has no room for more balls, so emitters are skipping them.",
            Self::Joints => "Some joints contradict each other, so they stay open.",
        }
    }
}

impl World {
    /// Each way in which a step has fallen short so far, the latest last. Empty while all is well.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn collect_warnings(&mut self) {
        let flags = [
            (WarningKind::Impacts, take(&mut self.solver.report.strained)),
            (WarningKind::Attraction, self.attractor.take_strain() | take(&mut self.fields.charges.strained)),
            (WarningKind::Links, take(&mut self.solver.report.tangled)),
            (WarningKind::Joints, take(&mut self.solver.report.contradicted)),
            (WarningKind::Full, take(&mut self.population.overflowed)),
        ];
        for (kind, raised) in flags {
            if raised {
                self.warn(kind);
            }
        }
    }

    pub(super) fn warn(&mut self, kind: WarningKind) {
        self.warnings.retain(|warning| warning.kind != kind);
        self.warnings.push(Warning { kind, message: kind.message(), time: self.time() });
    }
}
