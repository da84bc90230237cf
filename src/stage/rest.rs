//! Tells when a world has come to rest, and so needs no more frames.

use crate::{math::greater, world::World};

/// The steps over which motion is measured.
const WATCH: u32 = 20;
/// In pixels a step: a pixel in three minutes. What drag slows never quite stops.
const UNSEEN: f64 = 1e-4;

#[derive(Default)]
pub(crate) struct Rest {
    steps: u32,
    /// The greatest motion in this watch, and in the one before.
    motion: [f64; 2],
    is_reached: bool,
}

impl Rest {
    /// Follows a step of `world`, which is shown at `scale` pixels to a unit.
    pub fn watch(&mut self, world: &World, scale: f64) {
        let ([now, before], unseen) = (&mut self.motion, UNSEEN / scale);
        if *now < unseen {
            *now = greater(*now, world.motion(unseen));
        }
        self.steps += 1;
        self.is_reached &= *now < unseen;
        if self.steps == WATCH {
            // A motion that grows, however small, may be a pencil that begins to fall.
            self.is_reached = *now < unseen && *now <= *before && !world.awaits_something();
            (self.steps, self.motion) = (0, [0.0, if *now < unseen { *now } else { 0.0 }]);
        }
    }

    pub fn is_reached(&self) -> bool {
        self.is_reached
    }

    /// To be called after any change from outside.
    pub fn end(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use crate::kit::{BOX, play, stage};

    fn rests_within(frames: u32, keys: &str) -> bool {
        let mut stage = stage(&format!("{BOX}, {keys}"));
        (0..frames).any(|frame| {
            play(&mut stage, f64::from(frame) / 60.0, 0);
            stage.is_at_rest()
        })
    }

    #[test]
    fn a_heap_a_float_and_a_ball_that_drag_has_slowed_come_to_rest() {
        let things = r#""balls": [{"position": [2, 2], "radius": 0.3, "restitution": 0}], "bodies": [{"position": [5, 2], "shapes": [{"box": [1, 0.5]}]}]"#;
        assert!(rests_within(600, &format!(r#""gravity": [0, -9], {things}"#)));
        let liquid = r#""regions": [{"min": [0, 0], "max": [8, 2], "density": 2, "drag": 5}]"#;
        assert!(rests_within(1200, &format!(r#""gravity": [0, -9], {liquid}, {things}"#)));
        assert!(rests_within(
            600,
            r#""drag": {"linear": 3}, "balls": [{"position": [2, 2], "velocity": [1, 0], "radius": 0.3}]"#
        ));
    }

    #[test]
    fn a_world_that_turns_or_awaits_something_does_not() {
        let rope =
            r#"{"type": "rope", "a": {"ball": 0}, "to": [2, 3], "length": 90, "motor": {"speed": -1, "most": 9}}"#;
        for keys in [
            r#""balls": [{"position": [2, 2], "radius": 1, "spin": 1}]"#,
            r#""balls": [{"position": [2, 2], "radius": 1, "lifetime": 99}]"#,
            r#""balls": [{"position": [2, 2], "radius": 1, "cycle": 9}]"#,
            r#""emitters": [{"position": [2, 2], "rate": 0.01, "ball": {"radius": 0.1}}]"#,
            &format!(r#""balls": [{{"position": [2, 2], "radius": 1}}], "joints": [{rope}]"#),
        ] {
            assert!(!rests_within(200, keys), "{keys}");
        }
    }

    #[test]
    fn nor_does_a_pendulum_that_stands_on_its_head() {
        let balls =
            r#"[{"position": [4, 2], "radius": 0.1, "pinned": true}, {"position": [4.00000001, 4], "radius": 0.1}]"#;
        assert!(!rests_within(900, &format!(r#""gravity": [0, -9], "balls": {balls}, "rods": [{{"a": 0, "b": 1}}]"#)));
    }
}
