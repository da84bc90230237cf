//! The pairs of each mover. These lists are apart from both, so that one thread can make them without fetching what the
//! others have written.

use super::mover::NONE;

/// The sides of a pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub movers: [u32; 2],
    /// The next pair of each.
    next: [u32; 2],
    /// Whether it was a lasting contact when it was made.
    pub was_resting: bool,
}

#[derive(Debug, Default)]
pub(super) struct Adjacency {
    /// By pair.
    pub links: Vec<Link>,
    /// By mover: its latest pair, and how many it has.
    heads: Vec<(u32, u32)>,
}

impl Adjacency {
    pub fn clear(&mut self) {
        self.links.clear();
        self.heads.clear();
    }

    pub fn make_room(&mut self, movers: usize) {
        self.heads.resize(movers, (NONE, 0));
    }

    /// Lists the next pair.
    #[inline(always)]
    pub fn add(&mut self, movers: [u32; 2], was_resting: bool) {
        let index = self.links.len() as u32;
        let mut list = |mover: u32| {
            let (first, count) = &mut self.heads[mover as usize];
            *count += 1;
            std::mem::replace(first, index)
        };
        self.links.push(Link { movers, next: [list(movers[0]), list(movers[1])], was_resting });
    }

    /// The indices of a mover's pairs.
    #[inline(always)]
    pub fn of(&self, mover: u32) -> impl Iterator<Item = u32> {
        let mut next = self.heads[mover as usize].0;
        std::iter::from_fn(move || {
            let link = self.links.get(next as usize)?;
            Some(std::mem::replace(&mut next, link.next[usize::from(link.movers[1] == mover)]))
        })
    }

    /// Those of whichever has fewer.
    #[inline(always)]
    pub fn of_either(&self, [a, b]: [u32; 2]) -> impl Iterator<Item = u32> {
        self.of(if self.heads[a as usize].1 <= self.heads[b as usize].1 { a } else { b })
    }
}
