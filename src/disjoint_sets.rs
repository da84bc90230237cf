//! Union by Rem's splicing, and find with path halving (Tarjan and van Leeuwen, 1984).

use crate::parallel::front;

/// Sets of small numbers. A set's root is its lowest member.
#[derive(Clone, Debug, Default)]
pub(crate) struct DisjointSets {
    parent: Vec<u32>,
}

impl DisjointSets {
    /// Makes room for the numbers below `count`. Only those that are then inserted may be used, so that a few among
    /// many cost little.
    pub fn reserve(&mut self, count: usize) {
        self.parent.resize(count, 0);
    }

    /// Unlike a clone, this keeps its memory.
    pub fn copy(&mut self, other: &Self) {
        self.parent.clone_from(&other.parent);
    }

    #[inline(always)]
    pub fn insert(&mut self, item: usize) {
        self.parent[item] = item as u32;
    }

    /// A lower member of its set, unless it is the root.
    #[inline(always)]
    pub fn parent(&self, item: usize) -> usize {
        self.parent[item] as usize
    }

    #[inline(always)]
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parent[item] as usize != item {
            let grandparent = self.parent[self.parent[item] as usize];
            self.parent[item] = grandparent;
            item = grandparent as usize;
        }
        item
    }

    #[inline(always)]
    pub fn join(&mut self, a: usize, b: usize) {
        self.all().join(a, b);
    }

    #[inline(always)]
    pub fn all(&mut self) -> Run<'_> {
        Run { first: 0, parent: &mut self.parent }
    }
}

/// Consecutive numbers that are joined to none but each other, so that a thread can join more of them.
pub(crate) struct Run<'a> {
    pub first: usize,
    parent: &'a mut [u32],
}

impl Run<'_> {
    /// Gives up its numbers below `end`.
    pub fn take_below(&mut self, end: usize) -> Self {
        let first = std::mem::replace(&mut self.first, end);
        Self { first, parent: front(&mut self.parent, end - first) }
    }

    #[inline(always)]
    pub fn has(&self, item: usize) -> bool {
        item.wrapping_sub(self.first) < self.parent.len()
    }

    #[inline(always)]
    pub fn join(&mut self, mut a: usize, mut b: usize) {
        // No item's parent is above it, so the side with the higher one is the one to climb.
        loop {
            let (own, its) = (self.parent[a - self.first], self.parent[b - self.first]);
            if own == its {
                return;
            }
            (a, b) = if own > its { (a, b) } else { (b, a) };
            self.parent[a - self.first] = own.min(its);
            if own.max(its) as usize == a {
                return;
            }
            a = own.max(its) as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::DisjointSets;

    #[test]
    fn joined_items_share_their_lowest_as_root() {
        let mut sets = DisjointSets::default();
        sets.reserve(6);
        (0..6).for_each(|item| sets.insert(item));
        [(5, 3), (4, 1), (3, 4)].into_iter().for_each(|(a, b)| sets.join(a, b));
        assert_eq!([0, 1, 2, 3, 4, 5].map(|item| sets.root(item)), [0, 1, 2, 1, 1, 1]);
    }
}
