//! Static friction between balls, walls and edges.

use super::{group::Group, zone::Lane};
use crate::{
    collision::{Other, Rubbing, Stiction},
    math::greater,
    solver::context::Context,
    tuning::fields::LARGEST_EXACT,
};

impl Group {
    /// Gives a new contact the coefficient that suits its slip, if it has two.
    #[cold]
    pub fn hold(&mut self, cx: &Context, slot: usize, other: Other, lane: Lane) {
        let stiction = Stiction::new(cx.surface(slot, other).friction, cx.static_friction(slot, other), || {
            let (member, load) = (&self.members[cx.flights[slot].body as usize], self.rows.read(lane).2.normal);
            Rubbing {
                slip: self.rows.slip(lane),
                passing: cx.touch(slot, other, cx.now).map_or(0.0, |(_, path)| path.velocity.length()),
                fall: greater(f64::from(load) / self.substep, member.weight) / self.per_step,
                is_rough: member.belonging.size > LARGEST_EXACT,
            }
        });
        if let Some(stiction) = stiction {
            self.rows.set_friction(lane, stiction.coefficient());
            self.holds.push((lane, stiction));
        }
    }

    /// Once a substep has been solved, lets its contacts break loose or stop. Returns whether any has.
    #[cold]
    pub fn revise_holds(&mut self) -> bool {
        self.holds.iter_mut().fold(false, |is_wrong, (lane, stiction)| {
            let impulses = self.rows.read(*lane).2;
            let has_changed = stiction.revise(self.rows.slip(*lane), impulses.normal.into(), impulses.friction.into());
            self.rows.set_friction(*lane, stiction.coefficient());
            is_wrong | has_changed
        })
    }
}
