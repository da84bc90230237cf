//! The one place where work is shared between threads.
//!
//! A caller cuts its work into parts by the scene alone, gives each part memory of its own, and merges the results in
//! order. Which thread takes which part then has no bearing on the bits.

#[cfg(feature = "threads")]
mod pool;

#[cfg(feature = "threads")]
pub(crate) use self::pool::*;

/// Does `job` for each of `parts`.
#[cfg(not(feature = "threads"))]
#[inline(always)]
pub(crate) fn each<T: Send>(parts: impl ExactSizeIterator<Item = T> + Send, job: impl Fn(T) + Sync) {
    parts.for_each(job);
}
