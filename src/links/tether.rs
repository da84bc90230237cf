//! Where a link's ends are, and what it carries from one interval to the next.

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
    /// As of the latest substep.
    pub tension: f64,
}

impl Tether {
    /// A link that is among the `known` ones keeps its tension, and its way round a wrapping world.
    pub fn new(id: u32, ends: [u32; 2], length: f64, known: &[Self], balls: &Balls, period: Period) -> Self {
        let slots = ends.map(|end| balls.slot(end).expect("links to removed balls are pruned"));
        let apart = balls.position[slots[1]] - balls.position[slots[0]];
        let (offset, tension) = match known.binary_search_by_key(&id, |tether| tether.id).map(|index| known[index]) {
            Ok(old) if old.ends == ends => (apart + period.laps(old.offset - apart), old.tension),
            _ => (likeliest_way(apart, length, period), 0.0),
        };
        Self { id, ends, slots, offset, tension }
    }

    /// What the offset has beyond the difference of the positions, for the seams that the link crosses.
    pub fn seams(&self, balls: &Balls, period: Period) -> DVec2 {
        let apart = balls.position[self.slots[1]] - balls.position[self.slots[0]];
        if period.wraps() { period.laps(self.offset - apart) } else { DVec2::ZERO }
    }

    pub fn inverse_masses(&self, balls: &Balls) -> [f64; 2] {
        self.slots.map(|slot| balls.inverse_mass[slot])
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
