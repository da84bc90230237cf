//! The impulses that persistent contacts carry from one interval to the next, for the warm start.

use crate::{
    balls::GONE,
    collision::Other,
    tuning::contacts::{ADAPTING, YIELDING},
};

/// A contact's impulses in one substep, each over the contact's reduced mass.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Impulses {
    pub normal: f32,
    pub friction: f32,
    pub rolling: f32,
    /// The normal impulse of the last few steps; zero for a new contact.
    pub usual: f32,
}

impl Impulses {
    /// The impulses to go on with, after an interval that has lasted so many `steps`.
    ///
    /// A warm start makes a deep pile a spring that would ring for many seconds. So a load gives way a little towards
    /// what is usual for it, as in a viscoelastic solid, which damps long waves as fast as short ones.
    #[inline(always)]
    pub fn yielded(self, steps: f32) -> Self {
        let usual = if self.usual > 0.0 { self.usual } else { self.normal };
        let surprise = (self.normal - usual) * steps;
        Self { normal: self.normal - YIELDING * surprise, usual: usual + ADAPTING * surprise, ..self }
    }

    #[inline(always)]
    pub fn scaled(self, scale: f32) -> Self {
        let Self { normal, friction, rolling, usual } = self;
        Self { normal: normal * scale, friction: friction * scale, rolling: rolling * scale, usual: usual * scale }
    }
}

/// A persistent contact between intervals.
#[derive(Clone, Copy, Debug)]
pub(super) struct CachedContact {
    pub slot: u32,
    pub other: Other,
    /// For a substep of length one.
    pub impulses: Impulses,
}

impl CachedContact {
    /// Those of its one or two balls.
    pub fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        self.other.balls_with(self.slot as usize)
    }

    /// Follows its balls to their new slots, and returns whether both are still there.
    pub fn follow(&mut self, moved: &[u32]) -> bool {
        self.slot = moved[self.slot as usize];
        let second = self.other.slot().map(|other| moved[other]);
        self.other = second.map_or(self.other, |second| Other::ball(second as usize));
        self.slot != GONE && second != Some(GONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_load_gives_way_towards_its_usual_value_and_a_new_one_stands() {
        let surprised = Impulses { normal: 2.0, usual: 1.0, ..Impulses::default() }.yielded(1.0);
        assert_eq!((surprised.normal, surprised.usual), (2.0 - YIELDING, 1.0 + ADAPTING));
        let new = Impulses { normal: 2.0, ..Impulses::default() }.yielded(1.0);
        assert_eq!((new.normal, new.usual), (2.0, 2.0));
    }

    #[test]
    fn a_contact_follows_its_balls_and_ends_with_either() {
        let mut contact = CachedContact { slot: 0, other: Other::ball(2), impulses: Impulses::default() };
        assert!(contact.follow(&[1, GONE, 0]));
        assert!(contact.slots().eq([1, 0]));
        assert!(!contact.follow(&[GONE, 0]));
    }
}
