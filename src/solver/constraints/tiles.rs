//! Measures the contacts of a large pile four at a time, in `f32`. All others are left to [`Group::add_row`].

use glam::DVec2;
use wide::f32x4;

use super::{
    batch::Batch,
    group::{Group, Member},
    rows::{Body, GROUND},
};
use crate::{
    balls::Material,
    collision::{Kind, Other, Shape},
    math::{greater, paired, unpaired},
    solver::{cache::CachedContact, context::Context, flight::Flight},
    tuning::{contacts::*, correction::CORRECTED_FROM},
};

/// Radii, inverse masses and speeds that `f32` can multiply with room to spare.
const MODERATE: [f32; 2] = [1e-12, 1e12];

/// All that a row needs of one side, besides its place and its velocity. The default stands for none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tile {
    /// Its radius, inverse mass, inverse inertia and the speed of its rim.
    form: f32x4,
    /// Its friction, the speed that its weight gives in a substep, its heaviest load, and the turn in an interval from which
    /// a contact with it needs a new normal at every substep.
    bearing: f32x4,
}

impl Tile {
    /// That of a ball in a large island, if no more is to be known of it.
    #[inline(always)]
    pub fn of(flight: &Flight, body: &Body, member: &Member, material: &Material, substep: f64) -> Self {
        let size = member.belonging.size as f32;
        if member.belonging.size < FEWEST_TILED || flight.placed {
            return Self::default();
        }
        let [radius, mass, fall] = [flight.path.radius, body.inverse_mass, member.weight * substep].map(|x| x as f32);
        let scales = f32x4::from([radius, mass, fall, fall]);
        let is_moderate = (scales.simd_gt(f32x4::splat(MODERATE[0])) & scales.simd_lt(f32x4::splat(MODERATE[1]))).all();
        let turn = if is_moderate { TURNING as f32 * size * size } else { 0.0 };
        Self {
            form: f32x4::from([radius, mass, body.inverse_inertia as f32, body.rim as f32]),
            bearing: f32x4::from([material.friction as f32, fall, member.belonging.heaviest_load, turn]),
        }
    }
}

/// What is the same for all the contacts of a group.
pub(super) struct Gauge {
    /// Each edge's normal and offset.
    edges: [(DVec2, f64); 4],
    edge: Tile,
    substep: f32,
    length: f32,
    per_step: f32,
    compliance: f32,
}

/// Four contacts, with a bit for each in every mask.
#[derive(Debug)]
pub(super) struct Measured {
    /// As the group counts them.
    pub bodies: [[u32; 2]; 4],
    pub batch: Batch,
    /// Those that have been measured, and that have not parted.
    pub known: u32,
    pub closed: u32,
    pub turning: u32,
    /// Those that wedge their first body, and their second.
    pub wedging: [u32; 2],
}

impl Gauge {
    pub fn new(cx: &Context, group: &Group) -> Self {
        let edge = |side| match cx.colliders.shape(Other::edge(side)) {
            Some(Shape::HalfPlane { normal, offset }) => (normal, offset),
            _ => (DVec2::ZERO, 0.0),
        };
        let friction = cx.arena.settings.bounds.and_then(|bounds| bounds.friction).unwrap_or(f64::INFINITY);
        let bearing = f32x4::from([friction as f32, f32::INFINITY, 0.0, f32::INFINITY]);
        let [substep, length, per_step, compliance] =
            [group.substep, cx.end, group.per_step, group.compliance].map(|x| x as f32);
        let (edges, edge) = (std::array::from_fn(edge), Tile { form: f32x4::ZERO, bearing });
        Self { edges, edge, substep, length, per_step, compliance }
    }

