//! What a joint, a link or a hand asks of two movers.

use glam::DVec2;

use crate::{
    bodies::Joined,
    geometry::unturned,
    model::JointKind,
    rigid::{
        motion::Pose,
        mover::{Mover, NONE, Who},
    },
    space::Period,
};

/// Where a tie's forces are kept between intervals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// By index.
    Joint(u32),
    /// A spring or a rod between balls, by the index of its tether.
    Link(u32),
    Hand,
}

/// Something that a tie measures, and its gradient for each end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub value: f64,
    pub linear: [DVec2; 2],
    pub spin: [f64; 2],
}

/// What a plain hinge needs comes first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(in crate::rigid) struct Tie {
    pub kind: JointKind,
    pub source: Source,
    pub ends: [u32; 2],
    /// The next tie of each end.
    pub next: [u32; 2],
    pub mechanism: u32,
    /// From each end's centre, in its own frame.
    pub anchors: [DVec2; 2],
    /// What its lines measured as the interval began. A substep keeps that, so that no error turns into speed.
    pub kept: Option<[f64; 3]>,
    /// How far a hinge or a weld was open then, in the frame of the second end. Until the interval ends, the two are
    /// joined where the first anchor is, so that joints to spare still let the whole turn freely.
    pub play: Option<DVec2>,
    /// The square of its tension, as of the latest look. Those in a loop keep that which the interval began with.
    pub tension_squared: f64,
    /// Along each line, in the latest substep.
    pub forces: [f64; 3],
    /// On the first end, in this interval.
    pub impulse: DVec2,
    /// Its motor's speed, and its greatest force.
    pub motor: Option<[f64; 2]>,

    /// A slider's, in the frame of the second end.
    pub axis: DVec2,
    pub angle: f64,
    pub ratio: f64,
    /// As of the time `wound`. It leaves out the stretch between a rope's first and last pulley.
    pub length: f64,
    pub wound: f64,
    pub pulleys: Option<[DVec2; 2]>,
    pub between_pulleys: f64,
    pub stiffness: f64,
    pub damping: f64,
    pub restitution: f64,
    pub limits: DVec2,
    /// What the latest kick of a small island added to its `impulse`.
    pub kicked: DVec2,
}

impl Tie {
    #[inline(always)]
    pub fn new(kind: JointKind, source: Source, ends: [u32; 2], length: f64) -> Self {
        Self {
            // A rod of no length is a pin.
            kind: if kind == JointKind::Rod && length == 0.0 { JointKind::Hinge } else { kind },
            source,
            ends,
            next: [NONE; 2],
            mechanism: NONE,
            anchors: [DVec2::ZERO; 2],
            axis: DVec2::X,
            angle: 0.0,
            ratio: 1.0,
            length,
            wound: 0.0,
            pulleys: None,
            between_pulleys: 0.0,
            stiffness: 0.0,
            damping: 0.0,
            restitution: 0.0,
            limits: DVec2::new(f64::NEG_INFINITY, f64::INFINITY),
            motor: None,
            kept: None,
            play: None,
            tension_squared: 0.0,
            forces: [0.0; 3],
            impulse: DVec2::ZERO,
            kicked: DVec2::ZERO,
        }
    }

    /// `centres` are where the two movers' centres lie in the frames of their things. `throttle` scales a motor's speed.
    #[inline(always)]
    pub fn of_joint(joined: &Joined, index: usize, ends: [u32; 2], centres: [DVec2; 2], throttle: f64) -> Self {
        let (joint, fixing) = (&joined.joint, joined.fixing());
        let is_winch = joint.kind.has_ends() && joint.motor.is_some();
        let length = joint.length.map_or(0.0, |length| if is_winch { length.max(f64::MIN_POSITIVE) } else { length });
        let mut tie = Self::new(joint.kind, Source::Joint(index as u32), ends, length);
        (tie.anchors, tie.angle) = ([fixing.a - centres[0], fixing.b - centres[1]], fixing.angle);
        tie.load(joined.forces);
        if joint.kind == JointKind::Slider {
            tie.axis = fixing.axis.normalize();
        }
        if let (Some(&first), Some(&last)) = (joint.over.first(), joint.over.last()) {
            tie.pulleys = Some([first, last]);
            tie.between_pulleys = joint.over.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        }
        (tie.stiffness, tie.damping) = (joint.stiffness.unwrap_or(0.0), joint.damping.unwrap_or(0.0));
        (tie.ratio, tie.restitution) = (joint.ratio.unwrap_or(1.0), joint.restitution.unwrap_or(0.0));
        tie.motor = joint.motor.map(|motor| [throttle * motor.speed, motor.most]);
        if is_winch || !joint.kind.has_ends() {
            tie.limits = joint.limits.unwrap_or(tie.limits);
        }
        if is_winch {
            tie.limits = tie.limits.max(DVec2::splat(tie.between_pulleys));
        }
        tie
    }

    /// How many lines it measures.
    #[inline(always)]
    pub fn lines(&self) -> usize {
        let is_governed = self.motor.is_some() || self.limits.x.is_finite();
        match self.kind {
            JointKind::Hinge | JointKind::Slider => 2 + usize::from(is_governed),
            JointKind::Weld => 3,
            JointKind::Gear | JointKind::Spring => 1,
            JointKind::Rod | JointKind::Rope => 2 + usize::from(self.pulleys.is_some()),
        }
    }

