//! The forces that a player applies: hands that carry things, a brush, and the keys of ships and motors.

use glam::DVec2;

use super::Span;
use crate::{
    balls::Balls,
    model::{MotorKeys, Settings},
    space::Period,
};

/// How many times harder to push a ball is while it is carried.
const GRIP: f64 = 30.0;
/// The rate at which a carried ball closes on the hand, per step.
const EAGERNESS: f64 = 0.7;
/// A hand at rest pulls as if it were at most this many radii away, so a ball that is stuck crushes nothing.
const REACH: f64 = 3.0;
/// A hand reaches further by as much as it has moved in about this many steps, so that a free ball keeps up.
const MEMORY: f64 = 6.0;
/// The share of a brush's radius within which its pull eases off, so that balls gather there calmly.
const BRUSH_CORE: f64 = 0.2;

/// A round patch that attracts or repels every ball in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brush {
    /// Its middle.
    pub center: DVec2,
    /// The distance at which it has faded to nothing.
    pub radius: f64,
    /// The acceleration near its middle: positive attracts, negative repels.
    pub strength: f64,
}

impl Brush {
    /// A brush of this size and strength.
    pub fn new(center: DVec2, radius: f64, strength: f64) -> Self {
        Self { center, radius, strength }
    }
}

#[derive(Clone, Copy, Debug)]
struct Hand {
    ball: u32,
    target: DVec2,
    /// How far it has moved of late.
    travel: f64,
    /// Whether the ball is pinned when nobody carries it.
    pinned: bool,
}

/// A hand on a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    /// By id. It may have left since.
    pub body: u32,
    /// In the body's own frame.
    pub point: DVec2,
    pub target: DVec2,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    hands: Vec<Hand>,
    pub grips: Vec<Grip>,
    /// How far the left, right, up and down keys are pressed.
    arrows: [f64; 4],
    pub brush: Option<Brush>,
    turn: f64,
    thrust: f64,
}

impl Controls {
    pub fn open(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        let period = Period::of(settings.bounds.as_ref());
        if let Some(brush) = self.brush {
            brush.sweep(balls, period);
        }
        if self.turn != 0.0 || self.thrust != 0.0 {
            self.drive_ships(balls, span);
        }
        self.hands.retain_mut(|hand| {
            balls.slot(hand.ball).inspect(|&slot| hand.pull(balls, slot, period, settings.dt, span)).is_some()
        });
    }

    /// Takes hold of the ball in `slot`, or moves the hand that holds it.
    pub fn carry(&mut self, balls: &mut Balls, slot: usize, target: DVec2) {
        let ball = balls.id[slot];
        if let Some(hand) = self.hands.iter_mut().find(|hand| hand.ball == ball) {
            hand.travel += hand.target.distance(target);
            hand.target = target;
        } else {
            let travel = balls.position[slot].distance(target);
            self.hands.push(Hand { ball, target, travel, pinned: balls.is_pinned(slot) });
            balls.inverse_mass[slot] = 1.0 / (GRIP * balls.mass[slot]);
            balls.revision += 1;
        }
    }

    /// Lets go of the ball in `slot` if it is carried, and returns where the hand was.
    pub fn release(&mut self, balls: &mut Balls, slot: usize, velocity: DVec2) -> Option<DVec2> {
        let hand = self.hands.remove(self.hands.iter().position(|hand| hand.ball == balls.id[slot])?);
        if hand.pinned {
            (balls.inverse_mass[slot], balls.velocity[slot], balls.spin[slot]) = (0.0, DVec2::ZERO, 0.0);
        } else {
            (balls.inverse_mass[slot], balls.velocity[slot]) = (1.0 / balls.mass[slot], velocity);
        }
        balls.revision += 1;
        Some(hand.target)
    }

    /// The ids of the balls that hands have taken hold of. One may have left since.
    pub fn carried(&self) -> impl Iterator<Item = u32> {
        self.hands.iter().map(|hand| hand.ball)
    }

