//! Photogates: beams that time the centre of each recorded thing as it crosses. They may be put up after the run.

use serde::Serialize;

use super::{course::Course, face::Face, recorder::Lab};

const MOST_PASSES: usize = 1000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Pass {
    /// Counted from 1.
    pub gate: usize,
    pub thing: Face,
    pub time: f64,
    pub speed: f64,
}

/// In order, up to the time `until`.
pub(crate) fn passes(lab: &Lab, until: f64) -> Vec<Pass> {
    let mut passes = Vec::new();
    for face in lab.recording.faces() {
        let course = Course::of(lab, Some(face.id()));
        for (index, &beam) in lab.orders.gates.iter().enumerate() {
            let crossings = course.crossings(beam).take_while(|&(time, _)| time <= until).take(MOST_PASSES);
            passes.extend(crossings.map(|(time, speed)| Pass { gate: index + 1, thing: face.clone(), time, speed }));
        }
    }
    passes.sort_by(|a, b| a.time.total_cmp(&b.time));
    passes.truncate(MOST_PASSES);
    passes
}
