//! What a save holds of the solver: all that a clone keeps.

use glam::DVec2;

use super::{
    Solver,
    cache::{CachedContact, Impulses},
    islands::Island,
    sleep::{Sleeper, Sleepers},
};
use crate::{
    balls::{Balls, memory::is_acceleration},
    collision::{Kind, Other},
    model::limits,
    tape::{Reader, Writer, at_distance, distance, require},
    tuning::intervals::MOST_INTERVALS,
};

/// The codes of the four edges come first. After them, walls and balls take turns.
const EDGES: u32 = 4;

impl Solver {
    /// Has the checks for sleep fall where they would in a world that has taken so many `steps`.
    pub fn count_from(&mut self, steps: u32) {
        self.steps = steps;
    }

    /// `usual_steps` is what loading the scene gives to [`Self::count_from`].
    pub fn remember(&self, tape: &mut Writer, gravity: DVec2, usual_steps: u32) {
        // The scene has the count of impacts, each step has a new budget, and the solver of bodies writes its own share.
        let Self { report: _, rigid: _, cached, sleepers, steps, astir, bustle, budget: _, stages } = self;
        tape.near(*steps, usual_steps);
        tape.whole(u32::from(*astir) + 2 * u32::from(*bustle));
        tape.number(stages.colliders.radius, 0.0);
        sleepers.remember(tape, gravity);
        remember_contacts(tape, cached);
    }

    /// For a solver that has taken no step, once the balls have been recalled.
    pub fn recall(&mut self, tape: &mut Reader, balls: &mut Balls, gravity: DVec2) -> Option<()> {
        self.steps = tape.near(self.steps)?;
        let stir = tape.below(2 * MOST_INTERVALS as usize)?;
        (self.astir, self.bustle) = (stir % 2 == 1, (stir / 2) as u8);
        self.stages.colliders.radius = tape.number(0.0).filter(|radius| (0.0..=limits::LARGEST).contains(radius))?;
        self.sleepers.recall(tape, balls, gravity)?;
        self.cached = recall_contacts(tape, balls, 0)?;
        require((0..balls.dormant).all(|slot| balls.rest[slot].island != 0 || balls.is_pinned(slot)))
    }
}

impl Sleepers {
    fn remember(&self, tape: &mut Writer, gravity: DVec2) {
        let Self { list, vacant, watches: _, woken: _ } = self;
        tape.count(list.len());
        for Sleeper { island, slots, accelerations, cached } in list {
            // Never zero, so that a few bytes cannot ask for a long list.
            tape.count(slots.len() + 1);
            if slots.is_empty() {
                continue;
            }
            island.remember(tape);
            let mut next = 0;
            for (&slot, &acceleration) in slots.iter().zip(accelerations) {
                tape.near(slot, std::mem::replace(&mut next, slot + 1));
                tape.vector(acceleration, gravity);
            }
            remember_contacts(tape, cached);
        }
        vacant.iter().for_each(|&place| tape.whole(place));
    }

    fn recall(&mut self, tape: &mut Reader, balls: &mut Balls, gravity: DVec2) -> Option<()> {
        let (count, mut vacancies) = (tape.below(limits::BALLS + 1)?, 0);
        for number in 1..=count as u32 {
            let mut sleeper =
                Sleeper { island: Island::EMPTY, slots: Vec::new(), accelerations: Vec::new(), cached: Vec::new() };
            match tape.whole()?.checked_sub(1)? {
                0 => vacancies += 1,
                size => sleeper.recall(tape, balls, gravity, number, size)?,
            }
            self.list.push(sleeper);
        }
        let mut listed = vec![false; count];
        for _ in 0..vacancies {
            let place = tape.below(count)?;
            require(self.list[place].slots.is_empty() && !std::mem::replace(&mut listed[place], true))?;
            self.vacant.push(place as u32);
        }
        Some(())
    }
}

impl Sleeper {
    fn recall(&mut self, tape: &mut Reader, balls: &mut Balls, gravity: DVec2, number: u32, size: u32) -> Option<()> {
        self.island = Island::recall(tape)?;
        let mut next = 0;
        for _ in 0..size {
            let slot = tape.near(next)?;
            let rest = balls.rest.get_mut(slot as usize)?;
            require(std::mem::replace(&mut rest.island, number) == 0 && rest.held && !balls.is_pinned(slot as usize))?;
            self.slots.push(slot);
            self.accelerations.push(tape.vector(gravity).filter(is_acceleration)?);
            next = slot + 1;
        }
        self.cached = recall_contacts(tape, balls, number)?;
        Some(())
    }
}

#[inline(never)]
fn remember_contacts(tape: &mut Writer, contacts: &[CachedContact]) {
    tape.count(contacts.len());
    let mut before = 0;
    for &CachedContact { slot, other, impulses: Impulses { normal, friction, rolling, usual } } in contacts {
        // A lone zero takes two bytes, so neither of these is ever one.
        tape.whole(1 + distance(slot, std::mem::replace(&mut before, slot)));
        tape.whole(match other.kind() {
            Kind::Edge(side) => 1 + side as u32,
            Kind::Wall(index) => 1 + EDGES + 2 * index as u32,
            Kind::Ball(second) => 2 + EDGES + 2 * distance(second as u32, slot),
        });
        for impulse in [normal, friction, rolling] {
            tape.single(impulse);
        }
        tape.near(usual.to_bits(), normal.to_bits());
    }
}

/// The contacts of the sleeping island with this `number`, or for zero those of the balls that are awake.
#[inline(never)]
fn recall_contacts(tape: &mut Reader, balls: &Balls, number: u32) -> Option<Vec<CachedContact>> {
    let (mut contacts, mut slot) = (Vec::new(), 0);
    let belongs = |slot: u32| {
        balls.rest.get(slot as usize).is_some_and(|rest| rest.island == number || balls.is_pinned(slot as usize))
    };
    for _ in 0..tape.whole()? {
        slot = Some(at_distance(tape.whole()?.checked_sub(1)?, slot)).filter(|&slot| belongs(slot))?;
        let code = tape.whole()?.checked_sub(1)?;
        let other = match code.checked_sub(EDGES).map(|code| (code % 2, code / 2)) {
            None => Other::edge(code as usize),
            // The wall may be gone: its contacts are dropped only in the next step.
            Some((0, index)) => Other::wall(Some(index as usize).filter(|&index| index < limits::WALLS)?),
            Some((_, apart)) => {
                Other::ball(Some(at_distance(apart, slot)).filter(|&second| second != slot && belongs(second))? as usize)
            }
        };
        let (normal, friction, rolling) = (tape.single()?, tape.single()?, tape.single()?);
        let usual = Some(f32::from_bits(tape.near(normal.to_bits())?)).filter(|usual| usual.is_finite())?;
        contacts.push(CachedContact { slot, other, impulses: Impulses { normal, friction, rolling, usual } });
    }
    Some(contacts)
}
