//! Islands: the balls that persistent contacts and links join. Each has its own substep, work budget and sleep, so that
//! what stands far off neither slows it nor changes how well it is solved.

mod joining;
mod memory;

use super::cache::CachedContact;
use crate::{
    balls::Balls,
    disjoint_sets::DisjointSets,
    links::Links,
    math::{clamp, greater, lesser},
    model::Settings,
    parallel::Parts,
    tuning::{islands::*, threads::LIGHT_RUN},
};

const NONE: u32 = u32::MAX;
/// In a count of contacts, says that one of them is with something fixed.
const ANCHORED: u32 = 1 << 31;

/// How finely an island is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pace {
    /// In an interval.
    pub substeps: u32,
    /// The most in a substep.
    pub iterations: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Island {
    /// Its balls, and its contacts.
    pub size: u32,
    pub contacts: u32,
    /// Whether it rests on something fixed, or hangs from it.
    pub anchored: bool,
    /// The sum of its balls' weights over their radii.
    fall: f64,
    /// The inverse masses of its lightest ball, and of its heaviest ball or linkage.
    lightest: f64,
    heaviest: f64,
    /// What its links cost in a substep, and the balls that they answer for in every iteration.
    link_work: f64,
    answering: f64,
    /// The substeps that they want in a unit of time, and the fewest that they can do with.
    link_rate: f64,
    least_rate: f64,
}

/// The scale of the accelerations that act on a ball.
#[inline(always)]
pub(super) fn weight(balls: &Balls, slot: usize, settings: &Settings) -> f64 {
    greater(balls.acceleration[slot].length_squared(), settings.gravity.length_squared()).sqrt()
}

/// The same for many balls, which mostly have one acceleration.
#[inline(always)]
pub(super) fn weigher(balls: &Balls, settings: &Settings) -> impl Fn(usize) -> f64 {
    let common = balls.acceleration.common().map(|_| weight(balls, 0, settings));
    move |slot| common.unwrap_or_else(|| weight(balls, slot, settings))
}

/// What a ball adds to its island.
#[derive(Clone, Copy, Debug)]
struct Held {
    slot: u32,
    fall: f64,
    inverse_mass: f64,
}

impl Held {
    #[inline(always)]
    fn of(balls: &Balls, slot: usize, weight: f64) -> Self {
        Self { slot: slot as u32, fall: weight / balls.radius[slot], inverse_mass: balls.inverse_mass[slot] }
    }
}

impl Island {
    pub const EMPTY: Self = Self {
        size: 0,
        contacts: 0,
        anchored: false,
        fall: 0.0,
        lightest: 0.0,
        heaviest: f64::INFINITY,
        link_work: 0.0,
        answering: 0.0,
        link_rate: 0.0,
        least_rate: 0.0,
    };

    /// The island of a ball that makes its first contact.
    pub fn around(balls: &Balls, slot: usize, settings: &Settings) -> Self {
        let mut island = Self { contacts: 1, ..Self::EMPTY };
        island.add_ball(Held::of(balls, slot, weight(balls, slot, settings)));
        island
    }

    #[inline(always)]
    fn add_ball(&mut self, Held { fall, inverse_mass, .. }: Held) {
        self.size += 1;
        self.fall += fall;
        (self.lightest, self.heaviest) = (greater(self.lightest, inverse_mass), lesser(self.heaviest, inverse_mass));
    }

    /// Its pace in an `interval`, where a step lasts `dt`.
    pub fn pace(&self, interval: f64, dt: f64) -> Pace {
        let (size, contacts, [fewest, most]) = (f64::from(self.size), f64::from(self.contacts), SUBSTEPS_FOR_CONTACTS);
        let is_large = contacts * f64::from(ITERATIONS[0]) > CONTACT_WORK;
        let fewest = if is_large { FEWEST_IF_LARGE } else { fewest };
        let wanted = greater(self.link_rate * dt, fewest);
        let wanted = lesser(wanted, greater(EXACT_SUBSTEPS, STIFF_SHARE * wanted));
        let for_links = greater(lesser(wanted, LINK_WORK / (size + contacts + self.link_work)), self.least_rate * dt);
        let for_contacts = clamp(dt * (self.fall / (2.0 * FALL_PER_SUBSTEP * size)).sqrt(), fewest, most);
        let per_step = if self.contacts > 0 { greater(for_links, for_contacts) } else { for_links };
        let per_step = SUBSTEPS[SUBSTEPS[..SUBSTEPS.len() - 1].partition_point(|&rung| f64::from(rung) < per_step)];

        // Each iteration carries a load one contact further, and passes on less of it between unlike masses.
        let ratio = self.lightest / self.heaviest;
        let needed = lesser(12.0 + ratio, (1.0 + contacts) * ratio);
        let affordable = CONTACT_WORK * clamp(ratio / LIKE_MASSES, 1.0, MOST_RAISE) / contacts;
        let affordable = lesser(affordable, greater(ANSWER_WORK / self.answering, FEWEST_ANSWERS));
        // Substeps that are taken for the links' sake do the work of iterations too.
        let iterations = lesser(needed, affordable) * lesser(for_contacts / for_links, 1.0);
        let rung = ITERATIONS[1..].partition_point(|&rung| f64::from(rung) <= iterations);
        // Rounding must not add a substep.
        let substeps = (f64::from(per_step) * interval / dt - 1e-6).ceil() as u32;
        Pace { substeps: substeps.max(1), iterations: ITERATIONS[rung].into() }
    }

