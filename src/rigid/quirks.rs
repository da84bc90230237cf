//! Bumpers and one-way walls, among bodies.

use glam::DVec2;

use super::{
    Setting,
    by_mover::{ByMover, Rarity},
    motion::Pose,
    mover::Who,
    pairs::{Pair, Placed, place},
    things::Things,
};
use crate::{collision::lets_pass, geometry::Manifold, math::greater, tuning::impacts::CATCHING_DEPTH};

#[derive(Debug, Default)]
pub(super) struct Quirk {
    bump: f64,
    /// The solid side of a one-way wall, in that wall's own frame.
    facing: Option<DVec2>,
}

impl Rarity for Quirk {
    fn may_occur(setting: &Setting) -> bool {
        setting.balls.has_quirks | setting.bodies.centres.has_quirks | setting.colliders.has_quirks
    }

    #[inline(never)]
    fn of(setting: &Setting, who: Who) -> Self {
        let (bump, facing) = match who {
            Who::Body(slot) => (setting.bodies.centres.extras(slot as usize).bump, None),
            Who::Ball(slot) => (setting.balls.extras(slot as usize).bump, None),
            Who::Wall(index) => (setting.walls[index as usize].bump, setting.walls[index as usize].facing()),
            Who::Edge(_) => (0.0, None),
        };
        Self { bump, facing }
    }
}

impl ByMover<Quirk> {
    #[inline(always)]
    pub fn bump(&self, mover: u32) -> f64 {
        self.get(mover).map_or(0.0, |quirk| quirk.bump)
    }

    /// Which side of a pair is a one-way wall, and the way that it faces.
    #[inline(never)]
    pub fn one_way(&self, pair: &Pair) -> Option<(usize, DVec2)> {
        (0..2).find_map(|side| Some((side, self.get(pair.movers[side])?.facing?)))
    }
}

/// Leaves a pair in these poses no points to `touch` at, if it is a one-way wall and a thing that this lets pass. The gap is
/// then how far the two may move before they are looked at again.
#[cold]
pub(super) fn heed_one_way(things: &Things, pair: &Pair, poses: [Pose; 2], room: &mut Placed, touch: &mut Manifold) {
    let Some((side, facing)) = things.quirks.one_way(pair) else { return };
    let (thing, facing) = (&things.movers[pair.movers[1 - side] as usize], poses[side].turn.rotate(facing));
    // One that has sunk under its load is still borne.
    let is_borne = pair.is_loaded() && !thing.placed;
    let outward = if side == 0 { touch.normal } else { -touch.normal };
    let is_crossing = |part: u32| {
        let ([first, second], piece) = (&mut *room, &things.parts[part as usize].piece);
        let wall = place(things, &things.parts[pair.parts[side] as usize].piece, &poses[side], first);
        let touch = Manifold::of(wall, place(things, piece, &poses[1 - side], second), 0, piece.size);
        touch.gap < 0.0 && lets_pass(facing, touch.normal, touch.gap / piece.size)
    };
    // A body must not hang by a piece that is through, while another is not.
    let mut others = thing.parts.clone().filter(|&part| part != pair.parts[1 - side]);
    if lets_pass(facing, outward, if is_borne { 0.0 } else { touch.gap / pair.size })
        || (!is_borne && touch.gap < pair.size && others.any(is_crossing))
    {
        (touch.count, touch.gap) = (0, greater(touch.gap.abs(), 0.5 * CATCHING_DEPTH * pair.size));
    }
}
