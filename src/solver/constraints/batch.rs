//! Four persistent contacts that share no body, solved side by side in `f32`.
//!
//! A body is its change of velocity and of the speed of its rim. An impulse is kept as the change of relative speed
//! that it makes, which is the impulse over the contact's reduced mass.

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Batch {
    pub bodies: [[u32; 4]; 2],
    /// From the first body to the second.
    pub normal: [f32x4; 2],
    /// The speeds of approach and of slip that the bodies had before any change.
    pub approach: f32x4,
    pub slip: f32x4,
    /// The gap that has opened since its bias was set, as the speed that would close it in a substep.
    pub slack: f32x4,
    /// What this substep will leave of it.
    pub next_slack: f32x4,
    /// Each body's inverse mass over the sum of both, and the same over its inertia.
    pub share: [f32x4; 2],
    pub rim_share: [f32x4; 2],
    pub slip_mass: f32x4,
    pub friction: f32x4,
    /// The normal and the tangential impulse of this substep.
    pub normal_impulse: f32x4,
    pub friction_impulse: f32x4,
    /// The normal impulse of the last few steps. It is only kept here.
    pub usual: f32x4,
}

/// The rolling resistance of a batch, with the smaller radius as the lever arm.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rolling {
    /// The smaller radius over each body's own.
    pub gearing: [f32x4; 2],
    /// How fast the bodies rolled on each other before any change.
    pub roll: f32x4,
    pub mass: f32x4,
    pub resistance: f32x4,
    pub torque: f32x4,
}

/// Four bodies, a quantity to a vector.
#[derive(Clone, Copy)]
pub(super) struct Four {
    pub x: f32x4,
    pub y: f32x4,
    pub rim: f32x4,
    /// Carried along, since a whole transposition is quicker than a part of one.
    pub spare: f32x4,
}

impl Four {
    #[inline(always)]
    pub fn gather(bodies: &[f32x4], [a, b, c, d]: [u32; 4]) -> Self {
        let [x, y, rim, spare] =
            f32x4::transpose([bodies[a as usize], bodies[b as usize], bodies[c as usize], bodies[d as usize]]);
        Self { x, y, rim, spare }
    }

    #[inline(always)]
    pub fn scatter(self, bodies: &mut [f32x4], [a, b, c, d]: [u32; 4]) {
        [bodies[a as usize], bodies[b as usize], bodies[c as usize], bodies[d as usize]] =
            f32x4::transpose([self.x, self.y, self.rim, self.spare]);
    }
}

#[inline(always)]
pub(super) fn set(values: &mut f32x4, lane: usize, value: f64) {
    values.as_mut_array()[lane] = value as f32;
}

#[inline(always)]
fn limit(wanted: f32x4, most: f32x4) -> f32x4 {
    wanted.fast_min(most).fast_max(-most)
}

impl Batch {
    /// Plain zeros would be written by a call out of wasm, which is slow for so few.
    #[inline(always)]
    pub fn empty() -> Self {
        let zero = std::hint::black_box(f32x4::ZERO);
        bytemuck::cast([zero; size_of::<Self>() / 16])
    }

    #[inline(always)]
    pub fn set_bodies(&mut self, lane: usize, [a, b]: [u32; 2]) {
        (self.bodies[0][lane], self.bodies[1][lane]) = (a, b);
    }

    /// Gives a `lane` the numbers of a contact that has not been solved yet, and is in a lane of `other`.
    #[inline(always)]
    pub fn copy_lane(&mut self, lane: usize, other: &Self, from: usize) {
        macro_rules! copy {
            ($($field:ident $([$index:literal])?),*) => {
                $(self.$field$([$index])?.as_mut_array()[lane] = other.$field$([$index])?.as_array()[from];)*
            };
        }
        copy!(normal[0], normal[1], approach, slip, share[0], share[1], rim_share[0], rim_share[1]);
        copy!(slip_mass, friction, normal_impulse, friction_impulse, usual);
    }

    #[inline(always)]
    fn apply(&self, [a, b]: &mut [Four; 2], normal_impulse: f32x4, friction_impulse: f32x4) {
        let [nx, ny] = self.normal;
        let (x, y) = (normal_impulse * nx - friction_impulse * ny, normal_impulse * ny + friction_impulse * nx);
        *a = Four {
            x: a.x - x * self.share[0],
            y: a.y - y * self.share[0],
            rim: a.rim - friction_impulse * self.rim_share[0],
            ..*a
        };
        *b = Four {
            x: b.x + x * self.share[1],
            y: b.y + y * self.share[1],
            rim: b.rim - friction_impulse * self.rim_share[1],
            ..*b
        };
    }

    #[inline(always)]
    fn twist(&self, [a, b]: &mut [Four; 2], rolling: &Rolling, torque: f32x4) {
        a.rim -= torque * rolling.gearing[0] * self.rim_share[0];
        b.rim += torque * rolling.gearing[1] * self.rim_share[1];
    }

    #[inline(always)]
    fn gather(&self, bodies: &[f32x4]) -> [Four; 2] {
        [Four::gather(bodies, self.bodies[0]), Four::gather(bodies, self.bodies[1])]
    }

    #[inline(always)]
    fn scatter(&self, bodies: &mut [f32x4], [a, b]: [Four; 2]) {
        a.scatter(bodies, self.bodies[0]);
        b.scatter(bodies, self.bodies[1]);
    }

    /// Adds the effect of each lane's impulses, `times` over, to `bodies`.
    #[inline(always)]
    pub fn repeat(&self, bodies: &mut [f32x4], rolling: Option<&Rolling>, times: f32x4) {
        let mut sides = self.gather(bodies);
        self.apply(&mut sides, self.normal_impulse * times, self.friction_impulse * times);
        if let Some(rolling) = rolling {
            self.twist(&mut sides, rolling, rolling.torque * times);
        }
        self.scatter(bodies, sides);
    }

    /// Corrects the impulses, on the `first` iteration of a substep or a later one. Returns by how much.
    #[inline(always)]
    pub fn solve(&mut self, bodies: &mut [f32x4], rolling: Option<&mut Rolling>, first: bool) -> f32x4 {
        let mut sides = self.gather(bodies);
        let ([nx, ny], x, y) = (self.normal, sides[0].x - sides[1].x, sides[0].y - sides[1].y);
        if first {
            self.slack = self.next_slack;
        }
        let excess = (self.approach - self.slack + x * nx) + y * ny;
        let normal_impulse = excess.fast_max(-self.normal_impulse);
        self.next_slack = normal_impulse - excess;
        self.normal_impulse += normal_impulse;

        let mut largest = normal_impulse.abs();
        if let Some(rolling) = rolling {
            let roll = rolling.roll + rolling.gearing[0] * sides[0].rim - rolling.gearing[1] * sides[1].rim;
            let torque =
                limit(rolling.torque + roll * rolling.mass, rolling.resistance * self.normal_impulse) - rolling.torque;
            rolling.torque += torque;
            self.twist(&mut sides, rolling, torque);
            largest = largest.fast_max(torque.abs());
        }

        let slip = (self.slip + sides[0].rim + sides[1].rim) + (y * nx - x * ny);
        let friction_impulse =
            limit(self.friction_impulse + slip * self.slip_mass, self.friction * self.normal_impulse)
                - self.friction_impulse;
        self.friction_impulse += friction_impulse;
        self.apply(&mut sides, normal_impulse, friction_impulse);
        self.scatter(bodies, sides);
        largest.fast_max(friction_impulse.abs())
    }
}
