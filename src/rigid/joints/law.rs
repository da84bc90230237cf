//! How the force along one line of a tie depends on its speed: one staircase for locks, motors, limits, ropes and springs.
//!
//! ```text
//! impulse ▲ │
//!    most ┤ └─────┐
//!   least ┤       └─────┐
//!         └─┬─────┬─────┬─▶ speed
//!          low  target high
//! ```

use super::tie::{Source, Tie};
use crate::{
    collision::lossiness,
    math::{clamp, greater, lesser},
    model::JointKind,
    rigid::islands::Tick,
    tuning::rigid::{CLOSED, EAGERNESS, IMPACT_TIME, PULLEY, SHIVER},
};

/// What impulses are being found for.
#[derive(Clone, Copy, Debug)]
pub(in crate::rigid) enum Purpose {
    Substep(Tick),
    /// Changes of speed alone. The rope that is the tie at this index is snapping taut.
    Impact {
        now: f64,
        snapping: u32,
    },
    /// Shifts that close the joints, in place of speeds.
    Mending {
        now: f64,
        compliance: f64,
    },
}

/// A step of the staircase. On those that are upright, the speed is solved for; on the others, the impulse is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Low,
    Most,
    Target,
    Least,
    High,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Law {
    pub target: f64,
    pub least: f64,
    pub most: f64,
    pub low: f64,
    pub high: f64,
    /// The speed by which it gives way for each unit of impulse.
    pub give: f64,
    pub step: Step,
}

/// How a line stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub value: f64,
    /// The speed that it had, and the speed that a unit of impulse gives it.
    pub speed: f64,
    pub response: f64,
    /// Of the things at its ends, or for a leg of a rope, of the thing at that end.
    pub reach: f64,
    pub weight: f64,
}

const INFINITY: f64 = f64::INFINITY;

impl Law {
    pub const SLACK: Self =
        Self { target: 0.0, least: 0.0, most: 0.0, low: -INFINITY, high: INFINITY, give: 0.0, step: Step::Most };

    fn motor(target: f64, least: f64, most: f64) -> Self {
        Self { target, least, most, ..Self::SLACK }
    }

    /// The impulse is `known − damping·speed`.
    fn damper(known: f64, damping: f64, response: f64) -> Self {
        let give = lesser(1.0 / damping, 1e12 * response);
        Self { give, ..Self::motor(known * give, -INFINITY, INFINITY) }
    }

    /// Of a line that is not one of the tie's fixed ones. `dt` is the length of a step.
    #[inline(never)]
    pub fn of(tie: &mut Tie, index: u32, line: usize, reading: Reading, purpose: Purpose, dt: f64) -> Self {
        let Reading { value, speed, response, reach, .. } = reading;
        let [motor_speed, most] = tie.motor.unwrap_or_default();
        let is_rope = tie.kind == JointKind::Rope;
        let (low, high) = (tie.limits.x - value, tie.limits.y - value);
        // A thing that reaches its pulley is stopped there.
        let to_pulley = (tie.pulleys.is_some() && line > 0).then_some(value - PULLEY * reach);
        let mut law = match purpose {
            Purpose::Substep(tick) if to_pulley.is_some() => {
                let mut law = Self { low: -greater(value - PULLEY * reach, 0.0) / tick.horizon(), ..Self::SLACK };
                law.start_from(if response > 0.0 { tie.forces[line] } else { f64::NAN });
                return law;
            }
            Purpose::Impact { .. } if to_pulley.is_some_and(|room| room < CLOSED * reach) => {
                Self { low: lesser(speed, 0.0), ..Self::SLACK }
            }
            Purpose::Substep(tick) => return Self::in_substep(tie, line, reading, tick, dt),
            _ if tie.source == Source::Hand || tie.kind == JointKind::Spring || (tie.kind.has_ends() && line > 0) => {
                Self::SLACK
            }
            Purpose::Mending { .. } if is_rope => Self::motor(tie.length - value, -INFINITY, 0.0),
            Purpose::Mending { .. } => Self { low, high, ..Self::SLACK },
            Purpose::Impact { snapping, .. } => {
                let near = CLOSED * if tie.is_angle(line) { 1.0 } else { reach };
                let most = if tie.motor.is_some() {
                    most * IMPACT_TIME * dt
                } else if is_rope {
                    INFINITY
                } else {
                    0.0
                };
                if !is_rope {
                    let low = if low > -near { lesser(speed, 0.0) } else { -INFINITY };
                    let high = if high < near { greater(speed, 0.0) } else { INFINITY };
                    Self { low, high, ..Self::motor(speed, -most, most) }
                } else if snapping == index {
                    Self::motor(motor_speed, -most, 0.0)
                } else if tie.length - value < near {
                    Self::motor(greater(speed, motor_speed), -most, 0.0)
                } else {
                    Self::SLACK
                }
            }
        };
        law.start_from(if response > 0.0 { -0.0 } else { f64::NAN });
        law
    }