    /// How many of the first must stay at zero.
    #[inline(always)]
    pub fn fixed_lines(&self) -> usize {
        match self.kind {
            _ if self.source == Source::Hand => 0,
            JointKind::Weld => 3,
            JointKind::Hinge | JointKind::Slider => 2,
            JointKind::Gear => 1,
            JointKind::Rod => usize::from(self.motor.is_none()),
            JointKind::Spring | JointKind::Rope => 0,
        }
    }

    /// Whether it is a hinge and no more. Chains are made of those, so they have a short way through the solver.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.kind == JointKind::Hinge && self.lines() == 2
    }

    /// Whether its ends pass through each other. A rod between two balls' centres alone decides how near they are.
    #[inline(always)]
    pub fn keeps_apart(&self, sides: [&Mover; 2]) -> bool {
        let is_strut = || self.kind == JointKind::Rod && self.anchors == [DVec2::ZERO; 2] && self.motor.is_none();
        self.kind.stops_collisions() || (is_strut() && sides.iter().all(|side| matches!(side.who, Who::Ball(_))))
    }

    pub fn is_angle(&self, line: usize) -> bool {
        matches!(
            (self.kind, line),
            (JointKind::Hinge | JointKind::Weld, 2) | (JointKind::Slider, 1) | (JointKind::Gear, _)
        )
    }

    pub fn next_of(&self, mover: u32) -> u32 {
        self.next[usize::from(self.ends[1] == mover)]
    }

    /// Takes up the forces that it ended the last interval with.
    #[inline(always)]
    pub fn load(&mut self, forces: [f64; 3]) {
        self.forces = forces;
        // Only these resist the turning of their anchors.
        self.tension_squared = match self.kind {
            JointKind::Hinge => forces[0] * forces[0] + forces[1] * forces[1],
            JointKind::Rod | JointKind::Rope | JointKind::Spring => forces[0] * forces[0],
            JointKind::Slider | JointKind::Weld | JointKind::Gear => 0.0,
        };
    }

    /// The arms from the centres of its ends to its anchors, and the way from the second anchor to the first.
    #[inline(always)]
    pub fn reach(&self, [a, b]: [&Pose; 2], period: Period) -> ([DVec2; 2], DVec2) {
        let arms = [a.turn.rotate(self.anchors[0]), b.turn.rotate(self.anchors[1])];
        (arms, period.shortest(a.position + arms[0] - (b.position + arms[1])))
    }

    /// To be called as it is first solved in an interval, with its second end's `turn`, and its anchors so far `apart`.
    #[inline(always)]
    pub fn take_up_play(&mut self, turn: DVec2, apart: DVec2) {
        if matches!(self.kind, JointKind::Hinge | JointKind::Weld) && self.source != Source::Hand {
            self.play = Some(unturned(turn, apart));
        }
    }

    /// Its lines, with its ends in these poses. A length is measured whole; all else is zero where the joint was made.
    /// After its length, a rod or a rope has the line across it, or else the leg from each end to its pulley.
    #[inline(never)]
    pub(super) fn measure(&self, [a, b]: &[Pose; 2], period: Period) -> [Line; 3] {
        let (mut arms, mut apart) = self.reach([a, b], period);
        if let Some(play) = self.play {
            (arms[1], apart) = (arms[1] + apart, apart - b.turn.rotate(play));
        }
        let points = [a.position + arms[0], b.position + arms[1]];
        let line = |value, [own, its]: [DVec2; 2], lever: DVec2| Line {
            value,
            linear: [own, its],
            spin: [arms[0].perp_dot(own), lever.perp_dot(its)],
        };
        let value = a.angle - self.ratio * b.angle - self.angle;
        let turn = Line { value, linear: [DVec2::ZERO; 2], spin: [1.0, -self.ratio] };
        match self.kind {
            JointKind::Hinge | JointKind::Weld => {
                let [x, y] = [DVec2::X, DVec2::Y].map(|axis| line(apart.dot(axis), [axis, -axis], arms[1]));
                [x, y, turn]
            }
            JointKind::Slider => {
                let axis = b.turn.rotate(self.axis);
                let [across, along] =
                    [axis.perp(), axis].map(|axis| line(apart.dot(axis), [axis, -axis], arms[1] + apart));
                [across, turn, along]
            }
            JointKind::Gear => [turn; 3],
            JointKind::Rod | JointKind::Rope | JointKind::Spring => {
                let Some(pulleys) = self.pulleys else {
                    // Two ends on one spot have no direction, and any will do.
                    let along = apart.normalize_or(DVec2::X);
                    return [
                        line(apart.length(), [along, -along], arms[1]),
                        line(0.0, [along.perp(), -along.perp()], arms[1]),
                        turn,
                    ];
                };
                let legs = [0, 1].map(|end| period.shortest(points[end] - pulleys[end]));
                let ([own, its], lengths) = (legs.map(DVec2::normalize_or_zero), legs.map(DVec2::length));
                let whole = line(lengths[0] + lengths[1] + self.between_pulleys, [own, its], arms[1]);
                [whole, line(lengths[0], [own, DVec2::ZERO], arms[1]), line(lengths[1], [DVec2::ZERO, its], arms[1])]
            }
        }
    }
}
