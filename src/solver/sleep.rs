//! Piles at rest cost nothing: an *island* of balls that bear on each other sleeps as one, and wakes as one.

use glam::DVec2;

use super::cache::CachedContact;
use crate::{balls::Balls, scene::Settings, tuning::sleep::*};

#[derive(Clone, Debug, Default)]
struct Island {
    slots: Vec<u32>,
    cached: Vec<CachedContact>,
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
    pub fn wake(&mut self, balls: &mut Balls, slot: usize, cached: &mut Vec<CachedContact>) -> &[u32] {
        let Some(index) = balls.rest[slot].island.checked_sub(1) else { return &[] };
        let island = &mut self.islands[index as usize];
        for &slot in &island.slots {
            (balls.rest[slot as usize].island, balls.rest[slot as usize].calm) = (0, 0);
        }
        cached.append(&mut island.cached);
        self.vacant.push(index);
        &island.slots
    }

    pub fn wake_all(&mut self, balls: &mut Balls, cached: &mut Vec<CachedContact>) {
        for index in 0..self.islands.len() {
            if !self.islands[index].cached.is_empty() {
                self.wake(balls, self.islands[index].slots[0] as usize, cached);
            }
        }
    }

    /// Wakes the balls that anything but gravity has acted on, and returns whether any ball can move.
    pub fn rouse(&mut self, balls: &mut Balls, gravity: DVec2, cached: &mut Vec<CachedContact>) -> bool {
        if self.vacant.len() < self.islands.len() {
            for slot in 0..balls.len() {
                let still = balls.velocity[slot] == DVec2::ZERO && balls.acceleration[slot] == gravity;
                if balls.rest[slot].island != 0 && !still {
                    self.wake(balls, slot, cached);
                }
            }
        }
        balls.rest.iter().zip(&balls.inverse_mass).any(|(rest, &inverse_mass)| rest.island == 0 && inverse_mass > 0.0)
    }

    pub fn follow(&mut self, moved: &[u32]) {
        for island in self.islands.iter_mut().filter(|island| !island.cached.is_empty()) {
            island.slots.iter_mut().for_each(|slot| *slot = moved[*slot as usize]);
            island.cached.retain_mut(|load| load.follow(moved));
        }
    }

    /// Now and then, puts the islands that have stayed calm to sleep.
    pub fn settle(&mut self, balls: &mut Balls, settings: &Settings, cached: &mut Vec<CachedContact>, steps: u32) {
        if !steps.is_multiple_of(CHECK_STEPS) || cached.is_empty() {
            return;
        }
        self.tally(balls, settings, cached);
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
        cached.retain(|load| {
            let island = |slot: usize| balls.rest[slot].island;
            let island = island(load.slot as usize).max(load.other.slot().map_or(0, island));
            island.checked_sub(1).map(|index| self.islands[index as usize].cached.push(*load)).is_none()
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
    fn tally(&mut self, balls: &Balls, settings: &Settings, cached: &[CachedContact]) {
        self.tallies.extend((0..balls.len()).map(|slot| {
            let may_sleep =
                balls.rest[slot].held && balls.rest[slot].island == 0 && balls.acceleration[slot] == settings.gravity;
            // Easing moves a ball without giving it speed.
            let eased = || balls.position[slot].distance(balls.previous[slot]) > EASED * balls.radius[slot];
            let speed = || balls.velocity[slot].length() + balls.spin[slot].abs() * balls.radius[slot];
            let fastest = if may_sleep && !eased() { speed() } else { f64::INFINITY };
            Tally { parent: slot as u32, size: 1, fastest, calm: balls.rest[slot].calm, island: 0 }
        }));
        for load in cached {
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
