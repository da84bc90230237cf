//! How a rigid thing moves between two changes of its path.

use std::ops::{Add, Mul, Sub};

use glam::DVec2;

use crate::{collision::Path, geometry::heading};

/// Up to this angle, four terms of the series of the sine and the cosine are exact to rounding.
pub(super) const SMALL_TURN: f64 = 1.0 / 16.0;

/// A velocity and a spin, or a change or a rate of change of those.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Speed {
    pub linear: DVec2,
    pub spin: f64,
}

impl Speed {
    /// The velocity of the point at `arm` from the centre.
    #[inline(always)]
    pub fn at(self, arm: DVec2) -> DVec2 {
        self.linear + arm.perp() * self.spin
    }

    /// A bound on the speed of every point within `arm` of the centre.
    #[inline(always)]
    pub fn bound(self, arm: f64) -> f64 {
        self.linear.length() + self.spin.abs() * arm
    }
}

impl Add for Speed {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, spin: self.spin + other.spin }
    }
}

impl Sub for Speed {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, spin: self.spin - other.spin }
    }
}

impl Mul<f64> for Speed {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, spin: self.spin * factor }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    /// Of the centre.
    pub position: DVec2,
    pub angle: f64,
    /// The unit vector at that angle.
    pub turn: DVec2,
}

impl Pose {
    pub const ORIGIN: Self = Self { position: DVec2::ZERO, angle: 0.0, turn: DVec2::X };

    pub fn new(position: DVec2, angle: f64) -> Self {
        Self { position, angle, turn: heading(angle) }
    }

    /// Its place and its angle, in the form of a shift from the origin.
    #[inline(always)]
    pub fn coordinates(self) -> Speed {
        Speed { linear: self.position, spin: self.angle }
    }

    #[inline(always)]
    pub fn moved(self, by: Speed) -> Self {
        let (angle, square) = (by.spin, by.spin * by.spin);
        let turn = if square < SMALL_TURN * SMALL_TURN {
            let cos = 1.0 - square * (1.0 / 2.0 - square * (1.0 / 24.0 - square * (1.0 / 720.0)));
            DVec2::new(cos, angle - angle * square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
        } else {
            heading(angle)
        };
        Self { position: self.position + by.linear, angle: self.angle + angle, turn: self.turn.rotate(turn) }
    }
}

/// A parabola in place and in angle, with a clock of its own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub pose: Pose,
    pub speed: Speed,
    /// Its acceleration.
    pub gain: Speed,
    pub clock: f64,
}

impl Motion {
    pub fn still(pose: Pose) -> Self {
        Self { pose, speed: Speed::default(), gain: Speed::default(), clock: 0.0 }
    }

    /// That of a ball on `path`, as if it did not turn.
    pub fn along(path: &Path) -> Self {
        let [speed, gain] = [path.velocity, path.acceleration].map(|linear| Speed { linear, spin: 0.0 });
        Self { pose: Pose { position: path.position, ..Pose::ORIGIN }, speed, gain, clock: path.clock }
    }

    /// How far it has moved and turned by `time`.
    #[inline(always)]
    pub fn shift_at(&self, time: f64) -> Speed {
        let elapsed = time - self.clock;
        (self.speed + self.gain * (0.5 * elapsed)) * elapsed
    }

    #[inline(always)]
    pub fn pose_at(&self, time: f64) -> Pose {
        if time == self.clock { self.pose } else { self.advanced(time) }
    }

    #[inline(never)]
    fn advanced(&self, time: f64) -> Pose {
        self.pose.moved(self.shift_at(time))
    }

    #[inline(always)]
    pub fn speed_at(&self, time: f64) -> Speed {
        self.speed + self.gain * (time - self.clock)
    }

    /// The same motion, told from `time` on.
    #[inline(always)]
    pub fn at(&self, time: f64) -> Self {
        Self { pose: self.pose_at(time), speed: self.speed_at(time), gain: self.gain, clock: time }
    }
}
