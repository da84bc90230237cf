//! The review of a crowd's boxes as an interval begins, four pairs at a time. All other pairs are left to `review`.

use bytemuck::Zeroable;
use glam::DVec2;
use wide::f32x4;

use super::{batches::Lanes, crowd::pack, review::is_gentle};
use crate::{
    geometry::{Boxes, FourTouches},
    math::lesser,
    rigid::{
        Rigid,
        pairs::{Loads, Pair, State},
        row::{Footing, IMPULSE},
    },
    tuning::rigid::{DULL, FASTEST_RECOVERY, NEAR, SLOP},
};

/// Sizes, and masses beside that of a crowd's first member, that `f32` can multiply with room to spare.
const MODERATE: std::ops::Range<f64> = 1e-9..1e9;

/// All that a row needs of a sharp box, close together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tile {
    centre: DVec2,
    /// Its axis, and half its sides.
    shape: f32x4,
    /// The way to its centre from its mover's, and that mover's inverse mass and inverse moment.
    inertia: f32x4,
    /// Its mover's speed, and then its weight.
    motion: f32x4,
    friction: f32,
    restitution: f32,
    /// The number of the review that it was made for.
    review: u64,
}

/// What is found of four pairs besides their rows.
struct Findings {
    touches: FourTouches,
    /// The least gap that each may have by the end of the interval, and the speed at which one would close.
    soonest: f32x4,
    fastest: f32x4,
    weight: f32x4,
}

/// Lays out the rows of four pairs, whose tiles are given by side, for an interval of this `length`.
#[inline(never)]
fn measure(lanes: &mut Lanes, tiles: [[&Tile; 4]; 2], size: f32x4, length: f32) -> Findings {
    let side = |[a, b, c, d]: [&Tile; 4]| {
        let [x, y, width, height] = f32x4::transpose([a.shape, b.shape, c.shape, d.shape]);
        let inertia = f32x4::transpose([a.inertia, b.inertia, c.inertia, d.inertia]);
        let motion = f32x4::transpose([a.motion, b.motion, c.motion, d.motion]);
        let friction = f32x4::from([a.friction, b.friction, c.friction, d.friction]);
        (Boxes { axis: [x, y], half: [width, height] }, inertia, motion, friction)
    };
    let (a, b) = (side(tiles[0]), side(tiles[1]));
    let apart = |lane: usize| (tiles[1][lane].centre - tiles[0][lane].centre).as_vec2();
    let apart = [apart(0), apart(1), apart(2), apart(3)];
    let (x, y) = (f32x4::from(apart.map(|each| each.x)), f32x4::from(apart.map(|each| each.y)));
    let touches = a.0.against(b.0, [x, y], size);
    let FourTouches { normal, gaps, places, height, .. } = touches;

    // Each mover's lever about the first box's centre, along the normal and across it.
    let levers = |x: f32x4, y: f32x4| [x * normal[1] - y * normal[0], x * normal[0] + y * normal[1]];
    let (own, its) = (levers(a.1[0], a.1[1]), levers(b.1[0] - x, b.1[1] - y));
    let (pushing, reduced) = (|place: f32x4| [own[0] - place, its[0] - place], f32x4::ONE / (a.1[2] + b.1[2]));
    lanes.row.lay_out(&Footing {
        normal,
        arms: [pushing(places[0]), pushing(places[1]), [own[1] + height, its[1] + height], [f32x4::ZERO; 2]],
        shares: [a.1[2] * reduced, b.1[2] * reduced],
        turning: [a.1[3] * reduced, b.1[3] * reduced],
        coefficient: a.3.fast_min(b.3),
        wanted: [f32x4::ONE; 2],
    });
    lanes.gaps = gaps;

    let opening = lanes.row.speeds(&[[a.2[0], a.2[1], a.2[2]], [b.2[0], b.2[1], b.2[2]]]);
    let (weight, mut soonest, mut fastest) = (a.2[3].fast_max(b.2[3]), f32x4::splat(f32::MAX), f32x4::ZERO);
    for point in 0..2 {
        let speed = (-opening[point]).fast_max(f32x4::ZERO);
        let gap = gaps[point] - (speed + weight * length) * length;
        (soonest, fastest) = (soonest.fast_min(gap), fastest.fast_max(gap.simd_lt(f32x4::ZERO) & speed));
    }
    Findings { soonest: touches.grazes.select(f32x4::splat(f32::MAX), soonest), touches, fastest, weight }
}

