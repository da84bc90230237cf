//! The islands that an interval begins with.

use super::Islands;
use crate::{
    parallel,
    rigid::{
        Rigid,
        adjacency::Link,
        closing::Closing,
        events::Kind,
        mover::{NONE, Role},
        pairs::{State, weight},
    },
    tuning::{rigid::CLOSED, threads::HEAVY_RUN},
};

/// In the place of a mover's island: it is awake, and it is to be in one too.
pub(super) const LOOSE: u32 = NONE - 1;
pub(super) const BOUND: u32 = NONE - 2;

impl Rigid {
    /// Joins the movers that ties and lasting contacts hold together, and predicts the impacts of the rest.
    #[inline(never)]
    pub(in crate::rigid) fn form_islands(&mut self) {
        let (movers, islands) = (&self.things.movers, &mut self.islands);
        islands.sets.reserve(movers.len());
        (0..movers.len()).for_each(|mover| islands.sets.insert(mover));
        islands.of_movers.resize(movers.len(), NONE);
        parallel::runs_of(2 * HEAVY_RUN, &mut islands.of_movers, |first, places| {
            let movers = places.iter_mut().zip(&movers[first..]);
            movers.for_each(|(place, mover)| *place = if mover.is_awake() { LOOSE } else { NONE });
        });
        for nodes in self.ties.mechanisms.iter().map(|mechanism| &mechanism.nodes) {
            islands.bind_all(nodes);
        }
        self.pairs.adjacency.links.iter().filter(|link| link.was_resting).for_each(|link| islands.bind(link.movers));
        let mut open = std::mem::take(&mut self.sighted);
        for index in 0..self.pairs.list.len() {
            let (Link { movers, was_resting, .. }, sets) = (self.pairs.adjacency.links[index], &mut self.islands.sets);
            let is_open = !was_resting && sets.root(movers[0] as usize) != sets.root(movers[1] as usize);
            if is_open && self.begins_at_rest(index as u32) {
                self.pairs.list[index].state = State::Resting;
                self.islands.bind(movers);
            } else if is_open {
                open.push(index as u32);
            }
        }
        let largest = self.gather_crowds(&open);
        open.clear();
        self.sighted = open;
        self.islands.fill(largest);
        let of_movers = &self.islands.of_movers;
        parallel::runs_of(2 * HEAVY_RUN, &mut self.things.movers, |first, movers| {
            for (mover, &island) in movers.iter_mut().zip(&of_movers[first..]).filter(|&(_, &island)| island != NONE) {
                (mover.role, mover.island) = (Role::Held, island);
            }
        });

        for (number, mechanism) in (0..).zip(&self.ties.mechanisms) {
            if let Some(island) = self.islands.list.get_mut(of_movers[mechanism.nodes[0] as usize] as usize) {
                island.mechanisms.push(number);
            }
        }
        for index in 0..self.pairs.list.len() as u32 {
            let [a, b] =
                self.pairs.adjacency.links[index as usize].movers.map(|mover| self.islands.of_movers[mover as usize]);
            for island in [a, if b == a { NONE } else { b }].into_iter().filter(|&island| island != NONE) {
                self.islands.list[island as usize].crowd.watched.push(index);
            }
            if a == NONE && b == NONE {
                self.predict(index);
            }
        }
        for index in 0..self.islands.used as u32 {
            self.begin(index);
            self.events.push(0.0, Kind::Tick, index, self.islands.list[index as usize].version);
        }
    }

    /// Whether two things under a weight touch, and are too slow to bounce.
    #[inline(never)]
    fn begins_at_rest(&mut self, index: u32) -> bool {
        let sides = self.things.sides(self.pairs.list[index as usize].movers);
        if weight(sides) == 0.0 || sides.iter().any(|side| side.is_pushable() && !side.is_awake()) {
            return false;
        }
        if self.pairs.least_gap(&self.things, index, 0.0, 0.0) > CLOSED * self.pairs.list[index as usize].size {
            return false;
        }
        let (touch, motions) = self.pairs.update(&self.things, index, 0.0);
        let pair = &self.pairs.list[index as usize];
        touch.points().iter().filter(|point| point.gap <= CLOSED * pair.size).any(|point| {
            let closing = Closing::at(&touch, point, &motions);
            !self.is_sudden(pair, Closing { speed: closing.speed.abs(), ..closing }, 0.0)
        })
    }
}

impl Islands {
    #[inline(always)]
    fn bind(&mut self, movers: [u32; 2]) {
        let [a, b] = movers.map(|mover| {
            let place = &mut self.of_movers[mover as usize];
            *place = if *place == NONE { NONE } else { BOUND };
            *place == BOUND
        });
        if a & b {
            self.sets.join(movers[0] as usize, movers[1] as usize);
        }
    }

    /// The same for the first of some `movers` with each.
    #[inline(never)]
    fn bind_all(&mut self, movers: &[u32]) {
        let (places, mut sets, first) = (&mut self.of_movers[..], self.sets.all(), movers[0] as usize);
        let is_awake = places[first] != NONE;
        for mover in movers.iter().map(|&mover| mover as usize) {
            if places[mover] != NONE {
                places[mover] = BOUND;
                if is_awake {
                    sets.join(first, mover);
                }
            }
        }
    }

    /// Gives each mover that is bound its island. The `largest` comes first, where the longest lists are waiting for it.
    fn fill(&mut self, largest: usize) {
        let first = if self.of_movers[largest] == BOUND { self.add() } else { NONE };
        for index in 0..self.of_movers.len() {
            // A parent comes before its children, and so has its island already.
            self.of_movers[index] = match self.sets.parent(index) {
                _ if self.of_movers[index] != BOUND => NONE,
                parent if parent != index => self.of_movers[parent],
                root if root == largest => first,
                _ => self.add(),
            };
        }
        let mut next = 0;
        for run in self.of_movers.chunk_by(|a, b| a == b) {
            let start = next;
            next += run.len() as u32;
            self.list.get_mut(run[0] as usize).into_iter().for_each(|island| island.members.extend(start..next));
        }
    }
}
