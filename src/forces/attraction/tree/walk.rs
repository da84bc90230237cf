//! Decides which cells meet from afar, and which leaves body by body.

use super::{
    Tree,
    far::{Accuracy, Meeting},
    near, set_bits,
};

/// Names a cell by its family and its lane there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place(u32);

impl Place {
    fn new(family: usize, lane: usize) -> Self {
        Self((family * 4 + lane) as u32)
    }

    fn family(self) -> usize {
        self.0 as usize / 4
    }

    fn lane(self) -> usize {
        self.0 as usize % 4
    }
}

/// One cell, to meet the members of a family whose bits are set in `lanes`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    guest: Place,
    hosts: u32,
    lanes: u32,
}

/// What a walk adds up.
pub(super) enum Sum<'a> {
    Pull,
    /// `Σ m·m/R` over the pairs.
    Binding(&'a mut f64),
}

impl Tree {
    /// Takes every pair of bodies once: in two cells that are far apart, or else in their leaves.
    #[inline(never)]
    pub(super) fn walk(&mut self, mut sum: Sum, tolerance: f32) {
        let accuracy = Accuracy::new(tolerance);
        for family in 0..self.families.len() {
            let members = self.families[family].members;
            for lane in set_bits(members) {
                let guest = Place::new(family, lane);
                if self.children(guest) == 0 {
                    self.meet_closely(guest, guest, &mut sum);
                }
                self.visits.push(Visit { guest, hosts: family as u32, lanes: members & !1 << lane });
            }
            while let Some(visit) = self.visits.pop() {
                self.visit(visit, &mut sum, accuracy);
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, Visit { guest, hosts, lanes }: Visit, sum: &mut Sum, accuracy: Accuracy) {
        let hosts = hosts as usize;
        let meeting = Meeting::new(&self.families[guest.family()], guest.lane(), &self.families[hosts], &self.units);
        let far = meeting.far_lanes(accuracy) & lanes;
        let larger_hosts = meeting.larger_hosts();
        if far != 0 {
            match sum {
                Sum::Pull => {
                    meeting.exchange(far, &mut self.fields, guest.family(), hosts);
                    if self.units.is_signed {
                        self.exchange_poles(guest, hosts, far);
                    }
                }
                Sum::Binding(binding) if self.units.is_signed => **binding += self.signed_binding(guest, hosts, far),
                Sum::Binding(binding) => **binding += meeting.binding(far),
            }
        }
        let guest_children = self.children(guest);
        for lane in set_bits(lanes & !far) {
            let host = Place::new(hosts, lane);
            let host_children = self.children(host);
            if guest_children | host_children == 0 {
                self.meet_closely(guest, host, sum);
                continue;
            }
            let open_host = (guest_children == 0) | ((host_children != 0) & (larger_hosts >> lane & 1 == 1));
            let (guest, hosts) = if open_host { (guest, host_children) } else { (host, guest_children) };
            self.visits.push(Visit { guest, hosts, lanes: self.families[hosts as usize].members });
        }
    }

    /// It meets them anew, so that the walk of masses keeps its meeting in registers.
    #[inline(never)]
    fn exchange_poles(&mut self, guest: Place, hosts: usize, lanes: u32) {
        let meeting = Meeting::new(&self.families[guest.family()], guest.lane(), &self.families[hosts], &self.units);
        meeting.exchange_poles(lanes, &mut self.fields, &self.poles, [guest.family(), hosts]);
    }

    #[inline(never)]
    fn signed_binding(&self, guest: Place, hosts: usize, lanes: u32) -> f64 {
        let meeting = Meeting::new(&self.families[guest.family()], guest.lane(), &self.families[hosts], &self.units);
        meeting.signed_binding(lanes, [&self.poles[guest.family()], &self.poles[hosts]])
    }

    fn children(&self, place: Place) -> u32 {
        self.cells.families[place.family()][place.lane()].family
    }

    fn meet_closely(&mut self, a: Place, b: Place, sum: &mut Sum) {
        let [a, b] = [a, b].map(|place| self.families[place.family()].leaf(place.lane()));
        match sum {
            Sum::Pull if self.units.wrap.is_some() => near::exchange::<true>(&mut self.blocks, a, b, &self.units),
            Sum::Pull => near::exchange::<false>(&mut self.blocks, a, b, &self.units),
            Sum::Binding(binding) => **binding += near::binding(&self.blocks, a, b, &self.units),
        }
    }
}
