//! Sharing in whichever rayon pool is current.
//!
//! A page's main thread may not block, so nothing here waits but by spinning.

use std::sync::{
    Mutex, TryLockError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

/// A page has no pool until its workers are up.
static ALLOWED: AtomicUsize = AtomicUsize::new(if cfg!(target_arch = "wasm32") { 1 } else { usize::MAX });

/// Lets a step use so many threads, the caller's included. With one, it leaves rayon alone.
#[allow(dead_code, reason = "the browser layer is its caller")]
pub(crate) fn allow(count: usize) {
    ALLOWED.store(count.max(1), Relaxed);
}

/// How many threads a step may use.
pub(crate) fn threads() -> usize {
    match ALLOWED.load(Relaxed) {
        1 => 1,
        allowed => allowed.min(rayon::current_num_threads()),
    }
}

/// Does `job` for each of `parts`, which the threads take in turn as they come free.
pub(crate) fn each<T: Send>(parts: impl ExactSizeIterator<Item = T> + Send, job: impl Fn(T) + Sync) {
    if parts.len() < 2 || threads() == 1 {
        return parts.for_each(job);
    }
    let (hands, parts) = (threads().min(parts.len()), Mutex::new(parts));
    let next = || loop {
        match parts.try_lock() {
            Ok(mut parts) => return parts.next(),
            Err(TryLockError::Poisoned(_)) => return None,
            Err(TryLockError::WouldBlock) => std::hint::spin_loop(),
        }
    };
    fork(hands, &|| std::iter::from_fn(next).for_each(&job));
}

/// Runs `work` so many `times` at once.
fn fork(times: usize, work: &(dyn Fn() + Sync)) {
    if times == 1 {
        work();
    } else {
        rayon::join(|| fork(times / 2, work), || fork(times - times / 2, work));
    }
}
