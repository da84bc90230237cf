//! Passes over the members of an island, which threads share if it is large.

use wide::f32x4;

use crate::{
    parallel,
    rigid::{
        Rigid,
        mover::{Mover, Role, Working},
    },
    tuning::threads::HEAVY_RUN,
};

/// One mover's entry in each list.
pub(in crate::rigid) struct Member<'a> {
    pub mover: &'a mut Mover,
    pub working: &'a mut Working,
    pub speed: &'a mut f32x4,
    pub travel: &'a mut f32x4,
}

/// Whether threads would be quicker to pick these `members` out of all the `movers`.
#[inline(always)]
pub(super) fn is_most(members: &[u32], movers: &[Mover]) -> bool {
    parallel::hands() > 1 && members.len() >= (2 * HEAVY_RUN).max(movers.len() / 4)
}

impl Rigid {
    /// Does `job` for each member of an island, in no particular order.
    #[inline(always)]
    pub(in crate::rigid) fn each_member(&mut self, island: u32, job: impl Fn(Member) + Sync) {
        self.find_strayed(island, |member| {
            job(member);
            false
        });
    }

    /// The same, and adds to `strayed`, in ascending order, those for which it returns true.
    #[inline(always)]
    pub(super) fn find_strayed(&mut self, island: u32, job: impl Fn(Member) -> bool + Sync) {
        let Self { things, islands, working, speeds, travels, lists, strayed, .. } = self;
        let (members, movers, known) = (&islands.list[island as usize].members, &mut things.movers[..], strayed.len());
        if !is_most(members, movers) {
            for &member in members {
                let index = member as usize;
                let (mover, working) = (&mut movers[index], &mut working[index]);
                if job(Member { mover, working, speed: &mut speeds[index], travel: &mut travels[index] }) {
                    strayed.push(member);
                }
            }
            return strayed[known..].sort_unstable();
        }
        let length = parallel::run_length(movers.len(), HEAVY_RUN);
        let runs = movers.chunks_mut(length).zip(working.chunks_mut(length));
        let runs = runs.zip(speeds.chunks_mut(length).zip(travels.chunks_mut(length)));
        parallel::each(
            lists.take(runs.len()).zip(runs).enumerate(),
            |(run, (found, ((movers, working), (speeds, travels))))| {
                found.clear();
                let entries = movers.iter_mut().zip(working).zip(speeds.iter_mut().zip(travels));
                for (((mover, working), (speed, travel)), index) in entries.zip((run * length) as u32..) {
                    if mover.role == Role::Held
                        && mover.island == island
                        && job(Member { mover, working, speed, travel })
                    {
                        found.push(index);
                    }
                }
            },
        );
        strayed.extend(lists.iter().flatten());
    }
}
