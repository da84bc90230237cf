//! What the solver knows of one thing during an interval.

use std::ops::Range;

use super::motion::{Motion, Pose, Speed};
use crate::{
    balls::GONE,
    collision::Circle,
    geometry::Piece,
    math::{greater, lesser},
    tuning::rigid::LEEWAY,
};

/// Ends a list, or stands for no index.
pub(super) const NONE: u32 = u32::MAX;

/// What a mover stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    /// By slot.
    Body(u32),
    Ball(u32),
    /// By index.
    Wall(u32),
    /// Left, right, bottom, top: 0 to 3.
    Edge(u32),
}

impl Default for Who {
    /// The fixed world.
    fn default() -> Self {
        Self::Edge(NONE)
    }
}

impl Who {
    /// Follows a body, or else a ball, to its new slot. Returns whether it is still there.
    pub fn follow(&mut self, of_bodies: bool, moved: &[u32]) -> bool {
        match (self, of_bodies) {
            (Self::Body(slot), true) | (Self::Ball(slot), false) => {
                *slot = moved[*slot as usize];
                *slot != GONE
            }
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It flies along one parabola until it strikes something.
    Free,
    /// An island moves it, substep by substep.
    Held,
    Asleep,
    /// It keeps to its path, whatever it meets.
    Driven,
    #[default]
    Fixed,
    /// A ball that the solver of balls moves, until it touches something here.
    Visitor,
    /// A visitor that has merged with another ball.
    Gone,
}

/// Where a mover may go before it must look for its neighbours again: its distance from this pose, with what its turn
/// adds at `arm`, stays within `slack`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leash {
    pub pose: Pose,
    pub arm: f64,
    pub slack: f64,
}

/// Its fields lie together by when they are needed.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Mover {
    /// Zero for what cannot be pushed.
    pub inverse_mass: f64,
    /// A bit for its own layer, and one for each that it ignores. Walls and edges have no layer.
    pub layers: [u32; 2],
    /// Its island while it is held, and its place among the sleepers while it is asleep.
    pub island: u32,
    pub parts: Range<u32>,
    pub who: Who,
    /// The head of its list of ties.
    pub first_tie: u32,
    /// The first two movers that its ties keep it from colliding with.
    pub partners: [u32; 2],
    /// A bit for the colour of each of its rows in a crowd.
    pub colors: u32,
    pub role: Role,
    /// Whether it may have been put inside something.
    pub placed: bool,
    /// Whether an impact has jolted it within its crowd.
    pub struck: bool,
    /// Whether there are more than the two `partners`.
    pub has_more_partners: bool,
    /// For how many intervals it has been all but still.
    pub calm: u8,
    /// Whether it has been moved out of something, or to close a joint.
    pub shifted: bool,
    /// Whether its path is likely to change without an impact, even if it has no ties.
    pub is_guided: bool,

    pub motion: Motion,
    /// A bound on how far any point of its outline has come by its clock, and on how fast it goes on.
    pub odometer: f64,
    pub fastest: f64,
    pub inverse_moment: f64,
    /// The scale of the accelerations that act on it.
    pub weight: f64,

    pub restitution: f64,
    pub friction: f64,
    pub rolling_arm: f64,
    /// How far its outline can be moved by a turn of one radian: zero for a disc.
    pub arm: f64,
    /// The time at which its path has the speed that the last substep solved for. A driven one's path holds until then.
    pub solved_at: f64,
    /// What the forces give it.
    pub pull: Speed,

    /// Its place and its angle when the interval found it.
    pub start: Speed,
    pub leash: Leash,
    pub reach: f64,
    /// That of its thinnest piece.
    pub size: f64,
    /// How far the furthest centre of a piece is from its own.
    pub eccentricity: f64,
    pub hits: u32,
    /// The latest pass in which an impact has reached it.
    pub reached: u32,
}

/// A piece of a mover, in a frame round its centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub piece: Piece,
    pub mover: u32,
}

impl Mover {
    /// Makes it fixed in this pose, and forgets all of an earlier interval but its ties. Wasm is slow to copy a whole new
    /// one in.
    #[inline(always)]
    pub fn reset(&mut self, pose: Pose) {
        (self.motion, self.start) = (Motion::still(pose), pose.coordinates());
        (self.role, self.island, self.colors, self.hits, self.reached, self.calm) = (Role::Fixed, NONE, 0, 0, 0, 0);
        (self.struck, self.shifted, self.is_guided) = (false, false, false);
        (self.odometer, self.inverse_moment, self.weight, self.solved_at) = (0.0, 0.0, 0.0, 0.0);
        (self.pull, self.leash.pose) = (Speed::default(), pose);
    }

    #[inline(always)]
    pub fn untie(&mut self) {
        (self.first_tie, self.partners, self.has_more_partners) = (NONE, [NONE; 2], false);
    }

