//! What can be graphed and read.

use serde::{Deserialize, Serialize};

/// Something to graph. The world's position, velocity and acceleration are those of its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Quantity {
    X,
    Y,
    Height,
    Vx,
    Vy,
    Speed,
    Ax,
    Ay,
    Acceleration,
    Px,
    Py,
    Momentum,
    Angle,
    Spin,
    AngularMomentum,
    Kinetic,
    Potential,
    Mechanical,
    Lost,
    /// The kinetic energy of moving along, as against that of `Rotation`.
    Translation,
    Rotation,
    Gravity,
    Attraction,
    Springs,
    AppliedEnergy,
    ElectricEnergy,
    BuoyancyEnergy,
    /// In a straight line, from where its recording began.
    Distance,
    /// Of the velocity, in degrees.
    Direction,
    /// The net force on a thing, leaving out impacts, or the force of a joint on its `a`.
    Force,
    Fx,
    Fy,
    /// The net torque about the centre of mass, likewise.
    Torque,
    Length,
    Stretch,
    Tension,
    /// A link's angle from straight down, in degrees.
    Swing,
    Pressure,
    Temperature,
    Area,
    MeanSpeed,
    RmsSpeed,
    /// The size of the sum of one kind of force on a thing, as are the rest, and a thing's `Tension`.
    Weight,
    /// Of attraction.
    Pull,
    Normal,
    Friction,
    Spring,
    Support,
    Drag,
    Buoyancy,
    Electric,
    Magnetic,
    Applied,
}

impl Quantity {
    /// Whether a row has its mean over the step that led there, and not its value at that moment.
    pub(super) fn is_over_a_step(self) -> bool {
        use Quantity::*;
        matches!(self, Ax | Ay | Acceleration | Force | Fx | Fy | Torque | Pressure) || self >= Weight
    }
}
