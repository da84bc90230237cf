//! What `pool` does, on one thread.

#[inline(always)]
pub(crate) fn team(_is_worth_it: bool, work: impl FnOnce() + Send) {
    work();
}

#[inline(always)]
pub(crate) fn hands() -> usize {
    1
}

#[inline(always)]
pub(crate) fn each<T: Send>(parts: impl Iterator<Item = T>, job: impl Fn(T) + Sync) {
    parts.for_each(job);
}

#[inline(always)]
pub(crate) fn in_turns<T: Send>(
    parts: &mut [T],
    meetings: &[[u16; 2]],
    job: impl Fn(usize, &mut T, Option<&mut T>) + Sync,
) {
    super::one_by_one(parts, meetings, job);
}