impl Rigid {
    /// Gives a row to each watched pair of two boxes of this crowd that is to have one, and drops those that stay apart.
    #[inline(never)]
    pub(super) fn review_tiles(&mut self, island: u32) {
        if !self.make_tiles(island) {
            return;
        }
        let mut chosen = std::mem::take(&mut self.found);
        let (tiles, review) = (&self.islands.tiles[..], self.islands.reviews);
        let is_tile = |part: u32| tiles.get(part as usize).is_some_and(|tile| tile.review == review);
        let crowd = &mut self.islands.list[island as usize].crowd;
        self.pairs.pass += 1;
        crowd.watched.retain(|&index| {
            let Pair { parts, laps, state, pass, .. } = &mut self.pairs.list[index as usize];
            let is_chosen = is_tile(parts[0]) & is_tile(parts[1]) & (*laps == [0; 2]);
            if is_chosen && std::mem::replace(pass, self.pairs.pass) != self.pairs.pass {
                chosen.extend(matches!(state, State::Watched | State::Resting).then_some(index));
            }
            !is_chosen
        });

        let (mut lanes, dt) = (Lanes::zeroed(), self.dt as f32);
        for four in chosen.chunks(4) {
            let pair = |lane: usize| &self.pairs.list[four[lane.min(four.len() - 1)] as usize];
            let [a, b, c, d] = [pair(0), pair(1), pair(2), pair(3)];
            let tile = |pair: &Pair, side: usize| &tiles[pair.parts[side] as usize];
            let side = |side| [tile(a, side), tile(b, side), tile(c, side), tile(d, side)];
            let (sides, size) =
                ([side(0), side(1)], f32x4::from([a.size, b.size, c.size, d.size].map(|size| size as f32)));
            let Findings { touches, soonest, fastest, weight } = measure(&mut lanes, sides, size, self.end as f32);
            let loads = |&Pair { loads: [first, second, friction, ..], .. }| {
                f32x4::from([first, second, friction, 0.0]) * crowd.duration as f32
            };
            lanes.row.0[IMPULSE..IMPULSE + 4].copy_from_slice(&f32x4::transpose([
                loads(a),
                loads(b),
                loads(c),
                loads(d),
            ]));
            (lanes.slop, lanes.recovery) = (size * SLOP as f32, weight * (FASTEST_RECOVERY as f32 * dt));
            let (far, grazing) = (soonest.simd_gt(size * NEAR as f32).to_bitmask(), touches.grazes.to_bitmask());
            // Rounding must not make a gap look wider.
            let [gaps, fastest, falls] = [touches.gap - size * 1e-5, fastest, weight * dt].map(f32x4::to_array);

            for (lane, &index) in four.iter().enumerate().take(4) {
                let pair = &mut self.pairs.list[index as usize];
                let restitution = lesser(sides[0][lane].restitution.into(), sides[1][lane].restitution.into());
                pair.note_gap(gaps[lane].into(), grazing >> lane & 1 == 0, 0.0);
                if far >> lane & 1 == 1 {
                    (pair.state, pair.loads, pair.version) = (State::Dropped, Loads::default(), pair.version + 1);
                } else if restitution < DULL
                    || is_gentle(restitution, pair.state == State::Resting, fastest[lane].into(), falls[lane].into())
                {
                    let (batch, seat) = crowd.seat(&mut self.things, pair, index, false);
                    batch.numbers().iter_mut().zip(lanes.numbers()).for_each(|(to, from)| to[seat % 4] = from[lane]);
                } else {
                    crowd.watched.push(index);
                }
            }
        }
        chosen.clear();
        self.found = chosen;
    }

    /// Returns whether the crowd has any.
    fn make_tiles(&mut self, island: u32) -> bool {
        let (members, tiles) = (&self.islands.list[island as usize].members, &mut self.islands.tiles);
        let (unit, mut has_any) = (1.0 / self.things.movers[members[0] as usize].inverse_mass, false);
        self.islands.reviews += 1;
        tiles.resize(self.listed, Tile::default());
        for (member, mover) in members.iter().map(|&member| (member, &self.things.movers[member as usize])) {
            if self.things.holding.concerns(member, mover.friction) {
                continue;
            }
            for part in mover.parts.clone().map(|part| part as usize) {
                let (piece, pose) = (&self.things.parts[part].piece, &mover.motion.pose);
                if !piece.is_rectangle || piece.round > 0.0 || mover.placed | mover.struck {
                    continue;
                }
                let (mass, moment) = (mover.inverse_mass * unit, mover.inverse_moment * unit);
                if [piece.size, mass, moment * piece.size * piece.size].iter().all(|value| MODERATE.contains(value)) {
                    let rectangle = piece.rectangle(DVec2::ZERO, pose.turn);
                    let four = |a: DVec2, b: DVec2| f32x4::from([a.x as f32, a.y as f32, b.x as f32, b.y as f32]);
                    tiles[part] = Tile {
                        centre: pose.position + rectangle.centre,
                        shape: four(rectangle.axis, rectangle.half),
                        inertia: four(rectangle.centre, DVec2::new(mass, moment)),
                        motion: pack(mover.motion.speed) + f32x4::from([0.0, 0.0, 0.0, mover.weight as f32]),
                        friction: mover.friction as f32,
                        restitution: mover.restitution as f32,
                        review: self.islands.reviews,
                    };
                    has_any = true;
                }
            }
        }
        has_any
    }
}
