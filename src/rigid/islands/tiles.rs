//! The review of a crowd as an interval begins: two boxes or two discs, four pairs at a time.
//! All other pairs are left to `review`.

use bytemuck::Zeroable;
use glam::DVec2;
use wide::f32x4;

use super::{
    batches::{Lanes, Zone},
    crowd::pack,
    review::is_gentle,
};
use crate::{
    geometry::{Boxes, FourTouches, Outline},
    math::lesser,
    parallel::{self, Keyed},
    rigid::{
        Rigid,
        mover::{Mover, Part, Role},
        pairs::{Pair, State},
        row::{Footing, IMPULSE},
        things::Things,
    },
    tuning::{
        rigid::{DULL, FASTEST_RECOVERY, LIVELY, NEAR, SLOP},
        threads::HEAVY_RUN,
    },
};

/// Sizes, and masses beside that of a crowd's first member, that `f32` can multiply with room to spare.
const MODERATE: std::ops::Range<f64> = 1e-9..1e9;

/// All that a row needs of a sharp box or a disc, close together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tile {
    centre: DVec2,
    /// A box's axis, and half its sides. A disc has its arm of rolling resistance first, and its radius last.
    shape: f32x4,
    /// The way to its centre from its mover's, and that mover's inverse mass and inverse moment.
    inertia: f32x4,
    /// Its mover's speed, and then its weight.
    motion: f32x4,
    friction: f32,
    restitution: f32,
    /// Twice the number of the review that it was made for, and one more for a disc.
    stamp: u64,
}

impl Tile {
    #[inline(always)]
    fn is_disc(&self) -> bool {
        self.stamp % 2 == 1
    }
}

/// What is found of four pairs besides their rows.
struct Findings {
    /// Whether any resists rolling.
    rolls: bool,
    /// A bit for each that will still be far apart by the end of the interval.
    far: u32,
    /// The speed at which each would meet, and the speed that its weight gives in a step.
    fastest: [f32; 4],
    falls: [f32; 4],
}

/// The lengths of the interval and of a step, and how long the impulses in a row take.
#[derive(Clone, Copy)]
struct Times {
    length: f32,
    dt: f32,
    duration: f32,
}

/// Lays out the rows of the pairs with these indices, and has them note their gaps.
#[inline(never)]
fn measure(lanes: &mut Lanes, indices: &[u32; 4], pairs: &mut Keyed<Pair>, tiles: &[Tile], times: &Times) -> Findings {
    let (&Times { length, dt, duration }, pair) = (times, |lane: usize| &pairs[indices[lane] as usize]);
    let four @ [a, b, c, d] = [pair(0), pair(1), pair(2), pair(3)];
    let tile = |lane: usize, side: usize| &tiles[four[lane].parts[side] as usize];
    let side = |side| [tile(0, side), tile(1, side), tile(2, side), tile(3, side)];
    let (tiles, size) = ([side(0), side(1)], f32x4::from([a.size as f32, b.size as f32, c.size as f32, d.size as f32]));
    let loads =
        |&Pair { loads: [first, second, friction, rolling, _], .. }| f32x4::from([first, second, friction, rolling]);
    let loads = f32x4::transpose([loads(a), loads(b), loads(c), loads(d)]);
    let are_discs = f32x4::from(tiles[0].map(|tile| f32::from(tile.is_disc()))).simd_gt(f32x4::ZERO);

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
    let of_discs = || FourTouches::of_discs([a.0.half[1], b.0.half[1]], [x, y]);
    let touches = if are_discs.all() { of_discs() } else { a.0.against(b.0, [x, y], size) };
    let touches = if are_discs.any() & !are_discs.all() { of_discs().or(are_discs, touches) } else { touches };
    let FourTouches { normal, gaps, places, height, gap, grazes } = touches;
    let rolling = are_discs & a.0.axis[0].fast_max(b.0.axis[0]);

    // Each mover's lever about the first tile's centre, along the normal and across it.
    let levers = |x: f32x4, y: f32x4| [x * normal[1] - y * normal[0], x * normal[0] + y * normal[1]];
    let (own, its) = (levers(a.1[0], a.1[1]), levers(b.1[0] - x, b.1[1] - y));
    let (pushing, reduced) = (|place: f32x4| [own[0] - place, its[0] - place], f32x4::ONE / (a.1[2] + b.1[2]));
    lanes.row.lay_out(&Footing {
        normal,
        arms: [pushing(places[0]), pushing(places[1]), [own[1] + height, its[1] + height], [rolling; 2]],
        shares: [a.1[2] * reduced, b.1[2] * reduced],
        turning: [a.1[3] * reduced, b.1[3] * reduced],
        coefficient: a.3.fast_min(b.3),
        wanted: [f32x4::ONE, !are_discs & f32x4::ONE],
    });
    let resists = rolling.simd_gt(f32x4::ZERO);
    let loads = [loads[0], !are_discs & loads[1], loads[2], resists & loads[3]];
    lanes.row.0[IMPULSE..IMPULSE + 4].copy_from_slice(&loads.map(|load| load * duration));
    // Corners that pass each other get a gap that cannot close.
    let gaps = [grazes.select(size * 1e6, gaps[0]), grazes.select(size * 1e6, gaps[1])];
    let weight = a.2[3].fast_max(b.2[3]);
    (lanes.gaps, lanes.slop, lanes.recovery) = (gaps, size * SLOP as f32, weight * (FASTEST_RECOVERY as f32 * dt));
    // Rounding must not make a gap look wider.
    let (narrowest, grazing) = ((gap - size * 1e-5).to_array(), grazes.to_bitmask());
    for lane in 0..4 {
        pairs[indices[lane] as usize].note_gap(narrowest[lane].into(), grazing >> lane & 1 == 0, 0.0);
    }

    let opening = lanes.row.speeds(&[[a.2[0], a.2[1], a.2[2]], [b.2[0], b.2[1], b.2[2]]]);
    let (mut soonest, mut fastest) = (f32x4::splat(f32::MAX), f32x4::ZERO);
    for point in 0..2 {
        let speed = (-opening[point]).fast_max(f32x4::ZERO);
        let gap = gaps[point] - (speed + weight * length) * length;
        (soonest, fastest) = (soonest.fast_min(gap), fastest.fast_max(gap.simd_lt(f32x4::ZERO) & speed));
    }
    Findings {
        rolls: resists.any(),
        far: soonest.simd_gt(size * NEAR as f32).to_bitmask(),
        fastest: fastest.to_array(),
        falls: (weight * dt).to_array(),
    }
}

