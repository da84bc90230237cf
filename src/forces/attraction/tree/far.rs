//! How cells act on each other from afar, and when they may.

use wide::f32x4;

use super::{
    expansion::{Field, Poles, spread, total},
    lane_mask,
    summary::{Family, Units},
    walk::Sides,
};

/// How far apart cells have to be. The *angle* of two cells is the sum of their radii over their softened distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Accuracy {
    /// The error allowed of one expansion, as a fraction of all that pulls on a cell.
    tolerance: f32,
    /// Below the one angle cells are far, and above the other close, whatever their masses.
    safe_angle: f32,
    widest_angle: f32,
}

impl Accuracy {
    pub fn new(tolerance: f32) -> Self {
        // The angle at which a cell that gives all of the pull uses up the tolerance.
        let angle = tolerance.sqrt().sqrt();
        Self { tolerance, safe_angle: angle.min(0.15), widest_angle: (2.2 * angle).max(0.6) }
    }
}

/// One cell, the guest, facing four hosts.
pub(super) struct Meeting<'a> {
    guests: &'a Family,
    lane: usize,
    hosts: &'a Family,
    /// From the guest to the hosts.
    offset: [f32x4; 2],
    /// One over the softened distance.
    nearness: f32x4,
    /// A bit for each host that the guest sees as one image.
    whole: u32,
}

impl<'a> Meeting<'a> {
    #[inline(always)]
    pub fn new(guests: &'a Family, lane: usize, hosts: &'a Family, units: &Units) -> Self {
        let ([x, y], whole) = hosts.images_from(guests.centre(lane), spread(&guests.radius, lane), units);
        Self {
            guests,
            lane,
            hosts,
            offset: [x, y],
            nearness: 1.0 / (x * x + y * y + units.softening_squared).sqrt(),
            whole,
        }
    }

    /// A bit for each host that is far enough for expansions. Between the two limiting angles that is when, each way,
    /// `pull·angle⁴` is below `tolerance` times all that the pulled cell feels.
    #[inline(always)]
    pub fn far_lanes(&self, Accuracy { tolerance, safe_angle, widest_angle }: Accuracy) -> u32 {
        let Self { guests, lane, hosts, nearness, .. } = *self;
        let angle = (hosts.radius + spread(&guests.radius, lane)) * nearness;
        let root_error = angle * angle * nearness;
        let error = root_error * root_error;
        let fine_for_guest = (error * hosts.mass * spread(&guests.sensitivity, lane)).simd_lt(tolerance);
        let fine_for_hosts = (error * spread(&guests.mass, lane) * hosts.sensitivity).simd_lt(tolerance);
        (angle.simd_lt(safe_angle) | (angle.simd_lt(widest_angle) & fine_for_guest & fine_for_hosts)).to_bitmask()
            & self.whole
    }

    #[inline(always)]
    pub fn larger_hosts(&self) -> u32 {
        self.hosts.radius.simd_gt(spread(&self.guests.radius, self.lane)).to_bitmask()
    }

    /// For the hosts in `lanes`, and zero for the others: the nearness, the kernel, and the radii of guest and hosts
    /// as [`Field::of_source`] takes them.
    #[inline(always)]
    fn terms(&self, lanes: u32) -> (f32x4, Field, [f32x4; 2]) {
        let nearness = self.nearness & lane_mask(lanes);
        let kernel = Field::of_kernel(self.offset[0] * nearness, self.offset[1] * nearness);
        (nearness, kernel, [-spread(&self.guests.radius, self.lane) * nearness, self.hosts.radius * nearness])
    }

    /// Adds to each side's field that of the other.
    #[inline(always)]
    pub fn exchange(&self, lanes: u32, sides: &mut Sides, guest_family: usize, host_family: usize) {
        let Self { guests, lane, hosts, .. } = *self;
        let (nearness, kernel, [guest_size, host_size]) = self.terms(lanes);
        let on_hosts = spread(&guests.mass, lane) * nearness * nearness;
        sides.fields(host_family).hosting.add(&kernel.of_source(
            on_hosts,
            &guests.moments.spread(lane),
            guest_size,
            host_size,
        ));
        let on_guest = -hosts.mass * nearness * nearness;
        sides.fields(guest_family).visiting[lane].add(&kernel.of_source(
            on_guest,
            &hosts.moments,
            host_size,
            guest_size,
        ));
    }

    /// Adds what the `poles` of charges add to that.
    pub fn exchange_poles(&self, lanes: u32, sides: &mut Sides, poles: &[Poles], [guest, host]: [usize; 2]) {
        let Self { guests, lane, hosts, .. } = *self;
        let (nearness, kernel, [guest_size, host_size]) = self.terms(lanes);
        let (on_hosts, on_guest) =
            (spread(&guests.mass, lane) * nearness * nearness, -hosts.mass * nearness * nearness);
        sides.fields(host).hosting.add(&kernel.of_poles(on_hosts, &poles[guest].spread(lane), guest_size, host_size));
        sides.fields(guest).visiting[lane].add(&kernel.of_poles(on_guest, &poles[host], host_size, guest_size));
    }

    /// As [`Self::binding`], for charges with these poles of the guest's family and of the hosts.
    pub fn signed_binding(&self, lanes: u32, [own, its]: [&Poles; 2]) -> f64 {
        let Self { guests, lane, hosts, .. } = *self;
        let (nearness, kernel, [guest_size, host_size]) = self.terms(lanes);
        let sides = [(&own.spread(lane), &guests.moments.spread(lane)), (its, &hosts.moments)];
        let share = kernel.signed_potential(sides, guest_size, host_size);
        f64::from(guests.mass.as_array()[lane]) * f64::from(total(hosts.mass * nearness * share))
    }

    /// `Σ m·m/R` over the pairs of a guest's body and a host's.
    pub fn binding(&self, lanes: u32) -> f64 {
        let Self { guests, lane, hosts, .. } = *self;
        let (nearness, kernel, [guest_size, host_size]) = self.terms(lanes);
        let shapes = kernel.shape_potential(&guests.moments.spread(lane), guest_size)
            + kernel.shape_potential(&hosts.moments, host_size);
        f64::from(guests.mass.as_array()[lane]) * f64::from(total(hosts.mass * nearness * (shapes + 1.0)))
    }
}
