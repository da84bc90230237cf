//! The step criterion: how fast the pulls change, and how soon a ball may touch something.

use crate::tuning::attraction::{COARSE_FALL, FORESIGHT, SKIN, VERLET_FALL, VERLET_PASS};
use glam::DVec2;

use crate::{
    balls::Balls,
    math::greater,
    scene::{Attraction, Collisions, EdgeMode, Settings, Wall},
    space::Period,
};

/// The shortest times in which any pair would close its distance: from rest, and at its present speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timescales {
    fall: f64,
    pass: f64,
}

impl Timescales {
    pub fn of(balls: &Balls, law: Attraction, collisions: Collisions) -> Self {
        let solidity = if collisions == Collisions::None { 0.0 } else { 1.0 };
        let (mut fall, mut pass) = (0.0, 0.0);
        for a in 0..balls.len() {
            for b in 0..a {
                // Balls that overlap are parted by the solver, and fall no faster than those that touch.
                let touching = (balls.radius[a] + balls.radius[b]) * solidity;
                let squared = greater(balls.position[a].distance_squared(balls.position[b]), touching * touching)
                    + law.softening * law.softening;
                if squared > 0.0 {
                    let felt = |source: usize, by: usize| if balls.is_pinned(by) { 0.0 } else { balls.mass[source] };
                    let inverse = 1.0 / squared;
                    fall = greater(fall, (felt(a, b) + felt(b, a)) * inverse * inverse.sqrt());
                    pass = greater(pass, balls.velocity[a].distance_squared(balls.velocity[b]) * inverse);
                }
            }
        }
        Self { fall: 1.0 / (fall * law.g.abs()).sqrt(), pass: 1.0 / pass.sqrt() }
    }

    /// The longest substep in which Verlet is accurate.
    pub fn verlet_span(self) -> f64 {
        (VERLET_FALL * self.fall).min(VERLET_PASS * self.pass)
    }

    /// The longest in which it is fair.
    pub fn coarse_span(self) -> f64 {
        (COARSE_FALL * self.fall).min(FORESIGHT * self.pass)
    }

    /// How far ahead the present pulls bound the future ones.
    pub fn foresight(self) -> f64 {
        FORESIGHT * self.fall.min(self.pass)
    }

    /// Whether a Verlet substep this long would miss a fall altogether.
    pub fn outruns(self, span: f64) -> bool {
        span > self.fall
    }
}

/// Whether the scene has anything that a ball could hit.
pub(super) fn has_obstacles(settings: &Settings, walls: &[Wall]) -> bool {
    settings.collisions != Collisions::None || !walls.is_empty() || solid_edges(settings).next().is_some()
}

/// The edges that bounce, each as a point on it and its inward normal.
fn solid_edges(settings: &Settings) -> impl Iterator<Item = (DVec2, DVec2)> {
    let edges = settings.bounds.iter().flat_map(|bounds| {
        [
            (bounds.edges.left, bounds.min, DVec2::X),
            (bounds.edges.right, bounds.max, DVec2::NEG_X),
            (bounds.edges.bottom, bounds.min, DVec2::Y),
            (bounds.edges.top, bounds.max, DVec2::NEG_Y),
        ]
    });
    edges.filter(|&(mode, ..)| mode == EdgeMode::Bounce).map(|(_, point, normal)| (point, normal))
}

/// Finds for how long no ball can touch anything. Both its true path and the parabola that stands for it stay clear.
#[derive(Clone, Debug, Default)]
pub(super) struct Clearance {
    /// The most that attraction can accelerate each ball within the foresight.
    strongest_pull: Vec<f64>,
}

impl Clearance {
    /// The answer holds up to [`Timescales::foresight`].
    pub fn clear_time(&mut self, balls: &Balls, settings: &Settings, walls: &[Wall], law: Attraction) -> f64 {
        self.bound_pulls(balls, law);
        let period = Period::of(settings.bounds.as_ref());
        let push = |slot| if balls.is_pinned(slot) { DVec2::ZERO } else { settings.gravity };
        let mut clear = f64::INFINITY;
        // `away` points from the obstacle to the ball, which has this velocity and at most this acceleration.
        let mut keep_off = |away: DVec2, reach: f64, velocity: DVec2, acceleration: f64| {
            let away = period.shortest(away);
            let distance = away.length();
            // Where edges wrap, moving away from one image is moving towards another.
            let approach = if period.wraps() { velocity.length() } else { -velocity.dot(away) / distance };
            clear = clear.min(time_to_close(distance - reach * (1.0 + SKIN), approach, acceleration));
        };
        let mut clear_of_edges = f64::INFINITY;
        for a in (0..balls.len()).filter(|&a| !balls.is_pinned(a)) {
            let (position, velocity, radius) = (balls.position[a], balls.velocity[a], balls.radius[a]);
            let acceleration = self.strongest_pull[a] + push(a).length();
            for (point, normal) in solid_edges(settings) {
                let gap = (position - point).dot(normal) - radius * (1.0 + SKIN);
                clear_of_edges = clear_of_edges.min(time_to_close(gap, -velocity.dot(normal), acceleration));
            }
            for wall in walls {
                let along = wall.to - wall.from;
                let offset = period.shortest(position - wall.from.midpoint(wall.to));
                let part = (offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(-0.5, 0.5);
                keep_off(offset - along * part, radius, velocity, acceleration);
            }
            if settings.collisions != Collisions::None {
                for b in (0..balls.len()).filter(|&b| b < a || balls.is_pinned(b)) {
                    let acceleration = self.strongest_pull[a] + self.strongest_pull[b] + push(a).distance(push(b));
                    let (away, reach) = (position - balls.position[b], radius + balls.radius[b]);
                    keep_off(away, reach, velocity - balls.velocity[b], acceleration);
                }
            }
        }
        clear.min(clear_of_edges)
    }

    /// Twice the sum of the pulls' sizes, taken by id so that the order of the slots does not matter.
    fn bound_pulls(&mut self, balls: &Balls, law: Attraction) {
        self.strongest_pull.clear();
        self.strongest_pull.extend((0..balls.len()).map(|slot| {
            let pulls = balls.slots_by_id().filter(|&other| other != slot).map(|other| {
                let squared = balls.position[slot].distance_squared(balls.position[other]);
                if squared > 0.0 { balls.mass[other] / (squared + law.softening * law.softening) } else { 0.0 }
            });
            if balls.is_pinned(slot) { 0.0 } else { 2.0 * law.g.abs() * pulls.sum::<f64>() }
        }));
    }
}

/// When `approach·t + acceleration·t²/2` first reaches `gap`.
fn time_to_close(gap: f64, approach: f64, acceleration: f64) -> f64 {
    if gap <= 0.0 {
        return 0.0;
    }
    2.0 * gap / greater(approach + (approach * approach + 2.0 * acceleration * gap).sqrt(), 0.0)
}