/// The zone of a watched pair that is not of like tiles.
const UNTILED: u32 = u32::MAX;

/// Gives a row to each pair that a `zone` lists, if it is to have one, and drops those that stay apart. The rest stay
/// listed. The `movers` are the zone's own, and `pass` is a new one.
#[inline(never)]
fn review(
    zone: &mut Zone,
    movers: &mut [Mover],
    pairs: &mut Keyed<Pair>,
    (tiles, times, pass): (&[Tile], &Times, u32),
) {
    let (mut listed, mut open) = (std::mem::take(&mut zone.listed), 0);
    let restitution = |pair: &Pair| {
        lesser(tiles[pair.parts[0] as usize].restitution.into(), tiles[pair.parts[1] as usize].restitution.into())
    };
    // Those that rest are sure of a row, which can then be laid out in its place.
    for place in 0..listed.len() {
        let (index, pair) = (listed[place], &mut pairs[listed[place] as usize]);
        if std::mem::replace(&mut pair.pass, pass) != pass {
            if pair.state == State::Resting && restitution(pair) < LIVELY {
                zone.seat(movers, pair, index, false);
            } else if matches!(pair.state, State::Watched | State::Resting) {
                (listed[open], open) = (index, open + 1);
            }
        }
    }
    zone.each_batch(|batch| {
        batch.rolls = measure(&mut batch.lanes, &batch.pairs, pairs, tiles, times).rolls;
        for lane in batch.used..4 {
            batch.lanes.numbers().iter_mut().for_each(|numbers| numbers[lane] = 0.0);
        }
    });

    let (mut lanes, mut kept) = (Lanes::zeroed(), 0);
    for first in (0..open).step_by(4) {
        let indices = std::array::from_fn(|lane| listed[(first + lane).min(open - 1)]);
        let Findings { rolls, far, fastest, falls } = measure(&mut lanes, &indices, pairs, tiles, times);
        for (lane, index) in indices.into_iter().enumerate().take(open - first) {
            let pair = &mut pairs[index as usize];
            if far >> lane & 1 == 1 {
                pair.part(true);
            } else if restitution(pair) < DULL
                || is_gentle(restitution(pair), false, fastest[lane].into(), falls[lane].into())
            {
                let (batch, seat) = zone.seat(movers, pair, index, rolls);
                batch.numbers().iter_mut().zip(lanes.numbers()).for_each(|(to, from)| to[seat % 4] = from[lane]);
            } else {
                (listed[kept], kept) = (index, kept + 1);
            }
        }
    }
    listed.truncate(kept);
    zone.listed = listed;
}

