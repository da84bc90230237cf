//! The one place where work is shared between threads.
//!
//! Where the bits depend on how work is cut into parts, the scene alone decides that. Each part has memory of its own,
//! and results are merged in order, so it does not matter which thread takes which part.

#[cfg(not(feature = "threads"))]
mod alone;
mod keyed;
#[cfg(feature = "threads")]
mod pool;

use std::{
    iter::Flatten,
    ops::Range,
    slice,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

#[cfg(not(feature = "threads"))]
pub(crate) use self::alone::*;
pub(crate) use self::keyed::{COMMON, Keyed};
#[cfg(feature = "threads")]
pub use self::pool::watch_sharing;
#[cfg(feature = "threads")]
pub(crate) use self::pool::*;
use crate::tuning::threads::{LIGHT_RUN, RUNS_PER_THREAD, SUM_RUN};

/// How many of `count` items go in a run, which is not worth a thread with fewer than `least`. This follows the number
/// of threads, so it suits only work whose result is the same however it is cut.
#[inline(always)]
pub(crate) fn run_length(count: usize, least: usize) -> usize {
    match hands() {
        1 => count.max(1),
        hands => count.div_ceil((count / least).clamp(1, RUNS_PER_THREAD * hands)).max(1),
    }
}

/// Hands `job` runs of `items`, each with the index of its first. An item is so little work that a run needs very many.
#[inline(always)]
pub(crate) fn runs<T: Send>(items: &mut [T], job: impl Fn(usize, &mut [T]) + Sync) {
    runs_of(LIGHT_RUN, items, job);
}

/// The same, where `least` items are worth a thread.
#[inline(always)]
pub(crate) fn runs_of<T: Send>(least: usize, items: &mut [T], job: impl Fn(usize, &mut [T]) + Sync) {
    if hands() == 1 {
        return job(0, items);
    }
    let length = run_length(items.len(), least);
    each(items.chunks_mut(length).enumerate(), |(number, run)| job(number * length, run));
}

/// Whether any run of `range` passes a `test`, for which an item is as little work as for [`runs`].
#[inline(always)]
pub(crate) fn any(range: Range<usize>, test: impl Fn(Range<usize>) -> bool + Sync) -> bool {
    if hands() == 1 {
        return test(range);
    }
    let (length, is_found) = (run_length(range.len(), LIGHT_RUN), AtomicBool::new(false));
    each(cut(range, length), |run| _ = is_found.fetch_or(test(run), Relaxed));
    is_found.into_inner()
}

/// `range` in runs of this `length`.
#[inline(always)]
pub(crate) fn cut(range: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(length).map(move |start| start..range.end.min(start + length))
}

/// Takes the first `count` items off a slice.
#[inline(always)]
pub(crate) fn front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let taken;
    (taken, *items) = std::mem::take(items).split_at_mut(count);
    taken
}

/// A value for each part. Those that are not in use are kept for their memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts<T> {
    values: Vec<Apart<T>>,
    used: usize,
}

/// Two threads that write to one cache line keep taking it from each other.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "threads", repr(align(128)))]
pub(crate) struct Apart<T>(pub T);

/// What the parts have found, in order.
type Found<'a, T> = Flatten<slice::Iter<'a, Apart<Vec<T>>>>;

impl<'a, T> IntoIterator for &'a Apart<Vec<T>> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<T: Default> Parts<T> {
    /// Puts `count` of them to use, as they were left.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = &mut T> {
        if self.values.len() < count {
            self.values.resize_with(count, Apart::default);
        }
        self.used = count;
        self.iter_mut()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.values[..self.used].iter().map(|value| &value.0)
    }

    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values[..self.used].iter_mut().map(|value| &mut value.0)
    }

    #[inline(always)]
    pub fn chunks_mut(&mut self, length: usize) -> impl Iterator<Item = &mut [Apart<T>]> {
        self.values[..self.used].chunks_mut(length)
    }
}

impl<T> std::ops::Index<usize> for Parts<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, part: usize) -> &T {
        &self.values[part].0
    }
}

impl<T> std::ops::IndexMut<usize> for Parts<T> {
    #[inline(always)]
    fn index_mut(&mut self, part: usize) -> &mut T {
        &mut self.values[part].0
    }
}

impl<T: Send> Parts<Vec<T>> {
    /// Has `job` list what it finds in each run of `range`, and returns all that in order.
    #[inline(always)]
    pub fn collect(
        &mut self,
        range: Range<usize>,
        least: usize,
        job: impl Fn(Range<usize>, &mut Vec<T>) + Sync,
    ) -> Found<'_, T> {
        let length = run_length(range.len(), least);
        each(self.take(range.len().div_ceil(length)).zip(cut(range, length)), |(list, run)| {
            list.clear();
            job(run, list);
        });
        self.values[..self.used].iter().flatten()
    }

    /// What `job` makes of each run of `items`. The runs do not follow the number of threads, so neither does their sum.
    #[inline(always)]
    pub fn map<U: Sync>(&mut self, items: &[U], job: impl Fn(&[U]) -> T + Sync) -> Found<'_, T> {
        self.collect(0..items.len().div_ceil(SUM_RUN), 2, |runs, results| {
            items.chunks(SUM_RUN).skip(runs.start).take(runs.len()).for_each(|run| results.push(job(run)));
        })
    }
}

/// What `in_turns` does on one thread.
#[inline(always)]
fn one_by_one<T>(parts: &mut [T], meetings: &[[u16; 2]], job: impl Fn(usize, &mut T, Option<&mut T>)) {
    for (index, &[first, second]) in meetings.iter().enumerate() {
        let (before, rest) = parts.split_at_mut(first.into());
        let (own, after) = rest.split_first_mut().expect("a meeting is of parts that are there");
        let other = usize::from(second).checked_sub(before.len() + 1).map(|index| &mut after[index]);
        job(index, own, other.or(before.get_mut(usize::from(second))));
    }
}
