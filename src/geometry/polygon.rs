//! From the corners that someone has given to convex pieces.

use glam::DVec2;

use crate::model::SceneError;

/// Three corners whose turn has a smaller sine than this lie in a line.
const STRAIGHT: f64 = 1e-12;
/// Testing two pieces costs the product of their corners, so a piece with more is halved.
pub(crate) const MOST_CORNERS: usize = 12;

/// Positive for a left turn at `b`, and zero for none.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let (before, after) = (b - a, c - b);
    let cross = before.perp_dot(after);
    if cross.abs() > STRAIGHT * before.length() * after.length() { cross.signum() } else { 0.0 }
}

/// Whether two segments share a point.
fn meet([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let boxes_overlap = (a.min(b).cmple(c.max(d)) & c.min(d).cmple(a.max(b))).all();
    boxes_overlap && turn(a, b, c) * turn(a, b, d) <= 0.0 && turn(c, d, a) * turn(c, d, b) <= 0.0
}

/// The corner at `index`, with the one before and the one after.
fn around(corners: &[DVec2], index: usize) -> [DVec2; 3] {
    [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()])
}

/// The polygon counter-clockwise, without corners that repeat or lie on a straight side.
pub(super) fn tidied(given: &[DVec2]) -> Result<Vec<DVec2>, SceneError> {
    let refuse = |problem: String| Err(SceneError::new("polygon", problem));
    let places: Vec<usize> = (0..given.len()).filter(|&index| given[index] != around(given, index)[2]).collect();
    let distinct: Vec<DVec2> = places.iter().map(|&index| given[index]).collect();
    let (mut corners, mut twice_area) = (Vec::new(), 0.0);
    for index in 0..distinct.len() {
        let [before, corner, after] = around(&distinct, index);
        twice_area += (corner - distinct[0]).perp_dot(after - distinct[0]);
        if turn(before, corner, after) != 0.0 {
            corners.push(corner);
        }
    }
    if corners.len() < 3 {
        return refuse("needs three corners that are not in a line".into());
    }
    for first in 0..distinct.len() {
        let [_, a, b] = around(&distinct, first);
        for second in first + 2..distinct.len() - usize::from(first == 0) {
            let [_, c, d] = around(&distinct, second);
            if meet([a, b], [c, d]) {
                let (first, second) = (places[first], places[second]);
                return refuse(format!("crosses itself: the sides that start at corners {first} and {second} meet"));
            }
        }
    }
    if twice_area < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

/// Cuts a tidied polygon along diagonals, and visits each convex piece.
pub(super) fn split(polygon: Vec<DVec2>, mut visit: impl FnMut(&[DVec2])) {
    let mut waiting = vec![polygon];
    while let Some(mut corners) = waiting.pop() {
        let turn_at = |corners: &[DVec2], index| {
            let [before, corner, after] = around(corners, index);
            turn(before, corner, after)
        };
        while let Some(index) = (0..corners.len()).find(|&index| corners.len() > 3 && turn_at(&corners, index) == 0.0) {
            corners.remove(index);
        }
        let hollow = (0..corners.len()).find(|&index| turn_at(&corners, index) < 0.0);
        corners.rotate_left(hollow.unwrap_or(0));
        let end = match hollow {
            Some(_) => diagonal(&corners),
            None => Some(corners.len() / 2).filter(|_| corners.len() > MOST_CORNERS),
        };
        match end {
            Some(end) => waiting.extend([[&corners[end..], &corners[..1]].concat(), corners[..=end].to_vec()]),
            // Only rounding could leave a hollow corner with no diagonal.
            None => visit(&corners[..corners.len().min(MOST_CORNERS)]),
        }
    }
}

/// Where a cut from the first corner, which is hollow, should end: best so as to leave it convex, and then shortest.
fn diagonal(corners: &[DVec2]) -> Option<usize> {
    let [before, start, after] = around(corners, 0);
    let mut best = ((true, f64::INFINITY), None);
    for (end, &point) in corners.iter().enumerate().take(corners.len() - 1).skip(2) {
        let sides = [turn(before, start, point), turn(start, after, point)];
        let cost = (sides[0] < 0.0 || sides[1] < 0.0, start.distance_squared(point));
        let is_crossed =
            |side: usize| side + 1 != end && side != end && meet([start, point], [corners[side], corners[side + 1]]);
        if (sides[0] > 0.0 || sides[1] > 0.0) && cost < best.0 && !(1..corners.len() - 1).any(is_crossed) {
            best = (cost, Some(end));
        }
    }
    best.1
}
