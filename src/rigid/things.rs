//! The movers of an interval and their parts, made from bodies, balls, walls and edges.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{
    Setting, Sweep,
    by_mover::ByMover,
    holding::Holding,
    motion::{Motion, Pose, Speed},
    mover::{Mover, NONE, Part, Role, Who},
    quirks::Quirk,
};
use crate::{
    balls::Balls,
    bodies::Bodies,
    collision::{Other, Shape},
    forces::controls::Grip,
    geometry::{Corner, Piece, unturned},
    math::{greater, lesser},
    parallel,
    space::Period,
    tuning::{
        rigid::{EAGERNESS, SHAKE_PIECES, SUBSTEPS},
        threads::HEAVY_RUN,
    },
};

#[derive(Debug, Default)]
pub(super) struct Things {
    /// The bodies by slot, then the fixed world, then the rest as they are met.
    pub movers: Vec<Mover>,
    pub parts: Vec<Part>,
    pub corners: Vec<Corner>,
    pub ground: u32,
    pub period: Period,
    pub holding: Holding,
    pub quirks: ByMover<Quirk>,
    /// The revision of the bodies that the first parts were made for, and how many parts and corners those have.
    made: Option<(u64, usize, usize)>,
    /// The mover of each ball that has one, and of each edge and then each wall.
    of_balls: Vec<u32>,
    of_scenery: Vec<u32>,
}

#[inline(always)]
fn take_material(mover: &mut Mover, balls: &Balls, slot: usize, gravity: DVec2) {
    let material = balls.material[slot];
    (mover.restitution, mover.friction, mover.reach) = (material.restitution, material.friction, balls.radius[slot]);
    (mover.inverse_mass, mover.placed) = (balls.inverse_mass[slot], !balls.rest[slot].clear);
    if mover.is_pushable() {
        mover.pull.linear = balls.acceleration[slot];
        mover.weight = greater(mover.pull.linear.length_squared(), gravity.length_squared()).sqrt();
    }
}

impl Things {
    /// Starts an interval that lasts until `end`, with the bodies.
    pub fn open(&mut self, setting: &Setting, end: f64) {
        let (count, revision) = (setting.bodies.len(), setting.bodies.centres.revision);
        for mover in self.movers.iter().skip(self.ground as usize + 1) {
            match mover.who {
                Who::Ball(slot) => self.of_balls[slot as usize] = NONE,
                Who::Wall(index) => self.of_scenery[4 + index as usize] = NONE,
                Who::Edge(side) | Who::Body(side) => self.of_scenery[side as usize] = NONE,
            }
        }
        let (kept, parts, corners) =
            self.made.filter(|made| made.0 == revision).map_or((0, 0, 0), |made| (count, made.1, made.2));
        self.movers.truncate(kept);
        self.parts.truncate(parts);
        self.corners.truncate(corners);
        self.of_balls.resize(setting.balls.len(), NONE);
        self.of_scenery.resize(4 + setting.walls.len(), NONE);
        (kept..count).for_each(|slot| self.add_body(setting, slot));
        self.launch_bodies(setting, end);
        (self.made, self.ground) = (Some((revision, self.parts.len(), self.corners.len())), count as u32);
        self.period = Period::of(setting.settings.bounds.as_ref());
        self.add_mover(Who::default(), Pose::ORIGIN);
        self.holding.open(setting);
        self.quirks.open(setting);
    }

    fn add_body(&mut self, setting: &Setting, slot: usize) {
        self.add_mover(Who::Body(slot as u32), Pose::ORIGIN);
        let (rigid, mover) = (&setting.bodies.rigid[slot], &mut self.movers[slot]);
        let first = self.corners.len() as u32;
        self.corners
            .extend(rigid.form.corners.iter().map(|&corner| Corner { point: corner.point - rigid.centre, ..corner }));
        let pieces = if rigid.sensor { &[] } else { &rigid.form.pieces[..] };
        mover.parts = self.parts.len() as u32..(self.parts.len() + pieces.len()) as u32;
        for &piece in pieces {
            let piece = Piece { first: first + piece.first, centre: piece.centre - rigid.centre, ..piece };
            let offset = piece.centre.length();
            mover.arm = greater(mover.arm, offset + piece.swing());
            (mover.eccentricity, mover.size) = (greater(mover.eccentricity, offset), lesser(mover.size, piece.size));
            self.parts.push(Part { piece, mover: slot as u32 });
        }
    }

    #[inline(never)]
    fn launch_bodies(&mut self, setting: &Setting, end: f64) {
        let (bodies, gravity) = (&*setting.bodies, setting.settings.gravity);
        parallel::runs_of(HEAVY_RUN, &mut self.movers[..bodies.len()], |first, movers| {
            movers
                .iter_mut()
                .zip(first..)
                .for_each(|(mover, slot)| Self::launch_body(mover, bodies, slot, gravity, end));
        });
    }

