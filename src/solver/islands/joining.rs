//! Joins the balls of persistent contacts.

use super::ANCHORED;
use crate::{
    balls::Balls,
    disjoint_sets::{DisjointSets, Run},
    parallel::{self, Parts, front},
    solver::cache::CachedContact,
    tuning::threads::LIGHT_RUN,
};

/// Adds to the `counts` of the balls that lead them too. `crossing` is only for its memory.
pub(super) fn join(
    balls: &Balls,
    cached: &[CachedContact],
    sets: &mut DisjointSets,
    counts: &mut [u32],
    crossing: &mut Parts<Vec<CachedContact>>,
) {
    // Contacts lie in about the order of their slots, so a run of them keeps mostly to a run of those.
    let (length, mut rest, mut uncounted) =
        (parallel::run_length(cached.len(), LIGHT_RUN / 2), sets.all(), &mut *counts);
    let runs = crossing.take(cached.len().div_ceil(length)).zip(cached.chunks(length)).enumerate();
    let runs = runs.map(|(number, (crossing, contacts))| {
        let next = cached.get((number + 1) * length).map_or(balls.len(), |next| rest.first.max(next.slot as usize));
        (front(&mut uncounted, next - rest.first), rest.take_below(next), contacts, crossing)
    });
    parallel::each(runs, |(counts, sets, contacts, crossing)| join_within(balls, contacts, sets, counts, crossing));
    for contacts in crossing.iter_mut() {
        join_within(balls, contacts, sets.all(), counts, &mut Vec::new());
        contacts.clear();
    }
}

/// The same for those `contacts` that lie within these `sets`. The others are listed as `crossing`.
#[inline(never)]
fn join_within(
    balls: &Balls,
    contacts: &[CachedContact],
    mut sets: Run,
    counts: &mut [u32],
    crossing: &mut Vec<CachedContact>,
) {
    for contact in contacts.iter().filter(|contact| !balls.is_pinned(contact.slot as usize)) {
        let (slot, second) = (contact.slot as usize, contact.other.slot().filter(|&slot| !balls.is_pinned(slot)));
        if !(sets.has(slot) & sets.has(second.unwrap_or(slot))) {
            crossing.push(*contact);
            continue;
        }
        let count = &mut counts[slot - sets.first];
        *count = count.wrapping_add(1) | if second.is_none() { ANCHORED } else { 0 };
        if let Some(second) = second {
            sets.join(slot, second);
        }
    }
}
