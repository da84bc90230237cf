//! The parts that are near each other.

use glam::DVec2;

use super::{
    motion::{Motion, Pose, Speed},
    mover::{Mover, NONE, Role},
    quirks::heed_one_way,
    things::Things,
};
use crate::{
    geometry::{Corner, Figure, MOST_CORNERS, Manifold, Outline, Piece},
    math::{greater, lesser},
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

#[derive(Clone, Debug)]
pub(super) struct Pair {
    /// The part of the lower number comes first, if both are of bodies.
    pub parts: [u32; 2],
    pub movers: [u32; 2],
    /// The next pair of each mover.
    pub next: [u32; 2],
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

    #[inline(always)]
    pub fn side_of(&self, mover: u32) -> usize {
        usize::from(self.movers[1] == mover)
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

#[derive(Clone, Copy, Debug)]
struct Remembered {
    parts: [u32; 2],
    feature: u8,
    loads: Loads,
    /// The next that is listed with the same mover, which is the lower of the two.
    next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Pairs {
    pub list: Vec<Pair>,
    /// By pair: its zone, while it has a row in a crowd.
    pub zones: Vec<u32>,
    pub room: Placed,
    /// The contacts of the interval before, until their pairs are found again.
    remembered: Vec<Remembered>,
    /// Counts the passes that must come upon each pair once.
    pub pass: u32,
}

impl Pairs {
    pub fn clear(&mut self) {
        self.list.clear();
        self.zones.clear();
        self.remembered.clear();
        self.pass = 0;
    }

    /// Has the pair of two parts of these movers begin as a lasting contact, when it is added.
    #[inline(always)]
    pub fn remember(&mut self, things: &mut Things, [a, b]: [u32; 2], parts: [u32; 2], feature: u8, loads: Loads) {
        let next =
            std::mem::replace(&mut things.movers[a.min(b) as usize].first_remembered, self.remembered.len() as u32);
        self.remembered.push(Remembered { parts, feature, loads, next });
    }

    /// The index of the pair of two parts with this feature, if it is known.
    #[inline(always)]
    pub fn find(&self, things: &Things, parts: [u32; 2], feature: u8) -> Option<u32> {
        let movers = parts.map(|part| things.parts[part as usize].mover);
        let [a, b] = things.sides(movers);
        let (mover, mut next) =
            if a.pair_count <= b.pair_count { (movers[0], a.first_pair) } else { (movers[1], b.first_pair) };
        while let Some(pair) = self.list.get(next as usize) {
            if (pair.parts == parts || pair.parts == [parts[1], parts[0]]) && pair.feature == feature {
                return Some(next);
            }
            next = pair.next[pair.side_of(mover)];
        }
        None
    }

    /// Adds a pair that is not yet known, and returns its index.
    #[inline(always)]
    pub fn add(&mut self, things: &mut Things, parts: [u32; 2], movers: [u32; 2], feature: u8) -> u32 {
        self.enter(things, &self.make(things, parts, movers, feature))
    }

    /// Adds one that has been made, and returns its index.
    #[inline(always)]
    pub fn enter(&mut self, things: &mut Things, pair: &Pair) -> u32 {
        let index = self.list.len() as u32;
        let mut list = |mover: u32| {
            let Mover { first_pair, pair_count, .. } = &mut things.movers[mover as usize];
            *pair_count += 1;
            std::mem::replace(first_pair, index)
        };
        self.list.push(Pair { next: [list(pair.movers[0]), list(pair.movers[1])], ..*pair });
        self.zones.push(0);
        index
    }

    /// A new pair, with what is remembered of it.
    #[inline(always)]
    pub fn make(&self, things: &Things, mut parts: [u32; 2], mut movers: [u32; 2], feature: u8) -> Pair {
        let (mut next, mut loads) = (things.movers[movers[0].min(movers[1]) as usize].first_remembered, [0.0; 5]);
        while let Some(known) = self.remembered.get(next as usize) {
            if (known.parts == parts || known.parts == [parts[1], parts[0]]) && known.feature == feature {
                movers = if known.parts == parts { movers } else { [movers[1], movers[0]] };
                (parts, loads) = (known.parts, known.loads);
                break;
            }
            next = known.next;
        }
        let state = if next == NONE { State::Watched } else { State::Resting };
        let (own, its) = (&things.parts[parts[0] as usize], &things.parts[parts[1] as usize]);
        let (size, mut laps) = (lesser(own.piece.size, its.piece.size), [0; 2]);
        if things.period.wraps() {
            let [a, b] = things.sides(movers);
            let shift = things.period.laps(a.bound(&own.piece).centre - b.bound(&its.piece).centre);
            laps = (shift / things.period.0).round().to_array().map(|laps| laps as i8);
        }
        let (next, wanted, clearance) = ([NONE; 2], [true; 2], f64::NEG_INFINITY);
        Pair {
            parts,
            movers,
            next,
            feature,
            state,
            wanted,
            version: 0,
            pass: 0,
            size,
            clearance,
            loads,
            laps,
            depth: 0,
        }
    }

    /// Adds the indices of a mover's pairs to `found`, but for those that this pass has come upon.
    pub fn gather(&mut self, things: &Things, mover: u32, found: &mut Vec<u32>) {
        let mut next = things.movers[mover as usize].first_pair;
        while next != NONE {
            let pair = &mut self.list[next as usize];
            if std::mem::replace(&mut pair.pass, self.pass) != self.pass {
                found.push(next);
            }
            next = pair.next[pair.side_of(mover)];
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
