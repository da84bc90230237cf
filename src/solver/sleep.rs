//! Piles at rest cost nothing: an *island* of balls that bear on each other sleeps as one, and wakes as one.

use glam::DVec2;

use super::load::Load;
use crate::{balls::Balls, scene::Settings};

/// Islands are looked at once in this many steps, and sleep when they have been calm this many times in a row.
const CHECK_STEPS: u32 = 12;
const CALM_CHECKS: u16 = 3;
/// An island is calm when no ball is faster than a fraction of the speed that gravity gives in a step. The fraction
/// is tiny for one ball, whose motion is exact, and grows to `CALMEST` for a pile, which never quite stops trembling.
const CALM_PER_PAIR: f64 = 2e-6;
const CALMEST: f64 = 0.02;
const CALMEST_CAGED: f64 = 0.2;
/// A ball that has moved by this fraction of its radius in a step is not calm, whatever its speed.
const EASED: f64 = 0.02;

#[derive(Clone, Debug, Default)]
struct Island {
    slots: Vec<u32>,
    loads: Vec<Load>,
}

/// What is known of an island while it is looked at, kept at its root.
#[derive(Clone, Copy, Debug)]
struct Tally {
    parent: u32,
    size: u32,
    /// The highest speed.
    fastest: f64,
    calm: u16,
    island: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sleepers {
    /// A ball's `island` is one more than its island's index.
    islands: Vec<Island>,
    vacant: Vec<u32>,
    tallies: Vec<Tally>,
}

impl Sleepers {
    /// Wakes the island of the ball in `slot`, if it sleeps, and returns the slots of its balls.
    pub fn wake(&mut self, balls: &mut Balls, slot: usize, loads: &mut Vec<Load>) -> &[u32] {
        let Some(index) = balls.rest[slot].island.checked_sub(1) else { return &[] };
        let island = &mut self.islands[index as usize];
        for &slot in &island.slots {
            (balls.rest[slot as usize].island, balls.rest[slot as usize].calm) = (0, 0);
        }
        loads.append(&mut island.loads);
        self.vacant.push(index);
        &island.slots
    }

    pub fn wake_all(&mut self, balls: &mut Balls, loads: &mut Vec<Load>) {
        for index in 0..self.islands.len() {
            if !self.islands[index].loads.is_empty() {
                self.wake(balls, self.islands[index].slots[0] as usize, loads);
            }
        }
    }

    /// Wakes the balls that anything but gravity has acted on, and returns whether any ball can move.
    pub fn rouse(&mut self, balls: &mut Balls, gravity: DVec2, loads: &mut Vec<Load>) -> bool {
        if self.vacant.len() < self.islands.len() {
            for slot in 0..balls.len() {
                let still = balls.velocity[slot] == DVec2::ZERO && balls.acceleration[slot] == gravity;
                if balls.rest[slot].island != 0 && !still {
                    self.wake(balls, slot, loads);
                }
            }
        }
        balls.rest.iter().zip(&balls.inverse_mass).any(|(rest, &inverse_mass)| rest.island == 0 && inverse_mass > 0.0)
    }

    pub fn follow(&mut self, moved: &[u32]) {
        for island in self.islands.iter_mut().filter(|island| !island.loads.is_empty()) {
            island.slots.iter_mut().for_each(|slot| *slot = moved[*slot as usize]);
            island.loads.retain_mut(|load| load.follow(moved));
        }
    }

    /// Now and then, puts the islands that have stayed calm to sleep.
    pub fn settle(&mut self, balls: &mut Balls, settings: &Settings, loads: &mut Vec<Load>, steps: u32) {
        if !steps.is_multiple_of(CHECK_STEPS) || loads.is_empty() {
            return;
        }
        self.tally(balls, settings, loads);
        let step_speed = settings.gravity.length() * settings.dt;
        for slot in 0..balls.len() {
            if balls.is_pinned(slot) || balls.rest[slot].island != 0 {
                continue;
            }
            let root = self.root(slot);
            let Tally { size, fastest, calm, .. } = self.tallies[root];
            // A ball that is loose in a hollow of a pile would roll from side to side for minutes.
            balls.rest[slot].caged &= balls.velocity[slot].length() < step_speed;
            let rattles = size == 1 && balls.rest[slot].caged;
            let limit = step_speed
                * if rattles {
                    CALMEST_CAGED
                } else {
                    (CALM_PER_PAIR * f64::from(size) * f64::from(size)).min(CALMEST)
                };
            balls.rest[slot].calm = if fastest < limit { calm + 1 } else { 0 };
            if balls.rest[slot].calm >= CALM_CHECKS {
                self.put_to_sleep(balls, slot, root);
            }
        }
        loads.retain(|load| {
            let island = |slot: usize| balls.rest[slot].island;
            let island = island(load.slot as usize).max(load.other.slot().map_or(0, island));
            island.checked_sub(1).map(|index| self.islands[index as usize].loads.push(*load)).is_none()
        });
        self.tallies.clear();
    }

    fn put_to_sleep(&mut self, balls: &mut Balls, slot: usize, root: usize) {
        if self.tallies[root].island == 0 {
            let index = self.vacant.pop().unwrap_or_else(|| {
                self.islands.push(Island::default());
                self.islands.len() as u32 - 1
            });
            self.islands[index as usize].slots.clear();
            self.tallies[root].island = index + 1;
        }
        let island = self.tallies[root].island;
        self.islands[island as usize - 1].slots.push(slot as u32);
        (balls.rest[slot].island, balls.velocity[slot], balls.spin[slot]) = (island, DVec2::ZERO, 0.0);
    }

    /// Finds the islands, by union and find.
    fn tally(&mut self, balls: &Balls, settings: &Settings, loads: &[Load]) {
        self.tallies.extend((0..balls.len()).map(|slot| {
            let may_sleep =
                balls.rest[slot].held && balls.rest[slot].island == 0 && balls.acceleration[slot] == settings.gravity;
            // Easing moves a ball without giving it speed.
            let eased = || balls.position[slot].distance(balls.previous[slot]) > EASED * balls.radius[slot];
            let speed = || balls.velocity[slot].length() + balls.spin[slot].abs() * balls.radius[slot];
            let fastest = if may_sleep && !eased() { speed() } else { f64::INFINITY };
            Tally { parent: slot as u32, size: 1, fastest, calm: balls.rest[slot].calm, island: 0 }
        }));
        for load in loads {
            let first = load.slot as usize;
            let Some(second) = load.other.slot().filter(|&second| !balls.is_pinned(first) && !balls.is_pinned(second))
            else {
                continue;
            };
            let (a, b) = (self.root(first), self.root(second));
            if a != b {
                let (root, child) = (a.min(b), a.max(b));
                self.tallies[child].parent = root as u32;
                let (child, root) = (self.tallies[child], &mut self.tallies[root]);
                (root.size, root.fastest, root.calm) =
                    (root.size + child.size, root.fastest.max(child.fastest), root.calm.min(child.calm));
            }
        }
    }

    fn root(&mut self, mut slot: usize) -> usize {
        while self.tallies[slot].parent as usize != slot {
            let grandparent = self.tallies[self.tallies[slot].parent as usize].parent;
            self.tallies[slot].parent = grandparent;
            slot = grandparent as usize;
        }
        slot
    }
}
