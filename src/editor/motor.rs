//! A motor that suits its machine, so that a car just drives, and Right takes it to the right.

use std::collections::BTreeSet;

use glam::DVec2;

use super::things;
use crate::{
    model::{Joint, JointKind, Motor, MotorKeys},
    part::is_fixed,
    world::World,
};

/// What is brisk on the screen, in the units of the world.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub pixel: f64,
    pub second: f64,
}

/// Pixels a second, of a wheel's rim and of a slider or a winch.
const RIM_SPEED: f64 = 240.0;
const LINEAR_SPEED: f64 = 100.0;
/// Radians a second, of anything but a car's wheel.
const CRANK_SPEED: f64 = 2.0;
/// Pixels a second squared. Where gravity is weaker, a motor is made as if for this.
pub(super) const LEAST_GRAVITY: f64 = 400.0;
/// A wheel pushes with this share of its car's weight: enough for a steep ramp, and too little to flip the car.
const TRACTION: f64 = 0.6;
/// Anything else can lift so many times its machine's weight.
const LIFT: f64 = 4.0;

/// One that the arrow keys work. `joint` is a hinge, a slider, a rod or a rope between things of `world`.
pub(crate) fn suited(world: &World, joint: &Joint, Pace { pixel, second }: Pace) -> Option<Motor> {
    let machine = [joint.a].into_iter().chain(joint.b).filter(|&end| !is_fixed(world, end));
    let machine: BTreeSet<_> = machine.flat_map(|end| things::assembly(world, end, |_| true)).collect();
    let loose = machine.into_iter().filter(|&thing| !is_fixed(world, thing));
    let mass: f64 = loose.filter_map(|thing| Some(world.mass_of(thing)?.0)).sum();
    let weight = mass * world.settings.gravity.length().max(LEAST_GRAVITY * pixel / (second * second));
    let is_car = joint.b.is_some_and(|b| !is_fixed(world, b));
    let (speed, most, keys) = match (joint.kind, things::disc(world, joint.a).filter(|_| is_car)) {
        // Clockwise is negative.
        (JointKind::Hinge, Some((_, radius))) => (-RIM_SPEED * pixel / radius, TRACTION * weight * radius, None),
        (JointKind::Hinge, None) => (-CRANK_SPEED, LIFT * weight * 2.0 * things::reach(world, joint.a)?, None),
        (JointKind::Slider, _) => {
            let [_, frame] = world.frames_of(joint).ok()?;
            let axis = joint.axis.or_else(|| Some(frame.to_world(joint.fixing?.axis) - frame.origin))?;
            let (along, keys) = if is_upright(axis) { (axis.y, Some(MotorKeys::Vertical)) } else { (axis.x, None) };
            (LINEAR_SPEED * pixel * along.signum(), LIFT * weight, keys)
        }
        // Up winds it in.
        (JointKind::Rod | JointKind::Rope, _) => (-LINEAR_SPEED * pixel, LIFT * weight, Some(MotorKeys::Vertical)),
        _ => return None,
    };
    Some(Motor { keys: keys.or(Some(MotorKeys::Horizontal)), ..Motor::new(tidy(speed / second), tidy(most)) })
}

/// With two digits, since it is there to be read and changed.
pub(super) fn tidy(value: f64) -> f64 {
    let places = 1.0 - libm::log10(value.abs()).floor();
    match libm::pow(10.0, places.abs()) {
        _ if value == 0.0 => value,
        power if places > 0.0 => (value * power).round() / power,
        power => (value / power).round() * power,
    }
}

fn is_upright(axis: DVec2) -> bool {
    axis.y.abs() > axis.x.abs()
}