/// The tile of a part, if it can have one in this `review`. Masses count in `unit`s.
#[inline(always)]
fn tile_of(things: &Things, Part { piece, mover: member }: &Part, unit: f64, review: u64) -> Option<Tile> {
    let mover = &things.movers[*member as usize];
    let is_disc = piece.count == 1 && piece.outline == Outline::Hull;
    let is_box = piece.is_rectangle && piece.round == 0.0 && mover.rolling_arm == 0.0;
    let (mass, moment, pose) = (mover.inverse_mass * unit, mover.inverse_moment * unit, &mover.motion.pose);
    if !(is_disc | is_box)
        || mover.placed | mover.struck
        || things.holding.concerns(*member, mover.friction)
        || things.quirks.bump(*member) > 0.0
        || ![piece.size, mass, moment * piece.size * piece.size].iter().all(|value| MODERATE.contains(value))
    {
        return None;
    }
    let rectangle = piece.rectangle(DVec2::ZERO, pose.turn);
    let four = |a: DVec2, b: DVec2| f32x4::from([a.x as f32, a.y as f32, b.x as f32, b.y as f32]);
    Some(Tile {
        centre: pose.position + rectangle.centre,
        shape: match is_disc {
            true => four(DVec2::splat(mover.rolling_arm), DVec2::splat(piece.round)),
            false => four(rectangle.axis, rectangle.half),
        },
        inertia: four(rectangle.centre, DVec2::new(mass, moment)),
        motion: pack(mover.motion.speed) + f32x4::from([0.0, 0.0, 0.0, mover.weight as f32]),
        friction: mover.friction as f32,
        restitution: mover.restitution as f32,
        stamp: 2 * review + u64::from(is_disc),
    })
}

impl Rigid {
    /// Gives a row to each watched pair of like tiles of this crowd that is to have one, and drops those that stay apart.
    #[inline(never)]
    pub(super) fn review_tiles(&mut self, island: u32) {
        if !self.make_tiles(island) {
            return;
        }
        let Self { islands, pairs, things, lists, .. } = self;
        let (tiles, number, crowd) = (&islands.tiles[..], islands.reviews, &mut islands.list[island as usize].crowd);
        let (lots, watched) = (crowd.lots, &crowd.watched);
        let zones = lists.collect(0..watched.len(), 2 * HEAVY_RUN, |places, zones| {
            zones.extend(watched[places].iter().map(|&index| {
                let pair = &pairs.list[index as usize];
                let [own, its] = [tiles[pair.parts[0] as usize].stamp, tiles[pair.parts[1] as usize].stamp];
                let is_tiled = (own / 2 == number) & (own == its) & (pair.laps == [0; 2]);
                if is_tiled { lots.zone_of(pair.movers) as u32 } else { UNTILED }
            }));
        });
        let mut kept = 0;
        for (place, &zone) in zones.enumerate() {
            let index = crowd.watched[place];
            if zone == UNTILED {
                (crowd.watched[kept], kept) = (index, kept + 1);
            } else {
                crowd.zones[zone as usize].listed.push(index);
                pairs.zones[index as usize] = zone;
            }
        }
        crowd.watched.truncate(kept);

        pairs.pass += 1;
        let times = Times { length: self.end as f32, dt: self.dt as f32, duration: crowd.duration as f32 };
        let given = (tiles, &times, pairs.pass);
        for first in (1..lots.count).take(2) {
            let mut pairs = Keyed::new(&mut pairs.list, 0, &pairs.zones);
            let zones = crowd.zones.iter_mut().zip(1..).map(|(zone, next)| (zone, pairs.take_below(next)));
            let parts = zones.skip(first).step_by(2).zip(lots.shares(first, &mut things.movers));
            parallel::each(parts, |((zone, mut pairs), movers)| review(zone, movers, &mut pairs, given));
        }
        review(&mut crowd.zones[0], &mut things.movers, &mut Keyed::new(&mut pairs.list, 0, &pairs.zones), given);
        crowd.zones.iter_mut().for_each(|zone| crowd.watched.append(&mut zone.listed));
    }

    /// Returns whether the crowd has any.
    fn make_tiles(&mut self, island: u32) -> bool {
        self.islands.reviews += 1;
        let (things, members) = (&self.things, &self.islands.list[island as usize].members);
        let (tiles, review) = (&mut self.islands.tiles, self.islands.reviews);
        let unit = 1.0 / things.movers[members[0] as usize].inverse_mass;
        tiles.resize(things.parts.len(), Tile::default());
        let make = |first: usize, tiles: &mut [Tile]| {
            for (tile, part) in tiles.iter_mut().zip(&things.parts[first..]) {
                let Mover { role, island: own, .. } = things.movers[part.mover as usize];
                if let Some(made) =
                    (role == Role::Held && own == island).then(|| tile_of(things, part, unit, review)).flatten()
                {
                    *tile = made;
                }
            }
        };
        let parts = |&member: &u32| things.movers[member as usize].parts.clone().map(|part| part as usize);
        if super::is_most(members, &things.movers) {
            parallel::runs_of(HEAVY_RUN, tiles, make);
        } else {
            members.iter().flat_map(parts).for_each(|part| make(part, &mut tiles[part..=part]));
        }
        members.iter().flat_map(parts).any(|part| tiles[part].stamp / 2 == review)
    }
}
