//! Turns, as unit vectors.

use std::f64::consts::FRAC_2_PI;

use glam::DVec2;
use wide::f64x2;

use crate::math::nearest;

/// A quarter turn in two parts, the first so short that its multiples are exact (Cody and Waite, 1980).
const QUARTER: [f64; 2] = [1.570_796_326_734_125_6, 6.077_100_506_506_192e-11];
const MOST_QUARTERS: f64 = 1e6;
/// Taylor's series of the cosine, and of the sine over its angle, in powers of the square from the highest down.
const SERIES: [[f64; 2]; 9] = {
    let (mut series, mut power) = ([[1.0; 2]; 9], 1);
    while power < 9 {
        let (order, sine) = (2.0 * power as f64, series[9 - power][1]);
        series[8 - power] = [-sine / order, -sine / (order * (order + 1.0))];
        power += 1;
    }
    series
};

/// The unit vector at `angle` from the x axis. `DVec2::rotate` turns by it.
///
/// Every body needs this in every step. `libm` takes four times as long, in branches that cannot be foreseen.
#[inline(never)]
pub(crate) fn heading(angle: f64) -> DVec2 {
    let quarters = (angle * FRAC_2_PI).round_ties_even();
    if quarters.abs() > MOST_QUARTERS {
        let (sin, cos) = libm::sincos(angle);
        return DVec2::new(cos, sin);
    }
    let rest = angle - quarters * QUARTER[0] - quarters * QUARTER[1];
    // By Estrin's scheme, whose products do not wait for each other.
    let (square, term) = (f64x2::splat(rest * rest), |index: usize| f64x2::from(SERIES[index]));
    let (fourth, two) = (square * square, |index: usize| term(index) * square + term(index + 1));
    let higher = (two(0) * fourth + two(2)) * (fourth * fourth) + (two(4) * fourth + two(6));
    let [cos, sin] = (higher * square + term(8)).to_array();
    const AXES: &[DVec2; 4] = &[DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    AXES[nearest(quarters) as usize % 4].rotate(DVec2::new(cos, sin * rest))
}

/// Undoes a turn by the unit vector `turn`.
#[inline(always)]
pub(crate) fn unturned(turn: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(turn.dot(vector), turn.perp_dot(vector))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_right_to_rounding_at_any_angle() {
        for angle in (-4000..4000).flat_map(|step| [1e-9, 1.3e-3, 0.7, 391.0, 1e9].map(|scale| scale * f64::from(step)))
        {
            let (sin, cos) = libm::sincos(angle);
            assert!(heading(angle).distance(DVec2::new(cos, sin)) < 4e-16, "{angle}");
        }
    }
}