    #[inline(always)]
    pub fn is_pushable(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// Whether this solver moves it now, in answer to what it meets.
    #[inline(always)]
    pub fn is_awake(&self) -> bool {
        matches!(self.role, Role::Free | Role::Held)
    }

    #[inline(always)]
    pub fn travelled(&self, time: f64) -> f64 {
        self.odometer + self.fastest * greater(time - self.motion.clock, 0.0)
    }

    /// How far it has moved and turned in the interval, by `time`.
    #[inline(always)]
    pub fn travel(&self, time: f64) -> Speed {
        let pose = self.motion.pose;
        pose.coordinates() - self.start + self.motion.shift_at(time)
    }

    /// Gives it a new path, which holds `until` then.
    #[inline(always)]
    pub fn set_motion(&mut self, motion: Motion, until: f64) {
        self.odometer = self.travelled(motion.clock);
        let (start, end) = (motion.speed, motion.speed_at(until));
        self.fastest = greater(start.linear.length_squared(), end.linear.length_squared()).sqrt()
            + greater(start.spin.abs(), end.spin.abs()) * self.arm;
        self.motion = motion;
    }

    /// Tells its path from `now` on.
    #[inline(always)]
    pub fn catch_up(&mut self, now: f64) {
        if now > self.motion.clock {
            let (motion, odometer) = (&self.motion, self.travelled(now));
            let (pose, speed) = (motion.pose.moved(motion.shift_at(now)), motion.speed_at(now));
            (self.odometer, self.motion.pose, self.motion.speed, self.motion.clock) = (odometer, pose, speed, now);
        }
    }

    /// The same at the `end` of the interval. A body's turn is then as the next interval will have it, which can therefore keep
    /// the factors of mechanisms.
    #[inline(always)]
    pub fn land(&mut self, end: f64) {
        if !matches!(self.who, Who::Body(_)) {
            return self.catch_up(end);
        }
        let end = greater(end, self.motion.clock);
        let (shift, speed) = (self.motion.shift_at(end), self.motion.speed_at(end));
        let (odometer, Pose { position, angle, .. }) = (self.travelled(end), self.motion.pose);
        self.motion.pose = Pose::new(position + shift.linear, angle + shift.spin);
        (self.odometer, self.motion.speed, self.motion.clock) = (odometer, speed, end);
    }

    /// Whether its path keeps to its leash `until` then.
    #[inline(always)]
    pub fn is_leashed(&self, until: f64) -> bool {
        let duration = until - self.motion.clock;
        let bulge = self.motion.gain * (0.125 * duration * duration);
        self.may_shift(self.motion.shift_at(until), bulge.linear.abs().element_sum(), bulge.spin.abs())
    }

    /// Whether its leash allows it this `shift`, on a path that bulges so far in place and in angle.
    #[inline(always)]
    fn may_shift(&self, shift: Speed, bulge: f64, turning_bulge: f64) -> bool {
        let (pose, leash) = (&self.motion.pose, &self.leash);
        let swing = lesser((pose.angle + shift.spin - leash.pose.angle).abs() + turning_bulge, 2.0);
        let room = leash.slack - swing * leash.arm - bulge;
        (room >= 0.0) & ((pose.position + shift.linear).distance_squared(leash.pose.position) <= room * room)
    }

    /// Has it go on from its clock at a steady `speed`. Returns whether that keeps to its leash `until` then.
    #[inline(always)]
    pub fn coast(&mut self, speed: Speed, until: f64) -> bool {
        (self.motion.speed, self.motion.gain, self.fastest) = (speed, Speed::default(), speed.bound(self.arm));
        self.may_shift(speed * (until - self.motion.clock), 0.0, 0.0)
    }

    /// Gives it a leash that holds its path from `now` until `end`.
    pub fn renew_leash(&mut self, now: f64, end: f64) {
        self.leash_along(self.motion.at(greater(now, self.motion.clock)), end);
    }

    /// The same from the clock of `motion`. What an island moves gets some leeway.
    #[inline(always)]
    pub fn leash_along(&mut self, mut motion: Motion, end: f64) {
        let (mut slack, left) = (1e-9 * self.reach, end - motion.clock);
        if self.is_guided || self.role == Role::Held || (self.first_tie != NONE && self.is_pushable()) {
            motion.gain = Speed::default();
            slack += LEEWAY * lesser(self.reach, 4.0 * self.size) + self.weight * left * left;
        }
        let (half, bulge) = (motion.shift_at(end) * 0.5, motion.gain * (0.125 * left * left));
        slack += half.linear.length() + bulge.linear.abs().element_sum();
        self.leash.slack = slack + lesser(half.spin.abs() + bulge.spin.abs(), 2.0) * self.leash.arm;
        self.leash.pose = motion.pose.moved(half);
    }

    /// The circle that holds one of its pieces for as long as it keeps to its leash.
    #[inline(always)]
    pub fn bound(&self, piece: &Piece) -> Circle {
        let Leash { pose, slack, .. } = self.leash;
        Circle { centre: pose.position + pose.turn.rotate(piece.centre), radius: piece.reach + slack }
    }
}

/// A mover while impulses are found for it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Working {
    pub speed: Speed,
    pub inverse_mass: f64,
    pub inverse_moment: f64,
}

impl Working {
    #[inline(always)]
    pub fn of(mover: &Mover, speed: Speed) -> Self {
        Self { speed, inverse_mass: mover.inverse_mass, inverse_moment: mover.inverse_moment }
    }
}