    /// The most that a contact could bear from gravity, in weights of a ball. Links can press far harder.
    pub fn heaviest_load(&self) -> f32 {
        let ratio = self.lightest / self.heaviest;
        if self.link_work > 0.0 { (WEDGING * (f64::from(self.size) + ratio)) as f32 } else { f32::INFINITY }
    }

    /// The rows that its multi-contact impacts may solve in so many `steps`.
    pub fn spreading(&self, steps: f64) -> usize {
        (lesser(SPREADING[0] + 4.0 * f64::from(self.size), SPREADING[1]) * steps) as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Islands {
    pub list: Vec<Island>,
    /// `(slot, island)` for each of their balls, by slot.
    pub members: Vec<(u32, u32)>,
    held: Parts<Vec<Held>>,
    sets: DisjointSets,
    crossing: Parts<Vec<CachedContact>>,
    /// By slot: the index of its island, and until that is known, the count of the contacts that it leads.
    indices: Vec<u32>,
    /// The balls' revision, as last seen.
    revision: u64,
}

impl Islands {
    /// The index of a member's island.
    pub fn index_of(&self, slot: usize) -> usize {
        self.indices[slot] as usize
    }

    /// Finds the islands that are awake, from the `cached` contacts and the links, whose linkages it loads.
    #[inline(never)]
    pub fn find(&mut self, balls: &mut Balls, links: &mut Links, settings: &Settings, cached: &[CachedContact]) {
        self.list.clear();
        self.members.clear();
        // An edit may have cleared a ball's mark, or unpinned one that others rest on.
        if std::mem::replace(&mut self.revision, balls.revision) != balls.revision {
            for slot in cached.iter().flat_map(CachedContact::slots) {
                balls.rest[slot].held = !balls.is_pinned(slot);
            }
        }
        let linkages = 0..links.linkages().len() as u32;
        let first_awake = |links: &Links, balls: &Balls, index: u32| {
            Some(links.linkages()[index as usize].nodes()[0].slot as usize).filter(|&slot| balls.rest[slot].island == 0)
        };
        for index in linkages.clone() {
            if first_awake(links, balls, index).is_some() {
                links.load(index, balls).nodes().iter().for_each(|node| balls.rest[node.slot as usize].held = true);
            }
        }
        let balls = &*balls;
        let held = self.held.collect(balls.active(), LIGHT_RUN / 4, move |slots, held| {
            let weigh = weigher(balls, settings);
            for (rest, slot) in balls.rest[slots.clone()].iter().zip(slots) {
                if rest.held && rest.island == 0 && !balls.is_pinned(slot) {
                    held.push(Held::of(balls, slot, weigh(slot)));
                }
            }
        });
        // A gas needs no room for these.
        let slots = if held.clone().next().is_none() && cached.is_empty() { self.indices.len() } else { balls.len() };
        self.sets.reserve(slots);
        self.indices.resize(slots, NONE);
        for &Held { slot, .. } in held.clone() {
            self.sets.insert(slot as usize);
            self.indices[slot as usize] = 0;
        }

        joining::join(balls, cached, &mut self.sets, &mut self.indices, &mut self.crossing);
        for index in linkages.clone() {
            if let Some(first) = first_awake(links, balls, index) {
                links.linkages()[index as usize]
                    .nodes()
                    .iter()
                    .for_each(|node| self.sets.join(first, node.slot as usize));
            }
        }

        // Most balls are of the island of the one before, which is so kept out of the list.
        let mut open = (NONE, Island::EMPTY);
        for &ball in held {
            let (slot, root) = (ball.slot as usize, self.sets.root(ball.slot as usize));
            let contacts = self.indices[slot];
            if root == slot {
                self.indices[slot] = self.list.len() as u32;
                self.list.push(Island::EMPTY);
            }
            let index = self.indices[root];
            self.indices[slot] = index;
            self.members.push((ball.slot, index));
            if index != open.0 {
                self.list.get_mut(open.0 as usize).into_iter().for_each(|island| *island = open.1);
                open = (index, self.list[index as usize]);
            }
            let island = &mut open.1;
            island.add_ball(ball);
            (island.contacts, island.anchored) =
                (island.contacts + contacts % ANCHORED, island.anchored | (contacts >= ANCHORED));
        }
        self.list.get_mut(open.0 as usize).into_iter().for_each(|island| *island = open.1);
        for index in linkages {
            if let Some(first) = first_awake(links, balls, index) {
                let (island, linkage) =
                    (&mut self.list[self.indices[first] as usize], &links.linkages()[index as usize]);
                island.anchored |= linkage.is_grounded();
                if let Some((mass, count)) = linkage.rigid_part() {
                    island.heaviest = lesser(island.heaviest, 1.0 / mass);
                    island.answering += count as f64;
                }
                island.least_rate = greater(island.least_rate, linkage.least_rate());
                island.link_work += linkage.work();
                island.link_rate = greater(island.link_rate, linkage.wanted_rate(weight(balls, first, settings)));
            }
        }
    }
}

#[cfg(test)]
mod tests;
