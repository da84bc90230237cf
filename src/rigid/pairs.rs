//! The parts that are near each other.

use glam::DVec2;

use super::{
    adjacency::Adjacency,
    motion::{Motion, Pose, Speed},
    mover::{Mover, Role},
    quirks::heed_one_way,
    remembered::Remembered,
    things::Things,
};
use crate::{
    geometry::{Corner, Figure, MOST_CORNERS, Manifold, Outline, Piece},
    math::{greater, lesser},
    parallel::{self, Parts, front},
    tuning::{
        contacts::YIELDING,
        rigid::{ADAPTING, SHALLOW},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// Its next impact is predicted.
    Watched,
    /// It is a lasting contact.
    Resting,
    /// It has a row in a crowd.
    Packed,
    /// Two parts of a crowd that will not meet, unless one is struck.
    Dropped,
}

/// A contact's forces along its four levers, each over its reduced mass, and then its usual normal force.
pub(crate) type Loads = [f32; 5];
pub(super) const USUAL: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    /// The part of the lower number comes first, if both are of bodies.
    pub parts: [u32; 2],
    pub movers: [u32; 2],
    pub feature: u8,
    pub state: State,
    /// The points that have a row, while it rests. The impact of another is predicted.
    pub wanted: [bool; 2],
    /// Goes up with every prediction, which outdates the one before.
    pub version: u32,
    /// The number of the latest pass that has come upon it.
    pub pass: u32,
    /// That of the thinner part.
    pub size: f64,
    /// They cannot touch until their odometers add up to this.
    pub clearance: f64,
    pub loads: Loads,
    /// The whole periods that bring the second side near the first, across wrapping edges.
    pub laps: [i8; 2],
    /// How deep they overlapped when last measured, in 255ths of their size, rounded up. It is zero if that was shallow.
    pub depth: u8,
}

impl Pair {
    #[inline(always)]
    pub fn is_loaded(&self) -> bool {
        self.loads[0] + self.loads[1] > 0.0
    }

    /// Keeps what follows from a gap that was measured when its odometers added up to `travelled`.
    #[inline(always)]
    pub fn note_gap(&mut self, gap: f64, has_points: bool, travelled: f64) {
        let is_deep = (gap < -SHALLOW * self.size) & has_points;
        (self.clearance, self.depth) = (gap + travelled, (1.0 - 255.0 * gap / self.size) as u8 * u8::from(is_deep));
    }

    /// Takes note that it will stay apart in a crowd. Returns whether it must still be watched, which it need not if
    /// it `is_calm`.
    #[inline(always)]
    pub fn part(&mut self, is_calm: bool) -> bool {
        (self.state, self.loads) = (if is_calm { State::Dropped } else { State::Watched }, Loads::default());
        self.version += 1;
        !is_calm
    }

    /// Its loads to go on with, after so many `steps` in a crowd. A warm start makes a deep pile a spring that would ring for
    /// many seconds, so a load gives way a little towards what is usual for it.
    #[inline(always)]
    pub fn yielded(&self, steps: f32) -> Loads {
        let [first, second, friction, rolling, usual] = self.loads;
        let (normal, usual) = (first + second, if usual > 0.0 { usual } else { first + second });
        let surprise = (normal - usual) * steps;
        let (first, second) =
            (first - YIELDING * surprise * (first / normal), second - YIELDING * surprise * (second / normal));
        [first, second, friction, rolling, usual + ADAPTING * surprise]
    }

    /// The motions of its sides from `time` on, on one side of any seam.
    #[inline(always)]
    pub fn motions(&self, things: &Things, time: f64) -> [Motion; 2] {
        let [a, b] = things.sides(self.movers);
        let mut motions = [a.motion.at(time), b.motion.at(time)];
        if self.laps != [0; 2] {
            motions[1].pose.position += things.period.0 * DVec2::new(self.laps[0].into(), self.laps[1].into());
        }
        motions
    }

    /// Both take the lesser.
    #[inline(always)]
    pub fn restitution(&self, things: &Things) -> f64 {
        let [a, b] = things.sides(self.movers);
        lesser(a.restitution, b.restitution)
    }
}

/// Room for the corners of two parts, as they lie in the world.
pub(super) type Placed = [[Corner; MOST_CORNERS]; 2];

#[inline(always)]
pub(super) fn place<'a>(
    things: &Things,
    piece: &Piece,
    pose: &Pose,
    room: &'a mut [Corner; MOST_CORNERS],
) -> Figure<'a> {
    let figure = piece.figure(&things.corners);
    let room = &mut room[..figure.corners.len()];
    for (placed, corner) in room.iter_mut().zip(figure.corners) {
        *placed =
            Corner { point: pose.position + pose.turn.rotate(corner.point), normal: pose.turn.rotate(corner.normal) };
    }
    Figure { outline: figure.outline, round: figure.round, corners: room }
}

