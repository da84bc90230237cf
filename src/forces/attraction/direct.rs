//! The pull of every pair, summed in `f64`: for small worlds, and the measure of the tree.

use glam::DVec2;

use super::Body;
use crate::{balls::Balls, scene::Attraction};

/// `1/R³`, for `R² = |offset|² + softening²`; zero for two masses on one point with no softening.
#[inline(always)]
fn inverse_cube(offset: DVec2, softening_squared: f64) -> f64 {
    let squared = offset.length_squared() + softening_squared;
    let cubed = squared * squared.sqrt();
    if cubed >= f64::MIN_POSITIVE { 1.0 / cubed } else { 0.0 }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Direct {
    /// Each with its pull so far, over `G`.
    bodies: Vec<(Body, DVec2)>,
}

impl Direct {
    /// Sets `balls.pull`.
    pub fn pull(&mut self, balls: &mut Balls, law: Attraction) {
        self.bodies.clear();
        self.bodies.extend(Body::all(balls).map(|body| (body, DVec2::ZERO)));
        let mut rest = &mut self.bodies[..];
        while let Some((&mut (body, mut pull), later)) = rest.split_first_mut() {
            for (other, other_pull) in later.iter_mut() {
                let offset = other.position - body.position;
                let field = offset * inverse_cube(offset, law.softening * law.softening);
                pull += field * other.mass;
                *other_pull -= field * body.mass;
            }
            balls.pull[body.slot as usize] = pull * law.g;
            rest = later;
        }
    }
}

pub(super) fn potential(balls: &Balls, law: Attraction) -> f64 {
    let bodies: Vec<Body> = Body::all(balls).collect();
    let mut potential = 0.0;
    for (index, body) in bodies.iter().enumerate() {
        let mut depth = 0.0;
        for other in &bodies[..index] {
            let squared = other.position.distance_squared(body.position) + law.softening * law.softening;
            if squared > 0.0 {
                depth += other.mass / squared.sqrt();
            }
        }
        potential -= law.g * body.mass * depth;
    }
    potential
}
