//! How soon a ball on a parabola may touch something, by conservative advancement.

use glam::DVec2;

use crate::{
    forces::Surroundings,
    math::{clamp, greater, lesser},
    model::{Collisions, EdgeMode, Settings},
    space::Period,
    tuning::attraction::{MOST_ADVANCES, MOST_DETOURS, SKIN},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parabola {
    pub position: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
    /// Of the ball that follows it.
    pub radius: f64,
}

impl Parabola {
    /// A path with the same ends, `duration` apart, that is bowed aside if this one would touch the `obstacle`.
    pub fn around(self, obstacle: &Self, period: Period, duration: f64) -> Self {
        let across = (self.velocity - obstacle.velocity).perp().normalize_or_zero();
        let side = across.dot(period.shortest(self.position - obstacle.position)).signum();
        // A swerve of `v` moves the middle of the path by `v·duration/4`.
        let least = across * (side * 4.0 * (self.radius + obstacle.radius) / duration);
        let mut swerve = DVec2::ZERO;
        for _ in 0..MOST_DETOURS {
            let acceleration = self.acceleration - swerve * (2.0 / duration);
            let path = Self { velocity: self.velocity + swerve, acceleration, ..self };
            if path.clear_of(obstacle, period, duration) >= duration {
                return path;
            }
            swerve = 2.0 * swerve + least;
        }
        self
    }
}

/// Each answer is a time before which the ball touches nothing: infinite if that is beyond `horizon`.
impl Parabola {
    pub fn clear_of(&self, other: &Self, period: Period, horizon: f64) -> f64 {
        let relative = Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
            radius: self.radius + other.radius,
        };
        relative.clear_of_segment(DVec2::ZERO, DVec2::ZERO, period, horizon)
    }

    /// Of the walls, and of the edges that bounce.
    pub fn clear_of_walls(&self, surroundings: Surroundings, period: Period, horizon: f64) -> f64 {
        let mut clear = f64::INFINITY;
        for (point, normal) in solid_edges(surroundings.settings) {
            let gap = (self.position - point).dot(normal) - self.radius * (1.0 + SKIN);
            let push = greater(-self.acceleration.dot(normal), 0.0);
            clear = lesser(clear, time_to_close(gap, -self.velocity.dot(normal), push));
        }
        for wall in surroundings.walls {
            let (middle, along) = (wall.from.midpoint(wall.to), wall.to - wall.from);
            clear = lesser(clear, self.clear_of_segment(middle, along, period, horizon));
        }
        if clear < horizon { clear } else { f64::INFINITY }
    }

    #[inline(never)]
    fn clear_of_segment(&self, middle: DVec2, along: DVec2, period: Period, horizon: f64) -> f64 {
        let (mut time, push) = (0.0, self.acceleration.length());
        for _ in 0..MOST_ADVANCES {
            let velocity = self.velocity + self.acceleration * time;
            let offset = period.shortest(self.position - middle + self.velocity.midpoint(velocity) * time);
            let part = offset.dot(along) / (along.length_squared() + f64::MIN_POSITIVE);
            let away = offset - along * clamp(part, -0.5, 0.5);
            let distance = away.length();
            // Where edges wrap, moving away from one image is moving towards another.
            let approach = if period.wraps() { velocity.length() } else { -velocity.dot(away) / distance };
            let advance = time_to_close(distance - self.radius * (1.0 + SKIN), approach, push);
            time += advance;
            if time >= horizon {
                return f64::INFINITY;
            }
            if advance <= SKIN * time {
                break;
            }
        }
        time
    }
}

/// Whether the scene has anything that a ball could hit.
pub(super) fn has_obstacles(Surroundings { settings, walls, .. }: Surroundings) -> bool {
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

/// When `approach·t + acceleration·t²/2` first reaches `gap`.
fn time_to_close(gap: f64, approach: f64, acceleration: f64) -> f64 {
    if gap <= 0.0 {
        return 0.0;
    }
    let speeds = approach + (approach * approach + 2.0 * acceleration * gap).sqrt();
    if speeds > 0.0 { 2.0 * gap / speeds } else { f64::INFINITY }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SUN: Parabola =
        Parabola { position: DVec2::ZERO, velocity: DVec2::ZERO, acceleration: DVec2::ZERO, radius: 1.0 };

    #[test]
    fn falling_ball_is_clear_until_it_lands() {
        let ball = Parabola { position: DVec2::Y * 4.0, acceleration: DVec2::NEG_Y, ..SUN };
        let time = ball.clear_of(&SUN, Period::default(), 3.0);
        assert!(time < 2.0 && time > 2.0 * (1.0 - SKIN), "{time}");
        assert_eq!(ball.clear_of(&SUN, Period::default(), 1.9), f64::INFINITY);
    }

    #[test]
    fn ball_that_leaves_meets_the_next_image() {
        let ball = Parabola { position: DVec2::X * 3.0, velocity: DVec2::X, ..SUN };
        assert!((ball.clear_of(&SUN, Period(DVec2::splat(10.0)), 20.0) - 5.0).abs() < 1e-3);
    }

    #[test]
    fn detour_keeps_its_ends_and_misses_the_obstacle() {
        let chord = Parabola { position: DVec2::NEG_X * 1.2, velocity: DVec2::X * 2.0, radius: 0.1, ..SUN };
        let Parabola { position, velocity, acceleration, .. } = chord.around(&SUN, Period::default(), 2.0);
        let at = |time: f64| position + (velocity + 0.5 * acceleration * time) * time;
        assert!(at(2.0).distance(DVec2::X * 2.8) < 1e-14);
        assert!((0..200).all(|index| at(f64::from(index) / 100.0).length() > 1.1));
    }
}