/// How a pair's parts stand in these poses. Their corners may be laid out in the room that is given.
#[inline(never)]
pub(super) fn measure(things: &Things, pair: &Pair, poses: [Pose; 2], room: &mut Placed) -> Manifold {
    let pieces = [&things.parts[pair.parts[0] as usize].piece, &things.parts[pair.parts[1] as usize].piece];
    if pieces[0].is_rectangle & pieces[1].is_rectangle {
        let rectangle = |side: usize| pieces[side].rectangle(poses[side].position, poses[side].turn);
        return rectangle(0).against(rectangle(1), pair.size);
    }
    let [first, second] = room;
    let (a, b) = (place(things, pieces[0], &poses[0], first), place(things, pieces[1], &poses[1], second));
    let mut touch = Manifold::of(a, b, pair.feature.into(), pair.size);
    if things.quirks.is_in_use() {
        heed_one_way(things, pair, poses, room, &mut touch);
    }
    touch
}

/// Pairs that are yet to be listed, and for each its movers and whether it rests.
#[derive(Debug, Default)]
pub(super) struct Made {
    pairs: Vec<Pair>,
    sides: Vec<([u32; 2], bool)>,
}

impl Made {
    #[inline(always)]
    pub fn push(&mut self, pair: Pair) {
        self.sides.push((pair.movers, pair.state == State::Resting));
        self.pairs.push(pair);
    }
}

#[derive(Debug, Default)]
pub(super) struct Pairs {
    pub list: Vec<Pair>,
    /// The list of the interval before, to be written over.
    spent: Vec<Pair>,
    /// By pair: its zone, while it has a row in a crowd.
    pub zones: Vec<u32>,
    pub room: Placed,
    pub adjacency: Adjacency,
    /// A pair that is among these begins as a lasting contact.
    pub remembered: Remembered,
    /// Counts the passes that must come upon each pair once.
    pub pass: u32,
}

impl Pairs {
    pub fn clear(&mut self) {
        std::mem::swap(&mut self.list, &mut self.spent);
        self.list.clear();
        self.zones.clear();
        self.adjacency.clear();
        self.remembered.clear();
        self.pass = 0;
    }

    pub fn make_room(&mut self, movers: usize) {
        self.adjacency.make_room(movers);
        self.remembered.make_room(movers);
    }

    /// The index of the pair of two parts with this feature, if it is known.
    #[inline(always)]
    pub fn find(&self, things: &Things, parts: [u32; 2], feature: u8) -> Option<u32> {
        self.adjacency.of_either(parts.map(|part| things.parts[part as usize].mover)).find(|&index| {
            let pair = &self.list[index as usize];
            (pair.parts == parts || pair.parts == [parts[1], parts[0]]) && pair.feature == feature
        })
    }

    /// Adds a pair that is not yet known, and returns its index.
    #[inline(always)]
    pub fn add(&mut self, things: &Things, parts: [u32; 2], movers: [u32; 2], feature: u8) -> u32 {
        let pair = self.make(things, parts, movers, feature);
        self.adjacency.add(pair.movers, pair.state == State::Resting);
        self.list.push(pair);
        self.zones.push(0);
        self.list.len() as u32 - 1
    }

    /// Adds all that have been `made` in some `parts` of a job.
    pub fn add_all<T: Default + Send>(&mut self, parts: &mut Parts<T>, made: fn(&mut T) -> &mut Made) {
        let Some(any) = parts.iter_mut().find_map(|part| made(part).pairs.first().copied()) else { return };
        for part in parts.iter_mut() {
            made(part).sides.drain(..).for_each(|(movers, is_resting)| self.adjacency.add(movers, is_resting));
        }
        self.zones.resize(self.adjacency.links.len(), 0);
        self.spent.resize(self.zones.len(), any);
        let mut rest = &mut self.spent[..];
        front(&mut rest, self.list.len()).copy_from_slice(&self.list);
        let shares = parts.iter_mut().map(made).map(|made| (front(&mut rest, made.pairs.len()), made));
        parallel::each(shares, |(share, made)| {
            share.copy_from_slice(&made.pairs);
            made.pairs.clear();
        });
        std::mem::swap(&mut self.list, &mut self.spent);
    }

