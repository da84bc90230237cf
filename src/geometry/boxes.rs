//! Where four pairs of sharp boxes touch, all at once and with no branch. It is the method of `hulls`, in `f32`.

use wide::f32x4;

use crate::tuning::rigid::GRAZE;

/// The second's side must be better by this fraction of the size, or rounding would have the two take turns.
const PREFERENCE: f32 = 1e-4;

type Vectors = [f32x4; 2];

#[derive(Clone, Copy)]
pub(crate) struct Boxes {
    /// Along the width.
    pub axis: Vectors,
    pub half: Vectors,
}

/// Places are measured from the centre of the first box.
pub(crate) struct FourTouches {
    /// From the first box towards the second.
    pub normal: Vectors,
    /// The gap at each of two points, and how far each lies along the normal's perpendicular.
    pub gaps: [f32x4; 2],
    pub places: [f32x4; 2],
    /// How far along the normal the deeper of them lies.
    pub height: f32x4,
    /// The width of a strip that lies between the two.
    pub gap: f32x4,
    /// A mask of those that could only graze each other, and so have no points.
    pub grazes: f32x4,
}

#[inline(always)]
fn unturned([cos, sin]: Vectors, [x, y]: Vectors) -> Vectors {
    [cos * x + sin * y, cos * y - sin * x]
}

#[inline(always)]
fn choose(mask: f32x4, then: Vectors, otherwise: Vectors) -> Vectors {
    [mask.select(then[0], otherwise[0]), mask.select(then[1], otherwise[1])]
}

#[inline(always)]
fn negated_if(mask: f32x4, [x, y]: Vectors) -> Vectors {
    let sign = mask & f32x4::splat(-0.0);
    [x ^ sign, y ^ sign]
}

impl FourTouches {
    /// Of discs with these `radii`, whose centres are `offset` apart. Both points are the same.
    #[inline(always)]
    pub fn of_discs(radii: [f32x4; 2], offset @ [x, y]: Vectors) -> Self {
        let distance = (x * x + y * y).sqrt();
        let normal =
            choose(distance.simd_gt(f32x4::ZERO), offset.map(|part| part / distance), [f32x4::ZERO, f32x4::ONE]);
        let (height, gap) = (distance - radii[1], distance - radii[1] - radii[0]);
        Self { normal, gaps: [gap; 2], places: [f32x4::ZERO; 2], height, gap, grazes: f32x4::ZERO }
    }

    /// Its own lanes where `mask` is set, and else those of the `other`.
    #[inline(always)]
    pub fn or(self, mask: f32x4, other: Self) -> Self {
        Self {
            normal: choose(mask, self.normal, other.normal),
            gaps: choose(mask, self.gaps, other.gaps),
            places: choose(mask, self.places, other.places),
            height: mask.select(self.height, other.height),
            gap: mask.select(self.gap, other.gap),
            grazes: mask.select(self.grazes, other.grazes),
        }
    }
}

impl Boxes {
    /// How far `other` lies in front of the sides across each axis. `turn` is the size of the cosine and sine between them.
    #[inline(always)]
    fn heights(self, other: Self, offset: Vectors, [cos, sin]: Vectors) -> Vectors {
        let ([x, y], [width, height]) = (unturned(self.axis, offset), other.half);
        [x.abs() - self.half[0] - cos * width - sin * height, y.abs() - self.half[1] - sin * width - cos * height]
    }

    /// The same boxes, told from their other axis where `mask` is set.
    #[inline(always)]
    fn turned_if(self, mask: f32x4) -> Self {
        let Self { axis: axis @ [x, y], half: half @ [width, height] } = self;
        Self { axis: choose(mask, [-y, x], axis), half: choose(mask, [height, width], half) }
    }

