//! Where two convex hulls touch: by separating axes, with the facing side of one clipped to the best side of the other.

use glam::DVec2;

use super::{Corner, Figure, Manifold, Point, piece::Nearest, unturned};
use crate::{
    math::{greater, lesser},
    tuning::rigid::GRAZE,
};

/// The second's side must be better by this fraction of the size, or rounding would have the two take turns.
const PREFERENCE: f64 = 1e-12;

/// Two sides that face each other.
struct Facing {
    /// That of the side in front of which the other hull lies furthest, and how far that is.
    normal: DVec2,
    height: f64,
    /// The ends of that side and of the other, in the order of `normal.perp()`.
    own: [DVec2; 2],
    its: [DVec2; 2],
    rounds: [f64; 2],
}

impl Figure<'_> {
    /// The side behind which least of `other` lies, and how far that is in front of it.
    #[inline(always)]
    fn best_side(&self, other: &Self) -> (usize, f64) {
        let mut best = (0, f64::NEG_INFINITY);
        for (index, Corner { point, normal }) in self.corners.iter().enumerate() {
            let lowest = other.corners.iter().fold(f64::INFINITY, |lowest, its| lesser(lowest, normal.dot(its.point)));
            let height = lowest - normal.dot(*point);
            best = (if height > best.1 { index } else { best.0 }, greater(height, best.1));
        }
        best
    }
}

#[inline(never)]
pub(super) fn of_hulls(a: Figure, b: Figure, size: f64) -> Manifold {
    let (own, its) = (a.best_side(&b), b.best_side(&a));
    let is_flipped = its.1 > own.1 + PREFERENCE * size;
    let (a, (side, height), b) = if is_flipped { (b, its, a) } else { (a, own, b) };
    let (Corner { point: start, normal }, end) = (a.corners[side], a.corners[a.after(side)].point);
    let facing = Facing { normal, height, own: [start, end], its: b.side_against(normal), rounds: [a.round, b.round] };
    let extent = || {
        let places = b.corners.iter().map(|corner| normal.perp_dot(corner.point - start));
        places.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], place| [lesser(low, place), greater(high, place)])
    };
    facing.clipped(is_flipped, size, extent)
}

/// A rectangle in the world, grown by `round`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangle {
    pub centre: DVec2,
    /// Along its width.
    pub axis: DVec2,
    pub half: DVec2,
    pub round: f64,
}

impl Rectangle {
    /// Where each one's centre lies in the other's frame, and how far it is in front of the sides across each axis there.
    #[inline(always)]
    fn sightings(&self, other: &Self) -> [[DVec2; 2]; 2] {
        let (offset, turn) = (other.centre - self.centre, unturned(self.axis, other.axis).abs());
        let spread = |half: DVec2| DVec2::new(turn.dot(half), turn.y * half.x + turn.x * half.y);
        let places = [unturned(self.axis, offset), unturned(other.axis, -offset)];
        [places, [places[0].abs() - self.half - spread(other.half), places[1].abs() - other.half - spread(self.half)]]
    }

    /// The gap between the two is at least this.
    #[inline(always)]
    pub fn least_gap(&self, other: &Self) -> f64 {
        let [_, [own, its]] = self.sightings(other);
        greater(greater(own.x, own.y), greater(its.x, its.y)) - self.round - other.round
    }

    /// The same as for any two hulls, at a third of the cost.
    #[inline(always)]
    pub fn against(self, other: Self, size: f64) -> Manifold {
        let [places, heights] = self.sightings(&other);
        let [own, its] = heights.map(|heights| greater(heights.x, heights.y));
        let is_flipped = its > own + PREFERENCE * size;

        // Which side is best cannot be foreseen, so it is looked up, with no branch.
        let (first, both) = (usize::from(is_flipped), [self, other]);
        let (a, b, height) = (&both[first], &both[1 - first], [own, its][first]);
        let (normal, own) = a.side(usize::from(heights[first].y > heights[first].x), places[first]);
        let facing = -unturned(b.axis, normal);
        let (_, [last, start]) = b.side(usize::from(facing.y.abs() > facing.x.abs()), facing);
        let extent = || {
            let (middle, half) = (normal.perp_dot(b.centre - own[0]), facing.perp().abs().dot(b.half));
            [middle - half, middle + half]
        };
        Facing { normal, height, own, its: [start, last], rounds: [a.round, b.round] }.clipped(is_flipped, size, extent)
    }

    /// The normal and the ends of the side across this axis that looks `towards` a direction in its own frame.
    #[inline(always)]
    fn side(&self, axis: usize, towards: DVec2) -> (DVec2, [DVec2; 2]) {
        let normal = [self.axis, self.axis.perp()][axis] * 1.0_f64.copysign(towards.to_array()[axis]);
        let half = self.half.to_array();
        let (middle, along) = (self.centre + normal * half[axis], normal.perp() * half[1 - axis]);
        (normal, [middle - along, middle + along])
    }
}

impl Facing {
    /// `extent` gives how far along the side, from its start, the other hull begins and ends.
    #[inline(always)]
    fn clipped(self, is_flipped: bool, size: f64, extent: impl FnOnce() -> [f64; 2]) -> Manifold {
        let Self { normal, height, own: [start, end], its: [first, last], rounds } = self;
        let (round, place) = (rounds[0] + rounds[1], |point: DVec2| normal.perp_dot(point - start));
        let (length, from, to, graze) = (place(end), place(first), place(last), GRAZE * size);
        let mut touch =
            Manifold { normal, gap: height - round, radii: [f64::INFINITY, rounds[1]], ..Manifold::default() };

        let is_beside = (to < 0.0) | (from > length);
        let tips = if round > 0.0 && height >= 0.0 { self.tips(is_beside, [from, to], length) } else { None };
        // A box that slides from one tile to the next must not catch on its edge. Two sharp corners have no normal either,
        // and one of them goes on to meet a side.
        let grazes = round == 0.0 && (to < graze) | (from > length - graze) && {
            let [low, high] = extent();
            high < graze || low > length - graze
        };
        if let Some([corner, tip]) = tips {
            touch = Manifold::with_disc(Nearest::corner(tip - corner, normal), rounds[0], tip, rounds[1]);
        } else if !is_beside && !grazes {
            let slope = (last - first) * (1.0 / greater(to - from, f64::MIN_POSITIVE.sqrt()));
            let point = |point: DVec2| Point { at: point - normal * rounds[1], gap: normal.dot(point - start) - round };
            touch.points =
                [point(first + slope * greater(-from, 0.0)), point(last - slope * greater(to - length, 0.0))];
            touch.count = 2;
        }
        if is_flipped { touch.flipped() } else { touch }
    }

    /// An end of either side, if the two are nearest there.
    fn tips(&self, is_beside: bool, [from, to]: [f64; 2], length: f64) -> Option<[DVec2; 2]> {
        let [first, last] = self.its;
        let (tip, other, along) =
            if self.normal.dot(first - last) < 0.0 { (first, last, from) } else { (last, first, to) };
        let corner = self.own[usize::from(along >= 0.0)];
        let leans_over = (corner - tip).dot(other - tip) > 0.0;
        (is_beside || (!(0.0..=length).contains(&along) && !leans_over))
            .then_some([corner, if leans_over { other } else { tip }])
    }
}