    fn in_substep(tie: &mut Tie, line: usize, reading: Reading, tick: Tick, dt: f64) -> Self {
        let (Reading { value, speed, response, weight, .. }, Tick { duration, substep, .. }) = (reading, tick);
        let [motor_speed, most] = tie.motor.map_or([0.0; 2], |[speed, most]| [speed, most * duration]);
        let mut law = match (tie.kind, line) {
            // A hand steadies the turning of what it holds a little.
            _ if tie.source == Source::Hand && line == 2 => {
                Self::damper(0.0, 0.05 * duration / (dt * response), response)
            }
            _ if tie.source == Source::Hand => Self::motor(-EAGERNESS * value / dt, -most, most),
            (JointKind::Spring, _) => {
                // The damper acts on the speed at this instant. What a substep cannot follow is taken implicitly.
                let is_thick = tie.damping * response * duration > 1.0;
                let later = if is_thick { 1.0 } else { tick.lag / duration };
                let stiff = greater(tie.stiffness - 1.0 / (response * substep * substep), 0.0) * substep;
                let force = tie.stiffness * (value - tie.length) + tie.damping * (1.0 - later) * speed;
                Self::damper(-force * duration, (tie.damping * later + stiff) * duration, response)
            }
            // A tension that would shake the ends sideways faster than a substep can follow is damped.
            (JointKind::Rod | JointKind::Rope, 1) => {
                let most = SHIVER[1] * SHIVER[1] / (response * substep * substep);
                let excess = 2.0 * tie.tension_squared.sqrt() / (tie.length - tie.between_pulleys) - most;
                if excess > 0.0 { Self::damper(0.0, excess * substep * duration, response) } else { Self::SLACK }
            }
            (JointKind::Rope, _) => {
                tie.wind(tick.now, value);
                let wound = |time: f64| clamp(tie.length + motor_speed * time, tie.limits.x, tie.limits.y);
                let target = (wound(tick.horizon()) - lesser(value, tie.length)) / tick.horizon();
                // An overloaded winch pays out, until it has no more rope.
                let high = greater(greater(tie.limits.y - value, 0.0) / tick.horizon(), target);
                let law =
                    Self { high, ..Self::motor(target, if tie.motor.is_none() { -INFINITY } else { -most }, 0.0) };
                if tie.is_snapping(speed, weight, dt) && tick.drift > 0.0 { Self::SLACK } else { law }
            }
            _ => {
                let rooms = (tie.limits - value) / tick.horizon();
                let (low, high) = (lesser(rooms.x, 0.0), greater(rooms.y, 0.0));
                Self { low, high, ..Self::motor(clamp(motor_speed, low, high), -most, most) }
            }
        };
        law.start_from(if response > 0.0 { tie.forces[line] * duration } else { f64::NAN });
        law
    }

    /// Stands on the step that has this impulse, as a first guess. With no number, nothing can move, and it is slack.
    fn start_from(&mut self, impulse: f64) {
        // Rounding must not make a motor at its greatest force look like a limit.
        let rounding = 1e-9 * impulse.abs();
        self.step = match impulse {
            _ if impulse.is_nan() => return *self = Self::SLACK,
            _ if impulse > self.most + rounding && self.low > -INFINITY => Step::Low,
            _ if impulse < self.least - rounding && self.high < INFINITY => Step::High,
            _ if impulse >= self.most - rounding => Step::Most,
            _ if impulse <= self.least + rounding => Step::Least,
            _ => Step::Target,
        };
    }

    /// The speed that it asks for, or else the impulse that it gives.
    #[inline(always)]
    pub fn demand(&self) -> Result<f64, f64> {
        match self.step {
            Step::Low => Ok(self.low),
            Step::Target => Ok(self.target),
            Step::High => Ok(self.high),
            Step::Most => Err(self.most),
            Step::Least => Err(self.least),
        }
    }

    /// The step that it belongs on, given what came of the present one.
    #[inline(always)]
    pub fn next_step(&self, speed: f64, impulse: f64) -> Step {
        let has_motor = self.least < self.most;
        match self.step {
            Step::Low if impulse < self.most => Step::Most,
            Step::High if impulse > self.least => Step::Least,
            Step::Target if impulse > self.most => Step::Most,
            Step::Target if impulse < self.least => Step::Least,
            Step::Most if has_motor && speed > self.target => Step::Target,
            Step::Least if has_motor && speed < self.target => Step::Target,
            Step::Most | Step::Least if speed < self.low => Step::Low,
            Step::Most | Step::Least if speed > self.high => Step::High,
            step => step,
        }
    }
}

impl Tie {
    /// Brings a winch's length to the time `now`, when it measures `value`. One that is overloaded has paid out.
    pub fn wind(&mut self, now: f64, value: f64) {
        if let Some([speed, _]) = self.motor {
            let wound = if self.kind == JointKind::Rope {
                greater(self.length + speed * (now - self.wound), value)
            } else {
                value
            };
            (self.length, self.wound) = (clamp(wound, self.limits.x, self.limits.y), now);
        }
    }

    /// A motor that has stalled or reached its limit is not running, and may sleep until its keys change.
    #[inline(always)]
    pub fn is_running(&self, dt: f64) -> bool {
        self.motor.is_some_and(|[speed, most]| {
            let line = if self.kind.has_ends() { 0 } else { 2 };
            let value = self.kept.unwrap_or_default()[line];
            let room = if speed > 0.0 { self.limits.y - value } else { value - self.limits.x };
            speed != 0.0 && self.forces[line].abs() < 0.999 * most && room > 0.01 * speed.abs() * dt
        })
    }

    /// Whether it is a slack rope whose ends part so fast that it will go taut with a jerk, which is an impact.
    pub fn is_snapping(&self, speed: f64, weight: f64, dt: f64) -> bool {
        let jerk = speed - self.motor.unwrap_or_default()[0];
        self.kind == JointKind::Rope
            && self.restitution > 0.0
            && self.forces[0] == 0.0
            && 2.0 * self.restitution * jerk > weight * dt * lossiness(self.restitution)
    }
}
