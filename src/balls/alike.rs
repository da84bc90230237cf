//! A column that takes no room for as long as all the balls are alike in it.

use std::ops::{Index, IndexMut, Range};

use bytemuck::{NoUninit, bytes_of};

use crate::parallel;

#[derive(Clone, Debug)]
pub(crate) struct Alike<T> {
    /// One for all, or one for each.
    values: Vec<T>,
    /// Turns a slot into its place there, with no branch: all zeros, or all ones.
    mask: usize,
    len: usize,
    /// How many it is to have room for, once it needs any.
    room: usize,
}

impl<T> Default for Alike<T> {
    fn default() -> Self {
        Self { values: Vec::new(), mask: 0, len: 0, room: 0 }
    }
}

impl<T: NoUninit> Alike<T> {
    /// Gives each ball a value of its own, and returns those.
    #[inline(always)]
    pub fn spread(&mut self) -> &mut [T] {
        if self.mask == 0 && self.len > 0 {
            self.part();
        }
        &mut self.values
    }

    #[cold]
    fn part(&mut self) {
        self.values.reserve_exact(self.room.max(self.len) - 1);
        self.values.resize(self.len, self.values[0]);
        self.mask = !0;
    }

    /// The value of every ball, if it keeps but one.
    #[inline(always)]
    pub fn common(&self) -> Option<&T> {
        self.values.first().filter(|_| self.mask == 0)
    }

    /// True only if no ball has a bit set in it.
    pub fn is_zero(&self) -> bool {
        self.common().is_some_and(|value| bytes_of(value).iter().all(|&byte| byte == 0))
    }

    /// Unlike an assignment, this keeps them alike if it can.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: T) {
        if self.common().is_none_or(|common| bytes_of(common) != bytes_of(&value)) {
            self[slot] = value;
        }
    }

    /// Gives `value` to every ball from the `first` on.
    pub fn fill_from(&mut self, first: usize, value: T)
    where
        T: Send + Sync,
    {
        if self.mask == 0 && first == 0 {
            self.values.fill(value);
        } else if self.common().is_none_or(|common| bytes_of(common) != bytes_of(&value)) {
            parallel::runs(&mut self.spread()[first..], move |_, run| run.fill(value));
        }
    }

    /// The values that it keeps for these `slots`.
    pub fn kept(&self, slots: Range<usize>) -> &[T] {
        if self.mask == 0 { &self.values } else { &self.values[slots] }
    }

    /// The values that it keeps, for a change that is the same for all.
    pub fn kept_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn reserve_exact(&mut self, more: usize) {
        self.room = self.len + more;
        self.values.reserve_exact(more & self.mask);
    }

    pub fn push(&mut self, value: T) {
        // By their bits, so that a zero keeps its sign.
        if self.mask != 0 || self.values.first().is_none_or(|first| bytes_of(first) != bytes_of(&value)) {
            self.spread();
            self.values.push(value);
        }
        self.len += 1;
    }

    pub fn swap_remove(&mut self, slot: usize) {
        self.len -= 1;
        if self.mask != 0 || self.len == 0 {
            self.values.swap_remove(slot);
        }
    }

    #[inline(always)]
    pub fn swap(&mut self, slot: usize, other: usize) {
        if self.mask != 0 {
            self.values.swap(slot, other);
        }
    }
}

impl<T> Index<usize> for Alike<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: usize) -> &T {
        debug_assert!(slot < self.len);
        &self.values[slot & self.mask]
    }
}

impl<T: NoUninit> IndexMut<usize> for Alike<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        &mut self.spread()[slot]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits(column: &Alike<f64>) -> Vec<u64> {
        (0..column.len).map(|slot| column[slot].to_bits()).collect()
    }

    #[test]
    fn a_value_for_all_or_one_that_they_have_keeps_them_alike() {
        let mut column = Alike::default();
        (0..3).for_each(|_| column.push(0.0));
        assert!(column.is_zero());
        column.fill_from(0, 2.0);
        column.fill_from(1, 2.0);
        column.set(2, 2.0);
        assert_eq!((column.common(), column.is_zero()), (Some(&2.0), false));
        column.fill_from(1, 5.0);
        column.set(2, 7.0);
        assert_eq!((column.common(), column.kept(0..3)), (None, &[2.0, 5.0, 7.0][..]));
    }

    #[test]
    fn it_keeps_one_value_until_a_ball_differs() {
        let mut column = Alike::default();
        column.push(7.0);
        column.swap_remove(0);
        (0..4).for_each(|_| column.push(0.0));
        column.swap_remove(1);
        assert_eq!((bits(&column), column.values.len()), (vec![0; 3], 1));

        let mut changed = column.clone();
        changed[1] = 2.0;
        assert_eq!(bits(&changed), [0.0, 2.0, 0.0].map(f64::to_bits));
        column.push(-0.0);
        column.swap(0, 3);
        column.swap_remove(1);
        assert_eq!(bits(&column), [-0.0, 0.0, 0.0].map(f64::to_bits));
    }
}
