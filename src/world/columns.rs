//! Writing one property of many things at once.

use glam::{DVec2, DVec3};

use super::World;
use crate::{
    forces::nudges::Nudge,
    model::{Check, SceneError, Thing, limits::LARGEST},
};

/// What [`Edit::Write`](super::Edit::Write) gives each thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// x and y, for a ball.
    Positions,
    /// x and y, for a ball. A pinned one takes none.
    Velocities,
    /// One number for a ball. A pinned one takes none.
    Spins,
    /// One number for a ball.
    Angles,
    /// x and y of a force on a ball's centre, which acts as an [`Edit::Force`](super::Edit::Force) does.
    Forces,
    /// x, y and the angle of a body.
    Poses,
    /// x and y of a body's velocity, and its spin. A pinned one takes none.
    BodyVelocities,
}

impl Column {
    /// How many numbers a thing has in it.
    fn width(self) -> usize {
        match self {
            Self::Spins | Self::Angles => 1,
            Self::Positions | Self::Velocities | Self::Forces => 2,
            Self::Poses | Self::BodyVelocities => 3,
        }
    }

    fn is_of_bodies(self) -> bool {
        matches!(self, Self::Poses | Self::BodyVelocities)
    }
}

/// Returns whether that is a change.
fn change<T: PartialEq + Copy>(old: &mut T, new: T) -> bool {
    *old != new && {
        *old = new;
        true
    }
}

impl World {
    /// The slots that `values` are for, if all is in order.
    fn slots_for(&self, column: Column, values: &[f64], ids: Option<&[u32]>) -> Result<Vec<usize>, SceneError> {
        let (kind, centres) =
            if column.is_of_bodies() { ("body", &self.bodies.centres) } else { ("ball", &self.balls) };
        let (width, count) = (column.width(), ids.map_or(centres.len(), <[u32]>::len));
        if values.len() != width * count {
            let (each, wanted, given) = (if ids.is_some() { "id" } else { kind }, width * count, values.len());
            let problem = format!("must hold {wanted} numbers, {width} for each {each}, not {given}");
            return Err(SceneError::new("values", problem));
        }
        // NaN fails the comparison too.
        if let Some(index) = values.iter().position(|value| !(-LARGEST..=LARGEST).contains(value)) {
            Check::ANY.number("", values[index]).map_err(|error| error.within_item("values", index))?;
        }
        let Some(ids) = ids else { return Ok(centres.slots_by_id().collect()) };
        let mut slots = Vec::with_capacity(count);
        for (index, &id) in ids.iter().enumerate() {
            slots.push(centres.slot(id).ok_or_else(|| SceneError::missing(kind, id).within_item("ids", index))?);
        }
        Ok(slots)
    }

    /// A thing that is given what it has is left alone, and so sleeps on.
    pub(super) fn write(&mut self, column: Column, values: &[f64], ids: Option<&[u32]>) -> Result<(), SceneError> {
        let (is_of_bodies, is_move) = (column.is_of_bodies(), matches!(column, Column::Positions | Column::Poses));
        let (mut has_woken, mut has_moved_scenery) = (false, false);
        for (slot, values) in self.slots_for(column, values, ids)?.into_iter().zip(values.chunks(column.width())) {
            let mut numbers = DVec3::ZERO;
            values.iter().enumerate().for_each(|(place, &value)| numbers[place] = value);
            if !self.write_one(column, slot, numbers) {
                continue;
            }
            let centres = self.centres_mut(is_of_bodies);
            if is_move {
                (centres.previous[slot], centres.rest[slot].clear) = (centres.position[slot], false);
            }
            // A new revision of the bodies has their solver take up their shapes again.
            centres.revision += u64::from(is_move || !is_of_bodies);
            has_woken |= std::mem::take(&mut centres.coasting[slot].supported);
            has_moved_scenery |= centres.is_pinned(slot);
            if !is_of_bodies {
                self.solver.wake(&mut self.balls, slot);
            }
        }
        if has_woken {
            self.solver.rigid.memory.wake_unmarked(&mut self.balls, &mut self.bodies);
        }
        if has_moved_scenery {
            self.solver.wake_all(&mut self.balls);
        }
        Ok(())
    }

    /// Returns whether the thing has changed.
    fn write_one(&mut self, column: Column, slot: usize, numbers: DVec3) -> bool {
        let (Self { balls, bodies, .. }, vector) = (&mut *self, numbers.truncate());
        match column {
            Column::Positions => change(&mut balls.position[slot], vector),
            Column::Angles => change(&mut balls.angle[slot], numbers.x),
            Column::Poses => bodies.pose(slot, vector, numbers.z),
            Column::BodyVelocities => {
                let centres = &mut bodies.centres;
                (!centres.is_pinned(slot) || bodies.rigid[slot].is_driven())
                    && change(&mut centres.velocity[slot], vector) | change(&mut centres.spin[slot], numbers.z)
            }
            _ if balls.is_pinned(slot) => false,
            Column::Velocities => change(&mut balls.velocity[slot], vector),
            Column::Spins => change(&mut balls.spin[slot], numbers.x),
            Column::Forces => {
                if vector != DVec2::ZERO {
                    let thing = Thing::Ball(balls.id[slot]);
                    self.nudge(Nudge { thing, force: vector, torque: 0.0 }, slot);
                }
                false
            }
        }
    }
}
