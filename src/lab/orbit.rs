//! The orbit of one ball about another: Kepler's ellipse through its present position and velocity.
//!
//! With r and v the ball's position and velocity relative to its primary, and μ = G(M + m), or GM if the primary is
//! pinned, the semi-major axis follows from 1/a = 2/r − v²/μ, and the eccentricity is the length of
//! ((v² − μ/r) r − (r·v) v) / μ. Softening and the pull of other balls are left out.

use std::f64::consts::TAU;

use serde::Serialize;

use super::recording::Recording;
use crate::World;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Orbit {
    /// The id of the ball that it goes round.
    pub primary: u32,
    pub period: f64,
    /// How long the first full turn of the recording took: a measurement, where `period` is a prediction.
    pub timed_period: Option<f64>,
    pub semi_major_axis: f64,
    pub eccentricity: f64,
    pub nearest: f64,
    pub farthest: f64,
}

impl Orbit {
    /// Its tightest orbit about a ball that is pinned or at least as heavy, so that a moon goes round its planet.
    pub fn of(world: &World, id: u32, recording: &Recording) -> Option<Self> {
        let (balls, g) = (&world.balls, world.settings.attraction?.g);
        let slot = balls.slot(id).filter(|&slot| g > 0.0 && !balls.is_pinned(slot))?;
        let may_lead =
            |&other: &usize| other != slot && (balls.is_pinned(other) || balls.mass[other] >= balls.mass[slot]);
        let orbits = (0..balls.len()).filter(may_lead).filter_map(|primary| Self::about(world, slot, primary, g));
        let orbit = orbits.min_by(|a, b| a.semi_major_axis.total_cmp(&b.semi_major_axis))?;
        Some(Self { timed_period: time_first_turn(recording, id, orbit.primary), ..orbit })
    }

    fn about(world: &World, slot: usize, primary: usize, g: f64) -> Option<Self> {
        let balls = &world.balls;
        let mu = g * (balls.mass[primary] + if balls.is_pinned(primary) { 0.0 } else { balls.mass[slot] });
        let (r, v) = (balls.position[slot] - balls.position[primary], balls.velocity[slot] - balls.velocity[primary]);
        let axis = 1.0 / (2.0 / r.length() - v.length_squared() / mu);
        if !(axis > 0.0 && axis.is_finite()) {
            return None;
        }
        let eccentricity = (r * (v.length_squared() - mu / r.length()) - v * r.dot(v)).length() / mu;
        Some(Self {
            primary: balls.id[primary],
            period: TAU * axis * (axis / mu).sqrt(),
            timed_period: None,
            semi_major_axis: axis,
            eccentricity,
            nearest: axis * (1.0 - eccentricity),
            farthest: axis * (1.0 + eccentricity),
        })
    }
}

/// The time that the line from the primary to the ball took to sweep out a full turn.
fn time_first_turn(recording: &Recording, id: u32, primary: u32) -> Option<f64> {
    let (ball, primary) = (recording.track(Some(id))?, recording.track(Some(primary))?);
    let rows = recording.times().iter().enumerate();
    let mut arms = rows.filter_map(|(row, &time)| Some((time, ball.at(row)?.position - primary.at(row)?.position)));
    let (start, mut last_arm) = arms.next()?;
    let (mut last_time, mut swept) = (start, 0.0_f64);
    for (time, arm) in arms {
        let turn = libm::atan2(last_arm.perp_dot(arm), last_arm.dot(arm));
        if (swept + turn).abs() >= TAU {
            return Some(last_time + (time - last_time) * (TAU - swept.abs()) / turn.abs() - start);
        }
        (last_time, last_arm, swept) = (time, arm, swept + turn);
    }
    None
}
