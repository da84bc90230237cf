//! How cells act on each other from afar, and when they may.

use wide::f32x4;

use super::{
    Fields,
    expansion::{Field, spread, total},
    lane_mask,
    summary::{Family, Units},
};

/// The *angle* of two cells is the sum of their radii over their softened distance. Above this one, they are close.
const WIDEST_ANGLE: f32 = 0.6;
/// Below this angle they are far, whatever their masses.
const SAFE_ANGLE: f32 = 0.15;
/// One cell, the guest, facing four hosts.
pub(super) struct Meeting<'a> {
    guests: &'a Family,
    lane: usize,
    hosts: &'a Family,
    /// From the guest to the hosts.
    offset: [f32x4; 2],
    /// One over the softened distance.
    nearness: f32x4,
}

impl<'a> Meeting<'a> {
    #[inline(always)]
    pub fn new(guests: &'a Family, lane: usize, hosts: &'a Family, units: Units) -> Self {
        let [x, y] = hosts.offsets_from(guests.centre(lane));
        Self { guests, lane, hosts, offset: [x, y], nearness: 1.0 / (x * x + y * y + units.softening_squared).sqrt() }
    }

    /// A bit for each host that is far enough for expansions. Between the two limiting angles that is when, each way,
    /// `pull·angle⁴` is below `tolerance` times all that the pulled cell feels.
    #[inline(always)]
    pub fn far_lanes(&self, tolerance: f32) -> u32 {
        let Self { guests, lane, hosts, nearness, .. } = *self;
        let angle = (hosts.radius + spread(&guests.radius, lane)) * nearness;
        let root_error = angle * angle * nearness;
        let error = root_error * root_error;
        let fine_for_guest = (error * hosts.mass * spread(&guests.sensitivity, lane)).simd_lt(tolerance);
        let fine_for_hosts = (error * spread(&guests.mass, lane) * hosts.sensitivity).simd_lt(tolerance);
        (angle.simd_lt(SAFE_ANGLE) | (angle.simd_lt(WIDEST_ANGLE) & fine_for_guest & fine_for_hosts)).to_bitmask()
    }

    #[inline(always)]
    pub fn larger_hosts(&self) -> u32 {
        self.hosts.radius.simd_gt(spread(&self.guests.radius, self.lane)).to_bitmask()
    }

    /// For the hosts in `lanes`, and zero for the others: the nearness, the kernel, and the radii of guest and hosts
    /// as [`Field::add_source`] takes them.
    #[inline(always)]
    fn terms(&self, lanes: u32) -> (f32x4, Field, [f32x4; 2]) {
        let nearness = self.nearness & lane_mask(lanes);
        let kernel = Field::of_kernel(self.offset[0] * nearness, self.offset[1] * nearness);
        (nearness, kernel, [-spread(&self.guests.radius, self.lane) * nearness, self.hosts.radius * nearness])
    }

    /// Adds to each side's field that of the other.
    #[inline(always)]
    pub fn exchange(&self, lanes: u32, fields: &mut [Fields], guest_family: usize, host_family: usize) {
        let Self { guests, lane, hosts, .. } = *self;
        let (nearness, kernel, [guest_size, host_size]) = self.terms(lanes);
        let on_hosts = spread(&guests.mass, lane) * nearness * nearness;
        fields[host_family].hosting.add_source(&kernel, on_hosts, &guests.moments.spread(lane), guest_size, host_size);
        let on_guest = -hosts.mass * nearness * nearness;
        fields[guest_family].visiting[lane].add_source(&kernel, on_guest, &hosts.moments, host_size, guest_size);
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
