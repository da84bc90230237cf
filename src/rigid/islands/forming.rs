//! The islands that an interval begins with.

use crate::{
    rigid::{
        Rigid,
        closing::Closing,
        events::Kind,
        mover::{NONE, Role},
        pairs::{State, weight},
    },
    tuning::rigid::CLOSED,
};

/// The `island` of a mover that is to be in one.
const BOUND: u32 = NONE - 1;

impl Rigid {
    /// Joins the movers that ties and lasting contacts hold together, and predicts the impacts of the rest.
    #[inline(never)]
    pub(in crate::rigid) fn form_islands(&mut self) {
        let count = self.things.movers.len();
        self.islands.sets.reserve(count);
        (0..count).for_each(|mover| self.islands.sets.insert(mover));
        let mechanisms = std::mem::take(&mut self.ties.mechanisms);
        for nodes in mechanisms.iter().map(|mechanism| &mechanism.nodes) {
            nodes.iter().for_each(|&node| self.bind([nodes[0], node]));
        }
        self.ties.mechanisms = mechanisms;
        for index in 0..self.pairs.list.len() {
            if self.pairs.list[index].state == State::Resting {
                self.bind(self.pairs.list[index].movers);
            }
        }
        for index in 0..self.pairs.list.len() {
            let (pair, sets) = (&self.pairs.list[index], &mut self.islands.sets);
            let is_open = pair.state != State::Resting
                && sets.root(pair.movers[0] as usize) != sets.root(pair.movers[1] as usize);
            if is_open && self.begins_at_rest(index as u32) {
                self.pairs.list[index].state = State::Resting;
                self.bind(self.pairs.list[index].movers);
            }
        }
        self.fill_islands();

        for (number, mechanism) in (0..).zip(&self.ties.mechanisms) {
            let node = &self.things.movers[mechanism.nodes[0] as usize];
            if node.role == Role::Held {
                self.islands.list[node.island as usize].mechanisms.push(number);
            }
        }
        for index in 0..self.pairs.list.len() as u32 {
            let sides = self.things.sides(self.pairs.list[index as usize].movers);
            let [a, b] = sides.map(|side| if side.role == Role::Held { side.island } else { NONE });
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

    #[inline(always)]
    fn bind(&mut self, movers: [u32; 2]) {
        let [a, b] = movers.map(|mover| {
            let mover = &mut self.things.movers[mover as usize];
            mover.island = if mover.is_awake() { BOUND } else { mover.island };
            mover.is_awake()
        });
        if a & b {
            self.islands.sets.join(movers[0] as usize, movers[1] as usize);
        }
    }

    /// The island that a sample finds largest comes first, where the longest lists are waiting for it.
    fn fill_islands(&mut self) {
        let Self { things, islands, found: sizes, .. } = self;
        let (mut largest, sets) = (0, &mut islands.sets);
        sizes.resize(things.movers.len(), 0);
        for index in (0..sizes.len()).step_by(7) {
            let root = sets.root(index);
            sizes[root] += 1;
            largest = if sizes[root] > sizes[largest] { root } else { largest };
        }
        let first = if things.movers[largest].island == BOUND { islands.add() } else { NONE };
        for index in 0..things.movers.len() {
            if things.movers[index].island == BOUND {
                let island = match islands.sets.root(index) {
                    root if root == largest => first,
                    root if root == index => islands.add(),
                    root => things.movers[root].island,
                };
                (things.movers[index].role, things.movers[index].island) = (Role::Held, island);
                islands.list[island as usize].members.push(index as u32);
            }
        }
        sizes.clear();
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
