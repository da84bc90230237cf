//! The tree against the direct sum.

use std::f64::consts::TAU;

use glam::DVec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use super::{Body, direct, law::Law, tree::Tree};
use crate::space::Period;

const COUNT: usize = 3000;

struct Draw(Pcg32);

impl Draw {
    fn new() -> Self {
        Self(Pcg32::seed_from_u64(1))
    }

    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn in_square(&mut self) -> DVec2 {
        DVec2::new(self.fraction(), self.fraction())
    }

    /// From a Kuzmin disc of scale length 1.
    fn in_disc(&mut self) -> DVec2 {
        let (sin, cos) = libm::sincos(TAU * self.fraction());
        let outside = 1.0 - 0.9 * self.fraction();
        DVec2::new(cos, sin) * (1.0 / (outside * outside) - 1.0).sqrt()
    }
}

fn disc() -> Vec<(DVec2, f64)> {
    let mut draw = Draw::new();
    (0..COUNT).map(|_| (draw.in_disc(), 1.0)).collect()
}

#[track_caller]
fn assert_matches_direct_sum(bodies: &[(DVec2, f64)], softening: f64) {
    assert_matches_under(Law { g: 2.0, softening, ..Law::default() }, bodies);
}

#[track_caller]
fn assert_matches_under(law: Law, bodies: &[(DVec2, f64)]) {
    let bodies: Vec<_> =
        bodies.iter().zip(0..).map(|(&(position, mass), index)| Body { position, mass, index }).collect();
    let mut exact = vec![DVec2::ZERO; bodies.len()];
    let (mut tree, mut pull) = (Tree::default(), exact.clone());
    direct::add_pulls(&bodies, bodies.len(), law, &mut exact);
    tree.pull(&bodies, &[], law, &mut pull);

    let errors =
        pull.iter().zip(&exact).map(|(&got, &want)| (got - want).abs().max_element() / want.abs().max_element());
    let error = (errors.map(|error| error * error).sum::<f64>() / bodies.len() as f64).sqrt();
    let forces = || pull.iter().zip(&bodies).map(|(&pull, body)| pull * body.mass);
    let net_force = forces().sum::<DVec2>().length() / forces().map(DVec2::length).sum::<f64>();
    let energy_error = tree.potential(&bodies, law) / direct::potential(&bodies, bodies.len(), law) - 1.0;
    println!("errors: pull {error:.1e}, net force {net_force:.0e}, energy {energy_error:.0e}");
    assert!(error < 0.01, "rms error {error}");
    assert!(net_force < 1e-13, "net force {net_force}");
    assert!(energy_error.abs() < 1e-3, "error in energy {energy_error}");
}

#[test]
fn tree_matches_on_a_disc_with_any_softening() {
    for softening in [0.0, 0.05, 1.0, 100.0] {
        assert_matches_direct_sum(&disc(), softening);
    }
}

#[test]
fn tree_matches_on_an_even_sheet() {
    let mut draw = Draw::new();
    let place = |index: usize| DVec2::new((index % 60) as f64, (index / 60) as f64);
    let bodies: Vec<_> = (0..COUNT).map(|index| (place(index) + draw.in_square() * 0.1, 1.0)).collect();
    assert_matches_direct_sum(&bodies, 0.0);
    assert_matches_direct_sum(&bodies, 3.0);
}

#[test]
fn tree_matches_on_a_ring_and_on_a_line() {
    let mut draw = Draw::new();
    let ring: Vec<_> = (0..COUNT).map(|_| (draw.in_disc().normalize(), 1.0)).collect();
    assert_matches_direct_sum(&ring, 0.01);
    let line: Vec<_> = (0..COUNT).map(|_| (draw.in_square() * DVec2::X, 1.0)).collect();
    assert_matches_direct_sum(&line, 0.0);
}

#[test]
fn tree_matches_where_softened_pulls_all_but_cancel() {
    let mut draw = Draw::new();
    let band: Vec<_> = (0..COUNT).map(|_| (draw.in_disc().normalize() * (1.0 + 0.1 * draw.fraction()), 1.0)).collect();
    let strip: Vec<_> = (0..COUNT).map(|_| (draw.in_square() * DVec2::new(3.0, 0.015), 1.0)).collect();
    let square: Vec<_> = (0..5 * COUNT).map(|_| (draw.in_square(), 1.0)).collect();
    for softening in [0.004, 0.02, 0.06, 0.15] {
        [&band, &strip, &square].into_iter().for_each(|bodies| assert_matches_direct_sum(bodies, softening));
    }
}

#[test]
fn tree_matches_on_clumps_of_many_sizes() {
    let mut draw = Draw::new();
    let clumps: Vec<_> = (0..12).map(|_| (draw.in_square(), libm::exp10(-1.0 - 6.0 * draw.fraction()))).collect();
    let bodies: Vec<_> = (clumps.iter().cycle().take(COUNT))
        .map(|&(centre, size)| (centre + draw.in_disc() * size, libm::exp10(3.0 * draw.fraction())))
        .collect();
    assert_matches_direct_sum(&bodies, 0.0);
    assert_matches_direct_sum(&bodies, 1e-3);
}

#[test]
fn tree_matches_around_a_dominant_mass() {
    for (position, mass) in
        [(DVec2::ZERO, 1e4), (DVec2::ZERO, 1e7), (DVec2::new(3.0, 1.0), 1e6), (DVec2::X * 30.0, 1e25)]
    {
        let mut bodies = disc();
        bodies.push((position, mass));
        assert_matches_direct_sum(&bodies, 0.0);
    }
}

#[test]
fn tree_matches_with_a_far_stray() {
    for distance in [1e3, 1e9, 1e15] {
        let mut bodies = disc();
        bodies.push((DVec2::new(distance, -distance), 1.0));
        assert_matches_direct_sum(&bodies, 0.0);
    }
}

#[test]
fn tree_matches_with_bodies_on_the_same_point() {
    let mut bodies = disc();
    bodies.extend_from_within(..100);
    bodies.extend([(DVec2::new(0.5, 0.25), 1.0); 1000]);
    assert_matches_direct_sum(&bodies, 0.0);
    assert_matches_direct_sum(&bodies, 0.01);
}

#[test]
fn tree_matches_in_any_units() {
    for (length, mass, origin) in [(1e20, 1e35, 0.0), (1e-15, 1e-27, 0.0), (1.0, 1.0, 1e9)] {
        let bodies: Vec<_> = disc().iter().map(|&(position, _)| (position * length + origin, mass)).collect();
        assert_matches_direct_sum(&bodies, 0.05 * length);
    }
}

#[test]
fn tree_matches_where_one_axis_or_both_wrap() {
    let mut draw = Draw::new();
    let sheet: Vec<_> = (0..COUNT).map(|_| (draw.in_square(), 1.0)).collect();
    let on_the_corner: Vec<_> = disc().iter().map(|&(position, mass)| ((position / 30.0).fract_gl(), mass)).collect();
    for period in [DVec2::X, DVec2::Y, DVec2::ONE] {
        for softening in [0.0, 0.03] {
            let law = Law { g: 2.0, softening, period: Period(period), middle: DVec2::splat(0.5) };
            assert_matches_under(law, &sheet);
            assert_matches_under(law, &on_the_corner);
        }
    }
}
