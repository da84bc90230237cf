use super::*;

const DT: f64 = 1.0 / 60.0;

/// Of like balls of radius 0.25 under Earth's gravity.
fn pile(size: u32) -> Island {
    let fall = f64::from(size) * 9.81 / 0.25;
    Island { size, contacts: 2 * size, fall, lightest: 1.0, heaviest: 1.0, ..Island::EMPTY }
}

#[test]
fn a_large_pile_gets_the_substeps_that_its_fall_needs_and_the_fewest_iterations() {
    let [small, large] = [10, 10_000].map(|size| pile(size).pace(DT, DT));
    assert_eq!((small.substeps, large.substeps), (5, 4));
    assert!(small.iterations > large.iterations);
}

#[test]
fn unlike_masses_get_more_iterations() {
    assert!(Island { heaviest: 1e-3, ..pile(10) }.pace(DT, DT).iterations > pile(10).pace(DT, DT).iterations);
}

#[test]
fn links_get_the_substeps_that_they_need_however_many_they_are() {
    let mesh = Island { link_work: 1e6, link_rate: 1e5, least_rate: 9.0 / DT, ..pile(100) };
    assert_eq!(mesh.pace(DT, DT).substeps, 10);
    assert_eq!(mesh.pace(0.5 * DT, DT).substeps, 5);
}
