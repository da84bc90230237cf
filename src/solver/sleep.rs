//! What is at rest costs nothing: an island sleeps as one, and wakes as one.

use glam::DVec2;

use super::{
    cache::CachedContact,
    islands::{Island, Islands, weight},
};
use crate::{balls::Balls, links::Links, math::greater, model::Settings, tuning::sleep::*};

/// An island as it fell asleep. One with no balls is a vacant place.
#[derive(Clone, Debug)]
pub(super) struct Sleeper {
    pub island: Island,
    pub slots: Vec<u32>,
    /// What the forces gave each ball.
    pub accelerations: Vec<DVec2>,
    pub cached: Vec<CachedContact>,
}

/// What is known of an island while it is looked at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// The highest speed, over what the weight gives in a step.
    unrest: f64,
    /// For how many checks in a row all its balls have been calm.
    calm: u8,
    /// One more than its place among the sleepers.
    number: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sleepers {
    /// A ball's `island` is one more than its index here.
    pub list: Vec<Sleeper>,
    pub vacant: Vec<u32>,
    pub watches: Vec<Watch>,
    pub woken: Vec<u32>,
}

impl Sleepers {
    /// Wakes the island of the ball in `slot`, if it sleeps, and returns it with the slots of its balls.
    pub fn wake(
        &mut self,
        balls: &mut Balls,
        slot: usize,
        cached: &mut Vec<CachedContact>,
    ) -> Option<(&Island, &[u32])> {
        let index = balls.rest[slot].island.checked_sub(1)?;
        let sleeper = &mut self.list[index as usize];
        self.woken.clear();
        self.woken.append(&mut sleeper.slots);
        for &slot in &self.woken {
            (balls.rest[slot as usize].island, balls.rest[slot as usize].calm) = (0, 0);
            balls.activate(slot as usize);
        }
        sleeper.accelerations.clear();
        cached.append(&mut sleeper.cached);
        self.vacant.push(index);
        Some((&sleeper.island, &self.woken))
    }

    pub fn wake_all(&mut self, balls: &mut Balls, cached: &mut Vec<CachedContact>) {
        self.wake_if(balls, cached, &|_, _| true);
    }

    fn wake_if(
        &mut self,
        balls: &mut Balls,
        cached: &mut Vec<CachedContact>,
        test: &dyn Fn(&mut Balls, &Sleeper) -> bool,
    ) {
        for index in 0..self.list.len() {
            if let Some(&slot) = self.list[index].slots.first()
                && test(balls, &self.list[index])
            {
                self.wake(balls, slot as usize, cached);
            }
        }
    }

    /// Wakes the islands on which the forces have changed, and returns whether any ball can move.
    pub fn rouse(&mut self, balls: &mut Balls, dt: f64, cached: &mut Vec<CachedContact>) -> bool {
        self.wake_if(balls, cached, &|balls, sleeper| {
            let is_dormant = (sleeper.slots[0] as usize) < balls.dormant;
            !is_dormant
                && sleeper.slots.iter().zip(&sleeper.accelerations).any(|(&slot, &usual)| {
                    let (slot, unfelt) = (slot as usize, UNFELT * UNFELT * usual.length_squared());
                    let is_felt = balls.acceleration[slot].distance_squared(usual) > unfelt
                        || balls.velocity[slot].length_squared() > unfelt * dt * dt;
                    if !is_felt {
                        balls.velocity[slot] = DVec2::ZERO;
                    }
                    is_felt
                })
        });
        balls.active().any(|slot| balls.rest[slot].island == 0 && !balls.is_pinned(slot))
    }

    pub fn follow(&mut self, moved: &[u32]) {
        for sleeper in &mut self.list {
            sleeper.slots.iter_mut().for_each(|slot| *slot = moved[*slot as usize]);
            sleeper.cached.retain_mut(|contact| contact.follow(moved));
        }
    }