    /// A new pair, with what is remembered of it.
    #[inline(always)]
    pub fn make(&self, things: &Things, mut parts: [u32; 2], mut movers: [u32; 2], feature: u8) -> Pair {
        let side = |side: usize| [movers[side], parts[side] - things.movers[movers[side] as usize].parts.start];
        let known = self.remembered.find([side(0), side(1)], feature);
        let (state, (loads, is_turned)) = (known.map_or(State::Watched, |_| State::Resting), known.unwrap_or_default());
        if is_turned {
            (parts, movers) = ([parts[1], parts[0]], [movers[1], movers[0]]);
        }
        let (own, its) = (&things.parts[parts[0] as usize], &things.parts[parts[1] as usize]);
        let (size, mut laps) = (lesser(own.piece.size, its.piece.size), [0; 2]);
        if things.period.wraps() {
            let [a, b] = things.sides(movers);
            let shift = things.period.laps(a.bound(&own.piece).centre - b.bound(&its.piece).centre);
            laps = (shift / things.period.0).round().to_array().map(|laps| laps as i8);
        }
        let (wanted, clearance) = ([true; 2], f64::NEG_INFINITY);
        Pair { parts, movers, feature, state, wanted, version: 0, pass: 0, size, clearance, loads, laps, depth: 0 }
    }

    /// Adds the indices of a mover's pairs to `found`, but for those that this pass has come upon.
    pub fn gather(&mut self, mover: u32, found: &mut Vec<u32>) {
        for index in self.adjacency.of(mover) {
            if std::mem::replace(&mut self.list[index as usize].pass, self.pass) != self.pass {
                found.push(index);
            }
        }
    }

    /// Measures a pair at `time`, and returns that with the motions of its sides from then on.
    #[inline(always)]
    pub fn update(&mut self, things: &Things, index: u32, time: f64) -> (Manifold, [Motion; 2]) {
        let pair = &mut self.list[index as usize];
        let motions = pair.motions(things, time);
        let (touch, [a, b]) =
            (measure(things, pair, [motions[0].pose, motions[1].pose], &mut self.room), things.sides(pair.movers));
        pair.note_gap(touch.gap, touch.count > 0, a.travelled(time) + b.travelled(time));
        (touch, motions)
    }

    /// The radii of curvature of a pair's sides, where they are nearest at `time`.
    #[inline(never)]
    pub fn radii(&mut self, things: &Things, index: u32, time: f64) -> [f64; 2] {
        self.update(things, index, time).0.radii
    }

    /// A gap that a pair is sure to keep from `start` to `end`, on its present paths. It costs a third of a measurement.
    #[inline(never)]
    pub fn least_gap(&mut self, things: &Things, index: u32, start: f64, end: f64) -> f64 {
        let pair = &mut self.list[index as usize];
        let (own, its) = (&things.parts[pair.parts[0] as usize].piece, &things.parts[pair.parts[1] as usize].piece);
        let [a, b] = things.sides(pair.movers);
        if (pair.laps != [0; 2]) | (own.outline == Outline::HalfPlane) | (its.outline == Outline::HalfPlane) {
            return f64::NEG_INFINITY;
        }
        let rectangle = |piece: &Piece, Pose { position, turn, .. }| piece.rectangle(position, turn);
        let gap = rectangle(own, a.motion.pose_at(start)).least_gap(&rectangle(its, b.motion.pose_at(start)));
        pair.clearance = greater(pair.clearance, gap + a.travelled(start) + b.travelled(start));
        let (time, speeds) = (end - start, [a.motion.speed_at(start), b.motion.speed_at(start)]);
        let turning =
            |mover: &Mover, Speed { spin, .. }| (spin.abs() + mover.motion.gain.spin.abs() * time) * mover.arm;
        let (velocity, gain) = (speeds[0].linear - speeds[1].linear, a.motion.gain.linear - b.motion.gain.linear);
        gap - time
            * (velocity.length()
                + 0.5 * time * gain.abs().element_sum()
                + turning(a, speeds[0])
                + turning(b, speeds[1]))
    }

    /// Whether a pair is too far apart to come within `margin` of touching by `time`.
    #[inline(always)]
    pub fn stays_clear(&self, things: &Things, index: u32, time: f64, margin: f64) -> bool {
        let pair = &self.list[index as usize];
        let [a, b] = things.sides(pair.movers);
        a.travelled(time) + b.travelled(time) + margin * pair.size < pair.clearance
    }
}

/// The scale of the accelerations that press two movers together.
#[inline(always)]
pub(super) fn weight([a, b]: [&Mover; 2]) -> f64 {
    greater(a.weight, b.weight)
}

/// Whether two movers can act on each other now.
#[inline(always)]
pub(super) fn can_meet([a, b]: [&Mover; 2]) -> bool {
    let is_astir = |mover: &Mover| !matches!(mover.role, Role::Asleep | Role::Fixed);
    let is_ignored = a.layers[0] & b.layers[1] | b.layers[0] & a.layers[1] != 0;
    !is_ignored
        & (a.is_pushable() | b.is_pushable())
        & (is_astir(a) | is_astir(b))
        & (a.role != Role::Gone)
        & (b.role != Role::Gone)
}