    /// Gives a body's mover its state, and keeps only what follows from its shapes.
    #[inline(always)]
    fn launch_body(mover: &mut Mover, bodies: &Bodies, slot: usize, gravity: DVec2, end: f64) {
        let (centres, rigid) = (&bodies.centres, &bodies.rigid[slot]);
        let (position, angle, last) = (centres.position[slot], centres.angle[slot], mover.motion.pose);
        let pose =
            if angle == last.angle && !mover.shifted { Pose { position, ..last } } else { Pose::new(position, angle) };
        mover.reset(pose);
        (mover.leash.arm, mover.layers) = (mover.eccentricity, rigid.layers);
        take_material(mover, centres, slot, gravity);
        let speed = Speed { linear: centres.velocity[slot], spin: centres.spin[slot] };
        if mover.is_pushable() {
            (mover.role, mover.inverse_moment) = (Role::Free, 1.0 / rigid.moment);
            mover.pull.spin = rigid.net_torque * mover.inverse_moment;
            mover.weight = greater(mover.weight, mover.pull.spin.abs() * mover.reach);
        } else if speed != Speed::default() || rigid.shake.is_some() {
            (mover.role, mover.solved_at) = (Role::Driven, end);
        }
        mover.set_motion(Motion { pose, speed, gain: mover.pull, clock: 0.0 }, end);
    }

    /// Gives a shaken body the next piece of its path, a parabola through three of its points. Returns when that ends.
    pub fn shake(&mut self, setting: &Setting, slot: usize, now: f64, end: f64) -> Option<f64> {
        let (centres, rigid) = (&setting.bodies.centres, &setting.bodies.rigid[slot]);
        let shake = rigid.shake?;
        let left = end - now;
        let length = left / (left / greater(shake.period / SHAKE_PIECES, end / SUBSTEPS[2])).ceil();
        let [start, middle, last] = [0.0, 0.5, 1.0].map(|share| rigid.shaken(setting.time + now + share * length));
        let mover = &mut self.movers[slot];
        let mut motion = mover.motion.at(now);
        motion.gain.linear = (start - 2.0 * middle + last) * (4.0 / (length * length));
        motion.speed.linear = centres.velocity[slot] + (last - start) / length - motion.gain.linear * (0.5 * length);
        mover.weight = shake.amplitude.length() * (TAU / shake.period) * (TAU / shake.period);
        (mover.solved_at, mover.is_guided) = (if length < left { now + length } else { end }, true);
        mover.set_motion(motion, now + length);
        Some(mover.solved_at)
    }

    /// Has a body that cannot be pushed follow a hand, without turning.
    pub fn lead(&mut self, setting: &Setting, slot: usize, grip: Grip, end: f64) {
        let mover = &mut self.movers[slot];
        let pose = mover.motion.pose;
        let held = pose.position + pose.turn.rotate(grip.point - setting.bodies.rigid[slot].centre);
        let speed = Speed { linear: (grip.target - held) * (EAGERNESS / setting.settings.dt), spin: 0.0 };
        (mover.role, mover.solved_at) = (Role::Driven, end);
        mover.set_motion(Motion { speed, ..Motion::still(pose) }, end);
    }

    /// Makes a driven mover of a wall or an edge that travels in this step.
    pub fn add_sweep(&mut self, setting: &Setting, &Sweep { who, from, to }: &Sweep, end: f64) {
        let (index, dt) = (self.add_scenery(setting, who, to), setting.settings.dt);
        let travel = match (from, to) {
            (Shape::Segment(a, b), Shape::Segment(c, d)) => {
                let turn = unturned(b - a, d - c);
                Speed { linear: c.midpoint(d) - a.midpoint(b), spin: libm::atan2(turn.y, turn.x) }
            }
            (Shape::HalfPlane { offset: before, .. }, Shape::HalfPlane { normal, offset }) => {
                Speed { linear: normal * (offset - before), spin: 0.0 }
            }
            _ => Speed::default(),
        };
        let mover = &mut self.movers[index as usize];
        let pose = mover.motion.pose.moved(travel * (setting.offset / dt - 1.0));
        (mover.role, mover.solved_at, mover.leash.arm) = (Role::Driven, end, mover.arm);
        mover.set_motion(Motion { speed: travel * (1.0 / dt), ..Motion::still(pose) }, end);
    }

    pub fn forget_ball(&mut self, slot: usize) -> Option<u32> {
        self.known_ball(slot).inspect(|_| self.of_balls[slot] = NONE)
    }

    /// The mover of a ball, if it has one.
    #[inline(always)]
    pub fn known_ball(&self, slot: usize) -> Option<u32> {
        self.of_balls.get(slot).copied().filter(|&mover| mover != NONE)
    }

    /// The mover that stands for `who`, which is made if need be. Nothing, for a wall or an edge that is not there.
    #[inline(always)]
    pub fn find(&mut self, setting: &Setting, who: Who) -> Option<u32> {
        if let Who::Body(slot) = who { Some(slot) } else { self.find_other(setting, who) }
    }

