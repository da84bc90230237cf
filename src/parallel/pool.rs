//! Sharing in whichever rayon pool is current.
//!
//! A page's main thread may not block, so nothing here waits but by spinning. Nothing here allocates either.

use std::{
    cell::Cell,
    sync::{
        Mutex, MutexGuard, OnceLock, TryLockError,
        atomic::{
            AtomicBool, AtomicU32, AtomicUsize,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
};

use crate::tuning::threads::{IDLE_LOOKS, MOST_PARTS};

/// A page has no pool until its workers are up.
static ALLOWED: AtomicUsize = AtomicUsize::new(if cfg!(target_arch = "wasm32") { 1 } else { usize::MAX });
static HAS_LOST_A_THREAD: AtomicBool = AtomicBool::new(false);
static WATCHER: OnceLock<fn(bool)> = OnceLock::new();

thread_local! {
    /// The size of the team that this thread leads.
    static HANDS: Cell<usize> = const { Cell::new(1) };
}

/// Lets a step use so many threads, the caller's included. With one, it leaves rayon alone.
#[allow(dead_code, reason = "the browser layer is its caller")]
pub(crate) fn allow(count: usize) {
    ALLOWED.store(count.max(1), Relaxed);
}

/// Has whoever waits for a thread panic instead. A trap in wasm unwinds nothing, so what that thread held stays held.
#[allow(dead_code, reason = "the browser layer is its caller")]
pub(crate) fn note_lost_thread() {
    HAS_LOST_A_THREAD.store(true, Relaxed);
}

/// How many threads a step may use.
pub(crate) fn threads() -> usize {
    match ALLOWED.load(Relaxed) {
        1 => 1,
        allowed => allowed.min(rayon::current_num_threads()),
    }
}

/// Has `watcher` told as each shared stretch of a step begins, and as it ends, so that a benchmark can time the rest.
pub fn watch_sharing(watcher: fn(bool)) {
    _ = WATCHER.set(watcher);
}

/// Runs `work` with the other threads at hand, if it `is_worth_it`. Only then is anything within it shared.
///
/// A sleeping worker takes longer to wake than many a stretch lasts, so they keep looking for parts until it is done.
pub(crate) fn team(is_worth_it: bool, work: impl FnOnce() + Send) {
    let size = if is_worth_it { threads() } else { 1 };
    if size == 1 {
        return work();
    }
    let is_done = AtomicBool::new(false);
    let lead = || {
        let before = HANDS.replace(size);
        let _end = Finally(|| {
            HANDS.set(before);
            is_done.store(true, Relaxed);
        });
        work();
    };
    let stand_by = || {
        let mut looks = 0;
        // A leader that comes upon this while it waits must not wait for itself.
        while HANDS.get() == 1 && looks < IDLE_LOOKS && !is_done.load(Relaxed) {
            looks = if rayon::yield_now() == Some(rayon::Yield::Executed) { 0 } else { pause(looks) };
        }
    };
    rayon::join(lead, || fork(size - 1, &stand_by));
}

/// How many threads share the work that is under way.
#[inline]
pub(crate) fn hands() -> usize {
    HANDS.get()
}

/// Does `job` for each of `parts`.
#[inline]
pub(crate) fn each<T: Send>(mut parts: impl Iterator<Item = T>, job: impl Fn(T) + Sync) {
    if hands() == 1 || parts.size_hint().1 == Some(1) {
        return parts.for_each(job);
    }
    while deal(&mut parts, &job) == MOST_PARTS {}
}

/// The same for as many as fit on the stack, which it counts. Each thread begins at a place of its own, so that it meets
/// the same parts in pass after pass, and finds them in its cache.
#[inline(never)]
fn deal<T: Send>(parts: &mut dyn Iterator<Item = T>, job: &(dyn Fn(T) + Sync)) -> usize {
    let mut places = [const { Mutex::new(None) }; MOST_PARTS];
    let count = places.iter_mut().zip(parts).map(|(place, part)| *place = Mutex::new(Some(part))).count();
    let pool = rayon::current_num_threads();
    share(count, &|| {
        // The first thread does what is not shared, which is mostly at the top of a pile, and so in the last parts.
        let start = (pool - 1 - rayon::current_thread_index().unwrap_or(0)) * count / pool;
        // Those of the others are taken from the far end, which they would come to last.
        let own = start..(start + count.div_ceil(pool)).min(count);
        for place in own.clone().chain((0..start).rev()).chain((own.end..count).rev()) {
            if let Some(part) = places[place].try_lock().ok().and_then(|mut part| part.take()) {
                job(part);
            }
        }
    });
    count
}

/// Does `job` for each of `meetings`, with its index and the one or two `parts` that it names, of which there may be
/// `MOST_PARTS`. Every part has its meetings in their order, so the result is as if one thread took them all.
pub(crate) fn in_turns<T: Send>(
    parts: &mut [T],
    meetings: &[[u16; 2]],
    job: impl Fn(usize, &mut T, Option<&mut T>) + Sync,
) {
    if hands() == 1 || parts.len() < 2 {
        return super::one_by_one(parts, meetings, job);
    }
    let mut parts = parts.iter_mut();
    let parts: [_; MOST_PARTS] = std::array::from_fn(|_| (Mutex::new(parts.next()), AtomicU32::new(0)));
    // The next meeting, and how many each part has been promised to.
    let agenda = Mutex::new((0, [0; MOST_PARTS]));
    share(meetings.len(), &|| {
        loop {
            let (index, sides, turns) = {
                let (next, promised) = &mut *seize(&agenda);
                let Some(sides) = meetings.get(*next).map(|meeting| meeting.map(usize::from)) else { return };
                let turns = sides.map(|side| promised[side]);
                (promised[sides[0]], promised[sides[1]]) = (turns[0] + 1, turns[1] + 1);
                (std::mem::replace(next, *next + 1), sides, turns)
            };
            // Earlier meetings have all been taken up, so this wait ends.
            wait_until(|| (0..2).all(|side| parts[sides[side]].1.load(Acquire) == turns[side]));
            let _end = Finally(|| {
                parts[sides[0]].1.store(turns[0] + 1, Release);
                if sides[0] != sides[1] {
                    parts[sides[1]].1.store(turns[1] + 1, Release);
                }
            });
            let (mut own, mut other) =
                (seize(&parts[sides[0]].0), (sides[0] != sides[1]).then(|| seize(&parts[sides[1]].0)));
            let own = own.as_deref_mut().expect("a meeting is of parts that are there");
            job(index, own, other.as_mut().and_then(|other| other.as_deref_mut()));
        }
    });
}

/// Runs `work` on as many threads as `count` parts can use. Once it has ended on one, none must be left to take.
fn share(count: usize, work: &(dyn Fn() + Sync)) {
    if count < 2 {
        return work();
    }
    // Parts do not share their own work.
    let (size, busy) = (HANDS.replace(1), AtomicUsize::new(0));
    WATCHER.get().inspect(|watcher| watcher(true));
    let _end = Finally(|| {
        HANDS.set(size);
        WATCHER.get().inspect(|watcher| watcher(false));
    });
    let help = || {
        busy.fetch_add(1, Relaxed);
        let _end = Finally(|| _ = busy.fetch_sub(1, Relaxed));
        work();
    };
    let lead = || {
        work();
        HANDS.set(size);
        // Rayon's own wait would soon put this thread to sleep.
        wait_until(|| busy.load(Relaxed) == 0);
    };
    rayon::join(lead, || fork(size.min(count) - 1, &help));
}

/// Runs `work` so many `times` at once.
fn fork(times: usize, work: &(dyn Fn() + Sync)) {
    if times == 1 {
        work();
    } else {
        rayon::join(|| fork(times / 2, work), || fork(times - times / 2, work));
    }
}

fn seize<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    let mut looks = 0;
    loop {
        match lock.try_lock() {
            Ok(guard) => return guard,
            // The panic is on its way to the caller.
            Err(TryLockError::Poisoned(poison)) => return poison.into_inner(),
            Err(TryLockError::WouldBlock) => looks = pause(looks),
        }
    }
}

fn wait_until(is_over: impl Fn() -> bool) {
    let mut looks = 0;
    while !is_over() {
        looks = pause(looks);
    }
}

/// Lets a moment pass after so many `looks`, which it counts on. Now and then it gives way, in case there are more
/// threads than cores.
fn pause(looks: u32) -> u32 {
    if looks % 64 == 63 {
        assert!(!HAS_LOST_A_THREAD.load(Relaxed), "a worker has stopped, at a fault or for lack of memory");
        std::thread::yield_now()
    } else {
        std::hint::spin_loop()
    }
    looks.wrapping_add(1)
}

/// Runs as it is dropped, so that a panic leaves no thread waiting.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}
