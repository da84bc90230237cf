//! Letting time pass in a world where nothing happens.

use super::World;
use crate::{balls::Balls, math::greater};

impl World {
    /// How far any point of any thing has gone in the latest step, or would go in the next. The search ends at `enough`.
    pub(crate) fn motion(&self, enough: f64) -> f64 {
        let (mut most, dt) = (0.0, self.settings.dt);
        for list in [&self.balls, &self.bodies.centres] {
            for slot in 0..list.len() {
                let speed = list.velocity[slot].length() + list.spin[slot].abs() * list.radius[slot];
                most = greater(most, greater(speed * dt, list.position[slot].distance(list.previous[slot])));
                if most >= enough {
                    return most;
                }
            }
        }
        most
    }

    /// Whether time alone will change it, however still it is: by a birth, a death, a shake, a winch or a colour.
    pub(crate) fn awaits_something(&self) -> bool {
        let ages = |list: &Balls| {
            (0..list.len()).any(|slot| list.lifetime[slot].is_finite() || list.shimmer[slot].cycle > 0.0)
        };
        let mut joints = self.joints.list.iter().map(|joined| &joined.joint);
        ages(&self.balls)
            || ages(&self.bodies.centres)
            || self.population.sources.iter().any(|source| source.emitter.rate > 0.0 && !source.is_full())
            || self.bodies.rigid.iter().any(|rigid| rigid.shake.is_some())
            || joints.any(|joint| {
                let speed = joint.motor.map_or(0.0, |motor| motor.speed * self.controls.throttle(motor.keys));
                let stop = joint.limits.map(|limits| if speed > 0.0 { limits.y } else { limits.x });
                joint.kind.has_ends() && speed != 0.0 && joint.length != stop
            })
    }

    /// Counts so many steps without taking them.
    pub(crate) fn wait(&mut self, steps: f64) {
        self.clock.skip(steps);
    }
}
