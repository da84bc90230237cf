//! The pool of the threaded build. lib/threads.ts starts the workers that become its threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadBuilder, ThreadPoolBuilder};
use wasm_bindgen::prelude::*;

use crate::parallel;

/// The pool's threads that no worker has taken up yet. The caller of `start_pool` may not wait for a lock, and need not:
/// no worker comes for one until that has returned.
fn vacancies() -> MutexGuard<'static, Vec<ThreadBuilder>> {
    static VACANCIES: Mutex<Vec<ThreadBuilder>> = Mutex::new(Vec::new());
    VACANCIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The compiled module and its memory, which each worker needs.
#[wasm_bindgen(js_name = sharedEngine, skip_typescript)]
pub fn shared_engine() -> Vec<JsValue> {
    vec![wasm_bindgen::module(), wasm_bindgen::memory()]
}

/// Makes a pool of this thread and so many workers. A step does whatever no worker takes, so it never waits for one to start.
#[wasm_bindgen(js_name = startPool, skip_typescript)]
pub fn start_pool(workers: usize) -> Result<(), JsError> {
    let offer = |thread| {
        vacancies().push(thread);
        Ok(())
    };
    let pool = ThreadPoolBuilder::new().num_threads(workers + 1).use_current_thread().spawn_handler(offer).build()?;
    // Dropping it would end its threads.
    std::mem::forget(pool);
    parallel::allow(workers + 1);
    Ok(())
}

/// Makes the calling worker one of the pool's threads, for good.
#[wasm_bindgen(skip_typescript)]
pub fn serve() {
    let thread = vacancies().pop();
    thread.into_iter().for_each(ThreadBuilder::run);
}

/// For a worker whose `serve` has thrown.
#[wasm_bindgen(skip_typescript)]
pub fn resign() {
    parallel::note_lost_thread();
}
