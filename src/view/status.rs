//! What the page's controls show of the stage.

use serde::Serialize;

use super::bench::Bench;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    name: Option<String>,
    playing: bool,
    time: f64,
    edits: u32,
    balls: usize,
    frames_per_second: f64,
    seconds_per_step: f64,
    lag: f64,
    trails: bool,
    following: Option<u32>,
    steerable: bool,
    warnings: Vec<&'static str>,
}

impl Status {
    pub fn of(bench: &Bench) -> Self {
        let (world, readings) = (bench.session.world(), bench.clock.readings);
        Self {
            name: world.about().name.clone(),
            playing: bench.playing,
            time: world.time(),
            edits: bench.session.edits,
            balls: world.count(),
            frames_per_second: readings.frames_per_second,
            seconds_per_step: readings.seconds_per_step,
            lag: readings.lag,
            trails: bench.session.trails.is_some(),
            following: bench.framing.following,
            steerable: bench.has_ship(),
            warnings: world.warnings().iter().map(|warning| warning.message).collect(),
        }
    }
}