    /// The two bodies of a contact, their tiles, and the way to the second with the velocity towards it.
    #[inline(always)]
    fn sides<'a>(
        &'a self,
        cx: &Context,
        bodies: &'a [Body],
        contact: &CachedContact,
    ) -> ([u32; 2], [&'a Tile; 2], f32x4) {
        let own = &cx.flights[contact.slot as usize];
        let (first, centre) = (&bodies[own.body as usize], own.path.position);
        let (body, tile, offset, velocity) = match contact.other.kind() {
            Kind::Ball(slot) => {
                let (its, less) = (&cx.flights[slot], |a, b| unpaired(paired(a) - paired(b)));
                let (second, offset) =
                    (&bodies[its.body as usize], cx.period.shortest(less(its.path.position, centre)));
                (its.body, &second.tile, offset, less(first.velocity, second.velocity))
            }
            Kind::Edge(side) => {
                let (normal, offset) = self.edges[side % 4];
                (GROUND, &self.edge, normal * greater(offset - centre.dot(normal), 0.0), first.velocity)
            }
            Kind::Wall(_) => (GROUND, &first.tile, DVec2::ZERO, DVec2::ZERO),
        };
        let motion = f32x4::from([offset.x as f32, offset.y as f32, velocity.x as f32, velocity.y as f32]);
        ([own.body, body], [&first.tile, tile], motion)
    }

    /// As an interval begins. Each contact must be led by one of these `bodies`.
    #[inline(always)]
    pub fn measure(&self, cx: &Context, bodies: &[Body], contacts: [&CachedContact; 4]) -> Measured {
        let side = |lane: usize| self.sides(cx, bodies, contacts[lane]);
        let [a, b, c, d] = [side(0), side(1), side(2), side(3)];
        let tiles = |side: usize| {
            let [a, b, c, d] = [a.1[side], b.1[side], c.1[side], d.1[side]];
            (
                f32x4::transpose([a.form, b.form, c.form, d.form]),
                f32x4::transpose([a.bearing, b.bearing, c.bearing, d.bearing]),
            )
        };
        let ([own_radius, own_mass, own_inertia, own_rim], [own_friction, fall, heaviest_load, own_turn]) = tiles(0);
        let ([its_radius, its_mass, its_inertia, its_rim], [its_friction, its_fall, _, its_turn]) = tiles(1);
        let [x, y, vx, vy] = f32x4::transpose([a.2, b.2, c.2, d.2]);
        let impulses = |lane: usize| bytemuck::cast::<_, f32x4>(contacts[lane].impulses) * self.substep;
        let [impulse, friction_impulse, _, usual] =
            f32x4::transpose([impulses(0), impulses(1), impulses(2), impulses(3)]);

        let (zero, one) = (f32x4::ZERO, f32x4::ONE);
        let distance = (x * x + y * y).sqrt();
        let (bend, gap) = (one / distance, distance - (own_radius + its_radius));
        let radius = its_radius.simd_gt(zero).select(own_radius.fast_min(its_radius), own_radius);
        let (nx, ny) = (x * bend, y * bend);
        let widest = impulse.simd_gt(zero).select(f32x4::splat(PARTED as f32), f32x4::splat(SLOP as f32)) * radius;

        // As in `Group::recovery`.
        let lasting = (-gap - radius * CORRECTED_FROM as f32 - impulse * self.compliance).fast_max(zero);
        let fastest = fall * (FASTEST_RECOVERY as f32 / (self.substep * self.per_step));
        let recovery =
            impulse.simd_le(heaviest_load * fall) & (lasting * (RECOVERY as f32 * self.per_step)).fast_min(fastest);
        let closing = (gap - radius * SLOP as f32).fast_max(zero) * (SETTLING as f32 * self.per_step);

        let (sliding, reduced_mass) = (vy * nx - vx * ny, one / (own_mass + its_mass));
        let share = [own_mass * reduced_mass, its_mass * reduced_mass];
        let rim_share = [share[0] * own_inertia, share[1] * its_inertia];
        let batch = Batch {
            normal: [nx, ny],
            approach: (vx * nx + vy * ny) - (closing - recovery),
            slip: sliding + own_rim + its_rim,
            share,
            rim_share,
            slip_mass: one / (one + rim_share[0] + rim_share[1]),
            friction: own_friction.fast_min(its_friction),
            normal_impulse: impulse,
            friction_impulse,
            usual,
            ..Batch::empty()
        };
        let wedges = |fall: f32x4| (impulse.simd_gt(fall * BEARING as f32) & its_radius.simd_gt(zero)).to_bitmask();
        Measured {
            bodies: [a.0, b.0, c.0, d.0],
            batch,
            known: (own_turn.simd_gt(zero) & its_turn.simd_gt(zero) & distance.simd_gt(zero)).to_bitmask(),
            closed: gap.simd_le(widest).to_bitmask(),
            turning: (sliding.abs() * bend * self.length).simd_gt(its_turn).to_bitmask(),
            wedging: [wedges(fall), wedges(its_fall)],
        }
    }
}
