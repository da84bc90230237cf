//! A rope runs round the rim of a disc that two of its fixed points lie on, rather than straight across it.

use glam::DVec2;

use crate::world::World;

/// A point is on a rim if it is within this share of the radius of it.
const ON_RIM: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wrap {
    pub center: DVec2,
    pub radius: f64,
    /// The directions of its start, its middle and its end, counter-clockwise.
    pub ways: [DVec2; 3],
    /// Whether the rope runs the other way.
    #[cfg_attr(not(feature = "sandbox"), expect(dead_code, reason = "only the editor traces a rope"))]
    pub is_clockwise: bool,
}

/// How the leg from `over[leg]` to the next fixed point lies on a disc, if it does. The rope begins at `start`.
pub(crate) fn wrap(world: &World, start: DVec2, over: &[DVec2], leg: usize) -> Option<Wrap> {
    let (from, to) = (*over.get(leg)?, *over.get(leg + 1)?);
    let discs = [&world.bodies.centres, &world.balls].into_iter().flat_map(|all| all.position.iter().zip(&all.radius));
    let mut holding = discs.filter(|&(center, &radius)| {
        [from, to].into_iter().all(|point| (center.distance(point) - radius).abs() <= ON_RIM * radius)
    });
    let (&center, &radius) = holding.next()?;
    let before = leg.checked_sub(1).map_or(start, |leg| over[leg]);
    let is_clockwise = (from - before).perp_dot(center - from) < 0.0;
    let [first, last] = if is_clockwise { [to, from] } else { [from, to] }.map(|point| (point - center) / radius);
    Some(Wrap { center, radius, ways: [first, (first - last).perp().try_normalize()?, last], is_clockwise })
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::kit::world;

    #[test]
    fn a_rope_that_comes_from_below_goes_over_the_top_from_either_side_and_straight_where_there_is_no_disc() {
        let world = world(r#""bodies": [{"position": [0, 0], "shapes": [{"circle": 2}]}]"#);
        for x in [-2.0, 2.0] {
            let over = [dvec2(x, 0.0), dvec2(-x, 0.0), dvec2(-x, -9.0)];
            assert_eq!(wrap(&world, dvec2(x, -5.0), &over, 0).unwrap().ways, [DVec2::X, DVec2::Y, DVec2::NEG_X]);
            assert!(wrap(&world, dvec2(x, -5.0), &over, 1).is_none());
        }
    }
}
