//! Four persistent contacts that share no body, solved side by side in `f32`.
//!
//! A body is its change of velocity and of the speed of its rim. An impulse is kept as the change of relative speed
//! that it makes, which is the impulse over the contact's reduced mass.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

use super::four::{Four, shared};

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

/// Which iteration of a substep this is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub is_first: bool,
    /// Whether the size of its corrections decides if there is another.
    pub is_watched: bool,
}

/// Impulses that are yet to reach their bodies.
#[derive(Clone, Copy)]
pub(super) struct Push<'a> {
    sides: [Four<'a>; 2],
    normal: f32x4,
    friction: f32x4,
}

#[inline(always)]
pub(super) fn set(values: &mut f32x4, lane: usize, value: f64) {
    values.as_mut_array()[lane] = value as f32;
}

/// A plain minus has its mask made anew at every use.
#[inline(always)]
fn negative(values: f32x4) -> f32x4 {
    f32x4::ZERO - values
}

#[inline(always)]
fn limit(wanted: f32x4, most: f32x4) -> f32x4 {
    wanted.fast_min(most).fast_max(negative(most))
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
    fn sides<'a>(&self, bodies: &'a [Cell<f32x4>]) -> [Four<'a>; 2] {
        [Four::of(bodies, self.bodies[0]), Four::of(bodies, self.bodies[1])]
    }

    #[inline(always)]
    pub fn apply(&self, Push { sides: [a, b], normal, friction }: Push) {
        let [nx, ny] = self.normal;
        let (x, y) = (normal * nx - friction * ny, normal * ny + friction * nx);
        a.subtract([x * self.share[0], y * self.share[0], friction * self.rim_share[0]]);
        b.add([x * self.share[1], y * self.share[1], negative(friction * self.rim_share[1])]);
    }

    #[inline(always)]
    fn twist(&self, [a, b]: [Four; 2], rolling: &Rolling, torque: f32x4) {
        a.subtract([f32x4::ZERO, f32x4::ZERO, torque * rolling.gearing[0] * self.rim_share[0]]);
        b.add([f32x4::ZERO, f32x4::ZERO, torque * rolling.gearing[1] * self.rim_share[1]]);
    }

    /// Adds the effect of each lane's impulses, `times` over, to `bodies`.
    #[inline(always)]
    pub fn repeat(&self, bodies: &mut [f32x4], rolling: Option<&Rolling>, times: f32x4) {
        let sides = self.sides(shared(bodies));
        self.apply(Push { sides, normal: self.normal_impulse * times, friction: self.friction_impulse * times });
        if let Some(rolling) = rolling {
            self.twist(sides, rolling, rolling.torque * times);
        }
    }

    /// Corrects the impulses, and returns by how much, to be [applied](Self::apply). A watched `round` raises `largest` to
    /// that too.
    #[inline(always)]
    pub fn solve<'a>(
        &mut self,
        bodies: &'a [Cell<f32x4>],
        rolling: Option<&mut Rolling>,
        round: Round,
        largest: &mut f32x4,
    ) -> Push<'a> {
        let sides = self.sides(bodies);
        let ([ax, ay, mut own_rim], [bx, by, mut its_rim]) = (sides[0].get(), sides[1].get());
        let ([nx, ny], x, y) = (self.normal, ax - bx, ay - by);
        if round.is_first {
            self.slack = self.next_slack;
        }
        let excess = (self.approach - self.slack + x * nx) + y * ny;
        let normal = excess.fast_max(negative(self.normal_impulse));
        self.next_slack = normal - excess;
        self.normal_impulse += normal;

        if let Some(rolling) = rolling {
            let roll = rolling.roll + rolling.gearing[0] * own_rim - rolling.gearing[1] * its_rim;
            let torque =
                limit(rolling.torque + roll * rolling.mass, rolling.resistance * self.normal_impulse) - rolling.torque;
            rolling.torque += torque;
            self.twist(sides, rolling, torque);
            (own_rim, its_rim, *largest) = (sides[0].get()[2], sides[1].get()[2], largest.fast_max(torque.abs()));
        }

        let slip = (self.slip + own_rim + its_rim) + (y * nx - x * ny);
        let friction = limit(self.friction_impulse + slip * self.slip_mass, self.friction * self.normal_impulse)
            - self.friction_impulse;
        self.friction_impulse += friction;
        if round.is_watched {
            *largest = largest.fast_max(normal.abs().fast_max(friction.abs()));
        }
        Push { sides, normal, friction }
    }
}
