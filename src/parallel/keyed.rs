//! A slice that is split by a key for each item, where `split_at_mut` splits by place.
//!
//! Balls that are neighbours in space are not all neighbours in memory, so a strip of space is no range of slots.
//!
//! It is sound for these reasons. The items are borrowed exclusively, and the keys immutably, for as long as any piece
//! lives. The pieces' ranges of keys never overlap, since only `take_below` makes a second, and it gives up what it
//! hands out. Every access, in every build, checks the item's key against the piece's range. So an item can be reached
//! from one piece alone, or, if its key is `COMMON`, which is in no range, be read by all and changed by none.

#![allow(unsafe_code, reason = "see above")]

use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

/// The key of an item that every piece may read.
pub(crate) const COMMON: u32 = u32::MAX;

pub(crate) struct Keyed<'a, T> {
    /// There are as many as keys.
    items: *mut T,
    keys: &'a [u32],
    /// The index of the first item.
    first: usize,
    /// Its lowest key, and how many it has.
    low: u32,
    width: u32,
    borrowed: PhantomData<&'a mut [T]>,
}

// SAFETY: a piece stands for a `&mut T` to some items and a `&T` to others.
unsafe impl<T: Send + Sync> Send for Keyed<'_, T> {}

impl<'a, T> Keyed<'a, T> {
    /// All of `items`, whose indices count from `first`.
    pub fn new(items: &'a mut [T], first: usize, keys: &'a [u32]) -> Self {
        let items = items[..keys.len()].as_mut_ptr();
        Self { items, keys, first, low: 0, width: COMMON, borrowed: PhantomData }
    }

    /// Gives up its items whose keys are below `key`.
    pub fn take_below(&mut self, key: u32) -> Self {
        let (low, width) = (self.low, key.saturating_sub(self.low).min(self.width));
        (self.low, self.width) = (low + width, self.width - width);
        Self { low, width, ..*self }
    }

    #[inline(always)]
    pub fn owns(&self, index: usize) -> bool {
        self.keys.get(index.wrapping_sub(self.first)).is_some_and(|key| key.wrapping_sub(self.low) < self.width)
    }
}

impl<T> Index<usize> for Keyed<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        let key = self.keys[index.wrapping_sub(self.first)];
        assert!((key.wrapping_sub(self.low) < self.width) | (key == COMMON), "the item is another piece's");
        // SAFETY: it has a key, and so is in bounds. No other piece can change it.
        unsafe { &*self.items.add(index.wrapping_sub(self.first)) }
    }
}

impl<T> IndexMut<usize> for Keyed<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        assert!(self.owns(index), "the item is not this piece's");
        // SAFETY: it has a key, and so is in bounds. No other piece can reach it.
        unsafe { &mut *self.items.add(index.wrapping_sub(self.first)) }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn an_item_is_one_pieces_to_change_or_everyones_to_read() {
        let (mut items, keys) = ([10, 11, 12, 13], [7, 2, COMMON, 5]);
        let mut high = Keyed::new(&mut items, 1, &keys);
        let mut low = high.take_below(5);
        let none = high.take_below(3);
        let owned = |piece: &Keyed<i32>| (0..7).filter(|&index| piece.owns(index)).collect::<Vec<_>>();
        assert_eq!([owned(&low), owned(&none), owned(&high)], [vec![2], vec![], vec![1, 4]]);
        (low[2], high[4]) = (low[3], high[3] + high[1]);
        assert!(catch_unwind(AssertUnwindSafe(|| low[1])).is_err());
        assert!(catch_unwind(AssertUnwindSafe(|| high[3] = 0)).is_err());
        assert!(!high.take_below(COMMON).owns(3));
        assert_eq!(items, [10, 12, 12, 22]);
    }
}