    /// `offset` leads from their centres to those of the `other`.
    #[inline(always)]
    pub fn against(self, other: Self, offset: Vectors, size: f32x4) -> FourTouches {
        let [cos, sin] = unturned(self.axis, other.axis);
        let turn = [cos.abs(), sin.abs()];
        let (own, its) = (self.heights(other, offset, turn), other.heights(self, offset, turn));
        let is_flipped = its[0].fast_max(its[1]).simd_gt(own[0].fast_max(own[1]) + size * PREFERENCE);
        let either = |then: Self, otherwise: Self| Self {
            axis: choose(is_flipped, then.axis, otherwise.axis),
            half: choose(is_flipped, then.half, otherwise.half),
        };
        let (heights, offset) = (choose(is_flipped, its, own), negated_if(is_flipped, offset));
        let (base, guest) = (either(other, self).turned_if(heights[1].simd_gt(heights[0])), either(self, other));

        // From here on, x is along the normal of the base's best side, and y runs along that side.
        let is_behind = unturned(base.axis, offset)[0].simd_lt(f32x4::ZERO);
        let (normal, [depth, width]) = (negated_if(is_behind, base.axis), base.half);
        let (centre, axis) = (unturned(normal, offset), unturned(normal, guest.axis));
        let guest = Self { axis, ..guest }.turned_if(axis[1].abs().simd_gt(axis[0].abs()));
        let [cos, sin] = negated_if(guest.axis[0].simd_lt(f32x4::ZERO), guest.axis);
        let middle = [centre[0] - depth - cos * guest.half[0], centre[1] - sin * guest.half[0]];
        let (from, to) = (middle[1] - cos * guest.half[1], middle[1] + cos * guest.half[1]);
        let (places, slope) = ([from.fast_max(-width), to.fast_min(width)], -sin / cos);
        let gaps = [middle[0] + (places[0] - middle[1]) * slope, middle[0] + (places[1] - middle[1]) * slope];

        let (inner, nearest) = (width - size * GRAZE as f32, from.fast_max(-to));
        let clear = centre[1].abs() - sin.abs() * guest.half[0] - cos * guest.half[1];
        let height = depth + gaps[0].fast_min(gaps[1]);
        FourTouches {
            normal: negated_if(is_flipped, normal),
            gaps: choose(is_flipped, [gaps[1], gaps[0]], gaps),
            places: choose(is_flipped, [centre[1] - places[1], centre[1] - places[0]], places),
            height: is_flipped.select(centre[0] - height, height),
            gap: heights[0].fast_max(heights[1]),
            grazes: nearest.simd_gt(width) | (nearest.simd_gt(inner) & clear.simd_gt(inner)),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::geometry::{Rectangle, heading};

    #[test]
    fn they_touch_where_one_pair_in_full_precision_does() {
        let mut touching = 0;
        for step in (0..2000).map(f64::from) {
            let rectangle = |centre, angle, half| Rectangle { centre, axis: heading(angle), half, round: 0.0 };
            let a = rectangle(DVec2::ZERO, 0.37 * step, DVec2::new(0.5, 0.3));
            let b = rectangle(heading(1.1 * step + 0.1) * 0.9, 2.3 * step + 0.2, DVec2::new(0.2, 0.6));
            let wide = |vector: DVec2| vector.as_vec2().to_array().map(f32x4::splat);
            let [own, its] = [a, b].map(|each| Boxes { axis: wide(each.axis), half: wide(each.half) });
            let (want, got) = (a.against(b, 0.2), own.against(its, wide(b.centre), f32x4::splat(0.2)));
            let near = |got: f32x4, want: f64| assert!((f64::from(got.to_array()[0]) - want).abs() < 1e-5, "{step}");
            near(got.gap, want.gap);
            assert_eq!(got.grazes.any(), want.count == 0, "{step}");
            for (index, point) in want.points().iter().enumerate() {
                near(got.normal[index], want.normal[index]);
                near(got.gaps[index], point.gap);
                near(got.places[index], want.normal.perp_dot(point.at));
                if point.gap < want.points[1 - index].gap {
                    near(got.height, want.normal.dot(point.at));
                    touching += 1;
                }
            }
        }
        assert!(touching > 1000);
    }
}
