//! Turns the arrow keys that are held into steering.

use crate::world::Edit;

const KEYS: [&str; 4] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SteeringKeys {
    held: [bool; 4],
}

impl SteeringKeys {
    /// The steering with `key` held or let go, if that key steers.
    pub fn with(mut self, key: &str, held: bool) -> Option<Self> {
        self.held[KEYS.iter().position(|&name| name == key)?] = held;
        Some(self)
    }

    pub fn is_thrusting(self) -> bool {
        matches!(self.held, [_, _, true, false])
    }

    pub fn edit(self) -> Edit {
        let [left, right, up, down] = self.held;
        Edit::Arrows { left, right, up, down }
    }
}

/// Whether left, right, up and down each work a motor.
#[cfg(feature = "sandbox")]
pub(crate) fn in_use(world: &crate::world::World) -> [bool; 4] {
    use crate::model::MotorKeys::*;
    let uses = |keys: [_; 2]| {
        world.joints.list.iter().filter_map(|joined| joined.joint.motor?.keys).any(|used| keys.contains(&used))
    };
    [[Left, Horizontal], [Right, Horizontal], [Up, Vertical], [Down, Vertical]].map(uses)
}