    /// Whether the ball with this id is carried now, and pinned otherwise.
    pub fn carries_pinned(&self, ball: u32) -> bool {
        self.hands.iter().any(|hand| hand.ball == ball && hand.pinned)
    }

    /// Adds the brush's pull on the centres of bodies.
    pub fn brush_centres(&self, centres: &mut Balls, settings: &Settings) {
        if let Some(brush) = self.brush {
            brush.sweep(centres, Period::of(settings.bounds.as_ref()));
        }
    }

    /// What the speed of a motor with these keys is multiplied by.
    pub fn throttle(&self, keys: Option<MotorKeys>) -> f64 {
        let ([left, right, up, down], flip) = (self.arrows, |key: f64| if key > 0.0 { key } else { -1.0 });
        match keys {
            None => 1.0,
            Some(MotorKeys::Horizontal) => right - left,
            Some(MotorKeys::Vertical) => up - down,
            Some(MotorKeys::Left) => flip(left),
            Some(MotorKeys::Right) => flip(right),
            Some(MotorKeys::Up) => flip(up),
            Some(MotorKeys::Down) => flip(down),
        }
    }

    /// Holds the left, right, up and down keys so far. Returns whether that is a change.
    pub fn steer(&mut self, balls: &mut Balls, arrows: [f64; 4]) -> bool {
        let (turn, thrust) = (arrows[0] - arrows[1], arrows[2] - arrows[3]);
        if turn == 0.0 && self.turn != 0.0 {
            for slot in 0..balls.len() {
                if balls.steering(slot).is_some() {
                    balls.spin[slot] = 0.0;
                }
            }
        }
        (self.turn, self.thrust) = (turn, thrust);
        std::mem::replace(&mut self.arrows, arrows) != arrows
    }

    /// Whether they may act on a ball that no hand holds.
    pub fn act_at_large(&self) -> bool {
        self.brush.is_some() || self.turn != 0.0 || self.thrust != 0.0
    }

    fn drive_ships(&self, balls: &mut Balls, span: Span) {
        for slot in 0..balls.len() {
            let Some(steering) = balls.steering(slot).filter(|_| !balls.is_pinned(slot)) else { continue };
            if self.turn != 0.0 {
                balls.spin[slot] = self.turn * steering.turn;
            }
            let (sin, cos) = libm::sincos(balls.angle[slot] + balls.spin[slot] * (0.5 * span.duration));
            balls.acceleration[slot] += DVec2::new(cos, sin) * (self.thrust * steering.thrust);
        }
    }
}

impl Brush {
    fn sweep(self, balls: &mut Balls, period: Period) {
        for (position, acceleration) in balls.position.iter().zip(balls.acceleration.spread()) {
            let offset = period.shortest(self.center - *position) / self.radius;
            let square = offset.length_squared();
            if square < 1.0 {
                *acceleration += offset * (self.strength * (1.0 - square) / square.sqrt().max(BRUSH_CORE));
            }
        }
    }
}

impl Hand {
    /// A critically damped spring, in place of the ball's weight. The gains put both poles of the stepped motion at
    /// e^(−ωh), so it neither rings nor overshoots at any substep h.
    fn pull(&mut self, balls: &mut Balls, slot: usize, period: Period, dt: f64, span: Span) {
        let offset = period.shortest(self.target - balls.position[slot]);
        let offset = offset.clamp_length_max(REACH * balls.radius[slot] + self.travel);
        self.travel *= 1.0 - span.duration / (MEMORY * dt);
        let closed = -libm::expm1(-EAGERNESS * span.duration / dt);
        let kept = 1.0 - closed;
        let gain = closed * closed / (kept + (kept * kept + closed * closed).sqrt());
        // Damping through the acceleration would go on pushing the same way after a bounce, and pump the ball up.
        balls.velocity[slot] *= kept - closed + gain;
        balls.acceleration[slot] = offset * (2.0 * gain / (span.duration * span.duration));
        // A merger may have changed the mass.
        balls.inverse_mass[slot] = 1.0 / (GRIP * balls.mass[slot]);
    }
}