    #[inline(never)]
    fn find_other(&mut self, setting: &Setting, who: Who) -> Option<u32> {
        let (place, other) = match who {
            Who::Body(slot) => return Some(slot),
            Who::Ball(slot) => return Some(self.ball(setting, slot as usize)),
            Who::Wall(index) => (4 + index as usize, Other::wall(index as usize)),
            Who::Edge(side) => (side as usize, Other::edge(side as usize)),
        };
        match *self.of_scenery.get(place)? {
            NONE => setting.colliders.shape(other).map(|shape| self.add_scenery(setting, who, shape)),
            mover => Some(mover),
        }
    }

    pub fn ball(&mut self, setting: &Setting, slot: usize) -> u32 {
        self.known_ball(slot).unwrap_or_else(|| {
            let balls = &*setting.balls;
            let (radius, material) = (balls.radius[slot], balls.material[slot]);
            let (who, pose) = (Who::Ball(slot as u32), Pose::new(balls.position[slot], balls.angle[slot]));
            let piece = Piece::disc(radius, &mut self.corners);
            self.holding.coefficients.add(setting, who);
            self.quirks.add(setting, who);
            self.of_balls[slot] = self.movers.len() as u32;
            let mover = self.add_whole(who, pose, piece);
            take_material(mover, balls, slot, setting.settings.gravity);
            mover.inverse_moment = mover.inverse_mass / (material.inertia * radius * radius);
            mover.rolling_arm = material.rolling * radius;
            if balls.has_extras {
                (mover.layers, mover.pull.spin) =
                    (balls.extras(slot).layers, balls.torque(slot) * mover.inverse_moment);
                mover.weight = greater(mover.weight, mover.pull.spin.abs() * radius);
            }
            mover.role = if mover.is_pushable() { Role::Visitor } else { Role::Fixed };
            self.of_balls[slot]
        })
    }

    /// Makes a mover of a wall or an edge that has this shape.
    fn add_scenery(&mut self, setting: &Setting, who: Who, shape: Shape) -> u32 {
        let bounds = setting.settings.bounds;
        let (middle, piece) = match shape {
            Shape::Segment(from, to) if from != to => {
                let half = (to - from) * 0.5;
                (from + half, Piece::hull(&[-half, half], 0.0, &mut self.corners))
            }
            Shape::Segment(point, _) | Shape::Point(point) => {
                (point, Piece::hull(&[DVec2::ZERO], 0.0, &mut self.corners))
            }
            Shape::HalfPlane { normal, offset } => {
                let (min, max) = bounds.map_or_else(Default::default, |bounds| (bounds.min, bounds.max));
                let (across, corner) = (normal.perp(), Corner { point: DVec2::ZERO, normal: -normal });
                let piece = Piece::half_plane(corner, across.dot(max - min).abs(), &mut self.corners);
                (normal * offset + across * across.dot(min.midpoint(max)), piece)
            }
        };
        let (place, (restitution, friction)) = match who {
            Who::Wall(index) => {
                (4 + index, (setting.walls[index as usize].restitution, setting.walls[index as usize].friction))
            }
            Who::Edge(side) | Who::Ball(side) | Who::Body(side) => {
                (side, bounds.map_or((None, None), |bounds| (bounds.restitution, bounds.friction)))
            }
        };
        self.holding.coefficients.add(setting, who);
        self.quirks.add(setting, who);
        self.of_scenery[place as usize] = self.movers.len() as u32;
        // The other side always has a size, and a wall of no length has none.
        let mover =
            self.add_whole(who, Pose { position: middle, ..Pose::ORIGIN }, Piece { size: f64::INFINITY, ..piece });
        (mover.restitution, mover.friction) = (restitution.unwrap_or(1.0), friction.unwrap_or(f64::INFINITY));
        (mover.arm, mover.reach) = (piece.reach, piece.reach);
        self.of_scenery[place as usize]
    }

    /// Adds a mover of one piece.
    #[inline(always)]
    fn add_whole(&mut self, who: Who, pose: Pose, piece: Piece) -> &mut Mover {
        let (index, part) = (self.movers.len() as u32, self.parts.len() as u32);
        self.parts.push(Part { piece, mover: index });
        let mover = self.add_mover(who, pose);
        (mover.parts, mover.size) = (part..part + 1, lesser(piece.size, piece.reach));
        mover
    }

    /// Adds one that is fixed, has no parts yet, and leaves every coefficient to the other side.
    #[inline(never)]
    fn add_mover(&mut self, who: Who, pose: Pose) -> &mut Mover {
        let index = self.movers.len();
        self.movers.resize_with(index + 1, Mover::default);
        let mover = &mut self.movers[index];
        (mover.who, mover.size, mover.restitution, mover.friction) = (who, f64::INFINITY, 1.0, f64::INFINITY);
        mover.layers = [u32::from(matches!(who, Who::Ball(_))), 0];
        mover.reset(pose);
        mover.untie();
        mover
    }

    #[inline(always)]
    pub fn sides(&self, [a, b]: [u32; 2]) -> [&Mover; 2] {
        [&self.movers[a as usize], &self.movers[b as usize]]
    }
}
