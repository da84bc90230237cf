//! The orbit of one ball or body about another: Kepler's ellipse through its present position and velocity.
//!
//! With r and v the ball's position and velocity relative to its primary, and μ = G(M + m), or GM if the primary is
//! pinned, the semi-major axis follows from 1/a = 2/r − v²/μ, and the eccentricity is the length of
//! ((v² − μ/r) r − (r·v) v) / μ. Softening and the pull of other balls are left out.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use serde::Serialize;

use super::{recording::Recording, subject::Subject};
use crate::{part::PartId, world::World};

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Orbit {
    /// What it goes round.
    #[cfg_attr(test, schemars(with = "crate::schema::Thing"))]
    pub primary: PartId,
    pub period: f64,
    /// How long the first full turn of the recording took: a measurement, where `period` is a prediction.
    pub timed_period: Option<f64>,
    pub semi_major_axis: f64,
    pub eccentricity: f64,
    pub nearest: f64,
    pub farthest: f64,
}

impl Orbit {
    /// Its tightest orbit about a thing that is pinned or at least as heavy, so that a moon goes round its planet.
    pub fn of(world: &World, id: PartId, recording: &Recording) -> Option<Self> {
        let g = world.settings.attraction?.g;
        let own = Subject::of(world, id).filter(|own| g > 0.0 && !own.is_pinned())?;
        let may_lead = |other: &Subject| other.id() != id && (other.is_pinned() || other.mass() >= own.mass());
        let orbits = Subject::all(world).filter(may_lead).filter_map(|primary| Self::about(own, primary, g));
        let orbit = orbits.min_by(|a, b| a.semi_major_axis.total_cmp(&b.semi_major_axis))?;
        let mu = gravitational_parameter(own, Subject::of(world, orbit.primary)?, g);
        // Whole turns could hide between the rows of a quicker orbit.
        let timed = (orbit.period > 2.0 * world.settings.dt).then(|| time_first_turn(recording, id, orbit.primary, mu));
        Some(Self { timed_period: timed.flatten(), ..orbit })
    }

    fn about(own: Subject, primary: Subject, g: f64) -> Option<Self> {
        let mu = gravitational_parameter(own, primary, g);
        let (r, v) = (own.position() - primary.position(), own.velocity() - primary.velocity());
        let axis = 1.0 / (2.0 / r.length() - v.length_squared() / mu);
        if !(axis > 0.0 && axis.is_finite()) {
            return None;
        }
        let eccentricity = (r * (v.length_squared() - mu / r.length()) - v * r.dot(v)).length() / mu;
        Some(Self {
            primary: primary.id(),
            period: TAU * axis * (axis / mu).sqrt(),
            timed_period: None,
            semi_major_axis: axis,
            eccentricity,
            nearest: axis * (1.0 - eccentricity),
            farthest: axis * (1.0 + eccentricity),
        })
    }
}

fn gravitational_parameter(own: Subject, primary: Subject, g: f64) -> f64 {
    g * (primary.mass() + if primary.is_pinned() { 0.0 } else { own.mass() })
}

/// The time that the line from the primary to the ball took to sweep out a full turn.
fn time_first_turn(recording: &Recording, id: PartId, primary: PartId, mu: f64) -> Option<f64> {
    let (ball, primary) = (recording.track(Some(id))?, recording.track(Some(primary))?);
    let mut states = recording.times().iter().enumerate().filter_map(|(row, &time)| {
        let (ball, primary) = (ball.at(row)?, primary.at(row)?);
        Some((time, ball.position - primary.position, ball.velocity - primary.velocity))
    });
    let (mut last, mut swept) = (states.next()?, 0.0_f64);
    let start = last.0;
    for (time, r, v) in states {
        let (last_time, last_r, last_v) = std::mem::replace(&mut last, (time, r, v));
        let mut turn = libm::atan2(last_r.perp_dot(r), last_r.dot(r));
        // A close pass can sweep more than half a turn in one step.
        let sense = r.perp_dot(v).signum();
        if turn * sense < 0.0 && last_r.perp_dot(last_v) * sense > 0.0 {
            turn += sense * TAU;
        }
        if (swept + turn).abs() >= TAU {
            let (left, step) = (TAU - swept.abs(), time - last_time);
            let part = time_to_sweep(last_r, last_v, mu, left).filter(|&part| part <= 1.001 * step);
            return Some(last_time + part.unwrap_or(step * left / turn.abs()) - start);
        }
        swept += turn;
    }
    None
}

/// How long an ellipse takes to sweep a further `angle`, by Kepler's equation. Within a step the rate can change
/// manyfold, so a straight line between two rows would not do.
fn time_to_sweep(r: DVec2, v: DVec2, mu: f64, angle: f64) -> Option<f64> {
    let (distance, momentum) = (r.length(), r.perp_dot(v).abs());
    // The eccentricity times the cosine and the sine of the true anomaly.
    let along = dvec2(momentum * momentum / (mu * distance) - 1.0, momentum * r.dot(v) / (mu * distance));
    let (e, anomaly) = (along.length(), libm::atan2(along.y, along.x));
    let narrowing = Some(1.0 - e * e).filter(|&square| square > 0.0)?.sqrt();
    let mean_anomaly = |true_anomaly: f64| {
        let (sine, cosine) = libm::sincos(true_anomaly);
        let eccentric = libm::atan2(narrowing * sine, e + cosine);
        eccentric - e * libm::sin(eccentric)
    };
    let axis = momentum * momentum / (mu * narrowing * narrowing);
    Some((mean_anomaly(anomaly + angle) - mean_anomaly(anomaly)).rem_euclid(TAU) * axis * (axis / mu).sqrt())
}
