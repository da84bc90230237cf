//! Where a link's ends are.

use glam::DVec2;

use crate::{balls::Balls, space::Period};

#[derive(Clone, Copy, Debug)]
pub(super) struct Tether {
    /// The link's id.
    pub id: u32,
    /// The ids of the balls at its first and second end.
    pub ends: [u32; 2],
    pub slots: [usize; 2],
    /// From the first end to the second, along the link.
    pub offset: DVec2,
    /// What `offset` has beyond the difference of the positions, for the seams that the link crosses.
    pub seams: DVec2,
}

impl Tether {
    /// A link that is among the `known` ones keeps its way round a wrapping world.
    pub fn new(id: u32, ends: [u32; 2], length: f64, known: &[Self], balls: &Balls, period: Period) -> Self {
        let slots = ends.map(|end| balls.slot(end).expect("links to removed balls are pruned"));
        let offset = match known.binary_search_by_key(&id, |tether| tether.id) {
            Ok(index) if known[index].ends == ends => known[index].offset,
            _ => likeliest_way(balls.position[slots[1]] - balls.position[slots[0]], length, period),
        };
        let mut tether = Self { id, ends, slots, offset, seams: DVec2::ZERO };
        tether.measure(balls, period);
        tether
    }

    /// Follows the balls, also where one has crossed a seam.
    pub fn measure(&mut self, balls: &Balls, period: Period) {
        let apart = self.across(&balls.position);
        self.seams = period.laps(self.offset - apart);
        self.offset = apart + self.seams;
    }

    /// The second end's value less the first's.
    pub fn across(&self, values: &[DVec2]) -> DVec2 {
        values[self.slots[1]] - values[self.slots[0]]
    }

    /// The unit vector along the link. Ends on one point part along x.
    pub fn axis(&self) -> DVec2 {
        self.offset.normalize_or(DVec2::X)
    }

    pub fn inverse_masses(&self, balls: &Balls) -> [f64; 2] {
        self.slots.map(|slot| balls.inverse_mass[slot])
    }

    /// Adds `pull` over its mass to the first end's value, and the opposite to the second's.
    pub fn apply(&self, pull: DVec2, inverse_mass: &[f64], values: &mut [DVec2]) {
        let [a, b] = self.slots;
        values[a] += pull * inverse_mass[a];
        values[b] -= pull * inverse_mass[b];
    }
}

/// The short way round, unless the link reaches over half the world: then the way that best fits its length.
fn likeliest_way(apart: DVec2, length: f64, period: Period) -> DVec2 {
    let shortest = period.shortest(apart);
    let laps = |size: f64| if 2.0 * length >= size { [0.0, -size, size] } else { [0.0; 3] };
    let misfit = |way: DVec2| (way.length() - length).abs();
    let mut best = shortest;
    for x in laps(period.0.x) {
        for y in laps(period.0.y) {
            let way = shortest + DVec2::new(x, y);
            if misfit(way) < misfit(best) {
                best = way;
            }
        }
    }
    best
}