    /// Puts those of the `islands` that have stayed calm to sleep.
    pub fn settle(
        &mut self,
        balls: &mut Balls,
        links: &Links,
        settings: &Settings,
        islands: &Islands,
        cached: &mut Vec<CachedContact>,
    ) {
        // A ball that has left its island is calm no longer.
        let first = balls.dormant;
        balls.rest[first..].iter_mut().filter(|rest| !rest.held).for_each(|rest| (rest.calm, rest.caged) = (0, false));
        self.watches.clear();
        self.watches.resize(islands.list.len(), Watch { unrest: 0.0, calm: u8::MAX, number: 0 });
        for &(slot, index) in &islands.members {
            let (slot, watch) = (slot as usize, &mut self.watches[index as usize]);
            let unrest =
                unrest(balls, slot, settings, speed(balls, slot, settings.dt, links.linkage_at(slot).is_some()));
            balls.rest[slot].caged &= unrest < 1.0;
            (watch.unrest, watch.calm) = (greater(watch.unrest, unrest), watch.calm.min(balls.rest[slot].calm));
        }
        // A ball that touches nothing may go on spinning in its sleep.
        for contact in cached.iter().filter(|contact| !balls.is_pinned(contact.slot as usize)) {
            let watch = &mut self.watches[islands.index_of(contact.slot as usize)];
            if watch.unrest <= CALMEST_CAGED {
                for slot in contact.slots().filter(|&slot| !balls.is_pinned(slot)) {
                    let speed = balls.velocity[slot].length() + balls.spin[slot].abs() * balls.radius[slot];
                    watch.unrest = greater(watch.unrest, unrest(balls, slot, settings, speed));
                }
            }
        }
        for &(slot, index) in &islands.members {
            let (island, rest) = (&islands.list[index as usize], &mut balls.rest[slot as usize]);
            let Watch { unrest, calm, .. } = self.watches[index as usize];
            let size = f64::from(island.size.min(island.contacts));
            let limit = match (island.anchored, island.size == 1 && island.contacts > 0 && rest.caged) {
                (false, _) => 0.0,
                (true, true) => CALMEST_CAGED,
                (true, false) if island.contacts == 0 => CALMEST_HANGING,
                (true, false) => (CALM_PER_PAIR * size * size).min(CALMEST),
            };
            rest.calm = if unrest <= limit { calm + 1 } else { 0 };
            if rest.calm >= CALM_CHECKS {
                self.put_to_sleep(balls, slot as usize, index as usize, island);
            }
        }
        cached.retain(|contact| {
            let number = balls.rest[contact.slot as usize].island;
            if let Some(index) = number.checked_sub(1) {
                contact.slots().for_each(|slot| balls.spin[slot] = 0.0);
                self.list[index as usize].cached.push(*contact);
            }
            number == 0
        });
    }

    fn put_to_sleep(&mut self, balls: &mut Balls, slot: usize, index: usize, &island: &Island) {
        let watch = &mut self.watches[index];
        if watch.number == 0 {
            let place = self.vacant.pop().unwrap_or_else(|| {
                self.list.push(Sleeper { island, slots: Vec::new(), accelerations: Vec::new(), cached: Vec::new() });
                self.list.len() as u32 - 1
            });
            (self.list[place as usize].island, watch.number) = (island, place + 1);
        }
        let sleeper = &mut self.list[watch.number as usize - 1];
        sleeper.slots.push(slot as u32);
        sleeper.accelerations.push(balls.acceleration[slot]);
        (balls.rest[slot].island, balls.velocity[slot]) = (watch.number, DVec2::ZERO);
    }
}

/// The speed of a ball's centre, as far as it keeps the ball awake.
fn speed(balls: &Balls, slot: usize, dt: f64, is_linked: bool) -> f64 {
    let moved = balls.position[slot].distance(balls.previous[slot]);
    // Position correction moves a ball without giving it speed.
    if moved > EASED * balls.radius[slot] {
        return f64::INFINITY;
    }
    // A spring may be caught at the end of its swing.
    greater(balls.velocity[slot].length(), if is_linked { moved / dt } else { 0.0 })
}

/// A ball's `speed`, over what its weight gives in a step.
fn unrest(balls: &Balls, slot: usize, settings: &Settings, speed: f64) -> f64 {
    if speed == 0.0 { 0.0 } else { speed / (weight(balls, slot, settings) * settings.dt) }
}
